"""Matrices follow numpy's arrays of elements, and refuse what does not fit."""

import copy
import pickle

import numpy as np
import pytest

import quincunx as qx

RINGS = [
    qx.Ring(8, 17),
    qx.Ring(256, 3329),
    qx.Ring(1, 2**32),
    qx.Ring(4, 2**127 - 1),
    qx.Ring.from_primes(16, qx.ntt_primes(16, 55, 3)),
    qx.Ring(7, 2048, modulus="x^n-1"),
    qx.Ring(3, 2**80, modulus=[5, -(2**70), 1, 1]),
]
RING = RINGS[0]


@pytest.fixture(params=RINGS, ids=repr)
def ring(request):
    return request.param


@pytest.fixture
def rng():
    return qx.Rng(19)


def objects(matrix):
    array, coefficients = np.empty(matrix.shape, object), matrix.coefficients()
    for place in np.ndindex(matrix.shape):
        array[place] = matrix.ring(coefficients[place])
    return array


def same(ours, theirs):
    if isinstance(theirs, qx.Poly):
        return isinstance(ours, qx.Poly) and ours == theirs
    return ours.shape == theirs.shape and objects(ours).tolist() == theirs.tolist()


@pytest.mark.parametrize("sizes", [((2, 3), (3, 4)), ((2, 3), 3), (3, (3, 2)), (3, 3)])
def test_products(ring, rng, sizes):
    a, b = (ring.uniform(rng, size=size) for size in sizes)
    expected = objects(a) @ objects(b)
    assert same(a @ b, expected) and same(a.matmul(b, parallel=True), expected)
    assert same(b.T @ a.T, objects(b).T @ objects(a).T)


@pytest.mark.parametrize("size", [(2, 3), 3, (2, 1), (1, 3), 1])
def test_broadcasting(ring, rng, size):
    a, b = ring.uniform(rng, size=(2, 3)), ring.uniform(rng, size=size)
    x, y = objects(a), objects(b)
    assert same(a + b, x + y) and same(b - a, y - x) and same(a * b, x * y)


def test_elements_and_integers_reach_every_entry(ring, rng):
    a = ring.uniform(rng, size=(2, 3)).T
    x = objects(a)
    for c in [ring.uniform(rng), -5, 3**90, np.int64(7)]:
        y = np.full(a.shape, ring.one() * c, object)
        assert same(c * a, y * x) and same(a * c, y * x)
        assert same(c - a, y - x) and same(a + c, x + y)
    assert same(-a, -x) and a - a == 0 and a and not a - a


@pytest.mark.parametrize(
    "key",
    [1, -1, (1, 2), np.s_[:, 1:], np.s_[::-1, 0], np.s_[..., 1], np.s_[[2, 0]], np.s_[1:1]]
    + [np.s_[[0, 1], [3, 2]], np.int64(2), np.array([True, False, True])],
    ids=repr,
)
def test_indexing(rng, key):
    for a in [RING.uniform(rng, size=(3, 4)), RING.uniform(rng, size=(4, 3)).T]:
        assert same(a[key], objects(a)[key])


def test_making_and_joining(ring, rng):
    a, v = ring.uniform(rng, size=(2, 3)), ring.uniform(rng, size=3)
    for source in [a.coefficients(), a.centered(), a.centered().tolist(), objects(a), list(a)]:
        assert ring.matrix(source) == a
    assert ring.matrix(list(v)) == v and len(v) == 3
    assert ring.matrix([[ring(1), 0], [0, 1]]) == ring.identity(2)
    assert same(qx.block([[a, a], [v, v]]), np.block([[objects(a)] * 2, [objects(v)] * 2]))
    assert qx.block([v, v[0]]) == v[[0, 1, 2, 0]]
    for size in [(6,), (-1,), (3, 2), ((-1, 1),), (1, -1)]:
        assert same(a.T.reshape(*size), objects(a).T.reshape(*size))
    assert a != qx.Ring(2, 5).zero(a.shape)


def test_norms_and_storage(ring, rng):
    a, b = ring.uniform(rng, size=(3, 2)).T, ring.uniform(rng, size=(2, 3))
    x, y = a.centered(object), b.centered(object)
    assert a.max_norm() == abs(x).max() and a.norm_squared() == (x * x).sum()
    assert a.integer_inner_product(b) == (x * y).sum()
    assert ring.matrix_from_bytes(a.to_bytes(), a.shape) == a
    assert pickle.loads(pickle.dumps(a)) == a == copy.deepcopy(a)


def test_samplers_draw_one_list(ring):
    shape = (2, 3, ring.n)
    for ours, theirs in [
        (ring.ternary(qx.Rng(1), size=(2, 3)), qx.Rng(1).ternary(shape)),
        (ring.binomial(3, qx.Rng(1), size=(2, 3)), qx.Rng(1).binomial(shape, 3)),
        (ring.gaussian(9.5, qx.Rng(1), size=(2, 3)), qx.Rng(1).gaussian(shape, 9.5)),
        (ring.gaussian(2**100, qx.Rng(1), size=(2, 3)), qx.Rng(1).gaussian(shape, 2**100)),
        (ring.hash(b"m", b"d", (2, 3)), ring.uniform(qx.Rng.from_hash(b"m", b"d"), (2, 3))),
    ]:
        assert ours == ring.matrix(theirs)
    assert ring.fixed_weight(1, size=5).norm_squared() == 5


@pytest.mark.parametrize("base", [2, 3, 256])
def test_gadgets(ring, rng, base):
    gadget, b = qx.Gadget(ring.q, base), ring.uniform(rng, size=(2, 3))
    g = gadget.matrix(ring, rank=2)
    a = ring.uniform(rng, size=g.shape)
    signed, unsigned = gadget.decompose(b), gadget.decompose(b, signed=False)
    assert g.shape == (2, 2 * gadget.k) and g @ signed == b == g @ unsigned
    assert signed.max_norm() <= (base + 1) // 2 and unsigned.coefficients().max() < base
    assert gadget.multiply(a, b) == a @ signed
    assert gadget.multiply(a, b, signed=False) == a @ unsigned


def test_a_gadget_for_the_widest_rings(rng):
    ring = qx.Ring.from_primes(4, qx.ntt_primes(4, 60, 30))
    gadget, b = qx.Gadget(ring.q, 2**32), ring.uniform(rng, size=2)
    assert gadget.k == 57 and gadget.matrix(ring, rank=2) @ gadget.decompose(b) == b


def test_an_empty_matrix_takes_no_time():
    tall = RING.zero((2**30, 0))
    assert tall[:].shape == qx.block([[tall]]).shape == (tall + tall[:1]).shape == (2**30, 0)


def test_operator_norm_is_that_of_the_integer_matrix(rng):
    a = RING.uniform(rng, size=(2, 3))
    shifts = np.array([(RING.x**i * a).centered() for i in range(8)])
    integers = shifts.transpose(1, 3, 2, 0).reshape(16, 24)
    assert a.operator_norm() == pytest.approx(np.linalg.norm(integers, 2))


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda a: a @ a, ValueError, r"\(2, 3\).*\(2, 3\)"),
        (lambda a: a + a.T, ValueError, r"\(2, 3\).*\(3, 2\)"),
        (lambda a: a + qx.Ring(8, 97).zero((2, 3)), ValueError, r"Ring\(8, 17\).*Ring\(8, 97\)"),
        (lambda a: qx.block([[a], [a.T]]), ValueError, r"\(.*\).*\(.*\)"),
        (lambda a: a.reshape(5), ValueError, r"\(2, 3\).*\(5,\)"),
        (lambda a: a[2], IndexError, "out of range"),
        (lambda a: a[0, 0, 0], IndexError, "too many"),
        (lambda a: a * 0.5, TypeError, "unsupported"),
        (lambda a: a @ np.zeros((3, 8), int), TypeError, "Ring.matrix"),
        (lambda a: a == a.coefficients(), TypeError, "cannot compare"),
        (lambda a: RING.matrix(np.zeros((2, 7), int)), ValueError, r"\(2, 7\).*\(l, 8\)"),
        (lambda a: RING.matrix([[a[0, 0]], [1, 2]]), ValueError, "1 and 2 entries"),
        (lambda a: RING.matrix_from_bytes(a.to_bytes(), 5), ValueError, "expected"),
        (lambda a: RING.uniform(size=(2**20, 2**20)), ValueError, "too large"),
        (lambda a: RING.uniform(size=(1, 1, 1)), ValueError, "one or two"),
        (lambda a: RING.zero((2**16, 1)) @ RING.zero((1, 2**16)), ValueError, "too large"),
        (lambda a: a[np.zeros((2**15, 1), int), np.zeros(2**15, int)], ValueError, "too large"),
        (lambda a: RING.matrix(np.broadcast_to(1, (2**15, 2**15, 8))), ValueError, "too large"),
        (lambda a: a.high_low(3, wrap=True), ValueError, "divide q - 1"),
        (lambda a: qx.Gadget(17, 2**20).sample([1]), ValueError, r"2\^16"),
        (lambda a: RING.identity(2**20), ValueError, "too large"),
        (lambda a: qx.Gadget(19).decompose(a), ValueError, r"Gadget\(19.*Ring\(8, 17\)"),
    ],
)
def test_bad_input(call, error, message):
    with pytest.raises(error, match=message):
        call(RING.zero((2, 3)))


def test_repr_shows_no_entry(rng):
    assert repr(RING.uniform(rng, size=2)) == "<quincunx.Matrix of shape (2,) over Ring(8, 17)>"
