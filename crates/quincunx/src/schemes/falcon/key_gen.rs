//! NTRUGen (Algorithm 5). Each rejection becomes public, and its candidate is thrown away.

use super::basis::{Basis, FirstRow, Quotient};
use super::parameters::{GRAM_SCHMIDT_BOUND, Parameters, Purpose};
use super::verify::Public;
use super::{encoding, solver};
use crate::Error;
use crate::hash::stream::{Cipher, Stream};
use crate::kernel::ct::declassify_bit;
use crate::kernel::falcon::Kernels;
use crate::kernel::reals;
use crate::retries::Retries;
use crate::sample::fill_words;
use crate::toolkit::buffers::Wiped;

/// The coefficients that are drawn at a time.
const BATCH: usize = 64;

/// Writes the private key's bytes and the public key.
pub fn key_gen(
    private: &mut [u8],
    public: &mut Public,
    seed: &[u8; 32],
    set: &Parameters,
) -> Result<Basis, Error> {
    let mut stream = Stream::new(
        Cipher::Aes256Ctr,
        &set.derive(Purpose::KeyGeneration, [seed, &[], &[]]),
    );
    let (mut small, mut big_f) = (Wiped::zeros(2 * set.n), Wiped::zeros(set.n));
    let mut retries = Retries::NEW;
    loop {
        retries.spend()?;
        draw(&mut small[..set.n], &mut stream, set);
        // The solver needs an odd resultant, and f's has the parity of f(1).
        if declassify_bit(small[..set.n].iter().fold(0, |sum, x| sum ^ x) & 1 == 0) {
            continue;
        }
        draw(&mut small[set.n..], &mut stream, set);
        if let Some((basis, quotient)) = attempt(&mut big_f, &small, set) {
            encoding::encode_private(private, &small, &big_f, set);
            quotient.publish(public);
            return Ok(basis);
        }
    }
}

/// Lines 3 and 4, from one table instead of the sums of equation 3.29.
fn draw(out: &mut [i16], stream: &mut Stream, set: &Parameters) {
    let (kernels, mut words) = (reals::Kernels::selected(), [0u64; 2 * BATCH]);
    let (mut sizes, mut values) = ([0; BATCH], [0; BATCH]);
    for out in out.as_chunks_mut::<BATCH>().0 {
        fill_words(stream, &mut words);
        let (coarse, fine) = words.split_at(BATCH);
        kernels.count_below(&mut sizes, &set.tables().small, coarse, fine, false);
        kernels.apply_signs(&mut values, &sizes, fine);
        *out = values.map(|x| x as i16);
    }
}

/// Lines 7 to 14, cheapest first. `small` is f and then g.
fn attempt(big_f: &mut [i16], small: &[i16], set: &Parameters) -> Option<(Basis, Quotient)> {
    let is_short = Kernels::selected().squared_norm(small) <= GRAM_SCHMIDT_BOUND as u64;
    declassify_bit(is_short & encoding::fit(small, set.small_bits)).then_some(())?;

    let first = FirstRow::new(small, set);
    // By Parseval, the second vector of line 9 has the mean of d11 as its squared norm.
    let bound = GRAM_SCHMIDT_BOUND * first.d11.len() as f64;
    declassify_bit(first.d11.iter().sum::<f64>() <= bound).then_some(())?;

    let quotient = Quotient::new(small)?;
    solver::reduce(big_f, &solver::fraction(small)?, &first, set);
    // The solver's precision and widths suffice for all but rare keys, which fail here.
    declassify_bit(encoding::fit(big_f, 8)).then_some(())?;
    let basis = Basis::complete(first, big_f, &quotient, set).ok()?;
    Some((basis, quotient))
}
