//! ML-KEM-768 joined with X25519, so that a secret is safe while either of them holds.

mod x25519;
pub mod x25519_ml_kem_768;
pub mod x_wing;

/// ML-KEM's part of a string, then X25519's.
fn join<const N: usize>(ml_kem: &[u8], x25519: &[u8; x25519::LEN]) -> [u8; N] {
    let mut bytes = [0; N];
    let (first, second) = bytes.split_at_mut(N - x25519::LEN);
    first.copy_from_slice(ml_kem);
    second.copy_from_slice(x25519);
    bytes
}

/// Undoes [`join`], given the length of ML-KEM's part. The length of `bytes` must have been checked.
fn split<const M: usize>(bytes: &[u8]) -> (&[u8; M], &[u8; x25519::LEN]) {
    let (ml_kem, x25519) = bytes.split_first_chunk().expect("the length was checked");
    (ml_kem, x25519.try_into().expect("the length was checked"))
}
