//! The Gaussian samplers, and the floating-point kernels that trapdoors add to theirs.

use quincunx::Rng;
use quincunx::internals::kernel::reals::functions::{to_real, two_to};
use quincunx::internals::kernel::reals::{Fft, Kernels};
use quincunx::sample::{Cipher, Gaussian, WideGaussian};

use super::Subject;
use crate::check::Method;
use crate::probe::Probe;

/// Between them, these run each kernel of `kernel::reals` but the gadget's.
pub const SAMPLED: &[&str] = &[
    "gaussian-1/fill-around",
    "gaussian-4.578/fill",
    "gaussian-4.578/fill-at",
    "gaussian-2^40/fill-around",
    "reals/normals",
    "reals/fft",
    "reals/lanewise",
];

/// One that needs the ripple cancelled, the default for T, and one with no table.
const SIGMAS: [(&str, f64); 3] = [("1", 1.0), ("4.578", 4.578), ("2^40", two_to(40))];

/// Not a whole number of vectors, so that each loop runs its remainder too.
const LEN: usize = 47;

/// Secret reals below 2^33 in size, with 16 bits of fraction.
fn secret_reals(probe: &mut Probe, len: usize) -> Vec<f64> {
    let mut real = || to_real(i64::from_le_bytes(probe.secret()) >> 14) * two_to(-16);
    Vec::from_iter((0..len).map(|_| real()))
}

/// Observes `sampler` filling a list, from secret centres and a secret seed.
fn draw<const S: usize>(probe: &mut Probe, sampler: fn(&Gaussian, &mut [i64], &[f64], &mut Rng)) {
    let (gaussian, centres) = (
        Gaussian::new(SIGMAS[S].1).unwrap(),
        secret_reals(probe, LEN),
    );
    let (mut rng, mut samples) = (Rng::from_seed(&probe.secret()), vec![0; LEN]);
    probe.observe(|| sampler(&gaussian, &mut samples, &centres, &mut rng));
    probe.expect_secret(&Vec::from_iter(samples.iter().map(|&z| z as u8)));
}

fn of_width<const S: usize>() -> [Subject; 3] {
    let name = |operation: &str| format!("gaussian-{}/{operation}", SIGMAS[S].0);
    [
        Subject::new(name("fill"), |probe| {
            draw::<S>(probe, |gaussian, out, _, rng| gaussian.fill(out, rng));
        }),
        Subject::new(name("fill-at"), |probe| {
            draw::<S>(probe, |gaussian, out, centres, rng| {
                gaussian.fill_at(out, centres[0], rng).unwrap();
            });
        }),
        Subject::new(name("fill-around"), |probe| {
            draw::<S>(probe, |gaussian, out, centres, rng| {
                gaussian.fill_around(out, centres, rng).unwrap();
            });
        }),
    ]
}

/// The deepest sampler, on a cipher other than the default.
fn on_cipher(probe: &mut Probe, cipher: Cipher) {
    let (gaussian, mut samples) = (Gaussian::new(100.0).unwrap(), vec![0; LEN]);
    let mut rng = Rng::from_seed_with(cipher, &probe.secret());
    probe.observe(|| gaussian.fill(&mut samples, &mut rng));
}

/// The deviations are public, and come in runs.
fn with_many_sigmas(probe: &mut Probe) {
    let sigmas = Vec::from_iter((0..LEN).map(|i| SIGMAS[i / 16].1));
    let (centres, mut samples) = (secret_reals(probe, LEN), vec![0; LEN]);
    let mut rng = Rng::from_seed(&probe.secret());
    probe
        .observe(|| rng.fill_gaussians(&mut samples, &sigmas, &centres))
        .unwrap();
    probe.expect_secret(&Vec::from_iter(samples.iter().map(|&z| z as u8)));
}

fn wide(probe: &mut Probe, sigma: f64, cipher: Cipher) {
    let gaussian = WideGaussian::new(sigma).unwrap();
    let mut words = vec![0; LEN * gaussian.words()];
    let mut rng = Rng::from_seed_with(cipher, &probe.secret());
    probe.observe(|| gaussian.fill(&mut words, &mut rng));
    probe.expect_secret(&Vec::from_iter(words.iter().map(|&word| word as u8)));
}

fn expect_secret(probe: &Probe, reals: &[f64]) {
    probe.expect_secret(&Vec::from_iter(reals.iter().map(|x| x.to_bits() as u8)));
}

fn normals(probe: &mut Probe) {
    let (mut rng, mut normals) = (Rng::from_seed(&probe.secret()), vec![0.0; LEN]);
    probe.observe(|| rng.fill_normal(&mut normals));
    expect_secret(probe, &normals);
}

/// There and back, with an odd and an even number of layers, and with enough for two passes.
fn fft(probe: &mut Probe) {
    let (plans, input) = ([256, 512].map(Fft::new), secret_reals(probe, 512));
    let (kernels, mut values) = (Kernels::selected(), vec![0.0; 512]);
    probe.observe(|| {
        for plan in &plans {
            kernels.fft(plan, &mut values, &input);
            kernels.inverse_fft(plan, &mut values);
        }
    });
    expect_secret(probe, &values);
}

fn lanewise(probe: &mut Probe) {
    let [mut sum, mut a, mut b] = [(); 3].map(|()| secret_reals(probe, 2 * LEN));
    let normals = Vec::from_iter(b.iter().map(|x| x * two_to(-30)));
    let (kernels, mut integers) = (Kernels::selected(), vec![0; 2 * LEN]);
    probe.observe(|| {
        kernels.add_product(&mut sum, &a, &b, false);
        kernels.add_product(&mut sum, &a, &b, true);
        kernels.add_scaled(&mut sum, &a, -1.0);
        kernels.round(&mut integers, &sum, two_to(-20));
        kernels.round_at_eta(&mut a, &normals);
        kernels.round_in_place(&mut b);
        kernels.to_reals(&mut sum, &integers);
    });
    for values in [sum, a, b] {
        expect_secret(probe, &values);
    }
}

pub fn subjects() -> Vec<Subject> {
    // A bare kernel leaves the wiping to its caller.
    let kernel = |name: &str, body| Subject::new(name, body).skipped_by(&[Method::Residue]);
    let reals = [
        Subject::new("reals/normals", normals),
        kernel("reals/fft", fft),
        kernel("reals/lanewise", lanewise),
    ];
    let ciphers = [
        Subject::new("gaussian-100/chacha20", |probe| {
            on_cipher(probe, Cipher::ChaCha20)
        }),
        Subject::new("gaussian-100/sha256", |probe| {
            on_cipher(probe, Cipher::Sha256)
        }),
        Subject::new("gaussian-100/shake256", |probe| {
            on_cipher(probe, Cipher::Shake256)
        }),
    ];
    let others = [
        Subject::new("gaussian-many/fill", with_many_sigmas),
        Subject::new("gaussian-2^50/fill", |probe| {
            wide(probe, two_to(50), Cipher::default())
        }),
        // The upper part straddles two words, and this cipher has the deepest stack.
        Subject::new("gaussian-2^150/shake256", |probe| {
            wide(probe, two_to(150), Cipher::Shake256)
        }),
    ];
    let groups = [
        of_width::<0>(),
        of_width::<1>(),
        of_width::<2>(),
        ciphers,
        others,
        reals,
    ];
    groups.into_iter().flatten().collect()
}
