"""A comparison or a truth value is right, or is an error."""

import operator
import pickle
from fractions import Fraction

import numpy as np
import pytest

import quincunx as qx

ring = qx.Ring(4, 17)
each_domain = pytest.mark.parametrize("into", [lambda x: x, qx.Poly.ntt], ids=["Poly", "NttPoly"])


def assert_refused(kind, cause, left, right):
    for compare in (operator.eq, operator.ne):
        for pair in [(left, right), (right, left)]:
            with pytest.raises(kind, match=cause):
                compare(*pair)


@each_domain
@pytest.mark.parametrize("q", [17, 2**64, 2**200 + 1])
def test_only_zero_is_false(into, q):
    zero, x = into(qx.Ring(4, q).zero()), into(qx.Ring(4, q)([0, 0, 0, 1]))
    assert x and not zero and not x * q and not x + -x
    assert np.array([zero, x]).any() and not np.array([zero, x]).all()


@each_domain
def test_an_array_of_elements_compares_item_by_item(into):
    zero, one = into(ring.zero()), into(ring.one())
    array = np.array([[zero, one], [0, zero]])
    for answer in [array == zero, zero == array, ~(array != zero), ~(zero != array), array == 0]:
        assert answer.tolist() == [[True, False], [True, True]]


@each_domain
@pytest.mark.parametrize(
    "other",
    [0.0, 0j, Fraction(0), np.float32(0), np.False_, [0] * 4, (0,) * 4, np.zeros(4, int), bytes(3)],
    ids=lambda other: type(other).__name__,
)
def test_what_may_stand_for_an_element_is_refused(into, other):
    assert_refused(TypeError, "cannot compare", into(ring.zero()), other)


def test_the_two_domains_do_not_compare():
    zero = ring.zero()
    assert_refused(TypeError, "cannot compare", zero, zero.ntt())
    assert_refused(TypeError, "cannot compare", np.array([zero]), zero.ntt())


@each_domain
def test_rings_that_differ_only_in_their_method_do_not_compare(into):
    factored = qx.Ring.from_primes(8, [100000049, 200000033])
    whole = qx.Ring(8, factored.q)
    assert_refused(ValueError, "different rings", into(factored.one()), into(whole.one()))


@each_domain
def test_what_is_unrelated_is_unequal(into):
    zero = into(ring.zero())
    for other in [None, "0", ring, into(qx.Ring(8, 17).zero()), into(qx.Ring(4, 19).zero())]:
        assert zero != other and not operator.eq(zero, other)
    with pytest.raises(TypeError, match="not supported"):
        operator.lt(zero, zero)


def test_equal_values_have_equal_hashes():
    wide = qx.Ring(8, 2**30)
    trapdoor, other = qx.Trapdoor.generate(wide), qx.Trapdoor.generate(wide)
    assert trapdoor != other
    for value in [trapdoor, wide, trapdoor.gadget]:
        twin = pickle.loads(pickle.dumps(value))
        assert twin == value and hash(twin) == hash(value)
