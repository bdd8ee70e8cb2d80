//! Drucker and Gueron's Table 2, our sort, and what RepeatedAND does for whole operations.

use anyhow::{Result, ensure};
use quincunx::Rng;
use quincunx::internals::kernel::sort::Kernels;
use quincunx::sample::{FixedWeight, Signs, WeightMethod};
use quincunx_timing::sort::time_sort;
use quincunx_timing::{Suite, Timer, coins, first_half, fixed_weight};

macro_rules! size {
    ($length:literal, $weight:literal) => {
        Suite {
            name: concat!("weight-", $length, "-", $weight),
            run: |timer| time_methods(timer, $length, $weight),
        }
    };
}

/// Times the default sampling beside the specification's, which an AES generator feeds.
macro_rules! both_samplings {
    ($set:ident, encap: $encap_differs:literal) => {{
        use quincunx::$set::{self as kem, Encapsulation, KeyPair, hazmat};

        fn check(pair: &KeyPair, sent: Encapsulation) -> Result<()> {
            let secret = kem::decapsulate(&pair.decapsulation_key, &sent.ciphertext)?;
            ensure!(
                secret == sent.shared_secret,
                "the two sides' secrets differ"
            );
            Ok(())
        }

        fn run(timer: &Timer) -> Result<()> {
            let keygen = |number| kem::generate_from_seed(&seed(number));
            let specified = |number| hazmat::generate_as_specified(stream(number));
            let works = |number, pair: KeyPair| {
                check(
                    &pair,
                    hazmat::encapsulate(&pair.encapsulation_key, &seed(number))?,
                )
            };
            timer.time("keygen", 1, keygen, works)?;
            timer.time("keygen-as-specified", 1, specified, |number, pair| {
                works(number, pair?)
            })?;
            if $encap_differs {
                let pair = keygen(0);
                let ek = &pair.encapsulation_key;
                let encap = |number| hazmat::encapsulate(ek, &seed(number));
                let specified = |number| hazmat::encapsulate_as_specified(ek, stream(number));
                timer.time("encap", 1, encap, |_, sent| check(&pair, sent?))?;
                timer.time("encap-as-specified", 1, specified, |_, sent| {
                    check(&pair, sent?)
                })?;
            }
            Ok(())
        }

        let name = concat!("sampling-", stringify!($set));
        Suite { name, run }
    }};
}

pub const SUITES: &[Suite] = &[
    size!(10163, 71),
    size!(20326, 134),
    size!(32749, 137),
    size!(65498, 261),
    size!(536, 140),
    size!(1024, 200),
    size!(443, 143),
    size!(743, 247),
    size!(761, 250),
    Suite {
        name: "sort-761",
        run: |timer| {
            let kernels = Kernels::selected();
            time_sort(timer, "sort32", |words| kernels.sort32(words))
        },
    },
    both_samplings!(sntrup761, encap: true),
    both_samplings!(ntrulpr761, encap: false),
];

const METHODS: [(&str, WeightMethod); 4] = [
    ("repeated-and", WeightMethod::RepeatedAnd),
    ("sorting", WeightMethod::Sorting),
    ("rejection", WeightMethod::Rejection),
    ("shuffle", WeightMethod::Shuffle),
];

fn time_methods(timer: &Timer, length: usize, weight: usize) -> Result<()> {
    for (op, method) in METHODS {
        let sampler = FixedWeight::new(length, weight, method)?;
        fixed_weight::time(timer, op, (length, weight), |seed, strings| {
            let mut rng = Rng::from_seed(seed);
            for string in strings.chunks_mut(length) {
                sampler.fill_ternary(string, Signs::Random, &mut rng)?;
            }
            Ok(())
        })?;
    }
    Ok(())
}

fn seed(number: usize) -> [u8; 32] {
    *first_half(&coins(number))
}

fn stream(number: usize) -> impl FnMut(&mut [u8]) {
    let mut rng = Rng::from_seed(&seed(number));
    move |out| rng.fill_bytes(out)
}
