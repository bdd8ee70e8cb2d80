//! The draft's X-Wing vectors, derived X25519MLKEM768 exchanges, and RFC 7748's X25519.

use quincunx::{x_wing, x25519_ml_kem_768 as tls};
use testdata::effort;

fn field<const N: usize>(text: Option<&str>) -> [u8; N] {
    hex::decode(text.unwrap()).unwrap().try_into().unwrap()
}

#[test]
fn x_wing_reproduces_the_drafts_vectors() {
    let Some(file) = testdata::json("x-wing/test-vectors.json") else {
        return;
    };
    let cases = file.as_array().unwrap();
    assert_eq!(cases.len(), 3);
    for case in &cases[..effort().pick(1, 3, 3)] {
        let (seed, eseed) = (field(case["seed"].as_str()), field(case["eseed"].as_str()));
        let (sk, pk) = (field(case["sk"].as_str()), field(case["pk"].as_str()));
        let (ct, ss) = (field(case["ct"].as_str()), field(case["ss"].as_str()));

        let pair = x_wing::generate_from_seed(&seed);
        assert_eq!(pair.decapsulation_key.as_bytes(), &sk);
        assert_eq!(pair.encapsulation_key, pk);
        let dk = x_wing::DecapsulationKey::from_seed(&seed);
        assert_eq!(dk.encapsulation_key().to_bytes(), pk);
        for sent in [
            x_wing::hazmat::encapsulate(&pk, &eseed).unwrap(),
            x_wing::hazmat::encapsulate_prepared(dk.encapsulation_key(), &eseed),
        ] {
            assert_eq!((sent.ciphertext, *sent.shared_secret.as_bytes()), (ct, ss));
        }
        assert_eq!(dk.decapsulate(&ct).as_bytes(), &ss);
        assert_eq!(x_wing::decapsulate(&sk, &ct).unwrap().as_bytes(), &ss);
    }
}

#[test]
fn x25519mlkem768_reproduces_the_derived_exchanges() {
    let Some(file) = testdata::json("x25519mlkem768/derived.json") else {
        return;
    };
    let cases = file.as_array().unwrap();
    assert_eq!(cases.len(), 5);
    for case in &cases[..effort().pick(1, 5, 5)] {
        let text = |name: &str| case[name].as_str();
        let client = tls::hazmat::client(
            &field(text("client_mlkem_seed")),
            &field(text("client_x25519_private")),
        );
        assert_eq!(client.message(), &field(text("client_share")));
        let server = tls::hazmat::respond(
            client.message(),
            &field(text("server_mlkem_m")),
            &field(text("server_x25519_private")),
        )
        .unwrap();
        assert_eq!(server.message, field(text("server_share")));
        let secret = field(text("shared_secret"));
        assert_eq!(server.shared_secret.as_bytes(), &secret);
        assert_eq!(client.finish(&server.message).unwrap().as_bytes(), &secret);
    }
}

#[test]
fn x25519_reproduces_rfc_7748() {
    let Some(file) = testdata::json("x25519/rfc7748.json") else {
        return;
    };
    let client = |k: [u8; 32]| tls::hazmat::client(&[0; 64], &k);
    let x25519 = |k, u: [u8; 32]| *client(k).finish_x25519(&u).unwrap().as_bytes();

    let cases = file["scalar_mult"].as_array().unwrap();
    assert_eq!(cases.len(), 2);
    for case in cases {
        let [k, u, out] = ["k", "u", "out"].map(|name| field(case[name].as_str()));
        assert_eq!(x25519(k, u), out);
    }

    let value = |name: &str| field(file["diffie_hellman"][name].as_str());
    let (alice, bob) = (value("alice_private"), value("bob_private"));
    assert_eq!(client(alice).x25519_message(), &value("alice_public"));
    assert_eq!(x25519(bob, value("alice_public")), value("shared"));

    let rounds = effort().pick(1, 1, 1000);
    let nine = std::array::from_fn(|i| if i == 0 { 9 } else { 0 });
    let (k, _) = (0..rounds).fold((nine, nine), |(k, u), _| (x25519(k, u), k));
    assert_eq!(k, field(file["iterated"][rounds.to_string()].as_str()));
}
