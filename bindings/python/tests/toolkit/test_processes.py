"""Pickling, forks, threads and Ctrl-C."""

import copy
import mmap
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import quincunx as qx

SEED = bytes(32)
# Too far from any power of two for Ring to find them in their product.
FAR_PRIMES = [100000049, 200000033]
needs_unix = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and interval timers")
pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")


def round_trip(value):
    return pickle.loads(pickle.dumps(value))


def in_a_fork(task):
    """What `task` returns or raises in a forked process."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)

    def report():
        try:
            sender.send(task())
        except (RuntimeError, ValueError) as error:
            sender.send(error)

    process = context.Process(target=report)
    process.start()
    try:
        assert receiver.poll(60), "the child hangs"
        return receiver.recv()
    finally:
        process.kill()
        process.join()


def test_pickles():
    factored = qx.Ring.from_primes(8, FAR_PRIMES)
    unfactored = qx.Ring(8, factored.q)
    assert factored != unfactored
    for ring in [factored, unfactored, factored, qx.Ring(8, 134215681), qx.Ring(8, 2**200)]:
        trapdoor, u = qx.Trapdoor.generate(ring), ring.uniform()
        for value in [ring, u, u.ntt(), trapdoor.gadget, trapdoor.public, trapdoor.public_row()]:
            assert round_trip(value) == copy.deepcopy(value) == value
        twin = round_trip(trapdoor)
        assert np.array_equal(twin.secret(), trapdoor.secret())
        assert twin.preimage(u, qx.Rng(SEED)) == trapdoor.preimage(u, qx.Rng(SEED))
        assert round_trip(twin.ring) == ring


def test_the_pickles_of_the_first_release_open():
    stored = Path(__file__).parent.parent / "stored" / "0.1.pickle"
    rings, u, u_hat, gadget, row, trapdoor, rng, key = pickle.loads(stored.read_bytes())
    assert rings == [qx.Ring(8, 134215681), qx.Ring.from_primes(8, FAR_PRIMES), qx.Ring(8, 2**200)]
    assert u == rings[0](list(range(8)))
    assert u_hat == u.ntt()
    assert gadget == trapdoor.gadget == qx.Gadget(134215681, 2)
    assert row.apply(trapdoor.preimage(u, rng)) == u
    assert key == qx.MLKEM768PrivateKey.from_seed_bytes(bytes(64)).public_key()


def test_a_new_interpreter_shares_the_work():
    ring = qx.Ring(64, 134215681)
    trapdoor, targets = qx.Trapdoor.generate(ring), [ring.uniform(), ring.uniform()]
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        preimages = pool.map_async(trapdoor.preimage, targets).get(60)
    assert [trapdoor.public_row().apply(x) for x in preimages] == targets


def test_an_unpickled_system_rng_gives_new_output():
    for rng in [qx.Rng(cipher="chacha20"), qx.Rng(cipher="chacha20").child(1)]:
        stored = pickle.dumps(rng)
        rngs = [rng, pickle.loads(stored), pickle.loads(stored), copy.copy(rng)]
        assert len({each.bytes(16) for each in rngs}) == 4
        assert {each.cipher for each in rngs} == {"chacha20"}


def test_what_must_not_repeat_does_not_pickle():
    with pytest.raises(TypeError, match="seeded Rng"):
        pickle.dumps(qx.Rng(SEED))
    with pytest.raises(TypeError, match="Perturbation"):
        pickle.dumps(qx.Trapdoor.generate(qx.Ring(8, 2**30)).perturbation())


@needs_unix
def test_after_a_fork_only_a_seeded_rng_repeats():
    for rng, distinct in [(qx.Rng(), 3), (qx.Rng().child(0), 3), (qx.Rng(SEED), 1)]:
        rng.bytes(1)

        def read(rng=rng):
            return rng.bytes(16)

        assert len({in_a_fork(read), in_a_fork(read), read()}) == distinct


@needs_unix
@pytest.mark.parametrize("seed", [None, SEED], ids=["system", "seeded"])
def test_a_fork_while_another_thread_draws_does_not_hang(seed):
    rng, done = qx.Rng(seed), threading.Event()

    def draw():
        while not done.is_set():
            rng.fixed_weight(2**18, 5, "sorting")

    with ThreadPoolExecutor(1) as pool:
        drawing = pool.submit(draw)
        try:
            results = [in_a_fork(lambda: rng.bytes(16)) for _ in range(5)]
        finally:
            done.set()
        drawing.result()
    for result in results:
        assert isinstance(result, bytes) or (seed and "when the process forked" in str(result))


def test_threads_that_share_an_rng_split_its_stream():
    shared, alone = qx.Rng(SEED), qx.Rng(SEED)
    with ThreadPoolExecutor(4) as pool:
        pieces = list(pool.map(shared.bytes, [50_000] * 64))
    assert sorted(pieces) == sorted(alone.bytes(50_000) for _ in range(64))


@pytest.mark.parametrize("seed", [None, SEED], ids=["system", "seeded"])
def test_threads_that_share_an_rng_take_turns_at_small_draws(seed):
    shared, start = qx.Rng(seed), threading.Barrier(4)

    def draw(_):
        start.wait()
        return [shared.bytes(16) for _ in range(5000)]

    with ThreadPoolExecutor(4) as pool:
        pieces = {piece for drawn in pool.map(draw, range(4)) for piece in drawn}
    assert len(pieces) == 20_000
    if seed:
        alone = qx.Rng(seed)
        assert pieces == {alone.bytes(16) for _ in range(20_000)}


def test_bulk_calls_release_the_gil():
    ring, rng = qx.Ring(4096, 2**40), qx.Rng(SEED)
    trapdoor, u = qx.Trapdoor.generate(ring, 256, rng), ring.uniform(rng)
    calls = [
        lambda: rng.gaussian(100_000),
        lambda: u * u,
        lambda: trapdoor.gadget.sample(range(10_000), rng),
        lambda: trapdoor.preimage(u, rng),
    ]
    interval = sys.getswitchinterval()
    # With this interval, the other thread runs only if a call lets go of the GIL.
    sys.setswitchinterval(1000)
    try:
        for call in calls:
            call()
            go, ran = threading.Event(), threading.Event()
            thread = threading.Thread(target=lambda go=go, ran=ran: go.wait() and ran.set())
            thread.start()
            go.set()
            deadline = time.monotonic() + 10
            while not ran.is_set() and time.monotonic() < deadline:
                call()
            assert ran.is_set()
            thread.join()
    finally:
        sys.setswitchinterval(interval)


def verify_a_gibibyte():
    key = qx.MLDSA44PrivateKey.generate()
    key.public_key().verify(key.sign(b""), bytes(2**30))


def sign_a_batch(count, length):
    qx.MLDSA44PrivateKey.generate().sign_batch([bytes(length)] * count)


def verify_a_batch(count, length, form=lambda key: key):
    key = qx.MLDSA44PrivateKey.generate()
    claim = form(key.public_key()), key.sign(b""), bytes(length)
    qx.MLDSA44PublicKey.verify_batch([claim] * count)


def update_and_keep_nothing():
    hasher = qx.MLDSAMuHasher(qx.MLDSA44PrivateKey.generate().public_key())
    before = hasher.copy()
    try:
        hasher.update(bytes(2**30))
    finally:
        if hasher.finalize() != before.finalize():
            raise ValueError("the hasher kept a part of the piece")


LONG_CALLS = {
    "sign_batch of one": lambda rng, ring: sign_a_batch(1, 2**30),
    "sign_batch of a group": lambda rng, ring: sign_a_batch(16, 2**24),
    "verify_batch of one": lambda rng, ring: verify_a_batch(1, 2**30),
    "verify_batch of a raw key": lambda rng, ring: verify_a_batch(
        1, 2**30, qx.PublicKey.public_bytes_raw
    ),
    "update": lambda rng, ring: update_and_keep_nothing(),
    "copy": lambda rng, ring: qx.Rng(mmap.mmap(-1, 2**30)),
    "sign": lambda rng, ring: qx.MLDSA44PrivateKey.generate().sign(bytes(2**30)),
    "verify": lambda rng, ring: verify_a_gibibyte(),
    "gaussian": lambda rng, ring: rng.gaussian(2**26, 100.0),
    "gadget": lambda rng, ring: qx.Gadget(2**32).sample(range(2**21), rng),
    "power": lambda rng, ring: ring.one() ** (1 << 10_000),
    "trapdoor": lambda rng, ring: qx.Trapdoor.generate(ring, 2, rng),
}


@needs_unix
@pytest.mark.parametrize("name", LONG_CALLS)
def test_long_calls_answer_ctrl_c(name):
    def count_signals_until_interrupted():
        rng, ring, handled = qx.Rng(SEED), qx.Ring(2**14, 2**200), []

        # Signals that wait for a call to end are handled as one, so the third is inside the call.
        def handler(number, frame):
            handled.append(rng.bytes(1))
            if len(handled) == 3:
                raise KeyboardInterrupt
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.005)

        signal.signal(signal.SIGVTALRM, handler)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.005)
        try:
            LONG_CALLS[name](rng, ring)
        except KeyboardInterrupt:
            return len(handled), len(rng.bytes(8))
        return "the call finished"

    assert in_a_fork(count_signals_until_interrupted) == (3, 8)
