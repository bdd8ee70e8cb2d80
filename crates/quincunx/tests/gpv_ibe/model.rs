//! The hashes and layouts of `docs/formats.md`, a bit at a time, on another crate's SHAKE.

use quincunx::ibe_2048::UserKey;
use quincunx::{Poly, Ring};
use shake::{ExtendableOutput, Shake256, Update, XofReader};

pub struct Set {
    name: &'static str,
    pub n: usize,
    pub q: i64,
    pub bits: usize,
}

pub const GPV: Set = Set {
    name: "quincunx gpv-1024",
    n: 1024,
    q: 1_038_337,
    bits: 20,
};
pub const IBE: Set = Set {
    name: "quincunx ibe-2048",
    n: 2048,
    q: 268_369_921,
    bits: 28,
};

pub fn shake256(input: &[u8], len: usize) -> Vec<u8> {
    let (mut hasher, mut out) = (Shake256::default(), vec![0; len]);
    hasher.update(input);
    hasher.finalize_xof().read(&mut out);
    out
}

pub fn bits(bytes: &[u8]) -> impl Iterator<Item = i64> {
    bytes
        .iter()
        .flat_map(|&byte| (0..8).map(move |i| i64::from(byte >> i & 1)))
}

fn number(bits: impl Iterator<Item = i64>) -> i64 {
    bits.enumerate().map(|(i, bit)| bit << i).sum()
}

pub fn fields(bytes: &[u8], width: usize) -> Vec<i64> {
    let mut bits = bits(bytes);
    (0..8 * bytes.len() / width)
        .map(|_| number(bits.by_ref().take(width)))
        .collect()
}

pub fn signed_fields(bytes: &[u8], width: usize) -> Vec<i64> {
    fields(bytes, width)
        .iter()
        .map(|x| x - (x >> (width - 1) << width))
        .collect()
}

/// x_1 to x_6.
pub fn signature_values(signature: &[u8]) -> Vec<i64> {
    let mut bits = bits(&signature[40..]);
    let read = |_| {
        let (low, sign) = (number(bits.by_ref().take(11)), bits.next().unwrap());
        let high = bits.by_ref().take_while(|&bit| bit == 0).count() as i64;
        (2048 * high + low) * (1 - 2 * sign)
    };
    (0..6 * 1024).map(read).collect()
}

pub fn norm(x: &[i64]) -> f64 {
    x.iter().map(|&x| (x as f64).powi(2)).sum::<f64>().sqrt()
}

impl Set {
    pub fn ring(&self) -> Ring {
        Ring::new(self.n, self.q as u64).unwrap()
    }

    pub fn elements(&self, coefficients: &[i64]) -> Vec<Poly> {
        let ring = self.ring();
        coefficients
            .chunks(self.n)
            .map(|x| ring.poly(x).unwrap())
            .collect()
    }

    pub fn hash(&self, purpose: &str, fields: &[&[u8]], len: usize) -> Vec<u8> {
        let labels =
            [self.name, purpose].map(|label| [&[label.len() as u8], label.as_bytes()].concat());
        shake256(&[labels.concat(), fields.concat()].concat(), len)
    }

    pub fn hash_to_ring(&self, purpose: &str, input: &[&[u8]]) -> Poly {
        let mut candidates = fields(&self.hash(purpose, input, 4 * self.n), self.bits);
        candidates.retain(|&x| x < self.q);
        self.ring().poly(&candidates[..self.n]).unwrap()
    }

    pub fn key_digest(&self, public_key: &[u8]) -> Vec<u8> {
        self.hash("public key", &[public_key], 64)
    }

    /// A_1 to A_(k+1).
    pub fn row(&self, public_key: &[u8]) -> Vec<Poly> {
        let mut row = self.elements(&fields(&public_key[32..], self.bits));
        row.insert(0, self.hash_to_ring("a", &[&public_key[..32]]));
        row
    }

    /// All of the x with A x = u that ends in `tail`.
    pub fn complete(&self, public_key: &[u8], u: &Poly, tail: &[i64]) -> Vec<i64> {
        let image = Poly::inner_product(&self.row(public_key), &self.elements(tail)).unwrap();
        [&(u - image).unwrap().centered().unwrap(), tail].concat()
    }
}

pub fn bytes_of(key: &UserKey) -> Vec<u8> {
    key.to_bytes().to_vec()
}
