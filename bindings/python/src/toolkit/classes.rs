//! The three classes that refer to each other. Their methods are in `ring`, `poly` and `ntt_poly`.

use pyo3::prelude::*;

/// The ring Z_q[x]/(x^n + 1), for n a power of two from 2 to 2^17, and any q from 2 to 2^1024.
///
/// `ring(coefficients)` makes an element from a list or array of n integers, constant term first,
/// and reduces them modulo q. A sampler given no `rng` uses the system's randomness.
#[pyclass(frozen, eq, hash, module = "quincunx")]
#[derive(PartialEq)]
pub struct Ring(pub quincunx::Ring);

/// An element of a `Ring`. It is immutable, is wiped when freed, and never prints its coefficients.
///
/// `+`, `-`, `*` and `==` take another element of the ring, or any integer, which stands for a
/// constant. `**` takes a public integer. Only zero is false.
#[pyclass(frozen, module = "quincunx")]
#[derive(PartialEq)]
pub struct Poly(pub quincunx::Poly);

/// The transform of a `Poly`, from `Poly.ntt()`. It has the same operators, and cheaper products.
///
/// Its values and their order are private. It does not mix or compare with `Poly`.
#[pyclass(frozen, module = "quincunx")]
#[derive(PartialEq)]
pub struct NttPoly(pub quincunx::NttPoly);
