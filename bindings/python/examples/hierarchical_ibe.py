"""Identity-based encryption with two levels, after Agrawal, Boneh and Boyen (Eurocrypt 2010).

The master gives each domain a trapdoor, with which the domain makes its own users' keys. Names are
hashed to tags, as in Micciancio and Peikert's version. This is an example: it is selectively secure
against passive attacks, and has no stored format.
"""

import math
from dataclasses import dataclass

import numpy as np

import quincunx as qx

BASE, SIGMA, BITS = 8, 3.2, 100
Ciphertext = tuple[qx.Matrix, qx.Poly]


def choose_ring() -> qx.Ring:
    """The smallest ring that has room for the noise under a user's key, and BITS bits."""
    for n in (2**i for i in range(10, 14)):
        for bits in range(40, 63):
            ring = qx.Ring(n, qx.ntt_primes(n, bits, 1)[0])
            size = math.sqrt((qx.Gadget(ring.q, BASE).k + 2) * n)
            # Each trapdoor widens its preimages by under 4 BASE size, and a ciphertext's noise is
            # about SIGMA size.
            noise = SIGMA * size * (SIGMA * (4 * BASE * size) ** 2 * size)
            if 40 * noise < ring.q and qx.estimate.lwe(n, ring.q, SIGMA).bits >= BITS:
                return ring
    raise ValueError("no ring serves")


def tag(ring: qx.Ring, name: bytes) -> qx.Poly:
    """Two names' tags differ by a unit, but with a chance of about n / q."""
    return ring.hash(name, domain=b"hierarchical IBE")


@dataclass
class PublicKey:
    a: qx.PublicRow
    b: qx.Matrix
    u: qx.Poly

    def encrypt(self, domain: bytes, user: bytes, message: bytes) -> Ciphertext:
        if len(message) != 32:
            raise ValueError("expected a message of 32 bytes")
        ring, k = self.u.ring, self.a.gadget.k
        # The matrix of the domain's trapdoor, under the user's tag.
        shift = (tag(ring, user) - 1) * self.a.gadget.matrix(ring)
        a = qx.block([[self.a.matrix(tag(ring, domain)), self.b + shift]])
        s, e = ring.uniform(), ring.gaussian(SIGMA, size=(1, 2))
        # The proof needs wider noise beside the gadgets, since there it simulates it from e.
        wide = ring.gaussian(SIGMA * math.sqrt(k * ring.n), size=(1, 2 * k))
        bits = np.unpackbits(np.frombuffer(message.ljust(ring.n // 8, b"\0"), np.uint8))
        body = s * self.u + ring.gaussian(SIGMA) + ring.q // 2 * ring(bits)
        return s * a + qx.block([[e, wide]]), body


def set_up() -> tuple[PublicKey, qx.Trapdoor]:
    ring = choose_ring()
    master = qx.Trapdoor.generate(ring, BASE, noise_sigma=SIGMA)
    b = ring.uniform(size=(1, master.gadget.k))
    return PublicKey(master.public_row(), b, ring.uniform()), master


# A name must always get the same key. The seed is hashed with the secret and the tag.
def domain_key(public: PublicKey, master: qx.Trapdoor, domain: bytes) -> qx.Trapdoor:
    return master.delegate(public.b, qx.Rng(0), tag=tag(master.ring, domain))


def user_key(public: PublicKey, of_domain: qx.Trapdoor, user: bytes) -> qx.Matrix:
    ring = of_domain.ring
    return of_domain.preimage(ring.matrix([public.u]), qx.Rng(0), tag=tag(ring, user))


def decrypt(key: qx.Matrix, ciphertext: Ciphertext) -> bytes | None:
    """None if the key does not open it: the padding's bits then come out random."""
    row, body = ciphertext
    noisy = body - (row @ key)[0]
    message = np.packbits(abs(noisy.centered()) > key.ring.q // 4).tobytes()
    return None if any(message[32:]) else message[:32]


if __name__ == "__main__":
    public_key, master_key = set_up()
    alice = user_key(public_key, domain_key(public_key, master_key, b"example.com"), b"alice")
    for name in b"alice", b"bob":
        sent = public_key.encrypt(b"example.com", name, b"thirty-two bytes, such as a key.")
        print(name, decrypt(alice, sent))
