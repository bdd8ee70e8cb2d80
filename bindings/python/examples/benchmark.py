"""Times ML-KEM-768 and ML-DSA-65 from Python, beside pyca/cryptography and Rust."""

import argparse
import statistics
import subprocess
import timeit
from collections import defaultdict
from types import ModuleType

import cryptography
from cryptography.hazmat.primitives.asymmetric import mldsa, mlkem

import quincunx

# Hedged signing makes a random number of attempts, so its fastest round would only be its luckiest.
HEDGED = "ML-DSA-65 sign"
# pyca/cryptography has none. It makes the same attempts here as in Rust.
DETERMINISTIC = "ML-DSA-65 sign deterministically"
# Untimed calls before each round, since the other sides have emptied the caches.
WARM_UP = 8

STATEMENTS = {
    "ML-KEM-768 generate": "dk_class.generate()",
    "ML-KEM-768 encapsulate": "ek.encapsulate()",
    "ML-KEM-768 load and encapsulate": "ek_class.from_public_bytes(ek_bytes).encapsulate()",
    "ML-KEM-768 decapsulate": "dk.decapsulate(ciphertext)",
    "ML-DSA-65 generate": "sk_class.generate()",
    HEDGED: "sk.sign(message)",
    DETERMINISTIC: "sk.sign(message, deterministic=True)",
    "ML-DSA-65 verify": "vk.verify(signature, message)",
    "ML-DSA-65 load and verify": "vk_class.from_public_bytes(vk_bytes).verify(signature, message)",
}


def calls(operation: str) -> int:
    """A round is short enough to fit in a time slice."""
    return 100 if operation.startswith("ML-KEM") else 20


def variables(kem: ModuleType, dsa: ModuleType) -> dict[str, object]:
    """What the statements name, from one package."""
    dk = kem.MLKEM768PrivateKey.from_seed_bytes(bytes(64))
    sk = dsa.MLDSA65PrivateKey.from_seed_bytes(bytes(32))
    return {
        "dk_class": kem.MLKEM768PrivateKey,
        "ek_class": kem.MLKEM768PublicKey,
        "sk_class": dsa.MLDSA65PrivateKey,
        "vk_class": dsa.MLDSA65PublicKey,
        "dk": dk,
        "sk": sk,
        "ek": dk.public_key(),
        "vk": sk.public_key(),
        "ek_bytes": dk.public_key().public_bytes_raw(),
        "vk_bytes": sk.public_key().public_bytes_raw(),
        "ciphertext": dk.public_key().encapsulate()[1],
        "message": bytes(32),
        "signature": sk.sign(bytes(32)),
    }


def time_python(operation: str, names: dict[str, object]) -> float:
    timer, count = timeit.Timer(STATEMENTS[operation], globals=names), calls(operation)
    timer.timeit(WARM_UP)
    return timer.timeit(count) / count * 1e6


def time_rust(operation: str, program: "subprocess.Popen[str]") -> float:
    assert program.stdin and program.stdout
    program.stdin.write(f"{operation} {WARM_UP}\n{operation} {calls(operation)}\n")
    program.stdin.flush()
    program.stdout.readline()
    return float(program.stdout.readline()) / 1e3


def row(operation: str, rounds: dict[str, list[float]]) -> str:
    pick = statistics.median if operation == HEDGED else min
    times = {side: pick(values) for side, values in rounds.items()}
    ours, pyca, rust = times["ours"], times.get("pyca"), times.get("rust")
    cells = [operation, f"{ours:.2f}"]
    cells += [f"{pyca:.1f}", f"{pyca / ours:.1f}"] if pyca else ["", ""]
    cells += [f"{rust:.2f}", f"{ours - rust:.2f}"] if rust else ["", ""]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("native", help="the release build of the example `native_times`")
    parser.add_argument("--rounds", type=int, default=1000)
    arguments = parser.parse_args()

    ours, theirs = variables(quincunx, quincunx), variables(mlkem, mldsa)
    rounds: dict[str, dict[str, list[float]]] = {name: defaultdict(list) for name in STATEMENTS}
    pipe = subprocess.PIPE
    with subprocess.Popen([arguments.native], stdin=pipe, stdout=pipe, text=True) as program:
        for _ in range(arguments.rounds):
            for operation in STATEMENTS:
                rounds[operation]["ours"].append(time_python(operation, ours))
                if operation != HEDGED:
                    rounds[operation]["rust"].append(time_rust(operation, program))
                if operation != DETERMINISTIC:
                    rounds[operation]["pyca"].append(time_python(operation, theirs))

    print(f"Microseconds, on {quincunx.backend()}; pyca/cryptography {cryptography.__version__}\n")
    print("| Operation | Python | pyca | Speed-up | Rust | Overhead |\n|---|--:|--:|--:|--:|--:|")
    for operation, times in rounds.items():
        print(row(operation, times))


if __name__ == "__main__":
    main()
