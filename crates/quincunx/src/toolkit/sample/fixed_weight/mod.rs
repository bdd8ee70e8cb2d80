//! Random strings with an exact number of nonzero positions.

mod indices;
mod sorting;

use super::Rng;
use crate::Error;
use crate::hash::stream::{self, Stream};
use crate::kernel::{sort, wipe::scope};
use crate::toolkit::buffers::Wiped;
use crate::toolkit::fixed_weight::{SHORT, ShortRoom, Strings};
use alloc::{vec, vec::Vec};

/// The stack that a draw may use.
const STACK: usize = SHALLOW_STACK
    + if sort::STACK > stream::STACK {
        sort::STACK
    } else {
        stream::STACK
    };
/// The same, with no sort, no heap, and a stream that runs in registers.
const SHALLOW_STACK: usize = 4 << 10;

/// How a [`FixedWeight`] draws. In none does a branch or an address depend on the string.
///
/// **Only `Sorting` takes a time that is independent of the seed.** The others' time says nothing
/// about the string, but it can confirm a guess at the seed. So use `Sorting` wherever an attacker
/// can influence the seed, as in the re-encryption of a Fujisaki-Okamoto decapsulation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WeightMethod {
    /// Intersects random strings until they are light enough (Drucker and Gueron). Exactly uniform.
    #[default]
    RepeatedAnd,
    /// Sorts random keys. Ties make no string over 1.0005 times as likely as it should be.
    Sorting,
    /// Sets random positions until enough are set. Exactly uniform.
    Rejection,
    /// The Fisher-Yates shuffle. Exactly uniform.
    Shuffle,
}

/// The values at the nonzero positions of a ternary string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Signs {
    /// All are 1.
    Positive,
    /// Each is 1 or -1, independently and with equal probability.
    Random,
    /// Exactly this many are -1, and the others are 1.
    Negatives(usize),
}

/// The distribution of strings that have `length` positions, exactly `weight` of them nonzero.
///
/// The length, the weight and the signs' counts are public. The results are yours to wipe.
///
/// ```
/// use quincunx::Rng;
/// use quincunx::sample::{FixedWeight, Signs, WeightMethod};
///
/// let mut rng = Rng::from_seed(&[7; 32]);
/// let sampler = FixedWeight::new(761, 250, WeightMethod::RepeatedAnd)?;
/// assert_eq!(sampler.indices(&mut rng).len(), 250);
///
/// let secret = sampler.ternary(Signs::Negatives(100), &mut rng)?;
/// assert_eq!(secret.iter().filter(|&&value| value == 1).count(), 150);
/// # Ok::<(), quincunx::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FixedWeight {
    length: usize,
    weight: usize,
    method: WeightMethod,
}

impl FixedWeight {
    /// A sampler. The weight may be anything from 0 to the length.
    ///
    /// # Errors
    ///
    /// If `weight` is over `length`, or `length` is over 2^24 (2^16 for rejection and the shuffle).
    pub fn new(length: usize, weight: usize, method: WeightMethod) -> Result<Self, Error> {
        let (what, limit) = match method {
            WeightMethod::RepeatedAnd | WeightMethod::Sorting => ("length of the string", 1 << 24),
            WeightMethod::Rejection => ("length of a string drawn by rejection", 1 << 16),
            WeightMethod::Shuffle => ("length of a shuffled string", 1 << 16),
        };
        Error::check_limit(what, length, limit)?;
        Error::check_limit("weight for this length", weight, length)?;
        Ok(Self {
            length,
            weight,
            method,
        })
    }

    /// The number of positions.
    pub fn length(&self) -> usize {
        self.length
    }

    /// The number of nonzero positions.
    pub fn weight(&self) -> usize {
        self.weight
    }

    /// How it draws.
    pub fn method(&self) -> WeightMethod {
        self.method
    }

    /// A string of bits: position `i` is bit `i % 8` of byte `i / 8`. Spare bits are zero.
    pub fn bits(&self, rng: &mut Rng) -> Vec<u8> {
        let mut out = vec![0; self.length.div_ceil(8)];
        self.draw_bits(&mut out, rng);
        out
    }

    /// [`bits`](Self::bits), into `out`.
    ///
    /// # Errors
    ///
    /// If `out` is not `length.div_ceil(8)` bytes long.
    pub fn fill_bits(&self, out: &mut [u8], rng: &mut Rng) -> Result<(), Error> {
        Error::check_length("buffer for the bits", out, self.length.div_ceil(8))?;
        self.draw_bits(out, rng);
        Ok(())
    }

    /// A string with one byte, 0 or 1, for each position.
    pub fn bytes(&self, rng: &mut Rng) -> Vec<u8> {
        let mut out = vec![0; self.length];
        self.draw(Signs::Positive, rng, &mut |strings| {
            strings.expand(bytemuck::cast_slice_mut(&mut out))
        });
        out
    }

    /// [`bytes`](Self::bytes), into `out`.
    ///
    /// # Errors
    ///
    /// If `out` is not `length` values long.
    pub fn fill_bytes(&self, out: &mut [u8], rng: &mut Rng) -> Result<(), Error> {
        self.fill_ternary(bytemuck::cast_slice_mut(out), Signs::Positive, rng)
    }

    /// The nonzero positions of a string, in ascending order.
    pub fn indices(&self, rng: &mut Rng) -> Vec<u32> {
        let mut out = vec![0; self.weight];
        self.draw_indices(&mut out, rng);
        out
    }

    /// [`indices`](Self::indices), into `out`.
    ///
    /// # Errors
    ///
    /// If `out` is not `weight` values long.
    pub fn fill_indices(&self, out: &mut [u32], rng: &mut Rng) -> Result<(), Error> {
        Error::check_count("values in the buffer", out.len(), self.weight)?;
        self.draw_indices(out, rng);
        Ok(())
    }

    /// A string of -1, 0 and 1.
    ///
    /// # Errors
    ///
    /// If `signs` asks for more negatives than the weight.
    pub fn ternary(&self, signs: Signs, rng: &mut Rng) -> Result<Vec<i8>, Error> {
        let mut out = vec![0; self.length];
        self.fill_ternary(&mut out, signs, rng)?;
        Ok(out)
    }

    /// [`ternary`](Self::ternary), into `out`.
    ///
    /// # Errors
    ///
    /// If `signs` asks for more negatives than the weight, or `out` is not `length` values long.
    pub fn fill_ternary(&self, out: &mut [i8], signs: Signs, rng: &mut Rng) -> Result<(), Error> {
        Error::check_limit(
            "number of negatives for this weight",
            signs.negatives(),
            self.weight,
        )?;
        Error::check_count("values in the buffer", out.len(), self.length)?;
        self.draw(signs, rng, &mut |strings| strings.expand(out));
        Ok(())
    }

    fn draw_indices(&self, out: &mut [u32], rng: &mut Rng) {
        let list = &mut |strings: &Strings<'_>| indices::list(out, strings.support, self.length);
        let stream = rng.stream();
        scope::<STACK, _>(|| self.draw_unwiped(Signs::Positive, stream, list));
    }

    fn draw_bits(&self, out: &mut [u8], rng: &mut Rng) {
        self.draw(Signs::Positive, rng, &mut |strings| {
            out.copy_from_slice(&strings.support[..out.len()])
        });
    }

    /// Hands a string to `deliver`, and wipes no deeper than the draw went.
    fn draw(&self, signs: Signs, rng: &mut Rng, deliver: &mut dyn FnMut(&Strings<'_>)) {
        let stream = rng.stream();
        if self.length <= SHORT
            && self.method != WeightMethod::Sorting
            && stream.runs_in_registers()
        {
            scope::<SHALLOW_STACK, _>(|| self.draw_unwiped(signs, stream, deliver));
        } else {
            scope::<STACK, _>(|| self.draw_unwiped(signs, stream, deliver));
        }
    }

    #[inline(never)]
    fn draw_unwiped(
        &self,
        signs: Signs,
        stream: &mut Stream,
        deliver: &mut dyn FnMut(&Strings<'_>),
    ) {
        let (mut on_stack, mut on_heap);
        let room: &mut [u8] = if self.length <= SHORT {
            on_stack = ShortRoom::ZEROS;
            &mut on_stack.0
        } else {
            on_heap = Wiped::zeros(Strings::room(self.length));
            &mut on_heap
        };
        let mut read = |bytes: &mut [u8]| stream.fill(bytes);
        let mut strings = Strings::new(self.length, room, &mut read);
        let (weight, negatives) = (self.weight, signs.negatives());
        match self.method {
            WeightMethod::RepeatedAnd => strings.repeated_and(weight, negatives),
            WeightMethod::Sorting => sorting::draw(&mut strings, self.length, weight, negatives),
            WeightMethod::Rejection => strings.rejection(weight, negatives),
            WeightMethod::Shuffle => strings.shuffle(weight, negatives),
        }
        if signs == Signs::Random {
            strings.random_signs();
        }
        deliver(&strings);
    }
}

impl Signs {
    /// How many negatives the method itself must place.
    fn negatives(self) -> usize {
        match self {
            Self::Negatives(count) => count,
            Self::Positive | Self::Random => 0,
        }
    }
}
