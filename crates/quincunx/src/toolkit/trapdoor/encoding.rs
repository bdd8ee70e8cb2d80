//! Trapdoors and their public rows as bytes; `docs/formats.md` gives the layout.
//!
//! Version 1 of IBE's sampler depends on `coefficient_len`; see `schemes/ibe/sampler.rs`.

use super::head::Head;
use super::parameters::check_size;
use super::width::{check_sigma, least_sigma, s1_squared_limit};
use super::workers::TASK_STACK;
use super::{Gadget, PublicRow, Trapdoor, Workers};
use crate::hash::{Function, Sponge};
use crate::kernel::ct::Mask;
use crate::kernel::mode;
use crate::kernel::wipe::{scope, wipe};
use crate::ring::{Method, Natural};
use crate::{Error, Matrix, Ring, SecretBytes};
use alloc::vec::Vec;
use core::convert::Infallible;

/// For A0 = \[1, a\] at a degree from 2, and for any other.
const ROW_VERSION: u8 = 1;
const MATRIX_VERSION: u8 = 2;
const PUBLIC: u8 = b'A';
const SECRET: u8 = b'T';
const CHECKSUM_LEN: usize = 32;

const TRUNCATED: Error = malformed("it is truncated");

const fn malformed(cause: &'static str) -> Error {
    Error::Malformed {
        what: "trapdoor's encoding",
        cause,
    }
}

impl PublicRow {
    /// The parameters and the elements, in a versioned format that every later release reads.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.header(PUBLIC);
        if self.head.is_one_and_a() {
            bytes.reserve_exact((self.columns() - 1) * self.ring().encoded_len());
            (1..self.columns()).for_each(|j| bytes.extend(self.matrix.column(j).to_bytes()));
        } else {
            bytes.extend(self.matrix.to_bytes());
        }
        bytes
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote, and builds its ring.
    ///
    /// # Errors
    ///
    /// If the version is unknown, the length is wrong, a parameter or coefficient is out of range,
    /// the size is over [`MAX_SIZE`](super::MAX_SIZE), or the memory for it is not to be had.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (header, body) = Header::read(bytes, PUBLIC)?;
        let columns = header.rows + header.columns();
        let expected = bytes.len() - body.len() + header.matrix_len(columns);
        Error::check_length("trapdoor's public row", bytes, expected)?;
        header.check_memory("the public row")?;
        let matrix = header.read_matrix(columns, body)?;
        let head = Head::new(matrix.slice(0..header.rank, 0..header.rows)?)?;
        Ok(Self {
            gadget: header.gadget,
            sigma: header.sigma,
            head,
            matrix,
        })
    }

    fn header(&self, kind: u8) -> Vec<u8> {
        let ring = self.ring();
        // A modulus is given by its factors if the ring works on them, since they may be hard to find.
        let factors = match ring.method() {
            Method::Residues { .. } => ring.primes(),
            _ => Vec::new(),
        };
        let words = if factors.is_empty() {
            ring.modulus().words()
        } else {
            &factors
        };
        let is_row = self.head.is_one_and_a();
        let mut bytes = Vec::from([
            if is_row { ROW_VERSION } else { MATRIX_VERSION },
            kind,
            ring.degree().ilog2() as u8,
            u8::from(!factors.is_empty()),
        ]);
        bytes.extend((self.gadget.base() as u32).to_le_bytes());
        bytes.extend(self.sigma.to_le_bytes());
        bytes.push(words.len() as u8);
        bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()));
        if !is_row {
            let shape = <[usize; 2]>::from(self.head.matrix.shape().as_row());
            bytes.extend(shape.iter().flat_map(|&len| (len as u32).to_le_bytes()));
        }
        bytes
    }
}

impl Trapdoor {
    /// The parameters, A0 and T, in a versioned format that every later release reads.
    pub fn to_bytes(&self) -> SecretBytes {
        let width = coefficient_len(self.sigma(), self.gadget());
        let header = self.public.header(SECRET);
        let head = &self.public.head;
        let mut a = if head.is_one_and_a() {
            &head.rest
        } else {
            &head.matrix
        }
        .to_bytes();
        let mut t = self.secret_coefficients();
        let start = header.len() + a.len();
        let end = start + width * t.len();
        let write = |bytes: &mut [u8]| {
            let (contents, sum) = bytes.split_at_mut(end);
            contents[..header.len()].copy_from_slice(&header);
            contents[header.len()..start].copy_from_slice(&a);
            for (i, coefficient) in t.iter().enumerate() {
                contents[start + i * width..][..width]
                    .copy_from_slice(&coefficient.to_le_bytes()[..width]);
            }
            sum.copy_from_slice(&checksum(contents));
            Ok::<_, Infallible>(bytes.len())
        };
        let Ok(bytes) = scope::<TASK_STACK, _>(|| SecretBytes::fill(end + CHECKSUM_LEN, write));
        wipe(&mut a);
        wipe(&mut t);
        bytes
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote, and recomputes A. The result gives the same
    /// preimages as the trapdoor that was written.
    ///
    /// # Errors
    ///
    /// If the version is unknown, the length or the checksum is wrong, a parameter is out of range,
    /// the size is over [`MAX_SIZE`](super::MAX_SIZE), the memory for it is not to be had, or T
    /// does not fit s.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (header, body) = Header::read(bytes, SECRET)?;
        let (n, rows, columns) = (header.ring.degree(), header.rows, header.columns());
        let (width, head_len) = (
            coefficient_len(header.sigma, &header.gadget),
            header.matrix_len(rows),
        );
        let before_t = bytes.len() - body.len() + head_len;
        Error::check_length(
            "trapdoor",
            bytes,
            before_t + rows * columns * n * width + CHECKSUM_LEN,
        )?;
        let (contents, stored) = bytes.split_at(bytes.len() - CHECKSUM_LEN);
        if !scope::<TASK_STACK, _>(|| Mask::equal(&checksum(contents), stored).declassify()) {
            return Err(Error::InconsistentKey {
                cause: "its checksum does not match its contents",
            });
        }

        header.check_memory("the trapdoor")?;
        let (head, t) = (
            Head::new(header.read_matrix(rows, &body[..head_len])?)?,
            &contents[before_t..],
        );
        let column = |i: usize, out: &mut [i64]| {
            let places = (0..rows).flat_map(|row| (0..n).map(move |j| (row * columns + i) * n + j));
            for (out, place) in out.iter_mut().zip(places) {
                // Placed at the top of a word, so that shifting it down extends its sign.
                let mut word = [0; 8];
                word[8 - width..].copy_from_slice(&t[place * width..][..width]);
                *out = i64::from_le_bytes(word) >> (64 - 8 * width);
            }
            Ok(())
        };
        let (gadget, bound) = (&header.gadget, 1 << (8 * width - 1));
        let trapdoor =
            Self::from_columns(&head, gadget, header.sigma, bound, Workers::One, column)?;
        trapdoor.ok_or(Error::InconsistentKey {
            cause: "its sigma is too small for this trapdoor",
        })
    }
}

/// The bytes in a coefficient of T. None is larger than s1(T), which is below s.
pub(super) fn coefficient_len(sigma: f64, gadget: &Gadget) -> usize {
    if mode::standard(|| s1_squared_limit(sigma, gadget.sigma()) < 32767.0 * 32767.0) {
        2
    } else {
        5
    }
}

fn checksum(contents: &[u8]) -> [u8; CHECKSUM_LEN] {
    Sponge::digest(Function::SHAKE256, &[contents])
}

fn take<'a, const N: usize>(bytes: &mut &'a [u8]) -> Result<&'a [u8; N], Error> {
    let (first, rest) = bytes.split_first_chunk().ok_or(TRUNCATED)?;
    *bytes = rest;
    Ok(first)
}

struct Header {
    is_row: bool,
    ring: Ring,
    gadget: Gadget,
    sigma: f64,
    /// The shape of A0.
    rank: usize,
    rows: usize,
}

impl Header {
    /// With the bytes that follow it.
    fn read(mut bytes: &[u8], kind: u8) -> Result<(Self, &[u8]), Error> {
        let refuse = |cause| Err(malformed(cause));
        let &[version, found_kind, log_n, is_factored] = take(&mut bytes)?;
        match (version, found_kind) {
            (ROW_VERSION | MATRIX_VERSION, found) if found == kind => {}
            (ROW_VERSION | MATRIX_VERSION, PUBLIC) => {
                return refuse("these bytes are a public row; expected a whole trapdoor");
            }
            (ROW_VERSION | MATRIX_VERSION, SECRET) => {
                return refuse("these bytes are a whole trapdoor; expected its public row");
            }
            _ => {
                return refuse(
                    "these bytes are no gadget trapdoor, or are of an unknown version; expected version 1 or 2",
                );
            }
        }
        let (base, sigma) = (
            u32::from_le_bytes(*take(&mut bytes)?),
            f64::from_le_bytes(*take(&mut bytes)?),
        );
        let &[count] = take(&mut bytes)?;
        let words = (0..count).map(|_| take(&mut bytes).map(|word| u64::from_le_bytes(*word)));
        let words = words.collect::<Result<Vec<_>, _>>()?;
        let q = match is_factored {
            0 if words.last() != Some(&0) => Natural::from_words(&words),
            1 if count > 1 && words.is_sorted() => words
                .iter()
                .fold(1.into(), |q: Natural, &prime| q.mul_add(prime, 0)),
            _ => {
                return refuse(
                    "its modulus is not canonical; expected its words, or its factors in order",
                );
            }
        };

        let is_row = version == ROW_VERSION;
        let mut length = || take(&mut bytes).map(|word| u32::from_le_bytes(*word) as usize);
        let (rank, rows) = if is_row {
            (1, 2)
        } else {
            (length()?, length()?)
        };
        if is_row && log_n == 0 {
            return refuse("version 1 has no degree 1; expected a power of two from 2");
        }

        let gadget = Gadget::with_modulus(&q, base.into())?;
        mode::standard(|| check_sigma(sigma, &gadget, true, || least_sigma(1.0, gadget.sigma())))?;
        // A large ring is slow to build, so a few bytes must not be able to ask for one.
        let n = 1 << log_n.min(18);
        check_size(n, &q, gadget.base(), (rank, rows))?;
        if n <= crate::ring::MAX_DEGREE && bytes.len() < n * (q.bits() - 1) / 8 {
            return Err(TRUNCATED);
        }
        if n <= crate::ring::MAX_DEGREE {
            // The tables take about 192 bytes for each word of an element, at most.
            Error::check_memory("the trapdoor's ring", 256 * n * words.len())?;
        }
        let ring = if is_factored == 1 {
            Ring::from_primes(n, &words)?
        } else {
            Ring::with_modulus(n, &q)?
        };
        Ok((
            Self {
                is_row,
                ring,
                gadget,
                sigma,
                rank,
                rows,
            },
            bytes,
        ))
    }

    /// Of T.
    fn columns(&self) -> usize {
        self.rank * self.gadget.digit_count()
    }

    /// The bytes in the first `columns` of A.
    fn matrix_len(&self, columns: usize) -> usize {
        match self.is_row {
            true => (columns - 1) * self.ring.encoded_len(),
            false => self
                .ring
                .encoded_len_of(self.rank * columns * self.ring.degree()),
        }
    }

    fn read_matrix(&self, columns: usize, bytes: &[u8]) -> Result<Matrix, Error> {
        let (ring, len) = (&self.ring, self.ring.encoded_len());
        if !self.is_row {
            return Matrix::from_bytes(ring, (self.rank, columns), bytes);
        }
        let element = |j: usize| match j {
            0 => Ok(ring.one()),
            _ => ring.poly_from_bytes(&bytes[(j - 1) * len..][..len]),
        };
        Matrix::from_entries(
            ring,
            (1, columns),
            &(0..columns).map(element).collect::<Result<Vec<_>, _>>()?,
        )
    }

    /// Asks for room for each element of A as coefficients and as a transform, for T and its Gram matrix
    /// as doubles, and for the scratch of one product.
    fn check_memory(&self, what: &'static str) -> Result<(), Error> {
        let (ring, columns) = (&self.ring, self.rows + self.columns());
        let words =
            (ring.modulus().words().len() + ring.primes().len() + 1) * self.rank * (columns + 2);
        let words = words + self.rows * (columns + self.rows);
        Error::check_memory(what, (8 * ring.degree()).saturating_mul(words))
    }
}
