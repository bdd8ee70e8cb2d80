//! Gadgets, and trapdoors small enough to trace.

use quincunx::ring::Natural;
use quincunx::trapdoor::{Noise, Parameters};
use quincunx::{Gadget, Poly, Ring, Rng, Trapdoor};

use super::{Secrets, Subject};
use crate::check::Method;
use crate::probe::Probe;

pub const SAMPLED: &[&str] = &["gadget/base-256", "trapdoor-word/preimage"];

/// 2^89 - 1.
const WIDE: [u64; 2] = [!0, (1 << 25) - 1];

/// Each s is so large that the first T fits, which gives every run's set-up the same allocations.
/// The first rounds normals for p, and the others reject. The second is also past where `T p` is exact
/// in doubles, and so takes the other way to `A p`.
/// The third draws T by rejection, which takes the deepest stack.
const SETS: [(&str, usize, &[u64], Parameters); 3] = [
    (
        "word",
        16,
        &[134_215_681],
        Parameters::new(128).with_sigma(6e4),
    ),
    (
        "wide",
        16,
        &WIDE,
        Parameters::new(65535)
            .with_noise(Noise::Binomial { eta: 4 })
            .with_sigma(1e9),
    ),
    (
        "broad",
        16,
        &[(1 << 40) - 87],
        Parameters::new(1 << 14)
            .with_noise(Noise::Gaussian { sigma: 20.0 })
            .with_sigma(3e7),
    ),
];

fn gadget(probe: &mut Probe, q: &[u64], base: u64) {
    let gadget = Gadget::with_modulus(&Natural::from_words(q), base).unwrap();
    let values = Vec::from_iter((0..3 * q.len()).map(|_| u64::from_le_bytes(probe.secret())));
    let mut rng = Rng::from_seed(&probe.secret());
    let samples = probe.observe(|| gadget.sample(&values, &mut rng)).unwrap();
    probe.expect_secret(&Vec::from_iter(samples.iter().map(|&t| t as u8)));
}

fn ring<const S: usize>() -> Ring {
    let (_, n, q, _) = SETS[S];
    Ring::with_modulus(n, &Natural::from_words(q)).unwrap()
}

/// A secret trapdoor, a secret target, and a generator with a secret seed.
fn inputs<const S: usize>(probe: &mut Probe) -> (Trapdoor, Poly, Rng) {
    let (ring, mut rng) = (ring::<S>(), Rng::from_seed(&probe.secret()));
    let trapdoor = Trapdoor::generate(&ring, &SETS[S].3, &mut rng).unwrap();
    (trapdoor, ring.uniform(&mut rng), rng)
}

fn generate<const S: usize>(probe: &mut Probe) {
    let (ring, mut rng) = (ring::<S>(), Rng::from_seed(&probe.secret()));
    let trapdoor = probe.observe(|| Trapdoor::generate(&ring, &SETS[S].3, &mut rng));
    probe.expect_secret(&trapdoor.unwrap().secret()[0][0].to_bytes()[..1]);
}

fn preimage<const S: usize>(
    probe: &mut Probe,
    sampler: fn(&Trapdoor, &Poly, &mut Rng) -> Vec<Poly>,
) {
    let (trapdoor, u, mut rng) = inputs::<S>(probe);
    for x in probe.observe(|| sampler(&trapdoor, &u, &mut rng)) {
        probe.expect_secret(&x.to_bytes()[..1]);
    }
}

fn of_set<const S: usize>() -> Vec<Subject> {
    let subject =
        |operation: &str, body| Subject::new(format!("trapdoor-{}/{operation}", SETS[S].0), body);
    vec![
        subject("generate", generate::<S>),
        subject("secret", |probe| {
            let (trapdoor, ..) = inputs::<S>(probe);
            probe.observe(|| trapdoor.secret());
        }),
        subject("store", |probe| {
            let (trapdoor, ..) = inputs::<S>(probe);
            probe.observe(|| trapdoor.to_bytes());
        }),
        subject("load", |probe| {
            let bytes = inputs::<S>(probe).0.to_bytes();
            probe.observe(|| Trapdoor::from_bytes(&bytes)).unwrap();
        }),
        subject("preimage", |probe| {
            preimage::<S>(probe, |trapdoor, u, rng| trapdoor.preimage(u, rng).unwrap());
        }),
        subject("extended", |probe| {
            preimage::<S>(probe, |trapdoor, u, rng| {
                let b = std::slice::from_ref(u);
                trapdoor.preimage_extended(b, u, rng).unwrap()
            });
        }),
        subject("offline-random", |probe| {
            preimage::<S>(probe, |trapdoor, u, _| {
                let perturbation = trapdoor.perturbation().unwrap();
                trapdoor.preimage_with(perturbation, u).unwrap()
            });
        })
        .with(Secrets::Drawn),
        // The tracer and the painted stack follow one thread.
        subject("parallel", |probe| {
            preimage::<S>(probe, |trapdoor, u, rng| {
                trapdoor.preimage_parallel(u, rng).unwrap()
            });
        })
        .skipped_by(&[Method::Trace, Method::Residue]),
    ]
}

pub fn subjects() -> Vec<Subject> {
    let gadgets = vec![
        Subject::new("gadget/base-2", |probe| gadget(probe, &[12289], 2)),
        Subject::new("gadget/base-256", |probe| gadget(probe, &[12289], 256)),
        Subject::new("gadget/base-10", |probe| gadget(probe, &[1000], 10)),
        Subject::new("gadget/wide-base-8192", |probe| gadget(probe, &WIDE, 8192)),
        Subject::new("gadget/wide-base-9999", |probe| gadget(probe, &WIDE, 9999)),
    ];
    let groups = [gadgets, of_set::<0>(), of_set::<1>(), of_set::<2>()];
    groups.into_iter().flatten().collect()
}
