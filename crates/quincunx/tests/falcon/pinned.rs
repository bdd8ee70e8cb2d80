//! Digests of this library's own output: one seed gives one key and signature on every back end.

use sha2::{Digest, Sha256};
use testdata::{Random, effort};

/// For each degree, the digest of the keys and that of the signatures, at each effort.
fn expected(n: usize) -> [&'static str; 2] {
    match n {
        512 => effort().pick(
            [
                "0478863e344585930327e743b6f2c00f",
                "233eebad133aa19a158e9e59898eeb95",
            ],
            [
                "f2e320c599c4e8662bd76bde3ef4db6d",
                "6450c00ab85fae3d0c6821a62d712e50",
            ],
            [
                "b149c615b791da3bab43a9143e406c65",
                "91a4b21b6d969bc837d411284f35d2a0",
            ],
        ),
        _ => effort().pick(
            [
                "18d04cdfadbca86c7f46e6b63443bb15",
                "b5c7feb8966a68cecad1d74ca0a7b9bf",
            ],
            [
                "647e2ca69fb3009ba7cd7d72c08113c3",
                "ac28cf36941a9efc6e67282fce891159",
            ],
            [
                "17664b18bfbeead2763c56b577af9166",
                "69e1e2939afef143f202def8942d9346",
            ],
        ),
    }
}

for_each_size! {
    #[test]
    fn seeds_give_the_same_keys_and_signatures() {
        let (mut random, mut keys, mut signatures) = (Random::new(7), Sha256::new(), Sha256::new());
        for _ in 0..effort().pick(1, 20, 300) {
            let key = falcon::SigningKey::from_seed(&random.array());
            keys.update(key.verifying_key().to_bytes());
            keys.update(key.to_bytes());
            for len in 0..effort().pick(2, 20, 20) {
                let (message, coins) = (random.bytes(17 * len), random.array());
                let signature = falcon::hazmat::sign_prepared(&key, &message, b"", &coins);
                signatures.update(signature.unwrap());
            }
        }
        let digests = [keys, signatures].map(|hash| hex::encode(&hash.finalize()[..16]));
        assert_eq!(digests, expected(P.n));
    }
}
