//! Digests of this library's own output: one seed gives one key and signature on every back end.

use sha2::{Digest, Sha256};
use testdata::{Random, effort};

/// For each degree, the digest of the keys and that of the signatures, at each effort.
fn expected(n: usize) -> [&'static str; 2] {
    match n {
        512 => effort().pick(
            [
                "0478863e344585930327e743b6f2c00f",
                "332960ebd1c1ba96f866310aafbea6d2",
            ],
            [
                "a67790671755cb9718b0c2f54d30cb06",
                "5b94ecccd066a82f764ae7d5aead2eb0",
            ],
            [
                "f8db64329a1033381324514cdf52f0bb",
                "c9c44452f885b615c8ab781a27c105e9",
            ],
        ),
        _ => effort().pick(
            [
                "18d04cdfadbca86c7f46e6b63443bb15",
                "c2528163f2656faa05d83ab6e87a6539",
            ],
            [
                "ed97207ad098cda7894cac14647d6592",
                "018fe76e8931c1c407b48e1c1d898d3f",
            ],
            [
                "fd6a8058b67d8b2cecf98870217894bd",
                "586bf15cfe0ecb2955cf3d3418683e7e",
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
