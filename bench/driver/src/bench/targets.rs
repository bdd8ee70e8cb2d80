//! The speed-ups that we aim for, beside those of a run.

use super::peers::{AWS_LC, DALEK, GRAVIOLA, HPKE, OPENSSL};
use super::scheme::Peer;
use super::times::Times;
use crate::markdown::{figure, table};

/// In place of a back end: whichever the CPU selects.
const FASTEST: &str = "";
const HYBRID: &str = "tls-x25519mlkem768";

/// A back end, a name, an operation, the peer and the least speed-up. Without a peer, an item of
/// a batch stands against our single call.
const TARGETS: [(&str, &str, &str, Option<Peer>, f64); 19] = [
    ("avx512", "x25519", "agree", Some(AWS_LC), 1.4),
    ("avx512", "x25519", "keygen", Some(AWS_LC), 1.8),
    ("avx512", HYBRID, "exchange", Some(AWS_LC), 2.0),
    ("avx512", HYBRID, "exchange", Some(GRAVIOLA), 1.4),
    ("avx512", HYBRID, "handshake-ml-dsa-65", Some(AWS_LC), 1.8),
    ("avx512", "x-wing", "keygen", None, 2.0),
    ("avx512", "x-wing", "encap", None, 2.0),
    ("avx512", "x-wing", "decap", None, 2.0),
    ("avx2", HYBRID, "exchange", Some(AWS_LC), 1.0),
    ("portable", "x25519", "agree", Some(DALEK), 1.0),
    ("portable", "x25519", "keygen", Some(DALEK), 1.0),
    (
        FASTEST,
        "openssl-x25519mlkem768",
        "operations",
        Some(OPENSSL),
        2.5,
    ),
    (
        FASTEST,
        "openssl-x25519mlkem768",
        "handshake-ml-dsa-65",
        Some(OPENSSL),
        2.5,
    ),
    (
        FASTEST,
        "openssl-ml-kem-768",
        "operations",
        Some(OPENSSL),
        4.0,
    ),
    (
        FASTEST,
        "openssl-ml-dsa-65",
        "operations",
        Some(OPENSSL),
        10.0,
    ),
    ("avx2", "hpke-ml-kem-768", "seal", Some(HPKE), 2.0),
    ("avx2", "hpke-ml-kem-768", "open", Some(HPKE), 2.0),
    ("avx2", "hpke-x-wing", "seal", Some(HPKE), 2.0),
    ("avx2", "hpke-x-wing", "open", Some(HPKE), 2.0),
];

/// The targets of the names that were timed, if they have any.
pub fn report(times: &Times) -> Option<String> {
    let mut rows = Vec::new();
    for (backend, name, op, peer, least) in TARGETS {
        let backend = if backend == FASTEST {
            times.best_backend()
        } else {
            backend
        };
        let ratio = match peer {
            Some(peer) => times.speed_up(backend, peer, name, op),
            None => times.batch_gain(backend, name, op),
        };
        let verdict = ratio.map_or("not timed".into(), |ratio| match ratio.median < least {
            true => format!("**missed**: {ratio}"),
            false => format!("met: {ratio}"),
        });
        let against = peer.map_or("our single call", |peer| peer.title);
        if times.names().contains(&name) {
            let cells = [backend, name, op, against, &figure(least), &verdict];
            rows.push(cells.map(String::from).to_vec());
        }
    }
    let labels = ["Back end", "Name", "Operation", "Against"];
    (!rows.is_empty()).then(|| table(&labels, &["Target", "Speed-up"], &rows))
}

#[test]
fn a_target_is_met_only_on_its_own_back_end() {
    let times = Times::of(&[
        ("portable", "x25519", "agree", 50.0),
        ("portable", "x25519", "keygen", 20.0),
        ("x25519-dalek", "x25519", "agree", 40.0),
        ("x25519-dalek", "x25519", "keygen", 22.0),
        ("aws-lc-rs", "x25519", "agree", 100.0),
    ]);
    let text = report(&times).unwrap();
    assert_eq!(text.matches("not timed").count(), 2);
    assert!(text.contains("**missed**: 0.80") && text.contains("met: 1.10"));
    assert_eq!(report(&Times::default()), None);
}
