//! The 16-bit transforms and products on Arm's scalable vectors. Wider rows go to NEON.

use super::{Factor, Line, Modulus, Plan, Shape, Width, on_neon};
use crate::kernel::sve;
use alloc::{vec, vec::Vec};
use core::mem::MaybeUninit;

/// No prime below 2^14 has a larger NTT.
const MAX_N: usize = 2048;
const _: () = assert!(2 * MAX_N <= super::SCRATCH_STACK);

pub fn shape(width: Width) -> Shape {
    match width {
        // Predicates fill any vector, and this many lanes ask for n of 32 or more.
        Width::Bits16 => Shape {
            lanes: 2,
            radix_bits: 16,
            own_layout: Some(layout),
        },
        _ => on_neon::shape(width),
    }
}

fn shoup(factor: Factor) -> sve::Factor<u16> {
    [factor.value as u16, (factor.ratio >> 48) as u16]
}

/// A factor for each butterfly, with the layers in the order of their use. A last line has node 0.
fn layout(by_node: &[Factor], is_inverse: bool) -> Vec<Line> {
    let (n, layers) = (by_node.len(), by_node.len().ilog2() as usize);
    let mut lines = vec![Line::default(); layers * 2 * n / size_of::<Line>() + 1];
    let factors: &mut [sve::Factor<u16>] = bytemuck::cast_slice_mut(&mut lines);
    for step in 0..layers {
        let depth = if is_inverse { layers - 1 - step } else { step };
        for j in 0..n / 2 {
            factors[step * n / 2 + j] = shoup(by_node[sve::group(depth, j)]);
        }
    }
    factors[layers * n / 2] = shoup(by_node[0]);
    lines
}

#[inline(always)]
fn transform<const INVERSE: bool>(plan: &Plan, out: &mut [Line], input: Option<&[Line]>) {
    assert!(
        plan.n <= MAX_N
            && size_of_val(out) == 2 * plan.n
            && input.is_none_or(|input| input.len() == out.len())
    );
    let (target, mut scratch) = (
        out.as_mut_ptr().cast::<u16>(),
        MaybeUninit::<[u16; MAX_N]>::uninit(),
    );
    let source = input.map_or(target.cast_const(), |input| input.as_ptr().cast());
    let (run, table) = match INVERSE {
        true => (
            sve::word_inverse as unsafe extern "C" fn(_, _, _, _, _, _, _, _),
            &plan.inverse,
        ),
        false => (sve::word_forward as _, &plan.forward),
    };
    let [value, ratio]: sve::Factor<u16> = match INVERSE {
        true => bytemuck::cast_slice(&table.narrow[table.narrow.len() - 1..])[0],
        false => [0; 2],
    };
    assert!(table.wide.is_empty(), "the plan is another back end's");
    // SAFETY: only `layout` leaves no wide twiddles, so the table is whole. The buffers have n residues.
    unsafe {
        run(
            target,
            source,
            table.narrow.as_ptr().cast(),
            plan.n,
            plan.modulus.q as u16,
            value,
            ratio,
            scratch.as_mut_ptr().cast(),
        )
    }
}

pub fn forward(plan: &Plan, out: &mut [Line], input: Option<&[Line]>) {
    match plan.modulus.width {
        Width::Bits16 => transform::<false>(plan, out, input),
        _ => on_neon::forward(plan, out, input),
    }
}

pub fn inverse(plan: &Plan, out: &mut [Line], input: Option<&[Line]>) {
    match plan.modulus.width {
        Width::Bits16 => transform::<true>(plan, out, input),
        _ => on_neon::inverse(plan, out, input),
    }
}

pub fn multiply(q: &Modulus, a: &mut [Line], b: &[Line]) {
    if q.width != Width::Bits16 {
        return on_neon::multiply(q, a, b);
    }
    let (b, count, [value, ratio]) = (&b[..a.len()], size_of_val(a) / 2, shoup(q.radix));
    let a = a.as_mut_ptr().cast();
    // SAFETY: the table is the `sve` back end's, and the rows have `count` residues.
    unsafe {
        sve::word_multiply(
            a,
            a,
            b.as_ptr().cast(),
            count,
            q.q as u16,
            value,
            ratio,
            q.inverse as u16,
        )
    }
}

pub fn add_product(q: &Modulus, sum: &mut [Line], a: &[Line], b: &[Line]) {
    if q.width != Width::Bits16 {
        return on_neon::add_product(q, sum, a, b);
    }
    let (a, b, count) = (&a[..sum.len()], &b[..sum.len()], size_of_val(sum) / 2);
    let [value, ratio] = shoup(q.radix);
    // SAFETY: as in `multiply`.
    unsafe {
        sve::word_add_product(
            sum.as_mut_ptr().cast(),
            a.as_ptr().cast(),
            b.as_ptr().cast(),
            count,
            q.q as u16,
            value,
            ratio,
            q.inverse as u16,
        )
    }
}
