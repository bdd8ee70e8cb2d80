//! From x / z to bytes, by the constant-time divsteps of Bernstein and Yang.
//!
//! With δ starting at 1/2, 590 steps take any pair below 2^256 to its divisor (Wuille and others,
//! "safegcd-bounds"). This runs 612: twelve rounds, each of which uses up one limb.

use super::field::{Field, P};
use super::radix51::Radix51;
use super::word::Word;
use super::{Bytes, LEN};
use crate::kernel::ct::opaque_word;

/// x / z, with limbs below 2^54. It stands for zero if z is zero.
#[derive(Clone, Copy)]
pub struct Ratio {
    pub x: Radix51,
    pub z: Radix51,
}

impl Ratio {
    pub const ZERO: Self = Self {
        x: Radix51::ZERO,
        z: Radix51::ZERO,
    };

    /// Fills `out` from the first lanes.
    #[inline(always)]
    pub(super) fn from_lanes<F: Field>(out: &mut [Self], x: &F, z: &F) {
        let (x, z) = (x.to_rows(), z.to_rows());
        for (lane, out) in out.iter_mut().enumerate() {
            (out.x, out.z) = (x.lane(lane), z.lane(lane));
        }
    }

    pub(super) fn encode(&self) -> Bytes {
        product(&self.x, &invert(&self.z)).encode()
    }

    /// The same value, with a z that is not zero.
    fn invertible(&self) -> Self {
        let mut z = self.z.canonical();
        let bits = z.0.into_iter().fold(0, |bits, limb| bits | limb);
        let is_zero = opaque_word(opaque_word(bits).wrapping_sub(1) >> 63);
        z.0[0] |= is_zero;
        let x = Radix51::select(is_zero.wrapping_neg().hidden(), &Radix51::ZERO, &self.x);
        Self { x, z }
    }
}

/// [`Ratio::encode`] for at most `N` ratios, with one inversion.
pub fn divide<const N: usize>(ratios: &[Ratio]) -> [Bytes; N] {
    // Each x takes in the earlier z, and the inverse then sheds the later ones.
    let scaled = &mut [Ratio::ZERO; N][..ratios.len()];
    let mut all_z = Radix51::ONE;
    for (scaled, ratio) in scaled.iter_mut().zip(ratios) {
        *scaled = ratio.invertible();
        scaled.x = product(&scaled.x, &all_z);
        all_z = product(&all_z, &scaled.z);
    }
    let (mut inverse, mut out) = (invert(&all_z), [[0; LEN]; N]);
    for (out, ratio) in out.iter_mut().zip(scaled).rev() {
        *out = product(&ratio.x, &inverse).encode();
        inverse = product(&inverse, &ratio.z);
    }
    out
}

#[inline(never)]
fn product(a: &Radix51, b: &Radix51) -> Radix51 {
    a.mul(b)
}

/// Five limbs of 51 bits, with signs.
type Signed = [i64; 5];
/// Rows (u, v) and (q, r): after n steps, 2^n f is u f + v g, and 2^n g is q f + r g.
type Matrix = [[i64; 2]; 2];

/// 1 / z, or zero for zero.
#[inline(never)]
pub(super) fn invert(z: &Radix51) -> Radix51 {
    // After n steps, 2^(n - 612) f is d z, and likewise g and e. 2^612 is 19^2 2^102.
    const START: Radix51 = Radix51([0, 0, 19 * 19, 0, 0]).slow_inverse();
    let signed = |limbs: [u64; 5]| limbs.map(u64::cast_signed);
    let (mut f, mut g) = (signed(P), signed(z.canonical().0));
    let (mut d, mut e) = ([0; 5], signed(START.0));
    let mut zeta = -1;
    for _ in 0..12 {
        let [top, bottom] = round(&mut zeta, f[0], g[0]);
        let exact = |[_, quotient @ ..]: [i64; 6]| quotient;
        (f, g) = (exact(combine(top, &f, &g)), exact(combine(bottom, &f, &g)));
        let wrap = |[l0, l1, l2, l3, l4, l5]: [i64; 6]| [l0 + 19 * l5, l1, l2, l3, l4];
        (d, e) = (wrap(combine(top, &d, &e)), wrap(combine(bottom, &d, &e)));
    }
    // f is now 1 or -1. The limbs of d are below 2^56 in size.
    let sign = hidden(f[4] >> 63);
    Radix51::carry_each(table!(i => ((d[i] ^ sign) - sign + ((P[i] as i64) << 6)) as u64))
}

/// `u a + v b`. Only the last limb has a sign.
#[inline(always)]
fn combine([u, v]: [i64; 2], a: &Signed, b: &Signed) -> [i64; 6] {
    let (mut limbs, mut sum) = ([0; 6], 0);
    unroll!(i in 5 {
        sum += i128::from(u) * i128::from(a[i]) + i128::from(v) * i128::from(b[i]);
        // Hidden, or the next round multiplies it without a sign, and has to correct that.
        limbs[i] = hidden(sum as i64 & ((1 << 51) - 1));
        sum >>= 51;
    });
    limbs[5] = sum as i64;
    limbs
}

/// 51 steps, which depend only on as many low bits.
#[inline(always)]
fn round(zeta: &mut i64, mut f: i64, mut g: i64) -> Matrix {
    let mut total = [[1, 0], [0, 1]];
    unroll!(_third in 3 {
        let [[u, v], [q, r]] = steps(zeta, f, g);
        let low = |a: i64, b: i64| a.wrapping_mul(f).wrapping_add(b.wrapping_mul(g)) >> 17;
        (f, g) = (low(u, v), low(q, r));
        let [[a, b], [c, d]] = total;
        total = [[u * a + v * c, u * b + v * d], [q * a + r * c, q * b + r * d]];
    });
    let _ = (f, g);
    total
}

/// 17 steps, with `zeta` for -δ - 1/2. A row of the matrix rides in the same word as its number, in
/// fields at bits 20 and 40. Each field stays within 2^17 in size.
#[inline(always)]
fn steps(zeta: &mut i64, f: i64, g: i64) -> Matrix {
    const LOW: i64 = (1 << 17) - 1;
    let (mut f, mut twice_g) = ((f & LOW) + (1 << 37), 2 * ((g & LOW) + (1 << 57)));
    for _ in 0..17 {
        let (is_positive, is_odd) = (hidden(*zeta >> 63), hidden(twice_g << 62 >> 63));
        let swap = is_positive & is_odd;
        // g - f, g + f or g. After a swap, adding that to f gives the old g.
        twice_g = hidden((twice_g >> 1) - swap) + ((f ^ is_positive) & is_odd);
        f += twice_g & swap;
        *zeta = (*zeta ^ swap) - 1;
    }
    [f, twice_g >> 1].map(|word| {
        let rounded = word + (1 << 19) + (1 << 39);
        [(rounded >> 20 & 0xf_ffff) - (1 << 19), rounded >> 40]
    })
}

#[inline(always)]
fn hidden(value: i64) -> i64 {
    opaque_word(value as u64) as i64
}
