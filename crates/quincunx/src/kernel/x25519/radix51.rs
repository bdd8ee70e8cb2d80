//! The field in five 64-bit words, with 128-bit products.
//!
//! A product comes out carried, with limbs below 2^51 + 2^25, and a factor's may reach 2^54. So
//! [`Field::carry`] has nothing to do. The `const` functions derive the comb's table.

use super::Bytes;
use super::field::{Field, P};

const MASK: u64 = (1 << 51) - 1;

#[derive(Clone, Copy)]
pub struct Radix51(pub [u64; 5]);

#[inline(always)]
pub fn words(bytes: &Bytes) -> [u64; 4] {
    let (words, _) = bytes.as_chunks();
    table!(i => u64::from_le_bytes(words[i]))
}

#[inline(always)]
const fn wide(a: u64, b: u64) -> u128 {
    a as u128 * b as u128
}

impl Radix51 {
    pub const ZERO: Self = Self::small(0);
    pub const ONE: Self = Self::small(1);

    pub const fn small(value: u64) -> Self {
        Self([value, 0, 0, 0, 0])
    }

    /// The low 255 bits.
    #[inline(always)]
    pub const fn from_words([w0, w1, w2, w3]: [u64; 4]) -> Self {
        Self([
            w0 & MASK,
            (w0 >> 51 | w1 << 13) & MASK,
            (w1 >> 38 | w2 << 26) & MASK,
            (w2 >> 25 | w3 << 39) & MASK,
            w3 >> 12 & MASK,
        ])
    }

    /// decodeUCoordinate: the top bit is ignored, and values from p up are accepted.
    #[inline(always)]
    pub fn decode(u: &Bytes) -> Self {
        Self::from_words(words(u))
    }

    /// encodeUCoordinate.
    pub fn encode(&self) -> Bytes {
        let [l0, l1, l2, l3, l4] = self.canonical().0;
        let words = [
            l0 | l1 << 51,
            l1 >> 13 | l2 << 38,
            l2 >> 26 | l3 << 25,
            l3 >> 39 | l4 << 12,
        ];
        let mut bytes = [0; _];
        bytes.copy_from_slice(words.map(u64::to_le_bytes).as_flattened());
        bytes
    }

    /// The value in [0, p), with limbs below 2^51, from any limbs.
    pub const fn canonical(&self) -> Self {
        let [l0, l1, l2, l3, l4] = Self::carry_each(self.0).0;
        // The value is now below 2 p. It is p or more just if adding 19 reaches 2^255.
        let over = (l4 + ((l3 + ((l2 + ((l1 + ((l0 + 19) >> 51)) >> 51)) >> 51)) >> 51)) >> 51;
        let l0 = l0 + 19 * over;
        let l1 = l1 + (l0 >> 51);
        let l2 = l2 + (l1 >> 51);
        let l3 = l3 + (l2 >> 51);
        let l4 = l4 + (l3 >> 51);
        Self([l0 & MASK, l1 & MASK, l2 & MASK, l3 & MASK, l4 & MASK])
    }

    /// Moves each limb's excess up by one limb, which leaves them below 2^51 + 2^18.
    #[inline(always)]
    pub const fn carry_each([l0, l1, l2, l3, l4]: [u64; 5]) -> Self {
        Self([
            (l0 & MASK) + 19 * (l4 >> 51),
            (l1 & MASK) + (l0 >> 51),
            (l2 & MASK) + (l1 >> 51),
            (l3 & MASK) + (l2 >> 51),
            (l4 & MASK) + (l3 >> 51),
        ])
    }

    /// [`Field::mul`], for constants.
    pub const fn slow_product(&self, other: &Self) -> Self {
        let (mut limbs, mut sum, mut term) = ([0; 5], 0, 0);
        while term < 25 {
            let (column, i) = (term / 5, term % 5);
            let wrap = if i > column { 19 } else { 1 };
            sum += wide(self.0[i], wrap * other.0[(column + 5 - i) % 5]);
            if i == 4 {
                (limbs[column], sum) = (sum as u64 & MASK, sum >> 51);
            }
            term += 1;
        }
        limbs[0] += 19 * sum as u64;
        Self::carry_each(limbs)
    }

    /// Fermat's inverse, for constants.
    pub const fn slow_inverse(&self) -> Self {
        // p - 2 is 255 ones, but for bits 2 and 4.
        let (mut power, mut bit) = (Self::ONE, 255);
        while bit > 0 {
            bit -= 1;
            power = power.slow_product(&power);
            if bit != 2 && bit != 4 {
                power = power.slow_product(self);
            }
        }
        power
    }
}

/// A product, a column at a time. A column is below 77 * 2^108, and the last below 5 * 2^108.
struct Columns {
    limbs: [u64; 5],
    sum: u128,
}

impl Columns {
    const NEW: Self = Self {
        limbs: [0; 5],
        sum: 0,
    };

    /// Carries into the next column.
    #[inline(always)]
    fn end(&mut self, column: usize, factors: &mut [u64; 5]) {
        self.limbs[column] = self.sum as u64 & MASK;
        let carry = (self.sum >> 51) as u64;
        self.sum = carry.into();
        if column < 4 {
            *factors = after(carry, *factors);
        }
    }

    #[inline(always)]
    fn wrap(self) -> Radix51 {
        let [l0, l1, l2, l3, l4] = self.limbs;
        let l0 = l0 + 19 * self.sum as u64;
        Radix51(after(l0, [l0 & MASK, l1 + (l0 >> 51), l2, l3, l4]))
    }
}

/// `limbs`, which the compiler cannot use before it has `earlier`. On Arm it would otherwise start
/// many products at once, and spill them.
#[inline(always)]
#[cfg_attr(not(target_arch = "aarch64"), expect(unused_variables, unused_mut))]
fn after(earlier: u64, mut limbs: [u64; 5]) -> [u64; 5] {
    #[cfg(target_arch = "aarch64")]
    // SAFETY: the assembly is empty.
    unsafe {
        core::arch::asm!(
            "/* {} {} {} {} {} {} */",
            in(reg) earlier,
            inout(reg) limbs[0], inout(reg) limbs[1], inout(reg) limbs[2], inout(reg) limbs[3], inout(reg) limbs[4],
            options(nomem, nostack, preserves_flags),
        );
    }
    limbs
}

impl Field for Radix51 {
    type Word = u64;
    const LIMBS: usize = 5;

    #[inline(always)]
    fn limb(&self, i: usize) -> u64 {
        self.0[i]
    }

    #[inline(always)]
    fn set_limb(&mut self, i: usize, limb: u64) {
        self.0[i] = limb;
    }

    #[inline(always)]
    fn bias(i: usize) -> u64 {
        4 * P[i]
    }

    #[inline(always)]
    fn from_radix51(limbs: [u64; 5]) -> Self {
        Self(limbs)
    }

    #[inline(always)]
    fn to_radix51(&self) -> [u64; 5] {
        self.0
    }

    #[inline(always)]
    fn carry(&self) -> Self {
        debug_assert!(self.0.iter().all(|limb| limb >> 54 == 0));
        *self
    }

    #[inline(always)]
    fn mul(&self, other: &Self) -> Self {
        let (mut a, b, mut columns) = (after(self.0[0], self.0), other.0, Columns::NEW);
        unroll!(column in 5 {
            // Each limb of b wraps past 2^255 until its own column.
            unroll!(i in 5 {
                let j = (column + 5 - i) % 5;
                columns.sum += wide(a[i], if i > column { 19 * b[j] } else { b[j] });
            });
            columns.end(column, &mut a);
        });
        columns.wrap()
    }

    #[inline(always)]
    fn square(&self) -> Self {
        let (mut a, mut columns) = (after(self.0[0], self.0), Columns::NEW);
        // Doubled, and wrapped past 2^255.
        let ([d0, d1], [w3, w4, dw4]) = ([2 * a[0], 2 * a[1]], [19 * a[3], 19 * a[4], 38 * a[4]]);
        unroll!(column in 5 {
            let [a0, a1, a2, a3, a4] = a;
            columns.sum += match column {
                0 => wide(a0, a0) + wide(a1, dw4) + wide(a2, 2 * w3),
                1 => wide(d0, a1) + wide(a2, dw4) + wide(a3, w3),
                2 => wide(d0, a2) + wide(a1, a1) + wide(a3, dw4),
                3 => wide(d0, a3) + wide(d1, a2) + wide(a4, w4),
                _ => wide(d0, a4) + wide(d1, a3) + wide(a2, a2),
            };
            columns.end(column, &mut a);
        });
        columns.wrap()
    }

    #[inline(always)]
    fn mul_small(&self, small: u64) -> Self {
        // Scaled by 2^13, a product's high word is its carry, which is below 2^20.
        let scaled: [u128; 5] = table!(i => wide(self.0[i], small << 13));
        let carries: [u64; 5] = table!(i => (scaled[i] >> 64) as u64);
        Self(
            table!(i => (scaled[i] as u64 >> 13) + if i == 0 { 19 * carries[4] } else { carries[(i + 4) % 5] }),
        )
    }
}
