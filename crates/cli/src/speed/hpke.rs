//! HPKE on a short message, with key objects.

use anyhow::Result;
use quincunx::hpke::{Aes256Gcm, HkdfSha256, Kem, Suite as Hpke};
use quincunx::kem::DecapsulationKey;
use quincunx::{ml_kem_768::MlKem768, x_wing::XWing};

use super::harness::{Suite, Timer, hpke};

pub const SUITES: &[Suite] = &[
    Suite {
        name: "hpke-ml-kem-768",
        run: run::<MlKem768>,
    },
    Suite {
        name: "hpke-x-wing",
        run: run::<XWing>,
    },
];

fn run<K: Kem>(timer: &Timer) -> Result<()> {
    let key = DecapsulationKey::<K>::generate()?;
    hpke::time(
        timer,
        |message| {
            Ok(Hpke::<K, HkdfSha256, Aes256Gcm>::seal(
                key.encapsulation_key(),
                b"",
                b"",
                message,
            )?)
        },
        |sealed| {
            Ok(Hpke::<K, HkdfSha256, Aes256Gcm>::open(
                &key, b"", b"", sealed,
            )?)
        },
    )
}
