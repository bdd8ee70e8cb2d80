//! A bootloader's check of an image in pieces, from the bytes of an ML-DSA-65 key.

#![no_std]
#![no_main]

use quincunx::{Error, ml_dsa_65};
use quincunx_firmware::{exit, files, measured};

fn verify_image(key: &[u8], context: &[u8], signature: &[u8]) -> Result<(), Error> {
    let mut hasher = ml_dsa_65::mu_hasher(key, context)?;
    files::read_in_pieces(c"image", &mut |piece| hasher.update(piece));
    ml_dsa_65::verify_mu(key, &hasher.finish(), signature)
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
