"""The reference model's statistical test, on the real sampler."""

import importlib.util
import os
import sys
import warnings
from pathlib import Path

import numpy as np
import pytest

import quincunx as qx

COUNT = 3000
TOY = (64, 1038337, 8, 2)


@pytest.fixture(scope="module")
def model():
    default = Path(__file__).resolve().parents[5] / "shared/vectors"
    path = Path(os.environ.get("QUINCUNX_VECTORS", default)) / "../model/trapdoor_model.py"
    if not path.is_file():
        reason = f"SKIPPED the statistical test: there is no {path} (set QUINCUNX_VECTORS)"
        if os.environ.get("QUINCUNX_STRICT") == "1" or os.environ.get("CI"):
            pytest.fail(reason)
        warnings.warn(reason, stacklevel=1)
        pytest.skip(reason)
    spec = importlib.util.spec_from_file_location("trapdoor_model", path)
    module = importlib.util.module_from_spec(spec)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "dont_write_bytecode", True)
        patch.setitem(sys.modules, spec.name, module)
        spec.loader.exec_module(module)
    return module


def preimage_scores(model, ring, **parameters):
    rng = qx.Rng(bytes(32))
    trapdoor = qx.Trapdoor.generate(ring, rng=rng, **parameters)
    preimages = (trapdoor.preimage(ring.uniform(rng), rng=rng) for _ in range(COUNT))
    x = np.array([[part.centered() for part in x] for x in preimages], np.int64)
    scores = model.preimage_scores(x, trapdoor.secret(), trapdoor.sigma)
    assert len(scores) == 5
    return scores


def assert_passes(model, scores):
    assert all(score < model.THRESHOLD for score in scores.values()), scores


def assert_set_passes(model, p):
    ring = qx.Ring(p.n, p.q)
    assert_passes(model, preimage_scores(model, ring, base=p.b, noise_eta=p.cbd, sigma=p.s))


def test_preimages_at_a_tight_sigma(model):
    assert_set_passes(model, model.tight(*TOY))


@pytest.mark.parametrize("n, q, base", [(32, 1038337, 2), (16, 2**70 + 1, 1024)])
def test_preimages_at_the_defaults(model, n, q, base):
    assert_passes(model, preimage_scores(model, qx.Ring(n, q), base=base))


@pytest.mark.skipif(os.environ.get("QUINCUNX_TEST_FULL") != "1", reason="set QUINCUNX_TEST_FULL=1")
def test_preimages_of_the_signature_set(model):
    assert_set_passes(model, model.SIGNATURE)


@pytest.mark.parametrize("q, base", [(12289, 2), (4096, 2), (1038337, 16)])
def test_gadget_samples(model, q, base):
    gadget, rng = qx.Gadget(q, base), qx.Rng(bytes(32))
    t = gadget.sample(rng.uniform(50_000, q), rng=rng)
    assert_passes(model, model.gadget_scores(t, gadget.sigma))


def test_that_many_preimages_expose_a_planted_error(model):
    p, rng = model.tight(*TOY), np.random.default_rng(0)
    a, t = model.trap_gen(rng, p)
    x = model.preimage(rng, p, a, t, rng.integers(0, p.q, (COUNT, p.n)), bugs=("centre_zero",))
    assert max(model.preimage_scores(x, t, p.s).values()) > model.THRESHOLD
