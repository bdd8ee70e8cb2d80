//! Multiplicative inverses, in constant time but for the answer to whether there is one.

use super::values::Scalar;
use super::wide::{self, Number, WideModulus};
use super::{NttPoly, Poly, STACK, WIDE_STACK};
use crate::Error;
use crate::kernel::wipe::scope;

impl Poly {
    /// The element whose product with this one is 1.
    ///
    /// In a power-of-two cyclotomic the modulus may be any, and is never factored. In another ring this
    /// takes quadratic time, and what is left of `q` above 2^62, after its factors below 2^16 and near
    /// powers of two, is taken for a prime.
    ///
    /// # Errors
    ///
    /// If there is no such element.
    pub fn inverse(&self) -> Result<Self, Error> {
        let (ring, quotient) = (self.ring(), &self.ring().0.quotient);
        let candidate = match quotient {
            Some(quotient) => quotient.invert(self)?,
            None if ring.basis().auxiliary.is_some() => self.inverse_by_norms()?,
            None => self.inverse_by_slots(),
        };
        if (&candidate * self)? != ring.one() {
            let cause = match quotient {
                None => "it shares a factor with x^n + 1 modulo q, or modulo a divisor of q",
                Some(quotient) if quotient.factors().has_unknown => {
                    "it shares a factor with the ring's polynomial, unless q has a composite part above 2^62 that hides the inverse"
                }
                Some(_) => {
                    "it shares a factor with the ring's polynomial modulo q, or modulo a divisor of q"
                }
            };
            return Err(Error::NotInvertible {
                what: "element",
                cause,
            });
        }
        Ok(candidate)
    }

    /// Fermat's theorem in every slot of the transform.
    fn inverse_by_slots(&self) -> Self {
        let mut square = self.ntt();
        let (mut power, mut copy) = (self.ring().one().ntt(), square.rows.clone());
        scope::<STACK, _>(|| {
            for (plan, place) in self.ring().basis().rows() {
                let (q, exponent) = (&plan.modulus, plan.modulus.q - 2);
                let (square, copy) = (&mut square.rows[place.clone()], &mut copy[place.clone()]);
                for bit in 0..=exponent.ilog2() {
                    if exponent >> bit & 1 == 1 {
                        q.multiply(&mut power.rows[place.clone()], square);
                    }
                    copy.copy_from_slice(square);
                    q.multiply(square, copy);
                }
            }
        });
        power.inverse_ntt()
    }

    /// f(x) f(-x) is a polynomial in x². Repeating that `log n` times leaves a constant, so the
    /// inverse is the product of the conjugates over that constant. f is a unit just if that is.
    pub(super) fn inverse_by_norms(&self) -> Result<Self, Error> {
        let (mut norm, mut conjugates) = (self.clone(), self.ring().one());
        for level in 0..self.ring().degree().ilog2() {
            // `norm` is a polynomial in y = x^(2^level), and this maps y to -y.
            let conjugate = norm.automorphism(1 + (self.ring().degree() >> level) as i64)?;
            norm.mul_in_place(&conjugate)?;
            conjugates.mul_in_place(&conjugate)?;
        }
        scope::<{ 2 * WIDE_STACK }, _>(|| {
            let mut constant: Number = [0; _];
            norm.0.for_each(|i, words| {
                if i == 0 {
                    constant[..words.len()].copy_from_slice(words);
                }
            });
            let inverse = invert(self.ring().basis().wide(), &constant);
            conjugates.scale(&Scalar {
                size: &inverse[..self.ring().width()],
                sign: 0,
            });
        });
        Ok(conjugates)
    }
}

impl NttPoly {
    /// [`Poly::inverse`].
    ///
    /// # Errors
    ///
    /// If there is no inverse.
    pub fn inverse(&self) -> Result<Self, Error> {
        Ok(self.inverse_ntt().inverse()?.ntt())
    }
}

/// `1 / value` modulo `q = 2^twos odd`, if there is one, and otherwise some residue.
fn invert(q: &WideModulus, value: &Number) -> Number {
    // One more word holds the carry of a sum.
    let (width, mut odd, mut twos): (_, Number, usize) = (q.words() + 1, [0; _], 0);
    odd[..q.words()].copy_from_slice(q.q());
    while odd[0] & 1 == 0 {
        halve(&mut odd);
        twos += 1;
    }
    let mut x = invert_modulo_odd(value, &odd[..width], q.bits());
    if twos == 0 {
        return x;
    }
    // A unit is odd, so an odd x inverts it modulo 2 too. Each step of Newton's squares `1 - value x`.
    let is_even = wide::mask(!x[0] & 1);
    wide::add(&mut x, &odd, is_even);
    let (live, times_value) = (..q.words(), q.multiplier(value));
    for _ in 0..twos.next_power_of_two().ilog2() {
        let (old, mut excess) = (x, x);
        q.multiply(&mut excess[live], &q.multiplier(&old));
        q.multiply(&mut excess[live], &times_value);
        q.add(&mut x[live], &old);
        q.subtract(&mut x[live], &excess, !0);
    }
    x
}

/// The binary Euclidean algorithm, on numbers of at most `bits` bits.
fn invert_modulo_odd(value: &Number, odd: &[u64], bits: usize) -> Number {
    // Throughout, b is odd, and modulo `odd` a = u value and b = v value.
    let (mut a, [mut b, mut u, mut v]): (_, [Number; 3]) = (*value, [[0; _]; 3]);
    let [a, b, u, low_v] = [&mut a, &mut b, &mut u, &mut v].map(|x| &mut x[..odd.len()]);
    b.copy_from_slice(odd);
    u[0] = 1;
    // Each round takes a bit from a or b, until a is zero and b their greatest common divisor.
    for _ in 0..2 * bits {
        let is_odd = wide::mask(a[0] & 1);
        let must_swap = is_odd & wide::mask(wide::is_less(a, b));
        swap_if(a, b, must_swap);
        swap_if(u, low_v, must_swap);
        wide::subtract(a, b, is_odd);
        halve(a);
        let borrow = wide::subtract(u, low_v, is_odd);
        wide::add(u, odd, wide::mask(borrow));
        let is_odd = wide::mask(u[0] & 1);
        wide::add(u, odd, is_odd);
        halve(u);
    }
    v
}

pub(super) fn halve(a: &mut [u64]) {
    let mut above = 0;
    for word in a.iter_mut().rev() {
        (*word, above) = (*word >> 1 | above << 63, *word);
    }
}

pub(super) fn swap_if(a: &mut [u64], b: &mut [u64], mask: u64) {
    for (a, b) in a.iter_mut().zip(b) {
        let difference = (*a ^ *b) & mask;
        (*a, *b) = (*a ^ difference, *b ^ difference);
    }
}
