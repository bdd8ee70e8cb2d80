//! Exchanges on the system's randomness, and on bad messages.

use quincunx::newhope::{self, Generator, Server, hazmat};
use reference::newhope as spec;
use std::collections::HashSet;

const GENERATORS: [Generator; 3] = [Generator::Shake128, Generator::Sha256, Generator::Aes256];

fn known_server() -> Server {
    hazmat::server(Generator::Aes256, &[1; 32], &[2; 32])
}

#[test]
fn both_sides_agree_on_a_fresh_secret_exactly_if_their_generators_do() {
    let (mut secrets, mut seeds) = (HashSet::new(), HashSet::new());
    for _ in 0..testdata::effort().pick(1, 300, 30_000) {
        for (ours, theirs) in GENERATORS
            .into_iter()
            .flat_map(|a| GENERATORS.map(|b| (a, b)))
        {
            let server = Server::new(ours).unwrap();
            assert!(seeds.insert(server.message()[1792..].to_vec()));
            let client = newhope::respond(theirs, server.message()).unwrap();
            let secret = server.finish(&client.message).unwrap();
            assert_eq!(secret == client.shared_secret, ours == theirs);
            assert!(secrets.insert(secret.to_vec()));
        }
    }
}

#[test]
fn a_client_never_repeats_itself() {
    let reply = || newhope::respond(Generator::Aes256, known_server().message()).unwrap();
    assert_ne!(reply().message, reply().message);
}

#[test]
fn a_wrong_length_is_named() {
    for length in [0, 1823, 1825, 2047, 2049] {
        let message = vec![0; length];
        assert_eq!(
            newhope::respond(Generator::Shake128, &message)
                .unwrap_err()
                .to_string(),
            format!(
                "the NewHope server message has the wrong length: {length} bytes, expected 1824"
            )
        );
        assert_eq!(
            known_server().finish(&message).unwrap_err().to_string(),
            format!(
                "the NewHope client message has the wrong length: {length} bytes, expected 2048"
            )
        );
    }
}

#[test]
fn an_oversized_coefficient_stands_for_its_residue() {
    let [oversized, reduced] = [16383, 16383 - spec::Q].map(|value| {
        let message = |rest: usize| [spec::pack(&[value; 1024], 14), vec![0xff; rest]].concat();
        let client = hazmat::respond(Generator::Aes256, &message(32), &[3; 32]).unwrap();
        (
            client.message,
            known_server().finish(&message(256)).unwrap(),
        )
    });
    assert_eq!(oversized, reduced);
}

#[test]
fn debug_prints_no_secret() {
    assert_eq!(format!("{:?}", known_server()), "Server { .. }");
    let client = newhope::respond(Generator::Aes256, known_server().message()).unwrap();
    assert!(format!("{client:?}").ends_with("shared_secret: Secret<32>(..) }"));
}

#[test]
fn only_a_servers_secret_is_on_the_heap() {
    // Reading the environment, once, does.
    quincunx::backend().unwrap();
    let heap = allocation_counter::measure(|| {
        for generator in GENERATORS {
            let server = Server::new(generator).unwrap();
            let client = newhope::respond(generator, server.message()).unwrap();
            server.finish(&client.message).unwrap();
        }
    });
    assert_eq!(heap.count_total, GENERATORS.len() as u64);
}
