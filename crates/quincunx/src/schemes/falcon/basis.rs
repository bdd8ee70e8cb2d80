//! A private key's basis `[[g, -f], [G, -F]]`, and the checks that make it one.

use super::encoding;
use super::parameters::Parameters;
use super::spectrum::Spectrum;
use super::verify::Public;
use crate::Error;
use crate::kernel::ct::{declassify, declassify_bit};
use crate::kernel::falcon::{Kernels, Q};
use crate::toolkit::buffers::Wiped;

/// Division by f, modulo q.
pub struct Quotient {
    /// The transform of h = g / f.
    h: Wiped<i16>,
}

impl Quotient {
    /// `small` is f and then g. None if f has no inverse, which becomes public.
    pub fn new(small: &[i16]) -> Option<Self> {
        let (kernels, n) = (Kernels::selected(), small.len() / 2);
        let (mut transforms, mut h) = (Wiped::zeros(2 * n), Wiped::zeros(n));
        transforms.copy_from_slice(small);
        let (f, g) = transforms.split_at_mut(n);
        kernels.ntt(f);
        kernels.ntt(g);
        kernels.invert(&mut h, f);
        kernels.multiply(f, &h);
        // Each slot of f / f is 1, or 0.
        kernels.centre(f);
        kernels.multiply(&mut h, g);
        declassify_bit(kernels.squared_norm(f) == n as u64).then_some(Self { h })
    }

    /// Makes h public.
    pub fn publish(&self, public: &mut Public) {
        let h = &mut public.0.0[..self.h.len()];
        h.copy_from_slice(&self.h);
        // Which representative a slot has could tell more than h does.
        Kernels::selected().centre(h);
        declassify(h);
    }
}

/// The spectra of `[g, -f]`, and the diagonal of the Gram matrix's LDL*, which they alone fix.
pub struct FirstRow {
    pub g: Spectrum,
    pub minus_f: Spectrum,
    /// `f f* + g g*`.
    pub d00: Spectrum,
    /// The slots of `q² / d00`, as the Gram matrix has the determinant q².
    pub d11: Wiped<f64>,
}

impl FirstRow {
    /// `small` is f and then g.
    pub fn new(small: &[i16], set: &Parameters) -> Self {
        let minus_f = Spectrum::of(&small[..set.n], -1.0, set);
        let g = Spectrum::of(&small[set.n..], 1.0, set);
        let d00 = Spectrum::inner_product(&[[&g, &g], [&minus_f, &minus_f]]);
        let mut d11 = Wiped::zeros(set.n / 2);
        d11.fill(f64::from(Q) * f64::from(Q));
        Kernels::selected().divide(&mut d11, d00.real_parts());
        Self {
            g,
            minus_f,
            d00,
            d11,
        }
    }
}

/// The spectra of the basis, with its signs.
pub struct Basis {
    pub first: FirstRow,
    pub big_g: Spectrum,
    pub minus_big_f: Spectrum,
}

impl Basis {
    /// Reads and checks a private key, and derives its public key.
    pub fn decode(public: &mut Public, bytes: &[u8], set: &Parameters) -> Result<Self, Error> {
        let mut coefficients = Wiped::zeros(3 * set.n);
        let (small, big_f) = coefficients.split_at_mut(2 * set.n);
        encoding::decode_private(small, big_f, bytes, set)?;
        let quotient = Quotient::new(small).ok_or(Error::InconsistentKey {
            cause: "its f is not invertible modulo q",
        })?;
        let basis = Self::complete(FirstRow::new(small, set), big_f, &quotient, set)?;
        quotient.publish(public);
        Ok(basis)
    }

    /// Recovers G as `F h` modulo q (equation 3.35), and checks `f G - g F = q` over the integers.
    pub fn complete(
        first: FirstRow,
        big_f: &[i16],
        quotient: &Quotient,
        set: &Parameters,
    ) -> Result<Self, Error> {
        let (kernels, mut big_g) = (Kernels::selected(), Wiped::zeros(set.n));
        big_g.copy_from_slice(big_f);
        kernels.ntt(&mut big_g);
        kernels.multiply(&mut big_g, &quotient.h);
        kernels.inverse_ntt(&mut big_g);
        let basis = Self {
            first,
            big_g: Spectrum::of(&big_g, 1.0, set),
            minus_big_f: Spectrum::of(big_f, -1.0, set),
        };
        // An integer polynomial that is not zero has a slot of size 1 or more.
        let mut determinant = Spectrum::products(&[[&basis.first.g, &basis.minus_big_f]]);
        determinant.add_scaled(
            &Spectrum::products(&[[&basis.first.minus_f, &basis.big_g]]).0,
            -1.0,
        );
        let ((re, im), q) = (determinant.0.split_at(set.n / 2), f64::from(Q));
        match declassify_bit(
            within(re, q - 0.5, q + 0.5) & within(im, -0.5, 0.5) & encoding::fit(&big_g, 8),
        ) {
            true => Ok(basis),
            false => Err(Error::InconsistentKey {
                cause: "its basis does not solve the NTRU equation f G - g F = q with a short G",
            }),
        }
    }
}

/// Whether all values lie between the bounds. The answer is secret.
pub fn within(values: &[f64], least: f64, most: f64) -> bool {
    let signs = |all: u64, x: &f64| all | (x - least).to_bits() | (most - x).to_bits();
    values.iter().fold(0, signs) >> 63 == 0
}
