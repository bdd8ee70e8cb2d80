"""The samplers of docs/formats.md, written from that page, with nothing of the library's."""

import hashlib
import math
from collections.abc import Sequence

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

LN_2, LOG2_E = 0.6931471805599453, 1.4426950408889634


class Stream:
    def __init__(self, seed: bytes) -> None:
        self.cipher = Cipher(algorithms.AES(seed), modes.CTR(bytes(16))).encryptor()

    def number(self, size: int = 8) -> int:
        return int.from_bytes(self.cipher.update(bytes(size)), "little")


def derived(*parts: bytes) -> Stream:
    return Stream(hashlib.shake_256(b"".join(parts)).digest(32))


def uniform(stream: Stream, length: int, q: int) -> list[int]:
    size = 2 if q < 2**14 else 4 if q < 2**30 else 8 * math.ceil(q.bit_length() / 64)
    values: list[int] = []
    while len(values) < length:
        if (word := stream.number(size)) < 256**size // q * q:
            values.append(word % q)
    return values


def binomial(stream: Stream, length: int, eta: int) -> list[int]:
    size = math.ceil(2 * eta * length / 8)
    bits = f"{stream.number(size):0{8 * size}b}"[::-1]
    ones = [bits.count("1", i * eta, (i + 1) * eta) for i in range(2 * length)]
    return [ones[2 * i] - ones[2 * i + 1] for i in range(length)]


def polynomial(c: list[float], x: float) -> float:
    square, h = x * x, [0.0] * 4
    for i in reversed(range(len(c))):
        h[i % 4] = c[i] + square * square * h[i % 4]
    return (h[0] + h[1] * x) + (h[2] + h[3] * x) * square


def taylor(a: float, i: int) -> float:
    return taylor(a, i - 1) * a / i if i else 1.0


EXP2 = [taylor(LN_2, i) for i in range(13)]
COSINE = [(-1) ** i * taylor(math.pi / 2, 2 * i) for i in range(9)]
SINE = [(-1) ** i * taylor(math.pi / 2, 2 * i + 1) for i in range(8)]


def exp2(x: float) -> float:
    return math.ldexp(polynomial(EXP2, x - round(x)), round(x))


def cosine(x: float) -> float:
    y = x - round(x)
    a, b = polynomial(COSINE, y * y), y * polynomial(SINE, y * y)
    return [a, -b, -a, b][round(x) % 4]


def decay(sigma: float) -> float:
    return -0.5 * LOG2_E / (sigma * sigma)


def density(sigma: float, x: float) -> float:
    return exp2(x * x * decay(sigma))


def weights(sigma: float, center: float) -> list[float]:
    sums = [0.0]
    for j in range(int(10.25 * sigma) + 1, 0, -1):
        sums.append(sums[-1] + density(sigma, j - center))
    return sums[:0:-1]


def table(sigma: float, sums: list[float], scale: float) -> list[int]:
    entries = []
    for j, weight in enumerate(sums, 1):
        p = 63 if j <= int(4 * sigma) + 1 else 75
        v = weight * scale * 2.0 ** (p - 32)
        entries.append((2**32 * round(v) + round((v - round(v)) * 2**32)) << (75 - p))
    return entries


def count(entries: list[int], u: int) -> int:
    return sum(entry > u for entry in entries)


def draw(stream: Stream, m: int, with_offsets: bool = False) -> list[tuple[int, int, int, int]]:
    """Each value's U, sign, coarse word and offset word."""
    lanes = range(16 * math.ceil(m / 16))
    coarse, fine = [stream.number() for _ in lanes], [stream.number() for _ in lanes]
    offsets = [stream.number() if with_offsets else 0 for _ in lanes]
    return [
        (coarse[i] >> 52 << 63 | fine[i] % 2**63, 1 - 2 * (fine[i] >> 63), coarse[i], offsets[i])
        for i in range(m)
    ]


def pieces(length: int, size: int) -> list[int]:
    return [min(size, length - start) for start in range(0, length, size)]


def gaussian(stream: Stream, length: int, sigma: float, center: float | None = None) -> list[int]:
    if sigma > 8:
        return rejection(stream, sigma, [center or 0.0] * length)
    draws = [value for m in pieces(length, 256) for value in draw(stream, m)]
    if center is None:
        sums = weights(sigma, 0)
        sizes = table(sigma, sums, 2 / (1 + 2 * sums[0]))
        return [sign * count(sizes, u) for u, sign, _, _ in draws]
    offset = (center - round(center) + 1) - 1
    above, below = weights(sigma, offset), weights(sigma, -offset)
    scale = 1 / (above[0] + density(sigma, offset) + below[0])
    up, down = table(sigma, above, scale), table(sigma, below, scale)
    return [round(center) + count(up, u) - count(down, 2**75 - 1 - u) for u, *_ in draws]


def rejection(stream: Stream, sigma: float, centers: Sequence[float]) -> list[int]:
    stride = 2 ** (max(1, int(sigma * 0.8)).bit_length() - 1)
    sums = weights(sigma / stride, 0)
    half = table(sigma / stride, sums, 1 / (1 + sums[0]))
    values, waiting = [0] * len(centers), list(range(len(centers)))
    while waiting:
        rejected = []
        for place, (u, sign, coarse, offset) in enumerate(
            draw(stream, min(256, len(waiting)), stride > 1)
        ):
            c = centers[waiting[place]]
            x, y, middle = stride * count(half, u), offset % stride + 0.5, round(c - 0.5) + 0.5
            d = y - sign * (c - middle)
            chance = exp2(d * (d + (x + x)) * decay(sigma))
            if sigma < 1.4:
                ripple = 2 * density(1, 2 * math.pi * sigma)
                chance *= (1 - ripple) + ripple * cosine(4 * (c - middle))
            if coarse % 2**52 / 2**52 < chance:
                values[waiting[place]] = int(middle + sign * (x + y))
            else:
                rejected.append(waiting[place])
        waiting[:256] = rejected
    return values


def wide_gaussian(stream: Stream, length: int, sigma: int) -> list[int]:
    k = sigma.bit_length() - 45
    values = []
    for m in pieces(length, 256):
        for z in gaussian(stream, m, (sigma << 8 >> k) / 256):
            field = stream.number(8 * math.ceil((k + 50) / 64)) % 2**k
            values.append((z - (field >> (k - 1))) * 2**k + field)
    return values
