//! Finding and recognising friendly primes. All of this is public, and takes variable time.

use super::{Natural, check_degree};
use crate::Error;
use crate::kernel::modular::inverse_mod_word;
use crate::kernel::residues::{Modulus, Width};
use alloc::vec::Vec;

/// The bits in the largest friendly prime.
const MAX_BITS: u32 = 62;

/// The `count` largest primes of exactly `bits` bits that are 1 modulo `2 n`, largest first.
///
/// Products are fastest at 14, 30 or 50 bits, the most that each width of arithmetic holds.
///
/// ```
/// use quincunx::ring::{Ring, ntt_primes};
///
/// assert_eq!(ntt_primes(1024, 14, 1)?, [12289]);
/// let ring = Ring::from_primes(4096, &ntt_primes(4096, 50, 3)?)?;
/// assert_eq!(ring.modulus().bits(), 150);
/// # Ok::<(), quincunx::Error>(())
/// ```
///
/// # Errors
///
/// If `n` is not a ring's degree, `bits` is not from 2 to 62, `count` is over 1024, or there are
/// not that many such primes.
pub fn ntt_primes(n: usize, bits: u32, count: usize) -> Result<Vec<u64>, Error> {
    check_degree(n)?;
    Error::check_limit("number of primes", count, 1024)?;
    if !(2..=MAX_BITS).contains(&bits) {
        return Err(Error::Parameter {
            cause: "an NTT prime must have from 2 to 62 bits",
        });
    }
    let primes: Vec<_> = descending_primes(n, bits).take(count).collect();
    if primes.len() < count {
        let cause =
            "too few primes of that size are 1 modulo 2n; ask for more bits or fewer primes";
        return Err(Error::Parameter { cause });
    }
    Ok(primes)
}

pub(super) fn descending_primes(n: usize, bits: u32) -> impl Iterator<Item = u64> {
    candidates(n, bits)
        .rev()
        .filter(|&candidate| is_prime(candidate))
}

/// The numbers of exactly `bits` bits that are 1 modulo `2 n`, in ascending order.
fn candidates(n: usize, bits: u32) -> impl DoubleEndedIterator<Item = u64> {
    let step = n.ilog2() + 1;
    let end = (1u64 << bits) >> step;
    ((end >> 1).max(1)..end).map(move |multiple| (multiple << step) + 1)
}

/// The Miller-Rabin test for a number from 2 to 2^62. These bases are proved to suffice.
pub(super) fn is_prime(odd: u64) -> bool {
    if odd & 1 == 0 {
        return odd == 2;
    }
    let modulus = Modulus::new(odd, Width::Bits64);
    let twos = (odd - 1).trailing_zeros();
    [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37]
        .into_iter()
        .all(|base| {
            let first = modulus.power(base, (odd - 1) >> twos);
            let squares = core::iter::successors(Some(first), |&x| Some(modulus.product(x, x)));
            base == odd || first == 1 || squares.take(twos as usize).any(|x| x == odd - 1)
        })
}

fn is_friendly(n: usize, number: u64) -> bool {
    number > 1 && number & (2 * n as u64 - 1) == 1 && number >> MAX_BITS == 0 && is_prime(number)
}

pub(super) fn product(primes: &[u64]) -> Natural {
    primes.iter().fold(1.into(), |product: Natural, &prime| {
        product.mul_add(prime, 0)
    })
}

/// The primes in ascending order, if they are distinct and friendly.
pub(super) fn check_factors(n: usize, primes: &[u64]) -> Result<Vec<u64>, Error> {
    Error::check_limit("number of primes", primes.len(), 1024)?;
    let mut sorted = primes.to_vec();
    sort(&mut sorted);
    if !sorted.is_sorted_by(|a, b| a < b) || !sorted.iter().all(|&prime| is_friendly(n, prime)) {
        let cause = "the factors must be distinct primes, each below 2^62 and 1 modulo 2n";
        return Err(Error::Parameter { cause });
    }
    Ok(sorted)
}

/// The factors of `q` in ascending order, if they are distinct and friendly, and all but one are
/// among the candidates nearest to a power of two.
pub(super) fn friendly_factors(n: usize, q: &Natural) -> Option<Vec<u64>> {
    if q.words()[0] & (2 * n as u64 - 1) != 1 {
        return None;
    }
    let near_powers = (2..=MAX_BITS).flat_map(|bits| {
        candidates(n, bits)
            .take(2048)
            .chain(candidates(n, bits).rev().take(2048))
    });
    let is_done = |rest: &Natural| matches!(*rest.words(), [last] if is_friendly(n, last));
    let (mut factors, mut rest) = (Vec::new(), q.clone());
    let mut near_powers = near_powers.fuse();
    while !is_done(&rest) {
        let divide = |factor| {
            Some((
                factor,
                exact_quotient(&rest, factor).filter(|_| is_prime(factor))?,
            ))
        };
        let (factor, quotient) = near_powers.find_map(divide)?;
        factors.push(factor);
        rest = quotient;
    }
    factors.push(rest.words()[0]);
    check_factors(n, &factors).ok()
}

/// The distinct primes of `q`, and what is left of it if that is too large to test or to split.
pub(super) fn distinct_factors(q: &Natural) -> (Vec<u64>, Option<Natural>) {
    let (mut primes, mut rest) = (Vec::new(), q.trimmed());
    while rest.0[0] & 1 == 0 {
        super::inverse::halve(&mut rest.0);
        primes = alloc::vec![2];
    }
    let mut remove = |rest: &mut Natural, prime: u64| {
        while let Some(quotient) = exact_quotient(rest, prime) {
            *rest = quotient;
            primes.extend((primes.last() != Some(&prime)).then_some(prime));
        }
    };
    (1..1 << 15).for_each(|half| remove(&mut rest, 2 * half + 1));
    if rest.bits() > MAX_BITS as usize {
        friendly_factors(1, &rest)
            .into_iter()
            .flatten()
            .for_each(|prime| remove(&mut rest, prime));
    }
    while (2..=MAX_BITS as usize).contains(&rest.bits()) {
        let prime = some_prime_of(rest.0[0]);
        remove(&mut rest, prime);
    }
    (primes, Some(rest).filter(|rest| rest.bits() > 1))
}

/// By Pollard's rho method, for an odd number below 2^62.
fn some_prime_of(odd: u64) -> u64 {
    if is_prime(odd) {
        return odd;
    }
    let q = Modulus::new(odd, Width::Bits64);
    let divisor = |constant: u64| {
        let (step, mut slow, mut fast) = (|x| q.sum(q.product(x, x), constant), 2, 2);
        loop {
            (slow, fast) = (step(slow), step(step(fast)));
            // Stein's algorithm.
            let (mut common, mut other) = (odd, slow.abs_diff(fast));
            while other != 0 {
                other >>= other.trailing_zeros();
                (common, other) = (common.min(other), common.abs_diff(other));
            }
            if common != 1 {
                return common;
            }
        }
    };
    some_prime_of(
        (1..odd)
            .map(divisor)
            .find(|&common| common != odd)
            .expect("it is composite"),
    )
}

/// `number / odd` if that is whole, by Hensel's division from the low end.
fn exact_quotient(number: &Natural, odd: u64) -> Option<Natural> {
    let inverse = inverse_mod_word(odd);
    let step = |borrow: &mut u64, &word: &u64| {
        let (low, wrapped) = word.overflowing_sub(*borrow);
        let digit = low.wrapping_mul(inverse);
        *borrow = ((u128::from(digit) * u128::from(odd)) >> 64) as u64 + u64::from(wrapped);
        Some((digit, *borrow))
    };
    let digits = number.words().iter().scan(0, step);
    let (_, borrow) = digits.clone().last()?;
    (borrow == 0).then(|| Natural(digits.map(|(digit, _)| digit).collect()))
}

/// An insertion sort: the lists are short, and the library's sorts divide.
fn sort(values: &mut [u64]) {
    for end in 1..values.len() {
        let place = values[..end].partition_point(|&earlier| earlier <= values[end]);
        for i in place..end {
            values.swap(i, end);
        }
    }
}
