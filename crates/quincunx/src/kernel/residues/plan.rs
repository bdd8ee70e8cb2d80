//! The twiddle factors of one NTT, laid out for one back end.

use super::{BLOCK, Factor, Kernels, Line, Modulus, Width};
use crate::kernel::cpu::Backend;
use crate::kernel::modular::bit_reverse;
use alloc::{vec, vec::Vec};

/// The NTT of degree `n` modulo a prime that is 1 modulo `2 n`.
pub struct Plan {
    pub modulus: Modulus,
    /// The root of `x^n + 1` at whose odd powers it evaluates.
    pub root: u64,
    pub(super) n: usize,
    pub(super) forward: Twiddles,
    /// Entry 0 is `1 / n`, and entry 1, the last layer's, includes it.
    pub(super) inverse: Twiddles,
}

/// The groups of butterflies form a binary tree: the widest layer is node 1, and the halves of node
/// `i` are `2 i` and `2 i + 1`.
pub(super) struct Twiddles {
    /// By node, for the layers whose butterflies join whole vectors.
    pub wide: Vec<[u64; 2]>,
    /// By block, then by layer from the narrowest, then by pair of vectors: two vectors each.
    pub narrow: Vec<Line>,
}

impl Plan {
    /// On the back end in use, or on a narrower one if `n` is too small to fill its vectors.
    pub fn new(n: usize, prime: u64, width: Width) -> Self {
        Self::on(Backend::selected(), n, prime, width)
    }

    pub fn on(backend: Backend, n: usize, prime: u64, width: Width) -> Self {
        let fits = |kernels: &&Kernels| {
            let lanes = kernels.shape(width).lanes;
            lanes == 1 || n >= 2 * BLOCK * lanes
        };
        let kernels = backend.and_narrower().map(Kernels::of).filter(fits).last();
        let modulus = Modulus::on(kernels.expect("the portable kernels fit"), prime, width);

        let root = primitive_root(&modulus, n);
        let forward = bit_reversed_powers(&modulus, root, n);
        let mut inverse = bit_reversed_powers(&modulus, modulus.power(root, 2 * n as u64 - 1), n);
        let one_over_n = prime - ((prime - 1) >> n.ilog2());
        inverse[0] = modulus.factor(one_over_n);
        if n > 1 {
            inverse[1] = modulus.factor(modulus.times(one_over_n, inverse[1]));
        }
        let (forward, inverse) = (
            Twiddles::new(&modulus, &forward, false),
            Twiddles::new(&modulus, &inverse, true),
        );
        Self {
            modulus,
            root,
            n,
            forward,
            inverse,
        }
    }

    /// Transforms `input` into `out`, or `out` in place.
    #[inline]
    pub fn forward(&self, out: &mut [Line], input: Option<&[Line]>) {
        self.modulus.kernels.forward(self, out, input);
    }

    /// The inverse of `forward`.
    #[inline]
    pub fn inverse(&self, out: &mut [Line], input: Option<&[Line]>) {
        self.modulus.kernels.inverse(self, out, input);
    }

    /// The lines in a row.
    pub fn lines(&self) -> usize {
        (self.n * self.modulus.width.bytes()).div_ceil(size_of::<Line>())
    }
}

/// A root of `x^n + 1`. Every quadratic non-residue has one among its powers.
fn primitive_root(modulus: &Modulus, n: usize) -> u64 {
    let minus_one = modulus.q - 1;
    let mut candidates =
        (2..modulus.q).map(|base| modulus.power(base, minus_one >> (n.ilog2() + 1)));
    let root = candidates.find(|&root| modulus.power(root, n as u64) == minus_one);
    root.expect("the modulus is a prime that is 1 modulo 2 n")
}

fn bit_reversed_powers(modulus: &Modulus, root: u64, n: usize) -> Vec<Factor> {
    let (root, mut power) = (modulus.factor(root), 1);
    let mut powers = vec![Factor::default(); n];
    for exponent in 0..n {
        powers[bit_reverse(exponent, n.ilog2())] = modulus.odd_factor(power);
        power = modulus.times(power, root);
    }
    powers
}

impl Twiddles {
    fn new(modulus: &Modulus, by_node: &[Factor], is_inverse: bool) -> Self {
        let (kernels, width, n) = (modulus.kernels, modulus.width, by_node.len());
        if let Some(layout) = kernels.shape(width).own_layout {
            return Self {
                wide: Vec::new(),
                narrow: layout(by_node, is_inverse),
            };
        }
        let lanes = kernels.shape(width).lanes;
        let encode = |&factor: &Factor| kernels.encode(width, factor);
        let wide = by_node[..n >> lanes.ilog2()].iter().map(encode).collect();

        let (layers, lane_bytes) = (lanes.ilog2() as usize, width.bytes());
        let mut narrow = vec![Line::default(); layers * n * lane_bytes / size_of::<Line>()];
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut narrow);
        for layer in 0..layers {
            for butterfly in 0..n / 2 {
                let words = encode(&by_node[(n / 2 + butterfly) >> layer]);
                let (pair, lane) = (butterfly >> layers, butterfly & (lanes - 1));
                let (block, pair) = (pair / (BLOCK / 2), pair % (BLOCK / 2));
                let first_vector = (block * layers + layer) * BLOCK + 2 * pair;
                for (vector, word) in (first_vector..).zip(words) {
                    let place = &mut bytes[(vector * lanes + lane) * lane_bytes..][..lane_bytes];
                    place.copy_from_slice(&word.to_le_bytes()[..lane_bytes]);
                }
            }
        }
        Self { wide, narrow }
    }
}
