//! The Falcon tree: the Gram-Schmidt orthogonalisation of a basis, in the Fourier domain.

use num_complex::Complex64;

use crate::trapdoor::fourier::{Values, adjoint, inner_product, root};

pub enum Tree {
    /// The norm of two Gram-Schmidt vectors.
    Leaf(f64),
    Node {
        l10: Values,
        children: Box<[Tree; 2]>,
    },
}

pub fn entrywise(n: usize, entry: impl Fn(usize) -> Complex64) -> Values {
    (0..n).map(entry).collect()
}

/// Algorithm 1. Entries `j` and `j + n/2` are the values at opposite roots.
fn split(f: &[Complex64]) -> [Values; 2] {
    let (n, half) = (f.len(), f.len() / 2);
    [
        entrywise(half, |j| (f[j] + f[j + half]) / 2.0),
        entrywise(half, |j| {
            (f[j] - f[j + half]) / 2.0 * root(2 * j + 1, n).conj()
        }),
    ]
}

/// Algorithm 2.
fn merge([even, odd]: [Values; 2]) -> Values {
    let half = even.len();
    let turned = |j: usize| odd[j] * root(2 * j + 1, 2 * half);
    let first = (0..half).map(|j| even[j] + turned(j));
    first
        .chain((0..half).map(|j| even[j] - turned(j)))
        .collect()
}

impl Tree {
    pub fn new(rows: &[[Values; 2]; 2]) -> Self {
        let gram =
            |i: usize, j: usize| inner_product(&rows[i], &rows[j].each_ref().map(|f| adjoint(f)));
        Self::ff_ldl(&gram(0, 0), &gram(0, 1), &gram(1, 1))
    }

    /// Algorithms 8 and 9.
    fn ff_ldl(g00: &[Complex64], g01: &[Complex64], g11: &[Complex64]) -> Self {
        let n = g00.len();
        if n == 1 {
            return Self::Leaf(g00[0].re.sqrt());
        }
        let l10 = entrywise(n, |j| g01[j].conj() / g00[j]);
        let d11 = entrywise(n, |j| g11[j] - l10[j].norm_sqr() * g00[j]);
        let children = [g00, &d11[..]]
            .map(split)
            .map(|[d0, d1]| Self::ff_ldl(&d0, &d1, &d0));
        Self::Node {
            l10,
            children: Box::new(children),
        }
    }

    /// Algorithm 11. `draw` gets each centre with its Gram-Schmidt norm, from the last vector to
    /// the first, and returns the coordinate to take.
    pub fn sample(&self, t: [Values; 2], draw: &mut dyn FnMut(f64, f64) -> f64) -> [Values; 2] {
        let [t0, t1] = t;
        match self {
            Self::Leaf(norm) => {
                let z1 = draw(t1[0].re, *norm);
                [vec![draw(t0[0].re, *norm).into()], vec![z1.into()]]
            }
            Self::Node { l10, children } => {
                let z1 = merge(children[1].sample(split(&t1), draw));
                let moved = entrywise(t0.len(), |j| t0[j] + (t1[j] - z1[j]) * l10[j]);
                [merge(children[0].sample(split(&moved), draw)), z1]
            }
        }
    }
}
