//! The canonical embedding of an element, and operator norms.

use super::Matrix;
use crate::kernel::ct::declassify_bit;
use crate::kernel::reals::functions::two_to;
use crate::ring::values::Values;
use crate::toolkit::{buffers::Wiped, embedding};
use crate::{Error, Poly};
use alloc::vec::Vec;

/// Sums of coefficients of so many words are still finite doubles.
const REAL_WORDS: usize = 15;

/// Each slot of a norm takes a cubic number of steps in this.
const MAX_SHORT_SIDE: usize = 2048;

/// The centered values, each within a few units in the last place.
fn reals(values: &Values) -> Result<Wiped<f64>, Error> {
    let cause = "the canonical embedding needs the polynomial x^n + 1, for n a power of two";
    values.ring.check_cyclotomic_from(1, cause)?;
    let (mut reals, mut overflow) = (Wiped::<f64>::zeros(values.len), 0);
    values.for_each_size(|i, size, sign| {
        let (low, high) = size.split_at(size.len().min(REAL_WORDS));
        overflow |= high.iter().fold(0, |any, word| any | word);
        // By halves, since converting a whole unsigned word may branch.
        let halves = low
            .iter()
            .rev()
            .flat_map(|&word| [(word >> 32) as u32, word as u32]);
        let size = halves.fold(0.0, |sum, half| sum * two_to(32) + f64::from(half));
        reals[i] = f64::from_bits(size.to_bits() | sign << 63);
    });
    if values.ring.width() > REAL_WORDS && declassify_bit(overflow != 0) {
        return Err(Error::Parameter {
            cause: "the canonical embedding needs centered coefficients below 2^960",
        });
    }
    Ok(reals)
}

impl Poly {
    /// The values of its centered polynomial at `exp(πi (2j + 1) / n)`, for j below n. Each is a real
    /// part and an imaginary one.
    ///
    /// # Errors
    ///
    /// If the ring is not a power-of-two cyclotomic, or a centered coefficient is 2^960 or more in size.
    pub fn embedding(&self) -> Result<Vec<[f64; 2]>, Error> {
        Ok(embedding::embed(&reals(&self.0)?))
    }

    /// The most that a product with it stretches a vector of coefficients: the largest size in its
    /// [`embedding`](Self::embedding).
    ///
    /// # Errors
    ///
    /// Those of [`embedding`](Self::embedding).
    pub fn operator_norm(&self) -> Result<f64, Error> {
        Ok(embedding::operator_norm(&reals(&self.0)?, 1, 1, self.0.len))
    }
}

impl Matrix {
    /// Its largest singular value, as a matrix of centered integers. The relative error is below 1e-9.
    ///
    /// # Errors
    ///
    /// Those of [`Poly::embedding`], or if it has more than 2048 of both rows and columns.
    pub fn operator_norm(&self) -> Result<f64, Error> {
        let (rows, columns) = self.shape.as_column();
        Error::check_limit(
            "shorter side of the matrix",
            rows.min(columns),
            MAX_SHORT_SIDE,
        )?;
        let (reals, n) = (reals(&self.values())?, self.ring().degree());
        Ok(embedding::operator_norm(&reals, rows, columns, n))
    }
}
