//! NTRU trapdoors.

use crate::support::{assert_says, seeded};
use quincunx::{Matrix, NtruTrapdoor, Poly, Ring};
use reference::falcon::{Basis, FALCON_512, SCORED_SIGNATURES, Signer, signature_scores};

fn trapdoor(n: usize) -> NtruTrapdoor {
    NtruTrapdoor::generate(&Ring::new(n, 12289).unwrap(), &mut seeded(1)).unwrap()
}

fn centred(s: &[Poly; 2]) -> Vec<i64> {
    s.iter().flat_map(|s| s.centered().unwrap()).collect()
}

#[test]
fn any_target_gets_a_short_preimage_and_the_basis_is_one() {
    for n in [512, 1024] {
        let (trapdoor, rng) = (trapdoor(n), &mut seeded(2));
        let (ring, h, loaded) = (
            trapdoor.ring(),
            trapdoor.public(),
            NtruTrapdoor::from_bytes(&trapdoor.to_bytes()).unwrap(),
        );
        for u in [
            ring.zero(),
            ring.one(),
            ring.poly(&vec![-1; n]).unwrap(),
            ring.uniform(rng),
        ] {
            let s = trapdoor.preimage(&u, &mut seeded(3)).unwrap();
            assert_eq!((&s[1] * h + &s[0]).unwrap(), u);
            let norm: i64 = centred(&s).iter().map(|x| x * x).sum();
            assert!(
                (trapdoor.max_norm_squared() / 2..=trapdoor.max_norm_squared())
                    .contains(&(norm as u64))
            );
            assert_eq!(loaded.preimage(&u, &mut seeded(3)).unwrap(), s);
        }
        let (basis, row) = (
            trapdoor.secret_matrix(),
            Matrix::from_entries(ring, 2, [&ring.one(), h]).unwrap(),
        );
        assert_eq!(&basis * row, Matrix::zero(ring, 2));
        let wide = Ring::new(n, 1 << 40).unwrap();
        let [g, minus_f, big_g, minus_big_f] =
            [0, 1, 2, 3].map(|i| basis.lift(&wide).unwrap().entry(i / 2, i % 2).unwrap());
        assert_eq!(
            ((g * minus_big_f).unwrap() - minus_f * big_g).unwrap(),
            wide.one() * 12289
        );
        assert!(
            trapdoor
                .estimate_forgery()
                .bits()
                .min(trapdoor.estimate_key_recovery().bits())
                > n as f64 / 4.4
        );
    }
}

/// The targets differ only in their last coefficient, and share a seed.
#[test]
fn preimages_are_spherical_under_one_seed() {
    let trapdoor = trapdoor(512);
    let preimage = |i: usize| {
        let mut u = [0; 512];
        u[511] = i as u64;
        centred(
            &trapdoor
                .preimage(&trapdoor.ring().poly(&u).unwrap(), &mut seeded(2))
                .unwrap(),
        )
    };
    let signer = Signer::new(
        &FALCON_512,
        &Basis::from_bytes(&FALCON_512, &trapdoor.to_bytes()[2..]).unwrap(),
    );
    let scores = signature_scores(
        &signer,
        &Vec::from_iter((0..SCORED_SIGNATURES).map(preimage)),
    );
    assert!(scores.pass(), "{scores:?}");
}

#[test]
fn other_rings_and_damaged_bytes_are_refused() {
    let (trapdoor, other) = (trapdoor(512), Ring::new(512, 40961).unwrap());
    assert_says(
        NtruTrapdoor::generate(&other, &mut seeded(1)),
        "one of Falcon's rings",
    );
    assert_says(
        trapdoor.preimage(&other.one(), &mut seeded(1)),
        "different rings",
    );
    let bytes = trapdoor.to_bytes();
    assert_says(NtruTrapdoor::from_bytes(&bytes[2..]), "no NTRU trapdoor");
    assert_says(NtruTrapdoor::from_bytes(&bytes[..1000]), "wrong length");
    for place in (2..bytes.len()).step_by(41) {
        let mut altered = bytes.to_vec();
        altered[place] ^= 4;
        assert!(NtruTrapdoor::from_bytes(&altered).is_err(), "byte {place}");
    }
}
