//! The secret operations of X-Wing and X25519MLKEM768, x25519-dalek's code included.

use quincunx::x_wing::{self, DecapsulationKey, EncapsulationKey};
use quincunx::x25519_ml_kem_768::{self as tls, Client};

use super::{Secrets, Subject};
use crate::probe::Probe;

/// X25519 has no code of its own for any back end, so `memcheck` sees all that ML-KEM's sample lacks.
pub const SAMPLED: &[&str] = &[];

fn public_key(probe: &mut Probe) -> [u8; x_wing::ENCAPSULATION_KEY_LEN] {
    x_wing::generate_from_seed(&probe.fixed()).encapsulation_key
}

fn client_share(probe: &mut Probe) -> [u8; tls::CLIENT_MESSAGE_LEN] {
    *tls::hazmat::client(&probe.fixed(), &probe.fixed()).message()
}

/// A client whose message is the same in every run, as finishing leaves that unwiped. So ML-KEM's
/// `d` is secret but does not vary; `z` and the scalar do.
fn secret_client(probe: &mut Probe) -> Client {
    let (mut seed, scalar) = (probe.secret::<64>(), probe.secret());
    seed[..32].copy_from_slice(&probe.fixed::<32>());
    probe.classify(&mut seed);
    probe.with_same_public_values(|| tls::hazmat::client(&seed, &scalar))
}

fn x_wing_subjects() -> Vec<Subject> {
    let subject = |operation: &str, body| Subject::new(format!("x-wing/{operation}"), body);
    let random = |operation: &str, body| subject(operation, body).with(Secrets::Drawn);
    vec![
        subject("keygen", |probe| {
            let seed = probe.secret();
            let pair = probe.observe(|| x_wing::generate_from_seed(&seed));
            probe.expect_secret(&pair.decapsulation_key);
        }),
        subject("keygen-prepared", |probe| {
            let seed = probe.secret();
            let key = probe.observe(|| DecapsulationKey::from_seed(&seed));
            probe.expect_secret(&key.decapsulate(&[9; x_wing::CIPHERTEXT_LEN]));
        }),
        subject("encap", |probe| {
            let (key, eseed) = (public_key(probe), probe.secret());
            let sent = probe.observe(|| x_wing::hazmat::encapsulate(&key, &eseed));
            probe.expect_secret(&sent.unwrap().shared_secret);
        }),
        subject("encap-prepared", |probe| {
            let key = EncapsulationKey::from_bytes(&public_key(probe)).unwrap();
            let eseed = probe.secret();
            let sent = probe.observe(|| x_wing::hazmat::encapsulate_prepared(&key, &eseed));
            probe.expect_secret(&sent.shared_secret);
        }),
        subject("decap", |probe| {
            let seed: [u8; x_wing::SEED_LEN] = probe.secret();
            let ciphertext: x_wing::Ciphertext = probe.fixed();
            let secret = probe.observe(|| x_wing::decapsulate(&seed, &ciphertext));
            probe.expect_secret(&secret.unwrap());
        }),
        subject("decap-prepared", |probe| {
            let (key, ciphertext) = (DecapsulationKey::from_seed(&probe.secret()), probe.fixed());
            let secret = probe.observe_undeclassified(|| key.decapsulate(&ciphertext));
            probe.expect_secret(&secret);
        }),
        subject("store", |probe| {
            let key = DecapsulationKey::from_seed(&probe.secret());
            let bytes = probe.observe(|| key.to_bytes());
            probe.expect_secret(&bytes);
        }),
        subject("compare", |probe| {
            let [first, second] =
                [(); 2].map(|()| DecapsulationKey::from_seed(&probe.secret()).to_bytes());
            probe.observe(|| first == second);
        }),
        random("keygen-random", |probe| {
            probe.observe(x_wing::generate).unwrap();
        }),
        random("keygen-prepared-random", |probe| {
            probe.observe(DecapsulationKey::generate).unwrap();
        }),
        random("encap-random", |probe| {
            let key = public_key(probe);
            probe.observe(|| x_wing::encapsulate(&key)).unwrap();
        }),
    ]
}

fn tls_subjects() -> Vec<Subject> {
    let subject = |operation: &str, body| Subject::new(format!("x25519mlkem768/{operation}"), body);
    let random = |operation: &str, body| subject(operation, body).with(Secrets::Drawn);
    vec![
        subject("offer", |probe| {
            let (seed, scalar) = (probe.secret(), probe.secret());
            let client = probe.observe(|| tls::hazmat::client(&seed, &scalar));
            probe.expect_secret(&client.finish(&[9; tls::SERVER_MESSAGE_LEN]).unwrap()[..32]);
        }),
        subject("respond", |probe| {
            let (share, m, scalar) = (client_share(probe), probe.secret(), probe.secret());
            let response = probe.observe(|| tls::hazmat::respond(&share, &m, &scalar));
            probe.expect_secret(&response.unwrap().shared_secret);
        }),
        subject("finish", |probe| {
            let client = secret_client(probe);
            let share: [u8; tls::SERVER_MESSAGE_LEN] = probe.fixed();
            let secret = probe.observe(|| client.finish(&share));
            probe.expect_secret(&secret.unwrap());
        }),
        subject("finish-x25519", |probe| {
            let (client, share) = (secret_client(probe), probe.fixed::<32>());
            let secret = probe.observe(|| client.finish_x25519(&share));
            probe.expect_secret(&secret.unwrap());
        }),
        random("offer-random", |probe| {
            probe.observe(Client::new).unwrap();
        }),
        random("respond-random", |probe| {
            let share = client_share(probe);
            probe.observe(|| tls::respond(&share)).unwrap();
        }),
    ]
}

pub fn subjects() -> Vec<Subject> {
    let mut subjects = x_wing_subjects();
    subjects.extend(tls_subjects());
    subjects
}
