use super::{Aes256Ctr, BATCH_LEN, engines};
use crate::kernel::cpu::Backend;
use std::{format, vec::Vec};

/// The crate, and then each width of AES instructions.
fn ciphers(key: &[u8; 32]) -> Vec<Aes256Ctr> {
    let widest = Backend::available().last().unwrap();
    let all = [None].into_iter().chain(engines(widest).map(Some));
    all.map(|engine| Aes256Ctr::on(engine, key)).collect()
}

#[test]
fn every_engine_gives_the_example_of_fips_197() {
    let ciphers = ciphers(&core::array::from_fn(|i| i as u8));
    let built = if cfg!(has_neon) { 1 } else { 3 };
    testdata::note(format!(
        "this CPU runs {} of the {built} AES kernels",
        ciphers.len() - 1
    ));
    for cipher in ciphers {
        let mut out = [[0; BATCH_LEN]];
        cipher.generate(0x0011_2233_4455_6677, 0x8899_aabb_ccdd_eeff, &mut out);
        assert_eq!(
            hex::encode(&out[0][..16]),
            "8ea2b7ca516745bfeafc49904b496089"
        );
    }
}

#[test]
fn every_engine_carries_through_the_whole_counter() {
    let mut random = testdata::Random::new(1);
    for first in [0, 250, (1 << 32) - 37, (1 << 56) - 2, u64::MAX - 97] {
        let (ciphers, nonce) = (ciphers(&random.array()), random.word());
        let outputs = ciphers.iter().map(|cipher| {
            let mut out = [[0xaa; BATCH_LEN]; 3];
            cipher.generate(nonce, first, &mut out);
            out
        });
        let outputs: Vec<_> = outputs.collect();
        assert!(outputs.iter().all(|out| *out == outputs[0]), "from {first}");
    }
}
