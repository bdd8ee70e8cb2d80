"""However little memory is left, a bulk call succeeds or raises MemoryError."""

import ctypes
import os
import re
import subprocess
import sys

import pytest
from parameter_sets import ALL, private_class

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on address space")

# For each call, it raises the cap by a third at a time, in a fork, until the call fits.
SWEEP = """
import os, resource, sys
import numpy as np
import quincunx as qx

kem, signer = qx.MLKEM768PrivateKey.generate(), qx.MLDSA87PrivateKey.generate()
claim = signer.public_key(), signer.sign(b""), b""
rng, x = qx.Rng(), qx.Ring(2**16, 2**500).one()
u = qx.Ring(2**15, 2**62 + 1).one()
trapdoor = qx.Trapdoor.generate(u.ring, 16)
row = trapdoor.public_row()
stored, stored_row = trapdoor.to_bytes(), row.to_bytes()
pem = b"\\n" * 2**23 + signer.private_bytes()

def hoard(make):
    kept = [None] * 500
    for i in range(len(kept)):
        kept[i] = make()

def status(call, spare):
    if pid := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    with open("/proc/self/statm") as pages:
        cap = int(pages.read().split()[0]) * resource.getpagesize() + spare
    resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
    try:
        eval(call)
    except MemoryError:
        os._exit(7)
    os._exit(0)

for source in sys.argv[1:]:
    call, spare = compile(source, "call", "eval"), 2**21
    while (code := status(call, spare)) == 7 and spare < 2**31:
        spare += spare // 3
    print(code, spare, flush=True)
"""

CALLS = [
    "signer.generate_batch(500)",
    "hoard(signer.generate)",
    "kem.public_key().encapsulate_batch([kem.public_key()] * 30_000)",
    "signer.public_key().verify_batch([(claim[0], b'', b'')] * 200_000)",
    "signer.sign_batch([bytearray(2**22)] * 8)",
    "qx.load_private_key(pem)",
    "rng.gaussian(2**22, 3.2, np.zeros(1))",
    "rng.uniform(2**17, 2**1000)",
    "rng.fixed_weight(2**21 + 1, 5, 'sorting')",
    "qx.Gadget(2**32).sample(range(2**17))",
    "qx.Ring(2**17, 2**62 + 1)",
    "x * x",
    "x.ntt() ** 2",
    "x.centered()",
    "x.digits(2**32)",
    "hoard(u.ring.uniform)",
    "qx.Trapdoor.generate(u.ring, 16)",
    "qx.Trapdoor.from_bytes(stored)",
    "qx.PublicRow.from_bytes(stored_row)",
    "trapdoor.preimage(u)",
    "trapdoor.secret()",
    "trapdoor.to_bytes()",
    "row.apply(row.elements())",
]


@pytest.fixture(scope="module")
def outcomes():
    # Memory that the allocator has freed but kept would hide a call's needs from the cap.
    environment = {**os.environ, "MALLOC_MMAP_THRESHOLD_": "65536", "MALLOC_ARENA_MAX": "1"}
    command = [sys.executable, "-c", SWEEP, *CALLS]
    output = subprocess.check_output(command, text=True, timeout=600, env=environment)
    return dict(zip(CALLS, output.splitlines(), strict=True))


@pytest.mark.parametrize("call", CALLS)
def test_no_cap_aborts_it(call, outcomes):
    code, spare = map(int, outcomes[call].split())
    assert code == 0, f"with {spare} bytes to spare"
    assert spare > 2**21, "no cap was low enough to refuse it"


# For each class, it prints the bytes that a key holds, and what a batch of 4096 asks for.
MEASURE = """
import ctypes, resource, sys
import quincunx as qx

class Usage(ctypes.Structure):
    _fields_ = [("fields", ctypes.c_size_t * 10)]

usage = ctypes.CDLL(None).mallinfo2
usage.restype = Usage

def used():
    fields = usage().fields
    return fields[4] + fields[7]  # hblkhd and uordblks

for name in sys.argv[1:]:
    first = getattr(qx, name).generate()
    before = used()
    keys = first.generate_batch(4)
    held = (used() - before) // len(keys)
    limits = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_AS, (0, limits[1]))
    try:
        first.generate_batch(4096)
    except MemoryError as error:
        resource.setrlimit(resource.RLIMIT_AS, limits)
        print(held, error)
    del keys
"""


def test_a_batch_asks_for_what_its_keys_hold():
    if not hasattr(ctypes.CDLL(None), "mallinfo2"):
        pytest.skip("needs glibc 2.33")
    names = [private_class(name).__name__ for name in ALL]
    output = subprocess.check_output([sys.executable, "-c", MEASURE, *names], text=True)
    for name, line in zip(names, output.splitlines(), strict=True):
        held, mebibytes = map(int, re.findall(r"\d+", line))
        assert held <= mebibytes * 2**20 / 4096 <= 1.5 * held, name
