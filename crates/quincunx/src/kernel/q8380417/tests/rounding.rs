//! Rounding, hints and norm checks, over every residue and at their exact bounds.

use super::*;
use crate::hash::{Function, Sponge};
use spec::{ML_DSA_44, ML_DSA_65, ML_DSA_87};

const GAMMA2S: [i32; 2] = [ML_DSA_44.gamma2, ML_DSA_65.gamma2];

/// The residues from `first` on, wrapping after the last.
fn run_from(first: i32) -> spec::Poly {
    from_fn(|i| (first + i as i32).rem_euclid(Q))
}

/// Every residue. An emulator gets a stride, and those around each multiple of `edge`.
fn every_residue(edge: i32) -> impl Iterator<Item = spec::Poly> {
    let edges = (0..Q).step_by(edge as usize).map(|edge| edge - 128);
    let strided = (0..Q).step_by(effort().pick(256 * 997, 256, 256));
    strided.chain(edges).map(run_from)
}

/// `input` after a kernel has changed it in place, and the kernel's answer.
fn changed<T>(input: spec::Poly, kernel: impl FnOnce(&mut Poly) -> T) -> (spec::Poly, T) {
    let mut poly = Poly(input);
    let answer = kernel(&mut poly);
    (poly.0, answer)
}

fn power2round(kernels: &Kernels, t: spec::Poly, small: spec::Poly) -> [spec::Poly; 2] {
    let mut t0 = Poly(small);
    [
        changed(t, |t1| kernels.power2round_sum(t1, &mut t0)).0,
        t0.0,
    ]
}

fn high_bits(kernels: &Kernels, r: spec::Poly, rounding: &Rounding) -> spec::Poly {
    changed(STALE, |out| kernels.high_bits(out, &Poly(r), rounding)).0
}

fn use_hint(kernels: &Kernels, r: spec::Poly, h: spec::Poly, rounding: &Rounding) -> spec::Poly {
    let ones = Vec::from_iter((0..=255).filter(|&i| h[usize::from(i)] == 1));
    let r1 = high_bits(kernels, r, rounding);
    changed(r1, |r1| r1.use_hints(&Poly(r), &ones, rounding)).0
}

/// What a paired product holds when c s₁ and c s₂ are these.
fn paired(cs1: spec::Poly, cs2: spec::Poly) -> Poly {
    let mut pair = Poly(cs2);
    pair.pair_with(&Poly(cs1));
    Poly(residues(&pair.0))
}

#[test]
fn power2round_of_every_residue() {
    let smalls = inputs(-4, 4);
    for (sum, small) in every_residue(33 << (D - 1)).zip(smalls.iter().cycle()) {
        let parts = sum.map(spec::power2round);
        let expected = [parts.map(|parts| parts.0), parts.map(|parts| parts.1)];
        for kernels in tables() {
            assert_eq!(
                power2round(kernels, spec::sub(&sum, small), *small),
                expected
            );
        }
    }
}

#[test]
fn high_bits_and_use_hint_of_every_residue() {
    for gamma2 in GAMMA2S {
        let rounding = Rounding::new(gamma2);
        for r in every_residue(gamma2) {
            let parts = r.map(|r| spec::decompose(gamma2, r));
            assert_eq!(r.map(|r| rounding.decompose(r)), parts);
            for kernels in tables() {
                assert_eq!(high_bits(kernels, r, &rounding), parts.map(|parts| parts.0));
            }
            for h in [0, 1].map(|phase| from_fn(|i| (i as i32 + phase) % 2)) {
                let expected = from_fn(|i| spec::use_hint(gamma2, h[i], r[i]));
                for kernels in tables() {
                    assert_eq!(use_hint(kernels, r, h, &rounding), expected);
                }
            }
        }
    }
}

#[test]
fn make_hint_of_every_residue() {
    for gamma2 in GAMMA2S {
        let rounding = Rounding::new(gamma2);
        let shifts = [
            inputs(1 - gamma2, gamma2 - 1),
            inputs(-1, 1),
            inputs(0, Q - 1),
        ]
        .concat();
        for (r, z) in every_residue(gamma2).zip(shifts.iter().cycle()) {
            let h = from_fn(|i| spec::make_hint(gamma2, -z[i], r[i] + z[i]));
            let (expected, z) = ((h, spec::norm(&[*z]) < gamma2), Poly(residues(z)));
            for kernels in tables() {
                assert_eq!(
                    changed(r, |r| kernels.make_hint(r, &z, &rounding)),
                    expected
                );
            }
        }
    }
}

#[test]
fn subtract_second_of_every_residue() {
    let halves = inputs(-255, 255);
    for set in [ML_DSA_44, ML_DSA_65] {
        let (rounding, bound) = (Rounding::new(set.gamma2), set.gamma2 - set.beta);
        let pairs = halves
            .iter()
            .rev()
            .chain(&halves)
            .zip(halves.iter().cycle());
        for (r, (cs1, cs2)) in every_residue(set.gamma2).zip(pairs.cycle()) {
            let small = spec::norm(&[r.map(|r| spec::low_bits(set.gamma2, r))]) < bound;
            let (w, pair) = (spec::add(&r, cs2), paired(*cs1, *cs2));
            for kernels in tables() {
                assert_eq!(
                    changed(w, |w| kernels.subtract_second(w, &pair, &rounding, bound)),
                    (r, small)
                );
            }
        }
    }
}

#[test]
fn add_first_takes_its_own_half_of_a_pair() {
    let (halves, gamma1) = (inputs(-255, 255), ML_DSA_87.gamma1);
    for (y, cs1) in inputs(1 - gamma1, gamma1).into_iter().zip(&halves) {
        let z = from_fn(|i| y[i] + cs1[i]);
        for pair in halves.iter().take(20).map(|cs2| paired(*cs1, *cs2)) {
            for kernels in tables() {
                let outcome = changed(y, |y| kernels.add_first(y, &pair, gamma1));
                assert_eq!(outcome, (z, spec::norm(&[z]) < gamma1));
            }
        }
    }
}

/// Polynomials with one coefficient on either side of `bound`, and whether each is within it.
fn borderline(bound: i32) -> impl Iterator<Item = (spec::Poly, bool)> {
    (0..256)
        .step_by(effort().pick(51, 1, 1))
        .flat_map(move |position| {
            [bound - 1, 1 - bound, bound, -bound].map(|value| {
                (
                    from_fn(|i| if i == position { value } else { 0 }),
                    value.abs() < bound,
                )
            })
        })
}

#[test]
fn each_norm_check_sees_each_coefficient_at_its_exact_bound() {
    for set in [ML_DSA_44, ML_DSA_65, ML_DSA_87] {
        let (rounding, cs) = (Rounding::new(set.gamma2), [set.beta; 256]);
        let (pair, z_bound, r0_bound) =
            (paired(cs, cs), set.gamma1 - set.beta, set.gamma2 - set.beta);
        for kernels in tables() {
            for (s, within) in borderline(set.eta + 1) {
                assert_eq!(kernels.is_within(&Poly(s), set.eta + 1), within);
            }
            for (z, within) in borderline(z_bound) {
                assert_eq!(kernels.is_within(&Poly(z), z_bound), within);
                let mut y = Poly(z.map(|z| z - set.beta));
                assert_eq!(kernels.add_first(&mut y, &pair, z_bound), within);
            }
            for (r0, within) in borderline(r0_bound) {
                let mut w = Poly(spec::add(&r0, &cs));
                assert_eq!(
                    kernels.subtract_second(&mut w, &pair, &rounding, r0_bound),
                    within
                );
            }
            for (ct0, within) in borderline(set.gamma2) {
                let (mut r, ct0) = (Poly::ZERO, Poly(residues(&ct0)));
                assert_eq!(kernels.make_hint(&mut r, &ct0, &rounding), within);
            }
        }
    }
}

/// The twelve values that CCTV's `field_operations` lists for each residue.
fn field_operations(kernels: &Kernels, r: spec::Poly) -> Vec<spec::Poly> {
    let (centred, [r1, r0]) = (r.map(lanewise::centred), power2round(kernels, r, [0; 256]));
    let mut columns = vec![
        centred,
        centred.map(i32::abs),
        r1,
        r0.map(lanewise::canonical),
    ];
    for rounding in GAMMA2S.map(Rounding::new) {
        let low = r.map(|r| rounding.decompose(r).1);
        let hinted = use_hint(kernels, r, [1; 256], &rounding);
        columns.extend([
            high_bits(kernels, r, &rounding),
            hinted,
            low,
            low.map(i32::abs),
        ]);
    }
    columns
}

/// `writeln!` would take most of the test's time.
fn push_line(text: &mut Vec<u8>, number: i32) {
    let (mut line, mut start, mut rest) = ([b'\n'; 12], 11, number.unsigned_abs());
    while rest > 0 || start == 11 {
        start -= 1;
        (line[start], rest) = (b'0' + (rest % 10) as u8, rest / 10);
    }
    if number < 0 {
        text.push(b'-');
    }
    text.extend_from_slice(&line[start..]);
}

/// The digest is from C2SP's CCTV. The back ends must give one text, which is hashed once.
#[test]
fn the_accumulated_digest_of_field_operations() {
    if effort() == testdata::Effort::Sample {
        return testdata::note("left out of a sample, since it hashes 500 MB");
    }
    let (mut sponge, mut text) = (Sponge::new(Function::SHAKE128), Vec::new());
    for first in (0..Q).step_by(256) {
        let mut results = tables().map(|kernels| field_operations(kernels, run_from(first)));
        let columns = results.next().unwrap();
        assert!(results.all(|other| other == columns), "from {first}");
        text.clear();
        for i in 0..(Q - first).min(256) as usize {
            columns
                .iter()
                .for_each(|column| push_line(&mut text, column[i]));
        }
        sponge.absorb(&text);
    }
    let mut digest = [0; 32];
    sponge.squeeze(&mut digest);
    assert_eq!(
        hex::encode(digest),
        "f930663417278156ab05d940294a77210a809c924d8ab63ec72f4526247602c7"
    );
}
