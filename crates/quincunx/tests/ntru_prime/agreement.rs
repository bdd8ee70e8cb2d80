//! Key generation and encapsulation against the reference, on random and extreme inputs.

use reference::ntru_prime::encoding::{decode_field, decode_small, encode_field, encode_rounded};
use reference::ntru_prime::{self as model, Parameters, lpr, ring, sampling};
use testdata::{Effort, Random};

use crate::common::each;
use crate::sets::{SETS, is_streamlined, sampled, thinned};

/// Answers its first calls from `script`, each entry repeated to length, and the rest at random.
fn scripted(script: &[Vec<u8>], seed: u64) -> impl FnMut(&mut [u8]) {
    let (mut script, mut random) = (script.iter(), Random::new(seed));
    move |out| match script.next() {
        Some(bytes) => out.copy_from_slice(&each(bytes.iter().cycle().take(out.len()), |&b| b)),
        None => out.copy_from_slice(&random.bytes(out.len())),
    }
}

/// The words from which the specification draws the small element `g`.
fn words_of(g: &[i32]) -> Vec<u8> {
    let word = |&c: &i32| ((c + 1) * 0x1fff_ffff).to_le_bytes();
    g.iter().flat_map(word).collect()
}

#[test]
fn lengths_are_the_specifications() {
    for (set, p) in sampled() {
        let lengths = [p.public_key_len(), p.private_key_len(), p.ciphertext_len()];
        assert_eq!(set.lengths, lengths, "{}", set.name);
    }
}

#[test]
fn keys_as_specified_match_from_extreme_words() {
    if testdata::effort() == Effort::Sample {
        return testdata::note("a sample leaves out the reference's inversions");
    }
    for (set, parameters) in sampled() {
        let monomial = |at| words_of(&each(0..parameters.p, |i| i32::from(i == at)));
        let mut scripts = vec![
            // Equal words are all ties for the sort.
            vec![vec![0]; 2],
            vec![vec![0xff]; 2],
            // These differ in the top bit, which a signed comparison misreads.
            vec![vec![0xff, 0xff, 0xff, 0x7f, 0, 0, 0, 0x80]; 2],
            // g = 0 is drawn again.
            vec![words_of(&[0]), monomial(0)],
            vec![monomial(parameters.p - 1)],
        ];
        scripts.resize(scripts.len() + testdata::effort().pick(0, 1, 100), vec![]);
        for (seed, script) in (0..).zip(&scripts) {
            let keys = (set.generate_as_specified)(&mut scripted(script, seed));
            let expected = model::generate(&parameters, scripted(script, seed));
            assert!(keys == expected, "{}, script {seed}", set.name);
        }
    }
}

#[test]
fn a_zero_divisor_is_drawn_again() {
    if testdata::effort() == Effort::Sample {
        return testdata::note("a sample leaves out the reference's inversions");
    }
    let set = SETS.iter().find(|set| set.name == "sntrup761").unwrap();
    // Modulo 3, x^761 − x − 1 has a factor of degree 19, which divides x^(3^19) − x.
    let mut g = each(0..761, |i| i32::from(i == 1));
    for _ in 0..19 {
        g = ring::multiply(&ring::multiply(&g, &g, 3), &g, 3);
    }
    g[1] = ring::centre(g[1] - 1, 3);
    assert!(ring::weight(&g) > 0 && ring::invert(&g, 3).is_none());
    let keys = (set.generate_as_specified)(&mut scripted(&[words_of(&g)], 1));
    assert!(keys == model::generate(&set.parameters(), scripted(&[], 1)));
}

/// Checks the equations that tie a private key to its public key.
fn assert_is_a_key_pair(parameters: &Parameters, ek: &[u8], dk: &[u8]) {
    let Parameters { name, p, q, w, .. } = *parameters;
    let [secret, public, _, hash] = model::split_private_key(parameters, dk);
    assert!(public == ek && hash == sampling::hash(4, &[ek]), "{name}");
    let (short, rest) = secret.split_at(parameters.small_len());
    let short = decode_small(short, p);
    assert_eq!(ring::weight(&short), w, "{name}");
    assert!(
        short.contains(&1) && short.contains(&-1) && !short.contains(&2),
        "{name}"
    );
    if is_streamlined(parameters) {
        let g = ring::scale(&ring::multiply(&decode_field(ek, p, q), &short, q), 3, q);
        assert!(g.iter().all(|c| c.abs() <= 1), "{name}");
        let product = ring::multiply(&g, &decode_small(rest, p), 3);
        assert!(product[0] == 1 && ring::weight(&product) == 1, "{name}");
    } else {
        let product = ring::multiply(&lpr::generator(parameters, &ek[..32]), &short, q);
        assert!(
            ek[32..] == encode_rounded(&ring::round(&product), q),
            "{name}"
        );
    }
}

#[test]
fn seeded_keys_and_ciphertexts_are_valid_to_the_reference() {
    let mut random = Random::new(1);
    for (set, parameters) in sampled() {
        for _ in 0..testdata::effort().pick(1, 4, 200) {
            let (seed, coins) = (random.array(), random.array());
            let (ek, dk) = (set.one_shot.generate)(&seed);
            assert!((set.object.generate)(&seed) == (ek.clone(), dk.clone()));
            assert_is_a_key_pair(&parameters, &ek, &dk);

            let sent = set.encapsulate(&ek, &coins);
            let input = model::decrypt(&parameters, &dk, &sent.0);
            assert!(is_streamlined(&parameters) || input == coins);
            let expected = model::encapsulate_input(&parameters, &ek, &input);
            assert!(sent == expected, "{}", set.name);
            assert_eq!(set.decapsulate(&dk, &sent.0), sent.1, "{}", set.name);
        }
    }
}

/// Keys with the largest coefficients, and bytes that no encoder writes.
fn odd_public_keys(parameters: &Parameters, random: &mut Random) -> Vec<Vec<u8>> {
    let (len, q) = (parameters.public_key_len(), parameters.q);
    let mut keys = vec![vec![0xff; len], vec![0; len]];
    for signs in thinned([[1, 1], [1, -1], [0, 0]]) {
        let element = each(0..parameters.p, |i| signs[i % 2] * (q / 2));
        keys.push(if is_streamlined(parameters) {
            encode_field(&element, q)
        } else {
            [random.bytes(32), encode_rounded(&element, q)].concat()
        });
    }
    for _ in 0..testdata::effort().pick(0, 6, 300) {
        keys.push(random.bytes(len));
        keys.push(each(0..len, |_| {
            [0, 0xff, 0xff, 0xfe][random.below(4usize)]
        }));
    }
    keys
}

#[test]
fn any_bytes_are_a_public_key() {
    let mut random = Random::new(2);
    for (set, parameters) in sampled() {
        for (seed, ek) in (0..).zip(odd_public_keys(&parameters, &mut random)) {
            // Equal words give w equal signs in a row, and so the largest sums.
            for script in thinned([vec![vec![0xff]], vec![vec![0]], vec![]]) {
                let sent = (set.encapsulate_as_specified)(&ek, &mut scripted(&script, seed));
                let expected = model::encapsulate(&parameters, &ek, scripted(&script, seed));
                assert!(sent == Ok(expected), "{}, key {seed}", set.name);
            }
            set.encapsulate(&ek, &random.array());
        }
    }
}
