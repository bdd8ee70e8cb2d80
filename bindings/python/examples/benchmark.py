"""Times ML-KEM-768, ML-DSA-65 and HPKE from Python, in the turns that `cargo xtask bench` gives."""

import argparse
import importlib
import math
import sys
import timeit
from types import ModuleType

TURN_SECONDS = 1e-3
WARM_UP_CALLS = 128
# Signing makes a random number of attempts, so a turn needs this many signatures for a mean.
SIGNATURES = 256

PYCA = "cryptography.hazmat.primitives"
MODULES = {
    "python": ("quincunx", "quincunx", "quincunx.hpke", "quincunx"),
    "pyca": (
        f"{PYCA}.asymmetric.mlkem",
        f"{PYCA}.asymmetric.mldsa",
        f"{PYCA}.hpke",
        f"{PYCA}.asymmetric.x25519",
    ),
}

# Each statement, and a check of its result. A failed verification raises an error by itself.
FIGURES = {
    "python-ml-kem-768 generate": (
        "dk_class.generate()",
        "opens(result, result.public_key().encapsulate())",
    ),
    "python-ml-kem-768 encapsulate": ("ek.encapsulate()", "opens(dk, result)"),
    "python-ml-kem-768 load-and-encapsulate": (
        "ek_class.from_public_bytes(ek_bytes).encapsulate()",
        "opens(dk, result)",
    ),
    "python-ml-kem-768 decapsulate": ("dk.decapsulate(ciphertext)", "result == secret"),
    "python-ml-dsa-65 generate": (
        "sk_class.generate()",
        "result.public_key().verify(result.sign(message), message) is None",
    ),
    "python-ml-dsa-65 sign": ("sk.sign(message)", "vk.verify(result, message) is None"),
    "python-ml-dsa-65 verify": ("vk.verify(signature, message)", "result is None"),
    "python-ml-dsa-65 load-and-verify": (
        "vk_class.from_public_bytes(vk_bytes).verify(signature, message)",
        "result is None",
    ),
    "hpke-ml-kem-768 seal": ("pure.encrypt(text, ek)", "pure.decrypt(result, dk) == text"),
    "hpke-ml-kem-768 open": ("pure.decrypt(pure_sealed, dk)", "result == text"),
    "hpke-x-wing seal": ("hybrid.encrypt(text, xk)", "hybrid.decrypt(result, x) == text"),
    "hpke-x-wing open": ("hybrid.decrypt(hybrid_sealed, x)", "result == text"),
}


def variables(
    kem: ModuleType, dsa: ModuleType, hpke: ModuleType, curve: ModuleType
) -> dict[str, object]:
    """What the statements name, from one package."""
    dk = kem.MLKEM768PrivateKey.from_seed_bytes(bytes(64))
    sk = dsa.MLDSA65PrivateKey.from_seed_bytes(bytes(32))
    secret, ciphertext = dk.public_key().encapsulate()
    if hasattr(curve, "XWingPrivateKey"):
        x = curve.XWingPrivateKey.generate()
    else:
        x = hpke.MLKEM768X25519PrivateKey(dk, curve.X25519PrivateKey.generate())
    pure, hybrid = (
        hpke.Suite(its, hpke.KDF.HKDF_SHA256, hpke.AEAD.AES_256_GCM)
        for its in (hpke.KEM.MLKEM768, hpke.KEM.MLKEM768_X25519)
    )
    return {
        "x": x,
        "xk": x.public_key(),
        "pure": pure,
        "hybrid": hybrid,
        "text": bytes(64),
        "pure_sealed": pure.encrypt(bytes(64), dk.public_key()),
        "hybrid_sealed": hybrid.encrypt(bytes(64), x.public_key()),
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
        "secret": secret,
        "ciphertext": ciphertext,
        "message": bytes(32),
        "signature": sk.sign(bytes(32)),
        "opens": lambda key, sent: key.decapsulate(sent[1]) == sent[0],
    }


def serve(figure: str, names: dict[str, object]) -> None:
    """Offers a figure, and answers each turn with nanoseconds per call; see bench/README.md."""
    statement, check = FIGURES[figure]
    timer, calls = timeit.Timer(statement, globals=names), 0
    print(figure, flush=True)
    while (line := sys.stdin.readline()) == "turn\n":
        if not calls:
            if not eval(check, names | {"result": eval(statement, names)}):
                sys.exit(f"{figure} gave a wrong result")
            calls = math.ceil(TURN_SECONDS * WARM_UP_CALLS / timer.timeit(WARM_UP_CALLS))
            calls = max(calls, SIGNATURES if figure.endswith(" sign") else 1)
        # The other sides have emptied the caches.
        timer.timeit(math.ceil(calls / 8))
        print(timer.timeit(calls) / calls * 1e9, flush=True)
    if line not in ("next\n", ""):
        sys.exit('an unknown line on standard input; expected "turn" or "next"')


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", choices=MODULES, help="ours, or pyca/cryptography")
    parser.add_argument("prefixes", nargs="+", help="the starts of the names to offer")
    arguments = parser.parse_args()

    names = variables(*map(importlib.import_module, MODULES[arguments.package]))
    for figure in FIGURES:
        if figure.startswith(tuple(arguments.prefixes)):
            serve(figure, names)


if __name__ == "__main__":
    main()
