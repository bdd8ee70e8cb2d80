//! A small scheme on `Ring`: Lyubashevsky's signatures, by Fiat-Shamir with aborts.
//!
//! The public key is t = A s, for a short s and A = [A' | I]. A signature proves knowledge of s. This
//! shows the API; the parameters have had no analysis, so use ML-DSA to protect data.

use quincunx::sample::{Signs, WeightMethod};
use quincunx::{Error, NttPoly, Poly, Ring, Rng};
use sha2::{Digest, Sha256};

/// A' has this many rows and columns.
const RANK: usize = 4;
/// The coefficients of s are at most this in size, and those of a mask at most `GAMMA`.
const ETA: u64 = 2;
const GAMMA: u64 = 1 << 19;
/// The nonzero coefficients of a challenge c.
const WEIGHT: usize = 39;
/// No coefficient of c s is over `WEIGHT * ETA`, so those of z that are within this bound are
/// uniform, whatever s is.
const BOUND: u64 = GAMMA - WEIGHT as u64 * ETA;

struct PublicKey {
    ring: Ring,
    /// The rows of A', transformed once since they are used often.
    a: Vec<Vec<NttPoly>>,
    t: Vec<Poly>,
}

struct Signature {
    c: Poly,
    z: Vec<Poly>,
}

fn short_vector(ring: &Ring, bound: u64, rng: &mut Rng) -> Result<Vec<Poly>, Error> {
    (0..2 * RANK).map(|_| ring.bounded(bound, rng)).collect()
}

fn is_short(z: &[Poly]) -> bool {
    z.iter().all(|z| z.max_norm() <= BOUND.into())
}

/// [A' | I] x.
fn apply(a: &[Vec<NttPoly>], x: &[Poly]) -> Result<Vec<Poly>, Error> {
    let (left, right) = x.split_at(RANK);
    let left: Vec<_> = left.iter().map(Poly::ntt).collect();
    let rows = a.iter().zip(right);
    rows.map(|(row, x)| NttPoly::inner_product(row, &left)?.inverse_ntt() + x)
        .collect()
}

fn challenge(key: &PublicKey, w: &[Poly], message: &[u8]) -> Result<Poly, Error> {
    let mut hash = Sha256::new();
    for element in key.t.iter().chain(w) {
        hash.update(element.to_bytes());
    }
    let rng = &mut Rng::from_seed(&hash.chain_update(message).finalize().into());
    key.ring
        .fixed_weight(WEIGHT, Signs::Random, WeightMethod::Sorting, rng)
}

fn generate(rng: &mut Rng) -> Result<(PublicKey, Vec<Poly>), Error> {
    let ring = Ring::new(256, 8_380_417)?;
    let row = |_| (0..RANK).map(|_| ring.uniform(rng).ntt()).collect();
    let a: Vec<_> = (0..RANK).map(row).collect();
    let s = short_vector(&ring, ETA, rng)?;
    let t = apply(&a, &s)?;
    Ok((PublicKey { ring, a, t }, s))
}

fn sign(key: &PublicKey, s: &[Poly], message: &[u8], rng: &mut Rng) -> Result<Signature, Error> {
    // About three attempts in four succeed.
    loop {
        let y = short_vector(&key.ring, GAMMA, rng)?;
        let c = challenge(key, &apply(&key.a, &y)?, message)?;
        let z = y.into_iter().zip(s).map(|(y, s)| y + &c * s);
        let z = z.collect::<Result<Vec<_>, _>>()?;
        if is_short(&z) {
            return Ok(Signature { c, z });
        }
    }
}

fn verify(key: &PublicKey, message: &[u8], Signature { c, z }: &Signature) -> Result<bool, Error> {
    // Without this check, anyone could solve A z = w + c t.
    if z.len() != 2 * RANK || !is_short(z) {
        return Ok(false);
    }
    let w = apply(&key.a, z)?.into_iter().zip(&key.t);
    let w = w.map(|(image, t)| image - c * t);
    Ok(challenge(key, &w.collect::<Result<Vec<_>, _>>()?, message)? == *c)
}

fn main() -> Result<(), Error> {
    let rng = &mut Rng::from_system()?;
    let ((key, s), (other, _)) = (generate(rng)?, generate(rng)?);
    let signature = sign(&key, &s, b"attack at dawn", rng)?;
    assert!(verify(&key, b"attack at dawn", &signature)?);
    assert!(!verify(&key, b"attack at dusk", &signature)?);
    assert!(!verify(&other, b"attack at dawn", &signature)?);
    println!("The signature verifies for its key and message only.");
    Ok(())
}

#[test]
fn the_example_runs() {
    main().unwrap();
}
