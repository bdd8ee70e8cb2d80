import json
import os
from pathlib import Path

import pytest
from parameter_sets import KEMS, flipped, key_of

import quincunx as qx


@pytest.mark.parametrize("name", KEMS)
def test_kem(name):
    key = key_of(name)
    shared_secret, ciphertext = sent = key.public_key().encapsulate()
    assert (sent.shared_secret, sent.ciphertext) == (shared_secret, ciphertext)
    assert len(shared_secret) == 32
    assert key.decapsulate(ciphertext) == shared_secret
    assert key.decapsulate(flipped(ciphertext, 9)) != shared_secret
    assert key.public_key().encapsulate().shared_secret != shared_secret
    with pytest.raises(ValueError, match=f"0 bytes, expected {len(ciphertext)}"):
        key.decapsulate(b"")


def test_x_wing_vectors():
    default = Path(__file__).parents[3] / "../shared/vectors"
    path = Path(os.environ.get("QUINCUNX_VECTORS", default)) / "x-wing/test-vectors.json"
    if not path.exists() and os.environ.get("QUINCUNX_STRICT") != "1":
        pytest.skip(f"there is no {path}")
    cases = json.loads(path.read_text())
    assert len(cases) == 3
    for case in cases:
        key = qx.XWingPrivateKey.from_seed_bytes(bytes.fromhex(case["seed"]))
        assert key.public_key().public_bytes_raw().hex() == case["pk"]
        assert key.decapsulate(bytes.fromhex(case["ct"])).hex() == case["ss"]


def test_ibe():
    master = key_of("IBE2048")
    shared_secret, ciphertext = master.public_key().encapsulate(b"alice")
    alice = master.extract(b"alice")
    for key in (
        alice,
        qx.load_private_key(alice.private_bytes()),
        qx.IBE2048UserKey.from_private_bytes(alice.private_bytes_raw()),
    ):
        assert (key.identity, key.public_key()) == (b"alice", master.public_key())
        assert key.decapsulate(ciphertext) == shared_secret
    assert master.extract(b"bob").decapsulate(ciphertext) != shared_secret
    with pytest.raises(ValueError, match="at most 65535"):
        master.extract(bytes(65536))
    with pytest.raises(ValueError, match="user key"):
        qx.IBE2048MasterKey.from_private_bytes(alice.private_bytes_raw())
    with pytest.raises(ValueError, match="user key"):
        qx.IBE2048MasterKey.from_private_bytes(alice.private_bytes())


@pytest.mark.parametrize("generator", ["shake128", "sha256", "aes256"])
def test_newhope(generator):
    server = qx.NewHopeServer(generator)
    shared_secret, reply = qx.newhope_respond(server.message, generator)
    assert server.finish(reply) == shared_secret
    with pytest.raises(ValueError, match="exchange is over"):
        server.finish(reply)

    server = qx.NewHopeServer(generator)
    shared_secret, reply = qx.newhope_respond(server.message)
    assert (server.finish(reply) == shared_secret) == (generator == "shake128")


def test_newhope_refusals():
    with pytest.raises(ValueError, match="generator must be"):
        qx.NewHopeServer("md5")
    with pytest.raises(ValueError, match="expected 1824"):
        qx.newhope_respond(b"")
    with pytest.raises(ValueError, match="expected 2048"):
        qx.NewHopeServer().finish(b"")


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system has no fork")
def test_a_forked_newhope_server_does_not_finish():
    server = qx.NewHopeServer()
    shared_secret, reply = qx.newhope_respond(server.message)
    if (child := os.fork()) == 0:
        try:
            server.finish(reply)
        except ValueError:
            os._exit(0)
        finally:
            os._exit(1)
    assert os.waitpid(child, 0)[1] == 0
    assert server.finish(reply) == shared_secret
