//! Matrices against big integers, and against their own entries.

use num_bigint::BigInt;
use quincunx::matrix::{Matrix, Shape};
use quincunx::ring::{Distribution, Polynomial};
use quincunx::{Error, Ring, Rng};
use reference::ring::{center, multiply, reduce};
use testdata::{Random, effort};

use crate::support::*;

fn each_kind() -> Vec<Ring> {
    let mut all = [rings(1), rings(2), rings(effort().pick(2, 32, 64))].concat();
    if effort().pick(true, false, false) {
        all = all.into_iter().step_by(7).collect();
    }
    all
}

/// `a` has `inner` columns.
fn product(a: &Matrix, b: &Matrix, inner: usize) -> Vec<Vec<BigInt>> {
    let (q, x, y) = (modulus(a.ring()), entries(a), entries(b));
    let columns = y.len() / inner;
    let entry = |place: usize| {
        let mut sum = vec![BigInt::ZERO; a.ring().degree()];
        for t in 0..inner {
            let term = multiply(
                &x[place / columns * inner + t],
                &y[t * columns + place % columns],
                &q,
            );
            sum.iter_mut()
                .zip(term)
                .for_each(|(sum, term)| *sum += term);
        }
        reduce(sum, &q)
    };
    (0..x.len() / inner * columns).map(entry).collect()
}

#[test]
fn products_match_big_integers() {
    let random = &mut Random::new(1);
    for ring in each_kind() {
        let (a, b) = (
            edgy_matrix(&ring, (2, 3), random),
            edgy_matrix(&ring, (3, 2), random),
        );
        let (v, c) = (edgy_matrix(&ring, 3, random), random_pair(&ring, random).0);
        let cases = [
            (&a, &b, 3),
            (&b, &a, 2),
            (&a, &v, 3),
            (&v, &b, 3),
            (&v, &v, 3),
            (&a.transpose(), &a, 2),
            (&a, &a.transpose(), 3),
        ];
        for (left, right, inner) in cases {
            assert_eq!(
                entries(&(left * right).unwrap()),
                product(left, right, inner),
                "{left:?} {right:?}"
            );
        }
        assert_eq!((&a * &v).unwrap().shape(), Shape::Vector(2));
        let (scaled, both) = (
            (&c * b.transpose()).unwrap(),
            a.mul_entries(&b.transpose()).unwrap(),
        );
        for (i, j) in [(0, 0), (0, 2), (1, 1)] {
            assert_eq!(scaled.entry(i, j), &c * b.entry(j, i));
            assert_eq!(both.entry(i, j), a.entry(i, j).unwrap() * b.entry(j, i));
        }
    }
}

#[test]
fn products_that_span_tiles_and_tasks_match_their_entries() {
    let rng = &mut Rng::from_seed(&[2; 32]);
    let general = Ring::with_polynomial(11, &2048.into(), Polynomial::MinusOne).unwrap();
    let large = [
        friendly(VECTOR_DEGREE, &[14]),
        friendly(VECTOR_DEGREE, &[40, 55]),
        ring(256, 3329),
        ring(8, power_of_two(64)),
    ];
    for ring in [
        &[ring(1, 3329), ring(1, power_of_two(64)), general][..],
        &large[..effort().pick(0, 4, 4)],
    ]
    .concat()
    {
        let [a, b] = [(9, 35), (35, 10)]
            .map(|shape| Matrix::sample(&ring, shape, Distribution::Uniform, rng).unwrap());
        let found = (&a * &b).unwrap();
        for (i, j) in [(0, 0), (7, 8), (8, 3), (8, 9)] {
            let mut terms = (0..35).map(|t| a.entry(i, t).unwrap() * b.entry(t, j));
            assert_eq!(
                found.entry(i, j),
                terms.try_fold(ring.zero(), |sum, term| sum + term)
            );
        }
        #[cfg(feature = "rayon")]
        assert_eq!(
            (&b * 1).transpose().mul_in_parallel(&(&a * 1).transpose()),
            Ok(found.transpose())
        );
    }
}

#[test]
fn sums_of_thousands_of_the_largest_terms_are_exact() {
    let terms = effort().pick(520, 5003, 70_001);
    for ring in [rings(1), rings(2)]
        .concat()
        .into_iter()
        .step_by(effort().pick(5, 1, 1))
    {
        let ones =
            Matrix::from_coefficients(&ring, terms, &vec![-1; terms * ring.degree()]).unwrap();
        assert_is(
            &(&ones * &ones).unwrap().entry(0, 0).unwrap(),
            &largest_squared(&ring, terms as i64),
        );
        // A constant fills each slot of its transform with itself.
        let constants =
            Matrix::from_entries(&ring, terms, std::iter::repeat_n(&-ring.one(), terms)).unwrap();
        assert_eq!(
            (&constants * &constants).unwrap().entry(0, 0),
            Ok(ring.one() * terms as i64)
        );
    }
}

#[test]
fn whole_matrices_do_what_their_entries_do() {
    let random = &mut Random::new(3);
    for ring in each_kind() {
        let (q, small) = (modulus(&ring), self::ring(ring.degree(), 97));
        let (a, b) = (
            edgy_matrix(&ring, (3, 2), random).transpose(),
            edgy_matrix(&ring, (2, 3), random),
        );
        for (i, j) in [(0, 1), (1, 2)] {
            let (x, y) = (a.entry(i, j).unwrap(), b.entry(i, j).unwrap());
            let at = |matrix: Result<Matrix, Error>| matrix.unwrap().entry(i, j);
            assert_eq!(at(&a + &b), &x + &y);
            assert_eq!(at(&a - &b), &x - &y);
            assert_eq!(at(Ok(-&a * -7)), Ok(&x * 7));
            assert_eq!(at(a.automorphism(3)), x.automorphism(3));
            assert_eq!(at(a.lift(&small)), small.lift(&x));
            assert_eq!(at(a.rescale(&small)), small.rescale(&x));
        }
        let [x, y] = [&a, &b].map(|matrix| center(&entries(matrix).concat(), &q));
        let dot = |x: &[BigInt], y: &[BigInt]| x.iter().zip(y).map(|(x, y)| x * y).sum::<BigInt>();
        let bytes = Vec::from_iter(
            a.integer_inner_product(&b)
                .unwrap()
                .into_iter()
                .flat_map(u64::to_le_bytes),
        );
        assert_eq!(BigInt::from_signed_bytes_le(&bytes), dot(&x, &y));
        assert_eq!(big(a.norm_squared().words()), dot(&x, &x));
        assert_eq!(
            big(a.max_norm().words()).magnitude(),
            x.iter().map(BigInt::magnitude).max().unwrap()
        );
        assert_eq!(
            Matrix::from_bytes(&ring, (2, 3), &a.to_bytes()).as_ref(),
            Ok(&a)
        );
        assert_eq!(a == b, x == y);

        let whole = Matrix::block(&[
            &[&a, &b],
            &[
                &b.slice(1..2, 0..3).unwrap(),
                &Matrix::zero(&ring, 3).unwrap(),
            ],
        ])
        .unwrap();
        assert_eq!(whole.slice(0..2, 3..6).as_ref(), Ok(&b));
        assert_eq!(whole.entry(2, 1), b.entry(1, 1));
        assert_eq!(a.reshape(6).unwrap().entry(4, 0), a.entry(1, 1));
        assert_eq!(Matrix::identity(&ring, 2).unwrap() * &a, Ok(a));
    }
}

#[test]
fn an_empty_matrix_follows_the_rules() {
    for ring in [ring(1, 17), ring(4, 17), ring(1, power_of_two(64))] {
        let zero = |shape: (usize, usize)| Matrix::zero(&ring, shape).unwrap();
        assert_eq!(zero((2, 0)) * zero((0, 3)), Ok(zero((2, 3))));
        assert_eq!(zero((0, 2)) * zero((2, 3)), Ok(zero((0, 3))));
        assert_eq!(
            zero((2, 0)).decompose(16, true).unwrap().shape().entries(),
            0
        );
    }
}

#[test]
fn a_mismatch_names_both_shapes_and_a_huge_size_is_refused() {
    let ring = ring(4, 17);
    let (a, v) = (
        Matrix::zero(&ring, (2, 3)).unwrap(),
        Matrix::zero(&ring, 2).unwrap(),
    );
    for result in [
        &a * &v,
        &a + &v,
        a.mul_entries(&v),
        a.reshape(2),
        Matrix::block(&[&[&a, &v]]),
    ] {
        let message = result.unwrap_err().to_string();
        assert!(
            message.starts_with("the shapes (2, 3) and (2,) do not fit; expected"),
            "{message}"
        );
    }
    assert!(a.entry(2, 0).is_err() && a.slice(0..1, 2..4).is_err());
    assert_eq!(
        &v + Matrix::zero(&self::ring(4, 19), 2),
        Err(Error::DifferentRings)
    );
    for shape in [
        (1 << 20, 1 << 20),
        (usize::MAX, 0),
        (usize::MAX, usize::MAX),
    ] {
        assert!(matches!(
            Matrix::zero(&ring, shape),
            Err(Error::TooLarge { .. })
        ));
    }
}

#[test]
fn ml_kems_ring_multiplies_as_its_elements_do() {
    let (ring, random) = (ring(256, 3329), &mut Random::new(9));
    let a = edgy_matrix(&ring, (2, effort().pick(5, 9, 41)), random);
    for (left, right) in [(a.clone(), a.transpose()), (a.transpose(), a.clone())] {
        let (product, Shape::Matrix(rows, inner)) = ((&left * &right).unwrap(), left.shape())
        else {
            panic!("it is a matrix");
        };
        for (i, j) in [(0, 0), (0, rows - 1), (rows - 1, 1)] {
            let term = |t| left.entry(i, t).unwrap() * right.entry(t, j);
            let sum = (0..inner).try_fold(ring.zero(), |sum, t| sum + term(t));
            assert_eq!(product.entry(i, j), sum);
        }
    }
}
