//! The Falcon tree (Algorithms 4 and 9), and ffSampling (Algorithm 11).
//!
//! The tree is stored a level at a time, so that building it fills vectors down to the leaves. At
//! level d, node i has the children i and `i + 2^d`.

use super::basis::{Basis, within};
use super::parameters::{GRAM_SCHMIDT_BOUND, Parameters, SIGMA_MAX};
use super::sampler_z::{SamplerZ, Width};
use super::spectrum::Spectrum;
use crate::Error;
use crate::kernel::ct::declassify_bit;
use crate::kernel::falcon::{Kernels, Turns, spectra};
use crate::toolkit::buffers::Wiped;

/// Other key generators round differently. A leaf past the bound has its law off by half as much.
const TOLERANCE: f64 = 1.000_001;

#[derive(Clone)]
pub struct Tree {
    /// For each level, the real parts of every node's L10, and then the imaginary parts.
    levels: Wiped<f64>,
    /// The two parts of each leaf's [`Width`].
    decays: Wiped<f64>,
    penalties: Wiped<f64>,
}

impl Tree {
    pub fn new(basis: &Basis, set: &Parameters) -> Result<Self, Error> {
        let (kernels, n) = (Kernels::selected(), set.n);
        let (first, big_g, minus_big_f) = (&basis.first, &basis.big_g, &basis.minus_big_f);
        let mut levels = Wiped::zeros(n * n.ilog2() as usize);
        let (mut diagonals, mut below) = (Wiped::zeros(n), Wiped::zeros(n));

        // The root: LDL* of the Gram matrix.
        let g10 = Spectrum::inner_product(&[[big_g, &first.g], [minus_big_f, &first.minus_f]]);
        levels[..n].copy_from_slice(&g10.over(&first.d00).0);
        diagonals[..n / 2].copy_from_slice(first.d00.real_parts());
        diagonals[n / 2..].copy_from_slice(&first.d11);
        for level in 1..n.ilog2() as usize {
            let turn = set.tables().turns.of(n >> (level + 1));
            kernels.branch(&mut levels[level * n..][..n], &mut below, &diagonals, turn);
            core::mem::swap(&mut diagonals, &mut below);
        }

        // A leaf d has the deviation σ / √d, which SamplerZ needs between σ_min and σ_max.
        let square = |x: f64| x * x;
        if !declassify_bit(within(
            &diagonals,
            square(set.sigma / SIGMA_MAX),
            GRAM_SCHMIDT_BOUND * TOLERANCE,
        )) {
            return Err(Error::InconsistentKey {
                cause: "its basis is too long: the Gram-Schmidt norm must be at most 1.17 √q",
            });
        }
        kernels.half_logarithms(&mut below, &diagonals, square(set.sigma_min / set.sigma));
        let scale = 0.5 / square(set.sigma);
        diagonals.iter_mut().for_each(|d| *d *= scale);
        Ok(Self {
            levels,
            decays: diagonals,
            penalties: below,
        })
    }

    /// Replaces t by `t - z`, for a Gaussian z. Only that difference is ever needed, and it is short.
    pub fn sample(
        &self,
        [t0, t1]: [&mut Spectrum; 2],
        sampler: &mut SamplerZ<'_>,
        set: &Parameters,
    ) {
        let (kernels, mut scratch) = (Kernels::selected(), Wiped::zeros(4 * set.n));
        let mut walk = Walk {
            tree: self,
            n: set.n,
            turns: &set.tables().turns,
            kernels,
            sampler,
        };
        let (shift, scratch) = scratch.split_at_mut(set.n);
        walk.large(&mut t1.0, 1, 1, scratch);
        kernels.shift(&mut t0.0, shift, &t1.0, walk.l10(0, 0, set.n / 2));
        walk.large(&mut t0.0, 1, 0, scratch);
        t0.add_scaled(shift, -1.0);
    }
}

struct Walk<'a, 'b> {
    tree: &'a Tree,
    n: usize,
    turns: &'a Turns,
    kernels: &'static Kernels,
    sampler: &'a mut SamplerZ<'b>,
}

/// One node: splits `$t`, samples its halves with `$child`, and merges what is left of them.
macro_rules! descend {
    ($walk:ident, $t:ident, $level:ident, $node:ident, [$even:expr, $odd:expr, $shift:expr],
     [$($kernels:tt)*], $child:ident $(, $scratch:ident)?) => {{
        let pairs = $t.len() / 4;
        let turn = $walk.turns.of(pairs);
        $($kernels)*split($even, $odd, $t, turn);
        $walk.$child($odd, $level + 1, $node + (1 << $level) $(, $scratch)?);
        $($kernels)*shift($even, $shift, $odd, $walk.l10($level, $node, pairs));
        $walk.$child($even, $level + 1, $node $(, $scratch)?);
        $($kernels)*merge($t, $even, $shift, $odd, turn);
    }};
}

/// Nodes of a constant degree, too small to be worth a call through the kernel table.
macro_rules! small_nodes {
    ($($name:ident: $degree:literal, $inline:meta, $child:ident;)*) => {$(
        #[$inline]
        fn $name(&mut self, t: &mut [f64; $degree], level: usize, node: usize) {
            let [mut even, mut odd, mut shift] = [[0.0; $degree / 2]; 3];
            descend!(self, t, level, node, [&mut even, &mut odd, &mut shift], [spectra::], $child);
        }
    )*};
}

impl<'a> Walk<'a, '_> {
    #[inline(always)]
    fn l10(&self, level: usize, node: usize, slots: usize) -> [&'a [f64]; 2] {
        let re = &self.tree.levels[level * self.n + node * slots..];
        [re, &re[self.n / 2..]]
    }

    fn large(&mut self, t: &mut [f64], level: usize, node: usize, scratch: &mut [f64]) {
        if let Ok(t) = t.try_into() {
            return self.degree_16(t, level, node);
        }
        let (even, scratch) = scratch.split_at_mut(t.len() / 2);
        let (odd, scratch) = scratch.split_at_mut(t.len() / 2);
        let (shift, scratch) = scratch.split_at_mut(t.len() / 2);
        let kernels = self.kernels;
        descend!(self, t, level, node, [even, odd, shift], [kernels.], large, scratch);
    }

    small_nodes! {
        degree_16: 16, inline(never), degree_8;
        degree_8: 8, inline(never), degree_4;
        degree_4: 4, inline(always), leaf;
    }

    /// At degree 2, the one slot is `t_0 + i t_1`, and the Gram matrix is diagonal.
    #[inline(always)]
    fn leaf(&mut self, t: &mut [f64; 2], _: usize, node: usize) {
        let width = Width {
            decay: self.tree.decays[node],
            penalty: self.tree.penalties[node],
        };
        t[1] = self.sampler.residual(t[1], width);
        t[0] = self.sampler.residual(t[0], width);
    }
}
