"""Under a memory cap, what is past a limit is refused, and what is too much raises MemoryError."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on address space")

# It prints what each of its arguments raises, with 128 MiB to spare.
SCRIPT = """
import itertools, resource, sys
import numpy as np
import quincunx as qx

rng, small, large = qx.Rng(), qx.Ring(4, 2**30), qx.Ring(2**14, 2**1024)
medium, x = qx.Ring(2**14, 2**400), small.one()
kem, signer = qx.MLKEM768PrivateKey.generate(), qx.MLDSA44PrivateKey.generate()
master, trapdoor = qx.IBE2048MasterKey.generate(), qx.Trapdoor.generate(small)
with open("/proc/self/statm") as status:
    cap = int(status.read().split()[0]) * resource.getpagesize() + 2**27
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
for call in sys.argv[1:]:
    try:
        eval(call)
        print("accepted")
    except (ValueError, MemoryError) as error:
        print(f"{type(error).__name__}: {error}")
"""

PAST_A_LIMIT = {
    "qx.Ring(2**18, 17)": "at most 131072",
    "qx.Ring(2**17, 2**1025)": "to 2^1024",
    "qx.Ring.from_primes(4, itertools.count())": "at most 1024",
    "qx.ntt_primes(4, 62, 1025)": "at most 1024",
    "small(range(2**40))": "expected 4",
    "large.one().digits(2)": "at most 2048",
    "qx.Poly.inner_product(itertools.repeat(x), [x])": "at most 1048576",
    "trapdoor.preimage(x, extension=itertools.repeat(x))": "at most 1048576",
    "rng.bytes(2**28 + 1)": "at most 268435456",
    "rng.gaussian((2**14, 2**14 + 1))": "at most 268435456",
    "rng.ternary((1,) * 33)": "at most 32",
    "rng.uniform(2**28, 2**1000)": "at most 2048",
    "rng.fixed_weight(2**24 + 1, 1)": "at most 16777216",
    "rng.fixed_weight(2**16 + 1, 1, 'shuffle')": "at most 65536",
    "qx.Gadget(2**32).sample(range(2**23 + 1))": "at most 268435456",
    "qx.Trapdoor.generate(large)": "at most 67108864",
    "kem.generate_batch(65537)": "to 65536",
    "master.generate_batch(65536)": "at most 2048",
    "kem.public_key().encapsulate_batch([kem.public_key()] * (2**20 + 1))": "at most 1048576",
    "signer.sign_batch([np.broadcast_to(np.uint8(0), 2**31)])": "at most 2048",
    "signer.sign_batch(itertools.repeat(bytes(2**20)))": "at most 2048",
    "signer.public_key().verify_batch(itertools.repeat((b'', b'', bytes(2**20))))": "at most 2048",
    "kem.decapsulate_batch(itertools.repeat(bytes(1088)))": "at most 1048576",
    "signer.sign_batch(itertools.repeat(b''))": "at most 2048",
    "signer.sign(b'', bytes(256))": "at most 255",
    "master.extract(bytes(65536))": "at most 65535",
    "qx.load_private_key(bytes(2**24 + 1))": "the limit is 16 MiB",
    "qx.load_public_key(kem.public_key().public_bytes() * 1001)": "1000",
}

PAST_THE_CAP = [
    "rng.gaussian(2**28)",
    "rng.bytes(2**28)",
    "qx.Gadget(2**32).sample(range(2**23))",
    "medium.one().digits(2)",
    "qx.Trapdoor.generate(medium)",
    "qx.Ring(2**17, 2**1024)",
    "master.generate_batch(1000)",
    "signer.sign_batch([b''] * 100_000)",
    "signer.sign_batch(itertools.repeat(bytearray(2**20)))",
    "signer.sign(np.broadcast_to(np.uint16(0), 2**28))",
    "kem.public_key().encapsulate_batch([kem.public_key()] * 2**18)",
]


@pytest.fixture(scope="module")
def outcomes():
    calls = [*PAST_A_LIMIT, *PAST_THE_CAP]
    # A free-threaded Python would otherwise reserve a gibibyte before the cap is set.
    environment = {**os.environ, "MIMALLOC_ARENA_RESERVE": "32768"}
    command = [sys.executable, "-c", SCRIPT, *calls]
    output = subprocess.check_output(command, text=True, timeout=300, env=environment)
    return dict(zip(calls, output.splitlines(), strict=True))


@pytest.mark.parametrize("call", PAST_A_LIMIT)
def test_a_limit_is_named(call, outcomes):
    assert outcomes[call].startswith("ValueError") and PAST_A_LIMIT[call] in outcomes[call]


@pytest.mark.parametrize("call", PAST_THE_CAP)
def test_a_lack_of_memory_is_an_exception(call, outcomes):
    assert outcomes[call].startswith("MemoryError")
