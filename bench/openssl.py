"""Times an OpenSSL of 3.5 or newer with the provider and without, by its own `speed` and `s_time`.

Those commands run for a second at the least, so the two sides take turns of that length, on one core.
"""

import argparse
import os
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

TARGETS = {"X25519MLKEM768": 2.5, "ML-KEM-768": 4.0, "ML-DSA-65": 10.0}
CERTIFICATES = {
    "P-256": (["ec", "-pkeyopt", "group:P-256"], None),
    "ML-DSA-65": (["ml-dsa-65"], 2.5),
}


@dataclass
class Side:
    openssl: str
    configuration: str

    def environment(self) -> dict[str, str]:
        return {**os.environ, "OPENSSL_CONF": self.configuration}

    def run(self, *arguments: str) -> str:
        command = [self.openssl, *arguments]
        return subprocess.run(
            command, env=self.environment(), check=True, capture_output=True, text=True
        ).stdout


def operations(name: str, side: Side) -> float:
    """The seconds for key generation and the two other operations together."""
    line = side.run("speed", "-mr", "-seconds", "1", name).strip().splitlines()[-1]
    _, _, *rates = line.split(":")
    if len(rates) != 3:
        raise SystemExit(f"expected three rates from openssl speed, not {line!r}")
    return sum(1 / float(rate) for rate in rates)


def handshake(files: list[str], side: Side) -> float:
    """The seconds for both ends of a full handshake, in which the client checks the certificate."""
    certificate, key = files
    options = [
        "-accept",
        "127.0.0.1:0",
        "-groups",
        "X25519MLKEM768",
        "-www",
        "-cert",
        certificate,
        "-key",
        key,
    ]
    command = [side.openssl, "s_server", *options]
    with subprocess.Popen(
        command,
        env=side.environment(),
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as server:
        try:
            address = next(
                line.split()[1] for line in server.stdout or [] if line.startswith("ACCEPT")
            )
            start = time.perf_counter()
            report = side.run(
                "s_time",
                "-connect",
                address,
                "-new",
                "-time",
                "1",
                "-verify",
                "1",
                "-CAfile",
                certificate,
            )
            seconds = time.perf_counter() - start
        finally:
            server.kill()
    return seconds / int(re.findall(r"(\d+) connections in", report)[0])


def compare(
    job: str, measure: Callable[[Side], float], sides: list[Side], rounds: int, target: float | None
) -> None:
    pairs = [[measure(side) for side in sides] for _ in range(rounds)]
    low, ratio, high = statistics.quantiles(
        [theirs / ours for theirs, ours in pairs], method="inclusive"
    )
    times = [statistics.median(column) for column in zip(*pairs, strict=True)]
    cells = [f"{1e6 * seconds:,.0f} µs ({1 / seconds:,.0f}/s)" for seconds in times]
    verdict = "" if target is None else f"{target}: {'met' if ratio >= target else 'missed'}"
    print(
        f"| {job} | {' | '.join(cells)} | {ratio:.2f} ±{(high - low) / ratio / 2:.0%} | {verdict} |",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("configuration", help="the file that cargo xtask install-openssl wrote")
    parser.add_argument("--openssl", default="openssl")
    parser.add_argument("--rounds", type=int, default=5, choices=range(2, 100), metavar="N")
    arguments = parser.parse_args()
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    unaided, aided = sides = [
        Side(arguments.openssl, path) for path in (os.devnull, arguments.configuration)
    ]
    if "quincunx" not in aided.run("list", "-providers"):
        raise SystemExit("that configuration does not load the provider")

    print(
        unaided.run("version"),
        "| Job | Unaided | With us | Speed-up | Target |",
        "|---|--:|--:|--:|---|",
        sep="\n",
    )
    for name, target in TARGETS.items():
        compare(name, partial(operations, name), sides, arguments.rounds, target)
    with tempfile.TemporaryDirectory() as folder:
        files = [str(Path(folder, name)) for name in ("site.crt", "site.key")]
        for name, (kind, goal) in CERTIFICATES.items():
            unaided.run(
                "req",
                "-x509",
                "-newkey",
                *kind,
                "-noenc",
                "-subj",
                "/CN=localhost",
                "-out",
                files[0],
                "-keyout",
                files[1],
            )
            compare(f"Handshake, {name}", partial(handshake, files), sides, arguments.rounds, goal)


if __name__ == "__main__":
    main()
