"""Gadget samples and preimages solve their equations. test_model.py checks their law."""

import numpy as np
import pytest

import quincunx as qx

SEED = bytes(32)


@pytest.mark.parametrize("base", [2, 10])
@pytest.mark.parametrize("q", [2, 1000, 3329, 2**63 + 9, 2**64 - 59, 2**64, 3**100])
def test_gadget_samples_recompose(q, base):
    gadget, rng = qx.Gadget(q, base=base), qx.Rng(SEED)
    assert (gadget.q, gadget.base, gadget.sigma) == (q, base, pytest.approx(1.4 * (base + 1)))
    assert base ** (gadget.k - 1) < q <= base**gadget.k
    powers = np.array([base**i for i in range(gadget.k)], object)
    for values in [
        [],
        [0, q - 1, q, -(q**3) - 1],
        np.array([-(2**63), 7, -1, 7, 2**63 - 1])[::2],
        np.array([2**64 - 1, 0], np.uint64),
    ]:
        t = gadget.sample(values, rng=rng)
        assert (t.shape, t.dtype) == ((gadget.k, len(values)), np.int64)
        assert (powers @ t % q).tolist() == [int(value) % q for value in values]


@pytest.mark.parametrize("values", [np.arange(70_001), range(70_001)], ids=type)
def test_a_long_gadget_sample_keeps_its_order(values):
    t = qx.Gadget(2**20, 16).sample(values, qx.Rng(SEED))
    assert np.array_equal(16 ** np.arange(5) @ t % 2**20, values)


@pytest.mark.parametrize("q, base", [(134215681, 2), (2**32, 7), (2**127 - 1, 256)])
def test_preimages(q, base):
    ring, rng = qx.Ring(64, q), qx.Rng(SEED)
    trapdoor = qx.Trapdoor.generate(ring, base=base, rng=rng)
    a, row, k = trapdoor.public, trapdoor.public_row(), trapdoor.gadget.k
    assert (row.ring, row.gadget, row.sigma) == (ring, qx.Gadget(q, base), trapdoor.sigma)
    assert len(a) == k + 2 and a[0] == ring.one() and a == row.elements()
    assert trapdoor.secret().shape == (2, k, 64)
    for i, (e, r) in enumerate(zip(*trapdoor.secret())):
        assert a[i + 2] == base**i - (a[1] * ring(r) + ring(e))

    u, b = ring.uniform(rng), [ring.uniform(rng), ring.uniform(rng)]
    for elements, x in [
        (a, trapdoor.preimage(u, rng=rng)),
        (a, trapdoor.preimage(u)),
        (a, trapdoor.preimage_with(trapdoor.perturbation(), u)),
        (a + b, trapdoor.preimage(u, rng, extension=b)),
    ]:
        assert qx.Poly.inner_product(elements, x) == u
        variance = sum(part.norm_squared() for part in x) / (64 * len(x))
        assert variance == pytest.approx(trapdoor.sigma**2, rel=0.3)
    assert row.apply(trapdoor.preimage(u, rng)) == u


def test_noise_and_sigma_are_followed():
    ring, rng = qx.Ring(64, 2**30), qx.Rng(SEED)
    binomial = qx.Trapdoor.generate(ring, 4, rng, noise_eta=1, sigma=5000)
    assert binomial.sigma == 5000 and set(binomial.secret().flat) == {-1, 0, 1}
    gaussian = qx.Trapdoor.generate(ring, 4, rng, noise_sigma=20)
    assert gaussian.secret().std() == pytest.approx(20, rel=0.1)


def test_a_perturbation_serves_once_and_only_its_trapdoor():
    ring = qx.Ring(16, 2**30)
    trapdoor, other = qx.Trapdoor.generate(ring), qx.Trapdoor.generate(ring)
    perturbation = trapdoor.perturbation()
    with pytest.raises(ValueError, match="different rings"):
        trapdoor.preimage_with(perturbation, qx.Ring(16, 97).one())
    trapdoor.preimage_with(perturbation, ring.one())
    with pytest.raises(ValueError, match="has been used"):
        trapdoor.preimage_with(perturbation, ring.one())
    with pytest.raises(ValueError, match="another trapdoor"):
        other.preimage_with(trapdoor.perturbation(), ring.one())
