//! HPKE, on either side. The KEMs have subjects of their own.

use quincunx::hpke::{
    self, Aead, Aes256Gcm, ChaCha20Poly1305, HkdfSha256, HkdfSha512, Kdf, Psk, Shake256, Suite,
};
use quincunx::x_wing::{DecapsulationKey, XWing};

use super::{Secrets, Subject};
use crate::probe::Probe;
use crate::residue::copies;

/// Names what an exchange derives, as far as a caller can learn it.
fn exchange<F: Kdf, A: Aead>(probe: &mut Probe) {
    let (ikm, coins, psk) = (probe.secret::<32>(), probe.secret(), probe.secret::<32>());
    let exported = probe.observe(|| {
        let (key, psk) = (hpke::derive_key::<XWing>(&ikm), Psk::new(&psk, b"id").ok());
        let (enc, mut sender) =
            hpke::hazmat::sender::<_, F, A>(key.encapsulation_key(), b"", psk, &coins)?;
        let mut receiver = Suite::<_, F, A>::receiver(&key, &enc, b"", psk)?;
        receiver.open(b"", &sender.seal(b"", &[0; 1000])?)?;
        receiver.export(b"", 64)
    });
    let key: DecapsulationKey = hpke::derive_key(&ikm);
    let sent = quincunx::x_wing::hazmat::encapsulate_prepared(key.encapsulation_key(), &coins);
    for secret in [
        &ikm[..],
        &psk,
        &exported.unwrap(),
        &sent.shared_secret,
        &key.to_bytes(),
    ] {
        copies::name(secret, &[]);
    }
}

/// With the KEM's inputs fixed, so that the comparison of runs sees all that the schedule derives.
fn schedule<F: Kdf, A: Aead>(probe: &mut Probe) {
    let (key, coins) = (DecapsulationKey::from_seed(&probe.fixed()), probe.fixed());
    let psk = probe.secret::<32>();
    let exported = probe.observe(|| {
        let psk = Psk::new(&psk, b"id").ok();
        let (enc, sender) =
            hpke::hazmat::sender::<_, F, A>(key.encapsulation_key(), b"", psk, &coins)?;
        Suite::<_, F, A>::receiver(&key, &enc, b"", psk)?;
        sender.export(b"", 64)
    });
    probe.expect_secret(&exported.unwrap());
}

pub fn subjects() -> Vec<Subject> {
    let named = |name: &str, body| Subject::new(format!("hpke/{name}"), body).with(Secrets::Named);
    vec![
        named("exchange-aes", exchange::<HkdfSha512, Aes256Gcm>),
        named("exchange-chacha", exchange::<Shake256, ChaCha20Poly1305>),
        Subject::new("hpke/schedule-aes", schedule::<HkdfSha256, Aes256Gcm>),
        Subject::new(
            "hpke/schedule-chacha",
            schedule::<Shake256, ChaCha20Poly1305>,
        ),
    ]
}
