//! Every back end that this CPU runs gives the portable kernels' bits.

use super::super::{COLUMNS, Digit, Kernels, LANES, Proposal};
use super::{Backend, Random, Vec, effort, reals, through_fft, vec};

/// `run` gets the same generator each time.
#[track_caller]
fn assert_agree(run: impl Fn(&Kernels, &mut Random) -> Vec<f64>) {
    let bits = |backend| {
        run(Kernels::of(backend), &mut Random::new(3))
            .into_iter()
            .map(f64::to_bits)
            .collect::<Vec<_>>()
    };
    let results: Vec<_> = Backend::available()
        .map(|backend| (backend.name(), bits(backend)))
        .collect();
    if results.len() == 1 {
        testdata::note("this CPU has one back end, so there is nothing to compare");
    }
    for (name, bits) in &results[1..] {
        assert!(
            *bits == results[0].1,
            "{name} differs from {}",
            results[0].0
        );
    }
}

fn words(random: &mut Random, len: usize) -> Vec<u64> {
    (0..len).map(|_| random.word()).collect()
}

/// Slots are in a private order, so only what comes back from them is compared.
#[test]
fn transforms_agree() {
    assert_agree(|kernels, random| {
        let degrees = (1..=effort().pick(10, 15, 17)).map(|log| 1 << log);
        degrees
            .flat_map(|n| {
                through_fft(kernels, &reals(random, n, 1e9), &reals(random, n, 1.0)).concat()
            })
            .collect()
    });
}

#[test]
fn trials_agree() {
    for (sigma, groups) in [
        (1.0, 1),
        (1.0, 8),
        (1.4, 2),
        (2.4, 3),
        (3.2, 4),
        (1000.0, 5),
        (7e13, 7),
    ] {
        assert_agree(|kernels, random| {
            let (proposal, len) = (Proposal::new(sigma), groups * LANES);
            let [coarse, fine, offsets, mut counts] = [(); 4].map(|()| words(random, len));
            let (mut signed, mut candidates) = (vec![0; len], vec![0.0; len]);
            kernels.count_below(&mut counts, &proposal.half, &coarse, &fine, false);
            kernels.apply_signs(&mut signed, &counts, &fine);
            kernels.trial(
                &mut candidates,
                &mut counts,
                &proposal,
                &reals(random, len, 1e6),
                [&coarse, &fine, &offsets],
            );
            candidates.extend(
                signed
                    .iter()
                    .map(|&z| z as f64)
                    .chain(counts.iter().map(|&verdict| verdict as f64)),
            );
            candidates
        });
    }
}

#[test]
fn normals_and_lanewise_kernels_agree() {
    for len in [2, 6, 16, 62, 256, 1022] {
        assert_agree(|kernels, random| {
            let [mut normals, mut rounded] = [(); 2].map(|()| vec![0.0; len]);
            let (mut sum, mut integers) = (reals(random, len, 1e15), vec![0; len]);
            kernels.normals(&mut normals, &words(random, len), 1.4);
            kernels.add_scaled(&mut sum, &normals, 3e13);
            kernels.round(&mut integers, &sum, -1.0);
            kernels.to_reals(&mut rounded, &integers);
            assert!(
                rounded
                    .iter()
                    .zip(&sum)
                    .all(|(z, x)| *z == -x.round_ties_even())
            );
            let (mut samples, mut in_place) = (reals(random, len, 1e3), sum.clone());
            kernels.round_at_eta(&mut samples, &normals);
            kernels.round_in_place(&mut in_place);
            assert!(in_place.iter().zip(&rounded).all(|(x, z)| *x == -z));
            [normals, sum, rounded, samples].concat()
        });
    }
}

#[test]
fn gadget_steps_agree() {
    for k in [1, 2, 7] {
        assert_agree(|kernels, random| {
            let digits: Vec<_> = reals(random, 4 * k, 3.0)
                .as_chunks()
                .0
                .iter()
                .map(|&[l, h, d, q]| Digit { l, h, d, q })
                .collect();
            let [mut c, mut v, w] =
                [k, k, 1].map(|rows| reals(random, rows * COLUMNS, 9.0).as_chunks().0.to_vec());
            kernels.gadget_centres(&mut c, &v, &digits, 10.0);
            kernels.gadget_shift(&mut c[..k - 1], &w[0], &digits);
            kernels.gadget_output(&mut v, &c[..k - 1], &w[0], &digits, 10.0);
            [c, v].concat().into_flattened()
        });
    }
}
