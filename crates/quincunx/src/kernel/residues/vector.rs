//! The lane-by-lane kernels, written once over every width and instruction set.

use super::arithmetic::{Arithmetic, Bits16, Bits32, Splat};
#[cfg(has_sse)]
use super::arithmetic::{Bits64, WideProducts};
use super::{Factor, Line, Modulus, Plan, Shape, Terms, Width, vector_ntt};
use crate::kernel::simd::Vector;
#[cfg(has_neon)]
use crate::kernel::simd::Vector as WideProducts;
use bytemuck::{cast_slice, cast_slice_mut};

/// Declares kernels whose bodies see the arithmetic of `$width` as `A`.
macro_rules! at_each_width {
    ($(fn $name:ident($($arg:ident: $type:ty),*) $(-> $result:ty)?, by $width:expr => $body:block)*) => {$(
        #[inline(always)]
        pub fn $name<V: WideProducts>($($arg: $type),*) $(-> $result)? {
            #[inline(always)]
            #[allow(unused_variables)]
            fn at<V: Vector, A: Arithmetic<V>>($($arg: $type),*) $(-> $result)? $body

            match $width {
                Width::Bits16 => at::<V, Bits16>($($arg),*),
                Width::Bits32 => at::<V, Bits32>($($arg),*),
                #[cfg(has_sse)]
                Width::Bits52 => at::<V, V::Bits52>($($arg),*),
                #[cfg(has_sse)]
                Width::Bits64 => at::<V, Bits64>($($arg),*),
                // NEON has no 64-bit product, and the scalar unit has both halves of one.
                #[cfg(has_neon)]
                Width::Bits52 | Width::Bits64 => super::portable::$name($($arg),*),
            }
        }
    )*};
}

/// Sets each vector of `$out` to `$value`, in which each row's name stands for its vector.
macro_rules! update {
    ($out:ident $(, $row:ident)* => $value:expr) => {{
        let out: &mut [u8] = cast_slice_mut($out);
        $(let $row = &cast_slice::<_, u8>($row)[..out.len()];)*
        for i in 0..out.len() / V::BYTES {
            let $out = V::load(out, i);
            $(let $row = V::load($row, i);)*
            $value.store(out, i);
        }
    }};
}

#[inline(always)]
pub fn splat_factor<V: Vector, A: Arithmetic<V>>(factor: Factor) -> [V; 2] {
    let [value, ratio] = A::encode(factor);
    [V::splat64(value), V::splat64(ratio)]
}

/// `a b`, in `[0, 2 q)`.
#[inline(always)]
fn true_product<V: Vector, A: Arithmetic<V>>(q: &Splat<V>, radix: [V; 2], a: V, b: V) -> V {
    let product = A::product(q, a, b);
    if A::RADIX_BITS == 0 {
        product
    } else {
        A::times(q, product, radix)
    }
}

/// `sum + lazy` in `[0, q)`, for `sum` in `[0, q)` and `lazy` in `[0, 2 q)`.
#[inline(always)]
pub fn accumulate<V: Vector, A: Arithmetic<V>>(q: &Splat<V>, sum: V, lazy: V) -> V {
    A::reduce_once(A::add(sum, A::reduce_once(lazy, q.q)), q.q)
}

at_each_width! {
    fn shape(width: Width) -> Shape, by width => {
        Shape { lanes: const { V::BYTES / A::WIDTH }, radix_bits: A::RADIX_BITS, own_layout: None }
    }

    fn encode(width: Width, factor: Factor) -> [u64; 2], by width => {
        A::encode(factor)
    }

    fn add(modulus: &Modulus, a: &mut [Line], b: &[Line]), by modulus.width => {
        let q = A::splat(modulus.q);
        update!(a, b => A::reduce_once(A::add(a, b), q));
    }

    fn subtract(modulus: &Modulus, a: &mut [Line], b: &[Line]), by modulus.width => {
        let q = A::splat(modulus.q);
        update!(a, b => A::reduce_once(A::sub(A::add(a, q), b), q));
    }

    fn add_into(modulus: &Modulus, out: &mut [Line], a: &[Line], b: &[Line]), by modulus.width => {
        let q = A::splat(modulus.q);
        update!(out, a, b => A::reduce_once(A::add(a, b), q));
    }

    fn subtract_into(modulus: &Modulus, out: &mut [Line], a: &[Line], b: &[Line]), by modulus.width => {
        let q = A::splat(modulus.q);
        update!(out, a, b => A::reduce_once(A::sub(A::add(a, q), b), q));
    }

    fn scale_difference(modulus: &Modulus, out: &mut [Line], rows: [&[Line]; 2], offset: u64, factor: Factor), by modulus.width => {
        let (q, factor, [a, b]) = (Splat::new::<A>(modulus), splat_factor::<V, A>(factor), rows);
        update!(out, a, b => A::reduce_once(A::times(&q, A::sub(A::add(a, A::splat(offset)), b), factor), q.q));
    }

    fn scale(modulus: &Modulus, a: &mut [Line], factor: Factor, constant: u64), by modulus.width => {
        let (q, factor) = (Splat::new::<A>(modulus), splat_factor::<V, A>(factor));
        update!(a => accumulate::<V, A>(&q, A::splat(constant), A::times(&q, a, factor)));
    }

    fn add_scaled(modulus: &Modulus, sum: &mut [Line], a: &[Line], factor: Factor), by modulus.width => {
        let (q, factor) = (Splat::new::<A>(modulus), splat_factor::<V, A>(factor));
        update!(sum, a => accumulate::<V, A>(&q, sum, A::times(&q, a, factor)));
    }

    fn multiply(modulus: &Modulus, a: &mut [Line], b: &[Line]), by modulus.width => {
        let (q, radix) = (Splat::new::<A>(modulus), splat_factor::<V, A>(modulus.radix));
        update!(a, b => A::reduce_once(true_product::<V, A>(&q, radix, a, b), q.q));
    }

    fn add_product(modulus: &Modulus, sum: &mut [Line], a: &[Line], b: &[Line]), by modulus.width => {
        let (q, radix) = (Splat::new::<A>(modulus), splat_factor::<V, A>(modulus.radix));
        update!(sum, a, b => accumulate::<V, A>(&q, sum, true_product::<V, A>(&q, radix, a, b)));
    }

    fn forward(plan: &Plan, out: &mut [Line], input: Option<&[Line]>), by plan.modulus.width => {
        vector_ntt::forward::<V, A>(plan, out, input);
    }

    fn inverse(plan: &Plan, out: &mut [Line], input: Option<&[Line]>), by plan.modulus.width => {
        vector_ntt::inverse::<V, A>(plan, out, input);
    }
}

#[inline(always)]
pub fn dot<V: WideProducts>(q: &Modulus, sum: &mut [Line], a: &Terms, b: &Terms, count: usize) {
    match q.width {
        Width::Bits16 => super::dot::dot::<V, Bits16>(q, sum, a, b, count),
        Width::Bits32 => super::dot::dot::<V, Bits32>(q, sum, a, b, count),
        // The sums fill their lanes.
        #[cfg(has_sse)]
        Width::Bits52 | Width::Bits64 => super::dot::dot::<V, Bits64>(q, sum, a, b, count),
        #[cfg(has_neon)]
        Width::Bits52 | Width::Bits64 => super::portable::dot(q, sum, a, b, count),
    }
}
