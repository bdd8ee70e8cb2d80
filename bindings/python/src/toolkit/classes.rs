//! The classes that refer to each other. Their methods are in `ring`, `poly`, `ntt_poly` and `matrix`.

use pyo3::prelude::*;

/// The ring Z_q[x]/(x^n + 1), for n a power of two up to 2^17, and any q from 2 to 2^1024. A product of
/// primes that are 1 modulo 2n may reach 2^4096.
///
/// With a `modulus`, n is any degree up to 2^16, and the ring is taken modulo "x^n+1", "x^n-1",
/// "x^n-x-1", or a monic polynomial's n + 1 coefficients.
///
/// `ring(coefficients)` makes an element from a list or array of n integers, constant term first,
/// and reduces them modulo q. `ring(5)` is a constant. A sampler given no `rng` uses the system's
/// randomness, and one given a `size` makes a `Matrix`.
#[pyclass(frozen, eq, hash, module = "quincunx")]
#[derive(PartialEq)]
pub struct Ring(pub quincunx::Ring);

/// An element of a `Ring`. It is immutable, is wiped when freed, and never prints its coefficients.
///
/// `+`, `-`, `*` and `==` take another element of the ring, or any integer, which stands for a
/// constant. `**` takes a public integer. Only zero is false. `a[i]` is a coefficient.
#[pyclass(frozen, mapping, module = "quincunx")]
#[derive(PartialEq)]
pub struct Poly(pub quincunx::Poly);

/// The transform of a `Poly`, from `Poly.ntt()`. It has the same operators, and cheaper products.
///
/// Its values and their order are private. It does not mix or compare with `Poly`.
#[pyclass(frozen, module = "quincunx")]
#[derive(PartialEq)]
pub struct NttPoly(pub quincunx::NttPoly);

/// A vector or a matrix of ring elements. It is immutable, is wiped when freed, and is never printed.
///
/// Shapes, indexing, `@` and the operators that go entry by entry are numpy's. `==` gives one bool. A
/// factor of `@` keeps its transform, so a matrix that is used again is not transformed again.
#[pyclass(frozen, sequence, module = "quincunx")]
pub struct Matrix(pub quincunx::Matrix);
