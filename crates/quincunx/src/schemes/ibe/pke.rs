//! Dual Regev encryption of 32 bytes. Call these inside a scope.

use super::{K, N, Q, Q_BITS, SET};
use crate::hash::stream::{Cipher, Stream};
use crate::kernel::ct::opaque_word;
use crate::sample::draw;
use crate::schemes::trapdoor_set::packing::{pack, pack_element, residues, unpack};
use crate::toolkit::buffers::Wiped;
use crate::{NttPoly, Poly};

/// Of w, each e_i and e'.
const ETA: u32 = 2;
const MESSAGE_BITS: usize = 256;
const V_BITS: usize = 6;
const ELEMENT_LEN: usize = N * Q_BITS / 8;
/// A ciphertext is c_1 to c_(k+1), and then v.
pub const V_START: usize = (K + 1) * ELEMENT_LEN;
pub const V_LEN: usize = MESSAGE_BITS * V_BITS / 8;

const ONE_RING: &str = "the set has one ring";

/// `c_i = A_i w + e_i`, and `v = u w + e' + floor(q/2) m`, rounded.
pub fn encrypt(
    ciphertext: &mut [u8],
    row: &[NttPoly],
    u_hat: &NttPoly,
    m: &[u8; 32],
    coins: &[u8; 32],
) {
    let (stream, mut noise) = (&mut Stream::new(Cipher::Aes256Ctr, coins), Wiped::zeros(N));
    let mut w_hat = NttPoly::zero(u_hat.ring());
    draw::binomial(stream, &mut noise, ETA);
    w_hat.assign_small(&noise, ETA.into());
    let times_w_plus = |factor: &NttPoly, addend: &[i64]| -> Poly {
        let product = (factor * &w_hat).expect(ONE_RING).inverse_ntt();
        (product + &SET.element(addend)).expect(ONE_RING)
    };

    for (i, a_hat) in row.iter().enumerate() {
        draw::binomial(stream, &mut noise, ETA);
        pack_element::<Q_BITS>(
            &mut ciphertext[i * ELEMENT_LEN..],
            &times_w_plus(a_hat, &noise),
        );
    }

    // Coefficients past the message's are dropped, so what is added to them does not matter.
    draw::binomial(stream, &mut noise[..MESSAGE_BITS], ETA);
    for (j, x) in noise[..MESSAGE_BITS].iter_mut().enumerate() {
        let mask = opaque_word(u64::from(m[j / 8] >> (j % 8) & 1).wrapping_neg());
        *x = x.wrapping_add(mask as i64 & i64::from(Q / 2));
    }
    let v = &mut residues(&times_w_plus(u_hat, &noise))[..MESSAGE_BITS];
    v.iter_mut().for_each(|x| *x = compress::<V_BITS>(*x));
    pack::<V_BITS>(&mut ciphertext[V_START..], v);
}

/// Rounds `v - (x_1 c_1 + ... + x_(k+1) c_(k+1))`.
pub fn decrypt(x_hat: &[NttPoly], ciphertext: &[u8]) -> [u8; 32] {
    let (ring, q) = (x_hat[0].ring(), i64::from(Q));
    let (mut sum, mut c_hat, mut fields) =
        (NttPoly::zero(ring), NttPoly::zero(ring), Wiped::zeros(N));
    for (i, x_hat) in x_hat.iter().enumerate() {
        unpack::<Q_BITS>(&mut fields, &ciphertext[i * ELEMENT_LEN..]);
        // Re-encryption never writes a field of q or more, so any residue can stand for one.
        fields.iter_mut().for_each(|c| *c = (*c).min(q - 1));
        c_hat.assign_small(&fields, (Q - 1).into());
        sum.add_product_in_place(x_hat, &c_hat).expect(ONE_RING);
    }
    let (sum, v, mut m) = (
        residues(&sum.inverse_ntt()),
        &mut fields[..MESSAGE_BITS],
        [0; 32],
    );
    unpack::<V_BITS>(v, &ciphertext[V_START..]);
    for (j, (&v, &sum)) in v.iter().zip(sum.iter()).enumerate() {
        let v = (v * q + (1 << (V_BITS - 1))) >> V_BITS;
        m[j / 8] |= (compress::<1>((v + q).wrapping_sub(sum)) as u8) << (j % 8);
    }
    m
}

/// `round(2^BITS x / q) mod 2^BITS`, for `0 <= 2^BITS x <= 2^34`.
fn compress<const BITS: usize>(x: i64) -> i64 {
    // This exceeds 2^63 / q by less than 1, so the quotient of a numerator below 2^35 is exact.
    const RECIPROCAL: u128 = (1u128 << 63).div_ceil(Q as u128);
    let numerator = ((x as u64) << BITS).wrapping_add((Q / 2).into());
    (u128::from(numerator).wrapping_mul(RECIPROCAL) >> 63) as i64 & ((1 << BITS) - 1)
}

#[cfg(test)]
mod tests {
    use super::{Q, compress};

    #[test]
    fn compression_is_exact_on_both_sides_of_every_step() {
        let q = i64::from(Q);
        for step in 0..64 {
            let last = (2 * step + 1) * q / 128;
            assert_eq!(compress::<6>(last), step);
            assert_eq!(compress::<6>(last + 1), (step + 1) % 64);
        }
        for step in 0..4 {
            let last = (2 * step + 1) * q / 4;
            assert_eq!(compress::<1>(last), step % 2);
            assert_eq!(compress::<1>(last + 1), (step + 1) % 2);
        }
    }
}
