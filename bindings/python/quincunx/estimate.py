"""Core-SVP estimates of what it costs to solve LWE and SIS.

An attack that needs lattice reduction with blocks of b costs 2^(0.2925 b), as in the specifications
of Kyber and Dilithium. Each result's `left_out` names the attacks that are not modelled. n and m
count integers, so over a ring multiply them by the degree.
"""

from typing import Literal, SupportsIndex

from ._quincunx import Estimate

__all__ = ["lwe", "sis"]


def lwe(
    n: SupportsIndex, q: SupportsIndex, sigma: float, m: SupportsIndex | None = None
) -> Estimate:
    """The primal and dual attacks on n unknowns, whose secret and noise have the deviation `sigma`.

    The attacker has m samples, or else as many as help. A uniform secret is as hard, with n more.
    """
    return Estimate._lwe(n, q, sigma, m)


def sis(
    n: SupportsIndex,
    q: SupportsIndex,
    m: SupportsIndex,
    bound: float,
    norm: Literal["euclidean", "infinity"] = "euclidean",
) -> Estimate:
    """Finding x with A x = 0 modulo q and a norm of at most `bound`, for A of n rows and m columns."""
    return Estimate._sis(n, q, m, bound, norm)
