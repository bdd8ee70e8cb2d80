"""Encryption to a public key: HPKE (RFC 9180), over the KEMs of draft-ietf-hpke-pq.

`Suite.encrypt` and `Suite.decrypt` have pyca/cryptography's names and bytes.
"""

from __future__ import annotations

import enum
from typing import TYPE_CHECKING

from ._quincunx import KEMPrivateKey, KEMPublicKey, _HpkeSuite

if TYPE_CHECKING:
    from typing_extensions import Buffer

    from ._quincunx import _HpkeSeries

__all__ = ["AEAD", "KDF", "KEM", "Receiver", "Sender", "Suite"]


class KEM(enum.Enum):
    """MLKEM768_X25519 is X-Wing. Each value is HPKE's number."""

    MLKEM512 = 0x40
    MLKEM768 = 0x41
    MLKEM1024 = 0x42
    MLKEM768_X25519 = 0x647A

    def enc_length(self) -> int:
        """The bytes in an encapsulated key."""
        return {0x40: 768, 0x41: 1088, 0x42: 1568, 0x647A: 1120}[self.value]


class KDF(enum.Enum):
    """The key derivation."""

    HKDF_SHA256 = 1
    HKDF_SHA384 = 2
    HKDF_SHA512 = 3
    SHAKE128 = 0x10
    SHAKE256 = 0x11
    TURBOSHAKE128 = 0x12
    TURBOSHAKE256 = 0x13


class AEAD(enum.Enum):
    """The cipher. With EXPORT_ONLY, contexts only export secrets."""

    AES_128_GCM = 1
    AES_256_GCM = 2
    CHACHA20_POLY1305 = 3
    EXPORT_ONLY = 0xFFFF


class _Context:
    def __init__(self, series: _HpkeSeries) -> None:
        self._series = series

    def export(self, context: Buffer, length: int) -> bytes:
        """A secret of `length` bytes for the purpose `context`. Both ends get the same one."""
        return self._series.export(context, length)

    def __reduce__(self) -> str:
        raise TypeError("cannot pickle or copy a context, since the copy would repeat its nonces")


class Sender(_Context):
    """Encrypts messages in turn. From `Suite.sender`."""

    def encrypt(self, plaintext: Buffer, aad: Buffer | None = None) -> bytes:
        """Encrypts the next message, and authenticates `aad` with it."""
        return self._series.next(plaintext, aad)


class Receiver(_Context):
    """Decrypts messages in the order in which they were encrypted. From `Suite.receiver`."""

    def decrypt(self, ciphertext: Buffer, aad: Buffer | None = None) -> bytes:
        """Decrypts the next message, or raises InvalidTag and goes on expecting it."""
        return self._series.next(ciphertext, aad)


class Suite:
    """A KEM, a key derivation and a cipher. It does not prove who sent a message, without a `psk`."""

    def __init__(self, kem: KEM, kdf: KDF, aead: AEAD) -> None:
        if not (isinstance(kem, KEM) and isinstance(kdf, KDF) and isinstance(aead, AEAD)):
            raise TypeError("expected members of quincunx.hpke's KEM, KDF and AEAD")
        self._parts = kem, kdf, aead
        self._suite = _HpkeSuite(kem.value, kdf.value, aead.value)

    def encrypt(
        self,
        plaintext: Buffer,
        public_key: KEMPublicKey,
        info: Buffer | None = None,
        *,
        aad: Buffer | None = None,
    ) -> bytes:
        """The encapsulated key, then the ciphertext. It opens only with the same `info` and `aad`."""
        return self._suite.encrypt(plaintext, public_key, info, aad)

    def decrypt(
        self,
        ciphertext: Buffer,
        private_key: KEMPrivateKey,
        info: Buffer | None = None,
        *,
        aad: Buffer | None = None,
    ) -> bytes:
        """Undoes `encrypt`, or raises InvalidTag."""
        return self._suite.decrypt(ciphertext, private_key, info, aad)

    def sender(
        self,
        public_key: KEMPublicKey,
        info: Buffer | None = None,
        *,
        psk: Buffer | None = None,
        psk_id: Buffer | None = None,
    ) -> tuple[bytes, Sender]:
        """Starts a series of messages. The receiver needs the encapsulated key, which comes first.

        `psk` is a key of 32 or more random bytes that both sides hold, and `psk_id` its name.
        """
        enc, series = self._suite.sender(public_key, info, psk, psk_id)
        return enc, Sender(series)

    def receiver(
        self,
        enc: Buffer,
        private_key: KEMPrivateKey,
        info: Buffer | None = None,
        *,
        psk: Buffer | None = None,
        psk_id: Buffer | None = None,
    ) -> Receiver:
        """The other end of `sender`. A wrong key, `info` or `psk` shows when a message fails."""
        return Receiver(self._suite.receiver(enc, private_key, info, psk, psk_id))

    def __reduce__(self) -> tuple[type[Suite], tuple[KEM, KDF, AEAD]]:
        return Suite, self._parts

    def __repr__(self) -> str:
        return f"quincunx.hpke.Suite({', '.join(map(str, self._parts))})"
