//! K-PKE (section 5), on streams that the caller has already squeezed.

use super::parameters::Set;
use super::streams::{Matrix, Noise, Xof, sample_ntt};
use crate::Error;
use crate::kernel::ct::declassify_bit;
use crate::kernel::q3329::{ENCODED_LEN, Factor, Kernels, NttPoly, Poly, Q};

/// What encryption needs of ek_PKE: the results of Algorithm 14, lines 2-8.
#[derive(Clone, Copy)]
pub struct EncryptionKey<const K: usize> {
    pub t_hat: [NttPoly; K],
    pub a_hat_transposed: [[NttPoly; K]; K],
}

impl<const K: usize> EncryptionKey<K> {
    pub const ZERO: Self = Self {
        t_hat: [NttPoly::ZERO; K],
        a_hat_transposed: [[NttPoly::ZERO; K]; K],
    };

    /// Algorithm 14, lines 4-8.
    pub fn sample_matrix(&mut self, transposed: &Matrix<K>) {
        sample_ntt(
            self.a_hat_transposed.as_flattened_mut(),
            transposed.0.as_flattened(),
        );
    }

    /// Algorithm 14.
    pub fn encrypt(&self, c: &mut [u8], m: &[u8; 32], noise: &Noise<K>) {
        let kernels = Kernels::selected();
        let (eta1, eta2) = (Set::<K>::ETA1, Set::<K>::ETA2);
        let (c1, c2) = c.split_at_mut(Set::<K>::C1_LEN);
        let (mut sum, mut mu) = (Poly::ZERO, Poly::ZERO);

        let mut y_hat = [Factor::ZERO; K];
        for (i, y_hat) in y_hat.iter_mut().enumerate() {
            kernels.sample_cbd(&mut sum, noise.prf(eta1, i)); // line 10
            kernels.ntt_factor(y_hat, &sum); // line 18
        }
        for i in 0..K {
            kernels.inverse_inner_product(&mut sum, &self.a_hat_transposed[i], &y_hat);
            kernels.add_cbd(&mut sum, noise.prf(eta2, K + i)); // lines 14 and 19: u[i]
            let width = 32 * Set::<K>::DU;
            kernels.compress(&mut c1[i * width..][..width], &sum); // line 22
        }
        kernels.decompress(&mut mu, m); // line 20
        kernels.inverse_inner_product(&mut sum, &self.t_hat, &y_hat);
        kernels.add_cbd(&mut sum, noise.prf(eta2, 2 * K));
        sum += &mu; // lines 17 and 21: v
        kernels.compress(c2, &sum); // line 23
    }
}

/// Algorithm 15.
pub fn decrypt<const K: usize>(s_hat: &[NttPoly; K], c: &[u8]) -> [u8; 32] {
    let kernels = Kernels::selected();
    let (c1, c2) = c.split_at(Set::<K>::C1_LEN); // lines 1-2
    let (mut w, mut term) = (Poly::ZERO, Poly::ZERO);

    let mut u_hat = [Factor::ZERO; K];
    for (u_hat, bytes) in u_hat.iter_mut().zip(c1.chunks_exact(32 * Set::<K>::DU)) {
        kernels.decompress(&mut term, bytes); // line 3
        kernels.ntt_factor(u_hat, &term);
    }
    kernels.decompress(&mut w, c2); // line 4
    kernels.inverse_inner_product(&mut term, s_hat, &u_hat);
    w -= &term; // line 6
    let mut m = [0; 32];
    kernels.compress(&mut m, &w); // line 7
    m
}

/// Algorithm 13 from line 8 on, a row at a time, so that hashing ek can start after the first.
pub struct KeyGeneration<const K: usize> {
    s_hat: [Factor; K],
    /// The latest row of Â and entry of t̂.
    pub a_hat_row: [NttPoly; K],
    pub t_hat_entry: NttPoly,
}

impl<const K: usize> KeyGeneration<K> {
    pub const NEW: Self = Self {
        s_hat: [Factor::ZERO; K],
        a_hat_row: [NttPoly::ZERO; K],
        t_hat_entry: NttPoly::ZERO,
    };

    /// Computes ŝ, and writes dk_PKE. This comes before any row.
    pub fn secret(&mut self, dk_pke: &mut [u8], noise: &Noise<K>) {
        let kernels = Kernels::selected();
        let (mut s, mut s_hat) = (Poly::ZERO, NttPoly::ZERO);
        for (i, encoded) in dk_pke.as_chunks_mut().0.iter_mut().enumerate() {
            kernels.sample_cbd(&mut s, noise.prf(Set::<K>::ETA1, i)); // line 9
            kernels.ntt(&mut s_hat, &s); // line 16
            kernels.encode(encoded, &s_hat); // line 20
            kernels.factor(&mut self.s_hat[i], &s_hat);
        }
    }

    /// Computes t̂\[i\] from the streams of row `i`, and writes it into `ek`.
    pub fn row(&mut self, ek: &mut [u8], i: usize, streams: &[Xof; K], noise: &Noise<K>) {
        let kernels = Kernels::selected();
        let mut e = Poly::ZERO;
        sample_ntt(&mut self.a_hat_row, streams); // line 5
        kernels.sample_cbd(&mut e, noise.prf(Set::<K>::ETA1, K + i)); // line 13
        kernels.ntt(&mut self.t_hat_entry, &e); // line 17
        kernels.add_inner_product(&mut self.t_hat_entry, &self.a_hat_row, &self.s_hat); // line 18
        kernels.encode(&mut ek.as_chunks_mut().0[i], &self.t_hat_entry); // line 19
    }
}

/// ByteEncode₁₂ of a vector, into the start of `bytes`.
pub fn encode(bytes: &mut [u8], vector: &[NttPoly]) {
    for (bytes, poly) in bytes.as_chunks_mut().0.iter_mut().zip(vector) {
        Kernels::selected().encode(bytes, poly);
    }
}

/// ByteDecode₁₂ of a vector from the start of `bytes`, with the modulus check of section 7.2.
pub fn decode(vector: &mut [NttPoly], bytes: &[u8], what: &'static str) -> Result<(), Error> {
    let mut in_range = true;
    for (poly, bytes) in vector.iter_mut().zip(bytes.as_chunks::<ENCODED_LEN>().0) {
        in_range &= Kernels::selected().decode(poly, bytes);
    }
    // Every real key passes, so the bit says nothing about one.
    if !declassify_bit(in_range) {
        return Err(Error::OutOfRange {
            what,
            modulus: Q as u32,
        });
    }
    Ok(())
}
