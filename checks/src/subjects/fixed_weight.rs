//! Each fixed-weight method in each output form, and the sorting networks.

use std::array::from_fn;

use quincunx::internals::kernel::sort::Kernels;
use quincunx::sample::{Cipher, FixedWeight, Signs, WeightMethod};
use quincunx::{Ring, Rng};

use super::Subject;
use crate::check::Method;
use crate::probe::Probe;

/// Between them, these run each method, both ways to list indices, and both widths of key.
pub const SAMPLED: &[&str] = &[
    "weight-repeated-and/indices",
    "weight-repeated-and/few-indices",
    "weight-repeated-and/negatives",
    "weight-sorting/ternary",
    "weight-rejection/few-indices",
    "weight-shuffle/few-indices",
    "sort/64-bit",
];

const METHODS: [(&str, WeightMethod); 4] = [
    ("repeated-and", WeightMethod::RepeatedAnd),
    ("sorting", WeightMethod::Sorting),
    ("rejection", WeightMethod::Rejection),
    ("shuffle", WeightMethod::Shuffle),
];

/// A length and a weight.
type Size = (usize, usize);

const SHORT: Size = (601, 150);
/// RepeatedAND draws its complement.
const DENSE: Size = (601, 450);
/// Its indices are found one by one.
const SPARSE: Size = (601, 20);
/// Too long for the stack and for the registers, and sorted on 64-bit keys.
const LONG: Size = (2700, 140);

/// Observes `draw` under a secret seed. Sorting must hide the seed too.
fn observe<const M: usize, R>(
    probe: &mut Probe,
    cipher: Cipher,
    draw: impl FnOnce(&mut Rng) -> R,
) -> R {
    let mut rng = Rng::from_seed_with(cipher, &probe.secret());
    match METHODS[M].1 {
        WeightMethod::Sorting => probe.observe_undeclassified(|| draw(&mut rng)),
        _ => probe.observe(|| draw(&mut rng)),
    }
}

fn sample<const M: usize, R>(
    probe: &mut Probe,
    (length, weight): Size,
    draw: impl FnOnce(&FixedWeight, &mut Rng) -> R,
) -> R {
    let sampler = FixedWeight::new(length, weight, METHODS[M].1).unwrap();
    observe::<M, R>(probe, Cipher::default(), |rng| draw(&sampler, rng))
}

fn ternary<const M: usize>(probe: &mut Probe, size: Size, signs: Signs) {
    let values = sample::<M, _>(probe, size, |sampler, rng| sampler.ternary(signs, rng));
    probe.expect_secret(&Vec::from_iter(values.unwrap().iter().map(|&x| x as u8)));
}

fn indices<const M: usize>(probe: &mut Probe, size: Size) {
    let indices = sample::<M, _>(probe, size, FixedWeight::indices);
    probe.expect_secret(&Vec::from_iter(indices.iter().map(|&x| x as u8)));
}

fn element<const M: usize>(probe: &mut Probe, q: &str) {
    let ring = Ring::with_modulus(256, &q.parse().unwrap()).unwrap();
    let draw = |rng: &mut Rng| ring.fixed_weight(60, Signs::Random, METHODS[M].1, rng);
    // A thread's first call allocates its scratch space.
    draw(&mut Rng::from_seed(&[0; 32])).unwrap();
    let poly = observe::<M, _>(probe, Cipher::default(), draw).unwrap();
    probe.expect_secret(&[poly.coefficients()[0] as u8]);
}

fn of_method<const M: usize>() -> Vec<Subject> {
    let subject = |form: &str, body| Subject::new(format!("weight-{}/{form}", METHODS[M].0), body);
    vec![
        subject("bits", |probe| {
            let bits = sample::<M, _>(probe, SHORT, FixedWeight::bits);
            probe.expect_secret(&bits);
        }),
        subject("fill-bits", |probe| {
            let mut bits = [0; DENSE.0.div_ceil(8)];
            sample::<M, _>(probe, DENSE, |s, rng| s.fill_bits(&mut bits, rng)).unwrap();
            probe.expect_secret(&bits);
        }),
        subject("bytes", |probe| {
            let bytes = sample::<M, _>(probe, SHORT, FixedWeight::bytes);
            probe.expect_secret(&bytes);
        }),
        subject("indices", |probe| indices::<M>(probe, SHORT)),
        subject("few-indices", |probe| indices::<M>(probe, SPARSE)),
        subject("ternary", |probe| ternary::<M>(probe, SHORT, Signs::Random)),
        subject("negatives", |probe| {
            ternary::<M>(probe, SHORT, Signs::Negatives(50))
        }),
        subject("long", |probe| {
            ternary::<M>(probe, LONG, Signs::Negatives(100))
        }),
        subject("fill-ternary-shake256", |probe| {
            // The deepest stack of any form and cipher.
            let sampler = FixedWeight::new(SHORT.0, SHORT.1, METHODS[M].1).unwrap();
            let mut values = [0; SHORT.0];
            let draw = |rng: &mut Rng| sampler.fill_ternary(&mut values, Signs::Random, rng);
            observe::<M, _>(probe, Cipher::Shake256, draw).unwrap();
            probe.expect_secret(&values.map(|x| x as u8));
        }),
        subject("ring", |probe| element::<M>(probe, "12289")),
        subject("ring-wide", |probe| {
            element::<M>(probe, super::sample::WIDE)
        }),
    ]
}

/// Sorts `N` secret keys, and two short runs of them first.
fn sort<T, const BYTES: usize, const N: usize>(
    probe: &mut Probe,
    key: fn([u8; BYTES]) -> T,
    low_byte: fn(T) -> u8,
    sort: fn(&Kernels, &mut [T]),
) {
    let (kernels, mut keys) = (
        Kernels::selected(),
        from_fn::<_, N, _>(|_| key(probe.secret())),
    );
    probe.observe_undeclassified(|| {
        for len in [13, 100, N] {
            sort(kernels, &mut keys[N - len..]);
        }
    });
    probe.expect_secret(&keys.map(low_byte));
}

fn sort32<const N: usize>(probe: &mut Probe) {
    sort::<_, 4, N>(probe, u32::from_le_bytes, |x| x as u8, Kernels::sort32);
}

fn sort64<const N: usize>(probe: &mut Probe) {
    sort::<_, 8, N>(probe, i64::from_le_bytes, |x| x as u8, Kernels::sort64);
}

pub fn subjects() -> Vec<Subject> {
    // A bare kernel leaves the wiping to its caller.
    let kernel = |name: &str, body| Subject::new(name, body).skipped_by(&[Method::Residue]);
    let sorts = vec![
        kernel("sort/32-bit", sort32::<761>),
        kernel("sort/32-bit-long", sort32::<4500>),
        kernel("sort/64-bit", sort64::<300>),
        kernel("sort/64-bit-long", sort64::<2300>),
    ];
    let groups = [
        of_method::<0>(),
        of_method::<1>(),
        of_method::<2>(),
        of_method::<3>(),
        sorts,
    ];
    groups.into_iter().flatten().collect()
}
