"""What a seed gives, against docs/formats.md. No release may change it, nor the model."""

import itertools
from collections.abc import Callable

import numpy as np
import pytest
import sampler_model as model

import quincunx as qx

SEED = bytes(range(32))
CHUNK = 65536
Pair = tuple[qx.Rng, model.Stream]


@pytest.fixture
def pair() -> Pair:
    return qx.Rng(SEED), model.Stream(SEED)


def assert_in_step(rng: qx.Rng, stream: model.Stream) -> None:
    assert int.from_bytes(rng.bytes(16), "little") == stream.number(16)


def test_derived_seeds() -> None:
    number = (42).to_bytes(8, "little")
    for seed in [42, np.int64(42)]:
        assert_in_step(qx.Rng(seed), model.derived(b"quincunx rng number", number))
    assert_in_step(qx.Rng(np.frombuffer(SEED, np.uint8)), model.Stream(SEED))
    assert qx.Rng(42, "chacha20").cipher == "chacha20"
    parent = qx.Rng(SEED)
    assert_in_step(parent.child(42), model.derived(b"quincunx rng child", SEED, number))
    named = model.derived(b"quincunx rng named child", SEED, "clé".encode())
    assert_in_step(parent.child("clé"), named)
    hashed = model.derived(b"quincunx rng hash", (2).to_bytes(8, "little"), b"ab", b"cde")
    assert_in_step(qx.Rng.from_hash(bytearray(b"cde"), b"ab"), hashed)


def test_integers_and_reals(pair: Pair) -> None:
    rng, stream = pair
    for q in [3329, 2**14, 2**30 - 1, 2**30, 2**62 + 1]:
        assert rng.uniform(301, q).tolist() == model.uniform(stream, 301, q)
    for q in [2**63 + 1, 2**127 + 45]:
        assert rng.uniform(301, q).tolist() == model.uniform(stream, 512, q)[:301]
    assert (rng.ternary(CHUNK + 5) + 1).tolist() == model.uniform(stream, CHUNK + 5, 3)
    assert rng.binomial(CHUNK + 5, 3).tolist() == model.binomial(stream, CHUNK + 5, 3)
    reals = [[(stream.number() >> 11) / 2**53 for _ in range(50)] for _ in range(2)]
    assert rng.random((2, 50)).tolist() == reals
    assert_in_step(rng, stream)


@pytest.mark.parametrize("sigma", [1, 1.2, 3.2, 8.0, 8.5, 1e3, 2**46])
def test_gaussians(pair: Pair, sigma: float) -> None:
    rng, stream = pair
    centers = [0.37 * i - 50 for i in range(301)]
    assert rng.gaussian(301, sigma).tolist() == model.gaussian(stream, 301, sigma)
    assert rng.gaussian(301, sigma, -0.25).tolist() == model.gaussian(stream, 301, sigma, -0.25)
    assert rng.gaussian(301, sigma, centers).tolist() == model.rejection(stream, sigma, centers)
    assert_in_step(rng, stream)


def test_a_long_array_is_one_call_for_each_chunk(pair: Pair) -> None:
    rng, stream = pair
    expected = model.gaussian(stream, CHUNK, 100.0) + model.gaussian(stream, 300, 100.0)
    assert rng.gaussian(CHUNK + 300, 100.0).tolist() == expected


@pytest.mark.parametrize("sigma", [[[1.0], [50.0]], [2, 2, 1e9], np.float32([3.5])])
@pytest.mark.parametrize("center", [None, 7.5, [1, -2, 3]])
def test_sigma_broadcasts(pair: Pair, sigma: list[float], center: float | None) -> None:
    rng, stream = pair
    sigmas = np.broadcast_to(sigma, (2, 3)).ravel().tolist()
    centers = iter(np.broadcast_to(center or 0, (2, 3)).ravel().tolist())
    expected = []
    for width, run in itertools.groupby(sigmas):
        expected += model.rejection(stream, width, [next(centers) for _ in run])
    samples = rng.gaussian((2, 3), sigma, center)
    assert samples.shape == (2, 3)
    assert samples.ravel().tolist() == expected


@pytest.mark.parametrize(
    "sigma", [2**46 + 1, 2**59 - 1, 2**59, 1e30, 3**1000, 2**4096], ids=list("abcdef")
)
def test_wide_gaussians(pair: Pair, sigma: float) -> None:
    rng, stream = pair
    samples = rng.gaussian((2, 650), sigma)
    assert (samples.shape, samples.dtype) == ((2, 650), np.int64 if sigma < 2**59 else object)
    assert samples.ravel().tolist() == model.wide_gaussian(stream, 1300, int(sigma))
    assert_in_step(rng, stream)


REFUSALS = [
    (lambda: qx.Rng(-1), ValueError, "seed must not be negative"),
    (lambda: qx.Rng(2**64), ValueError, "seed is too large: it must be below 2^64"),
    (lambda: qx.Rng("42"), TypeError, "seed must be an int or 32 bytes"),
    (lambda: qx.Rng(1).child(1.0), TypeError, "index must be an integer or a str"),
    (lambda: qx.Rng(1).child(2**64), ValueError, "index is too large: it must be below 2^64"),
    (lambda: qx.Rng(1).binomial(1, 2**40), ValueError, "eta is too large: it must be at most 32"),
    (lambda: qx.Rng(1).random(2**64), ValueError, "size is too large: it must be at most 2^28"),
    (lambda: qx.Rng(1).gaussian(1, -(10**400)), ValueError, "from 1 to 2^4096"),
    (lambda: qx.Rng(1).gaussian(1, float("inf")), ValueError, "from 1 to 2^4096"),
    (lambda: qx.Rng(1).gaussian(1, 2**4096 + 1), ValueError, "at most 2^4096"),
    (lambda: qx.Rng(1).gaussian(1, 2, 10**400), ValueError, "at most 2^50"),
    (lambda: qx.Rng(1).gaussian(1, 2**50, 1), ValueError, "with a center"),
    (lambda: qx.Rng(1).gaussian(2**28, 2**4000), ValueError, "too large"),
    (lambda: qx.Rng(1).gaussian(2, [3, 2**47]), ValueError, "from 1 to 2^46"),
    (lambda: qx.Rng(1).gaussian(3, [3, 4]), ValueError, "sigma has the shape [2]"),
    (lambda: qx.Rng(1).gaussian(1, [1j]), TypeError, "sigma must hold real numbers"),
]


@pytest.mark.parametrize(("call", "kind", "cause"), REFUSALS)
def test_refusals(call: Callable[[], object], kind: type[Exception], cause: str) -> None:
    with pytest.raises(kind) as refusal:
        call()
    assert cause in str(refusal.value)
