//! `Natural` against big integers.

use num_bigint::BigInt;
use quincunx::ring::Natural;

use crate::support::*;

/// In ascending order.
fn numbers() -> Vec<BigInt> {
    let around = |bits| [power_of_two(bits) - 1, power_of_two(bits)];
    Vec::from_iter([0, 5, 64, 127, 128, 1024].into_iter().flat_map(around))
}

#[test]
fn conversions() {
    for number in numbers() {
        let (words, text) = (number.to_u64_digits().1, number.to_string());
        let value = Natural::from_words(&[&words[..], &[0, 0]].concat());
        assert_eq!(
            (value.words(), value.bits() as u64),
            (&words[..], number.bits())
        );
        assert_eq!(value.to_u128(), u128::try_from(&number).ok());
        assert_eq!(value.to_f64(), text.parse::<f64>().unwrap());
        assert_eq!(format!("{value:>5} {value:?}"), format!("{text:>5} {text}"));
        assert_eq!(format!("00{text}").parse::<Natural>().unwrap(), value);
    }
    assert_eq!(Natural::from(0), Natural::from_words(&[]));
}

#[test]
fn order() {
    let naturals = Vec::from_iter(numbers().iter().map(natural));
    for (i, a) in naturals.iter().enumerate() {
        for (j, b) in naturals.iter().enumerate() {
            assert_eq!((a.partial_cmp(b), a == b), (Some(i.cmp(&j)), i == j));
            assert_eq!(
                [a < b, a <= b, a > b, a >= b],
                [i < j, i <= j, i > j, i >= j]
            );
        }
    }
}
