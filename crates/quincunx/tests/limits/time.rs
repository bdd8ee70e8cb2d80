//! At ten times the usual size or more, time grows no faster than the job needs.
//!
//! A busy machine would fail these, so they run only with `QUINCUNX_TEST_FULL=1`.

use std::hint::black_box;
use std::time::Instant;

use quincunx::ring::Ring;
use quincunx::trapdoor::Parameters;
use quincunx::{Rng, Trapdoor, ml_dsa_65, ml_kem_768};

use crate::ring;

/// Leaves room for a logarithm, and for leaving a cache.
const MARGIN: f64 = 3.0;

/// Whether the fastest of several runs grows by at most `needed`, and the margin.
fn grows_within<S, T>(sizes: [S; 2], needed: f64, work: impl Fn(&S) -> T) -> bool {
    let [usual, large] = sizes.map(|size| {
        let seconds = |_| {
            let start = Instant::now();
            black_box(work(black_box(&size)));
            start.elapsed().as_secs_f64()
        };
        (0..9).map(seconds).fold(f64::INFINITY, f64::min)
    });
    println!(
        "{:.1} times as long, where the job needs {needed}",
        large / usual
    );
    large <= MARGIN * needed * usual
}

#[test]
fn time_follows_the_job() {
    if testdata::effort() != testdata::Effort::Full {
        return testdata::note("growth in time is measured only at full effort");
    }
    let square = |&n: &u64| (0..n * n).map(black_box).sum::<u64>();
    assert!(!grows_within([100, 1000], 10.0, square));

    let rng = || Rng::from_seed(&[1; 32]);
    let product = |ring: &Ring| {
        let a = ring.uniform(&mut rng());
        (&a * &a).unwrap().to_bytes()
    };
    assert!(grows_within(
        [ring(1024, 100), ring(16_384, 100)],
        16.0,
        product
    ));
    // Each of ten times as many primes meets each of ten times as many words.
    assert!(grows_within(
        [ring(1024, 100), ring(1024, 1000)],
        100.0,
        product
    ));

    assert!(grows_within(
        [ring(256, 60), ring(4096, 60)],
        16.0,
        |ring| {
            let trapdoor = Trapdoor::generate(ring, &Parameters::new(16), &mut rng()).unwrap();
            trapdoor.preimage(&ring.one(), &mut rng()).unwrap()
        }
    ));
    assert!(grows_within([16, 160], 10.0, |&count| {
        ml_kem_768::generate_batch(count).unwrap()
    }));
    let key = ml_dsa_65::SigningKey::from_seed(&[1; 32]);
    let messages = [vec![7; 100 << 10], vec![7; 1000 << 10]];
    assert!(grows_within(messages, 10.0, |message| key
        .sign(message, b"")
        .unwrap()));
}
