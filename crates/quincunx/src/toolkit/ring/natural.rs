//! Natural numbers of any size, as they enter and leave a ring.

use super::wide::{Divisor, add_product};
use crate::Error;
use crate::kernel::ct::declassify_bit;
use crate::kernel::mode;
use crate::kernel::wipe::{scope, wipe};
use alloc::{vec, vec::Vec};
use core::hash::{Hash, Hasher};
use core::{cmp::Ordering, fmt, str::FromStr};

/// A natural number: a modulus, a scalar or a norm. It has no arithmetic of its own, and is wiped
/// when dropped.
///
/// `<`, `<=`, `>`, `>=` and `==` run in constant time and make only their answer public, so a secret
/// norm can be tested against a bound. Converting or printing one takes a time that depends on it.
///
/// ```
/// use quincunx::ring::Natural;
///
/// let q: Natural = "18446744073709551617".parse()?;
/// assert_eq!(q, Natural::from_words(&[1, 1]));
/// assert_eq!(q.to_u128(), Some((1 << 64) + 1));
/// # Ok::<(), quincunx::Error>(())
/// ```
#[derive(Clone)]
pub struct Natural(pub(crate) Vec<u64>);

impl Natural {
    /// From words, least significant first.
    pub fn from_words(words: &[u64]) -> Self {
        Self(words.to_vec())
    }

    /// Its words, least significant first, with no leading zero.
    pub fn words(&self) -> &[u64] {
        &self.0[..self
            .0
            .iter()
            .rposition(|&word| word != 0)
            .map_or(0, |top| top + 1)]
    }

    /// The length of its binary form.
    pub fn bits(&self) -> usize {
        let words = self.words();
        words
            .last()
            .map_or(0, |top| 64 * words.len() - top.leading_zeros() as usize)
    }

    /// Its value, if that fits.
    pub fn to_u128(&self) -> Option<u128> {
        let words = self.words();
        (words.len() <= 2).then(|| {
            words
                .iter()
                .rev()
                .fold(0, |high, &low| high << 64 | u128::from(low))
        })
    }

    /// Its approximate value, which is infinite from 2^1024 on.
    pub fn to_f64(&self) -> f64 {
        let append = |high: f64, &low: &u64| high * (1u128 << 64) as f64 + low as f64;
        mode::standard(|| self.0.iter().rev().fold(0.0, append))
    }

    pub(super) fn trimmed(&self) -> Self {
        Self::from_words(self.words())
    }

    /// `self * factor + addend`.
    pub(crate) fn mul_add(&self, factor: u64, addend: u64) -> Self {
        let mut result = vec![0; self.words().len() + 1];
        result[0] = addend;
        add_product(&mut result, self.words(), factor);
        if result.last() == Some(&0) {
            result.pop();
        }
        Self(result)
    }

    /// Whether `test` holds of the two numbers' order: 1 or 0 for "below", and the same for "above".
    fn order_is(&self, other: &Self, test: impl FnOnce(u64, u64) -> u64) -> bool {
        scope::<1024, _>(|| {
            let borrow = |a: u64, b: u64, borrow: u64| {
                (u128::from(a).wrapping_sub(u128::from(b) + u128::from(borrow)) >> 127) as u64
            };
            let (mut below, mut above) = (0, 0);
            for i in 0..self.0.len().max(other.0.len()) {
                let [a, b] = [self, other].map(|number| number.0.get(i).copied().unwrap_or(0));
                (below, above) = (borrow(a, b, below), borrow(b, a, above));
            }
            declassify_bit(test(below, above) == 1)
        })
    }
}

impl From<u64> for Natural {
    fn from(value: u64) -> Self {
        Self(vec![value])
    }
}

impl Drop for Natural {
    fn drop(&mut self) {
        wipe(&mut self.0);
    }
}

impl Ord for Natural {
    fn cmp(&self, other: &Self) -> Ordering {
        (self > other).cmp(&(self < other))
    }
}

impl PartialOrd for Natural {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    fn lt(&self, other: &Self) -> bool {
        self.order_is(other, |below, _| below)
    }

    fn le(&self, other: &Self) -> bool {
        !other.lt(self)
    }

    fn gt(&self, other: &Self) -> bool {
        other.lt(self)
    }

    fn ge(&self, other: &Self) -> bool {
        !self.lt(other)
    }
}

impl PartialEq for Natural {
    fn eq(&self, other: &Self) -> bool {
        !self.order_is(other, |below, above| below | above)
    }
}

impl Eq for Natural {}

impl Hash for Natural {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.words().hash(state);
    }
}

impl FromStr for Natural {
    type Err = Error;

    /// Reads up to 1300 decimal digits.
    fn from_str(text: &str) -> Result<Self, Error> {
        Error::check_limit("number of digits", text.len(), 1300)?;
        if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(Error::Parameter {
                cause: "a natural number must be decimal digits only",
            });
        }
        Ok(text.bytes().fold(Self::from(0), |value, digit| {
            value.mul_add(10, (digit - b'0').into())
        }))
    }
}

impl fmt::Display for Natural {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut rest, mut digits, ten) = (self.clone(), Vec::new(), Divisor::new(10));
        while digits.is_empty() || !rest.words().is_empty() {
            digits.push(char::from(b'0' + ten.divide(&mut rest.0) as u8));
        }
        f.pad_integral(
            true,
            "",
            &digits.iter().rev().collect::<alloc::string::String>(),
        )
    }
}

impl fmt::Debug for Natural {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
