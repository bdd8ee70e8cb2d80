//! FIPS 204, without HashML-DSA.

mod encoding;
mod parameters;
mod ring;
mod rounding;
mod sampling;

pub use encoding::{bit_pack, bit_unpack, packed_len, simple_bit_pack, simple_bit_unpack};
pub use parameters::{D, ML_DSA_44, ML_DSA_65, ML_DSA_87, Parameters};
pub use ring::{Poly, Q, add, centred, inverse_ntt, multiply_ntts, norm, ntt, sub};
pub use rounding::{decompose, high_bits, low_bits, make_hint, power2round, use_hint};
pub use sampling::{rej_bounded_coefficients, rej_ntt_coefficients, sample_in_ball_from};

use crate::sha3::shake256;
use encoding::{hint_bit_pack, hint_bit_unpack};
use ring::{map, matrix_times, scalar_times, zip};
use sampling::{expand_a, expand_mask, expand_s, sample_in_ball};

const T1_MAX: i32 = (1 << (23 - D)) - 1;
const T0_MAX: i32 = 1 << (D - 1);

/// The output of [`keygen`].
#[derive(Debug, PartialEq, Eq)]
pub struct KeyPair {
    pub pk: Vec<u8>,
    pub sk: Vec<u8>,
}

/// Algorithm 6, with Algorithms 22 and 24.
pub fn keygen(set: Parameters, xi: &[u8]) -> KeyPair {
    let seeds = shake256(&[xi, &[set.k as u8, set.l as u8]].concat(), 128);
    let (rho, rho_prime, key) = (&seeds[..32], &seeds[32..96], &seeds[96..]);
    keys_of_secrets(set, rho, key, &expand_s(set, rho_prime))
}

/// Algorithm 6 from line 5 on, where `s` is s₁ and then s₂.
pub fn keys_of_secrets(set: Parameters, rho: &[u8], key: &[u8], s: &[[i32; 256]]) -> KeyPair {
    let (s1, s2) = s.split_at(set.l);
    let t = zip(&matrix_times(&expand_a(set, rho), s1), s2, |a, b| a + b);
    let (t1, t0) = (map(&t, |t| power2round(t).0), map(&t, |t| power2round(t).1));
    let pk = [rho, &simple_bit_pack(&t1, T1_MAX)].concat();
    let (s, t0) = (
        bit_pack(s, set.eta, set.eta),
        bit_pack(&t0, T0_MAX - 1, T0_MAX),
    );
    let sk = [rho, key, &shake256(&pk, 64), &s, &t0].concat();
    KeyPair { pk, sk }
}

/// M′ (Algorithm 2, line 10).
pub fn format_message(message: &[u8], context: &[u8]) -> Vec<u8> {
    let len = u8::try_from(context.len()).expect("a context has at most 255 bytes");
    [&[0, len], context, message].concat()
}

/// μ (Algorithm 7, line 6).
pub fn mu(tr: &[u8], m_prime: &[u8]) -> Vec<u8> {
    shake256(&[tr, m_prime].concat(), 64)
}

/// Algorithm 7, with Algorithms 25 and 26.
pub fn sign(set: Parameters, sk: &[u8], m_prime: &[u8], rnd: &[u8]) -> Vec<u8> {
    let Parameters {
        gamma1,
        gamma2,
        eta,
        beta,
        ..
    } = set;
    let (rho, key, tr) = (&sk[..32], &sk[32..64], &sk[64..128]);
    let (s, t0) = sk[128..].split_at((set.l + set.k) * packed_len(2 * eta));
    let (s, t0) = (bit_unpack(s, eta, eta), bit_unpack(t0, T0_MAX - 1, T0_MAX));
    let (s1, s2) = s.split_at(set.l);
    let a_hat = expand_a(set, rho);
    let mu = mu(tr, m_prime);
    let rho_double_prime = shake256(&[key, rnd, &mu].concat(), 64);

    let attempt = |kappa| {
        let y = expand_mask(set, &rho_double_prime, kappa);
        let w = matrix_times(&a_hat, &y);
        let c_tilde = commitment_hash(set, &mu, &map(&w, |w| high_bits(gamma2, w)));
        let c = sample_in_ball(&c_tilde, set.tau);
        let z = zip(&y, &scalar_times(&c, s1), |y, cs1| centred(y + cs1, Q));
        let r = zip(&w, &scalar_times(&c, s2), |w, cs2| w - cs2);
        let r0 = map(&r, |r| low_bits(gamma2, r));
        if norm(&z) >= gamma1 - beta || norm(&r0) >= gamma2 - beta {
            return None;
        }
        let ct0 = scalar_times(&c, &t0);
        let h = zip(&ct0, &r, |ct0, r| make_hint(gamma2, -ct0, r + ct0));
        let ones: i32 = h.as_flattened().iter().sum();
        if norm(&ct0) >= gamma2 || ones as usize > set.omega {
            return None;
        }
        Some(
            [
                c_tilde,
                bit_pack(&z, gamma1 - 1, gamma1),
                hint_bit_pack(&h, set.omega),
            ]
            .concat(),
        )
    };
    (0..1 << 16)
        .step_by(set.l)
        .find_map(attempt)
        .expect("an attempt succeeds")
}

/// Algorithm 8, with Algorithms 23 and 27.
pub fn verify(set: Parameters, pk: &[u8], m_prime: &[u8], signature: &[u8]) -> bool {
    let (rho, t1) = (&pk[..32], simple_bit_unpack(&pk[32..], T1_MAX));
    let (c_tilde, rest) = signature.split_at(set.lambda / 4);
    let (z, h) = rest.split_at(set.l * packed_len(2 * set.gamma1 - 1));
    let z = bit_unpack(z, set.gamma1 - 1, set.gamma1);
    let Some(h) = hint_bit_unpack(h, set.omega) else {
        return false;
    };
    let mu = mu(&shake256(pk, 64), m_prime);
    let ct1 = scalar_times(&sample_in_ball(c_tilde, set.tau), &map(&t1, |t1| t1 << D));
    let w_approx = zip(&matrix_times(&expand_a(set, rho), &z), &ct1, |az, ct1| {
        az - ct1
    });
    let w1 = zip(&h, &w_approx, |h, w| use_hint(set.gamma2, h, w));
    norm(&z) < set.gamma1 - set.beta && c_tilde == commitment_hash(set, &mu, &w1)
}

/// H(μ ‖ w1Encode(w₁), λ/4), with Algorithm 28.
fn commitment_hash(set: Parameters, mu: &[u8], w1: &[Poly]) -> Vec<u8> {
    let encoded = simple_bit_pack(w1, (Q - 1) / (2 * set.gamma2) - 1);
    shake256(&[mu, &encoded].concat(), set.lambda / 4)
}
