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
/// A seed gives one stream of bytes, however reads are split. The same seed and calls give the same
/// samples on every CPU and in every release. A generator is wiped when dropped, never printed, and
/// cannot be cloned: use [`child`](Self::child) for a second stream.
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

    /// The stream of a small seed, **for experiments only**: a number can be guessed.
    pub fn from_number(number: u64) -> Self {
        Self::from_number_with(Cipher::default(), number)
    }

    /// [`from_number`](Self::from_number), under `cipher`.
    pub fn from_number_with(cipher: Cipher, number: u64) -> Self {
        Self::hashed(cipher, &[b"quincunx rng number", &number.to_le_bytes()])
    }

    /// The stream that `data` hashes to, under the default cipher. It is as secret as `data` is.
    ///
    /// `domain` names the use, so that two uses of the same data give independent streams.
    ///
    /// ```
    /// let challenge = quincunx::Rng::from_hash(b"transcript", b"my proof, version 1").ternary(256)?;
    /// # Ok::<(), quincunx::Error>(())
    /// ```
    pub fn from_hash(data: &[u8], domain: &[u8]) -> Self {
        let length = (domain.len() as u64).to_le_bytes();
        Self::hashed(
            Cipher::default(),
            &[b"quincunx rng hash", &length, domain, data],
        )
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
        self.descendant(b"quincunx rng child", &index.to_le_bytes())
    }

    /// The [`child`](Self::child) called `name`, which is independent of every numbered one.
    ///
    /// **The same name gives the same stream again**: use each name once.
    #[must_use]
    pub fn named_child(&self, name: &str) -> Self {
        self.descendant(b"quincunx rng named child", name.as_bytes())
    }

    fn descendant(&self, label: &[u8], which: &[u8]) -> Self {
        Self {
            #[cfg(feature = "getrandom")]
            generation: self.generation,
            ..Self::hashed(self.cipher(), &[label, self.stream.key(), which])
        }
    }

    /// The first part is a label, and no label starts with another.
    fn hashed(cipher: Cipher, parts: &[&[u8]]) -> Self {
        wipe::scope::<STACK, _>(|| Self::keyed(cipher, &Sponge::digest(Function::SHAKE256, parts)))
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
