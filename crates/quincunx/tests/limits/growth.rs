//! At ten times the usual size or more, memory grows no faster than the job needs.

use quincunx::ring::Ring;
use quincunx::sample::{FixedWeight, Gaussian, WeightMethod};
use quincunx::trapdoor::{Parameters, PublicRow};
use quincunx::{Rng, Trapdoor, falcon_512, gpv_1024, ml_dsa_65, ml_kem_768};

use crate::{measure, ring};

/// Both the peak and the sum of all allocations grow by at most `needed`, and a quarter for rounding.
#[track_caller]
fn assert_growth<S, T>(name: &str, sizes: [S; 2], needed: u64, work: impl Fn(&S) -> T) {
    // The first call builds the tables that a process keeps.
    work(&sizes[0]);
    let [usual, large] = sizes.map(|size| measure(|| work(&size)));
    for (usual, large) in [
        (usual.bytes_max, large.bytes_max),
        (usual.bytes_total, large.bytes_total),
    ] {
        assert!(
            4 * large <= 5 * needed * usual,
            "{name}: from {usual} bytes to {large}, where the job grows {needed} times"
        );
    }
}

fn rng() -> Rng {
    Rng::from_seed(&[1; 32])
}

#[test]
#[should_panic(expected = "from 100 bytes to 10000")]
fn quadratic_growth_is_caught() {
    assert_growth("a square", [10, 100], 10, |&n| vec![1_u8; n * n]);
}

#[test]
fn ring_operations_are_linear_in_the_degree_and_the_modulus() {
    let work = |&(n, bits): &(usize, usize)| {
        let (ring, other) = (ring(n, bits), Ring::new(n, 12289).unwrap());
        let a = ring.uniform(&mut rng());
        let square = ring.poly_from_bytes(&(&a * &a).unwrap().to_bytes());
        let switched = (other.lift(&a).unwrap(), other.rescale(&a).unwrap());
        (square.unwrap().automorphism(3), a.norm_squared(), switched)
    };
    assert_growth("degree", [(1024, 100), (16_384, 100)], 16, work);
    assert_growth("modulus", [(1024, 100), (1024, 1000)], 10, work);
}

#[test]
fn a_trapdoor_is_linear_in_its_size() {
    let work = |ring: &Ring| {
        let trapdoor = Trapdoor::generate(ring, &Parameters::new(16), &mut rng()).unwrap();
        let public = PublicRow::from_bytes(&trapdoor.public_row().to_bytes()).unwrap();
        let loaded = Trapdoor::from_bytes(&trapdoor.to_bytes()).unwrap();
        let x = loaded.preimage(&ring.one(), &mut rng()).unwrap();
        assert_eq!(public.apply(&x).unwrap(), ring.one());
    };
    assert_growth("degree", [ring(256, 60), ring(4096, 60)], 16, work);
    // It has ten times as many elements, each ten times as wide.
    assert_growth("modulus", [ring(64, 60), ring(64, 600)], 100, work);
}

#[test]
fn samplers_are_linear_in_their_length() {
    let (lengths, gaussian) = ([2048, 32_768], Gaussian::new(100.0).unwrap());
    assert_growth("Gaussian", lengths, 16, |&len| {
        gaussian.sample(len, &mut rng()).unwrap()
    });
    for method in [
        WeightMethod::RepeatedAnd,
        WeightMethod::Sorting,
        WeightMethod::Rejection,
        WeightMethod::Shuffle,
    ] {
        assert_growth(&format!("{method:?}"), lengths, 16, |&len| {
            let sampler = FixedWeight::new(len, len / 3, method).unwrap();
            sampler.indices(&mut rng())
        });
    }
}

#[test]
fn batches_are_linear_in_their_length() {
    let kem = ml_kem_768::generate_from_seed(&[1; 64]);
    assert_growth("ML-KEM", [16, 160], 10, |&count| {
        let sent = ml_kem_768::encapsulate_batch(&vec![&kem.encapsulation_key[..]; count]);
        let item = (
            &kem.decapsulation_key[..],
            &sent[0].as_ref().unwrap().ciphertext[..],
        );
        let secrets = ml_kem_768::decapsulate_batch(&vec![item; count]);
        (ml_kem_768::generate_batch(count).unwrap(), secrets)
    });
    let key = ml_dsa_65::SigningKey::from_seed(&[1; 32]);
    let (private, public) = (key.to_bytes(), key.verifying_key().to_bytes());
    assert_growth("ML-DSA", [16, 160], 10, |&count| {
        let signed = ml_dsa_65::sign_batch(&vec![(&private[..], &[][..], &[][..]); count]);
        let signature = &signed[0].as_ref().unwrap()[..];
        ml_dsa_65::verify_batch(&vec![(&public[..], &[][..], &[][..], signature); count])
    });
}

#[test]
fn a_longer_message_takes_no_more_memory() {
    macro_rules! check {
        ($($set:ident),*) => {$(
            let key = $set::SigningKey::from_seed(&[1; 32]);
            let messages = [vec![7; 1 << 10], vec![7; 1 << 20]];
            assert_growth(stringify!($set), messages, 1, |message| {
                let signature = key.sign(message, b"").unwrap();
                key.verifying_key().verify(message, b"", &signature).unwrap();
            });
        )*};
    }
    check!(ml_dsa_65, falcon_512, gpv_1024);
}
