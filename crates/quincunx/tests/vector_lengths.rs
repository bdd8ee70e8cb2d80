//! Threads at different SVE vector lengths share keys, rings and transformed polynomials.
//!
//! Every thread makes each object and uses those of all the others, so nothing that is stored may
//! depend on the length at which it was made.
#![cfg(all(target_arch = "aarch64", target_os = "linux"))]
#![cfg(all(feature = "ml-kem", feature = "ml-dsa"))]
#![cfg(all(feature = "ring", feature = "getrandom"))]
#![allow(unsafe_code)]

use std::thread;

use quincunx::{NttPoly, Poly, Ring, Rng, ml_dsa_44, ml_kem_768};

const BITS: [usize; 6] = [128, 256, 384, 512, 1024, 2048];
/// The paper's ring, a larger one, and one whose products need another modulus.
const RINGS: [(usize, u64); 3] = [(256, 7681), (1024, 12289), (256, 3329)];

/// Asks Linux to give this thread vectors of `bits` bits, and says whether it got that length.
fn set_length(bits: usize) -> bool {
    const PR_SVE_SET_VL: libc::c_int = 50;
    const PR_SVE_VL_LEN_MASK: libc::c_int = 0xffff;
    // SAFETY: no frame of this thread holds a scalable vector across the call.
    let setting = unsafe { libc::prctl(PR_SVE_SET_VL, bits / 8, 0usize, 0usize, 0usize) };
    setting >= 0 && (setting & PR_SVE_VL_LEN_MASK) as usize == bits / 8
}

/// Runs `work` on one thread for each of `lengths`, all at once.
fn at_each<T: Send>(lengths: &[usize], work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let run = |bits| {
        assert!(set_length(bits), "{bits} bits");
        work(bits)
    };
    thread::scope(|scope| {
        let threads = Vec::from_iter(lengths.iter().map(|&bits| scope.spawn(move || run(bits))));
        Vec::from_iter(threads.into_iter().map(|thread| thread.join().unwrap()))
    })
}

/// Those of `BITS` that this CPU has, if there are two or more and the back end uses them.
fn lengths() -> Option<Vec<usize>> {
    let probe = thread::spawn(|| BITS.into_iter().filter(|&bits| set_length(bits)).collect());
    let (lengths, backend): (Vec<_>, _) = (probe.join().unwrap(), quincunx::backend().unwrap());
    if std::env::var_os("QUINCUNX_EXPECT_EVERY_LENGTH").is_some() {
        assert_eq!((&lengths[..], backend), (&BITS[..], "sve"));
    }
    if lengths.len() < 2 || backend != "sve" {
        testdata::note(format!(
            "not run: it needs the sve back end and two lengths, but has {backend} and {lengths:?}"
        ));
        return None;
    }
    Some(lengths)
}

#[test]
fn threads_share_ml_kem_keys() {
    let Some(lengths) = lengths() else { return };
    let keys = at_each(&lengths, |_| {
        ml_kem_768::DecapsulationKey::from_seed(&[1; 64])
    });
    let public = keys[0].encapsulation_key().to_bytes();
    let sent = ml_kem_768::hazmat::encapsulate(&public, &[2; 32]).unwrap();
    at_each(&lengths, |bits| {
        for (key, made_at) in keys.iter().zip(&lengths) {
            let place = format!("made at {made_at} bits, used at {bits}");
            assert!(key.encapsulation_key().to_bytes() == public, "{place}");
            // Decapsulation encrypts again, so it uses the key's matrix too.
            assert!(
                key.decapsulate(&sent.ciphertext) == sent.shared_secret,
                "{place}"
            );
        }
    });
}

#[test]
fn threads_share_ml_dsa_keys() {
    let Some(lengths) = lengths() else { return };
    let keys = at_each(&lengths, |_| ml_dsa_44::SigningKey::from_seed(&[3; 32]));
    let expected = keys[0].sign_deterministic(b"message", b"").unwrap();
    at_each(&lengths, |bits| {
        for (key, made_at) in keys.iter().zip(&lengths) {
            let place = format!("made at {made_at} bits, used at {bits}");
            let signature = key.sign_deterministic(b"message", b"").unwrap();
            assert!(signature == expected, "{place}");
            let verdict = key.verifying_key().verify(b"message", b"", &signature);
            assert_eq!(verdict, Ok(()), "{place}");
        }
    });
}

/// The product in Z_q[x]/(x^n + 1).
fn schoolbook(a: &Poly, b: &Poly, q: u64) -> Vec<u64> {
    let (a, b) = (a.coefficients(), b.coefficients());
    let (n, mut product) = (a.len(), vec![0; a.len()]);
    for (i, x) in a.iter().enumerate() {
        for (j, y) in b.iter().enumerate() {
            match (i + j).checked_sub(n) {
                None => product[i + j] += x * y,
                Some(wrapped) => product[wrapped] += x * (q - y),
            }
        }
    }
    product.into_iter().map(|sum| sum % q).collect()
}

#[test]
fn threads_share_rings_and_transformed_polynomials() {
    let Some(lengths) = lengths() else { return };
    for (n, q) in RINGS {
        let factors = |ring: &Ring| [4, 5].map(|i| ring.uniform(&mut Rng::from_seed(&[i; 32])));
        let made: Vec<(Ring, NttPoly)> = at_each(&lengths, |_| {
            let ring = Ring::new(n, q).unwrap();
            let a_hat = factors(&ring)[0].ntt();
            (ring, a_hat)
        });
        let [a, b] = factors(&made[0].0);
        let expected = schoolbook(&a, &b, q);
        at_each(&lengths, |bits| {
            for ((ring, a_hat), made_at) in made.iter().zip(&lengths) {
                let place = format!("q = {q}, made at {made_at} bits, used at {bits}");
                assert!(a_hat.inverse_ntt() == a, "{place}");
                let mut product = factors(ring)[1].ntt();
                product.mul_in_place(a_hat).unwrap();
                assert!(product.inverse_ntt().coefficients() == expected, "{place}");
            }
        });
    }
}
