//! Trapdoors and their public rows.
#![no_main]

use std::sync::LazyLock;

use quincunx::trapdoor::{Options, Parameters, PublicRow};
use quincunx::{Matrix, NtruTrapdoor, Ring, Rng, Trapdoor};
use quincunx_fuzz::input;

fn rng() -> Rng {
    Rng::from_seed(&[0; 32])
}

static SAMPLES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let shapes = [
        (Ring::new(4, 1 << 24), 1),
        (Ring::from_primes(4, &[12289, 40961]), 1),
        (Ring::new(1, 1 << 24), 3),
        (Ring::new(2, 1 << 24), 2),
    ];
    let encodings = shapes.map(|(ring, rank)| {
        let key = Trapdoor::generate(
            &ring.unwrap(),
            &Parameters::new(16).with_rank(rank),
            &mut rng(),
        )
        .unwrap();
        [key.to_bytes().to_vec(), key.public_row().to_bytes()]
    });
    let ntru = NtruTrapdoor::generate(&Ring::new(512, 12289).unwrap(), &mut rng()).unwrap();
    [encodings.concat(), vec![ntru.to_bytes().to_vec()]].concat()
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let bytes = input(data, &SAMPLES);
    if let Ok(public) = PublicRow::from_bytes(&bytes) {
        assert_eq!(PublicRow::from_bytes(&public.to_bytes()).unwrap(), public);
    }
    if let Ok(key) = Trapdoor::from_bytes(&bytes) {
        let u = Matrix::identity(key.ring(), key.rank()).unwrap();
        let x = key
            .preimage_matrix(&u, &Options::new(), &mut rng())
            .unwrap();
        assert_eq!((key.matrix() * x).unwrap(), u);
    }
    if let Ok(key) = NtruTrapdoor::from_bytes(&bytes) {
        let [s1, s2] = key.preimage(key.public(), &mut rng()).unwrap();
        assert_eq!(&(s2 * key.public() + s1).unwrap(), key.public());
    }
});
