//! Trapdoors of any rank, NTRU trapdoors, and inverses of matrices.

use quincunx::ring::Distribution::{Binomial, Uniform};
use quincunx::trapdoor::{Options, Parameters};
use quincunx::{Matrix, NtruTrapdoor, Ring, Rng, Trapdoor};

use super::Subject;
use crate::heap;
use crate::probe::Probe;

pub const SAMPLED: &[&str] = &["trapdoor-module-1/tagged"];

/// A friendly prime of 50 bits, which has four digits.
const Q: u64 = (1 << 50) - 16383;
const BASE: u64 = 1 << 13;
/// So large that the first T fits, which gives every run's set-up the same allocations.
const SIGMA: f64 = 1e6;

struct Inputs {
    trapdoor: Trapdoor,
    /// Secret, and square.
    u: Matrix,
    rng: Rng,
}

fn parameters() -> Parameters {
    let noise = quincunx::trapdoor::Noise::Binomial { eta: 1 };
    Parameters::new(BASE)
        .with_rank(2)
        .with_noise(noise)
        .with_sigma(SIGMA)
}

fn inputs<const N: usize>(probe: &mut Probe) -> Inputs {
    let (ring, mut rng) = (Ring::new(N, Q).unwrap(), Rng::from_seed(&probe.secret()));
    let trapdoor = Trapdoor::generate(&ring, &parameters(), &mut rng).unwrap();
    let u = Matrix::sample(&ring, (2, 2), Uniform, &mut rng).unwrap();
    Inputs { trapdoor, u, rng }
}

fn preimage<const N: usize>(probe: &mut Probe, sigma: f64) {
    let Inputs {
        trapdoor,
        u,
        mut rng,
    } = inputs::<N>(probe);
    let options = Options::new()
        .with_tag(&u)
        .with_extension(&u)
        .with_sigma(sigma);
    let u = u.slice(0..2, 0..1).unwrap();
    let x = probe.observe(|| trapdoor.preimage_matrix(&u, &options, &mut rng));
    probe.expect_secret(&x.unwrap().to_bytes()[..1]);
}

fn of_degree<const N: usize>() -> Vec<Subject> {
    let subject =
        |operation: &str, body| Subject::new(format!("trapdoor-module-{N}/{operation}"), body);
    vec![
        subject("generate", |probe| {
            let (ring, mut rng) = (Ring::new(N, Q).unwrap(), Rng::from_seed(&probe.secret()));
            probe
                .observe(|| Trapdoor::generate(&ring, &parameters(), &mut rng))
                .unwrap();
        }),
        subject("tagged", |probe| preimage::<N>(probe, SIGMA)),
        // This s is past where T p is exact in doubles.
        subject("wider", |probe| preimage::<N>(probe, 1e10)),
        subject("from-secret", |probe| {
            let Inputs { u, mut rng, .. } = inputs::<N>(probe);
            let t = Matrix::sample(u.ring(), (2, 8), Binomial(1), &mut rng).unwrap();
            probe
                .observe(|| Trapdoor::from_secret(&u, &t, BASE, None))
                .unwrap();
        }),
        subject("from-secret-refused", |probe| {
            let Inputs { u, mut rng, .. } = inputs::<N>(probe);
            let t = Matrix::sample(u.ring(), (2, 8), Binomial(32), &mut rng).unwrap();
            probe
                .observe(|| Trapdoor::from_secret(&u, &t, BASE, Some(2e4)))
                .unwrap_err();
        }),
        subject("delegate", |probe| {
            let (ring, mut rng) = (
                Ring::new(N, 2_013_265_921).unwrap(),
                Rng::from_seed(&probe.secret()),
            );
            let small =
                Parameters::new(32).with_noise(quincunx::trapdoor::Noise::Binomial { eta: 1 });
            let parent = Trapdoor::generate(&ring, &small.with_sigma(3000.0), &mut rng).unwrap();
            let b = Matrix::sample(&ring, 7, Uniform, &mut rng).unwrap();
            let options = Options::new().with_sigma(1e7);
            probe
                .observe(|| parent.delegate(&b, &options, &mut rng))
                .unwrap();
        }),
        subject("load", |probe| {
            let bytes = inputs::<N>(probe).trapdoor.to_bytes();
            probe.observe(|| Trapdoor::from_bytes(&bytes)).unwrap();
        }),
        subject("estimate", |probe| {
            let trapdoor = inputs::<N>(probe).trapdoor;
            probe.observe(|| trapdoor.estimate_key_recovery());
        }),
        subject("inverse", |probe| {
            let u = inputs::<N>(probe).u;
            let inverse = probe.observe(|| u.inverse()).unwrap();
            probe.expect_secret(&inverse.to_bytes()[..1]);
        }),
    ]
}

fn ntru(probe: &mut Probe) -> (NtruTrapdoor, Rng) {
    let (ring, mut rng) = (
        Ring::new(512, 12289).unwrap(),
        Rng::from_seed(&probe.secret()),
    );
    // Each candidate key allocates, so making the key in the arena would move every later address.
    let bytes = heap::with_arena(false, || {
        let bytes = NtruTrapdoor::generate(&ring, &mut rng).unwrap().to_bytes();
        quincunx::ring::free_scratch();
        bytes
    });
    (NtruTrapdoor::from_bytes(&bytes).unwrap(), rng)
}

pub fn subjects() -> Vec<Subject> {
    let of_ntru = vec![
        Subject::new("trapdoor-ntru/generate", |probe| {
            let (ring, mut rng) = (
                Ring::new(512, 12289).unwrap(),
                Rng::from_seed(&probe.secret()),
            );
            probe
                .observe(|| NtruTrapdoor::generate(&ring, &mut rng))
                .unwrap();
        }),
        Subject::new("trapdoor-ntru/preimage", |probe| {
            let (trapdoor, mut rng) = ntru(probe);
            // Its rejections would leave `rng` at another place in each run.
            let u = trapdoor
                .ring()
                .uniform(&mut Rng::from_seed(&probe.secret()));
            for s in probe.observe(|| trapdoor.preimage(&u, &mut rng)).unwrap() {
                probe.expect_secret(&s.to_bytes()[..1]);
            }
        }),
        Subject::new("trapdoor-ntru/store-and-load", |probe| {
            let (trapdoor, _) = ntru(probe);
            probe
                .observe(|| {
                    NtruTrapdoor::from_bytes(&trapdoor.to_bytes()).map(|copy| copy.secret_matrix())
                })
                .unwrap();
        }),
    ];
    [of_degree::<1>(), of_degree::<16>(), of_ntru]
        .into_iter()
        .flatten()
        .collect()
}
