"""HPKE, and HashML-DSA. The exchanges with pyca/cryptography are in test_pyca.py."""

import copy
import hashlib
import hmac
import pickle

import pytest

import quincunx as qx
from quincunx.hpke import AEAD, KDF, KEM, Suite

KEYS = {
    KEM.MLKEM512: qx.MLKEM512PrivateKey,
    KEM.MLKEM768: qx.MLKEM768PrivateKey,
    KEM.MLKEM1024: qx.MLKEM1024PrivateKey,
    KEM.MLKEM768_X25519: qx.XWingPrivateKey,
}
SUITE = Suite(KEM.MLKEM768, KDF.HKDF_SHA256, AEAD.AES_128_GCM)
KEY = qx.MLKEM768PrivateKey.from_seed_bytes(bytes(64))


@pytest.mark.parametrize("kem", KEM)
def test_each_suite_opens_only_its_own_messages(kem):
    key = KEYS[kem].generate()
    suites = [Suite(kem, kdf, aead) for kdf in KDF for aead in AEAD if aead != AEAD.EXPORT_ONLY]
    for suite, other in zip(suites, suites[1:] + suites[:1], strict=True):
        sealed = suite.encrypt(bytearray(b"hello"), key.public_key(), b"info", aad=b"aad")
        assert len(sealed) == kem.enc_length() + 5 + 16
        assert suite.decrypt(sealed, key, b"info", aad=b"aad") == b"hello"
        for wrong, data, aad in [
            (other, sealed, b"aad"),
            (suite, sealed, None),
            (suite, b"", b"aad"),
        ]:
            with pytest.raises(qx.InvalidTag):
                wrong.decrypt(data, key, b"info", aad=aad)


def test_a_pre_shared_key_enters_as_rfc_9180_says():
    label = b"HPKE-v1HPKE" + bytes.fromhex("004100010001")
    psk, name = bytes(range(32)), b"name"

    def extract(salt, word, ikm):
        return hmac.digest(salt, label + word + ikm, "sha256")

    def expand(key, word, info):
        return hmac.digest(key, b"\0\x20" + label + word + info + b"\1", "sha256")

    enc, sender = SUITE.sender(KEY.public_key(), b"info", psk=psk, psk_id=name)
    context = b"\1" + extract(b"", b"psk_id_hash", name) + extract(b"", b"info_hash", b"info")
    exporter = expand(extract(KEY.decapsulate(enc), b"secret", psk), b"exp", context)
    receiver = SUITE.receiver(enc, KEY, b"info", psk=psk, psk_id=name)
    assert (
        sender.export(b"use", 32) == receiver.export(b"use", 32) == expand(exporter, b"sec", b"use")
    )
    for message in [b"first", b"second"]:
        assert receiver.decrypt(sender.encrypt(message, b"aad"), b"aad") == message


def test_misuse_is_refused():
    with pytest.raises(ValueError, match="a name"):
        SUITE.sender(KEY.public_key(), psk=bytes(32))
    with pytest.raises((TypeError, ValueError), match="x-wing"):
        SUITE.encrypt(b"", qx.XWingPrivateKey.generate().public_key())
    with pytest.raises(TypeError):
        SUITE.encrypt("text", KEY.public_key())
    with pytest.raises(TypeError, match="nonces"):
        copy.copy(SUITE.sender(KEY.public_key())[1])
    assert repr(pickle.loads(pickle.dumps(SUITE))) == repr(SUITE)


def test_hash_ml_dsa_signs_the_message_that_fips_204_forms():
    key, digest = qx.MLDSA44PrivateKey.generate(), hashlib.sha512(b"message").digest()
    public, oid = key.public_key(), bytes.fromhex("0609608648016503040203")
    tr = hashlib.shake_256(public.public_bytes_raw()).digest(64)
    mu = hashlib.shake_256(tr + b"\1\3ctx" + oid + digest).digest(64)
    signature = key.sign_prehashed(digest, "sha512", b"ctx", deterministic=True)
    assert signature == key.sign_mu(mu, deterministic=True)
    public.verify_prehashed(signature, digest, "sha512", b"ctx")
    with pytest.raises(qx.InvalidSignature):
        public.verify_prehashed(signature, digest, "sha3_512", b"ctx")
    with pytest.raises(ValueError, match="64"):
        key.sign_prehashed(digest[:32], "sha512")
