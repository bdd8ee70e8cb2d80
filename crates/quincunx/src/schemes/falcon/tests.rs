use super::basis::{Basis, FirstRow, Quotient};
use super::parameters::{FALCON_512, FALCON_1024, SIGMA_MAX};
use super::sampler_z::{BATCH, Trials, Width, base_table};
use super::verify::Public;
use super::{encoding, key_gen::key_gen, solver};
use crate::kernel::cpu::Backend;
use crate::kernel::falcon::Kernels;
use std::{format, vec, vec::Vec};

mod vectors {
    use super::*;

    /// A case's bytes as our sampler's words. BerExp stops at the first byte that decides, so the rest
    /// of u is filled in.
    fn words(mut octets: &[u8], r: f64, sigma: f64, ccs: f64) -> [[u64; BATCH]; 3] {
        let (mut words, mut trial) = ([[0; BATCH]; 3], 0);
        while let Some((head, rest)) = octets.split_first_chunk::<10>() {
            let u = head[..9]
                .iter()
                .fold(0u128, |u, &byte| u << 8 | u128::from(byte))
                << 3;
            let b = u64::from(head[9] & 1);
            words[0][trial] = ((u >> 63) as u64) << 52;
            words[1][trial] = u as u64 & u64::MAX >> 1 | (1 - b) << 63;
            // The specification's sampler accepts at once when u is 0, and so shows its candidate.
            let mut bytes = head.iter().copied().chain([0; 8]);
            let z = reference::falcon::sampler_z(0.0, SIGMA_MAX, SIGMA_MAX, &mut || {
                bytes.next().unwrap()
            }) as f64;
            let z0 = (z - b as f64).abs();
            let x = ((z - r) / sigma).powi(2) / 2.0 - (z0 / SIGMA_MAX).powi(2) / 2.0;
            let chance = ((ccs * (-x).exp() * 2f64.powi(64)) as u64).to_be_bytes();
            let used = 1 + rest
                .iter()
                .zip(chance)
                .take_while(|&(&a, b)| a == b)
                .count();
            let mut uniform = [0x80; 8];
            uniform[..used].copy_from_slice(&rest[..used]);
            words[2][trial] = u64::from_be_bytes(uniform);
            (octets, trial) = (&rest[used..], trial + 1);
        }
        assert!(octets.is_empty());
        words
    }

    #[test]
    fn sampler_z_matches_on_every_back_end() {
        for (n, count) in [(512, 1024), (1024, 2048)] {
            let Some(file) = testdata::json(&format!("falcon/samplerz-{n}.json")) else {
                return;
            };
            let (cases, base) = (file.as_array().unwrap(), base_table());
            assert_eq!(cases.len(), count);
            for case in &cases[..testdata::effort().pick(64, count, count)] {
                let [mu, sigma, least] =
                    ["mu", "sigma", "sigmin"].map(|name| case[name].as_f64().unwrap());
                let octets = hex::decode(case["octets"].as_str().unwrap()).unwrap();
                let words = words(&octets, mu - mu.floor(), sigma, least / sigma);
                for backend in Backend::available() {
                    let (mut trials, mut penalty) = (Trials::EMPTY, [0.0]);
                    Kernels::of(backend).half_logarithms(
                        &mut penalty,
                        &[sigma.powi(-2)],
                        least * least,
                    );
                    trials.prepare(&words, &base, backend);
                    let residual = trials.residual(
                        mu,
                        Width {
                            decay: 0.5 / (sigma * sigma),
                            penalty: penalty[0],
                        },
                    );
                    assert_eq!(
                        Some((mu - residual.unwrap()).round()),
                        case["z"].as_f64(),
                        "{case} on {backend:?}"
                    );
                }
            }
        }
    }

    /// Reduction makes F unique, but for ties.
    #[test]
    fn the_solver_finds_the_published_f() {
        for set in [FALCON_512, FALCON_1024] {
            let count = testdata::effort().pick(1, 100, 100);
            let Some(cases) = testdata::falcon(set.n, count) else {
                return;
            };
            assert_eq!(cases.len(), count);
            let mut equal = 0;
            for case in cases {
                let (mut small, mut published, mut big_f) =
                    (vec![0; 2 * set.n], vec![0; set.n], vec![0; set.n]);
                encoding::decode_private(&mut small, &mut published, &case.private_key, &set)
                    .unwrap();
                let (first, t) = (FirstRow::new(&small, &set), solver::fraction(&small));
                solver::reduce(&mut big_f, &t.unwrap(), &first, &set);
                let quotient = Quotient::new(&small).unwrap();
                assert!(Basis::complete(first, &big_f, &quotient, &set).is_ok());
                equal += usize::from(big_f == published);
            }
            assert_eq!(equal, count);
        }
    }
}

#[test]
fn the_solver_refuses_a_common_factor() {
    let (set, mut private) = (FALCON_512, vec![0; FALCON_512.signing_key_len()]);
    key_gen(&mut private, &mut { Public::ZERO }, &[7; 32], &set).unwrap();
    let mut small = vec![0; 2 * set.n];
    encoding::decode_private(&mut small, &mut vec![0; set.n], &private, &set).unwrap();
    assert!(solver::fraction(&small).is_some());
    let twice: Vec<i16> = small[..set.n].repeat(2);
    assert!(solver::fraction(&twice).is_none());
}

#[test]
fn loops_that_never_succeed_end_in_an_error() {
    use super::parameters::Parameters;
    use super::sign::Private;
    use crate::Error;
    use crate::kernel::heap::Heap;
    use crate::signature::internal::{Pending, Salted};

    let (mut bytes, mut public) = (vec![0; FALCON_512.signing_key_len()], Public::ZERO);
    let no_f_fits = Parameters {
        small_bits: 2,
        ..FALCON_512
    };
    let outcome = key_gen(&mut bytes, &mut public, &[7; 32], &no_f_fits);
    assert_eq!(outcome.err(), Some(Error::Fault));

    let basis = key_gen(&mut bytes, &mut public, &[7; 32], &FALCON_512).unwrap();
    let key = Private::new(basis, &bytes, &FALCON_512).unwrap();
    let mut pending = Pending {
        hash: super::verify::start_hash(&Salted::BLANK.salt),
        coins: crate::signature::internal::Coins::NONE,
        format: Default::default(),
        salted: Some(Heap::new(|| Salted::BLANK)),
    };
    let no_s_fits = Parameters {
        norm_bound: 0,
        ..FALCON_512
    };
    let outcome = key.sign(&public, &mut pending, super::Format::Padded, &no_s_fits);
    assert_eq!(outcome, Err(Error::Fault));

    let stream = &mut crate::hash::stream::Stream::new(Default::default(), &[0; 32]);
    let base = base_table();
    let mut sampler = super::sampler_z::SamplerZ::new(stream, &base);
    sampler.residual(
        0.5,
        Width {
            decay: 1.0,
            penalty: 1e9,
        },
    );
    assert_eq!(sampler.check(), Err(Error::Fault));
}
