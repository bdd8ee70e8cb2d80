"""Every call works on a small stack, and in any rounding mode."""

import platform
import subprocess
import sys
from pathlib import Path

import pytest

TOUR = """
import ctypes, hashlib, io, pickle, sys, threading
import numpy as np
import quincunx as qx
from parameter_sets import ALL, KEMS, ML_DSA, SIGNATURES, private_class, public_class, seed_of

results, libc = hashlib.sha256(), ctypes.CDLL(None)

def use_keys(name):
    private, public = private_class(name), public_class(name)
    private.generate(), private.generate_batch(2)
    key = private.from_seed_bytes(seed_of(name))
    results.update(key.private_bytes_raw())
    key = qx.load_private_key(private.from_private_bytes(key.private_bytes_raw()).private_bytes())
    raw = qx.load_public_key(key.public_key().public_bytes()).public_bytes_raw()
    peer = pickle.loads(pickle.dumps(public.from_public_bytes(raw)))
    assert peer == key.public_key() and hash(peer) and repr(peer)
    if name in KEMS:
        sent = [peer.encapsulate(), *public.encapsulate_batch([peer, raw])]
        assert key.decapsulate_batch([c for _, c in sent]) == [secret for secret, _ in sent]
        assert key.decapsulate(sent[0].ciphertext) == sent[0].shared_secret
    elif name in SIGNATURES:
        signed = [key.sign(b"m"), key.sign_file(io.BytesIO(b"m")), *key.sign_batch([b"m"] * 3)]
        peer.verify(signed[0], b"m"), peer.verify_file(signed[1], io.BytesIO(b"m"))
        assert public.verify_batch([(k, s, b"m") for k in (peer, raw) for s in signed])
    else:
        user = key.extract(b"id")
        results.update(user.private_bytes_raw())
        user = type(user).from_private_bytes(user.private_bytes_raw())
        user, (secret, ciphertext) = qx.load_private_key(user.private_bytes()), peer.encapsulate(b"id")
        assert user.decapsulate(ciphertext) == secret and user.public_key() == peer
    if name in ML_DSA:
        mu = qx.MLDSAMuHasher(peer).finalize()
        peer.verify_mu(key.sign_mu(mu), mu)

def use_toolkit():
    rng = qx.Rng(bytes(32))
    for q in [qx.ntt_primes(256, 50)[0], 2**200]:
        ring = qx.Ring(256, q)
        trapdoor = qx.Trapdoor.from_bytes(qx.Trapdoor.generate(ring, base=256, rng=rng).to_bytes())
        u = ring.uniform(rng) * ring.gaussian(3.2, rng) + ring.fixed_weight(9, rng=rng)
        x = trapdoor.preimage(u, rng=rng)
        assert trapdoor.public_row().apply(trapdoor.preimage_with(trapdoor.perturbation(), u)) == u
        for element in [*x, *u.digits(10), (ring.one() * 3).inverse()]:
            results.update(element.to_bytes())
        results.update(trapdoor.gadget.sample([5], rng).tobytes())
    results.update(rng.normal(9).tobytes() + rng.gaussian(9, 1.1, center=0.3).tobytes())

def tour():
    assert libc.fesetround(int(sys.argv[1])) == 0
    for name in ALL:
        use_keys(name)
    use_toolkit()
    server = qx.NewHopeServer()
    secret, reply = qx.newhope_respond(server.message)
    assert server.finish(reply) == secret
    if sys.argv[1] == "0":
        key = qx.MLDSA87PrivateKey.generate()
        pem = key.private_bytes(encryption_algorithm=qx.BestAvailableEncryption(b"word"))
        assert qx.load_private_key(pem, b"word").public_key() == key.public_key()
    print(results.hexdigest())

# musl gives a thread 128 KiB, of which 32 are to be spare.
threading.stack_size((128 - 32) << 10)
threading.Thread(target=tour).start()
"""


def digest_of_a_tour(mode):
    command = [sys.executable, "-c", TOUR, str(mode)]
    here = Path(__file__).parent
    outcome = subprocess.run(command, cwd=here, capture_output=True, timeout=300, check=False)
    assert (outcome.returncode, outcome.stderr.decode(), len(outcome.stdout)) == (0, "", 65)
    return outcome.stdout


@pytest.mark.skipif(
    sys.platform != "linux" or platform.machine() != "x86_64",
    reason="needs x86-64 Linux, where a thread may have under 128 KiB",
)
def test_a_small_stack_and_any_rounding_mode_give_the_same_results():
    upward, downward, toward_zero = 0x800, 0x400, 0xC00
    assert len({digest_of_a_tour(mode) for mode in [0, upward, downward, toward_zero]}) == 1
