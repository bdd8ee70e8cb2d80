//! Matrices, and the operations on elements that only some rings have, in one ring of each kind.

use std::array::from_fn;

use quincunx::ring::{Distribution, Method, Natural, Polynomial, ntt_primes};
use quincunx::sample::{Gaussian, Signs, WeightMethod, WideGaussian};
use quincunx::{Matrix, Poly, Ring, Rng};

use super::Subject;
use super::ring::{MakeRing, friendly, secret_words, unfriendly};
use crate::probe::Probe;

/// Between them, these run `dot` at each width, and the kernels that write a third row.
pub const SAMPLED: &[&str] = &[
    "matrix-lanes16/product",
    "matrix-lanes32/product",
    "matrix-lanes52/product",
    "matrix-lanes64/product",
    "matrix-lanes52/sum",
    "matrix-lanes52/drop-prime",
];

/// A short ring runs the portable kernels on every back end. These have the least degree at which
/// each uses its own vectors, and take only the operations that have kernels of their own.
const VECTOR_RINGS: [(&str, MakeRing); 5] = [
    ("q3329", || Ring::new(256, 3329).unwrap()),
    ("lanes16", || friendly(512, 14, 1)),
    ("lanes32", || friendly(256, 30, 1)),
    ("lanes52", || friendly(128, 50, 2)),
    ("lanes64", || friendly(128, 62, 2)),
];
const WITH_KERNELS: [&str; 4] = ["sum", "product", "drop-prime", "switch-primes"];

/// Moduli mostly fill their lanes, since `residue` overlooks a lane that is mostly zeros.
const RINGS: [(&str, MakeRing); 6] = [
    ("ntt16", || friendly(32, 14, 1)),
    ("primes", || friendly(8, 50, 3)),
    ("auxiliary", || unfriendly(8, WORD)),
    ("wide-auxiliary", || unfriendly(4, WIDE)),
    ("lwe32", || Ring::new(1, 1 << 29).unwrap()),
    ("monic", || quotient(5, WORD, MONIC)),
];

/// For `--full`. The long ones reach the loops and copies that short rows skip.
const EXTRA_RINGS: [(&str, MakeRing); 9] = [
    ("long-ntt32", || friendly(256, 30, 1)),
    ("long-primes", || friendly(128, 62, 2)),
    ("power-of-two", || unfriendly(8, &[1 << 13])),
    ("lwe16", || Ring::new(1, 3329).unwrap()),
    ("lwe64", || unfriendly(1, &[0, 1])),
    ("lwe-wide", || unfriendly(1, WIDE)),
    ("ntru", || quotient(5, &[3 << 59], Polynomial::MinusOne)),
    ("long-ntru-prime", || {
        quotient(37, WORD, Polynomial::MinusXMinusOne)
    }),
    ("wide-monic", || quotient(5, WIDE, MONIC)),
];

/// The prime 2^61 - 1.
const WORD: &[u64] = &[(1 << 61) - 1];
/// The prime 2^89 - 1.
const WIDE: &[u64] = &[!0, (1 << 25) - 1];
const MONIC: Polynomial = Polynomial::Monic(&[7, -3, 0, 11, 2, 1]);
const SHAPE: (usize, usize) = (2, 2);

fn quotient(n: usize, q: &[u64], polynomial: Polynomial) -> Ring {
    Ring::with_polynomial(n, &Natural::from_words(q), polynomial).unwrap()
}

/// Each coefficient is reduced from `width` secret words.
fn matrix(probe: &mut Probe, ring: &Ring, (rows, columns): (usize, usize), width: usize) -> Matrix {
    let words = secret_words(probe, rows * columns * ring.degree() * width);
    Matrix::from_words(ring, (rows, columns), &words, width).unwrap()
}

fn matrices<const N: usize>(probe: &mut Probe, ring: &Ring) -> [Matrix; N] {
    from_fn(|_| matrix(probe, ring, SHAPE, ring.modulus().words().len()))
}

fn elements(probe: &mut Probe, ring: &Ring) -> [Poly; 2] {
    let [a] = matrices(probe, ring);
    from_fn(|i| a.entry(0, i).unwrap())
}

/// Observes `operation` on two secret matrices. Each result must be secret.
fn mapping<const N: usize>(
    probe: &mut Probe,
    ring: &Ring,
    operation: impl FnOnce(&Matrix, &Matrix) -> [Matrix; N],
) {
    let [a, b] = matrices(probe, ring);
    for result in probe.observe(|| operation(&a, &b)) {
        probe.expect_secret(&result.to_bytes()[..1]);
    }
}

/// The same, for elements.
fn mapping_elements(probe: &mut Probe, ring: &Ring, operation: fn(&Poly, &Poly) -> Poly) {
    let [a, b] = elements(probe, ring);
    let result = probe.observe(|| operation(&a, &b));
    probe.expect_secret(&result.to_bytes()[..1]);
}

fn reading<T>(probe: &mut Probe, ring: &Ring, operation: fn(&Matrix) -> T) -> T {
    let [a] = matrices(probe, ring);
    probe.observe(|| operation(&a))
}

fn sampling(probe: &mut Probe, ring: &Ring, distribution: Distribution) {
    let mut rng = Rng::from_seed(&probe.secret());
    let matrix = probe.observe(|| Matrix::sample(ring, SHAPE, distribution, &mut rng));
    probe.expect_secret(&matrix.unwrap().to_bytes()[..1]);
}

/// The first two primes are those of the ring `primes`.
fn other_primes(ring: &Ring) -> Ring {
    let n = ring.degree();
    let primes = [ntt_primes(n, 50, 2), ntt_primes(n, 60, 2)].map(Result::unwrap);
    Ring::from_primes(n, &primes.concat()).unwrap()
}

type Body = fn(&mut Probe, &Ring);

const IN_EVERY_RING: &[(&str, Body)] = &[
    ("reduce", |probe, ring| {
        let words = secret_words(probe, 3 * ring.degree());
        let integers = Vec::from_iter(words.iter().map(|&word| word as i64));
        let made = probe.observe(|| {
            [
                Matrix::from_coefficients(ring, 3, &integers),
                Matrix::from_words(ring, 1, &words, 3),
            ]
        });
        for matrix in made {
            probe.expect_secret(&matrix.unwrap().to_bytes()[..1]);
        }
    }),
    ("sum", |probe, ring| {
        mapping(probe, ring, |a, b| {
            [(a + b).unwrap(), (a - &b.transpose()).unwrap(), -a]
        });
    }),
    ("scalar", |probe, ring| {
        let scalar = i64::from_le_bytes(probe.secret());
        mapping(probe, ring, |a, _| [a * scalar]);
    }),
    ("product", |probe, ring| {
        // Enough terms for `dot` to reduce on the way, where a ring's modulus fills its lanes.
        let (terms, width) = (if ring.degree() == 1 { 300 } else { 9 }, 2);
        let [a, b] = [(); 2].map(|()| matrix(probe, ring, (1, terms), width));
        let product = probe.observe(|| &a * &b.transpose()).unwrap();
        probe.expect_secret(&product.to_bytes()[..1]);
    }),
    ("entry-products", |probe, ring| {
        mapping(probe, ring, |a, b| {
            [a.mul_entries(b), a * &b.entry(1, 0).unwrap()].map(Result::unwrap)
        });
    }),
    ("blocks", |probe, ring| {
        mapping(probe, ring, |a, b| {
            let entries = [a.entry(1, 0).unwrap(), b.entry(0, 1).unwrap()];
            [
                Matrix::block(&[&[a, b], &[b, a]]),
                Matrix::from_entries(ring, 2, &entries),
                a.slice(0..2, 1..2),
                a.select(2, [(1, 1), (0, 1)].into_iter()),
                a.transpose().reshape(4),
            ]
            .map(Result::unwrap)
        });
    }),
    ("decompose", |probe, ring| {
        mapping(probe, ring, |a, _| {
            [(256, false), (256, true), (1000, false), (1000, true)]
                .map(|(base, is_signed)| a.decompose(base, is_signed).unwrap())
        });
    }),
    ("mul-decomposed", |probe, ring| {
        let digits = Matrix::gadget(ring, 1, 1 << 32).unwrap().shape().entries();
        let left = matrix(probe, ring, (1, SHAPE.0 * digits), 1);
        mapping(probe, ring, |a, _| {
            [left.mul_decomposed(a, 1 << 32, true).unwrap()]
        });
    }),
    ("high-low", |probe, ring| {
        let wraps = ring.modulus().words()[0] & 1 == 1;
        mapping(probe, ring, |a, _| a.high_low(2, wraps).unwrap());
    }),
    ("switch", |probe, ring| {
        let other = Ring::with_polynomial(ring.degree(), &1000.into(), Polynomial::PlusOne);
        let other = other.unwrap();
        mapping(probe, ring, |a, _| {
            [a.lift(&other), a.rescale(&other)].map(Result::unwrap)
        });
    }),
    ("equal", |probe, ring| {
        let [a, b] = matrices(probe, ring);
        probe.observe(|| a == b.transpose());
    }),
    ("coefficients", |probe, ring| {
        for words in reading(probe, ring, |a| [a.coefficients(), a.centered_words()]) {
            probe.expect_secret(&[words[0] as u8]);
        }
    }),
    ("coefficient", |probe, ring| {
        let [a, _] = elements(probe, ring);
        probe.observe(|| a.coefficient(ring.degree() - 1)).unwrap();
    }),
    ("centered", |probe, ring| {
        let small = matrix(probe, ring, SHAPE, 1);
        let values = probe.observe(|| small.centered()).unwrap();
        probe.expect_secret(&[values[0] as u8]);
    }),
    ("norms", |probe, ring| {
        reading(probe, ring, |a| (a.max_norm(), a.norm_squared()));
    }),
    ("integer-product", |probe, ring| {
        let [a, b] = matrices(probe, ring);
        let words = probe.observe(|| a.integer_inner_product(&b)).unwrap();
        probe.expect_secret(&[words[0] as u8]);
    }),
    ("store", |probe, ring| {
        let bytes = reading(probe, ring, Matrix::to_bytes);
        probe.expect_secret(&bytes[..1]);
    }),
    ("load", |probe, ring| {
        let [a] = matrices(probe, ring);
        let mut bytes = a.to_bytes();
        probe.classify(&mut bytes);
        let loaded = probe.observe(|| Matrix::from_bytes(ring, SHAPE, &bytes));
        probe.expect_secret(&loaded.unwrap().to_bytes()[..1]);
    }),
    ("element-product", |probe, ring| {
        mapping_elements(probe, ring, |a, b| {
            let transformed = (a.ntt() * b.ntt()).unwrap();
            (a * b + transformed.inverse_ntt()).unwrap()
        });
    }),
    ("element-inverse", |probe, ring| {
        let [a, _] = elements(probe, ring);
        if let Ok(inverse) = probe.observe(|| a.inverse()) {
            probe.expect_secret(&inverse.to_bytes()[..1]);
        }
    }),
    ("uniform", |probe, ring| {
        sampling(probe, ring, Distribution::Uniform);
    }),
    ("bounded", |probe, ring| {
        sampling(probe, ring, Distribution::Bounded(1 << 40));
    }),
    ("flooding", |probe, ring| {
        let gaussian = WideGaussian::new(1e25).unwrap();
        sampling(probe, ring, Distribution::WideGaussian(&gaussian));
    }),
];

/// What these add to the operations above, or to the samplers of integers, is alike in all rings.
const IN_ONE_RING: &[(&str, Body)] = &[
    ("tiled-product", |probe, ring| {
        let [a, b] = [(9, 1), (1, 2)].map(|shape| matrix(probe, ring, shape, 1));
        let product = probe.observe(|| &a * &b).unwrap();
        probe.expect_secret(&product.to_bytes()[..1]);
    }),
    ("recompose", |probe, ring| {
        mapping(probe, ring, |a, _| {
            let gadget = Matrix::gadget(ring, SHAPE.0, 128).unwrap();
            [gadget.mul_decomposed(a, 128, false).unwrap()]
        });
    }),
    ("element-high-low", |probe, ring| {
        mapping_elements(probe, ring, |a, _| {
            let [high, low] = a.high_low(190, false).unwrap();
            (high + low).unwrap()
        });
    }),
    ("binomial", |probe, ring| {
        sampling(probe, ring, Distribution::Binomial(3));
    }),
    ("gaussian", |probe, ring| {
        let gaussian = Gaussian::new(3.2).unwrap();
        sampling(probe, ring, Distribution::Gaussian(&gaussian));
    }),
    ("fixed-weight", |probe, ring| {
        let weight = Distribution::FixedWeight(7, Signs::Random, WeightMethod::default());
        sampling(probe, ring, weight);
    }),
    ("hash", |probe, ring| {
        let data: [u8; 40] = probe.secret();
        let poly = probe.observe(|| ring.hash(&data, b"domain"));
        probe.expect_secret(&poly.to_bytes()[..1]);
    }),
];

const IN_CYCLOTOMICS: &[(&str, Body)] = &[
    ("automorphism", |probe, ring| {
        mapping(probe, ring, |a, _| [a.automorphism(-5).unwrap()]);
    }),
    ("transform-automorphism", |probe, ring| {
        mapping_elements(probe, ring, |a, _| {
            a.ntt().automorphism(-5).unwrap().inverse_ntt()
        });
    }),
    ("embedding", |probe, ring| {
        let [a, _] = elements(probe, ring);
        let values = probe.observe(|| a.embedding()).unwrap();
        probe.expect_secret(&[(values[0][0].to_bits() >> 40) as u8]);
    }),
    ("element-operator-norm", |probe, ring| {
        let [a, _] = elements(probe, ring);
        let norm = probe.observe(|| a.operator_norm()).unwrap();
        probe.expect_secret(&[(norm.to_bits() >> 40) as u8]);
    }),
    ("operator-norm", |probe, ring| {
        let a = matrix(probe, ring, (4, 3), 2);
        let norm = probe.observe(|| a.operator_norm()).unwrap();
        probe.expect_secret(&[(norm.to_bits() >> 40) as u8]);
    }),
];

const WITH_SLOTS: &[(&str, Body)] = &[
    ("to-slots", |probe, ring| {
        mapping_elements(probe, ring, |a, _| a.coefficients_to_slots().unwrap());
    }),
    ("from-slots", |probe, ring| {
        mapping_elements(probe, ring, |a, _| a.slots_to_coefficients().unwrap());
    }),
];

const WITH_RESIDUES: &[(&str, Body)] = &[
    ("residues", |probe, ring| {
        let residues = reading(probe, ring, Matrix::residues).unwrap();
        probe.expect_secret(&[residues[0] as u8]);
    }),
    ("from-residues", |probe, ring| {
        let [a] = matrices(probe, ring);
        let residues = a.residues().unwrap();
        let made = probe.observe(|| Matrix::from_residues(ring, SHAPE, &residues));
        probe.expect_secret(&made.unwrap().to_bytes()[..1]);
    }),
];

const WITH_SEVERAL_PRIMES: &[(&str, Body)] = &[
    ("drop-prime", |probe, ring| {
        mapping_elements(probe, ring, |a, _| a.drop_prime().unwrap());
    }),
    ("switch-primes", |probe, ring| {
        let other = other_primes(ring);
        mapping(probe, ring, |a, _| {
            [a.lift(&other), a.rescale(&other)].map(Result::unwrap)
        });
    }),
    ("prime-gadget", |probe, ring| {
        mapping(probe, ring, |a, _| {
            let gadget = Matrix::prime_gadget(ring, SHAPE.0, 1).unwrap();
            [(&gadget * &a.prime_digits(1, ring).unwrap()).unwrap()]
        });
    }),
    ("prime-digits", |probe, ring| {
        let other = other_primes(ring);
        mapping(probe, ring, |a, _| {
            [1, 2].map(|size| a.prime_digits(size, &other).unwrap())
        });
    }),
];

#[cfg(feature = "everything")]
fn parallel_product(probe: &mut Probe) {
    mapping(probe, &friendly(8, 50, 3), |a, b| {
        [a.mul_in_parallel(b).unwrap()]
    });
}

/// The operations that a ring has, if their names are wanted.
fn in_ring((ring_name, make_ring): (&str, MakeRing), is_wanted: fn(&str) -> bool) -> Vec<Subject> {
    let ring = make_ring();
    let is_cyclotomic =
        ring.degree().is_power_of_two() && ring.polynomial() == Some(Polynomial::PlusOne);
    let groups = [
        (IN_EVERY_RING, true),
        (IN_ONE_RING, ring_name == RINGS[0].0),
        (IN_CYCLOTOMICS, is_cyclotomic),
        (
            WITH_SLOTS,
            !matches!(ring.method(), Method::Auxiliary { .. }),
        ),
        (WITH_RESIDUES, !ring.factors().is_empty()),
        (WITH_SEVERAL_PRIMES, ring.factors().len() > 1),
    ];
    let groups = groups.into_iter().filter(|&(_, applies)| applies);
    let operations = groups
        .flat_map(|(group, _)| group)
        .filter(|(name, _)| is_wanted(name));
    Vec::from_iter(operations.map(|&(name, body)| {
        let body = Box::new(move |probe: &mut Probe| body(probe, &make_ring()));
        Subject::boxed(format!("matrix-{ring_name}/{name}"), body)
    }))
}

pub fn subjects() -> Vec<Subject> {
    let mut subjects = Vec::new();
    for ring in RINGS {
        subjects.extend(in_ring(ring, |_| true));
    }
    for ring in VECTOR_RINGS {
        subjects.extend(in_ring(ring, |name| WITH_KERNELS.contains(&name)));
    }
    for ring in EXTRA_RINGS {
        let extras = in_ring(ring, |_| true).into_iter();
        subjects.extend(extras.map(|subject| subject.extra_if(true)));
    }
    // The embedding tests the size of coefficients only from 2^960 up.
    subjects.push(Subject::new("matrix-huge/operator-norm", |probe| {
        let a = matrix(probe, &friendly(2, 61, 17), SHAPE, 14);
        probe.observe(|| a.operator_norm()).unwrap();
    }));
    #[cfg(feature = "everything")]
    subjects.push(
        Subject::new("matrix-primes/parallel-product", parallel_product)
            .skipped_by(&[crate::check::Method::Trace, crate::check::Method::Residue]),
    );
    subjects
}
