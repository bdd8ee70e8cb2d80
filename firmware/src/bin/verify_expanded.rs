//! The check of `verify.rs` with a key object, which holds the whole matrix.

#![no_std]
#![no_main]

use quincunx::{Error, ml_dsa_65};
use quincunx_firmware::{exit, files, measured};

fn verify_image(key: &[u8], context: &[u8], signature: &[u8]) -> Result<(), Error> {
    let key = ml_dsa_65::VerifyingKey::from_bytes(key)?;
    let mut verifier = key.verifier(context, signature)?;
    files::read_in_pieces(c"image", &mut |piece| verifier.update(piece));
    verifier.finish()
}

#[cortex_m_rt::entry]
fn main() -> ! {
    let key: [u8; ml_dsa_65::VERIFYING_KEY_LEN] = files::read_array(c"key");
    let signature: ml_dsa_65::Signature = files::read_array(c"signature");
    let mut context = [0; 255];
    let context = files::read(c"context", &mut context);
    let verdict = measured("verify", || verify_image(&key, context, &signature));
    files::write(c"is-valid", &[verdict.is_ok().into()]);
    exit()
}
