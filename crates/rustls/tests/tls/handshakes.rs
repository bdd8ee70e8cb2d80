//! Every group with every signature, in both roles, against ourselves and rustls's own provider.

use std::io::{Read, Write};

use rustls::{Connection, HandshakeKind};

use crate::peers::{deliver, handshake};
use crate::{GROUPS, Identity, keeping, mutual_pair, ours_and_peers};

fn assert_delivers(from: &mut Connection, to: &mut Connection) {
    from.writer().write_all(b"ping").unwrap();
    deliver(from, to).unwrap();
    let mut received = [0; 4];
    to.reader().read_exact(&mut received).unwrap();
    assert_eq!(&received, b"ping");
}

#[test]
fn both_sides_authenticate_with_each_identity_over_each_group() {
    let mut count = 0;
    for providers in ours_and_peers() {
        for name in GROUPS {
            let [ours, peer] = providers.each_ref().map(|all| keeping(all, &[name]));
            for identity in &Identity::all() {
                for (client, server) in [(&ours, &peer), (&peer, &ours)] {
                    let [mut client, mut server] =
                        mutual_pair((client, identity), (server, identity));
                    let outcome = handshake(&mut client, &mut server);
                    assert_eq!(outcome, Ok(()), "{name:?}, {}", identity.name);
                    assert_delivers(&mut client, &mut server);
                    assert_delivers(&mut server, &mut client);
                    for side in [client, server] {
                        assert_eq!(side.negotiated_key_exchange_group().unwrap().name(), name);
                        assert_eq!(side.handshake_kind(), Some(HandshakeKind::Full));
                        assert_eq!(side.peer_certificates().unwrap(), identity.chain);
                    }
                    count += 1;
                }
            }
        }
    }
    assert_eq!(count, 4 * 5 * 6 * 2);
}
