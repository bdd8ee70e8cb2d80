"""Ring arithmetic against Python's integers."""

import array
import math
import random

import numpy as np
import pytest

import quincunx as qx

N = 16
MODULI = [2, 3329, 12289, 2**32, 2**63 - 1, 2**63, 2**64 - 59, 2**64, 2**127 - 1, 2**1024]
MODULI.append(math.prod(qx.ntt_primes(N, 50, 3)))
every_modulus = pytest.mark.parametrize("q", MODULI, ids=lambda q: f"{q.bit_length()}-bits")


def schoolbook(a, b, q):
    product = [0] * len(a)
    for i, x in enumerate(a):
        for j, y in enumerate(b):
            product[(i + j) % len(a)] += x * y * (1 if i + j < len(a) else -1)
    return [c % q for c in product]


def operands(q):
    source = random.Random(q)
    return [[source.randrange(-(q**2), q**2) for _ in range(N)] for _ in range(2)]


@every_modulus
@pytest.mark.parametrize("transformed", [False, True])
def test_operators(q, transformed):
    ring, (a, b), big = qx.Ring(N, q), operands(q), -(7**400)
    x, y = (ring(c).ntt() if transformed else ring(c) for c in (a, b))
    cases = [
        (x + y, [i + j for i, j in zip(a, b)]),
        (x - y, [i - j for i, j in zip(a, b)]),
        (x * y, schoolbook(a, b, q)),
        (-x, [-i for i in a]),
        (x * big, [i * big for i in a]),
        (np.int8(-3) * x, [-3 * i for i in a]),
        (x + big, [a[0] + big, *a[1:]]),
        (5 - x, [5 - a[0], *(-i for i in a[1:])]),
        (sum([x, x]), [2 * i for i in a]),
        (x**0, [1] + [0] * (N - 1)),
        (x**3, schoolbook(schoolbook(a, a, q), a, q)),
        (x.automorphism(-1 - 2**70), [a[0], *(-i for i in a[:0:-1])]),
        (type(x).inner_product([x, y], iter([y, x])), [2 * i for i in schoolbook(a, b, q)]),
    ]
    for result, expected in cases:
        poly = result.inverse_ntt() if transformed else result
        assert poly.coefficients().tolist() == [c % q for c in expected]
    assert x.ring == ring and x == x + 0 and x != x + 1


@every_modulus
def test_coefficients_norms_digits_and_bytes(q):
    ring, (a, _) = qx.Ring(N, q), operands(q)
    a[:4] = q // 2, q // 2 + 1, -1, q
    x, centered = ring(a), [c % q - q * (c % q > q // 2) for c in a]
    assert (ring.n, ring.q) == (N, q)
    assert x.coefficients().dtype == x.centered().dtype == (np.int64 if q < 2**63 else object)
    assert x.centered().tolist() == centered
    assert ring(x.centered()) == ring(x.coefficients()) == ring.poly_from_bytes(x.to_bytes()) == x
    assert x.max_norm() == max(map(abs, centered))
    assert x.norm_squared() == sum(c * c for c in centered)
    digits = x.digits(10)
    assert sum(10**i * digit for i, digit in enumerate(digits)) == x
    assert max(digit.coefficients().max() for digit in digits) < 10


@pytest.mark.parametrize(
    "dtype", ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", ">i8", ">u8", ">i2"]
)
def test_every_integer_array(dtype):
    limits = np.iinfo(dtype)
    values = [limits.min, limits.max, *range(N - 2)]
    plain = np.array(values, dtype)
    records = np.zeros(N, [("pad", "u1"), ("value", dtype)])
    records["value"] = plain
    layouts = [
        plain,
        np.repeat(plain, 3)[::3],
        plain[::-1].copy()[::-1],
        records["value"],
        np.frombuffer(b"\0" + plain.tobytes(), dtype, offset=1),
        plain.astype(object),
        list(plain),
    ]
    for q in (12289, 2**127 - 1):
        for layout in layouts:
            assert qx.Ring(N, q)(layout).coefficients().tolist() == [v % q for v in values]


def test_other_sequences():
    ring = qx.Ring(2, 17)
    for values in [(0, 1), range(2), array.array("h", [0, 1]), np.array([False, True])]:
        assert ring(values).coefficients().tolist() == [0, 1]
    assert ring(np.broadcast_to(20, 2)) == ring([3, 3])


@pytest.mark.parametrize(
    "q, method", [(12289, "ntt"), (MODULI[-1], "residues"), (2**127 - 1, "auxiliary")]
)
def test_inverse(q, method):
    ring = qx.Ring(N, q)
    x = ring.uniform(qx.Rng(bytes(32)))
    assert ring.method == method
    assert x * x.inverse() == x**-2 * x * x == ring.one()
    assert x.ntt().inverse() == x.inverse().ntt()
    with pytest.raises(ValueError, match="no inverse"):
        ring.zero().inverse()


def test_rings_are_values():
    assert len({qx.Ring(4, 17), qx.Ring.from_primes(4, [17]), qx.Ring(8, 17)}) == 2
    assert qx.Ring(4, 17).one() != qx.Ring(4, 41).one()
    assert repr(qx.Ring(np.int16(4), np.uint64(17))) == "Ring(4, 17)"


@pytest.mark.parametrize("q, p", [(3329, 16), (17, 2**100), (2**200, 2**64 + 1)])
def test_changes_of_modulus(q, p):
    x, to = qx.Ring(16, q).uniform(qx.Rng(bytes(32))), qx.Ring(16, p)
    assert to.lift(x) == to(x.centered())
    assert to.rescale(x) == to([(2 * int(c) * p + q) // (2 * q) for c in x.coefficients()])


def test_an_integer_equals_its_constant():
    ring = qx.Ring(4, 17)
    for x in [ring([3, 0, 0, 0]), ring([3, 0, 0, 0]).ntt()]:
        assert x == 3 and np.int64(20) == x and x - x == 0
        assert x != 4
        with pytest.raises(TypeError, match="unhashable"):
            hash(x)


def test_bounded_elements_reach_both_ends():
    x = qx.Ring(1024, 12289).bounded(5, qx.Rng(bytes(32)))
    assert set(x.centered()) == set(range(-5, 6))


def test_module_lwe_on_arrays_of_elements():
    ring, bits, rng = qx.Ring(256, 3329), qx.Ring(256, 2), qx.Rng(bytes(32))

    def noise():
        return np.array([ring.binomial(2, rng) for _ in range(3)])

    a = np.array([[ring.uniform(rng) for _ in range(3)] for _ in range(3)])
    s, r, message = noise(), noise(), bits.uniform(rng)
    t = a @ s + noise()
    u, v = a.T @ r + noise(), t @ r + noise()[0] + ring.rescale(message)
    assert bits.rescale(v - s @ u) == message != bits.rescale(v - r @ u)
