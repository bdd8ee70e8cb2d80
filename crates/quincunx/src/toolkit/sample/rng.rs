//! The generator: its seeding, its children and its bytes.

use crate::hash::stream::{Cipher, STACK, Stream};
use crate::hash::{Function, Sponge};
use crate::kernel::wipe;
use alloc::boxed::Box;
use core::fmt;
#[cfg(feature = "getrandom")]
use {crate::Error, crate::Secret, crate::kernel::fork};

/// A cryptographic random generator.
///
/// A seed gives one stream of bytes, on every CPU and however reads are split. It is wiped when
/// dropped, never printed, and cannot be cloned: use [`child`](Self::child) for a second stream.
///
/// ```
/// use quincunx::Rng;
///
/// let mut rng = Rng::from_seed(&[7; 32]);
/// let mut bytes = [0; 100];
/// rng.fill_bytes(&mut bytes);
/// ```
pub struct Rng {
    /// On the heap, so that moving the generator leaves no copy of the key.
    stream: Box<Stream>,
    /// If the system gave the seed, the fork generation in which it did.
    #[cfg(feature = "getrandom")]
    generation: Option<usize>,
}

impl Rng {
    /// The stream of `seed` under the default cipher, AES-256-CTR.
    ///
    /// After a fork, both processes read the same bytes from it.
    pub fn from_seed(seed: &[u8; 32]) -> Self {
        Self::from_seed_with(Cipher::default(), seed)
    }

    /// The stream of `seed` under `cipher`.
    pub fn from_seed_with(cipher: Cipher, seed: &[u8; 32]) -> Self {
        wipe::scope::<STACK, _>(|| Self::keyed(cipher, seed))
    }

    /// A generator that the system seeds, and seeds again in the child of a fork.
    ///
    /// # Errors
    ///
    /// If the system gives no randomness. Should it give some now but none after a fork, the first
    /// read in the child panics rather than repeat the parent's bytes.
    #[cfg(feature = "getrandom")]
    pub fn from_system() -> Result<Self, Error> {
        Self::from_system_with(Cipher::default())
    }

    /// [`from_system`](Self::from_system), under `cipher`.
    ///
    /// # Errors
    ///
    /// If the system gives no randomness.
    #[cfg(feature = "getrandom")]
    pub fn from_system_with(cipher: Cipher) -> Result<Self, Error> {
        let generation = Some(fork::generation());
        wipe::scope::<STACK, _>(|| {
            Ok(Self {
                generation,
                ..Self::keyed(cipher, Secret::random()?.as_bytes())
            })
        })
    }

    /// Child number `index`: a generator for a thread or a task, independent of this one and of
    /// its other children. A child of a system-seeded generator is as safe across forks as it is.
    ///
    /// The child depends on the seed and `index` alone, not on what has been read. So **the same
    /// index gives the same stream again**: use each index once.
    #[must_use]
    pub fn child(&self, index: u64) -> Self {
        wipe::scope::<STACK, _>(|| {
            let parts: [&[u8]; 3] = [
                b"quincunx rng child",
                self.stream.key(),
                &index.to_le_bytes(),
            ];
            let seed = Sponge::digest(Function::SHAKE256, &parts);
            Self {
                #[cfg(feature = "getrandom")]
                generation: self.generation,
                ..Self::keyed(self.cipher(), &seed)
            }
        })
    }

    /// The cipher that expands the seed.
    pub fn cipher(&self) -> Cipher {
        self.stream.cipher()
    }

    /// Overwrites `out` with the next bytes of the stream.
    #[inline]
    pub fn fill_bytes(&mut self, out: &mut [u8]) {
        self.stream().fill_and_wipe(out);
    }

    /// The stream, for a sampler that runs in a `wipe::scope` of its own.
    #[inline]
    pub(crate) fn stream(&mut self) -> &mut Stream {
        #[cfg(feature = "getrandom")]
        if self
            .generation
            .is_some_and(|seeded| seeded != fork::generation())
        {
            self.reseed();
        }
        &mut self.stream
    }

    #[cfg(feature = "getrandom")]
    #[cold]
    fn reseed(&mut self) {
        // In place: the child of a threaded process may not be able to allocate.
        wipe::scope::<STACK, _>(|| {
            let seed = Secret::random().expect("a generator needs a new seed after a fork");
            *self.stream = Stream::new(self.cipher(), seed.as_bytes());
        });
        self.generation = Some(fork::generation());
    }

    fn keyed(cipher: Cipher, seed: &[u8; 32]) -> Self {
        Self {
            stream: Box::new(Stream::new(cipher, seed)),
            #[cfg(feature = "getrandom")]
            generation: None,
        }
    }
}

impl fmt::Debug for Rng {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rng")
            .field("cipher", &self.cipher())
            .finish_non_exhaustive()
    }
}
