//! X25519MLKEM768: exchanges, and the shares that TLS must refuse.

use quincunx::x25519_ml_kem_768::*;

/// 0, 1, both points of order 8, p - 1, and p and p + 1, which are not reduced.
const SMALL_ORDER: [&str; 7] = [
    "0000000000000000000000000000000000000000000000000000000000000000",
    "0100000000000000000000000000000000000000000000000000000000000000",
    "e0eb7a7c3b41b8ae1656e3faf19fc46ada098deb9c32b1fd866205165f49b800",
    "5f9c95bca3508c24b1d0b1559c83ef5b04445cc4581c8e86d8224eddd09f1157",
    "ecffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f",
    "edffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f",
    "eeffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f",
];

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T, quincunx::Error>, cause: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn both_halves_of_an_exchange_are_fresh() {
    let [client, other] = [(); 2].map(|()| Client::new().unwrap());
    assert_ne!(client.message()[..1184], other.message()[..1184]);
    assert_ne!(client.x25519_message(), other.x25519_message());
    let [first, second] = [(); 2].map(|()| respond(client.message()).unwrap());
    assert_ne!(first.shared_secret[..32], second.shared_secret[..32]);
    assert_ne!(first.shared_secret[32..], second.shared_secret[32..]);
    assert_eq!(format!("{client:?}"), "Client { .. }");
    assert_eq!(client.finish(&first.message), Ok(first.shared_secret));
}

fn client() -> Client {
    hazmat::client(&[1; 64], &[2; 32])
}

#[test]
fn an_all_zero_x25519_secret_is_refused() {
    let reply = hazmat::respond(client().message(), &[3; 32], &[4; 32]).unwrap();
    for (point, ignored_bit) in SMALL_ORDER.into_iter().flat_map(|p| [(p, 0), (p, 0x80)]) {
        let mut point = hex::decode(point).unwrap();
        point[31] |= ignored_bit;
        let ending_in_it = |share: &[u8]| [&share[..share.len() - 32], &point].concat();
        assert_refused(respond(&ending_in_it(client().message())), "all-zero");
        assert_refused(client().finish(&ending_in_it(&reply.message)), "all-zero");
        assert_refused(client().finish_x25519(&point), "all-zero");
    }
}

#[test]
fn malformed_shares_are_refused() {
    for len in [0, 31, 33, 1088, 1121, 1184, 1217] {
        let share = vec![9; len];
        assert_refused(respond(&share), "expected 1216");
        assert_refused(client().finish(&share), "expected 1120");
        assert_refused(client().finish_x25519(&share), "expected 32");
    }
    assert_refused(respond(&[0xff; CLIENT_MESSAGE_LEN]), "below 3329");
}

#[test]
fn a_stored_client_and_a_prepared_offer_give_the_same_exchange() {
    let (client, m, scalar) = (client(), [5; 32], [6; 32]);
    let expected = hazmat::respond(client.message(), &m, &scalar).unwrap();
    for offer in [
        hazmat::Offer::from(&client),
        hazmat::Offer::from_bytes(client.message()).unwrap(),
    ] {
        assert_eq!(&offer.to_bytes(), client.message());
        assert_eq!(
            offer.respond(&m, &scalar).unwrap().message,
            expected.message
        );
    }
    let mut bytes = *hazmat::client_to_bytes(&client).as_bytes();
    let restored = hazmat::client_from_bytes(&bytes).unwrap();
    assert_eq!(restored.message(), client.message());
    assert_eq!(
        hazmat::finish(&restored, &expected.message),
        Ok(expected.shared_secret)
    );
    assert_refused(hazmat::client_from_bytes(&bytes[1..]), "expected 2432");
    bytes[..384].fill(0);
    assert_refused(hazmat::client_from_bytes(&bytes), "pairwise check");
}
