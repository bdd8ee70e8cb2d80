//! What a seed fixes, and what it must not.

use crate::support::{seeded, small_trapdoor};
use quincunx::trapdoor::Parameters;
use quincunx::{Poly, Trapdoor};

#[test]
#[cfg(feature = "rayon")]
fn output_does_not_depend_on_the_thread_count() {
    let (n, base, most_threads) = testdata::effort().pick((64, 8, 2), (2048, 2, 4), (4096, 2, 8));
    let (trapdoor, rng) = (small_trapdoor(n, base, 1), &mut seeded(2));
    let targets = [(); 5].map(|()| trapdoor.ring().uniform(rng));
    let rng = &mut seeded(3);
    let expected = targets
        .each_ref()
        .map(|u| trapdoor.preimage(u, rng).unwrap());
    for threads in 1..=most_threads {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| {
                let twin = Trapdoor::generate_parallel(
                    trapdoor.ring(),
                    &Parameters::new(base),
                    &mut seeded(1),
                )
                .unwrap();
                assert!(
                    twin.public_row() == trapdoor.public_row()
                        && twin.secret() == trapdoor.secret()
                );
                assert!(
                    twin.preimage_parallel(&targets[0], &mut seeded(3)).unwrap() == expected[0]
                );
                assert!(twin.preimage_batch(&targets, &mut seeded(3)).unwrap() == expected);
            });
    }
}

/// Below its top two elements, a preimage is its perturbation plus a far smaller t. So two that
/// shared a perturbation would have a correlation of almost 1 there.
#[track_caller]
fn assert_independent(trapdoor: &Trapdoor, preimages: &[Vec<Poly>]) {
    let k = trapdoor.gadget().digit_count();
    let low = |x: &Vec<Poly>| {
        x[2..k + 2]
            .iter()
            .flat_map(|x| x.centered().unwrap())
            .collect::<Vec<_>>()
    };
    let lows: Vec<_> = preimages.iter().map(low).collect();
    for (i, a) in lows.iter().enumerate() {
        for b in &lows[..i] {
            let product: i64 = a.iter().zip(b).map(|(a, b)| a * b).sum();
            let score = product as f64 / trapdoor.sigma().powi(2) / (a.len() as f64).sqrt();
            assert!(score.abs() < 6.5, "{score}");
        }
    }
}

#[test]
fn one_seed_on_many_targets_gives_independent_perturbations() {
    let trapdoor = small_trapdoor(64, 16, 1);
    let preimage = |i: usize| {
        // The targets differ as little as they can, and only at their ends.
        let mut u = [0; 64];
        u[63] = i as u64;
        trapdoor
            .preimage(&trapdoor.ring().poly(&u).unwrap(), &mut seeded(2))
            .unwrap()
    };
    assert_independent(
        &trapdoor,
        &(0..=trapdoor.gadget().digit_count())
            .map(preimage)
            .collect::<Vec<_>>(),
    );
}

#[test]
fn another_seed_extension_key_or_offline_draw_gives_an_independent_perturbation() {
    let (trapdoor, other) = (small_trapdoor(64, 16, 1), small_trapdoor(64, 16, 2));
    let (u, b) = (
        trapdoor.ring().one(),
        [trapdoor.ring().zero(), trapdoor.ring().one()],
    );
    let extended = |b: &[Poly]| trapdoor.preimage_extended(b, &u, &mut seeded(2));
    let offline = || trapdoor.preimage_with(trapdoor.perturbation()?, &u);
    let preimages = [
        trapdoor.preimage(&u, &mut seeded(2)),
        trapdoor.preimage(&u, &mut seeded(3)),
        other.preimage(&u, &mut seeded(2)),
        extended(&b[..1]),
        extended(&b[1..]),
        extended(&b),
        offline(),
        offline(),
    ];
    assert_independent(&trapdoor, &preimages.map(Result::unwrap));
}
