"""A program's side of the turns that `cargo xtask bench` gives; see README.md."""

import sys
from collections.abc import Callable


def serve(name: str, op: str, seconds: Callable[[], float]) -> None:
    """Offers a figure, and answers each turn with the nanoseconds of one call."""
    print(name, op, flush=True)
    while (line := sys.stdin.readline()) == "turn\n":
        print(seconds() * 1e9, flush=True)
    if line not in ("next\n", ""):
        sys.exit('an unknown line on standard input; expected "turn" or "next"')
