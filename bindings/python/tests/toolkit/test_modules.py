"""Trapdoors of any rank, NTRU trapdoors, and estimates. The library's own tests judge the laws."""

import math
import pickle

import numpy as np
import pytest

import quincunx as qx

Q = 2**45


@pytest.fixture(params=[(1, 5), (64, 1), (32, 2)])
def trapdoor(request):
    n, rank = request.param
    ring = qx.Ring(n, qx.ntt_primes(n, 45, 1)[0])
    return qx.Trapdoor.generate(ring, base=16, rng=qx.Rng(1), rank=rank)


def test_tags_extensions_and_widths(trapdoor):
    ring, d, k, rng = trapdoor.ring, trapdoor.rank, trapdoor.gadget.k, qx.Rng(2)
    a, t, g = trapdoor.matrix(), trapdoor.secret(), trapdoor.gadget.matrix(ring, d)
    assert (a.shape, t.shape, t.dtype) == ((d, d * (k + 2)), (2 * d, d * k, ring.n), np.int64)
    a0, h, b = a[:, : 2 * d], ring.uniform(rng, size=(d, d)), ring.uniform(rng, size=(d, 3))
    assert h @ h.inverse() == ring.identity(d)
    tagged = qx.block([[a0, h @ g - a0 @ ring.matrix(t)]])
    assert trapdoor.matrix(h) == trapdoor.public_row().matrix(tag=h) == tagged
    for u in ring.uniform(rng, size=d), ring.uniform(rng, size=(d, 40)):
        assert a @ trapdoor.preimage(u) == u
        assert trapdoor.matrix(7) @ trapdoor.preimage(u, tag=7) == u
        x = trapdoor.preimage(u, rng, tag=h, extension=b, sigma=1e7)
        assert qx.block([[tagged, b]]) @ x == u
    assert x.centered().std() == pytest.approx(1e7, rel=0.06)


def test_blocks_and_threads_give_the_same_columns(trapdoor):
    u = trapdoor.ring.uniform(qx.Rng(2), size=(trapdoor.rank, 5))
    preimages = trapdoor.preimages(qx.Rng(3), tag=2, parallel=True)
    blocks = [preimages.sample(u[:, start : start + 2]) for start in range(0, 5, 2)]
    assert qx.block([blocks]) == trapdoor.preimage(u, qx.Rng(3), tag=2)


def test_own_secrets_delegation_and_pickles(trapdoor):
    ring, d, k, rng = trapdoor.ring, trapdoor.rank, trapdoor.gadget.k, qx.Rng(2)
    a0, t = ring.uniform(rng, size=(d, 3)), ring.ternary(rng, size=(3, d * k))
    own, b = qx.Trapdoor.from_secret(a0, t, base=16), ring.uniform(rng, size=(d, d * k))
    assert own.matrix() == qx.block([[a0, own.gadget.matrix(ring, d) - a0 @ t]])
    child = own.delegate(b, rng=rng)
    assert child.matrix() == qx.block([[own.matrix(), b]]) and child.sigma > 100 * own.sigma
    for each in trapdoor, own, child:
        u, copy = ring.uniform(rng, size=d), pickle.loads(pickle.dumps(each))
        assert copy == each and pickle.loads(pickle.dumps(each.public_row())) == each.public_row()
        assert each.matrix() @ copy.preimage(u) == u


def test_an_element_as_target_gives_a_list_under_any_option():
    ring = qx.Ring(16, Q)
    trapdoor, u = qx.Trapdoor.generate(ring, 16), ring.uniform()
    x = trapdoor.preimage(u, tag=ring(3), extension=[u])
    assert isinstance(x, list)
    assert (qx.block([[trapdoor.matrix(3), ring.matrix([u])]]) @ ring.matrix(x))[0] == u


def test_refusals(trapdoor):
    ring, d = trapdoor.ring, trapdoor.rank
    u = ring.uniform(size=d)
    for options, message in [
        ({"tag": 0}, "the tag has no inverse"),
        ({"tag": qx.Ring(4, 17).identity(d)}, "Ring.4, 17"),
        ({"extension": ring.uniform(size=(d + 1, 2))}, "as many rows"),
        (
            {"sigma": trapdoor.sigma - 1},
            f"too small.*from {trapdoor.sigma:.0f} to {2**34} would fit",
        ),
        ({"sigma": 2.0**35}, "at most 2.34"),
    ]:
        with pytest.raises(ValueError, match=message):
            trapdoor.preimage(u, **options)
    with pytest.raises(TypeError, match="tag"):
        trapdoor.preimage(u, tag="H")
    with pytest.raises(ValueError, match="too large"):
        qx.Trapdoor.generate(ring, rank=2**40)


@pytest.mark.parametrize("n", [512, 1024])
def test_ntru(n):
    ring = qx.Ring(n, 12289)
    trapdoor, u = qx.NtruTrapdoor.generate(ring, qx.Rng(1)), ring.uniform()
    s1, s2 = trapdoor.preimage(u, qx.Rng(2))
    assert s1 + s2 * trapdoor.public == u
    assert s1.norm_squared() + s2.norm_squared() <= trapdoor.max_norm_squared
    assert not (trapdoor.matrix() @ ring.matrix(trapdoor.secret()).T).max_norm()
    copy = pickle.loads(pickle.dumps(trapdoor))
    assert copy == trapdoor and copy.preimage(u, qx.Rng(2)) == [s1, s2]
    assert min(trapdoor.estimate_forgery().bits, trapdoor.estimate_key_recovery().bits) > 115


def test_estimates():
    kyber = qx.estimate.lwe(768, 3329, 1.0)
    assert kyber.attacks == pytest.approx({"dual": 182, "primal": 182}, abs=1)
    assert kyber.quantum_bits < kyber.bits and "hybrid" in kyber.left_out
    assert qx.estimate.sis(1024, 8380417, 2304, 350209, norm="infinity").block_size == 423
    assert qx.estimate.sis(512, 12289, 1024, math.sqrt(34034726)).bits == pytest.approx(120, abs=2)
    with pytest.raises(ValueError, match="unknown norm"):
        qx.estimate.sis(512, 12289, 1024, 100, norm="l1")
    with pytest.raises(ValueError, match="positive"):
        qx.estimate.lwe(512, 12289, 0)
