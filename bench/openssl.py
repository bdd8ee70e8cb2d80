"""Times OpenSSL's own `speed` and `s_time`, in the turns that `cargo xtask bench` gives.

Those commands run for a second at the least, so a turn is that long.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from turns import serve

ALGORITHMS = ["X25519MLKEM768", "ML-KEM-768", "ML-DSA-65"]
CERTIFICATES = {"p256": ["ec", "-pkeyopt", "group:P-256"], "ml-dsa-65": ["ml-dsa-65"]}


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


def fresh_handshake(kind: list[str], side: Side) -> float:
    with tempfile.TemporaryDirectory() as folder:
        certificate, key = files = [str(Path(folder, name)) for name in ("site.crt", "site.key")]
        options = ["-noenc", "-subj", "/CN=localhost", "-out", certificate, "-keyout", key]
        side.run("req", "-x509", "-newkey", *kind, *options)
        return handshake(files, side)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--openssl", required=True, help="a command of 3.5 or newer")
    parser.add_argument("--configuration", help="one that loads the provider")
    parser.add_argument("prefixes", nargs="+", help="the starts of the names to offer")
    arguments = parser.parse_args()
    side = Side(arguments.openssl, arguments.configuration or os.devnull)
    if arguments.configuration and "quincunx" not in side.run("list", "-providers"):
        sys.exit("that configuration does not load the provider")

    for algorithm in ALGORITHMS:
        name = f"openssl-{algorithm.lower()}"
        if name.startswith(tuple(arguments.prefixes)):
            serve(name, "operations", partial(operations, algorithm, side))
            if algorithm == "X25519MLKEM768":
                for title, kind in CERTIFICATES.items():
                    serve(name, f"handshake-{title}", partial(fresh_handshake, kind, side))


if __name__ == "__main__":
    main()
