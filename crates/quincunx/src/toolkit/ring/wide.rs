//! Constant-time arithmetic on numbers of several words, least significant first. Nothing divides.

use super::Natural;
use crate::Error;
use crate::kernel::ct::opaque_word;
use arrayvec::ArrayVec;

/// The words of 2^1024, the largest modulus that is no product of friendly primes.
pub const MAX_WORDS: usize = 17;

/// Room for a residue and one word more.
pub type Number = [u64; MAX_WORDS + 1];

/// All ones if `bit` is 1, and zero if it is 0.
#[inline(always)]
pub fn mask(bit: u64) -> u64 {
    opaque_word(bit.wrapping_neg())
}

/// `a += b & mask`, where `b` is as long as `a`. Returns the carry.
#[inline(always)]
pub fn add(a: &mut [u64], b: &[u64], mask: u64) -> u64 {
    a.iter_mut().zip(b).fold(0, |carry, (a, b)| {
        let sum = u128::from(*a) + u128::from(b & mask) + u128::from(carry);
        *a = sum as u64;
        (sum >> 64) as u64
    })
}

/// `a -= b & mask`, where `b` is as long as `a`. Returns the borrow.
#[inline(always)]
pub fn subtract(a: &mut [u64], b: &[u64], mask: u64) -> u64 {
    a.iter_mut().zip(b).fold(0, |borrow, (a, b)| {
        let difference = u128::from(*a).wrapping_sub(u128::from(b & mask) + u128::from(borrow));
        *a = difference as u64;
        (difference >> 127) as u64
    })
}

/// 1 if `a < b`, and otherwise 0.
#[inline(always)]
pub fn is_less(a: &[u64], b: &[u64]) -> u64 {
    let borrow = |borrow, (&a, &b)| u128::from(a).wrapping_sub(u128::from(b) + borrow) >> 127;
    a.iter().zip(b).fold(0, borrow) as u64
}

/// `sum += a * factor`, modulo the size of `sum`.
#[inline(always)]
pub fn add_product(sum: &mut [u64], a: &[u64], factor: u64) {
    let mut carry = 0;
    for (i, sum) in sum.iter_mut().enumerate() {
        carry += u128::from(*sum) + u128::from(a.get(i).copied().unwrap_or(0)) * u128::from(factor);
        *sum = carry as u64;
        carry >>= 64;
    }
}

/// `sum += a * b`, modulo the size of `sum`.
#[inline(always)]
pub fn add_long_product(sum: &mut [u64], a: &[u64], b: &[u64]) {
    for (shift, &word) in b.iter().enumerate() {
        add_product(&mut sum[shift..], a, word);
    }
}

/// Negates `a` in two's complement, if `mask` is set.
#[inline(always)]
pub fn negate_if(a: &mut [u64], mask: u64) {
    let mut carry = u128::from(mask & 1);
    for a in a {
        carry += u128::from(*a ^ mask);
        *a = carry as u64;
        carry >>= 64;
    }
}

/// A public divisor from 2 to 2^32, as its reciprocal.
#[derive(Clone, Copy)]
pub struct Divisor {
    value: u64,
    /// `floor(2^64 / value)`.
    reciprocal: u64,
}

impl Divisor {
    pub fn new(value: u64) -> Self {
        let modulus = WideModulus::new(&value.into()).expect("a divisor is at least 2");
        Self {
            value,
            reciprocal: modulus.weight(&[1]).0.ratio,
        }
    }

    /// Divides `number` in place, and returns the remainder.
    #[inline(always)]
    pub fn divide(self, number: &mut [u64]) -> u64 {
        let Some((top, rest)) = number.split_last_mut() else {
            return 0;
        };
        let mut remainder;
        (*top, remainder) = self.divide_word(*top);
        for word in rest.iter_mut().rev() {
            let (high, middle) = self.divide_word(remainder << 32 | *word >> 32);
            let (low, last) = self.divide_word(middle << 32 | *word & 0xffff_ffff);
            (*word, remainder) = (high << 32 | low, last);
        }
        remainder
    }

    #[inline(always)]
    fn divide_word(self, word: u64) -> (u64, u64) {
        // The estimate is right or one short.
        let estimate = ((u128::from(word) * u128::from(self.reciprocal)) >> 64) as u64;
        let remainder = word - estimate * self.value;
        let short = mask((self.value - 1).wrapping_sub(remainder) >> 63);
        (
            estimate.wrapping_sub(short),
            remainder - (short & self.value),
        )
    }
}

/// A modulus from 2 to 2^1024. Its residues take [`Self::words`] words.
pub struct WideModulus {
    /// `q 2^i`.
    shifted: [Number; 12],
    /// `-q`, in two's complement.
    negated: Number,
    words: usize,
    bits: usize,
}

/// A residue with `floor(value 2^64 / q)`, ready to be multiplied by a word.
#[derive(Clone)]
pub struct Weight {
    value: Number,
    ratio: u64,
}

impl WideModulus {
    pub fn new(modulus: &Natural) -> Result<Self, Error> {
        let words = modulus.words();
        let mut limit = [0; MAX_WORDS];
        limit[MAX_WORDS - 1] = 1;
        if !(2..=1024).contains(&modulus.bits()) && words != limit {
            return Err(Error::Parameter {
                cause: "the modulus must be from 2 to 2^1024",
            });
        }
        let mut shifted = [[0; _]; 12];
        for (i, shifted) in shifted.iter_mut().enumerate() {
            add_product(shifted, words, 1 << i);
        }
        let q: Number = shifted[0];
        let mut negated = q;
        negate_if(&mut negated, !0);
        Ok(Self {
            shifted,
            negated,
            words: words.len(),
            bits: modulus.bits(),
        })
    }

    /// The words in a residue.
    #[inline]
    pub fn words(&self) -> usize {
        self.words
    }

    /// The bits in `q`.
    pub fn bits(&self) -> usize {
        self.bits
    }

    #[inline]
    pub fn q(&self) -> &[u64] {
        &self.shifted[0][..self.words]
    }

    /// `a += b`.
    #[inline]
    pub fn add(&self, a: &mut [u64], b: &[u64]) {
        let (carry, borrow) = (add(a, b, !0), subtract(a, self.q(), !0));
        add(a, self.q(), mask(borrow & !carry));
    }

    /// `a -= b & mask`.
    #[inline]
    pub fn subtract(&self, a: &mut [u64], b: &[u64], wanted: u64) {
        let borrow = subtract(a, b, wanted);
        add(a, self.q(), mask(borrow));
    }

    /// Prepares a residue by long division, a bit at a time. That also gives `value 2^64`.
    pub fn weight(&self, value: &[u64]) -> (Weight, Number) {
        let mut weight = Weight {
            value: [0; _],
            ratio: 0,
        };
        weight.value[..value.len()].copy_from_slice(value);
        let mut remainder = weight.value;
        for _ in 0..64 {
            let (same, doubled) = (remainder, &mut remainder[..=self.words]);
            add(doubled, &same, !0);
            weight.ratio = 2 * weight.ratio + self.reduce_by(doubled, 0);
        }
        (weight, remainder)
    }

    /// The weights of `value 2^(64 i)`, for `i = 0, 1, ...`.
    pub fn weights(&self, value: &[u64]) -> impl Iterator<Item = Weight> {
        let first = self.weight(value);
        let all = core::iter::successors(Some(first), |(_, next)| Some(self.weight(next)));
        all.map(|(weight, _)| weight)
    }

    /// The weights with which `combine` multiplies a residue by `value`.
    pub fn multiplier(&self, value: &[u64]) -> ArrayVec<Weight, MAX_WORDS> {
        self.weights(value).take(self.words).collect()
    }

    /// `sum(words[i] * weights[i])`, for at most 2048 weights, by Shoup's method on each term.
    #[inline]
    pub fn combine(
        &self,
        out: &mut [u64],
        words: impl IntoIterator<Item = u64>,
        weights: &[Weight],
    ) {
        let (mut sum, mut quotient): (Number, u128) = ([0; _], 0);
        let sum = &mut sum[..=self.words];
        for (word, weight) in words.into_iter().zip(weights) {
            add_product(sum, &weight.value, word);
            quotient += (u128::from(word) * u128::from(weight.ratio)) >> 64;
        }
        add_product(sum, &self.negated, quotient as u64);
        add_product(&mut sum[1..], &self.negated, (quotient >> 64) as u64);
        // Each term left less than 2 q.
        for shift in (0..=weights.len().next_power_of_two().ilog2()).rev() {
            self.reduce_by(sum, shift as usize);
        }
        out.copy_from_slice(&sum[..self.words]);
    }

    /// `a *= multiplier`.
    pub fn multiply(&self, a: &mut [u64], multiplier: &[Weight]) {
        let mut words = [0; MAX_WORDS];
        words[..a.len()].copy_from_slice(a);
        self.combine(a, words, multiplier);
    }

    /// Subtracts `q 2^shift` if `a` is that large. Returns 1 if it did.
    #[inline]
    fn reduce_by(&self, a: &mut [u64], shift: usize) -> u64 {
        let borrow = subtract(a, &self.shifted[shift], !0);
        add(a, &self.shifted[shift], mask(borrow));
        1 - borrow
    }
}

impl Weight {
    pub fn value(&self) -> &Number {
        &self.value
    }
}
