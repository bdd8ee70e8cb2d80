//! Trapdoors and their public rows as bytes; `docs/formats.md` gives the layout.
//!
//! Version 1 of IBE's sampler depends on `coefficient_len`; see `schemes/ibe/sampler.rs`.

use super::parameters::{
    SIGMA_TOO_SMALL, check_modulus, check_precision, check_room, check_size, s1_squared_limit,
};
use super::workers::TASK_STACK;
use super::{Gadget, PublicRow, Trapdoor, Workers};
use crate::hash::{Function, Sponge};
use crate::kernel::ct::Mask;
use crate::kernel::mode;
use crate::kernel::wipe::{scope, wipe};
use crate::ring::{Method, Natural};
use crate::{Error, Ring, SecretBytes};
use alloc::vec::Vec;
use core::convert::Infallible;

const VERSION: u8 = 1;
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
        bytes.reserve_exact(self.transformed.len() * self.ring().encoded_len());
        for element in &self.transformed {
            bytes.extend(element.inverse_ntt().to_bytes());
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
        let (ring, gadget, sigma, body) = read_header(bytes, PUBLIC)?;
        let (count, len) = (gadget.digit_count() + 1, ring.encoded_len());
        let expected = (bytes.len() - body.len()).saturating_add(count.saturating_mul(len));
        Error::check_length("trapdoor's public row", bytes, expected)?;
        check_memory("the public row", &ring, &gadget)?;
        let elements = (0..count).map(|i| ring.poly_from_bytes(&body[i * len..][..len]));
        Ok(Self::new(
            gadget,
            sigma,
            &elements.collect::<Result<Vec<_>, _>>()?,
        ))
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
        let mut bytes = Vec::from([
            VERSION,
            kind,
            ring.degree().ilog2() as u8,
            u8::from(!factors.is_empty()),
        ]);
        bytes.extend((self.gadget.base() as u32).to_le_bytes());
        bytes.extend(self.sigma.to_le_bytes());
        bytes.push(words.len() as u8);
        bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()));
        bytes
    }
}

impl Trapdoor {
    /// The parameters, a and T, in a versioned format that every later release reads.
    pub fn to_bytes(&self) -> SecretBytes {
        let width = coefficient_len(self.sigma(), self.gadget());
        let header = self.public.header(SECRET);
        let mut a = self.public.transformed[0].inverse_ntt().to_bytes();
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
        let (ring, gadget, sigma, body) = read_header(bytes, SECRET)?;
        let (n, k, width) = (
            ring.degree(),
            gadget.digit_count(),
            coefficient_len(sigma, &gadget),
        );
        let before_t = bytes.len() - body.len() + ring.encoded_len();
        Error::check_length(
            "trapdoor",
            bytes,
            before_t + 2 * k * n * width + CHECKSUM_LEN,
        )?;
        let (contents, stored) = bytes.split_at(bytes.len() - CHECKSUM_LEN);
        if !scope::<TASK_STACK, _>(|| Mask::equal(&checksum(contents), stored).declassify()) {
            return Err(Error::InconsistentKey {
                cause: "its checksum does not match its contents",
            });
        }

        check_memory("the trapdoor", &ring, &gadget)?;
        let (a, t) = (
            ring.poly_from_bytes(&body[..ring.encoded_len()])?,
            &contents[before_t..],
        );
        let column = |i: usize, out: &mut [i64]| {
            for (j, out) in out.iter_mut().enumerate() {
                let place = if j < n {
                    i * n + j
                } else {
                    (k + i) * n + j - n
                };
                // Placed at the top of a word, so that shifting it down extends its sign.
                let mut word = [0; 8];
                word[8 - width..].copy_from_slice(&t[place * width..][..width]);
                *out = i64::from_le_bytes(word) >> (64 - 8 * width);
            }
            Ok(())
        };
        Self::from_columns(
            &a,
            &gadget,
            sigma,
            1 << (8 * width - 1),
            Workers::One,
            column,
        )?
        .ok_or(SIGMA_TOO_SMALL)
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

/// Asks for room for each element as coefficients, as a transform and as three arrays of small
/// numbers, and for the scratch of one product.
fn check_memory(what: &'static str, ring: &Ring, gadget: &Gadget) -> Result<(), Error> {
    let words = ring.modulus().words().len() + ring.primes().len() + 3;
    let bytes = (8 * ring.degree() * words).saturating_mul(gadget.digit_count() + 4);
    Error::check_memory(what, bytes)
}

fn checksum(contents: &[u8]) -> [u8; CHECKSUM_LEN] {
    Sponge::digest(Function::SHAKE256, &[contents])
}

fn take<'a, const N: usize>(bytes: &mut &'a [u8]) -> Result<&'a [u8; N], Error> {
    let (first, rest) = bytes.split_first_chunk().ok_or(TRUNCATED)?;
    *bytes = rest;
    Ok(first)
}

/// The ring, the gadget, s, and the bytes that follow them.
fn read_header(mut bytes: &[u8], kind: u8) -> Result<(Ring, Gadget, f64, &[u8]), Error> {
    let refuse = |cause| Err(malformed(cause));
    let &[version, found_kind, log_n, is_factored] = take(&mut bytes)?;
    match (version, found_kind) {
        (VERSION, found) if found == kind => {}
        (VERSION, PUBLIC) => {
            return refuse("these bytes are a public row; expected a whole trapdoor");
        }
        (VERSION, SECRET) => {
            return refuse("these bytes are a whole trapdoor; expected its public row");
        }
        _ => {
            return refuse(
                "these bytes are no trapdoor, or are of an unknown version; expected version 1",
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

    let gadget = Gadget::with_modulus(&q, base.into())?;
    mode::standard(|| {
        check_precision(sigma)?;
        check_modulus(sigma, &gadget)?;
        check_room(sigma, &gadget)
    })?;
    // A large ring is slow to build, so a few bytes must not be able to ask for one.
    let n = 1 << log_n.min(18);
    check_size(n, &q, gadget.base())?;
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
    ring.check_cyclotomic_from(2, super::generate::NEEDS_RING)?;
    Ok((ring, gadget, sigma, bytes))
}
