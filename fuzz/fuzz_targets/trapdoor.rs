//! Trapdoors and their public rows.
#![no_main]

use std::sync::LazyLock;

use quincunx::trapdoor::{Parameters, PublicRow};
use quincunx::{Ring, Rng, Trapdoor};
use quincunx_fuzz::input;

static SAMPLES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let rings = [Ring::new(4, 1 << 24), Ring::from_primes(4, &[12289, 40961])];
    let encodings = rings.map(|ring| {
        let key = Trapdoor::generate(
            &ring.unwrap(),
            &Parameters::new(16),
            &mut Rng::from_seed(&[0; 32]),
        )
        .unwrap();
        [key.to_bytes().to_vec(), key.public_row().to_bytes()]
    });
    encodings.concat()
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let bytes = input(data, &SAMPLES);
    if let Ok(public) = PublicRow::from_bytes(&bytes) {
        assert_eq!(PublicRow::from_bytes(&public.to_bytes()).unwrap(), public);
    }
    if let Ok(key) = Trapdoor::from_bytes(&bytes) {
        let u = key.ring().one();
        let x = key.preimage(&u, &mut Rng::from_seed(&[0; 32])).unwrap();
        assert_eq!(key.public_row().apply(&x).unwrap(), u);
    }
});
