"""Times ring arithmetic from Python, in the turns that `cargo xtask bench` gives."""

import argparse
import math
import sys
import timeit
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from turns import serve

TURN_SECONDS = 1e-3
WARM_UP_CALLS = 4
LWE, LWE_RANK, LWE_MODULUS = "ring-1-4294967296", 1024, 2**32
PRIMES = [(4096, 2, 55), (8192, 4, 50), (8192, 4, 55), (32768, 16, 55)]

# An operation's name, its call, and a check of the call's result.
Figure = tuple[str, Callable[[], Any], Callable[[Any], bool]]


def chain(step: Callable[[Any], Any], vector: Any, is_right: Callable[[Any, Any], bool]) -> Figure:
    """Each product is the next call's vector, so no vector comes with its transform."""

    def call() -> Any:
        nonlocal vector
        vector = step(vector)
        return vector

    return "matrix-vector", call, lambda result: is_right(result, call())


def matrix_vector(qx: Any, ring: Any, rank: int) -> Iterator[Figure]:
    rng = qx.Rng(1)
    matrix = ring.uniform(rng, size=(rank, rank))

    def is_right(vector: Any, product: Any) -> bool:
        return bool(product[0] == sum(matrix[0, j] * vector[j] for j in range(rank)))

    yield chain(matrix.__matmul__, ring.uniform(rng, size=rank), is_right)


def bfv(qx: Any, ring: Any) -> Figure:
    """The product with relinearisation, by one digit for each prime and with no special prime."""
    n, t, count, rng = ring.n, 65537, len(ring.primes), qx.Rng(2)
    others = qx.ntt_primes(n, 50, 2 * count)[count:]
    other, both = qx.Ring.from_primes(n, others), qx.Ring.from_primes(n, ring.primes + others)
    plain, s = qx.Ring(n, t), ring.ternary(rng)

    def encrypt(message: Any, size: int | None = None) -> Any:
        a = ring.uniform(rng, size=size)
        return ring.gaussian(3.2, rng, size=size) + message - a * s, a

    key = qx.block([[part] for part in encrypt(ring.prime_gadget()[0] * (s * s), count)])
    messages = [plain.uniform(rng) for _ in range(2)]
    x, y = (encrypt(ring.rescale(message)) for message in messages)

    def multiply() -> Any:
        a0, a1 = ((t * both.lift(part)).ntt() for part in x)
        b0, b1 = (both.lift(other.rescale(part)).ntt() for part in y)
        tensor = a0 * b0, a0 * b1 + a1 * b0, a1 * b1
        d0, d1, d2 = (ring.rescale(d.inverse_ntt()) for d in tensor)
        return qx.block([d0, d1]) + key @ d2.prime_digits()

    expected = messages[0] * messages[1]
    return "bfv-product", multiply, lambda c: plain.rescale(c[0] + c[1] * s) == expected


def of_primes(qx: Any, n: int, count: int, bits: int) -> Iterator[Figure]:
    ring, rng = qx.Ring.from_primes(n, qx.ntt_primes(n, bits, count)), qx.Rng(0)
    a, b, last = ring.uniform(rng), ring.uniform(rng), ring.primes[-1]
    a_hat = a.ntt()
    yield "sum", lambda: a + b, lambda total: total - b == a
    yield "product", lambda: a * b, lambda product: product.ntt() == a_hat * b.ntt()
    yield from matrix_vector(qx, ring, 4)
    yield "automorphism", lambda: a_hat.automorphism(5), lambda x: x == a.automorphism(5).ntt()
    yield "drop-prime", a.drop_prime, lambda x: (a - last * ring.lift(x)).max_norm() <= last // 2
    if bits == 50:
        yield bfv(qx, ring)


def ours() -> Iterator[tuple[str, Iterator[Figure]]]:
    import quincunx as qx

    for n, count, bits in PRIMES:
        yield f"ring-{n}-{count}x{bits}", of_primes(qx, n, count, bits)
    yield "ring-256-3329", matrix_vector(qx, qx.Ring(256, 3329), 3)
    yield LWE, matrix_vector(qx, qx.Ring(1, LWE_MODULUS), LWE_RANK)


def flint() -> Iterator[tuple[str, Iterator[Figure]]]:
    from flint import nmod_mat  # type: ignore[import-not-found, unused-ignore]

    rows = np.random.default_rng(0).integers(LWE_MODULUS, size=(LWE_RANK, LWE_RANK)).tolist()
    matrix = nmod_mat(rows, LWE_MODULUS)

    def is_right(vector: Any, product: Any) -> bool:
        expected = sum(entry * vector[j, 0] for j, entry in enumerate(rows[0]))
        return bool(product[0, 0] == expected)

    yield LWE, iter([chain(matrix.__mul__, nmod_mat(LWE_RANK, 1, rows[1], LWE_MODULUS), is_right)])


def timed(name: str, figure: Figure) -> Callable[[], float]:
    """A turn, which gives the seconds for each call. The first one checks the result."""
    op, call, check = figure
    timer, calls = timeit.Timer(call), 0

    def turn() -> float:
        nonlocal calls
        if not calls:
            if not check(call()):
                sys.exit(f"{name} {op} gave a wrong result")
            calls = math.ceil(TURN_SECONDS / min(timer.repeat(WARM_UP_CALLS, 1)))
        # The other sides have emptied the caches.
        timer.timeit(math.ceil(calls / 8))
        return timer.timeit(calls) / calls

    return turn


def main() -> None:
    packages = {"python-rings": ours, "python-flint": flint}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", choices=packages, help="ours, or python-flint")
    parser.add_argument("prefixes", nargs="+", help="the starts of the names to offer")
    arguments = parser.parse_args()

    for name, figures in packages[arguments.package]():
        if name.startswith(tuple(arguments.prefixes)):
            for figure in figures:
                serve(name, figure[0], timed(name, figure))


if __name__ == "__main__":
    main()
