//! Trapdoors and public rows as bytes.

use quincunx::ring::ntt_primes;
use quincunx::trapdoor::{Noise, Parameters, PublicRow};
use quincunx::{Ring, Rng, Trapdoor};

fn rng() -> Rng {
    Rng::from_seed(&[5; 32])
}

fn small() -> Trapdoor {
    Trapdoor::generate(
        &Ring::new(4, 1 << 24).unwrap(),
        &Parameters::new(16),
        &mut rng(),
    )
    .unwrap()
}

#[test]
fn a_loaded_trapdoor_gives_the_same_preimages() {
    let far_from_powers_of_two = [ntt_primes(8, 36, 600).unwrap()[599], 998_244_353];
    let wide_noise = Parameters::new(256).with_noise(Noise::Gaussian { sigma: 1e4 });
    let cases = [
        (Ring::new(8, 998_244_353), Parameters::new(2)),
        (Ring::new(8, 1 << 40), wide_noise),
        (
            Ring::from_primes(8, &far_from_powers_of_two),
            Parameters::new(1000),
        ),
    ];
    for (ring, parameters) in cases {
        let ring = ring.unwrap();
        let (trapdoor, u) = (
            Trapdoor::generate(&ring, &parameters, &mut rng()).unwrap(),
            ring.one(),
        );
        let loaded = Trapdoor::from_bytes(&trapdoor.to_bytes()).unwrap();
        let public = PublicRow::from_bytes(&trapdoor.public_row().to_bytes()).unwrap();
        assert_eq!(
            (loaded.public_row(), &public),
            (trapdoor.public_row(), trapdoor.public_row())
        );
        assert_eq!(loaded.secret(), trapdoor.secret());

        let x = loaded.preimage(&u, &mut rng()).unwrap();
        assert_eq!(x, trapdoor.preimage(&u, &mut rng()).unwrap());
        assert_eq!(public.apply(&x).unwrap(), u);
    }
}

#[test]
fn the_header_is_as_documented() {
    let trapdoor = small();
    let mut header = vec![1, b'A', 2, 0, 16, 0, 0, 0];
    header.extend(trapdoor.sigma().to_le_bytes());
    header.extend([1, 0, 0, 0, 1, 0, 0, 0, 0]);
    let elements = trapdoor.public_row().elements();
    let body = elements[1..].iter().flat_map(|element| element.to_bytes());
    assert_eq!(
        trapdoor.public_row().to_bytes(),
        header.into_iter().chain(body).collect::<Vec<_>>()
    );
    assert_eq!(trapdoor.to_bytes().len(), 25 + 12 + 2 * 6 * 4 * 2 + 32);
}

#[test]
fn damaged_bytes_are_refused() {
    let trapdoor = small();
    let (secret, public) = (trapdoor.to_bytes(), trapdoor.public_row().to_bytes());
    for place in (0..secret.len()).step_by(testdata::effort().pick(13, 1, 1)) {
        let mut altered = secret.to_vec();
        altered[place] ^= 0x10;
        assert!(Trapdoor::from_bytes(&altered).is_err(), "byte {place}");
        assert!(Trapdoor::from_bytes(&secret[..place]).is_err());
        assert!(PublicRow::from_bytes(&public[..place % public.len()]).is_err());
    }
    let message = |bytes: &[u8]| PublicRow::from_bytes(bytes).unwrap_err().to_string();
    assert!(message(&secret).contains("whole trapdoor"));
    assert!(message(&[&[3], &public[1..]].concat()).contains("unknown version"));
    assert!(message(&[&public[..], &[0]].concat()).contains("wrong length"));
    assert!(message(&[&public[..2], &[17], &public[3..]].concat()).contains("truncated"));
    assert!(
        message(&[&public[..8], &f64::NAN.to_le_bytes(), &public[16..]].concat()).contains("sigma")
    );
    assert!(
        Trapdoor::from_bytes(&public)
            .unwrap_err()
            .to_string()
            .contains("public row")
    );
}
