//! The kernels in plain Rust: 64-bit arithmetic at every width.

use super::modulus::reduce_once;
use super::{Factor, Line, Modulus, Plan, Shape, Terms, Width};
use bytemuck::{cast_slice, cast_slice_mut};

/// The integer type of a lane.
pub trait Lane: bytemuck::Pod + Into<u64> {
    fn narrow(value: u64) -> Self;
}

macro_rules! lanes {
    ($($type:ty),*) => {$(
        impl Lane for $type {
            #[inline(always)]
            fn narrow(value: u64) -> Self {
                value as Self
            }
        }
    )*};
}
lanes!(u16, u32, u64);

/// Calls `$function::<T>` for the lane type `T` of `$width`.
macro_rules! by_lane {
    ($width:expr, $function:ident($($arg:expr),*)) => {
        match $width {
            Width::Bits16 => $function::<u16>($($arg),*),
            Width::Bits32 => $function::<u32>($($arg),*),
            Width::Bits52 | Width::Bits64 => $function::<u64>($($arg),*),
        }
    };
}

pub fn shape(_: Width) -> Shape {
    Shape {
        lanes: 1,
        radix_bits: 0,
        own_layout: None,
    }
}

pub fn encode(_: Width, factor: Factor) -> [u64; 2] {
    [factor.value, factor.ratio]
}

/// `out[i] = f(out[i], a[i], b[i])`, where a missing row reads as zero.
#[inline(always)]
fn update<T: Lane>(
    out: &mut [Line],
    rows: [Option<&[Line]>; 2],
    f: &impl Fn(u64, u64, u64) -> u64,
) {
    let out: &mut [T] = cast_slice_mut(out);
    let [a, b] = rows.map(|row| row.map(|row| &cast_slice::<_, T>(row)[..out.len()]));
    for (i, out) in out.iter_mut().enumerate() {
        let lane = |row: Option<&[T]>| row.map_or(0, |row| row[i].into());
        *out = T::narrow(f((*out).into(), lane(a), lane(b)));
    }
}

#[inline(always)]
fn lanewise(
    q: &Modulus,
    out: &mut [Line],
    rows: [Option<&[Line]>; 2],
    f: impl Fn(u64, u64, u64) -> u64,
) {
    by_lane!(q.width, update(out, rows, &f));
}

pub fn add(q: &Modulus, a: &mut [Line], b: &[Line]) {
    lanewise(q, a, [Some(b), None], |a, b, _| q.sum(a, b));
}

pub fn subtract(q: &Modulus, a: &mut [Line], b: &[Line]) {
    lanewise(q, a, [Some(b), None], |a, b, _| q.difference(a, b));
}

pub fn add_into(q: &Modulus, out: &mut [Line], a: &[Line], b: &[Line]) {
    lanewise(q, out, [Some(a), Some(b)], |_, a, b| q.sum(a, b));
}

pub fn subtract_into(q: &Modulus, out: &mut [Line], a: &[Line], b: &[Line]) {
    lanewise(q, out, [Some(a), Some(b)], |_, a, b| q.difference(a, b));
}

pub fn scale_difference(
    q: &Modulus,
    out: &mut [Line],
    rows: [&[Line]; 2],
    offset: u64,
    factor: Factor,
) {
    lanewise(q, out, rows.map(Some), |_, a, b| {
        q.times(a + offset - b, factor)
    });
}

pub fn dot(q: &Modulus, sum: &mut [Line], a: &Terms, b: &Terms, count: usize) {
    fn at<T: Lane>(q: &Modulus, sum: &mut [Line], a: &Terms, b: &Terms, count: usize) {
        let lanes = const { size_of::<Line>() / size_of::<T>() };
        let (x, y): (&[T], &[T]) = (cast_slice(a.lines), cast_slice(b.lines));
        for (i, out) in cast_slice_mut::<_, T>(sum).iter_mut().enumerate() {
            let mut total = u128::from((*out).into());
            let reduce = |total: u128| q.reduce(&[total as u64, (total >> 64) as u64]);
            for term in 0..count {
                let (x, y) = (
                    x[term * a.stride * lanes + i],
                    y[term * b.stride * lanes + i],
                );
                total += u128::from(x.into()) * u128::from(y.into());
                // A product of whole words is below 2^124.
                if size_of::<T>() == 8 && term % 8 == 7 {
                    total = reduce(total).into();
                }
            }
            *out = T::narrow(reduce(total));
        }
    }
    by_lane!(q.width, at(q, sum, a, b, count));
}

pub fn scale(q: &Modulus, a: &mut [Line], factor: Factor, constant: u64) {
    lanewise(q, a, [None, None], |a, _, _| {
        q.sum(q.times(a, factor), constant)
    });
}

pub fn add_scaled(q: &Modulus, sum: &mut [Line], a: &[Line], factor: Factor) {
    lanewise(q, sum, [Some(a), None], |sum, a, _| {
        q.sum(sum, q.times(a, factor))
    });
}

pub fn multiply(q: &Modulus, a: &mut [Line], b: &[Line]) {
    lanewise(q, a, [Some(b), None], |a, b, _| q.product(a, b));
}

pub fn add_product(q: &Modulus, sum: &mut [Line], a: &[Line], b: &[Line]) {
    lanewise(q, sum, [Some(a), Some(b)], |sum, a, b| {
        q.sum(sum, q.product(a, b))
    });
}

/// The vector back ends share this loop, and the compiler vectorises it for them.
#[inline(always)]
pub fn lift(q: &Modulus, out: &mut [Line], small: &[i64]) {
    #[inline(always)]
    fn lift_to<T: Lane>(q: u64, out: &mut [Line], small: &[i64]) {
        // A shift that the optimiser cannot see is not a sign test, so it cannot become a branch.
        let sign_shift = crate::kernel::ct::opaque(63) & 63;
        for (out, &x) in cast_slice_mut::<_, T>(out).iter_mut().zip(small) {
            *out = T::narrow((x as u64).wrapping_add((x as u64 >> sign_shift).wrapping_neg() & q));
        }
    }
    by_lane!(q.width, lift_to(q.q, out, small));
}

/// Applies `butterfly(low, high, twiddle)` to the residues that are `n / 2^(depth + 1)` apart.
#[inline(always)]
fn layer<T: Lane>(
    row: &mut [T],
    twiddles: &[[u64; 2]],
    depth: u32,
    butterfly: impl Fn(u64, u64, Factor) -> (u64, u64),
) {
    let (len, mut rest) = (row.len() >> (depth + 1), row);
    for &[value, ratio] in &twiddles[1 << depth..2 << depth] {
        let (group, later) = rest.split_at_mut(2 * len);
        let (low, high) = group.split_at_mut(len);
        for (low, high) in low.iter_mut().zip(high) {
            let (x, y) = butterfly((*low).into(), (*high).into(), Factor { value, ratio });
            (*low, *high) = (T::narrow(x), T::narrow(y));
        }
        rest = later;
    }
}

/// Harvey's butterflies, on values below `4 q`.
pub fn forward(plan: &Plan, out: &mut [Line], input: Option<&[Line]>) {
    fn transform<T: Lane>(plan: &Plan, out: &mut [Line]) {
        let (q, row) = (plan.modulus, &mut cast_slice_mut::<_, T>(out)[..plan.n]);
        for depth in 0..plan.n.ilog2() {
            layer(row, &plan.forward.wide, depth, |low, high, twiddle| {
                let (x, t) = (reduce_once(low, 2 * q.q), q.times_lazily(high, twiddle));
                (x + t, x + 2 * q.q - t)
            });
        }
        for x in row {
            *x = T::narrow(reduce_once(reduce_once((*x).into(), 2 * q.q), q.q));
        }
    }
    if let Some(input) = input {
        out.copy_from_slice(input);
    }
    by_lane!(plan.modulus.width, transform(plan, out));
}

/// The same backwards, on values below `2 q`.
pub fn inverse(plan: &Plan, out: &mut [Line], input: Option<&[Line]>) {
    fn transform<T: Lane>(plan: &Plan, out: &mut [Line]) {
        let (q, row) = (plan.modulus, &mut cast_slice_mut::<_, T>(out)[..plan.n]);
        for depth in (1..plan.n.ilog2()).rev() {
            layer(row, &plan.inverse.wide, depth, |low, high, twiddle| {
                (
                    reduce_once(low + high, 2 * q.q),
                    q.times_lazily(low + 2 * q.q - high, twiddle),
                )
            });
        }
        let [value, ratio] = plan.inverse.wide[0];
        layer(row, &plan.inverse.wide, 0, |low, high, twiddle| {
            (
                q.times(low + high, Factor { value, ratio }),
                q.times(low + 2 * q.q - high, twiddle),
            )
        });
    }
    if let Some(input) = input {
        out.copy_from_slice(input);
    }
    if plan.n > 1 {
        by_lane!(plan.modulus.width, transform(plan, out));
    }
}
