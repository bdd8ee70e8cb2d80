//! The NTT of any size in vectors, with Harvey's lazy butterflies.
//!
//! Passes of two layers split the row into quarters, depth first so that each part stays in cache,
//! until a part is one block of eight vectors. A block then does all its layers in registers, and
//! is left in the order that its narrow layers made.

use super::arithmetic::{Arithmetic, Splat};
use super::plan::Twiddles;
use super::{BLOCK, Line, Plan};
use crate::kernel::simd::layers::{self, Butterflies};
use crate::kernel::simd::{Vector, align_frame};
use core::marker::PhantomData;

const FORWARD: u8 = 0;
const INVERSE: u8 = 1;
/// The inverse pass that ends with the widest layer, where it scales and reduces.
const LAST: u8 = 2;

/// The butterflies among `N` vectors that span one node of the twiddle tree.
struct Group<'a, V, A, const N: usize, const STAGE: u8> {
    q: &'a Splat<V>,
    /// The twiddles of the node's subtree, numbered as if it were node 1.
    wide: [&'a [u64; 2]; N],
    narrow: &'a [u8],
    arithmetic: PhantomData<A>,
}

impl<'a, V: Vector, A: Arithmetic<V>, const N: usize, const STAGE: u8> Group<'a, V, A, N, STAGE> {
    #[inline(always)]
    fn new(q: &'a Splat<V>, twiddles: &'a Twiddles, node: usize) -> Self {
        let mut wide = [&twiddles.wide[0]; N];
        unroll!(depth in 3 {
            if 1 << depth < N {
                let level = &twiddles.wide[node << depth..][..1 << depth];
                for (slot, twiddle) in wide[1 << depth..].iter_mut().zip(level) {
                    *slot = twiddle;
                }
            }
        });
        Self {
            q,
            wide,
            narrow: &[],
            arithmetic: PhantomData,
        }
    }

    /// For the block that starts at vector `first` of `count`.
    #[inline(always)]
    fn of_block(q: &'a Splat<V>, twiddles: &'a Twiddles, first: usize, count: usize) -> Self {
        let per_vector = Self::LANES.ilog2() as usize * V::BYTES;
        let narrow =
            &bytemuck::cast_slice(&twiddles.narrow)[first * per_vector..][..N * per_vector];
        Self {
            narrow,
            ..Self::new(q, twiddles, (count + first) / N)
        }
    }

    #[inline(always)]
    fn wide_twiddle(&self, number: usize) -> [V; 2] {
        [
            V::splat64(self.wide[number][0]),
            V::splat64(self.wide[number][1]),
        ]
    }
}

impl<V: Vector, A: Arithmetic<V>, const N: usize, const STAGE: u8> Butterflies<V>
    for Group<'_, V, A, N, STAGE>
{
    const WIDTH: usize = A::WIDTH;

    #[inline(always)]
    fn apply(&self, low: V, high: V, len: usize, position: usize) -> (V, V) {
        let q = self.q;
        let twiddle = if len >= Self::LANES {
            self.wide_twiddle(((N + position) * Self::LANES) >> (len.ilog2() + 1))
        } else {
            layers::load(self.narrow, len.ilog2() as usize * N + position, 1)
        };
        if STAGE == FORWARD {
            // Values are below 4 q.
            let (x, t) = (A::reduce_once(low, q.twice_q), A::times(q, high, twiddle));
            return (A::add(x, t), A::sub(A::add(x, q.twice_q), t));
        }
        // Values are below 2 q.
        let sum = A::add(low, high);
        let difference = A::times(q, A::sub(A::add(low, q.twice_q), high), twiddle);
        if STAGE == LAST && 2 * len == N * Self::LANES {
            let sum = A::times(q, sum, self.wide_twiddle(0));
            return (A::reduce_once(sum, q.q), A::reduce_once(difference, q.q));
        }
        (A::reduce_once(sum, q.twice_q), difference)
    }
}

/// A row being transformed, as `count` vectors that are read from `source` and written to `target`.
struct Row<'a, V> {
    source: *const V,
    target: *mut V,
    count: usize,
    borrow: PhantomData<&'a mut [V]>,
}

impl<'a, V: Vector> Row<'a, V> {
    /// The blocks that run side by side. One alone has too few butterflies to hide their latency.
    const BLOCKS: usize = V::REGISTERS / (2 * BLOCK);
    /// Their vectors.
    const TURN: usize = Self::BLOCKS * BLOCK;

    #[inline(always)]
    fn new(plan: &Plan, out: &'a mut [Line], input: Option<&'a [Line]>) -> Self {
        let count = size_of_val(out) / V::BYTES;
        assert!(out.len() == plan.lines() && input.is_none_or(|input| input.len() == out.len()));
        assert!(count.is_power_of_two() && count >= 2 * BLOCK);
        let target = out.as_mut_ptr().cast::<V>();
        let source = if let Some(input) = input {
            input.as_ptr().cast()
        } else {
            target.cast_const()
        };
        Self {
            source,
            target,
            count,
            borrow: PhantomData,
        }
    }

    /// The same row, reading what has been written to it.
    #[inline(always)]
    fn in_place(&self) -> Self {
        Self {
            source: self.target,
            ..*self
        }
    }

    /// Runs the wide layers of the node that spans `size` vectors from `first`, `N` vectors a time.
    #[inline(always)]
    fn pass<A: Arithmetic<V>, const N: usize, const STAGE: u8>(
        &self,
        q: &Splat<V>,
        twiddles: &Twiddles,
        first: usize,
        size: usize,
    ) {
        assert!(first + size <= self.count);
        let group = Group::<V, A, N, STAGE>::new(q, twiddles, (self.count + first) >> size.ilog2());
        let stride = size / N;
        // Two columns at a time, since one has too few independent butterflies to hide latency.
        for pair in 0..stride / 2 {
            let start = first + 2 * pair;
            // SAFETY: the last vector is `first + size - 1` at most.
            let mut columns = unsafe {
                [
                    self.load::<N>(start, stride),
                    self.load::<N>(start + 1, stride),
                ]
            };
            unroll!(layer in 2 {
                let distance = if STAGE == FORWARD { 2 >> layer } else { 1 << layer };
                layers::wide_layer(&group, &mut columns[0], distance, 0, 1);
                layers::wide_layer(&group, &mut columns[1], distance, 0, 1);
            });
            // SAFETY: the same vectors.
            unsafe {
                self.store(&columns[0], start, stride);
                self.store(&columns[1], start + 1, stride);
            }
        }
    }

    /// Runs all the layers of the blocks that start at vector `first`.
    #[inline(always)]
    fn blocks<A: Arithmetic<V>, const STAGE: u8>(
        &self,
        q: &Splat<V>,
        twiddles: &Twiddles,
        first: usize,
    ) {
        assert!(first + Self::TURN <= self.count);
        let starts = [first, first + Self::TURN - BLOCK];
        let groups = [
            Group::<V, A, BLOCK, STAGE>::of_block(q, twiddles, starts[0], self.count),
            Group::<V, A, BLOCK, STAGE>::of_block(q, twiddles, starts[1], self.count),
        ];
        // SAFETY: the last vector is `first + TURN - 1`.
        let mut v = unsafe {
            [
                self.load::<BLOCK>(starts[0], 1),
                self.load::<BLOCK>(starts[1], 1),
            ]
        };
        // Three wide layers, and up to five narrow ones.
        unroll!(step in 8 {
            let layer = if STAGE == FORWARD { 7 - step } else { step };
            unroll!(i in 2 {
                match (i < Self::BLOCKS, layer.checked_sub(5), STAGE) {
                    (false, ..) => {}
                    (_, Some(wide), _) => layers::wide_layer(&groups[i], &mut v[i], 1 << wide, 0, 1),
                    (.., FORWARD) => layers::narrow_layer::<V, _, BLOCK, false>(&groups[i], &mut v[i], 1 << layer, 0),
                    _ => layers::narrow_layer::<V, _, BLOCK, true>(&groups[i], &mut v[i], 1 << layer, 0),
                }
            });
        });
        unroll!(i in 2 {
            if i < Self::BLOCKS {
                if STAGE == FORWARD {
                    for v in &mut v[i] {
                        *v = A::reduce_once(A::reduce_once(*v, q.twice_q), q.q);
                    }
                }
                // SAFETY: the same vectors.
                unsafe { self.store(&v[i], starts[i], 1) };
            }
        });
    }

    /// # Safety
    ///
    /// `first + (N - 1) * stride` is below `count`. Lines are aligned for any vector.
    #[inline(always)]
    unsafe fn load<const N: usize>(&self, first: usize, stride: usize) -> [V; N] {
        let mut v = [V::splat64(0); N];
        for (i, v) in v.iter_mut().enumerate() {
            // SAFETY: the caller's promise.
            *v = unsafe { self.source.add(first + i * stride).read() };
        }
        v
    }

    /// # Safety
    ///
    /// As for `load`.
    #[inline(always)]
    unsafe fn store<const N: usize>(&self, v: &[V; N], first: usize, stride: usize) {
        for (i, &v) in v.iter().enumerate() {
            // SAFETY: the caller's promise.
            unsafe { self.target.add(first + i * stride).write(v) };
        }
    }

    /// Whether the widest pass has one layer, so that passes of two end at a block.
    #[inline(always)]
    fn starts_with_halves(&self) -> bool {
        (self.count / BLOCK).ilog2() % 2 == 1
    }

    /// The vectors in each part that the widest pass leaves.
    #[inline(always)]
    fn part(&self) -> usize {
        self.count >> if self.starts_with_halves() { 1 } else { 2 }
    }

    #[inline(always)]
    fn widest_pass<A: Arithmetic<V>, const STAGE: u8>(&self, q: &Splat<V>, twiddles: &Twiddles) {
        if self.starts_with_halves() {
            self.pass::<A, 2, STAGE>(q, twiddles, 0, self.count);
        } else {
            self.pass::<A, 4, STAGE>(q, twiddles, 0, self.count);
        }
    }
}

#[inline(always)]
pub fn forward<V: Vector, A: Arithmetic<V>>(plan: &Plan, out: &mut [Line], input: Option<&[Line]>) {
    align_frame();
    let (q, twiddles) = (&Splat::new::<A>(&plan.modulus), &plan.forward);
    let row = Row::<V>::new(plan, out, input);
    row.widest_pass::<A, FORWARD>(q, twiddles);
    let row = row.in_place();
    for turn in 0..row.count / Row::<V>::TURN {
        let first = turn * Row::<V>::TURN;
        // Every node that starts here, widest first.
        let mut size = row.part();
        while size > BLOCK {
            if first & (size - 1) == 0 {
                row.pass::<A, 4, FORWARD>(q, twiddles, first, size);
            }
            size /= 4;
        }
        row.blocks::<A, FORWARD>(q, twiddles, first);
    }
}

#[inline(always)]
pub fn inverse<V: Vector, A: Arithmetic<V>>(plan: &Plan, out: &mut [Line], input: Option<&[Line]>) {
    align_frame();
    let (q, twiddles) = (&Splat::new::<A>(&plan.modulus), &plan.inverse);
    let row = Row::<V>::new(plan, out, input);
    for turn in 0..row.count / Row::<V>::TURN {
        let end = (turn + 1) * Row::<V>::TURN;
        row.blocks::<A, INVERSE>(q, twiddles, end - Row::<V>::TURN);
        // Every node that ends here, narrowest first.
        let mut size = 4 * BLOCK;
        while size <= row.part() && end & (size - 1) == 0 {
            row.in_place()
                .pass::<A, 4, INVERSE>(q, twiddles, end - size, size);
            size *= 4;
        }
    }
    row.in_place().widest_pass::<A, LAST>(q, twiddles);
}
