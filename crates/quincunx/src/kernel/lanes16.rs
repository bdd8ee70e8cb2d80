//! Signed 16-bit arithmetic on one number or on a vector, for kernels that treat each lane alike.

#[cfg(has_vectors)]
use super::simd::Vector;

/// One `i16`, or a vector of them. Arithmetic wraps.
pub trait Lanes16: Copy {
    const COUNT: usize;

    /// The lanes that start at `values[start]`.
    fn read(values: &[i16], start: usize) -> Self;
    fn write(self, values: &mut [i16], start: usize);
    fn all(value: i16) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    /// The low half of the product.
    fn low(self, other: Self) -> Self;
    /// The high half of the product.
    fn high(self, other: Self) -> Self;
    /// `round(self * other / 2^15)`.
    fn rounded(self, other: Self) -> Self;
    /// `if self { a } else { b }`, for lanes that are all ones or all zeros.
    fn pick(self, a: Self, b: Self) -> Self;

    /// `self * value / 2^16` modulo `q`, where `over_q` is `value / q` modulo 2^16 and `value` is not
    /// -2^15.
    #[inline(always)]
    fn montgomery(self, value: Self, over_q: Self, q: Self) -> Self {
        self.high(value).minus(self.low(over_q).high(q))
    }
}

/// Implements the methods that take two operands.
macro_rules! binary {
    ($($name:ident($a:ident, $b:ident) = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, $b: Self) -> Self {
            let $a = self;
            $body
        }
    )*};
}

impl Lanes16 for i16 {
    const COUNT: usize = 1;

    #[inline(always)]
    fn read(values: &[i16], start: usize) -> Self {
        values[start]
    }

    #[inline(always)]
    fn write(self, values: &mut [i16], start: usize) {
        values[start] = self;
    }

    #[inline(always)]
    fn all(value: i16) -> Self {
        value
    }

    binary! {
        plus(a, b) = a.wrapping_add(b);
        minus(a, b) = a.wrapping_sub(b);
        low(a, b) = a.wrapping_mul(b);
        high(a, b) = (i32::from(a).wrapping_mul(b.into()) >> 16) as i16;
        rounded(a, b) = (i32::from(a).wrapping_mul(b.into()).wrapping_add(1 << 14) >> 15) as i16;
    }

    #[inline(always)]
    fn pick(self, a: Self, b: Self) -> Self {
        b ^ (self & (a ^ b))
    }
}

#[cfg(has_vectors)]
impl<V: Vector> Lanes16 for V {
    const COUNT: usize = V::LANES16;

    #[inline(always)]
    fn read(values: &[i16], start: usize) -> Self {
        V::load(&values[start..start + V::LANES16], 0)
    }

    #[inline(always)]
    fn write(self, values: &mut [i16], start: usize) {
        self.store(&mut values[start..start + V::LANES16], 0);
    }

    #[inline(always)]
    fn all(value: i16) -> Self {
        V::splat16(value)
    }

    binary! {
        plus(a, b) = a.add16(b);
        minus(a, b) = a.sub16(b);
        low(a, b) = a.mul_low16(b);
        high(a, b) = a.mul_high_reused16(b);
        rounded(a, b) = a.mul_round16(b);
    }

    #[inline(always)]
    fn pick(self, a: Self, b: Self) -> Self {
        self.choose(a, b)
    }

    #[cfg(has_neon)]
    #[inline(always)]
    fn montgomery(self, value: Self, over_q: Self, q: Self) -> Self {
        self.mul_montgomery16(value, over_q, q)
    }
}

/// `for $start in (0..$len).step_by($lanes::COUNT)`, without that function's division.
macro_rules! each_vector {
    ($start:ident in $len:expr, $lanes:ty => $body:block) => {
        for index in 0..$len >> <$lanes>::COUNT.ilog2() {
            let $start = index * <$lanes>::COUNT;
            $body
        }
    };
}
pub(super) use each_vector;
