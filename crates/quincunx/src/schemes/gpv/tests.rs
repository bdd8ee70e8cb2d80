//! The edges of the norm check and of the code, which no honest signature reaches.

use super::*;
use crate::Error;
use crate::gpv_1024::MAX_SIGNATURE_LEN;
use crate::gpv_1024::SigningKey;
use crate::schemes::trapdoor_set::short::{self, is_short};
use alloc::vec;
use alloc::vec::Vec;

const BOUND: i64 = NORM_BOUND as i64;

fn encoded(values: &[i64]) -> Vec<u8> {
    let mut bytes = Vec::new();
    rice::encode(&mut bytes, values);
    bytes
}

fn vector(len: usize, entries: &[(usize, i64)]) -> Vec<i64> {
    let mut x = vec![0; len];
    entries.iter().for_each(|&(i, value)| x[i] = value);
    x
}

#[test]
fn the_bound_is_accepted_and_one_more_in_the_square_is_not() {
    let key = SigningKey::from_seed(&[1; 32]);
    let key = key.verifying_key();
    let accepts = |entries: &[(usize, i64)]| {
        let x = vector(N + TAIL_LEN, entries);
        let elements: Vec<_> = x.chunks(N).map(|x| SET.element(x)).collect();
        let row = key.0.row.iter().map(crate::NttPoly::inverse_ntt);
        let row = Vec::from_iter([SET.ring().one()].into_iter().chain(row));
        let u = crate::Poly::inner_product(&row, &elements).unwrap();
        sign::check_preimage(&key.0, &u, &rice::decode(&encoded(&x[N..])).unwrap()).is_ok()
    };
    let (three, four, last) = (BOUND / 5 * 3, BOUND / 5 * 4, N + TAIL_LEN - 1);
    assert!(accepts(&[(0, -BOUND)]));
    assert!(accepts(&[(last, BOUND)]));
    assert!(accepts(&[(N - 1, three), (N, -four)]));
    assert!(!accepts(&[(0, -BOUND), (last, 1)]));
    assert!(!accepts(&[(0, 1), (last, BOUND)]));
    assert!(!accepts(&[(N - 1, three), (N, -four), (3 * N, -1)]));
}

#[test]
fn values_whose_squares_wrap_are_not_short() {
    for value in [1 << 20, 1 << 32, -(1 << 32), i64::MAX, i64::MIN] {
        assert!(!is_short(&[&[value]], NORM_BOUND), "{value}");
    }
    // The squares sum to 2^32.
    assert!(!is_short(&[&[1 << 15; 4]], 1000));
}

#[test]
fn a_loose_norm_bound_still_needs_twenty_bits() {
    assert!(is_short(&[&[(1 << 19) - 1, -(1 << 19)]], 1 << 22));
    assert!(!is_short(&[&[1 << 19]], 1 << 22));
    assert!(!is_short(&[&[-(1 << 19) - 1]], 1 << 22));
}

#[test]
fn a_long_preimage_is_drawn_again_but_not_for_ever() {
    let (key, u) = (SigningKey::from_seed(&[2; 32]), SET.expand_a(&[3; 32]));
    let coins = |i: u8| -> [u8; 32] { core::array::from_fn(|j| if j == 0 { i } else { 0 }) };
    let attempt = |i: u8| {
        key.private
            .preimage_coefficients(&u, STREAMS, &coins(i))
            .unwrap()
    };
    let norm = |x: &[i64]| x.iter().map(|x| (x * x) as u64).sum::<u64>().isqrt();
    // Starting from the longest of the eight attempts, a bound just under it takes the second.
    let longest = (0..8).max_by_key(|&i| norm(&attempt(i))).unwrap();
    let draw = |bound: u64| short::preimage(&key.private, &u, STREAMS, &coins(longest), bound);
    let first = attempt(longest);
    assert_eq!(*draw(NORM_BOUND).unwrap(), *first);
    assert_eq!(*draw(norm(&first)).unwrap(), *attempt(longest ^ 1));
    assert!(matches!(draw(1000), Err(Error::InconsistentKey { .. })));
}

#[test]
fn every_length_of_code_word_is_read_back() {
    let mut x = vec![0; TAIL_LEN];
    for high in 0..=BOUND >> 11 {
        let values = [high << 11, -(high << 11 | 367), high];
        x[3 * high as usize..][..3].copy_from_slice(&values);
        if high % 30 == 29 {
            assert_eq!(rice::decode(&encoded(&x)).as_ref(), Ok(&x));
            x.fill(0);
        }
    }
}

#[test]
fn the_longest_short_vectors_fit_the_longest_signature() {
    // As many 3 * 2048 among 2 * 2048 as the bound allows: each costs one more bit.
    let threes = (((BOUND * BOUND) >> 22) as usize - 4 * TAIL_LEN) / 5;
    let x: Vec<i64> = (0..TAIL_LEN)
        .map(|i| if i < threes { 3 << 11 } else { 2 << 11 })
        .collect();
    assert!(is_short(&[&x], NORM_BOUND));
    assert_eq!(rice::decode(&encoded(&x)), Ok(x));
}

#[test]
fn only_the_canonical_code_is_read() {
    let refuses = |bytes: &[u8], word: &str| match rice::decode(bytes) {
        Err(Error::InvalidSignature { cause }) => assert!(cause.contains(word), "{cause}"),
        other => panic!("{:?}", other.err()),
    };
    // One extra zero leaves seven spare bits.
    let good = encoded(&vector(TAIL_LEN, &[(1, 2048)]));
    assert!(rice::decode(&good).is_ok());
    let with_bit = |byte: usize, bit: usize| {
        let mut bytes = good.clone();
        bytes[byte] |= 1 << bit;
        bytes
    };
    refuses(&with_bit(1, 3), "minus sign");
    (1..8).for_each(|bit| refuses(&with_bit(good.len() - 1, bit), "only zero bits"));
    refuses(&[&good[..], &[0]].concat(), "only zero bits");
    refuses(&good[..good.len() - 1], "ends before");
    refuses(&[], "ends before");
    refuses(&[0; rice::MAX_LEN], "ends before");
    refuses(
        &[0; rice::MAX_LEN + 1],
        &std::format!("{MAX_SIGNATURE_LEN} bytes"),
    );
    for large in [BOUND + 1, -BOUND - 1, SET.q.into(), 1 << 24] {
        refuses(
            &encoded(&vector(TAIL_LEN, &[(7, large)])),
            "over the norm bound",
        );
    }
}
