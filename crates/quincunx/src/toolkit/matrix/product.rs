//! Products of matrices, on the transforms that they keep.

use super::blocks::paste;
use super::{MAX_BYTES, Matrix, Shape, integers};
use crate::kernel::residues::{Line, Terms};
use crate::kernel::wipe::scope;
use crate::ring::basis::HEADROOM;
use crate::ring::rows::{Rows, runs};
use crate::ring::values::{Scalar, Values};
use crate::ring::{Natural, WIDE_STACK};
use crate::toolkit::workers::Workers;
use crate::{Error, Poly, Ring};
use alloc::vec::Vec;
use core::ops::{Mul, Range};

/// The most terms that auxiliary primes have room for.
pub const EXACT_TERMS: usize = 2 * HEADROOM as usize;
/// The terms that go through the cache together, and about the lines that a row or a column of them takes.
const TERMS: usize = 32;
const TERM_LINES: usize = 256;
/// Into how many tasks work is cut, at most.
const TASKS: usize = 32;

/// The lines from one transformed entry to the next. An odd number spreads them over the cache's sets.
pub fn entry_lines(ring: &Ring) -> usize {
    ring.basis().transformed_lines() | 1
}

/// The rows of a left factor, or the columns of a right one.
pub struct Vectors<'a> {
    pub matrix: &'a Matrix,
    pub count: usize,
    pub len: usize,
    /// In stored entries: from one vector to the next, and from one term to the next.
    pub steps: [usize; 2],
    /// Whether they are the store's columns.
    pub are_columns: bool,
}

impl Shape {
    /// The shape of a product. That of two vectors has one entry.
    pub(super) fn times(self, other: Self) -> Result<Self, Error> {
        let ((rows, inner), (expected, columns)) = (self.as_row(), other.as_column());
        if inner != expected {
            return Err(self.mismatch(
                other,
                "the first to have as many columns as the second has rows",
            ));
        }
        Ok(match (self, other) {
            (Self::Matrix(..), Self::Matrix(..)) => Self::Matrix(rows, columns),
            _ => Self::Vector(rows * columns),
        })
    }
}

impl Matrix {
    pub(super) fn vectors(&self, are_columns: bool) -> Vectors<'_> {
        let (count, len, are_columns) = match (self.shape, are_columns) {
            (Shape::Vector(len), _) => (1, len, false),
            (Shape::Matrix(rows, columns), false) => (rows, columns, self.is_transposed),
            (Shape::Matrix(rows, columns), true) => (columns, rows, !self.is_transposed),
        };
        Vectors {
            matrix: self,
            count,
            len,
            steps: if are_columns { [1, count] } else { [len, 1] },
            are_columns,
        }
    }

    pub(crate) fn product(&self, other: &Self) -> Result<Self, Error> {
        self.product_on(other, Workers::One)
    }

    /// The product, on rayon's threads. It is the same on any number of them.
    ///
    /// # Errors
    ///
    /// If the rings differ, the shapes do not fit, or a transform would be too large.
    #[cfg(feature = "rayon")]
    pub fn mul_in_parallel(&self, other: &Self) -> Result<Self, Error> {
        self.product_on(other, Workers::Pool)
    }

    fn product_on(&self, other: &Self, workers: Workers) -> Result<Self, Error> {
        self.ring().check_same(other.ring())?;
        let shape = self.shape.times(other.shape)?;
        shape.check(self.ring())?;
        Ok(Self::new(
            multiply(&self.vectors(false), &other.vectors(true), workers)?,
            shape,
        ))
    }

    /// The product of each entry with the same one of `other`.
    ///
    /// # Errors
    ///
    /// If the rings or the shapes differ.
    pub fn mul_entries(&self, other: &Self) -> Result<Self, Error> {
        self.check_alike(other)?;
        let (a, b, n) = (self.values(), other.values(), self.ring().degree());
        let mut product = Values::zero(self.ring(), a.len);
        for (i, entry) in runs(0..a.len, n).enumerate() {
            let entry = (Poly(a.part(entry.clone())) * Poly(b.part(entry)))?;
            paste(&mut product, 1, &entry.0, i..i + 1, 0..1);
        }
        Ok(Self::new(product, self.shape))
    }

    fn times_element(&self, element: &Poly) -> Result<Self, Error> {
        self.ring().check_same(element.ring())?;
        if self.ring().degree() == 1 {
            let (constant, mut product) = (Natural(element.coefficients()), self.clone());
            product.scale(&Scalar {
                size: &constant.0,
                sign: 0,
            });
            return Ok(product);
        }
        let entries = Vectors {
            count: self.shape.entries(),
            len: 1,
            steps: [1, 1],
            ..self.vectors(false)
        };
        let element = Self::from(element.clone());
        Ok(self.like(multiply(&entries, &element.vectors(true), Workers::One)?))
    }

    pub(super) fn check_transform(&self) -> Result<(), Error> {
        let [_, bytes] = self.shape.bytes(self.ring());
        Error::check_limit(
            "size of a factor's transform in bytes",
            bytes,
            MAX_BYTES - 1,
        )
    }

    /// The transform of each stored entry, [`entry_lines`] apart.
    pub(super) fn transform(&self, workers: Workers) -> &Rows {
        self.store.transforms[0].get_or_init(|| {
            let (values, lines, count) = (
                &self.store.values,
                entry_lines(self.ring()),
                self.shape.entries(),
            );
            let (basis, n) = (self.ring().basis(), self.ring().degree());
            let mut rows = Rows::of_matrix(count * lines);
            let mut rest = &mut rows[..];
            let tasks = runs(0..count, task_len(count, workers)).map(|run| {
                (
                    rest.split_off_mut(..run.len() * lines)
                        .expect("each entry has its lines"),
                    run,
                )
            });
            run_tasks(workers, tasks, |(out, entries)| {
                for (i, entry) in entries.enumerate() {
                    let out = &mut out[i * lines..];
                    match line_of(values, entry) {
                        Some(first) => basis.forward(out, &values.rows[first..], values.stride, n),
                        None => {
                            let alone = values.part(entry * n..(entry + 1) * n);
                            basis.forward(out, &alone.rows, alone.stride, n);
                        }
                    }
                }
            });
            rows
        })
    }
}

/// Where an entry starts in each plane, if entries take whole lines.
pub fn line_of(values: &Values, entry: usize) -> Option<usize> {
    let bytes = values.ring.degree() * values.ring.basis().step();
    bytes
        .is_multiple_of(size_of::<Line>())
        .then(|| entry * (bytes / size_of::<Line>()))
}

fn task_len(count: usize, workers: Workers) -> usize {
    if matches!(workers, Workers::One) {
        count
    } else {
        count.div_ceil(TASKS)
    }
}

/// Runs each task in a scope.
fn run_tasks<T: Send, R: Send>(
    workers: Workers,
    tasks: impl Iterator<Item = T>,
    task: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    if matches!(workers, Workers::One) {
        return scope::<WIDE_STACK, _>(|| tasks.map(task).collect());
    }
    workers
        .map(tasks, |_, item| Ok(task(item)))
        .expect("no task fails")
}

/// The inner product of each vector of `a` with each of `b`.
fn multiply(a: &Vectors, b: &Vectors, workers: Workers) -> Result<Values, Error> {
    let ring = a.matrix.ring();
    a.matrix.check_transform().and(b.matrix.check_transform())?;
    type Block = fn([&Vectors; 2], [&Rows; 2], [Range<usize>; 2]) -> Values;
    let (transforms, block): (_, Block) = match ring.degree() {
        1 => ([a, b].map(integers::packed), integers::block),
        #[cfg(feature = "ml-kem")]
        _ if super::q3329::serves(ring) => (super::q3329::transforms(a, b), super::q3329::block),
        _ => ([a, b].map(|factor| factor.matrix.transform(workers)), block),
    };
    // The longer side of the result is cut into tasks.
    let [rows, columns] = if a.count >= b.count {
        [task_len(a.count, workers), b.count]
    } else {
        [a.count, task_len(b.count, workers)]
    };
    let tasks = runs(0..a.count, rows)
        .flat_map(|rows| runs(0..b.count, columns).map(move |columns| [rows.clone(), columns]));
    let mut blocks = run_tasks(workers, tasks.clone(), |place| {
        block([a, b], transforms, place)
    });
    if blocks.len() == 1 {
        return Ok(blocks.remove(0));
    }
    let mut product = Values::zero(ring, a.count * b.count * ring.degree());
    for (block, [rows, columns]) in blocks.into_iter().zip(tasks) {
        paste(&mut product, b.count, &block, rows, columns);
    }
    Ok(product)
}

/// Some rows and columns of the product, a square tile at a time.
fn block(
    factors: [&Vectors; 2],
    transforms: [&Rows; 2],
    [rows, columns]: [Range<usize>; 2],
) -> Values {
    let ring = factors[0].matrix.ring();
    let (basis, n, lines, len) = (
        ring.basis(),
        ring.degree(),
        entry_lines(ring),
        factors[0].len,
    );
    let side = match lines * size_of::<Line>() {
        ..0x8_0000 => 8,
        0x8_0000..0x80_0000 => 4,
        _ => 1,
    };
    let mut product = Values::zero(ring, rows.len() * columns.len() * n);
    let tiles = runs(columns.clone(), side)
        .flat_map(|columns| runs(rows.clone(), side).map(move |rows| (rows, columns.clone())));
    let entry_at = |[i, j]: [usize; 2]| (i - rows.start) * columns.len() + j - columns.start;
    if basis.auxiliary.is_none() && line_of(&product, 1).is_some() {
        // The sums grow in the product itself, and are transformed back while they are in the cache.
        for (tile_rows, tile_columns) in tiles {
            let entries = tile_rows.flat_map(|i| tile_columns.clone().map(move |j| [i, j]));
            let entries = entries.map(|indices| (entry_at(indices) * basis.row_lines, indices));
            for (prime, plan) in basis.plans.iter().enumerate() {
                let plane = product.plane_mut(prime);
                accumulate(plane, factors, transforms, entries.clone(), prime, 0..len);
                for (first, _) in entries.clone() {
                    plan.inverse(&mut plane[first..][..basis.row_lines], None);
                }
            }
        }
        return product;
    }
    let mut sums = Rows::of_matrix(side.min(rows.len()) * side.min(columns.len()) * lines);
    let groups = runs(
        0..len,
        if basis.auxiliary.is_some() {
            EXACT_TERMS
        } else {
            len
        },
    );
    for (pass, ((tile_rows, tile_columns), terms)) in tiles
        .flat_map(|tile| groups.clone().map(move |terms| (tile.clone(), terms)))
        .enumerate()
    {
        let entries = tile_rows.flat_map(|i| tile_columns.clone().map(move |j| [i, j]));
        if pass > 0 {
            sums.fill(Line::default());
        }
        let entries = entries
            .enumerate()
            .map(|(place, indices)| (place * lines, indices));
        for (prime, (_, row)) in basis.rows().enumerate() {
            accumulate(
                &mut sums[row.start..],
                factors,
                transforms,
                entries.clone(),
                prime,
                terms.clone(),
            );
        }
        for (first, indices) in entries {
            let (sum, entry) = (&mut sums[first..], entry_at(indices));
            let mut alone = Values::scratch(ring, n);
            alone.assign_inverse(sum);
            if terms.start > 0 {
                alone.add(&product.part(entry * n..(entry + 1) * n));
            }
            product.copy(entry * n, &alone, 0..n);
        }
    }
    product
}

/// Adds some terms to one prime's rows of a tile's entries, a few slots of them all at a time. Each
/// entry comes with the line of `sums` at which its row starts.
fn accumulate(
    sums: &mut [Line],
    factors: [&Vectors; 2],
    transforms: [&Rows; 2],
    entries: impl Iterator<Item = (usize, [usize; 2])> + Clone,
    prime: usize,
    terms: Range<usize>,
) {
    let ring = factors[0].matrix.ring();
    let (basis, lines) = (ring.basis(), entry_lines(ring));
    let (q, row) = (&basis.primes()[prime], prime * basis.row_lines);
    for terms in runs(terms, TERMS) {
        for slots in runs(0..basis.row_lines, TERM_LINES >> terms.len().ilog2()) {
            for (place, indices) in entries.clone() {
                let side = |side: usize| {
                    let [outer, inner] = factors[side].steps;
                    let entry = indices[side] * outer + terms.start * inner;
                    Terms {
                        lines: &transforms[side][entry * lines + row + slots.start..],
                        stride: inner * lines,
                    }
                };
                q.dot(
                    &mut sums[place..][slots.clone()],
                    &side(0),
                    &side(1),
                    terms.len(),
                );
            }
        }
    }
}

macro_rules! element_products {
    ($(($left:ty, $right:ty) |$a:ident, $b:ident| $body:expr;)*) => {$(
        impl Mul<$right> for $left {
            type Output = Result<Matrix, Error>;

            fn mul(self, $b: $right) -> Self::Output {
                let $a = self;
                $body
            }
        }
    )*};
}

element_products! {
    (&Poly, &Matrix) |element, matrix| matrix.times_element(element);
    (&Poly, Matrix) |element, matrix| matrix.times_element(element);
    (&Matrix, &Poly) |matrix, element| matrix.times_element(element);
    (Matrix, &Poly) |matrix, element| matrix.times_element(element);
}
