import _thread
import copy
import pickle
import signal
import sys
import threading
import time

import pytest
from parameter_sets import FALCON, KEMS, SIGNATURES, key_of, public_class

import quincunx as qx

# More than one group of a batch.
COUNT = 19


def mixed_public_keys(keys):
    publics = [key.public_key() for key in keys]
    return [key if i % 3 == 0 else key.public_bytes_raw() for i, key in enumerate(publics)]


@pytest.mark.parametrize("name", KEMS)
def test_kem_batches_keep_their_order(name):
    keys = [key_of(name, i % 2) for i in range(COUNT)]
    sent = public_class(name).encapsulate_batch(iter(mixed_public_keys(keys)))
    secrets = [item.shared_secret for item in sent]
    assert len(set(secrets)) == COUNT
    for i in (0, 1):
        assert keys[i].decapsulate_batch(item.ciphertext for item in sent[i::2]) == secrets[i::2]
    assert public_class(name).encapsulate_batch([]) == []


@pytest.mark.parametrize("name", SIGNATURES)
def test_signature_batches_find_each_forgery(name):
    key, context = key_of(name), () if name in FALCON else (b"here",)
    messages = [bytes([i]) * i for i in range(COUNT)]
    signatures = key.sign_batch(messages, *context)
    messages[3] = messages[17] = b"forged"
    signatures[4] = b""
    items = zip(mixed_public_keys([key] * COUNT), signatures, messages, strict=True)
    verdicts = public_class(name).verify_batch((*item, *context) for item in items)
    assert verdicts == [i not in (3, 4, 17) for i in range(COUNT)]


def test_a_bad_item_is_named():
    key = key_of("MLKEM768")
    with pytest.raises(ValueError, match=r"item 17: .*3 bytes, expected 1184"):
        qx.MLKEM768PublicKey.encapsulate_batch([key.public_key()] * 17 + [b"key"])
    with pytest.raises(TypeError, match="item 0: expected MLKEM512PublicKey or its raw bytes"):
        qx.MLKEM512PublicKey.encapsulate_batch([key.public_key()])
    with pytest.raises(TypeError, match="item 1: expected a bytes-like object"):
        key.decapsulate_batch([bytes(1088), None])
    with pytest.raises(TypeError, match="iterable of items, not bytes"):
        key_of("MLDSA44").sign_batch(b"")
    with pytest.raises(ValueError, match=r"item 0: .*not 2 values"):
        qx.MLDSA44PublicKey.verify_batch([(b"", b"")])
    with pytest.raises(ValueError, match=r"item 0: .*expected 1312"):
        qx.MLDSA44PublicKey.verify_batch([(b"", bytes(2420), b"")])


def test_a_batch_releases_the_gil_and_answers_ctrl_c():
    key, started = key_of("Falcon1024"), threading.Event()

    def messages():
        yield from [b""] * 500_000  # minutes of work
        started.set()

    def interrupt():
        if started.wait(60):
            _thread.interrupt_main()

    # With no forced switch, the thread runs only once the batch lets go of the GIL.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    # A shell's background job inherits an ignored SIGINT.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    thread = threading.Thread(target=interrupt)
    start = time.process_time()
    try:
        thread.start()
        with pytest.raises(KeyboardInterrupt):
            key.sign_batch(messages())
    finally:
        sys.setswitchinterval(interval)
        signal.signal(signal.SIGINT, handler)
        thread.join()
    assert time.process_time() - start < 20, "the batch ran on after the interrupt"


@pytest.mark.parametrize("messages", [[], [b"a"], [b"b"], [b"a", b"a"], [b"a", b"b"], [b"b", b"a"]])
def test_verdicts_are_true_only_if_there_are_some_and_all_are_valid(messages):
    key, expected = key_of("MLDSA44"), [message == b"a" for message in messages]
    signature = key.sign(b"a")
    verdicts = qx.MLDSA44PublicKey.verify_batch((key.public_key(), signature, m) for m in messages)
    twins = [verdicts, verdicts[:], verdicts.copy(), copy.copy(verdicts), copy.deepcopy(verdicts)]
    twins += [verdicts + verdicts[:0], verdicts * 1, 1 * verdicts, eval(repr(verdicts), vars(qx))]
    twins += [pickle.loads(pickle.dumps(verdicts, protocol)) for protocol in range(6)]
    for twin in twins:
        assert twin == expected and expected == twin and isinstance(twin, list)
        assert bool(twin) is (set(messages) == {b"a"})
        assert all(twin) is (b"b" not in messages)
        assert [twin[i] for i in range(len(twin))] == expected


@pytest.mark.parametrize("name", ["MLDSA44", "Falcon512"])
def test_long_messages_keep_their_places(name):
    key, long = key_of(name), bytes(2**24 + 1)
    public, messages = key.public_key(), [b"first", long, b"last"]
    signatures = key.sign_batch(messages)
    items = [(public, *pair) for pair in zip(signatures, messages, strict=True)]
    raw = public.public_bytes_raw()
    items += [(raw, signatures[1], long), (raw, signatures[0], long), (public, b"", long)]
    assert public.verify_batch(items) == [True] * 4 + [False] * 2
    with pytest.raises(ValueError, match="item 1: .*wrong length"):
        public.verify_batch([items[0], (b"", signatures[1], long)])


def test_a_hasher_takes_a_long_piece():
    whole, halves = (qx.MLDSAMuHasher(key_of("MLDSA44").public_key()) for _ in range(2))
    whole.update(b"ab" * 2**23 + b"c")
    halves.update(b"ab" * 2**23)
    halves.update(b"c")
    assert whole.finalize() == halves.finalize()


def test_one_message_is_no_batch():
    key = key_of("MLDSA44")
    for message in [b"abc", bytearray(b"abc"), memoryview(b"abc").cast("c")]:
        with pytest.raises(TypeError, match="an iterable of items"):
            key.sign_batch(message)
