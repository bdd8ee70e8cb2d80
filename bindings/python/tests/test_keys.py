import array
import copy
import ctypes
import mmap
import os
import pickle
import subprocess
import sys

import numpy as np
import pytest
from parameter_sets import (
    ALL,
    ML_DSA,
    ML_KEM,
    WITH_OID,
    key_of,
    private_class,
    public_class,
    seed_of,
)

import quincunx as qx


@pytest.mark.parametrize("name", ALL)
def test_keys_survive_each_encoding(name):
    key = key_of(name)
    public = key.public_key()
    assert type(public) is public_class(name)
    assert key.algorithm == public.algorithm
    assert key.algorithm.replace("-", "") == name.lower()
    privates = [private_class(name).from_private_bytes(key.private_bytes_raw())]
    publics = [public_class(name).from_public_bytes(public.public_bytes_raw())]
    for encoding in [qx.Encoding.PEM, "der"] if name in WITH_OID else [qx.Encoding.PEM]:
        privates.append(qx.load_private_key(key.private_bytes(encoding)))
        publics.append(qx.load_public_key(public.public_bytes(encoding)))
    for loaded in privates:
        assert type(loaded) is type(key)
        assert loaded.private_bytes_raw() == key.private_bytes_raw()
        assert loaded.public_key() == public
    assert {public, *publics} == {public}
    assert key.private_bytes(qx.Encoding.Raw, qx.PrivateFormat.Raw) == key.private_bytes_raw()
    assert public.public_bytes(qx.Encoding.Raw, qx.PublicFormat.Raw) == public.public_bytes_raw()


@pytest.mark.parametrize("name", ALL)
def test_generated_keys_differ(name):
    keys = [private_class(name).generate(), *private_class(name).generate_batch(2), key_of(name)]
    assert {type(key) for key in keys} == {private_class(name)}
    assert len({key.public_key() for key in keys}) == 4


@pytest.mark.parametrize("name", ALL)
def test_only_public_keys_pickle(name):
    key = key_of(name)
    for protocol in (0, pickle.HIGHEST_PROTOCOL):
        assert pickle.loads(pickle.dumps(key.public_key(), protocol)) == key.public_key()
        with pytest.raises(TypeError, match="use private_bytes"):
            pickle.dumps(key, protocol)
    assert copy.copy(key) is copy.deepcopy(key) is key
    assert copy.deepcopy(key.public_key()) == key.public_key() != key


@pytest.mark.parametrize("name", ALL)
def test_wrong_lengths_are_named(name):
    with pytest.raises(ValueError, match=f"5 bytes, expected {len(seed_of(name))}"):
        private_class(name).from_seed_bytes(bytes(5))
    with pytest.raises(ValueError, match="5 bytes"):
        private_class(name).from_private_bytes(bytes(5))
    with pytest.raises(ValueError, match="5 bytes, expected"):
        public_class(name).from_public_bytes(bytes(5))


def test_no_repr_shows_a_secret():
    key = key_of("MLKEM768")
    assert repr(key) == "<quincunx.MLKEM768PrivateKey>"
    assert key.public_key().public_bytes_raw()[:8].hex() in repr(key.public_key())
    sent = key.public_key().encapsulate()
    assert str(sent) == "Encapsulation(shared_secret=<hidden>, ciphertext=<1088 bytes>)"
    response = qx.newhope_respond(qx.NewHopeServer().message)
    assert repr(response) == "NewHopeResponse(shared_secret=<hidden>, reply=<2048 bytes>)"
    assert repr(qx.BestAvailableEncryption(b"hunter2")) == "BestAvailableEncryption()"


@pytest.mark.parametrize("name", ML_KEM + ML_DSA)
def test_stored_forms(name):
    key = key_of(name)
    files = {form: key.private_bytes("DER", form=form) for form in ("seed", "expanded", "both")}
    assert len(files["seed"]) < len(files["expanded"]) < len(files["both"])
    for file in files.values():
        assert qx.load_private_key(file).public_key() == key.public_key()
    seedless = private_class(name).from_private_bytes(key.private_bytes("Raw", form="expanded"))
    assert seedless.private_bytes("DER") == files["expanded"]
    for encoding in ("Raw", "PEM"):
        with pytest.raises(ValueError, match="seed"):
            seedless.private_bytes(encoding, form="seed")


def test_encrypted_key_without_an_oid():
    key = key_of("SNTRUP761")
    pem = key.private_bytes(encryption_algorithm=qx.BestAvailableEncryption(b"right"))
    assert qx.load_private_key(pem, b"right").public_key() == key.public_key()
    with pytest.raises(ValueError, match="passphrase"):
        qx.load_private_key(pem, b"wrong")
    with pytest.raises(TypeError, match="no password was given"):
        qx.load_private_key(pem)
    with pytest.raises(TypeError, match="not encrypted"):
        qx.load_private_key(key.private_bytes(), b"right")


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda key: key.private_bytes("JSON"), ValueError, "PEM, DER or Raw"),
        (lambda key: key.private_bytes(1), TypeError, "member of Encoding"),
        (lambda key: key.private_bytes("PEM", qx.PrivateFormat.Raw), ValueError, "must be PKCS8"),
        (lambda key: key.private_bytes("Raw", qx.PublicFormat.Raw), TypeError, "PrivateFormat"),
        (
            lambda key: key.private_bytes("PEM", "PKCS8", b"pw"),
            TypeError,
            "BestAvailableEncryption",
        ),
        (
            lambda key: key.private_bytes("PEM", None, qx.BestAvailableEncryption(b"")),
            ValueError,
            "empty",
        ),
        (
            lambda key: key.private_bytes("Raw", None, qx.BestAvailableEncryption(b"x")),
            ValueError,
            "cannot be encrypted",
        ),
        (lambda key: key.private_bytes(form="short"), ValueError, "form must be"),
        (lambda key: key.private_bytes("Raw", form="both"), ValueError, "use PEM or DER"),
        (
            lambda key: qx.load_private_key(key.public_key().public_bytes()),
            ValueError,
            "public key",
        ),
        (lambda key: key.generate_batch(-1), ValueError, "0 to 65536"),
        (lambda key: key.generate_batch(2**70), ValueError, "0 to 65536"),
        (lambda key: key.generate_batch(1.5), TypeError, "integer"),
        (lambda key: key.from_seed_bytes("text"), TypeError, "bytes-like object, not str"),
        (lambda key: key.from_seed_bytes(np.array([None] * 8)), TypeError, "bytes-like"),
        (lambda key: key.public_key().from_public_bytes(b"\xff" * 1184), ValueError, "below 3329"),
        (lambda _: key_of("SNTRUP761").private_bytes("DER"), ValueError, "DER"),
        (lambda _: qx.load_public_key(b""), ValueError, "empty"),
        (lambda _: qx.KEMPrivateKey.generate(), TypeError, "parameter set"),
        (lambda _: qx.IBE2048UserKey.generate(), TypeError, "IBE2048MasterKey"),
    ],
)
def test_refusals_name_their_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call(key_of("MLKEM768"))


def test_any_bytes_like_input():
    seed = seed_of("MLKEM768")
    mapped = mmap.mmap(-1, len(seed))
    mapped.write(seed)
    doubled = np.repeat(np.frombuffer(seed, np.uint8), 2)
    for data in [
        bytearray(seed),
        memoryview(seed),
        memoryview(seed[::-1])[::-1],
        array.array("I", seed),
        (ctypes.c_char * 64).from_buffer_copy(seed),
        mapped,
        doubled[::2],
        np.asfortranarray(np.frombuffer(seed, np.uint8).reshape(8, 8)),
    ]:
        assert qx.MLKEM768PrivateKey.from_seed_bytes(data).private_bytes_raw() == seed


def test_backend_follows_the_environment():
    def run(name):
        code = "import quincunx; print(quincunx.backend())"
        environment = {**os.environ, "QUINCUNX_BACKEND": name}
        return subprocess.run(
            [sys.executable, "-c", code],
            env=environment,
            capture_output=True,
            text=True,
            check=False,
        )

    assert run("portable").stdout == "portable\n"
    assert "ValueError: QUINCUNX_BACKEND" in run("abacus").stderr
    if expected := os.environ.get("QUINCUNX_EXPECT_BACKEND"):
        assert qx.backend() == expected


def test_addresses_of_objects_are_not_bytes():
    key = qx.MLDSA44PrivateKey.generate()
    for dtype in [object, [("field", object)]]:
        with pytest.raises(TypeError, match="bytes-like"):
            key.sign(np.zeros(2, dtype))
    key.public_key().verify(key.sign(np.zeros(2, [("O", "u2")])), bytes(4))


@pytest.mark.parametrize("name", ALL)
def test_private_keys_are_values(name):
    key = key_of(name)
    twin = qx.load_private_key(key.private_bytes(form="expanded" if name in ML_KEM else None))
    assert twin == key and hash(twin) == hash(key)
    assert key != key_of(name, 1) and key != key.public_key()


def test_user_keys_are_values():
    master = key_of("IBE2048")
    assert len({master, master.extract(b"a"), master.extract(b"a"), master.extract(b"b")}) == 3
