"""Residues, other polynomials and an element's small conveniences, against Python's integers."""

import hashlib
import pickle

import numpy as np
import pytest

import quincunx as qx

PRIMES = sorted(qx.ntt_primes(16, 55, 5))
RING = qx.Ring.from_primes(16, PRIMES[:3])


@pytest.mark.parametrize("size", [None, 2, (2, 3)])
def test_residues(size):
    a = RING.uniform(qx.Rng(1), size)
    integers, last = a.centered(), PRIMES[2]
    assert RING.primes == PRIMES[:3] and a.residues().dtype == np.int64
    assert (a.residues() == np.stack([integers % p for p in RING.primes], axis=-2)).all()
    assert RING.from_residues(a.residues()) == a
    assert a.drop_prime().ring == RING.without_prime()
    assert (a.drop_prime().centered() == (2 * integers + last) // (2 * last)).all()
    larger = qx.Ring.from_primes(16, PRIMES)
    assert (larger.lift(a).centered() == integers).all()


def test_digits_by_primes():
    a, larger = RING.uniform(qx.Rng(2)), qx.Ring.from_primes(16, PRIMES)
    assert RING.prime_gadget(2)[0] @ a.prime_digits(2) == a
    assert a.prime_digits(2, into=larger) == larger.lift(a.prime_digits(2))


@pytest.mark.parametrize("bad", [-1, PRIMES[0], 2**64, 2**64 + 1])
def test_a_residue_out_of_range_is_refused(bad):
    residues = RING.zero().residues().tolist()
    residues[0][3] = bad
    with pytest.raises(ValueError, match="below its prime"):
        RING.from_residues(residues)


def test_a_modulus_of_four_thousand_bits():
    ring = qx.Ring.from_primes(4, qx.ntt_primes(4, 60, 68))
    a = ring.uniform(qx.Rng(3))
    assert (a * (ring.q - 2))[1] == -2 * a[1] % ring.q
    assert qx.Ring(4, ring.q) == ring and pickle.loads(pickle.dumps(a)) == a
    noise = ring.gaussian(2**4000, qx.Rng(3))
    assert 2**3990 < noise.max_norm() < 2**4004


@pytest.mark.parametrize(
    ("modulus", "tail"),
    [("x^n-1", [1]), ("x^n+1", [-1]), ("x^n-x-1", [1, 1]), ([3, 0, -2, 0, 0, 1], [-3, 0, 2])],
)
def test_other_polynomials(modulus, tail):
    ring = qx.Ring(5, 4591, modulus=modulus)
    assert ring.x**5 == ring(tail + [0] * (5 - len(tail)))
    a = ring.uniform(qx.Rng(4))
    assert a * a.inverse() == 1 and pickle.loads(pickle.dumps(a)) == a
    assert eval(repr(ring), vars(qx)) == ring == qx.Ring(5, 4591, ring.modulus)
    for call in [
        a.embedding,
        a.slots,
        lambda: a.automorphism(3),
        lambda: qx.Trapdoor.generate(ring),
    ]:
        with pytest.raises(ValueError, match="power of two"):
            call()


def test_repr_shows_why_rings_do_not_mix():
    primes = [16417, 114689, 786433]
    rings = [qx.Ring.from_primes(4, primes), qx.Ring(4, 17), qx.Ring(4, 17, modulus="x^n-1")]
    assert [eval(repr(ring), vars(qx)) for ring in rings] == rings
    with pytest.raises(ValueError, match=r"Ring\(4, 17\).*x\^n-1"):
        rings[1].one() + rings[2].one()


def test_coefficients_and_constants():
    a = RING(-5) + 3 * RING.x
    assert (a[0], a[1], a[-1], a[:2].tolist()) == (RING.q - 5, 3, 0, [RING.q - 5, 3])
    assert a.centered(np.int64).dtype == np.int64 and a.centered(np.int64)[0] == -5
    with pytest.raises(ValueError, match="int64"):
        RING(2**63).centered(np.int64)
    with pytest.raises(IndexError):
        a[16]


def test_slots_are_values_at_the_roots():
    a = RING.uniform(qx.Rng(5))
    values = [sum(c * root**i for i, c in enumerate(a[:])) % RING.q for root in RING.x.slots()]
    assert a.slots().tolist() == values and RING.from_slots(values) == a


def test_embedding():
    a = RING.uniform(qx.Rng(6))
    roots = np.exp(1j * np.pi * (2 * np.arange(16) + 1) / 16)
    values = np.polyval(a.centered().astype(float)[::-1], roots)
    assert np.allclose(a.embedding(), values, rtol=1e-10)
    assert a.operator_norm() == pytest.approx(abs(values).max())
    with pytest.raises(ValueError, match=r"2\^960"):
        qx.Ring(2, 2**1000)(2**960).embedding()


def test_high_and_low_parts():
    ring = qx.Ring(256, 8380417)
    a = ring.uniform(qx.Rng(7), size=2)
    for alpha, wrap in [(2**13, False), (523776, True)]:
        high, low = a.high_low(alpha, wrap=wrap)
        assert alpha * high + low == a and low.max_norm() <= alpha // 2


def test_hash_follows_its_specification():
    string = b"quincunx rng hash" + (1).to_bytes(8, "little") + b"d" + b"data"
    rng = qx.Rng(hashlib.shake_256(string).digest(32))
    residues = [rng.uniform(16, prime) for prime in RING.primes]
    assert RING.hash(b"data", domain=b"d") == RING.from_residues(np.array(residues))
    assert RING.hash(b"data") == RING.hash(b"data", b"") != RING.hash(b"ata", b"d")
