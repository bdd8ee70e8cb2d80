//! Decapsulation against the reference.
//!
//! Rejection hides what a ciphertext decrypts to. So these tests also build keys under which an
//! extreme ciphertext is valid, and is accepted only if its decryption is exact.

use reference::ntru_prime::encoding::{encode_field, encode_rounded, encode_small};
use reference::ntru_prime::{self as model, Parameters, lpr, ring, sampling};
use testdata::{Effort, Random};

use crate::common::{each, with_bit_flipped};
use crate::sets::{Set, is_streamlined, private_key, sampled, thinned};

fn short(parameters: &Parameters, random: &mut Random) -> Vec<i32> {
    let words = each(0..parameters.p, |_| random.word() as u32);
    sampling::short(&words, parameters.w)
}

/// w ones, then zeros.
fn leading_ones(parameters: &Parameters) -> Vec<i32> {
    each(0..parameters.p, |i| i32::from(i < parameters.w))
}

#[test]
fn an_altered_ciphertext_gives_the_rejection_key() {
    let mut random = Random::new(1);
    for (set, parameters) in sampled() {
        let (ek, dk) = set.keys(1);
        let (ciphertext, secret) = set.encapsulate(&ek, &random.array());
        let (len, rounded) = (ciphertext.len(), parameters.rounded_len());
        let edges = [0, rounded - 1, rounded, len - 33, len - 32, len - 1];
        let mut bits = each(edges, |byte| 8 * byte);
        bits.extend(thinned(edges).map(|byte| 8 * byte + 7));
        let others = testdata::effort().pick(0, 40, 4000);
        bits.extend(each(0..others, |_| random.below(8 * len)));
        let mut altered = each(bits, |bit| with_bit_flipped(&ciphertext, bit));
        altered.extend(thinned([vec![0xff; len], vec![0; len], random.bytes(len)]));
        for (i, altered) in altered.iter().enumerate() {
            let expected = model::reject(&parameters, &dk, altered);
            assert_ne!(expected, secret);
            assert_eq!(set.decapsulate(&dk, altered), expected, "{}, {i}", set.name);
        }
    }
}

/// Checks that `dk` accepts the ciphertext of the input `r`, whose core is `c`.
fn assert_accepts(set: &Set, secret: [&[i32]; 2], c: &[i32], r: &[i32]) {
    let parameters = set.parameters();
    let q = parameters.q;
    let h = ring::multiply(c, &ring::invert(r, q).unwrap(), q);
    let ek = encode_field(&h, q);
    let dk = private_key(&parameters, &secret.map(encode_small).concat(), &ek);
    let (ciphertext, key) = model::encapsulate_input(&parameters, &ek, &encode_small(r));
    assert!(ciphertext.starts_with(&encode_rounded(c, q)));
    assert_eq!(model::decapsulate(&parameters, &dk, &ciphertext), key);
    assert_eq!(set.decapsulate(&dk, &ciphertext), key, "{}", set.name);
}

#[test]
fn streamlined_decryption_is_exact_on_the_largest_coefficients() {
    if testdata::effort() == Effort::Sample {
        return testdata::note("a sample leaves out the reference's inversions");
    }
    let mut random = Random::new(2);
    for (set, parameters) in sampled().filter(|(_, set)| is_streamlined(set)) {
        let Parameters { p, q, .. } = parameters;
        let ones = leading_ones(&parameters);
        let alternating = |a: &[i32]| each(0..p, |i| a[i] * [1, -1][i % 2]);
        let largest = vec![q / 2; p];
        let arbitrary = ring::round(&each(0..p, |_| random.below(q) - q / 2));
        for (c, f) in [
            (largest.clone(), ones.clone()),
            (
                ring::scale(&largest, -1, q),
                ones.iter().rev().copied().collect(),
            ),
            (alternating(&largest), alternating(&ones)),
            (arbitrary, short(&parameters, &mut random)),
        ] {
            let e = ring::scale(&ring::multiply(&c, &f, q), 3, q);
            let r = short(&parameters, &mut random);
            let v = ring::multiply(&r, &ring::invert(&e, 3).expect("e is a unit"), 3);
            assert_accepts(set, [&f, &v], &c, &r);
        }
    }
}

#[test]
fn streamlined_decryption_of_a_wrong_weight_gives_leading_ones() {
    if testdata::effort() == Effort::Sample {
        return testdata::note("a sample leaves out the reference's inversions");
    }
    let mut random = Random::new(3);
    for (set, parameters) in sampled().filter(|(_, set)| is_streamlined(set)) {
        let Parameters { p, q, w, .. } = parameters;
        let f = short(&parameters, &mut random);
        let c = ring::round(&each(0..p, |_| random.below(q) - q / 2));
        let e = ring::scale(&ring::multiply(&c, &f, q), 3, q);
        let inverse = ring::invert(&e, 3).expect("e is a unit");
        // A count kept in bytes would take w + 256 for w.
        for weight in [0, w - 1, w + 1, w + 256, p] {
            let decrypted = each(0..p, |i| -i32::from(i >= p - weight));
            let v = ring::multiply(&decrypted, &inverse, 3);
            assert_accepts(set, [&f, &v], &c, &leading_ones(&parameters));
        }
    }
}

#[test]
fn lpr_decryption_fails_at_the_same_noise() {
    let mut random = Random::new(4);
    for (set, parameters) in sampled().filter(|(_, set)| !is_streamlined(set)) {
        let Parameters { p, q, .. } = parameters;
        let (seed, a) = (random.bytes(32), leading_ones(&parameters));
        let exact = ring::multiply(&lpr::generator(&parameters, &seed), &a, q);
        // The noise follows the verdicts, and so stays where about half of the decryptions fail.
        let (mut noise, mut verdicts) = (q / 200, [0, 0]);
        let rounds = testdata::effort().pick(1, 40, 2000);
        for _ in 0..rounds {
            let noisy = each(0..p, |i| {
                ring::centre(exact[i] + random.below(2 * noise + 1) - noise, q)
            });
            let ek = [&seed[..], &encode_rounded(&ring::round(&noisy), q)].concat();
            let dk = private_key(&parameters, &encode_small(&a), &ek);
            let (ciphertext, sent) = set.encapsulate(&ek, &random.array());
            let expected = model::decapsulate(&parameters, &dk, &ciphertext);
            assert_eq!(set.decapsulate(&dk, &ciphertext), expected, "{}", set.name);
            verdicts[usize::from(expected == sent)] += 1;
            noise += if expected == sent { 1 } else { -1 };
        }
        assert!(
            verdicts.iter().all(|&count| count >= rounds / 8),
            "{verdicts:?}"
        );
    }
}
