"""The parameter sets, by the start of their classes' names."""

import functools

import quincunx as qx

NTRU_PRIME = [
    f"{family}{p}" for family in ("SNTRUP", "NTRULPR") for p in (653, 761, 857, 953, 1013, 1277)
]
ML_KEM = ["MLKEM512", "MLKEM768", "MLKEM1024"]
ML_DSA = ["MLDSA44", "MLDSA65", "MLDSA87"]
FALCON = ["Falcon512", "Falcon1024"]
KEMS = [*ML_KEM, "XWing", *NTRU_PRIME]
SIGNATURES = [*ML_DSA, *FALCON, "GPV1024"]
WITH_OID = [*ML_KEM, "XWing", *ML_DSA, *FALCON]
ALL = [*KEMS, *SIGNATURES, "IBE2048"]


def private_class(name):
    return qx.IBE2048MasterKey if name == "IBE2048" else getattr(qx, f"{name}PrivateKey")


def public_class(name):
    return getattr(qx, f"{name}PublicKey")


def seed_of(name, first=0):
    return bytes(range(first, first + (64 if name in ML_KEM else 32)))


@functools.cache
def key_of(name, first=0):
    return private_class(name).from_seed_bytes(seed_of(name, first))


def flipped(data, index):
    changed = bytearray(data)
    changed[index] ^= 1
    return bytes(changed)
