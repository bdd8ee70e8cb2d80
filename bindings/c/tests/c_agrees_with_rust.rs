//! Each number in the header means the algorithm that it names, and none is missing.

#![allow(unsafe_code)]

use quincunx::keyfile::PrivateKey;
use quincunx_c::*;

fn from_header(name: &str) -> usize {
    let start = format!(
        "#define QUINCUNX_{} ",
        name.to_uppercase().replace('-', "_")
    );
    let mut lines = include_str!("../include/quincunx.h").lines();
    let value = lines.find_map(|line| line.strip_prefix(&start));
    value
        .unwrap_or_else(|| panic!("the header lacks {name}"))
        .parse()
        .unwrap()
}

fn buffer(algorithm: Algorithm, part: Part) -> Vec<u8> {
    let mut len = 0;
    // SAFETY: the pointer is to a local.
    let status = unsafe { quincunx_length(algorithm, part, &mut len) };
    assert_eq!(status, QUINCUNX_OK);
    vec![7; len]
}

#[test]
fn every_kem_and_signature_agrees() {
    let mut algorithms = quincunx::Algorithm::ALL.to_vec();
    algorithms.retain(|&algorithm| algorithm.name() != "ibe-2048");
    assert!(algorithms.len() >= 22);
    for algorithm in algorithms {
        let id = from_header(algorithm.name()) as Algorithm;
        let [seed, mut public, mut private] =
            [QUINCUNX_SEED, QUINCUNX_PUBLIC_KEY, QUINCUNX_PRIVATE_KEY].map(|part| buffer(id, part));
        // SAFETY: each pointer comes with its vector's length.
        let status = unsafe {
            quincunx_generate_from_seed(
                id,
                seed.as_ptr(),
                seed.len(),
                public.as_mut_ptr(),
                public.len(),
                private.as_mut_ptr(),
                private.len(),
            )
        };
        assert_eq!(status, QUINCUNX_OK);
        let key = PrivateKey::from_seed(algorithm, &seed).unwrap();
        assert_eq!(public, key.public_key().as_raw(), "{algorithm}");
        assert_eq!(private, key.as_raw(), "{algorithm}");
        match algorithm.ciphertext_len() {
            Some(_) => rust_decapsulates(id, &key),
            None => rust_verifies(id, &key),
        }
    }
}

fn rust_decapsulates(id: Algorithm, key: &PrivateKey) {
    let public = key.public_key().as_raw();
    let (mut ciphertext, mut secret) = (buffer(id, QUINCUNX_CIPHERTEXT), [0; 32]);
    // SAFETY: each pointer comes with its buffer's length.
    let status = unsafe {
        quincunx_encapsulate(
            id,
            public.as_ptr(),
            public.len(),
            ciphertext.as_mut_ptr(),
            ciphertext.len(),
            secret.as_mut_ptr(),
            secret.len(),
        )
    };
    assert_eq!(status, QUINCUNX_OK);
    assert_eq!(key.decapsulate(&ciphertext).unwrap()[..], secret);
}

fn rust_verifies(id: Algorithm, key: &PrivateKey) {
    let (private, message) = (key.as_raw(), b"message");
    let context: &[u8] = match id {
        QUINCUNX_FALCON_512 | QUINCUNX_FALCON_1024 => b"",
        _ => b"context",
    };
    let (mut signature, mut len) = (buffer(id, QUINCUNX_SIGNATURE), 0);
    // SAFETY: each pointer comes with its buffer's length.
    let status = unsafe {
        quincunx_sign(
            id,
            private.as_ptr(),
            private.len(),
            message.as_ptr(),
            message.len(),
            context.as_ptr(),
            context.len(),
            signature.as_mut_ptr(),
            signature.len(),
            &mut len,
        )
    };
    assert_eq!(status, QUINCUNX_OK);
    key.public_key()
        .verify(message, context, &signature[..len])
        .unwrap();
}
