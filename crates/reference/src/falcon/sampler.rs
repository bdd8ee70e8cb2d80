//! Section 3.9.3: Gaussians over the integers.

use std::f64::consts::LN_2;

const SIGMA_MAX: f64 = 1.8205;

/// The reverse cumulative distribution of Table 3.1, times 2^72.
const RCDT: [u128; 18] = [
    3024686241123004913666,
    1564742784480091954050,
    636254429462080897535,
    199560484645026482916,
    47667343854657281903,
    8595902006365044063,
    1163297957344668388,
    117656387352093658,
    8867391802663976,
    496969357462633,
    20680885154299,
    638331848991,
    14602316184,
    247426747,
    3104126,
    28824,
    198,
    1,
];

/// The polynomial of ApproxExp, leading coefficient first, times 2^63.
const EXPONENTIAL: [u128; 13] = [
    0x00000004741183a3,
    0x00000036548cfc06,
    0x0000024fdcbf140a,
    0x0000171d939de045,
    0x0000d00cf58f6f84,
    0x000680681cf796e3,
    0x002d82d8305b0fea,
    0x011111110e066fd0,
    0x0555555555070f00,
    0x155555555581ff00,
    0x400000000002b400,
    0x7fffffffffff4800,
    0x8000000000000000,
];

/// Algorithm 12.
fn base_sampler(random_byte: &mut dyn FnMut() -> u8) -> i64 {
    let u = (0..9).fold(0, |u, _| u << 8 | random_byte() as u128);
    RCDT.iter().filter(|&&entry| u < entry).count() as i64
}

/// Algorithm 13: about `2^63 ccs exp(-x)`.
fn approx_exp(x: f64, ccs: f64) -> u128 {
    let times = |real: f64, y: u128| ((real * 2f64.powi(63)) as u128 * y) >> 63;
    times(ccs, EXPONENTIAL.iter().fold(0, |y, c| c - times(x, y)))
}

/// Algorithm 14: true with probability about `ccs exp(-x)`.
fn ber_exp(x: f64, ccs: f64, random_byte: &mut dyn FnMut() -> u8) -> bool {
    let s = (x / LN_2).floor().max(0.0);
    let z = (2 * approx_exp(x - s * LN_2, ccs) - 1) >> (s as u32).min(63);
    let bytes = (z as u64).to_be_bytes().into_iter();
    let mut comparisons = bytes.map(|byte| random_byte().cmp(&byte));
    comparisons
        .find(|order| order.is_ne())
        .is_some_and(|order| order.is_lt())
}

/// Algorithm 15.
pub fn sampler_z(mu: f64, sigma: f64, sigma_min: f64, random_byte: &mut dyn FnMut() -> u8) -> i64 {
    let r = mu - mu.floor();
    loop {
        let z0 = base_sampler(random_byte);
        let b = i64::from(random_byte() & 1);
        let z = b + (2 * b - 1) * z0;
        let x = ((z as f64 - r) / sigma).powi(2) / 2.0 - (z0 as f64 / SIGMA_MAX).powi(2) / 2.0;
        if ber_exp(x, sigma_min / sigma, random_byte) {
            return z + mu.floor() as i64;
        }
    }
}
