//! Trapdoors whose T comes from the caller, or from another trapdoor.

use super::generate::{MAX_ATTEMPTS, NEEDS_RING};
use super::head::Head;
use super::parameters::check_size;
use super::secret::{Secret, transform};
use super::slots::Slots;
use super::width::{Law, MAX_SIGMA, check_sigma, s1_squared_limit, too_small};
use super::workers::TASK_STACK;
use super::{Gadget, Options, Preimages, Trapdoor, Workers};
use crate::kernel::ct::declassify_bit;
use crate::kernel::mode;
use crate::kernel::reals::functions::two_to;
use crate::kernel::wipe::scope;
use crate::matrix::Shape;
use crate::toolkit::buffers::Wiped;
use crate::{Error, Matrix, Rng};

impl Trapdoor {
    /// The trapdoor with A = \[A0 | G - A0 T\], for any d by m matrix `a0` and a short m by `d k`
    /// matrix `t`. With a tag, this is the SampleRight of security proofs.
    ///
    /// Without a `sigma`, s is the least of five significant bits that T fits. s is public, so it then
    /// tells T's operator norm to within 6%; to hide that, give one. If T does not fit that,
    /// the error gives the least s.
    ///
    /// # Errors
    ///
    /// If the rings or the shapes do not match, T is too large for s, `16 s >= q`, s is over 2^34, or
    /// the size is over [`MAX_SIZE`](super::MAX_SIZE). The message says what would fit.
    pub fn from_secret(
        a0: &Matrix,
        t: &Matrix,
        base: u64,
        sigma: Option<f64>,
    ) -> Result<Self, Error> {
        let (ring, (rank, rows)) = (a0.ring(), a0.shape().as_row());
        ring.check_same(t.ring())?;
        ring.check_cyclotomic_from(1, NEEDS_RING)?;
        check_size(ring.degree(), ring.modulus(), base, (rank, rows))?;
        let gadget = Gadget::with_modulus(ring.modulus(), base)?;
        let expected = Shape::Matrix(rows, rank * gadget.digit_count());
        if t.shape().as_row() != expected.as_row() {
            let cause =
                "T to have the second: a row for each column of A0, and k columns for each row";
            return Err(t.shape().mismatch(expected, cause));
        }
        let (head, t) = (Head::new(a0.reshape((rank, rows))?)?, Integers::new(t)?);
        mode::standard(|| {
            let least = || t.least_sigma(gadget.sigma());
            let sigma = sigma.unwrap_or_else(least);
            check_sigma(sigma, &gadget, true, least)?;
            let trapdoor = t.assemble(&head, &gadget, sigma, Workers::One)?;
            trapdoor.ok_or_else(|| too_small(least(), &gadget))
        })
    }

    /// A trapdoor for \[A | B\], where `b` is d by `d k`. It reveals nothing of this one.
    ///
    /// Its T is a preimage of G - B, so its s is far wider than this one's: by default the least that
    /// 99% of such T fit. A width in `options` sets that s. With a tag or an extension, A is the matrix
    /// that they give.
    ///
    /// # Errors
    ///
    /// Those of [`preimage_matrix`](Self::preimage_matrix), or if `b` has another shape, or the new
    /// trapdoor would be too large or too wide. The message says what would fit.
    pub fn delegate(&self, b: &Matrix, options: &Options, rng: &mut Rng) -> Result<Self, Error> {
        let (ring, gadget, rank) = (self.ring(), self.gadget(), self.rank());
        let (n, columns) = (ring.degree(), self.secret.columns.len());
        if b.shape().as_row() != (rank, columns) {
            let cause = "B to have the second, which is that of the gadget matrix";
            return Err(b.shape().mismatch(Shape::Matrix(rank, columns), cause));
        }
        let target = (gadget.matrix(ring, rank)? - b.reshape((rank, columns)))?;
        let own_width = Options {
            sigma: None,
            ..options.clone()
        };
        let mut preimages = Preimages::new(self, &own_width, rng)?;
        let rows = preimages.rows();
        check_size(n, ring.modulus(), gadget.base(), (rank, rows))?;
        let sigma = mode::standard(|| {
            let law = Law {
                n,
                rows,
                columns,
                variance: self.sigma() * self.sigma(),
            };
            law.choose_sigma(options.sigma, gadget, true)
        })?;

        let mut a0 = match &options.tag {
            Some(tag) => self.public.tagged(tag)?,
            None => self.matrix().clone(),
        };
        if let Some(extension) = &options.extension {
            a0 = Matrix::block(&[&[&a0, extension]])?;
        }
        let head = Head::new(a0)?;
        for _ in 0..MAX_ATTEMPTS {
            let t = Integers::new(&preimages.sample(&target)?)?;
            if let Some(trapdoor) = t.assemble(&head, gadget, sigma, options.workers)? {
                return Ok(trapdoor);
            }
        }
        Err(Error::Fault)
    }
}

/// T's centered coefficients, column by column. None is over [`MAX_SIGMA`] in size.
struct Integers {
    all: Wiped<i64>,
    n: usize,
    rows: usize,
    columns: usize,
}

impl Integers {
    fn new(t: &Matrix) -> Result<Self, Error> {
        let (n, (rows, columns)) = (t.ring().degree(), t.shape().as_row());
        let (mut all, mut excess) = (Wiped::zeros(rows * columns * n), 0);
        t.transpose().values().for_each_size(|i, size, sign| {
            excess = size[1..]
                .iter()
                .fold(excess | size[0] >> MAX_SIGMA.ilog2(), |any, word| {
                    any | word
                });
            all[i] = (size[0] ^ sign).wrapping_sub(sign) as i64;
        });
        if declassify_bit(excess != 0) {
            let cause =
                "T is too large for any sigma: expected centered coefficients far below 2^34";
            return Err(Error::Parameter { cause });
        }
        Ok(Self {
            all,
            n,
            rows,
            columns,
        })
    }

    fn column(&self, i: usize) -> &[i64] {
        &self.all[i * self.rows * self.n..][..self.rows * self.n]
    }

    fn assemble(
        &self,
        head: &Head,
        gadget: &Gadget,
        sigma: f64,
        workers: Workers,
    ) -> Result<Option<Trapdoor>, Error> {
        Trapdoor::from_columns(head, gadget, sigma, MAX_SIGMA, workers, |i, out| {
            out.copy_from_slice(self.column(i));
            Ok(())
        })
    }

    /// The least s of five significant bits that T fits. It becomes public.
    fn least_sigma(&self, alpha: f64) -> f64 {
        scope::<TASK_STACK, _>(|| {
            let (slots, mut scratch) = (Slots::new(self.n), Wiped::zeros(self.rows * self.n));
            let columns = (0..self.columns)
                .map(|i| transform(&slots, self.column(i), &mut scratch))
                .collect();
            let secret =
                Secret::new(slots, columns, self.rows, Workers::One).expect("no task fails");
            let sigma = |i: i64| ((16 + (i & 15)) as f64 * two_to((i >> 4) - 2)).min(two_to(50));
            let fits = |i: i64| {
                let limit = s1_squared_limit(sigma(i), alpha);
                limit >= 1.0 && secret.gram.is_within(&secret.slots, limit)
            };
            let too_small = |last: i64, bit: u32| {
                if fits(last + (1 << bit)) {
                    last
                } else {
                    last + (1 << bit)
                }
            };
            sigma(1 + (0..10).rev().fold(0, too_small))
        })
    }
}
