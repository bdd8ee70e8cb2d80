"""Each sampler against its law, and the generator's seeding."""

import math

import numpy as np
import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

import quincunx as qx

SEED = bytes(range(32))
# More than one of the pieces in which a long array is drawn, and not a multiple of them.
COUNT = 150_001


def assert_law(samples, support, weights):
    assert samples.dtype == np.int64
    assert support[0] <= samples.min() and samples.max() <= support[-1]
    expected = samples.size * np.array(weights) / sum(weights)
    counts = np.bincount(samples - support[0], minlength=len(support))
    common = expected > 10
    chi_squared = ((counts - expected)[common] ** 2 / expected[common]).sum()
    assert chi_squared < common.sum() + 6 * math.sqrt(2 * common.sum())


def assert_gaussian(samples, sigma, center):
    support = np.arange(int(center - 12 * sigma), int(center + 12 * sigma))
    assert_law(samples, support, np.exp(-((support - center) ** 2) / (2 * sigma**2)))


def test_the_stream_is_aes_of_a_counter():
    expected = Cipher(algorithms.AES(SEED), modes.CTR(bytes(16))).encryptor().update(bytes(10**6))
    rng = qx.Rng(bytearray(SEED))
    assert rng.bytes(0) + rng.bytes(5) + rng.bytes(10**6 - 5) == expected


def test_ciphers_children_and_the_system_give_distinct_streams():
    ciphers = ["aes256-ctr", "chacha20", "sha256", "shake256"]
    rngs = [qx.Rng(SEED, cipher) for cipher in ciphers]
    assert [rng.cipher for rng in rngs] == ciphers
    rngs += [rngs[0].child(0), rngs[0].child(2**64 - 1), qx.Rng(), qx.Rng()]
    outputs = [rng.bytes(16) for rng in rngs]
    assert len(set(outputs)) == 8
    assert rngs[0].child(0).bytes(16) == outputs[4]


def test_small_laws():
    rng = qx.Rng(SEED)
    assert_law(rng.uniform(COUNT, 37), range(37), [1] * 37)
    assert_law(rng.ternary(COUNT), range(-1, 2), [1] * 3)
    assert_law(rng.binomial(COUNT, 3), range(-3, 4), [math.comb(6, i) for i in range(7)])
    normals = rng.normal(COUNT)
    assert [np.mean(normals**i) for i in (1, 2, 4)] == pytest.approx([0, 1, 3], 0.05, 0.02)


@pytest.mark.parametrize("q", [2**63, 3**200])
def test_wide_uniform(q):
    values = qx.Rng(SEED).uniform((3, 1001), q)
    assert values.shape == (3, 1001) and len(set(values.flat)) == 3003
    assert_law((values.ravel() * 8 // q).astype(np.int64), range(8), [1] * 8)


@pytest.mark.parametrize("sigma", [1, 3.2, 40.5])
def test_gaussian(sigma):
    rng = qx.Rng(SEED)
    assert_gaussian(rng.gaussian(COUNT, sigma), sigma, 0)
    assert_gaussian(rng.gaussian(COUNT, sigma=sigma, center=-7.3), sigma, -7.3)
    shifts = np.arange(2 * COUNT) * 1000
    samples = rng.gaussian(COUNT, sigma, (shifts + 0.25)[::-2])
    assert_gaussian(samples - shifts[::-2], sigma, 0.25)


def test_shapes_and_broadcast_centers():
    rng = qx.Rng(SEED)
    for size in [0, 5, (), (2, 0), (2, 3), [4]]:
        assert rng.gaussian(size).shape == rng.uniform(size, 2**99).shape == np.empty(size).shape
    for center in [[0, 1000, 2000], [[0], [1000]], np.float32(1000), np.int8(100)]:
        assert abs(rng.gaussian((2, 3), center=center) - center).max() < 40


@pytest.mark.parametrize("method", ["repeated-and", "sorting", "rejection", "shuffle"])
def test_fixed_weight(method):
    rng = qx.Rng(SEED)
    strings = np.array([rng.fixed_weight(20, 5, method=method) for _ in range(2000)])
    assert (np.sort(strings) == [0] * 15 + [1] * 5).all()
    assert_law(strings.nonzero()[1], range(20), [1] * 20)
    assert sorted(rng.fixed_weight(6, 5, method, negatives=2)) == [-1, -1, 0, 1, 1, 1]
    signed = rng.fixed_weight(2000, 1000, method, random_signs=True)
    assert abs(signed).sum() == 1000 and abs(signed.sum()) < 200


def test_a_long_fixed_weight_string_follows_its_seed():
    first, second = (qx.Rng(SEED).fixed_weight(2**22, 1000) for _ in range(2))
    assert first.sum() == 1000 and np.array_equal(first, second)


@pytest.mark.parametrize(
    "name, arguments",
    [("ternary", ()), ("binomial", (4,)), ("gaussian", (3.2,)), ("fixed_weight", (99,))],
)
def test_a_ring_samples_as_the_generator_does(name, arguments):
    ring = qx.Ring(256, 3329)
    sample = getattr(ring, name)
    assert sample(*arguments, qx.Rng(SEED)) == ring(getattr(qx.Rng(SEED), name)(256, *arguments))
    assert sample(*arguments) != sample(*arguments)
