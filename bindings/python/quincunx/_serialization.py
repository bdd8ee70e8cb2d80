"""The arguments of `private_bytes` and `public_bytes`. Those of pyca/cryptography serve as well."""

from dataclasses import dataclass, field
from enum import Enum


class Encoding(Enum):
    """How a key is written. Every scheme has PEM and Raw; DER needs an OID."""

    PEM = "PEM"
    DER = "DER"
    Raw = "Raw"


class PrivateFormat(Enum):
    """PKCS8 goes with PEM and DER, and Raw with Raw."""

    PKCS8 = "PKCS8"
    Raw = "Raw"


class PublicFormat(Enum):
    """SubjectPublicKeyInfo goes with PEM and DER, and Raw with Raw."""

    SubjectPublicKeyInfo = "SubjectPublicKeyInfo"
    Raw = "Raw"


@dataclass(frozen=True)
class NoEncryption:
    """Writes a private key in the clear."""


@dataclass(frozen=True, eq=False)
class BestAvailableEncryption:
    """Encrypts a private key under a password, with PBKDF2-HMAC-SHA-256 and AES-256-CBC."""

    password: bytes | bytearray | memoryview = field(repr=False)
