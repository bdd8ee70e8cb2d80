//! Falcon's key generation and sampler, for preimages of any target.

use super::basis::Basis;
use super::encoding;
use super::key_gen::key_gen;
use super::parameters::{FALCON_512, FALCON_1024, Parameters, Purpose};
use super::sign::Private;
use super::verify::{self, Public};
use crate::estimate::{self, Estimate, Norm};
use crate::kernel::falcon::{Kernels, Q};
use crate::kernel::heap::Unwiped;
use crate::kernel::mode;
use crate::kernel::reals::functions::sqrt;
use crate::kernel::wipe::scope;
use crate::toolkit::buffers::Wiped;
use crate::{Error, Matrix, Poly, Ring, Rng, SecretBytes};
use core::convert::Infallible;
use core::fmt;

const STACK: usize = 32 << 10;
/// The format's version, and its kind.
const HEADER: [u8; 2] = [1, b'N'];
const IN_RANGE: &str = "Falcon's parameters are in range";

/// A public h, with the short NTRU basis that finds short (s1, s2) with `s1 + s2 h = u`. The basis is
/// wiped when dropped, and never printed.
///
/// It has Falcon's key generation and sampler, and so its two rings: q = 12289, and n = 512 or 1024.
///
/// ```
/// use quincunx::{NtruTrapdoor, Ring, Rng};
///
/// let (ring, rng) = (Ring::new(512, 12289)?, &mut Rng::from_seed(&[7; 32]));
/// let (trapdoor, u) = (NtruTrapdoor::generate(&ring, rng)?, ring.uniform(rng));
/// let [s1, s2] = trapdoor.preimage(&u, rng)?;
/// assert_eq!((&s2 * trapdoor.public() + &s1)?, u);
/// # Ok::<(), quincunx::Error>(())
/// ```
pub struct NtruTrapdoor {
    set: &'static Parameters,
    key: Private,
    /// The basis, as Falcon stores it.
    bytes: Wiped<u8>,
    transformed: Unwiped<Public>,
    h: Poly,
}

impl NtruTrapdoor {
    /// Makes a trapdoor over `ring`.
    ///
    /// # Errors
    ///
    /// If the ring is not one of Falcon's.
    pub fn generate(ring: &Ring, rng: &mut Rng) -> Result<Self, Error> {
        let is_its_ring = |set: &&Parameters| {
            ring.degree() == set.n && Ring::new(set.n, Q as u64).as_ref() == Ok(ring)
        };
        let set = [&FALCON_512, &FALCON_1024].into_iter().find(is_its_ring);
        let set = set.ok_or(Error::Parameter {
            cause: "an NTRU trapdoor needs one of Falcon's rings: modulo x^n + 1, with q = 12289 and n = 512 or 1024",
        })?;
        let mut seed = Wiped::zeros(32);
        rng.fill_bytes(&mut seed);
        Self::build(ring, set, |bytes, public| {
            key_gen(bytes, public, &seed.as_chunks().0[0], set)
        })
    }

    /// `fill` writes the basis's bytes and the public key.
    fn build(
        ring: &Ring,
        set: &'static Parameters,
        fill: impl FnOnce(&mut [u8], &mut Public) -> Result<Basis, Error>,
    ) -> Result<Self, Error> {
        let (mut transformed, mut bytes) = (
            Unwiped::new(|| Public::ZERO),
            Wiped::zeros(set.signing_key_len()),
        );
        let key =
            scope::<STACK, _>(|| Private::new(fill(&mut bytes, &mut transformed)?, &bytes, set))?;
        let mut h = transformed.0.0[..set.n].to_vec();
        Kernels::selected().inverse_ntt(&mut h);
        Ok(Self {
            set,
            key,
            bytes,
            transformed,
            h: ring.poly(&h)?,
        })
    }

    /// The ring of h.
    pub fn ring(&self) -> &Ring {
        self.h.ring()
    }

    /// h = g / f.
    pub fn public(&self) -> &Poly {
        &self.h
    }

    /// The deviation of each coefficient of a preimage.
    pub fn sigma(&self) -> f64 {
        self.set.sigma
    }

    /// Falcon's bound, which no preimage's squared norm is over.
    pub fn max_norm_squared(&self) -> u64 {
        self.set.norm_bound
    }

    /// The basis \[g, -f; G, -F\]. Each row is a preimage of 0, and `f G - g F = q`.
    pub fn secret_matrix(&self) -> Matrix {
        let (n, mut stored) = (self.set.n, Wiped::zeros(3 * self.set.n));
        let basis = || {
            let (small, big_f) = stored.split_at_mut(2 * n);
            encoding::decode_private(small, big_f, &self.bytes, self.set)?;
            let (f, big_f) = (self.ring().poly(&small[..n])?, self.ring().poly(big_f)?);
            Matrix::from_entries(
                self.ring(),
                (2, 2),
                &[(&f * &self.h)?, -&f, (&big_f * &self.h)?, -&big_f],
            )
        };
        scope::<STACK, _>(basis).expect("the basis was checked")
    }

    /// A Gaussian (s1, s2) with `s1 + s2 h = u`, within [Falcon's bound](Self::max_norm_squared).
    ///
    /// It takes 32 bytes from `rng`, and hashes them with the basis and `u`. **Two different preimages
    /// of one target differ by a short vector of the lattice,** so a scheme must salt its targets, or
    /// fix its seed.
    ///
    /// # Errors
    ///
    /// If `u` is of another ring.
    pub fn preimage(&self, u: &Poly, rng: &mut Rng) -> Result<[Poly; 2], Error> {
        self.ring().check_same(u.ring())?;
        let (set, mut coins, mut s2) = (self.set, Wiped::zeros(32), Wiped::zeros(self.set.n));
        rng.fill_bytes(&mut coins);
        scope::<STACK, _>(|| {
            let mut c = verify::Poly::ZERO;
            u.0.for_each(|i, words| c.0[i] = words[0] as i16);
            s2.iter_mut()
                .zip(&c.0)
                .for_each(|(out, x): (&mut i16, _)| *out = x.to_le());
            let key = set.derive(
                Purpose::Preimage,
                [&self.key.digest, &coins, bytemuck::cast_slice(&s2)],
            );
            self.key
                .sample(&mut s2, &self.transformed, &c, &key, set, |_| true)
        })?;
        let s2 = self.ring().poly(&s2)?;
        Ok([(u - &s2 * &self.h)?, s2])
    }

    /// The cost of finding a preimage within Falcon's bound, without the basis.
    pub fn estimate_forgery(&self) -> Estimate {
        let (n, bound) = (
            self.set.n,
            mode::standard(|| sqrt(self.set.norm_bound as f64)),
        );
        estimate::sis(n, self.ring().modulus(), 2 * n, bound, Norm::Euclidean).expect(IN_RANGE)
    }

    /// The cost of finding (f, g) from h, taken as LWE with n samples.
    pub fn estimate_key_recovery(&self) -> Estimate {
        let sigma = mode::standard(|| self.set.key_sigma());
        estimate::lwe(self.set.n, self.ring().modulus(), sigma, Some(self.set.n)).expect(IN_RANGE)
    }

    /// The basis, in a versioned format that every later release reads.
    pub fn to_bytes(&self) -> SecretBytes {
        let write = |out: &mut [u8]| {
            out[..HEADER.len()].copy_from_slice(&HEADER);
            out[HEADER.len()..].copy_from_slice(&self.bytes);
            Ok::<_, Infallible>(out.len())
        };
        let Ok(bytes) =
            scope::<1024, _>(|| SecretBytes::fill(HEADER.len() + self.bytes.len(), write));
        bytes
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote. The result gives the same preimages.
    ///
    /// # Errors
    ///
    /// If the version is unknown, the length is wrong, or the bytes are no short basis.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let malformed = |cause| Error::Malformed {
            what: "NTRU trapdoor's encoding",
            cause,
        };
        let stored = bytes.strip_prefix(&HEADER).ok_or(malformed(
            "these bytes are no NTRU trapdoor, or are of an unknown version; expected version 1",
        ))?;
        let sets = [&FALCON_512, &FALCON_1024];
        let set = sets
            .into_iter()
            .find(|set| stored.len() == set.signing_key_len());
        let set = set.ok_or(malformed(
            "it has the wrong length; expected 1283 or 2307 bytes",
        ))?;
        Self::build(&Ring::new(set.n, Q as u64)?, set, |copy, public| {
            Basis::decode(public, stored, set).inspect(|_| copy.copy_from_slice(stored))
        })
    }
}

impl fmt::Debug for NtruTrapdoor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NtruTrapdoor")
            .field("n", &self.set.n)
            .finish_non_exhaustive()
    }
}
