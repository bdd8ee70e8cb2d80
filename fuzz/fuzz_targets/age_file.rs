//! An encrypted file: its armour, its header and its chunks.
#![no_main]

use std::io::Cursor;
use std::sync::LazyLock;

use quincunx::Algorithm;
use quincunx::x_wing::DecapsulationKey;
use quincunx_fuzz::{input, samples};

const PLAINTEXT: &[u8] = b"plaintext";

fn key() -> &'static DecapsulationKey {
    samples::key(Algorithm::XWing).try_into().unwrap()
}

static FILES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let other = DecapsulationKey::from_seed(&[1; 32]);
    let recipients = [other.encapsulation_key(), key().encapsulation_key()];
    let encrypt = |is_armored| {
        let mut file = Vec::new();
        quincunx_age::encrypt(&recipients, PLAINTEXT, &mut file, is_armored).unwrap();
        file
    };
    [false, true].map(encrypt).into()
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (file, mut opened) = (input(data, &FILES), Vec::new());
    let outcome = quincunx_age::decrypt(&[key()], Cursor::new(file.clone()), &mut opened);
    match outcome {
        // Armour may gain white space.
        Ok(()) => assert!(opened == PLAINTEXT && (file == FILES[0] || file[0] != b'a')),
        Err(error) => assert!(
            matches!(error, quincunx_age::Error::Refused(_))
                && opened.is_empty()
                && !FILES.contains(&file)
        ),
    }
});
