"""Named tuples that hold a secret, and keep it out of their repr."""

from typing import NamedTuple


class Encapsulation(NamedTuple):
    """A shared secret to keep, and the ciphertext to send."""

    shared_secret: bytes
    ciphertext: bytes

    def __repr__(self) -> str:
        return f"Encapsulation(shared_secret=<hidden>, ciphertext=<{len(self.ciphertext)} bytes>)"


class NewHopeResponse(NamedTuple):
    """A shared secret to keep, and the reply to send to the server."""

    shared_secret: bytes
    reply: bytes

    def __repr__(self) -> str:
        return f"NewHopeResponse(shared_secret=<hidden>, reply=<{len(self.reply)} bytes>)"
