//! Trapdoors of any rank: tags, extensions, widths, blocks, delegation, and their refusals.

use super::support::{assert_says, power, ring, seeded, uniform};
use quincunx::matrix::Shape;
use quincunx::ring::{Distribution, ntt_primes};
use quincunx::trapdoor::{Options, Parameters, Preimages, PublicRow};
use quincunx::{Matrix, Ring, Rng, Trapdoor};

const Q: u64 = 2_013_265_921;

fn module(ring: &Ring, rank: usize, base: u64) -> Trapdoor {
    Trapdoor::generate(ring, &Parameters::new(base).with_rank(rank), &mut seeded(1)).unwrap()
}

fn beside(a: &Matrix, b: &Matrix) -> Matrix {
    Matrix::block(&[&[a, b]]).unwrap()
}

fn invertible(ring: &Ring, rank: usize, rng: &mut Rng) -> Matrix {
    (0..1000)
        .map(|_| uniform(ring, (rank, rank), rng))
        .find(|h| h.inverse().is_ok())
        .unwrap()
}

#[track_caller]
fn assert_short_preimage(a: &Matrix, x: &Matrix, u: &Matrix, sigma: f64) {
    assert_eq!(&(a * x).unwrap(), u);
    let len = (x.shape().entries() * x.ring().degree()) as f64;
    let ratio = x.norm_squared().to_f64() / (len * sigma * sigma);
    assert!((ratio - 1.0).abs() < 9.0 / len.sqrt(), "{ratio}");
}

fn rings() -> Vec<Ring> {
    let rings = [
        Ring::new(1, 1 << 40),
        Ring::new(128, ntt_primes(128, 45, 1).unwrap()[0]),
        Ring::from_primes(8, &ntt_primes(8, 40, 2).unwrap()),
        Ring::new(1, (1 << 61) - 1),
        Ring::new(2, 3 * 5 * 7 * 11 * 13 * 17 * 19 * 23 * 29 * 31 * 37),
        Ring::new(32, 1 << 48),
        Ok(ring(4, &(power(2, 89) - 1u8))),
        Ring::new(512, ntt_primes(512, 50, 1).unwrap()[0]),
    ];
    rings
        .into_iter()
        .map(Result::unwrap)
        .take(testdata::effort().pick(2, 8, 8))
        .collect()
}

#[test]
fn every_option_gives_short_preimages_in_every_kind_of_ring() {
    for (ring, rank) in rings().iter().flat_map(|ring| [(ring, 1), (ring, 3)]) {
        let (trapdoor, rng) = (module(ring, rank, 100), &mut seeded(2));
        let (a, sigma, t) = (
            trapdoor.matrix(),
            trapdoor.sigma(),
            trapdoor.secret_matrix(),
        );
        let (a0, g) = (
            a.slice(0..rank, 0..2 * rank).unwrap(),
            trapdoor.gadget().matrix(ring, rank).unwrap(),
        );
        assert_eq!(a, &beside(&a0, &(&g - &a0 * &t).unwrap()));

        let (h, b) = (invertible(ring, rank, rng), uniform(ring, (rank, 5), rng));
        let tagged = beside(&a0, &((&h * &g).unwrap() - &a0 * &t).unwrap());
        assert_eq!(trapdoor.public_row().tagged(&h).unwrap(), tagged);
        let all = Options::new().with_tag(&h).with_extension(&b);
        for shape in [
            Shape::Vector(rank),
            Shape::Matrix(rank, 1),
            Shape::Matrix(rank, 7),
        ] {
            let u = uniform(ring, shape, rng);
            let mut x = |options: &Options| trapdoor.preimage_matrix(&u, options, rng).unwrap();
            assert_short_preimage(a, &x(&Options::new()), &u, sigma);
            assert_short_preimage(&beside(&tagged, &b), &x(&all), &u, sigma);
            assert_short_preimage(
                &beside(&tagged, &b),
                &x(&all.clone().with_sigma(1e10)),
                &u,
                1e10,
            );
        }
        let none = trapdoor
            .preimage_matrix(&uniform(ring, (rank, 0), rng), &all, rng)
            .unwrap();
        assert_eq!(
            none.shape(),
            Shape::Matrix(trapdoor.public_row().columns() + 5, 0)
        );
    }
}

#[test]
fn given_delegated_and_loaded_trapdoors_work_as_generated_ones_do() {
    for ring in &rings() {
        let (parent, rng) = (module(ring, 2, 16), &mut seeded(2));
        let (columns, u) = (
            2 * parent.gadget().digit_count(),
            uniform(ring, (2, 3), rng),
        );
        let (a0, t) = (
            parent.matrix().slice(0..2, 0..4).unwrap(),
            parent.secret_matrix(),
        );
        let same = Trapdoor::from_secret(&a0, &t, 16, Some(parent.sigma())).unwrap();
        assert!(same.to_bytes() == parent.to_bytes());

        let t = Matrix::sample(ring, (5, columns), Distribution::Binomial(1), rng).unwrap();
        let given = Trapdoor::from_secret(&uniform(ring, (2, 5), rng), &t, 16, None).unwrap();
        assert_eq!(given.secret_matrix(), t);
        let (b, h) = (uniform(ring, (2, columns), rng), invertible(ring, 2, rng));
        let child = given
            .delegate(&b, &Options::new().with_tag(&h), rng)
            .unwrap();
        assert_eq!(
            child.matrix(),
            &beside(&given.public_row().tagged(&h).unwrap(), &b)
        );

        for trapdoor in [parent, given, child] {
            let loaded = Trapdoor::from_bytes(&trapdoor.to_bytes()).unwrap();
            assert_eq!(
                &PublicRow::from_bytes(&trapdoor.public_row().to_bytes()).unwrap(),
                loaded.public_row()
            );
            let [x, again] = [&trapdoor, &loaded].map(|key| {
                key.preimage_matrix(&u, &Options::new(), &mut seeded(3))
                    .unwrap()
            });
            assert_short_preimage(trapdoor.matrix(), &x, &u, trapdoor.sigma());
            assert_eq!(x, again);
        }
    }
}

#[test]
fn blocks_and_threads_give_the_columns_of_one_call() {
    let (ring, rng) = (Ring::new(64, Q).unwrap(), &mut seeded(2));
    let (trapdoor, u) = (module(&ring, 2, 16), uniform(&ring, (2, 5), rng));
    let options = Options::new()
        .with_tag(&uniform(&ring, (2, 2), rng))
        .with_extension(&u);
    let whole = trapdoor
        .preimage_matrix(&u, &options, &mut seeded(3))
        .unwrap();
    #[cfg(feature = "rayon")]
    let options = options.in_parallel();
    let mut preimages = Preimages::new(&trapdoor, &options, &mut seeded(3)).unwrap();
    let blocks =
        [0..1, 1..5].map(|columns| preimages.sample(&u.slice(0..2, columns).unwrap()).unwrap());
    assert_eq!(beside(&blocks[0], &blocks[1]), whole);
}

/// Below its top, a preimage is its perturbation plus a far smaller t.
#[test]
fn one_seed_never_repeats_a_perturbation() {
    let (ring, rng) = (Ring::new(64, Q).unwrap(), &mut seeded(2));
    let (trapdoor, u) = (module(&ring, 2, 16), uniform(&ring, (2, 1), rng));
    let [h, other] = [(); 2].map(|()| uniform(&ring, (2, 2), rng));
    let (plain, sigma) = (Options::new, trapdoor.sigma());
    let calls = [
        plain(),
        plain().with_tag(&h),
        plain().with_tag(&other),
        plain().with_extension(&h),
        plain().with_extension(&other),
        plain().with_tag(&h).with_extension(&other),
        plain().with_tag(&other).with_extension(&h),
        plain().with_sigma(sigma + 1.0),
        plain().with_sigma(sigma + 2.0),
    ];
    let mut lows: Vec<Vec<i64>> = Vec::new();
    for options in calls {
        let x = trapdoor
            .preimage_matrix(&beside(&u, &u), &options, &mut seeded(3))
            .unwrap();
        for j in 0..2 {
            let low = x.slice(4..20, j..j + 1).unwrap().centered().unwrap();
            for earlier in &lows {
                let product: i64 = low.iter().zip(earlier).map(|(a, b)| a * b).sum();
                assert!(
                    (product as f64 / (sigma * sigma * 32.0)).abs() < 6.5,
                    "{options:?}"
                );
            }
            lows.push(low);
        }
    }
}

#[test]
fn inverses_need_no_unit_in_a_column() {
    let ring = Ring::new(1, 6).unwrap();
    for entries in (0..6u64.pow(4)).step_by(testdata::effort().pick(97, 5, 1)) {
        let [a, b, c, d] = [1, 6, 36, 216].map(|place| (entries / place % 6) as i64);
        let h = Matrix::from_coefficients(&ring, (2, 2), &[a, b, c, d]).unwrap();
        match (a * d - b * c).rem_euclid(6) {
            1 | 5 => assert_eq!(h.inverse().unwrap() * h, Matrix::identity(&ring, 2)),
            _ => assert_says(h.inverse(), "the matrix has no inverse"),
        }
    }
    // A permutation's pivots are zeros, so this takes determinants of several ranks, and sums above them.
    for rank in [3, 6, 19] {
        let ones =
            Vec::from_iter((0..rank * rank).map(|i| i64::from((i / rank + 1) % rank == i % rank)));
        let cycle = Matrix::from_coefficients(&ring, (rank, rank), &ones).unwrap();
        assert_eq!(cycle.inverse().unwrap(), cycle.transpose());
        assert_says((cycle * 2).inverse(), "singular");
    }
    // Modulo 17, most elements of degree 8 have a slot that is zero.
    let (ring, rng) = (Ring::new(8, 17).unwrap(), &mut seeded(1));
    for _ in 0..10 {
        let h = invertible(&ring, 5, rng);
        assert_eq!(h.inverse().unwrap() * h, Matrix::identity(&ring, 5));
    }
    assert_says(uniform(&ring, (2, 3), rng).inverse(), "square");
}

#[test]
fn refusals_say_what_would_fit() {
    let (ring, rng) = (Ring::new(16, Q).unwrap(), &mut seeded(2));
    let (trapdoor, u) = (module(&ring, 2, 16), uniform(&ring, 2, rng));
    let with = |options: Options| trapdoor.preimage_matrix(&u, &options, &mut seeded(3));
    let (plain, row, wide) = (
        Options::new,
        uniform(&ring, (1, 2), rng),
        uniform(&ring, (2, 16), rng),
    );
    assert_says(
        with(plain().with_tag(&Matrix::block(&[&[&row], &[&row]]).unwrap())),
        "the tag has no inverse: it is singular",
    );
    assert_says(with(plain().with_tag(&row)), "(1, 2) and (2, 2)");
    assert_says(
        with(plain().with_extension(&row)),
        "the extension to have as many rows",
    );
    assert_says(
        trapdoor.preimage_matrix(&row, &plain(), rng),
        "the target to have as many rows",
    );
    assert_says(trapdoor.preimage(&ring.one(), rng), "rank 1");
    let range = format!("a sigma from {} to {} would fit", trapdoor.sigma(), Q / 16);
    for (sigma, cause) in [
        (trapdoor.sigma() - 1.0, "too small"),
        (2e8, "16 sigma must be below q"),
        (1e11, "at most 2^34"),
        (f64::NAN, "at most 2^34"),
    ] {
        assert_says(with(plain().with_sigma(sigma)), cause);
        assert_says(with(plain().with_sigma(sigma)), &range);
    }

    let (a0, t) = (uniform(&ring, (2, 4), rng), trapdoor.secret_matrix());
    assert_says(
        Trapdoor::from_secret(&a0, &t, 16, Some(100.0)),
        "too small for this trapdoor",
    );
    assert_says(
        Trapdoor::from_secret(&a0, &(&t * 1_000_000), 16, None),
        "q and doubles allow at most",
    );
    assert_says(
        Trapdoor::from_secret(&a0, &t, 2, None),
        "(4, 16) and (4, 62)",
    );
    let big = Ring::new(16, 1 << 62).unwrap();
    let (a0, t) = (uniform(&big, (1, 2), rng), uniform(&big, (2, 16), rng));
    assert_says(Trapdoor::from_secret(&a0, &t, 16, None), "T is too large");

    assert_says(trapdoor.delegate(&row, &plain(), rng), "(1, 2) and (2, 16)");
    assert_says(
        trapdoor.delegate(&wide, &plain().with_sigma(trapdoor.sigma()), rng),
        "too small",
    );
    let child = trapdoor.delegate(&wide, &plain(), rng).unwrap();
    assert_says(
        child.delegate(&wide, &plain(), rng),
        "q and doubles allow at most",
    );
    for (rank, cause) in [
        (0, "at least 1"),
        (1 << 12, "too large"),
        (usize::MAX, "too large"),
    ] {
        assert_says(
            Trapdoor::generate(&ring, &Parameters::new(2).with_rank(rank), rng),
            cause,
        );
    }
}

#[test]
fn version_2_is_as_documented_and_damage_is_refused() {
    let trapdoor = module(&Ring::new(1, 1 << 24).unwrap(), 2, 64);
    let (secret, public) = (trapdoor.to_bytes(), trapdoor.public_row().to_bytes());
    let shape = [1, 0, 0, 0, 1, 0, 0, 0, 0, 2, 0, 0, 0, 4, 0, 0, 0];
    let header = [
        &[2, b'A', 0, 0, 64, 0, 0, 0][..],
        &trapdoor.sigma().to_le_bytes(),
        &shape,
    ]
    .concat();
    assert_eq!(public, [header, trapdoor.matrix().to_bytes()].concat());
    let t = trapdoor
        .secret_matrix()
        .centered()
        .unwrap()
        .into_iter()
        .flat_map(|x| (x as i16).to_le_bytes());
    let a0 = trapdoor.matrix().slice(0..2, 0..4).unwrap().to_bytes();
    assert_eq!(secret[33..secret.len() - 32], [a0, t.collect()].concat());
    for place in 0..secret.len() {
        let mut altered = secret.to_vec();
        altered[place] ^= 0x10;
        assert!(Trapdoor::from_bytes(&altered).is_err(), "byte {place}");
        assert!(Trapdoor::from_bytes(&secret[..place]).is_err());
        assert!(PublicRow::from_bytes(&public[..place % public.len()]).is_err());
    }
}

/// A digest of this library's own output, which shows that every back end agrees.
#[test]
fn modules_are_pinned() {
    let mut bytes = Vec::new();
    for n in [1, 128] {
        let (ring, rng) = (Ring::new(n, Q).unwrap(), &mut seeded(2));
        let (parent, h) = (module(&ring, 2, 16), uniform(&ring, (2, 2), rng));
        let options = Options::new().with_tag(&h).with_extension(&h);
        let child = parent
            .delegate(&uniform(&ring, (2, 16), rng), &options, rng)
            .unwrap();
        bytes.extend(
            child
                .preimage_matrix(&h, &options.with_sigma(1e8), rng)
                .unwrap()
                .to_bytes(),
        );
    }
    assert_eq!(
        hex::encode(&reference::sha3::sha3_256(&bytes)[..16]),
        "e348a3ee61023006520cdfde80699cf7"
    );
}
