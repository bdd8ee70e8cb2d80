//! Deriving A and the sampler's tables from T.
//!
//! Version 1 of IBE's sampler depends on every bit that this computes; see `schemes/ibe/sampler.rs`.

use super::encoding::coefficient_len;
use super::head::Head;
use super::perturb::Covariance;
use super::secret::{Secret, transform};
use super::slots::Slots;
use super::width::s1_squared_limit;
use super::workers::{TASK_STACK, bands};
use super::{Gadget, PublicRow, Trapdoor, Workers};
use crate::hash::{Function, Job, Schedule, Sponge};
use crate::kernel::ct::declassify;
use crate::kernel::keccak::MAX_LANES;
use crate::kernel::wipe::scope;
use crate::matrix::Shape;
use crate::ring::values::{Scalar, Values};
use crate::ring::window::Window;
use crate::toolkit::buffers::Wiped;
use crate::{Error, Matrix};
use alloc::vec::Vec;
use arrayvec::ArrayVec;
use core::ops::Range;

impl Trapdoor {
    /// The trapdoor for which `column(i, ·)` writes column `i` of T, if that T fits s.
    ///
    /// The coefficients are at most `bound` in size, which is public and below 2^50.
    pub(crate) fn from_columns(
        head: &Head,
        gadget: &Gadget,
        sigma: f64,
        bound: u64,
        workers: Workers,
        column: impl Fn(usize, &mut [i64]) -> Result<(), Error> + Sync,
    ) -> Result<Option<Self>, Error> {
        let (ring, (rank, rows)) = (head.matrix.ring(), head.matrix.shape().as_row());
        let (n, columns) = (ring.degree(), rank * gadget.digit_count());
        let shape = Shape::Matrix(rank, rows + columns);
        let mut a = Values::zero(ring, shape.check(ring)?);
        let mut window = a.window();
        let maker = scope::<TASK_STACK, _>(|| {
            window.append(&head.matrix.transpose().values());
            Maker::new(head, gadget, bound, coefficient_len(sigma, gadget))
        });
        let tasks = bands(columns).map(|band| (window.split_off(band.len() * rank * n), band));
        let parts = workers.map(tasks, |_, (out, band)| maker.band(band, out, &column))?;
        let (transforms, digests): (Vec<_>, Vec<_>) = parts.into_iter().unzip();
        let secret = Secret::new(
            maker.slots,
            transforms.into_iter().flatten().collect(),
            rows,
            workers,
        )?;

        Ok(scope::<TASK_STACK, _>(|| {
            let limit = s1_squared_limit(sigma, gadget.sigma());
            secret.gram.is_within(&secret.slots, limit).then_some(())?;
            let public = PublicRow {
                gadget: gadget.clone(),
                sigma,
                head: head.clone(),
                matrix: Matrix::from_columns(a, shape),
            };
            Some(Self {
                covariance: Covariance::new(&secret, &public, sigma),
                digest: digest(&public, digests.iter().flatten()),
                public,
                secret,
            })
        }))
    }
}

/// Of the parameters, A0, and the digests of T's columns.
fn digest<'a>(public: &PublicRow, columns: impl Iterator<Item = &'a Wiped<u8>>) -> Wiped<u8> {
    let (head, n, q) = (
        &public.head,
        public.ring().degree(),
        public.ring().modulus().words(),
    );
    let mut sponge = Sponge::new(Function::SHAKE256);
    sponge.absorb(b"quincunx trapdoor digest");
    // No degree is 0, so a shape cannot be taken for what follows it.
    let (shape, mut a_bytes) = match head.is_one_and_a() {
        true => (&[][..], head.rest.to_bytes()),
        false => (
            &[0, public.rank() as u64, public.columns() as u64][..],
            head.matrix.to_bytes(),
        ),
    };
    let parameters = [
        n as u64,
        public.gadget.base(),
        public.sigma.to_bits(),
        q.len() as u64,
    ];
    for word in shape.iter().chain(&parameters).chain(q) {
        sponge.absorb(&word.to_le_bytes());
    }
    declassify(&mut a_bytes[..]); // It is part of the public matrix.
    sponge.absorb(&a_bytes);
    columns.for_each(|digests| sponge.absorb(digests));
    let mut digest = Wiped::zeros(32);
    sponge.squeeze(&mut digest);
    digest
}

/// What every band of columns needs.
struct Maker<'a> {
    head: &'a Head,
    slots: Slots,
    /// b^i, for each i below k.
    powers: Values,
    bound: u64,
    coefficient_len: usize,
}

/// The transforms of a band's columns, and 32 bytes for each half of a column.
type Part = (Vec<Wiped<f64>>, Vec<Wiped<u8>>);

/// The columns whose halves are hashed side by side.
const HASHED_TOGETHER: usize = MAX_LANES / 2;

impl<'a> Maker<'a> {
    fn new(head: &'a Head, gadget: &Gadget, bound: u64, coefficient_len: usize) -> Self {
        let ring = head.matrix.ring();
        let (mut powers, mut power) = (
            Values::zero(ring, gadget.digit_count()),
            Values::from_small(ring, &[1], 1),
        );
        for i in 0..powers.len {
            powers.copy(i, &power, 0..1);
            power.scale(&Scalar {
                size: &[gadget.base()],
                sign: 0,
            });
        }
        Self {
            head,
            slots: Slots::new(ring.degree()),
            powers,
            bound,
            coefficient_len,
        }
    }

    /// It writes those columns of G - A0 T to `out`.
    fn band(
        &self,
        columns: Range<usize>,
        mut out: Window,
        column: &impl Fn(usize, &mut [i64]) -> Result<(), Error>,
    ) -> Result<Part, Error> {
        let (ring, (rank, rows)) = (self.head.matrix.ring(), self.head.matrix.shape().as_row());
        let (n, k) = (ring.degree(), self.powers.len);
        let (mut integers, mut scratch) = (Wiped::zeros(rows * n), Wiped::zeros(rows * n));
        let (mut part, mut unhashed) = (Part::default(), ArrayVec::<_, HASHED_TOGETHER>::new());
        let [mut entries, mut constant, mut power] =
            [rank * n, 1, 1].map(|len| Values::zero(ring, len));
        let places = (0..rank).flat_map(|row| (0..k).map(move |digit| (row, digit)));
        for (i, (row, digit)) in columns.clone().zip(places.skip(columns.start)) {
            column(i, &mut integers)?;
            part.0.push(transform(&self.slots, &integers, &mut scratch));

            self.head
                .assign_product(&mut entries, &integers, self.bound)?;
            entries.scale(&Scalar {
                size: &[1],
                sign: !0,
            });
            constant.copy(0, &entries, row * n..row * n + 1);
            power.copy(0, &self.powers, digit..digit + 1);
            constant.add(&power);
            entries.copy(row * n, &constant, 0..1);
            out.append(&entries);

            unhashed.push(self.to_bytes(&integers));
            if unhashed.is_full() || i + 1 == columns.end {
                part.1.push(digests(&unhashed.take()));
            }
        }
        Ok(part)
    }

    /// The width follows from s alone: the digest must not depend on how a key was drawn.
    fn to_bytes(&self, column: &[i64]) -> Wiped<u8> {
        fn narrow<const N: usize>(column: &[i64]) -> Wiped<u8> {
            let mut bytes = Wiped::zeros(N * column.len());
            for (out, x) in bytes.as_chunks_mut::<N>().0.iter_mut().zip(column) {
                out.copy_from_slice(&x.to_le_bytes()[..N]);
            }
            bytes
        }
        if self.coefficient_len == 2 {
            narrow::<2>(column)
        } else {
            narrow::<5>(column)
        }
    }
}

/// The digests of both halves of each column, in lanes of their own.
fn digests(columns: &[Wiped<u8>]) -> Wiped<u8> {
    let halves = columns
        .iter()
        .flat_map(|bytes| <[_; 2]>::from(bytes.split_at(bytes.len() / 2)));
    let mut jobs: ArrayVec<Job, MAX_LANES> = halves
        .map(|half| Job::new(Function::SHAKE128, &[], half))
        .collect();
    Schedule::new().finish(&mut jobs).run();
    let mut digests = Wiped::zeros(32 * jobs.len());
    for (out, job) in digests.as_chunks_mut::<32>().0.iter_mut().zip(&jobs) {
        *out = *job.output();
    }
    digests
}
