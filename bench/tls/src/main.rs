//! Times full TLS 1.3 handshakes in memory, and their key exchanges alone. Only the group differs:
//! signatures, hashes and ciphers are aws-lc-rs's on both sides of each comparison.

use std::time::Instant;

use quincunx_tls_pair as peers;
use rustls::Connection;
use rustls::crypto::aws_lc_rs::{default_provider, kx_group};
use rustls::crypto::{CryptoProvider, SupportedKxGroup};

type Group = &'static dyn SupportedKxGroup;

const ROUNDS: usize = 2001;

/// The microseconds of each step of a key exchange, then of a handshake.
type Sample = [f64; 4];

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    let result = work();
    (result, start.elapsed().as_secs_f64() * 1e6)
}

fn sampler(group: Group) -> impl Fn() -> Sample {
    let provider = CryptoProvider {
        kx_groups: vec![group],
        ..default_provider()
    };
    let client_config = peers::client_config(provider.clone());
    let server_config = peers::server_config(provider);
    move || {
        let (offer, offering) = timed(|| group.start().unwrap());
        let (reply, responding) = timed(|| group.start_and_complete(offer.pub_key()).unwrap());
        let (secret, finishing) = timed(|| offer.complete(&reply.pub_key).unwrap());
        assert_eq!(secret.secret_bytes(), reply.secret.secret_bytes());

        let (client, handshaking) = timed(|| {
            let mut client = Connection::from(peers::client(client_config.clone()));
            let mut server = Connection::from(peers::server(server_config.clone()));
            peers::handshake(&mut client, &mut server).unwrap();
            client
        });
        let negotiated = client.negotiated_key_exchange_group().unwrap();
        assert_eq!(negotiated.name(), group.name());
        [offering, responding, finishing, handshaking]
    }
}

fn median(samples: &[Sample], column: usize) -> f64 {
    let mut times = Vec::from_iter(samples.iter().map(|sample| sample[column]));
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn main() {
    let rows: [(&str, Group); 7] = [
        ("quincunx", quincunx_rustls::X25519MLKEM768),
        ("aws-lc-rs", kx_group::X25519MLKEM768),
        ("quincunx", quincunx_rustls::MLKEM768),
        ("aws-lc-rs", kx_group::MLKEM768),
        ("quincunx", quincunx_rustls::MLKEM1024),
        ("aws-lc-rs", kx_group::MLKEM1024),
        ("aws-lc-rs", kx_group::X25519),
    ];
    let samplers = rows.map(|(_, group)| sampler(group));
    let mut samples = rows.map(|_| Vec::with_capacity(ROUNDS));
    // The rows take turns, so that a change in the machine's load falls on all of them.
    for _ in 0..ROUNDS {
        for (sampler, samples) in samplers.iter().zip(&mut samples) {
            samples.push(sampler());
        }
    }
    println!("| Group | From | Client's offer | Server's reply | Client's finish | Handshake |");
    println!("|---|---|--:|--:|--:|--:|");
    for ((source, group), samples) in rows.iter().zip(&samples) {
        let medians = [0, 1, 2, 3].map(|column| format!("{:.1}", median(samples, column)));
        println!(
            "| {:?} | {source} | {} |",
            group.name(),
            medians.join(" | ")
        );
    }
}
