"""Agreement with pyca/cryptography, in both directions."""

import hashlib
import inspect

import pytest
from cryptography.hazmat.backends import default_backend
from cryptography.hazmat.primitives import hpke
from cryptography.hazmat.primitives import serialization as pyca
from cryptography.hazmat.primitives.asymmetric import mldsa, mlkem, x25519
from parameter_sets import ML_DSA, private_class, public_class

import quincunx as qx

ML_KEM = ["MLKEM768", "MLKEM1024"]


def their_class(name, half):
    return getattr(mlkem if name in ML_KEM else mldsa, f"{name}{half}Key")


def twins(name):
    theirs = their_class(name, "Private").generate()
    return private_class(name).from_seed_bytes(theirs.private_bytes_raw()), theirs


@pytest.mark.parametrize("name", ML_KEM + ML_DSA)
def test_every_name_of_theirs_is_ours(name):
    for half, ours in (("Private", private_class(name)), ("Public", public_class(name))):
        names = {method for method in dir(their_class(name, half)) if not method.startswith("_")}
        assert names and names <= set(dir(ours))


def test_every_argument_of_theirs_is_ours():
    loaders = [
        f"load_{form}_{half}_key" for form in ("pem", "der") for half in ("private", "public")
    ]
    pairs = [
        (getattr(pyca, name), getattr(qx, name)) for name in [*loaders, "BestAvailableEncryption"]
    ]
    pairs.append((mldsa.MLDSAMuHasher, qx.MLDSAMuHasher))
    owners = [(mldsa.MLDSAMuHasher, qx.MLDSAMuHasher)]
    for name in ML_KEM + ML_DSA:
        owners += [(their_class(name, "Private"), private_class(name))]
        owners += [(their_class(name, "Public"), public_class(name))]
    for theirs, ours in owners:
        names = [name for name in dir(theirs) if not name.startswith("_")]
        pairs += [(getattr(theirs, name), getattr(ours, name)) for name in names]
    assert len(pairs) > 60
    for pair in pairs:
        theirs, ours = (
            [(p.name, p.kind) for p in inspect.signature(f).parameters.values() if p.name != "self"]
            for f in pair
        )
        assert ours[: len(theirs)] == theirs, pair


@pytest.mark.parametrize("backend", [None, default_backend()], ids=["None", "default"])
def test_a_backend_is_ignored(backend):
    key = twins("MLDSA44")[0]
    pem, public = key.private_bytes(), key.public_key()
    assert qx.load_pem_private_key(pem, None, backend) == key
    options = {"backend": backend, "unsafe_skip_rsa_key_validation": True}
    assert qx.load_der_private_key(key.private_bytes("DER"), password=None, **options) == key
    assert qx.load_pem_public_key(public.public_bytes(), backend=backend) == public


@pytest.mark.parametrize("name", ML_KEM)
def test_exchanges(name):
    ours, theirs = twins(name)
    for sender, receiver in ((ours, theirs), (theirs, ours)):
        shared_secret, ciphertext = sender.public_key().encapsulate()
        assert receiver.decapsulate(ciphertext) == shared_secret
    assert ours.decapsulate(bytes(len(ciphertext))) == theirs.decapsulate(bytes(len(ciphertext)))


@pytest.mark.parametrize("name", ML_DSA)
@pytest.mark.parametrize("context", [None, b"here", bytes(255)])
def test_signatures(name, context):
    ours, theirs = twins(name)
    hashers = [
        qx.MLDSAMuHasher(ours.public_key(), context),
        mldsa.MLDSAMuHasher(theirs.public_key(), context),
    ]
    for hasher in hashers:
        hasher.update(b"message")
    mu = hashers[0].finalize()
    assert mu == hashers[1].finalize()
    for signer, verifier in ((ours, theirs.public_key()), (theirs, ours.public_key())):
        verifier.verify(signer.sign(b"message", context), b"message", context)
        verifier.verify_mu(signer.sign_mu(mu), mu)


@pytest.mark.parametrize("name", ML_KEM + ML_DSA)
@pytest.mark.parametrize("encoding", ["PEM", "DER", "Raw"])
def test_key_files_are_the_same_bytes(name, encoding):
    ours, theirs = twins(name)
    is_raw, member = encoding == "Raw", getattr(pyca.Encoding, encoding)
    private = (
        member,
        pyca.PrivateFormat.Raw if is_raw else pyca.PrivateFormat.PKCS8,
        pyca.NoEncryption(),
    )
    public = member, pyca.PublicFormat.Raw if is_raw else pyca.PublicFormat.SubjectPublicKeyInfo
    assert ours.private_bytes(*private) == theirs.private_bytes(*private)
    assert ours.public_key().public_bytes(*public) == theirs.public_key().public_bytes(*public)


@pytest.mark.parametrize(("name", "encoding"), [("MLKEM768", "PEM"), ("MLDSA65", "DER")])
def test_encrypted_keys(name, encoding):
    ours, theirs = twins(name)
    how = (
        getattr(pyca.Encoding, encoding),
        pyca.PrivateFormat.PKCS8,
        pyca.BestAvailableEncryption(b"pw"),
    )
    for writer, reader in ((ours, pyca), (theirs, qx)):
        load = getattr(reader, f"load_{encoding.lower()}_private_key")
        assert (
            load(writer.private_bytes(*how), b"pw").private_bytes_raw() == ours.private_bytes_raw()
        )


def x_wing_twins():
    ours = qx.XWingPrivateKey.generate()
    seeds = hashlib.shake_256(ours.private_bytes_raw()).digest(96)
    parts = (
        mlkem.MLKEM768PrivateKey.from_seed_bytes(seeds[:64]),
        x25519.X25519PrivateKey.from_private_bytes(seeds[64:]),
    )
    return ours, hpke.MLKEM768X25519PrivateKey(*parts)


@pytest.mark.parametrize("kem", [*ML_KEM, "MLKEM768_X25519"])
def test_hpke_messages_open_on_the_other_side(kem):
    keys = twins(kem) if kem in ML_KEM else x_wing_twins()
    kdfs, aeads = (
        [name for name in dir(kind) if name[0].isupper()] for kind in (hpke.KDF, hpke.AEAD)
    )
    assert (len(kdfs), len(aeads)) == (5, 3)
    for kdf, aead in ((kdf, aead) for kdf in kdfs for aead in aeads):
        suites = [
            side.Suite(getattr(side.KEM, kem), getattr(side.KDF, kdf), getattr(side.AEAD, aead))
            for side in (qx.hpke, hpke)
        ]
        for sender, message, info in [
            (0, b"", None),
            (1, b"", None),
            (0, bytes(65537), b"info"),
            (1, bytes(65537), b"info"),
        ]:
            sealed = suites[sender].encrypt(
                plaintext=message, public_key=keys[sender].public_key(), info=info
            )
            assert (
                suites[1 - sender].decrypt(
                    ciphertext=sealed, private_key=keys[1 - sender], info=info
                )
                == message
            )
