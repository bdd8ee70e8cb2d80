"""Bad input gets an error that names the cause, and no secret is printed."""

import itertools
import sys

import numpy as np
import pytest

import quincunx as qx

rng, ring, gadget = qx.Rng(bytes(32)), qx.Ring(4, 2**30), qx.Gadget(17)
x, foreign = ring([1, 2, 3, 4]), qx.Ring(4, 17).one()
trapdoor = qx.Trapdoor.generate(ring, rng=rng)
row = trapdoor.public_row()

VALUE_ERRORS = [
    (lambda: qx.Ring(3, 17), "power of two"),
    (lambda: qx.Ring(-4, 17), "n must not be negative"),
    (lambda: qx.Ring(2**40, 17), "at most 131072"),
    (lambda: qx.Ring(2**64, 17), "n is too large"),
    (lambda: qx.Ring(4, -17), "from 2 to 2"),
    (lambda: qx.Ring(4, 2**1024 + 1), "from 2 to 2"),
    (lambda: qx.Ring.from_primes(4, itertools.count()), "at most 1024"),
    (lambda: qx.ntt_primes(1024, 14, 2), "too few primes"),
    (lambda: ring([1, 2, 3]), "3, expected 4"),
    (lambda: ring(range(2**62)), "expected 4"),
    (lambda: ring(range(2**99)), "too many"),
    (lambda: ring(np.zeros((2, 2), int)), "one dimension"),
    (lambda: ring.poly_from_bytes(b""), "wrong length"),
    (lambda: x * foreign, "different rings"),
    (lambda: qx.Ring(8, 17).lift(x), "4, expected 8"),
    (lambda: qx.Ring(8, 17).rescale(x), "4, expected 8"),
    (lambda: ring.bounded(0), "from 1 to 2"),
    (lambda: x.automorphism(2), "odd"),
    (lambda: x.digits(0), "base must be"),
    (lambda: qx.Ring(2**15, 2**1024).one().digits(2), "too large"),
    (lambda: qx.Poly.inner_product([x], []), "1 and 0"),
    (lambda: qx.Poly.inner_product(itertools.repeat(x), [x]), "too long"),
    (lambda: qx.Rng(b"short"), "5 bytes, expected 32"),
    (lambda: qx.Rng(cipher="rot13"), "chacha20"),
    (lambda: rng.bytes(2**60), "too large"),
    (lambda: rng.gaussian(-1), "size must not be negative"),
    (lambda: rng.gaussian((2**40, 2**40, 0)), "too large"),
    (lambda: rng.gaussian(1, float("nan")), "sigma"),
    (lambda: rng.gaussian(1, 2**4097), "sigma is too large"),
    (lambda: rng.gaussian(1, center=float("inf")), "center"),
    (lambda: rng.gaussian(2, center=[0, float("nan")]), "center"),
    (lambda: rng.gaussian(3, center=[0, 1]), "does not broadcast"),
    (lambda: rng.binomial(0, 33), "eta"),
    (lambda: rng.uniform(2**28, 2**1000), "too large"),
    (lambda: rng.fixed_weight(4, 5), "at most 4"),
    (lambda: rng.fixed_weight(2**40, 5), "too large"),
    (lambda: rng.fixed_weight(4, 2, "quick"), "repeated-and"),
    (lambda: rng.fixed_weight(4, 2, negatives=3), "at most 2"),
    (lambda: rng.fixed_weight(4, 2, negatives=1, random_signs=True), "not both"),
    (lambda: qx.Gadget(17, 1), "base must be"),
    (lambda: gadget.sample(np.broadcast_to(1, 2**40)), "too large"),
    (lambda: qx.Trapdoor.generate(foreign.ring), "would not be short"),
    (lambda: qx.Trapdoor.generate(ring, sigma=1), "too small"),
    (lambda: qx.Trapdoor.generate(ring, noise_sigma=3, noise_eta=2), "not both"),
    (lambda: qx.Trapdoor.generate(qx.Ring(2**14, 2**1024)), "too large"),
    (lambda: qx.Trapdoor.from_bytes(trapdoor.to_bytes()[:-1]), "wrong length"),
    (lambda: trapdoor.preimage(foreign), "different rings"),
    (lambda: trapdoor.preimage(x, extension=[foreign]), "different rings"),
    (lambda: row.apply([x]), "1, expected 32"),
]
TYPE_ERRORS = [
    (lambda: qx.Ring(4, 17.0), "q must be an integer, not float"),
    (lambda: ring([1, 2, 3, 4.0]), "integer, not float"),
    (lambda: ring(np.zeros(4)), "integers, not float64"),
    (lambda: ring(b"1234"), "not bytes"),
    (lambda: ring({1, 2, 3, 4}), "not set"),
    (lambda: x * 0.5, "unsupported operand"),
    (lambda: x + x.ntt(), "unsupported operand"),
    (lambda: pow(x, 2, 5), "no modulus"),
    (lambda: qx.Rng(32.0), "bytes-like"),
    (lambda: rng.gaussian(1.0), "size must be an integer"),
    (lambda: rng.gaussian(1, center=[1j]), "real numbers"),
    (lambda: ring.uniform(np.random.default_rng(0)), "Rng"),
    (lambda: row.apply([1]), "a Poly, not int"),
]


@pytest.mark.parametrize(
    "kind, call, cause",
    [(ValueError, *case) for case in VALUE_ERRORS] + [(TypeError, *case) for case in TYPE_ERRORS],
)
def test_the_error_names_the_cause(kind, call, cause):
    with pytest.raises(kind, match=cause):
        call()


def test_no_odd_argument_panics():
    odd = [None, -1, 0, 2, 2**63, 2**64, -(2**2000), 0.5, float("nan"), "", b"", [], [[]], x]
    calls = [qx.Ring, qx.Rng, qx.Gadget, qx.ntt_primes, ring]
    for owner in [rng, ring, x, x.ntt(), gadget, trapdoor, row]:
        members = [getattr(owner, name) for name in dir(owner) if not name.startswith("_")]
        calls += filter(callable, members)
    escaped, refusals = [], 0
    for call, count in itertools.product(calls, [1, 2]):
        for arguments in itertools.product(odd, repeat=count):
            try:
                call(*arguments)
            except (TypeError, ValueError):
                refusals += 1
            except (ArithmeticError, MemoryError) as error:
                escaped.append((call, arguments, error))
    assert not escaped and refusals > 5000


def test_a_repr_does_not_depend_on_a_secret():
    def reprs(seed):
        rng = qx.Rng(seed)
        poly, trapdoor = ring.uniform(rng), qx.Trapdoor.generate(ring, rng=rng)
        return [f"{value!r} {value}" for value in (rng, poly, poly.ntt(), trapdoor)]

    assert reprs(bytes(32)) == reprs(bytes(range(32)))


@pytest.mark.skipif(sys.platform != "linux", reason="reads freed memory through /proc")
@pytest.mark.parametrize(
    "make", [lambda: rng.normal(64), trapdoor.secret, qx.Ring(64, 2**60).uniform().coefficients]
)
def test_an_array_is_wiped_when_its_last_view_is_freed(make):
    view = make().reshape(-1)[16:32]
    view += 1
    address, contents, seen = view.ctypes.data, view.tobytes(), bytearray(view.nbytes)
    with open("/proc/self/mem", "rb", buffering=0) as memory:
        memory.seek(address)
        assert memory.read(len(seen)) == contents
        memory.seek(address)
        del view
        memory.readinto(seen)
    assert seen != contents
