//! The stored encrypted files and messages open, and so do their keys in each form.

use quincunx::hpke::{Aes256Gcm, HkdfSha256, Suite};
use quincunx::keyfile::{Key, PrivateKey};
use quincunx::x_wing::XWing;

use super::{CONTEXT, ENCRYPTION, Folder};
use crate::support::Scratch;

pub type Hpke = Suite<XWing, HkdfSha256, Aes256Gcm>;

pub const KEY_FORMS: [(&str, &str); 3] = [
    ("x-wing", "age"),
    ("ml-dsa-44", "jwk"),
    ("ml-kem-512", "jwk"),
];

/// One byte more than a chunk.
pub fn long_message() -> Vec<u8> {
    (0..=u8::MAX).cycle().take((64 << 10) + 1).collect()
}

#[test]
fn encrypted_files_and_their_keys_open() {
    let count = Folder::check(ENCRYPTION, |folder| {
        let (dir, message) = (Scratch::new(), folder.read("../message"));
        for (algorithm, form) in KEY_FORMS {
            for half in ["private", "public"] {
                let stored = folder.read(&format!("{algorithm}-{half}.{form}"));
                dir.write("key", folder.read(&format!("../{algorithm}/{half}.pem")));
                assert_eq!(
                    Key::parse(&stored).unwrap(),
                    Key::parse(&dir.read("key")).unwrap()
                );
                assert_eq!(dir.run(&format!("convert key --to {form}")), stored);
            }
        }
        dir.write("key", folder.read("x-wing-private.age"));
        for (name, plaintext) in [("two-chunks", &long_message()), ("armored", &message)] {
            dir.write("file", folder.read(name));
            assert!(dir.run("decrypt -i key file") == *plaintext);
        }
        let key = PrivateKey::parse(&dir.read("key")).unwrap();
        let opened = Hpke::open(
            (&key).try_into().unwrap(),
            CONTEXT.as_bytes(),
            b"",
            &folder.read("hpke"),
        );
        assert_eq!(opened, Ok(message));
    });
    assert_eq!(count, 9);
}
