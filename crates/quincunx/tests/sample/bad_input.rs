use crate::support::{METHODS, read, seed};
use quincunx::sample::{FixedWeight, MAX_SAMPLES, Signs};
use quincunx::{Error, Ring, Rng};

#[track_caller]
fn assert_says<T>(result: Result<T, Error>, phrase: &str) {
    let message = result.err().expect("it is refused").to_string();
    assert!(message.contains(phrase), "{message:?} lacks {phrase:?}");
}

#[test]
fn bad_parameters_are_refused_and_use_no_randomness() {
    let (mut rng, ring) = (Rng::from_seed(&seed()), Ring::new(4, 17).unwrap());
    for q in [0, 1] {
        assert_says(rng.uniform(0, q), "modulus must be at least 2");
        assert_says(rng.fill_uniform(&mut [0], q), "modulus must be at least 2");
    }
    for eta in [0, 33, u32::MAX] {
        assert_says(rng.binomial(1, eta), "eta must be from 1 to 32");
        assert_says(ring.binomial(eta, &mut rng), "eta must be from 1 to 32");
    }
    for bound in [0, (1 << 62) + 1, u64::MAX] {
        assert_says(
            ring.bounded(bound, &mut rng),
            "bound must be from 1 to 2^62",
        );
    }
    for len in [MAX_SAMPLES + 1, usize::MAX] {
        let phrase =
            format!("number of samples is too large: {len}, expected at most {MAX_SAMPLES}");
        assert_says(rng.uniform(len, 5), &phrase);
        assert_says(rng.binomial(len, 2), &phrase);
        assert_says(rng.ternary(len), &phrase);
    }
    assert_eq!(read(&mut rng, 16), read(&mut Rng::from_seed(&seed()), 16));
}

#[test]
fn bad_fixed_weights_are_refused_and_change_nothing() {
    let (mut rng, ring) = (Rng::from_seed(&seed()), Ring::new(4, 17).unwrap());
    for (method, limit) in METHODS
        .into_iter()
        .zip([1 << 24, 1 << 24, 1 << 16, 1 << 16])
    {
        assert_eq!(
            FixedWeight::new(limit, limit, method).unwrap().length(),
            limit
        );
        for length in [limit + 1, usize::MAX] {
            assert_says(FixedWeight::new(length, 1, method), "the length of ");
            assert_says(
                FixedWeight::new(length, 1, method),
                &format!("{length}, expected at most {limit}"),
            );
        }
        let heavy = "weight for this length is too large: 5, expected at most 4";
        assert_says(FixedWeight::new(4, 5, method), heavy);
        assert_says(ring.fixed_weight(5, Signs::Random, method, &mut rng), heavy);

        let sampler = FixedWeight::new(9, 3, method).unwrap();
        let negative = "negatives for this weight is too large: 4, expected at most 3";
        assert_says(sampler.ternary(Signs::Negatives(4), &mut rng), negative);
        assert_says(
            ring.fixed_weight(3, Signs::Negatives(4), method, &mut rng),
            negative,
        );

        let (mut bits, mut values) = ([7; 10], [7; 10]);
        assert_says(
            sampler.fill_ternary(&mut values[..9], Signs::Negatives(4), &mut rng),
            negative,
        );
        for len in [0, 1, 3, 8, 10] {
            assert_says(
                sampler.fill_bits(&mut bits[..len], &mut rng),
                &format!("bits has the wrong length: {len} bytes, expected 2"),
            );
            assert_says(
                sampler.fill_ternary(&mut values[..len], Signs::Random, &mut rng),
                &format!("values in the buffer: {len}, expected 9"),
            );
        }
        assert_says(sampler.fill_bytes(&mut bits, &mut rng), "10, expected 9");
        assert_says(sampler.fill_indices(&mut [0; 9], &mut rng), "9, expected 3");
        assert_eq!((bits, values), ([7; 10], [7; 10]));
    }
    assert_eq!(read(&mut rng, 16), read(&mut Rng::from_seed(&seed()), 16));
}
