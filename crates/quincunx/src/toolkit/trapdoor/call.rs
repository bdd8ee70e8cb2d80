//! One call's matrix and width, and the keys of its streams.
//!
//! Version 1 of IBE's sampler depends on every bit that this computes; see `schemes/ibe/sampler.rs`.

use super::output::Output;
use super::perturb::{Covariance, Perturbed};
use super::width::{check_sigma, too_small};
use super::workers::{Purpose, TASK_STACK, draw_len, stream};
use super::{Trapdoor, Workers};
use crate::hash::{Function, Sponge};
use crate::kernel::heap::Heap;
use crate::kernel::wipe::{scope, wipe};
use crate::ring::rows::runs;
use crate::ring::values::Values;
use crate::sample::Gaussian;
use crate::toolkit::buffers::Wiped;
use crate::{Error, Matrix};

/// Hashed into the streams of the public calls. A change to what they draw from a seed changes it, so
/// that no seed repeats a perturbation across releases.
pub const STREAMS: u8 = 1;

/// Makes a preimage one under \[A0 | H G - A0 T | B\], or gives it another width.
///
/// ```
/// # use quincunx::{Matrix, Ring, Rng, Trapdoor, ring::Distribution::Uniform};
/// use quincunx::trapdoor::{Options, Parameters};
///
/// let (ring, rng) = (Ring::new(64, 134_215_681)?, &mut Rng::from_seed(&[7; 32]));
/// let trapdoor = Trapdoor::generate(&ring, &Parameters::new(8).with_rank(2), rng)?;
/// let (h, u) = (Matrix::sample(&ring, (2, 2), Uniform, rng)?, Matrix::sample(&ring, (2, 5), Uniform, rng)?);
/// let x = trapdoor.preimage_matrix(&u, &Options::new().with_tag(&h), rng)?;
/// assert_eq!((trapdoor.public_row().tagged(&h)? * x)?, u);
/// # Ok::<(), quincunx::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Options {
    pub(super) tag: Option<Matrix>,
    pub(super) extension: Option<Matrix>,
    pub(super) sigma: Option<f64>,
    pub(super) workers: Workers,
}

impl Options {
    /// The trapdoor's own A and s, on one thread.
    pub const fn new() -> Self {
        Self {
            tag: None,
            extension: None,
            sigma: None,
            workers: Workers::One,
        }
    }

    /// Sets H, an invertible d by d matrix. It counts as public.
    pub fn with_tag(self, tag: &Matrix) -> Self {
        Self {
            tag: Some(tag.clone()),
            ..self
        }
    }

    /// Sets B, any matrix of d rows.
    pub fn with_extension(self, extension: &Matrix) -> Self {
        Self {
            extension: Some(extension.clone()),
            ..self
        }
    }

    /// Sets s, at or above the trapdoor's own.
    pub fn with_sigma(self, sigma: f64) -> Self {
        Self {
            sigma: Some(sigma),
            ..self
        }
    }

    /// Shares the work among the threads of the current rayon pool, with the same result.
    #[cfg(feature = "rayon")]
    pub fn in_parallel(self) -> Self {
        Self {
            workers: Workers::Pool,
            ..self
        }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}

/// What all the columns of one call share.
pub struct Call {
    tag_inverse: Option<Matrix>,
    extension: Option<(Matrix, Gaussian)>,
    /// Unless s is the trapdoor's own.
    covariance: Option<Covariance>,
    /// It has taken in the trapdoor's digest and the options.
    hash: Heap<Sponge>,
    /// The entries in a column of the result.
    pub rows: usize,
}

impl Call {
    /// `streams` is a label for its streams.
    pub fn new(trapdoor: &Trapdoor, options: &Options, streams: u8) -> Result<Self, Error> {
        let public = &trapdoor.public;
        let tag = options
            .tag
            .as_ref()
            .map(|tag| public.check_tag(tag))
            .transpose()?;
        let tag_inverse = tag.as_ref().map(invert).transpose()?;
        let extension = options.extension.as_ref();
        if let Some(b) = extension {
            public.ring().check_same(b.ring())?;
            if b.shape().as_row().0 != public.rank() {
                let cause = "the extension to have as many rows as the trapdoor's matrix";
                return Err(b.shape().mismatch(public.matrix.shape(), cause));
            }
        }
        let extension = extension.filter(|b| b.shape().entries() > 0);
        let added = extension.map_or(0, |b| b.shape().as_row().1);

        scope::<TASK_STACK, _>(|| {
            // As bits, since the optimiser also compares the unused bytes of a `None`, which may be subnormal.
            let wider = options
                .sigma
                .filter(|sigma| sigma.to_bits() != public.sigma.to_bits());
            if let Some(sigma) = wider {
                check_sigma(sigma, &public.gadget, true, || public.sigma)?;
                if sigma < public.sigma {
                    return Err(too_small(public.sigma, &public.gadget));
                }
            }
            // The digest fixes the length of an element, and this word which options follow it.
            let present =
                added as u64 | u64::from(tag.is_some()) << 63 | u64::from(wider.is_some()) << 62;
            let mut hash = Heap::new(|| Sponge::new(Function::SHAKE256));
            for field in [
                &b"quincunx preimage"[..],
                &[streams],
                &trapdoor.digest,
                &present.to_le_bytes(),
            ] {
                hash.absorb(field);
            }
            for values in extension.into_iter().chain(&tag).map(Matrix::values) {
                let elements = runs(0..values.len, draw_len(values.ring.degree(), values.len));
                elements.for_each(|run| absorb(&mut hash, &values.part(run)));
            }
            wider.inspect(|sigma| hash.absorb(&sigma.to_le_bytes()));

            let with_law = |b: &Matrix| {
                Ok::<_, Error>((b.clone(), Gaussian::new(wider.unwrap_or(public.sigma))?))
            };
            Ok(Self {
                tag_inverse,
                extension: extension.map(with_law).transpose()?,
                covariance: wider.map(|sigma| Covariance::new(&trapdoor.secret, public, sigma)),
                hash,
                rows: public.columns() + added,
            })
        })
    }

    /// The key of all the streams of one column, on the heap so that no move copies it. `coins` has 32 bytes.
    pub fn key(&self, u: &Values, coins: &[u8], column: u64) -> Wiped<u8> {
        scope::<TASK_STACK, _>(|| {
            let (mut hash, mut key) = (*self.hash, Wiped::zeros(32));
            absorb(&mut hash, u);
            hash.absorb(coins);
            if column > 0 {
                hash.absorb(&column.to_le_bytes());
            }
            hash.squeeze(&mut key);
            key
        })
    }

    /// Writes the preimage of the column `u`.
    pub fn sample(
        &self,
        trapdoor: &Trapdoor,
        u: &Values,
        key: &[u8],
        workers: Workers,
        out: impl Output,
    ) -> Result<(), Error> {
        scope::<TASK_STACK, _>(|| self.sample_in_scope(trapdoor, u, key, workers, out))
    }

    fn sample_in_scope(
        &self,
        trapdoor: &Trapdoor,
        u: &Values,
        key: &[u8],
        workers: Workers,
        mut out: impl Output,
    ) -> Result<(), Error> {
        let (key, ring) = (&key.as_chunks().0[0], trapdoor.ring());
        let covariance = self.covariance.as_ref().unwrap_or(&trapdoor.covariance);
        let own_out = out.split_off(trapdoor.public.columns(), ring.degree());
        let Perturbed { p, image } = trapdoor.perturb(covariance, key, workers)?;
        let mut v = u.difference(&image);
        if let Some((b, gaussian)) = &self.extension {
            // The entries for B are plain Gaussians, and the trapdoor answers for what is left of u.
            let x = draw_extension(b, gaussian, key, workers)?;
            v.subtract(&b.times_small(&x, gaussian.bound())?);
            out.append(ring, &x, gaussian.bound());
        }
        if let Some(inverse) = &self.tag_inverse {
            // H multiplies G p_low too, so that part of the image must stay outside H⁻¹.
            let low = (!covariance.is_narrow).then(|| trapdoor.gadget_image(&p, covariance.bound));
            low.iter().for_each(|low| v.add(low));
            v = inverse.times_values(v)?;
            low.iter().for_each(|low| v.subtract(low));
        }
        let t = trapdoor.sample_gadget(&v, &p, covariance, key, workers)?;
        trapdoor.complete(p, &t, covariance, workers, own_out)
    }
}

fn invert(tag: &Matrix) -> Result<Matrix, Error> {
    tag.inverse().map_err(|error| match error {
        Error::NotInvertible { cause, .. } => Error::NotInvertible { what: "tag", cause },
        other => other,
    })
}

fn absorb(hash: &mut Sponge, values: &Values) {
    let mut bytes = values.to_bytes();
    hash.absorb(&bytes);
    wipe(&mut bytes);
}

fn draw_extension(
    b: &Matrix,
    gaussian: &Gaussian,
    key: &[u8; 32],
    workers: Workers,
) -> Result<Wiped<i64>, Error> {
    let (n, (_, columns)) = (b.ring().degree(), b.shape().as_row());
    let mut x = Wiped::zeros(columns * n);
    let mut rest = &mut x[..];
    let tasks = runs(0..columns * n, draw_len(n, columns))
        .map(|run| rest.split_off_mut(..run.len()).expect("x has B's columns"));
    workers.map(tasks, |i, x| {
        gaussian.fill_from(x, &mut stream(key, Purpose::Extension, i))
    })?;
    Ok(x)
}
