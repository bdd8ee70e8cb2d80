"""Times `quincunx encrypt` and `decrypt` in turns with age, on a gibibyte. It needs both on the PATH."""

import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

ROUNDS = 5
JOBS = {
    "encrypt": ("quincunx encrypt -r pub {} plain", "age -R pub {} plain"),
    "decrypt": ("quincunx decrypt -i key {} sealed", "age -d -i key {} sealed"),
}


def seconds(line: str) -> float:
    Path("out").unlink(missing_ok=True)
    os.sync()
    start = time.perf_counter()
    subprocess.run(line, shell=True, check=True)
    return time.perf_counter() - start


def main() -> None:
    seconds("age-keygen -pq -o key 2>/dev/null && age-keygen -y key >pub")
    seconds("head -c 1G /dev/urandom >plain && age -R pub plain >sealed")
    print("| Job | Ours, s | age, s | Speed-up |\n|---|--:|--:|--:|")
    for job, lines in JOBS.items():
        for output, then in (
            (">/dev/null", ""),
            (">out", ""),
            ("-o out", ""),
            ("-o out", "; sync out"),
        ):
            pairs = [[seconds(line.format(output) + then) for line in lines] for _ in range(ROUNDS)]
            ours, theirs = map(statistics.median, zip(*pairs, strict=True))
            ratio = statistics.median(b / a for a, b in pairs)
            print(f"| `{job} {output}{then}` | {ours:.2f} | {theirs:.2f} | {ratio:.2f} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main()
