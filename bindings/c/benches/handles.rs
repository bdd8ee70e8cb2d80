//! What a call on a C handle costs over the same call on Rust's key object.
//!
//! The two sides take turns, and each call is timed alone. Signing repeats until it succeeds, so a
//! round compares the sides' quick calls, and not their means.

#![allow(unsafe_code)]

use std::hint::black_box;
use std::process::ExitCode;
use std::ptr;
use std::time::Instant;

use quincunx::{ml_dsa_65, ml_kem_768};
use quincunx_c::*;

const ROUNDS: usize = 41;
const CALLS: usize = 1000;
/// Well under the fifth of ML-DSA-65's signatures that succeed at once.
const QUANTILE: f64 = 0.05;
const TARGET_NS: f64 = 200.0;

fn quantile(mut values: Vec<f64>, fraction: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() as f64 * fraction) as usize]
}

/// Prints the medians over the rounds, and returns whether the target is met.
fn compare(name: &str, mut rust: impl FnMut(), mut c: impl FnMut() -> Status) -> bool {
    let mut c = || assert_eq!(c(), QUINCUNX_OK);
    let sides: [&mut dyn FnMut(); 2] = [&mut rust, &mut c];
    let rounds = [(); ROUNDS].map(|()| {
        let mut times = [Vec::with_capacity(CALLS), Vec::with_capacity(CALLS)];
        for side in [0, 1, 1, 0].into_iter().cycle().take(2 * CALLS) {
            let start = Instant::now();
            sides[side]();
            times[side].push(start.elapsed().as_nanos() as f64);
        }
        times.map(|times| quantile(times, QUANTILE))
    });
    let median = |of: fn([f64; 2]) -> f64| quantile(rounds.map(of).to_vec(), 0.5);
    let (base, extra) = (median(|[rust, _]| rust), median(|[rust, c]| c - rust));
    let ratio = median(|[rust, c]| c / rust);
    println!("{name:<24} Rust {base:>7.0} ns   C {extra:>+5.0} ns   ratio {ratio:.3}");
    extra <= TARGET_NS
}

fn handle(algorithm: Algorithm, seed: &[u8]) -> *mut Key {
    let mut key = ptr::null_mut();
    // SAFETY: the pointers are to a local and to a slice with its length.
    let status = unsafe {
        quincunx_key_import(
            &mut key,
            algorithm,
            QUINCUNX_SEED,
            seed.as_ptr(),
            seed.len(),
        )
    };
    assert_eq!(status, QUINCUNX_OK);
    key
}

fn kem() -> bool {
    let private = ml_kem_768::DecapsulationKey::from_seed(&[7; 64]);
    let (public, key) = (
        private.encapsulation_key(),
        handle(QUINCUNX_ML_KEM_768, &[7; 64]),
    );
    let sent = public.encapsulate().unwrap();
    let (mut ciphertext, mut secret) = (sent.ciphertext, [0; 32]);
    let (len, secret) = (ciphertext.len(), secret.as_mut_ptr());
    // SAFETY: each pointer comes with its array's length, and the handle is freed last.
    unsafe {
        let is_met = compare(
            "ml-kem-768 encapsulate",
            || drop(black_box(public.encapsulate().unwrap())),
            || quincunx_key_encapsulate(key, ciphertext.as_mut_ptr(), len, secret, 32),
        ) & compare(
            "ml-kem-768 decapsulate",
            || drop(black_box(private.decapsulate(&sent.ciphertext))),
            || quincunx_key_decapsulate(key, sent.ciphertext.as_ptr(), len, secret, 32),
        );
        quincunx_key_free(key);
        is_met
    }
}

fn signatures() -> bool {
    let private = ml_dsa_65::SigningKey::from_seed(&[7; 32]);
    let (public, key) = (
        private.verifying_key(),
        handle(QUINCUNX_ML_DSA_65, &[7; 32]),
    );
    let (message, none) = ([1; 32], ptr::null());
    let signed = private.sign(&message, b"").unwrap();
    let (mut room, mut written, len) = (signed, 0, signed.len());
    let (text, room) = (message.as_ptr(), room.as_mut_ptr());
    // SAFETY: each pointer comes with its array's length, and the handle is freed last.
    unsafe {
        let is_met = compare(
            "ml-dsa-65 sign",
            || assert!(black_box(&private.sign(&message, b"")).is_ok()),
            || quincunx_key_sign(key, text, 32, none, 0, room, len, &mut written),
        ) & compare(
            "ml-dsa-65 verify",
            || public.verify(&message, b"", &signed).unwrap(),
            || quincunx_key_verify(key, text, 32, none, 0, signed.as_ptr(), len),
        );
        quincunx_key_free(key);
        is_met
    }
}

fn main() -> ExitCode {
    if kem() & signatures() {
        return ExitCode::SUCCESS;
    }
    eprintln!("a handle costs over {TARGET_NS} ns more than Rust's key object");
    ExitCode::FAILURE
}
