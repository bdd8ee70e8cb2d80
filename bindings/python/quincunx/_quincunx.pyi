from typing_extensions import Buffer

from ._schemes import *
from ._schemes import KEMPrivateKey as KEMPrivateKey
from ._schemes import KEMPublicKey as KEMPublicKey
from ._toolkit import *

__version__: str

class _HpkeSeries:
    def next(self, input: Buffer, aad: Buffer | None) -> bytes: ...
    def export(self, context: Buffer, length: int) -> bytes: ...

class _HpkeSuite:
    def __init__(self, kem: int, kdf: int, aead: int) -> None: ...
    def encrypt(
        self, plaintext: Buffer, key: KEMPublicKey, info: Buffer | None, aad: Buffer | None
    ) -> bytes: ...
    def decrypt(
        self, sealed: Buffer, key: KEMPrivateKey, info: Buffer | None, aad: Buffer | None
    ) -> bytes: ...
    def sender(
        self, key: KEMPublicKey, info: Buffer | None, psk: Buffer | None, psk_id: Buffer | None
    ) -> tuple[bytes, _HpkeSeries]: ...
    def receiver(
        self,
        enc: Buffer,
        key: KEMPrivateKey,
        info: Buffer | None,
        psk: Buffer | None,
        psk_id: Buffer | None,
    ) -> _HpkeSeries: ...
