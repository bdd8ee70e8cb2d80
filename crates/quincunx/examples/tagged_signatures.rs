//! A small scheme on `Trapdoor`: signatures under a row that depends on a tag.
//!
//! One trapdoor for A signs under every extended row [A | B], and here B is derived from a tag such
//! as a date. A signature for one tag is useless for another. This shows the API; the scheme and its
//! parameters have had no analysis.

use quincunx::trapdoor::{Parameters, PublicRow};
use quincunx::{Error, Poly, Ring, Rng, Trapdoor};
use sha2::{Digest, Sha256};

struct Signature {
    salt: [u8; 32],
    x: Vec<Poly>,
}

/// A uniform element that depends on each field.
fn hash_to_ring(ring: &Ring, fields: &[&[u8]]) -> Poly {
    let mut hash = Sha256::new();
    for field in fields {
        hash.update((field.len() as u64).to_le_bytes());
        hash.update(field);
    }
    ring.uniform(&mut Rng::from_seed(&hash.finalize().into()))
}

fn sign(key: &Trapdoor, tag: &[u8], message: &[u8], rng: &mut Rng) -> Result<Signature, Error> {
    // Without a fresh salt, two signatures on one message would give a short vector of the kernel.
    let mut salt = [0; 32];
    rng.fill_bytes(&mut salt);
    let b = hash_to_ring(key.ring(), &[b"tag", tag]);
    let u = hash_to_ring(key.ring(), &[b"message", &salt, tag, message]);
    Ok(Signature {
        salt,
        x: key.preimage_extended(&[b], &u, rng)?,
    })
}

fn verify(a: &PublicRow, tag: &[u8], message: &[u8], signature: &Signature) -> Result<bool, Error> {
    let Some((for_b, for_a)) = signature.x.split_last() else {
        return Ok(false);
    };
    let b = hash_to_ring(a.ring(), &[b"tag", tag]);
    let u = hash_to_ring(a.ring(), &[b"message", &signature.salt, tag, message]);

    // Without this check, x = (u, 0, ..., 0) would pass.
    let norm_squared: f64 = signature.x.iter().map(|x| x.norm_squared().to_f64()).sum();
    let expected = (signature.x.len() * a.ring().degree()) as f64 * a.sigma().powi(2);
    Ok(norm_squared <= 1.21 * expected && (&b * for_b + a.apply(for_a)?)? == u)
}

fn main() -> Result<(), Error> {
    let mut rng = Rng::from_system()?;
    let ring = Ring::new(1024, 134_215_681)?;
    let key = Trapdoor::generate(&ring, &Parameters::new(16), &mut rng)?;
    let public = PublicRow::from_bytes(&key.public_row().to_bytes())?;

    let signature = sign(&key, b"Monday", b"attack at dawn", &mut rng)?;
    assert!(verify(&public, b"Monday", b"attack at dawn", &signature)?);
    assert!(!verify(&public, b"Tuesday", b"attack at dawn", &signature)?);
    assert!(!verify(&public, b"Monday", b"attack at dusk", &signature)?);
    println!(
        "A signature of {} ring elements verifies for its tag and message only.",
        signature.x.len()
    );
    Ok(())
}

#[test]
fn the_example_runs() {
    main().unwrap();
}
