//! `quincunx speed`: which figures it prints, and in what form. No test here judges a time.

use std::process::{Command, Output};

use serde_json::Value;

fn speed(arguments: &str, backend: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_quincunx"))
        .arg("speed")
        .args(arguments.split(' '))
        .env("QUINCUNX_BACKEND", backend)
        .output()
        .unwrap()
}

fn lines(arguments: &str) -> Vec<String> {
    let output = speed(arguments, "portable");
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout)
        .unwrap()
        .lines()
        .map(String::from)
        .collect()
}

fn operations(arguments: &str) -> String {
    let output = speed(arguments, quincunx::backend().unwrap());
    assert!(output.status.success(), "{output:?}");
    let table = String::from_utf8(output.stdout).unwrap();
    let rows = table
        .lines()
        .skip_while(|row| !row.starts_with("name "))
        .skip(1);
    Vec::from_iter(rows.filter_map(|row| row.split_whitespace().nth(1))).join(" ")
}

#[test]
fn json_has_a_line_for_each_operation() {
    let mut ops = Vec::new();
    for line in lines("ML-KEM-7 ml-kem-768 --json") {
        let figure: Value = serde_json::from_str(&line).unwrap();
        assert_eq!(figure.as_object().unwrap().len(), 4);
        assert_eq!(figure["name"], "ml-kem-768");
        assert_eq!(figure["backend"], "portable");
        assert!(figure["ns"].as_f64().unwrap() > 0.0);
        ops.push(figure["op"].as_str().unwrap().to_owned());
    }
    assert_eq!(
        ops.join(" "),
        "keygen encap decap encap-prepared decap-prepared keygen-batch encap-batch decap-batch"
    );
}

#[test]
fn a_signature_scheme_has_its_own_operations() {
    assert_eq!(
        operations("ml-dsa-44"),
        "keygen sign verify sign-prepared verify-prepared sign-batch verify-batch"
    );
}

#[test]
fn the_table_names_its_conditions() {
    let lines = lines("ml-kem-512 --threads 2");
    assert_eq!(lines[0], "back end: portable, threads: 2");
    assert_eq!(
        lines
            .iter()
            .filter(|line| line.starts_with("ml-kem-512 "))
            .count(),
        8
    );
}

#[test]
fn bad_arguments_are_refused_before_any_timing() {
    for (arguments, backend, cause) in [
        ("ml-kem rsa", "portable", "ml-kem-1024"),
        ("--threads 0", "portable", "1..=1024"),
        ("--threads 100000", "portable", "--threads"),
        ("ml-kem", "abacus", "QUINCUNX_BACKEND"),
    ] {
        let output = speed(arguments, backend);
        assert_eq!(output.status.code(), Some(2));
        assert!(output.stdout.is_empty());
        assert!(
            String::from_utf8_lossy(&output.stderr).contains(cause),
            "{output:?}"
        );
    }
}

#[test]
fn a_transform_is_timed_both_ways_on_several_threads() {
    assert_eq!(operations("ntt-1024-30 --threads 2"), "forward inverse");
}

#[test]
fn only_a_ring_of_several_primes_has_more_than_its_matrix() {
    assert_eq!(
        operations("ring-4096 ring-256 ring-1- --threads 2"),
        "sum product matrix-vector automorphism drop-prime matrix-vector matrix-vector"
    );
}

#[test]
fn a_trapdoor_shares_its_work_only_when_given_threads() {
    let alone = "fixed-centre any-centre keygen preimage apply";
    let shared = format!("{alone} keygen-parallel preimage-parallel preimage-batch");
    assert_eq!(operations("gaussian trapdoor-512"), alone);
    assert_eq!(operations("gaussian trapdoor-512 --threads 2"), shared);
    assert!(operations("module --threads 2").ends_with("rank-4-tagged columns columns-parallel"));
}

#[test]
fn the_trapdoor_schemes_are_timed_from_bytes_and_prepared() {
    assert_eq!(
        operations("gpv ibe"),
        "keygen sign verify sign-prepared verify-prepared \
         keygen extract encap decap extract-prepared encap-prepared decap-prepared"
    );
}

#[test]
fn ntru_prime_and_each_fixed_weight_method_are_timed() {
    let kem = "keygen encap decap encap-prepared decap-prepared";
    assert_eq!(
        operations("sntrup653 ntrulpr653 fixed-weight"),
        format!("{kem} {kem} repeated-and sorting rejection shuffle")
    );
}

#[test]
fn x_wing_is_timed_from_bytes_prepared_and_in_batches() {
    assert_eq!(
        operations("x-wing"),
        "keygen encap decap encap-prepared decap-prepared keygen-batch encap-batch decap-batch"
    );
}
