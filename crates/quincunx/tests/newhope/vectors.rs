//! The authors' exchanges, and each generator against its definition.

use aes::cipher::{BlockCipherEncrypt, KeyInit};
use quincunx::newhope::{Generator, hazmat, parse};
use reference::{newhope as spec, sha3};
use sha2::Digest;

#[test]
fn the_published_exchanges_are_reproduced() {
    let Some(file) = testdata::json("newhope/usenix-ref.json") else {
        return;
    };
    let cases = file.as_array().unwrap();
    assert_eq!(cases.len(), 100);
    let stride = testdata::effort().pick(25, 1, 1);
    let cases = Vec::from_iter(cases.iter().step_by(stride));
    assert_eq!(cases.len(), testdata::effort().pick(4, 100, 100));
    for case in cases {
        let field = |name: &str| hex::decode(case[name].as_str().unwrap()).unwrap();
        let seed = |name: &str| <[u8; 32]>::try_from(field(name)).unwrap();
        let generator = Generator::Shake128;

        let server = hazmat::server(generator, &seed("alice_seed"), &seed("alice_noise_seed"));
        assert_eq!(server.message()[..], field("message_a"));
        let client = hazmat::respond(generator, server.message(), &seed("bob_noise_seed")).unwrap();
        assert_eq!(client.message[..], field("message_b"));
        assert_eq!(client.shared_secret[..], field("key"));
        assert_eq!(server.finish(&client.message).unwrap()[..], field("key"));
    }
}

fn sha256_stream(seed: &[u8; 32]) -> Vec<u8> {
    let block = |i: u32| sha2::Sha256::digest([&seed[..], &i.to_le_bytes()].concat());
    (0..80).flat_map(block).collect()
}

fn aes_stream(seed: &[u8; 32]) -> Vec<u8> {
    let cipher = aes::Aes256::new(&sha3::sha3_256(seed).into());
    let block = |i: u128| {
        let mut block = i.to_be_bytes().into();
        cipher.encrypt_block(&mut block);
        block
    };
    (0..160).flat_map(block).collect()
}

#[test]
fn each_generator_follows_its_definition() {
    let mut random = testdata::Random::new(1);
    for _ in 0..testdata::effort().pick(4, 100, 2000) {
        let seed = random.array();
        for (generator, stream) in [
            (Generator::Shake128, sha3::shake128(&seed, 2560)),
            (Generator::Sha256, sha256_stream(&seed)),
            (Generator::Aes256, aes_stream(&seed)),
        ] {
            assert_eq!(parse(generator, &seed).map(i64::from), spec::parse(&stream));
        }
    }
}
