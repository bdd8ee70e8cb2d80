//! The secret operations of X25519MLKEM768.

use quincunx::x_wing::DecapsulationKey;
use quincunx::x25519_ml_kem_768::{self as tls, Client};

use super::{Secrets, Subject};
use crate::probe::Probe;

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

/// X-Wing's private key is any 32 bytes, so each run can compare other ones.
fn compare(probe: &mut Probe) {
    let [first, second] = [(); 2].map(|()| DecapsulationKey::from_seed(&probe.secret()).to_bytes());
    probe.observe(|| first == second);
}

pub fn subjects() -> Vec<Subject> {
    let subject = |operation: &str, body| Subject::new(format!("x25519mlkem768/{operation}"), body);
    let random = |operation: &str, body| subject(operation, body).with(Secrets::Drawn);
    vec![
        Subject::new("x-wing/compare", compare),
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
        subject("respond-prepared", |probe| {
            let offer = tls::hazmat::Offer::from_bytes(&client_share(probe)).unwrap();
            let (m, scalar) = (probe.secret(), probe.secret());
            let response = probe.observe(|| offer.respond(&m, &scalar));
            probe.expect_secret(&response.unwrap().shared_secret);
        }),
        subject("store", |probe| {
            let client = secret_client(probe);
            let bytes = probe.observe_undeclassified(|| tls::hazmat::client_to_bytes(&client));
            probe.expect_secret(&bytes[tls::hazmat::CLIENT_LEN - 64..]);
        }),
        subject("load", |probe| {
            let mut bytes =
                *tls::hazmat::client_to_bytes(&tls::hazmat::client(&probe.fixed(), &probe.fixed()))
                    .as_bytes();
            probe.fill_secret(&mut bytes[tls::hazmat::CLIENT_LEN - 64..]);
            probe
                .observe(|| tls::hazmat::client_from_bytes(&bytes))
                .unwrap();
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
