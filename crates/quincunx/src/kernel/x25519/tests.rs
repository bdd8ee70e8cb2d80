//! Every back end against RFC 7748 and x25519-dalek.

mod arithmetic;
#[cfg(has_sse)]
mod instructions;

use super::*;
use crate::kernel::cpu::Backend;
use std::vec::Vec;
use testdata::{Random, effort};
use x25519_dalek::{X25519_BASEPOINT_BYTES as NINE, x25519 as oracle};

fn bytes(text: &str) -> Bytes {
    hex::decode(text).unwrap().try_into().unwrap()
}

/// `low`, and then 30 bytes of `fill`, and then `high`.
fn framed(low: u8, fill: u8, high: u8) -> Bytes {
    let mut bytes = [fill; LEN];
    (bytes[0], bytes[31]) = (low, high);
    bytes
}

/// The points whose order divides 8, on the curve or its twist, in each of their encodings.
fn small_order() -> Vec<Bytes> {
    let mut points = Vec::from([
        framed(0, 0, 0),
        framed(1, 0, 0),
        bytes("e0eb7a7c3b41b8ae1656e3faf19fc46ada098deb9c32b1fd866205165f49b800"),
        bytes("5f9c95bca3508c24b1d0b1559c83ef5b04445cc4581c8e86d8224eddd09f1157"),
    ]);
    points.extend([0xec, 0xed, 0xee].map(|low| framed(low, 0xff, 0x7f)));
    for mut point in points.clone() {
        point[31] |= 0x80;
        points.push(point);
    }
    points
}

/// Runs every kernel on every back end, with the items in groups of `group`.
fn check(ks: &[Bytes], us: &[Bytes], group: usize) {
    let expect = |(k, u): (&Bytes, &Bytes)| [oracle(*k, NINE), oracle(*k, *u)];
    let expected = Vec::from_iter(ks.iter().zip(us).map(expect));
    for backend in Backend::available() {
        let kernels = Kernels::of(backend);
        for ((k, u), expected) in ks.iter().zip(us).zip(&expected) {
            let apart = [kernels.base(k).encode(), kernels.ladder(k, u).encode()];
            assert_eq!(&apart, expected, "{k:x?} {u:x?} on {backend:?}");
            assert_eq!(&divide(&kernels.both(k, u)), expected, "{backend:?}");
        }
        for ((ks, us), expected) in ks
            .chunks(group)
            .zip(us.chunks(group))
            .zip(expected.chunks(group))
        {
            let ratios = &mut [Ratio::ZERO; GROUP][..ks.len()];
            kernels.bases(ratios, ks);
            let points = divide::<GROUP>(ratios);
            kernels.ladders(ratios, ks, us);
            let secrets = divide::<GROUP>(ratios);
            for (i, expected) in expected.iter().enumerate() {
                assert_eq!(
                    &[points[i], secrets[i]],
                    expected,
                    "{i} of {} on {backend:?}",
                    ks.len()
                );
            }
        }
    }
}

fn random_strings(seed: u64, count: usize) -> Vec<Bytes> {
    let mut random = Random::new(seed);
    (0..count).map(|_| random.array()).collect()
}

#[test]
fn groups_of_each_size_match_dalek() {
    for group in effort().pick(7..=7, 1..=GROUP, 1..=GROUP) {
        let (seed, count) = (2 * group as u64, group * effort().pick(1, 2, 1000));
        check(
            &random_strings(seed, count),
            &random_strings(seed + 1, count),
            group,
        );
    }
}

#[test]
fn a_point_of_small_order_gives_zero_and_spoils_no_other_item() {
    let small = small_order();
    assert_eq!(small.len(), 14);
    let small = &small[..effort().pick(3, 14, 14)];
    let ks = random_strings(100, 2 * small.len());
    assert!(small.iter().all(|u| oracle(ks[0], *u) == [0; LEN]));
    let mixed = small.iter().zip(random_strings(101, small.len()));
    check(
        &ks,
        &Vec::from_iter(mixed.flat_map(|(small, other)| [*small, other])),
        GROUP,
    );
}

#[test]
fn values_from_p_up_are_reduced() {
    let mut us = Vec::from_iter(
        (0xed..=0xff).flat_map(|low| [0x7f, 0xff].map(|high| framed(low, 0xff, high))),
    );
    assert_eq!(us.len(), 38);
    us.extend(
        random_strings(102, 4)
            .iter()
            .map(|u| table!(i => u[i] | if i == 31 { 0x80 } else { 0 })),
    );
    let us = &us[effort().pick(37, 0, 0)..][..effort().pick(2, 42, 42)];
    check(&random_strings(103, us.len()), us, GROUP);
}

/// They carry through every word of the comb's recoding, and pick each entry with each sign.
#[test]
fn extreme_scalars_match_dalek() {
    let mut ks = Vec::from([0, 0xff, 0x55, 0xaa].map(|fill| [fill; LEN]));
    ks.extend((0..255).step_by(effort().pick(255, 16, 1)).flat_map(|bit| {
        let one: Bytes = table!(i => u8::from(i == bit / 8) << (bit % 8));
        [one, one.map(|byte| !byte)]
    }));
    let ks = &ks[..effort().pick(2, ks.len(), ks.len())];
    check(ks, &random_strings(104, ks.len()), GROUP);
}

#[test]
fn iteration_matches_rfc_7748() {
    let Some(file) = testdata::json("x25519/rfc7748.json") else {
        return;
    };
    let rounds = effort().pick(1, 1000, 1_000_000);
    // The file stops at a thousand. This is the last figure of the RFC's section 5.2.
    const MILLION: &str = "7c3911e0ab2586fd864497297e575e6f3bc601c0883c30df5f4dd2d24f665424";
    let expected = match rounds {
        1_000_000 => MILLION,
        _ => file["iterated"][std::format!("{rounds}")].as_str().unwrap(),
    };
    for backend in Backend::available() {
        let step = |(k, u), _| (Kernels::of(backend).ladder(&k, &u).encode(), k);
        let (k, _) = (0..rounds).fold((NINE, NINE), step);
        assert_eq!(k, bytes(expected), "{backend:?}");
    }
}
