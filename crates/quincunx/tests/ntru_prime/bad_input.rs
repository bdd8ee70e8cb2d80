//! Wrong lengths, and private keys whose parts disagree.

use quincunx::Error;
use reference::ntru_prime::encoding::{decode_small, encode_small};

use crate::common::{assert_needs_its_length, with_bit_flipped};
use crate::sets::{Set, is_streamlined, private_key, sampled};

#[test]
fn a_wrong_length_is_named() {
    for (set, _) in sampled() {
        let (ek, dk) = set.keys(1);
        let (ciphertext, _) = set.encapsulate(&ek, &[1; 32]);
        for route in [&set.one_shot, &set.object] {
            assert_needs_its_length(&ek, "public key", |ek| {
                (route.encapsulate)(ek, &[1; 32]).err()
            });
            assert_needs_its_length(&dk, "expanded key", |dk| {
                (route.decapsulate)(dk, &ciphertext).err()
            });
        }
        assert_needs_its_length(&ek, "public key", |ek| (set.encapsulate_fresh)(ek).err());
        assert_needs_its_length(&ek, "public key", |ek| {
            (set.encapsulate_as_specified)(ek, &mut |out| out.fill(1)).err()
        });
        assert_needs_its_length(&ciphertext, "ciphertext", |ciphertext| {
            (set.one_shot.decapsulate)(&dk, ciphertext).err()
        });
    }
}

/// `dk`, with its small element number `index` edited.
fn edited(set: &Set, dk: &[u8], index: usize, edit: impl FnOnce(&mut [i32])) -> Vec<u8> {
    let (parameters, mut dk) = (set.parameters(), dk.to_vec());
    let bytes = dk.chunks_mut(parameters.small_len()).nth(index).unwrap();
    let mut element = decode_small(bytes, parameters.p);
    edit(&mut element);
    bytes.copy_from_slice(&encode_small(&element));
    dk
}

fn replace_first(from: i32, to: i32) -> impl FnOnce(&mut [i32]) {
    move |element| *element.iter_mut().find(|c| **c == from).unwrap() = to
}

#[test]
fn loading_and_decapsulation_refuse_a_malformed_private_key() {
    for (set, parameters) in sampled() {
        let (ek, dk) = set.keys(2);
        let (ciphertext, _) = set.encapsulate(&ek, &[0; 32]);
        assert_eq!((set.load)(&dk), Ok(Ok(())), "{}", set.name);
        let mut malformed = vec![
            with_bit_flipped(&dk, 8 * parameters.secret_len()),
            with_bit_flipped(&dk, 8 * (dk.len() - 32)),
            with_bit_flipped(&dk, 8 * dk.len() - 1),
            edited(set, &dk, 0, replace_first(0, 1)),
            edited(set, &dk, 0, replace_first(-1, 0)),
            // The weight is right if a 2 counts as non-zero, and then if it counts as zero.
            edited(set, &dk, 0, replace_first(1, 2)),
            edited(set, &dk, 0, replace_first(0, 2)),
            vec![0; dk.len()],
            vec![0xff; dk.len()],
        ];
        if is_streamlined(&parameters) {
            for at in [0, parameters.p - 1] {
                malformed.push(edited(set, &dk, 1, |inverse| inverse[at] = 2));
            }
        }
        for (i, dk) in malformed.iter().enumerate() {
            let outcome = (set.load)(dk);
            let is_refused = matches!(outcome, Err(Error::InconsistentKey { .. }));
            assert!(is_refused, "{}, key {i}: {outcome:?}", set.name);
            let one_shot = (set.one_shot.decapsulate)(dk, &ciphertext);
            assert_eq!(one_shot.err(), outcome.err(), "{}, key {i}", set.name);
        }
    }
}

#[test]
fn only_the_pairwise_check_finds_a_wrong_secret() {
    for (set, parameters) in sampled() {
        let (ek, dk) = set.keys(3);
        let other_public = with_bit_flipped(&ek, 8 * 20 + 7);
        let mut mismatched = vec![
            edited(set, &dk, 0, replace_first(1, -1)),
            private_key(&parameters, &dk[..parameters.secret_len()], &other_public),
        ];
        if is_streamlined(&parameters) {
            mismatched.push(edited(set, &dk, 1, replace_first(0, 1)));
        }
        for (i, dk) in mismatched.iter().enumerate() {
            let outcome = (set.load)(dk);
            let is_found = matches!(outcome, Ok(Err(Error::InconsistentKey { .. })));
            assert!(is_found, "{}, key {i}: {outcome:?}", set.name);
        }
    }
}

#[test]
fn a_source_that_never_gives_an_invertible_g_is_refused() {
    let zeros = quincunx::sntrup653::hazmat::generate_as_specified(|out| out.fill(0x60));
    assert!(zeros.unwrap_err().to_string().contains("no invertible g"));
}
