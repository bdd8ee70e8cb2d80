"""Key-policy attribute-based encryption for circuits, after Boneh et al. (Eurocrypt 2014).

A ciphertext carries public attribute bits, and a key opens it if the key's policy allows them.
A policy is an attribute's number, ("not", policy), or ("and" or "or", policy, policy).
This is an example: it is selectively secure against passive attacks, and has no stored format.
"""

import itertools
import math
from dataclasses import dataclass

import numpy as np

import quincunx as qx

BASE, SIGMA, BITS = 2**16, 3.2, 100
GATES = [("not", 2), ("and", 3), ("or", 3)]
Policy = int | tuple[str, "Policy"] | tuple[str, "Policy", "Policy"]


def choose_ring(depth: int) -> qx.Ring:
    """The smallest ring that has room for the noise of `depth` gates in a row, and BITS bits."""
    for n, primes in itertools.product([2**i for i in range(11, 16)], range(1, 12)):
        ring = qx.Ring.from_primes(n, qx.ntt_primes(n, 48, primes))
        size = math.sqrt((qx.Gadget(ring.q, BASE).k + 2) * n)
        # A ciphertext's noise, a gate's growth, and a key's norm. Each is on the safe side.
        noise = SIGMA * size * (BASE * size / 2) ** depth * (4 * BASE * SIGMA * size * size)
        if 40 * noise < ring.q and qx.estimate.lwe(n, ring.q, SIGMA).bits >= BITS:
            return ring
    raise ValueError(f"no ring serves a depth of {depth}")


def depth_of(policy: Policy) -> int:
    if isinstance(policy, int) and policy >= 0:
        return 0
    if isinstance(policy, int) or (policy[0], len(policy)) not in GATES:
        raise ValueError(f"{policy} is no policy; expected an attribute's number, or a gate")
    return (policy[0] != "not") + max(map(depth_of, policy[1:]))


@dataclass
class Ciphertext:
    attributes: list[int]
    head: qx.Matrix  # s A + e
    rows: list[qx.Matrix]  # s (B_i + x_i G) + e S_i
    body: qx.Poly  # s u + noise + the message's bits times q / 2


@dataclass
class PublicKey:
    a: qx.Matrix
    b: list[qx.Matrix]
    u: qx.Poly
    depth: int

    def __post_init__(self) -> None:
        self.ring, self.gadget = self.u.ring, qx.Gadget(self.u.ring.q, BASE)
        self.g = self.gadget.matrix(self.ring)

    def evaluate(self, policy: Policy, text: Ciphertext | None = None) -> tuple[qx.Matrix, int]:
        """B_f, and below it for a ciphertext s (B_f + f(x) G) + noise. Also f(x)."""
        if isinstance(policy, int):
            rows = [self.b[policy], text.rows[policy]] if text else [self.b[policy]]
            return qx.block([[row] for row in rows]), text.attributes[policy] if text else 0
        if len(policy) == 2:
            rows_f, x = self.evaluate(policy[1], text)
            return qx.block([[-self.g - rows_f[:1]], [-rows_f[1:]]]), 1 - x
        if policy[0] == "or":
            return self.evaluate(("not", ("and", ("not", policy[1]), ("not", policy[2]))), text)
        (left, x), (right, y) = (self.evaluate(part, text) for part in policy[1:])
        product = self.gadget.multiply(left, -right[:1])
        return qx.block([[product[:1]], [product[1:] + x * right[1:]]]), x * y

    def encrypt(self, attributes: list[int], message: bytes) -> Ciphertext:
        if len(attributes) != len(self.b) or not set(attributes) <= {0, 1} or len(message) != 32:
            raise ValueError(f"expected {len(self.b)} bits and a message of 32 bytes")
        ring, (_, m) = self.ring, self.a.shape
        s, e = ring.uniform(), ring.gaussian(SIGMA, size=(1, m))
        rows = [
            s * (b + x * self.g) + e @ ring.ternary(size=(m, self.gadget.k))
            for b, x in zip(self.b, attributes, strict=True)
        ]
        bits = np.unpackbits(np.frombuffer(message.ljust(ring.n // 8, b"\0"), np.uint8))
        body = s * self.u + ring.gaussian(SIGMA) + ring.q // 2 * ring(bits)
        return Ciphertext(attributes, s * self.a + e, rows, body)

    def decrypt(self, policy: Policy, key: qx.Matrix, text: Ciphertext) -> bytes | None:
        """None if the key does not open it: the padding's bits then come out random."""
        row = qx.block([[text.head, self.evaluate(policy, text)[0][1:]]])
        noisy = text.body - (row @ key)[0]
        message = np.packbits(abs(noisy.centered()) > self.ring.q // 4).tobytes()
        return None if any(message[32:]) else message[:32]


def set_up(attributes: int, depth: int) -> tuple[PublicKey, qx.Trapdoor]:
    ring = choose_ring(depth)
    master = qx.Trapdoor.generate(ring, BASE, noise_sigma=SIGMA)
    b = [ring.uniform(size=(1, master.gadget.k)) for _ in range(attributes)]
    return PublicKey(master.matrix(), b, ring.uniform(), depth), master


def make_key(public: PublicKey, master: qx.Trapdoor, policy: Policy) -> qx.Matrix:
    """A short r with [A | B_f + G] r = u."""
    if depth_of(policy) > public.depth:
        raise ValueError(f"the policy is {depth_of(policy)} deep; expected at most {public.depth}")
    extension = public.evaluate(policy)[0] + public.g
    # A policy must always get the same key. The seed is hashed with the master's secret.
    return master.preimage(public.ring.matrix([public.u]), qx.Rng(0), extension=extension)


if __name__ == "__main__":
    doctor_on_duty: Policy = ("and", 0, ("or", 1, ("not", 2)))
    public_key, master_key = set_up(attributes=3, depth=2)
    user_key = make_key(public_key, master_key, doctor_on_duty)
    for given in [1, 1, 1], [1, 0, 1]:
        ciphertext = public_key.encrypt(given, b"thirty-two bytes, such as a key.")
        print(given, public_key.decrypt(doctor_on_duty, user_key, ciphertext))
