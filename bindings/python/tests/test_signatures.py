import io
import random
from types import SimpleNamespace

import pytest
from parameter_sets import FALCON, ML_DSA, SIGNATURES, flipped, key_of

import quincunx as qx


@pytest.mark.parametrize("name", SIGNATURES)
def test_only_the_signed_message_verifies(name):
    key = key_of(name)
    public, signature = key.public_key(), key.sign(b"message")
    assert public.verify(signature, b"message", b"") is None
    assert key.sign(b"message") != signature
    for verifier, claimed, message in [
        (public, signature, b"massage"),
        (public, flipped(signature, 9), b"message"),
        (public, signature[:-1], b"message"),
        (public, b"", b"message"),
        (key_of(name, 1).public_key(), signature, b"message"),
    ]:
        with pytest.raises(qx.InvalidSignature, match="does not verify"):
            verifier.verify(claimed, message)


@pytest.mark.parametrize("name", [*ML_DSA, "GPV1024"])
def test_context(name):
    key = key_of(name)
    signature = key.sign(b"", context=b"here")
    key.public_key().verify(signature, b"", b"here")
    with pytest.raises(qx.InvalidSignature):
        key.public_key().verify(signature, b"")
    with pytest.raises(ValueError, match="at most 255"):
        key.sign(b"", bytes(256))
    with pytest.raises(ValueError, match="at most 255"):
        key.sign_batch([], bytes(256))


@pytest.mark.parametrize("name", SIGNATURES)
def test_files(name, tmp_path):
    key, message = key_of(name), random.Random(1).randbytes(600_000)
    public, context = key.public_key(), None if name in FALCON else b"here"
    (tmp_path / "message").write_bytes(message)
    with open(tmp_path / "message", "rb") as file:
        public.verify(key.sign_file(file, context), message, context)
    signature = key.sign(message, context)
    public.verify_file(signature, io.BytesIO(message), context)
    with pytest.raises(qx.InvalidSignature):
        public.verify_file(signature, io.BytesIO(flipped(message, -1)), context)


def test_a_message_of_several_pieces():
    key, message = key_of("MLDSA44"), bytes(2**24) + b"tail"
    signature = key.sign(message, b"here", deterministic=True)
    assert [signature] == key.sign_batch([message], b"here", deterministic=True)
    key.public_key().verify(signature, message, b"here")


def test_unusual_files():
    def pieces(*items):
        remaining = iter(items)
        return SimpleNamespace(read=lambda _: next(remaining))

    key = key_of("MLDSA44")
    key.public_key().verify(key.sign_file(pieces(b"a", bytearray(b"bc"), b"")), b"abc")
    with pytest.raises(ValueError, match="blocking"):
        key.sign_file(pieces(b"a", None))
    with pytest.raises(TypeError, match="text mode"):
        key.sign_file(io.StringIO(""))
    with pytest.raises(TypeError, match="binary file object, not str"):
        key.sign_file("a path")
    with pytest.raises(ZeroDivisionError):
        key.sign_file(SimpleNamespace(read=lambda _: 1 / 0))


@pytest.mark.parametrize("name", ML_DSA)
def test_every_deterministic_path_agrees(name):
    key = key_of(name)
    hasher = qx.MLDSAMuHasher(key.public_key(), b"here")
    hasher.update(b"mess")
    fork = hasher.copy()
    hasher.update(b"age")
    mu = hasher.finalize()
    signature = key.sign(b"message", b"here", deterministic=True)
    assert key.sign_mu(mu, deterministic=True) == signature != key.sign_mu(mu)
    assert key.sign_file(io.BytesIO(b"message"), b"here", deterministic=True) == signature
    assert key.sign_batch([b"message"], b"here", deterministic=True) == [signature]
    key.public_key().verify_mu(signature, mu)
    with pytest.raises(qx.InvalidSignature):
        key.public_key().verify_mu(signature, fork.finalize())
    with pytest.raises(ValueError, match="finalized"):
        hasher.update(b"")
    with pytest.raises(ValueError, match="expected 64"):
        key.sign_mu(b"")


@pytest.mark.parametrize(("name", "length"), [("Falcon512", 666), ("Falcon1024", 1280)])
def test_falcon_formats(name, length):
    key = key_of(name)
    public = key.public_key()
    padded = key.sign_batch([b""] * 8, format="padded")
    padded.append(key.sign_file(io.BytesIO(), format="padded"))
    assert {len(signature) for signature in padded} == {length}
    with_padding = next(signature for signature in padded if signature.endswith(b"\0"))
    public.verify(with_padding, b"")
    public.verify(with_padding, b"", format="padded")
    with pytest.raises(qx.InvalidSignature):
        public.verify(with_padding, b"", format="compressed")
    public.verify(key.sign(b"", format="compressed"), b"", format="compressed")


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("Falcon512", {"deterministic": True}, "salt"),
        ("GPV1024", {"deterministic": True}, "salt"),
        ("Falcon512", {"format": "short"}, "compressed"),
        ("Falcon512", {"context": b"x"}, "context"),
        ("MLDSA44", {"format": "padded"}, "format"),
        ("MLDSA44", {"format": "padded", "deterministic": True}, "format"),
    ],
)
def test_options_that_a_scheme_lacks(name, options, cause):
    with pytest.raises(ValueError, match=cause):
        key_of(name).sign(b"", **options)
    with pytest.raises(ValueError, match=cause):
        key_of(name).sign_batch([], **options)
