"""Times the attribute-based example on a balanced tree of ANDs over 32 attributes."""

import resource
import runpy
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

EXAMPLE = Path(__file__).parents[1] / "bindings/python/examples/attribute_based.py"


def timed(name: str, work: Callable[[], Any]) -> Any:
    """Prints the median of five runs."""
    times = []
    for _ in range(5):
        result, start = None, time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    print(f"{name}: {sorted(times)[2]:.3f} s")
    return result


def main() -> None:
    abe, message = runpy.run_path(str(EXAMPLE)), bytes(32)
    level: list[Any] = list(range(32))
    while len(level) > 1:
        level = [("and", left, right) for left, right in zip(level[::2], level[1::2], strict=True)]
    public, master = timed("set-up", lambda: abe["set_up"](32, 5))
    key = timed("key generation", lambda: abe["make_key"](public, master, level[0]))
    text = timed("encryption", lambda: public.encrypt([1] * 32, message))
    if timed("decryption", lambda: public.decrypt(level[0], key, text)) != message:
        raise SystemExit("the message did not come back")
    print(f"n = {public.ring.n}, q of {public.ring.q.bit_length()} bits")
    print(master.estimate_key_recovery(), master.estimate_forgery())
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MiB")


if __name__ == "__main__":
    main()
