from collections.abc import Iterable
from typing import Literal, Protocol, Self, TypeAlias, final

from typing_extensions import Buffer

from ._results import Encapsulation, NewHopeResponse
from ._verdicts import Verdicts

# A member of this package's enum or of pyca/cryptography's, or its name.
_Member: TypeAlias = object
# NoEncryption or BestAvailableEncryption, of either package.
_Encryption: TypeAlias = object
_Format: TypeAlias = Literal["compressed", "padded"]
_Generator: TypeAlias = Literal["shake128", "sha256", "aes256"]

class _BinaryFile(Protocol):
    def read(self, size: int, /) -> Buffer: ...

class InvalidSignature(Exception): ...
class InvalidTag(Exception): ...

def backend() -> Literal["portable", "avx2", "avx512", "neon", "sve"]: ...
def load_private_key(
    data: Buffer,
    password: Buffer | None = None,
    backend: object = None,
    *,
    unsafe_skip_rsa_key_validation: bool = False,
) -> PrivateKey: ...
def load_public_key(data: Buffer, backend: object = None) -> PublicKey: ...
def newhope_respond(message: Buffer, generator: _Generator = "shake128") -> NewHopeResponse: ...

@final
class NewHopeServer:
    def __new__(cls, generator: _Generator = "shake128") -> Self: ...
    @property
    def message(self) -> bytes: ...
    def finish(self, reply: Buffer) -> bytes: ...

class PrivateKey:
    @classmethod
    def generate(cls) -> Self: ...
    @classmethod
    def generate_batch(cls, count: int) -> list[Self]: ...
    @classmethod
    def from_seed_bytes(cls, data: Buffer) -> Self: ...
    @classmethod
    def from_private_bytes(cls, data: Buffer) -> Self: ...
    @property
    def algorithm(self) -> str: ...
    def public_key(self) -> PublicKey: ...
    def private_bytes_raw(self) -> bytes: ...
    def private_bytes(
        self,
        encoding: _Member = None,
        format: _Member = None,
        encryption_algorithm: _Encryption = None,
        *,
        form: Literal["seed", "expanded", "both"] | None = None,
    ) -> bytes: ...

class PublicKey:
    @classmethod
    def from_public_bytes(cls, data: Buffer) -> Self: ...
    @property
    def algorithm(self) -> str: ...
    def public_bytes_raw(self) -> bytes: ...
    def public_bytes(self, encoding: _Member = None, format: _Member = None) -> bytes: ...

class KEMPrivateKey(PrivateKey):
    def decapsulate(self, ciphertext: Buffer) -> bytes: ...
    def decapsulate_batch(self, ciphertexts: Iterable[Buffer]) -> list[bytes]: ...

class KEMPublicKey(PublicKey):
    def encapsulate(self) -> Encapsulation: ...
    @classmethod
    def encapsulate_batch(cls, keys: Iterable[Self | Buffer]) -> list[Encapsulation]: ...

class SignaturePrivateKey(PrivateKey):
    def public_key(self) -> SignaturePublicKey: ...
    def sign(
        self,
        data: Buffer,
        context: Buffer | None = None,
        *,
        deterministic: bool = False,
        format: _Format | None = None,
    ) -> bytes: ...
    def sign_file(
        self,
        file: _BinaryFile,
        context: Buffer | None = None,
        *,
        deterministic: bool = False,
        format: _Format | None = None,
    ) -> bytes: ...
    def sign_batch(
        self,
        messages: Iterable[Buffer],
        context: Buffer | None = None,
        *,
        deterministic: bool = False,
        format: _Format | None = None,
    ) -> list[bytes]: ...

class SignaturePublicKey(PublicKey):
    def verify(
        self,
        signature: Buffer,
        data: Buffer,
        context: Buffer | None = None,
        *,
        format: _Format | None = None,
    ) -> None: ...
    def verify_file(
        self,
        signature: Buffer,
        file: _BinaryFile,
        context: Buffer | None = None,
        *,
        format: _Format | None = None,
    ) -> None: ...
    @classmethod
    def verify_batch(
        cls,
        items: Iterable[
            tuple[Self | Buffer, Buffer, Buffer]
            | tuple[Self | Buffer, Buffer, Buffer, Buffer | None]
        ],
    ) -> Verdicts: ...

class MLDSAPrivateKey(SignaturePrivateKey):
    def public_key(self) -> MLDSAPublicKey: ...
    def sign_mu(self, mu: Buffer, *, deterministic: bool = False) -> bytes: ...
    def sign_prehashed(
        self,
        digest: Buffer,
        hash: str,
        context: Buffer | None = None,
        *,
        deterministic: bool = False,
    ) -> bytes: ...

class MLDSAPublicKey(SignaturePublicKey):
    def verify_mu(self, signature: Buffer, mu: Buffer) -> None: ...
    def verify_prehashed(
        self, signature: Buffer, digest: Buffer, hash: str, context: Buffer | None = None
    ) -> None: ...

@final
class MLDSAMuHasher:
    def __new__(cls, public_key: MLDSAPublicKey, context: Buffer | None = None) -> Self: ...
    def update(self, data: Buffer) -> None: ...
    def copy(self) -> Self: ...
    def finalize(self) -> bytes: ...

@final
class IBE2048MasterKey(PrivateKey):
    def public_key(self) -> IBE2048PublicKey: ...
    def extract(self, identity: Buffer) -> IBE2048UserKey: ...

@final
class IBE2048UserKey(KEMPrivateKey):
    def public_key(self) -> IBE2048PublicKey: ...
    @property
    def identity(self) -> bytes: ...

@final
class IBE2048PublicKey(PublicKey):
    def encapsulate(self, identity: Buffer) -> Encapsulation: ...

@final
class MLKEM512PrivateKey(KEMPrivateKey):
    def public_key(self) -> MLKEM512PublicKey: ...

@final
class MLKEM512PublicKey(KEMPublicKey): ...

@final
class MLKEM768PrivateKey(KEMPrivateKey):
    def public_key(self) -> MLKEM768PublicKey: ...

@final
class MLKEM768PublicKey(KEMPublicKey): ...

@final
class MLKEM1024PrivateKey(KEMPrivateKey):
    def public_key(self) -> MLKEM1024PublicKey: ...

@final
class MLKEM1024PublicKey(KEMPublicKey): ...

@final
class XWingPrivateKey(KEMPrivateKey):
    def public_key(self) -> XWingPublicKey: ...

@final
class XWingPublicKey(KEMPublicKey): ...

@final
class SNTRUP653PrivateKey(KEMPrivateKey):
    def public_key(self) -> SNTRUP653PublicKey: ...

@final
class SNTRUP653PublicKey(KEMPublicKey): ...

@final
class SNTRUP761PrivateKey(KEMPrivateKey):
    def public_key(self) -> SNTRUP761PublicKey: ...

@final
class SNTRUP761PublicKey(KEMPublicKey): ...

@final
class SNTRUP857PrivateKey(KEMPrivateKey):
    def public_key(self) -> SNTRUP857PublicKey: ...

@final
class SNTRUP857PublicKey(KEMPublicKey): ...

@final
class SNTRUP953PrivateKey(KEMPrivateKey):
    def public_key(self) -> SNTRUP953PublicKey: ...

@final
class SNTRUP953PublicKey(KEMPublicKey): ...

@final
class SNTRUP1013PrivateKey(KEMPrivateKey):
    def public_key(self) -> SNTRUP1013PublicKey: ...

@final
class SNTRUP1013PublicKey(KEMPublicKey): ...

@final
class SNTRUP1277PrivateKey(KEMPrivateKey):
    def public_key(self) -> SNTRUP1277PublicKey: ...

@final
class SNTRUP1277PublicKey(KEMPublicKey): ...

@final
class NTRULPR653PrivateKey(KEMPrivateKey):
    def public_key(self) -> NTRULPR653PublicKey: ...

@final
class NTRULPR653PublicKey(KEMPublicKey): ...

@final
class NTRULPR761PrivateKey(KEMPrivateKey):
    def public_key(self) -> NTRULPR761PublicKey: ...

@final
class NTRULPR761PublicKey(KEMPublicKey): ...

@final
class NTRULPR857PrivateKey(KEMPrivateKey):
    def public_key(self) -> NTRULPR857PublicKey: ...

@final
class NTRULPR857PublicKey(KEMPublicKey): ...

@final
class NTRULPR953PrivateKey(KEMPrivateKey):
    def public_key(self) -> NTRULPR953PublicKey: ...

@final
class NTRULPR953PublicKey(KEMPublicKey): ...

@final
class NTRULPR1013PrivateKey(KEMPrivateKey):
    def public_key(self) -> NTRULPR1013PublicKey: ...

@final
class NTRULPR1013PublicKey(KEMPublicKey): ...

@final
class NTRULPR1277PrivateKey(KEMPrivateKey):
    def public_key(self) -> NTRULPR1277PublicKey: ...

@final
class NTRULPR1277PublicKey(KEMPublicKey): ...

@final
class MLDSA44PrivateKey(MLDSAPrivateKey):
    def public_key(self) -> MLDSA44PublicKey: ...

@final
class MLDSA44PublicKey(MLDSAPublicKey): ...

@final
class MLDSA65PrivateKey(MLDSAPrivateKey):
    def public_key(self) -> MLDSA65PublicKey: ...

@final
class MLDSA65PublicKey(MLDSAPublicKey): ...

@final
class MLDSA87PrivateKey(MLDSAPrivateKey):
    def public_key(self) -> MLDSA87PublicKey: ...

@final
class MLDSA87PublicKey(MLDSAPublicKey): ...

@final
class Falcon512PrivateKey(SignaturePrivateKey):
    def public_key(self) -> Falcon512PublicKey: ...

@final
class Falcon512PublicKey(SignaturePublicKey): ...

@final
class Falcon1024PrivateKey(SignaturePrivateKey):
    def public_key(self) -> Falcon1024PublicKey: ...

@final
class Falcon1024PublicKey(SignaturePublicKey): ...

@final
class GPV1024PrivateKey(SignaturePrivateKey):
    def public_key(self) -> GPV1024PublicKey: ...

@final
class GPV1024PublicKey(SignaturePublicKey): ...
