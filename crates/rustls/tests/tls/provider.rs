//! What `add_to` makes of a provider.

use std::ptr;

use rustls::NamedGroup::{self, X25519, secp256r1, secp384r1};
use rustls::SignatureScheme::{ML_DSA_44, ML_DSA_65, ML_DSA_87};
use rustls::crypto::CryptoProvider;

use crate::{GROUPS, add_to, aws_lc_rs_provider, classical, keeping, ours, theirs, with_all};

fn names(provider: &CryptoProvider) -> Vec<NamedGroup> {
    provider.kx_groups.iter().map(|g| g.name()).collect()
}

#[test]
fn our_groups_surround_the_classical_ones_and_replace_their_namesakes() {
    let expected = [&GROUPS[..4], &[secp384r1, X25519, secp256r1], &GROUPS[4..]].concat();
    for provider in [classical(), aws_lc_rs_provider(), theirs(), with_all()] {
        assert_eq!(names(&add_to(provider)), expected);
    }
}

#[test]
fn a_hybrid_is_added_only_with_its_curve() {
    let over = |curve| names(&add_to(keeping(&classical(), &[curve])));
    assert_eq!(over(X25519)[3..], [X25519]);
    assert_eq!(over(secp256r1)[3..], [GROUPS[3], secp256r1]);
    assert_eq!(over(secp384r1)[3..], [secp384r1, GROUPS[4]]);
}

#[test]
fn ml_dsa_goes_first_and_replaces_the_providers_own() {
    let ml_dsa = [ML_DSA_44, ML_DSA_65, ML_DSA_87];
    for (provider, added) in [(classical(), 3), (aws_lc_rs_provider(), 0)] {
        let before = provider.signature_verification_algorithms;
        let after = add_to(provider).signature_verification_algorithms;
        let mut others = before.supported_schemes();
        others.retain(|scheme| !ml_dsa.contains(scheme));
        assert_eq!(after.supported_schemes(), [&ml_dsa[..], &others].concat());
        assert_eq!(after.all.len(), before.all.len() + added);
    }
}

#[test]
fn a_second_call_changes_nothing() {
    for once in ours() {
        let twice = add_to(once.clone());
        assert!(ptr::eq(once.key_provider, twice.key_provider));
        let [a, b] = [&once, &twice].map(|provider| provider.signature_verification_algorithms);
        assert!(ptr::eq(a.all, b.all) && ptr::eq(a.mapping, b.mapping));
        assert_eq!(names(&once), names(&twice));
        let mut groups = once.kx_groups.iter().zip(&twice.kx_groups);
        assert!(groups.all(|(a, b)| ptr::eq(*a, *b)));
    }
}

#[test]
fn each_provider_keeps_its_own_classical_keys() {
    let [over_ring, over_aws_lc] = ours().map(|provider| format!("{:?}", provider.key_provider));
    assert!(over_ring.contains("Ring"), "{over_ring}");
    assert!(over_aws_lc.contains("AwsLcRs"), "{over_aws_lc}");
}

#[test]
fn repeated_calls_keep_no_memory() {
    let calls = || drop(ours().map(add_to));
    calls();
    let usage = allocation_counter::measure(|| (0..100).for_each(|_| calls()));
    assert!(usage.bytes_total > 0, "the counter is at work");
    assert_eq!(usage.bytes_current, 0);
}
