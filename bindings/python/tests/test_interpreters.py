"""Python's exit, its subinterpreters, and its free-threaded build."""

import os
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor

import pytest
from parameter_sets import key_of

import quincunx as qx

# A daemon thread is inside the call, and wants the GIL back while the interpreter shuts down.
EXIT = """
import sys, threading, time
import quincunx as qx

key, inside = qx.MLDSA44PrivateKey.generate(), threading.Event()
public, ring = key.public_key(), qx.Ring(4, 17)

def stay(*_, sleep=time.sleep, **__):
    inside.set()
    while True:
        sleep(0.001)

def again(call):
    call()
    inside.set()
    while True:
        call()

def items():
    yield stay()

class Slow:
    read = __index__ = __float__ = __array__ = stay

class Garbage(bytes):
    __del__ = stay

class Lingering:
    def __del__(self, sleep=time.sleep):
        sleep(0.05)

sys.modules["lingering"] = Lingering()
threading.Thread(target=eval, args=(sys.argv[1], dict(globals())), daemon=True).start()
assert inside.wait(60)
"""

SUBINTERPRETER = """
import sys
if sys.version_info >= (3, 13):
    import _interpreters as interpreters
    other = interpreters.create("legacy")
else:
    import _xxsubinterpreters as interpreters
    other = interpreters.create(isolated=False)
exec(sys.argv[1])
interpreters.run_string(other, '''
try:
    import quincunx
except ImportError as error:
    print(error, flush=True)
''')
interpreters.destroy(other)
import quincunx
print(len(quincunx.MLKEM512PrivateKey.generate().public_key().encapsulate().shared_secret))
"""


def run(*arguments):
    command = [sys.executable, "-c", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.mark.parametrize(
    "call",
    [
        "key.sign_file(Slow())",
        "public.verify_file(key.sign(b''), Slow())",
        "key.sign_batch(items())",
        "public.verify_batch(items())",
        "key.sign_batch(Garbage() for _ in range(2))",
        "key.generate_batch(Slow())",
        "qx.Poly.inner_product(items(), [])",
        "ring.gaussian(Slow())",
        "ring(Slow())",
        "again(lambda: key.sign(b''))",
    ],
)
def test_python_exits_while_a_daemon_thread_is_in_a_call(call):
    assert run(EXIT, call) == ""


@pytest.mark.parametrize("first", ["pass", "import quincunx"])
def test_a_subinterpreter_is_refused_at_import(first):
    refusal, length = run(SUBINTERPRETER, first).splitlines()
    assert "cannot be imported in a subinterpreter" in refusal and length == "32"


def test_the_main_interpreter_imports_it_again():
    code = """
import sys, quincunx
del sys.modules["quincunx"], sys.modules["quincunx._quincunx"]
import quincunx
print(quincunx.Ring(4, 17))
"""
    assert run(code) == "Ring(4, 17)\n"


def test_a_free_threaded_python_keeps_its_gil_off():
    if not (sysconfig.get_config_var("Py_GIL_DISABLED") or os.getenv("QUINCUNX_EXPECT_NO_GIL")):
        pytest.skip("needs a free-threaded Python")
    assert not sys._is_gil_enabled()


def test_threads_share_keys_and_trapdoors():
    kem, signer = qx.MLKEM768PrivateKey.generate(), key_of("Falcon512")
    trapdoor, rng = qx.Trapdoor.generate(qx.Ring(64, 2**30)), qx.Rng(bytes(32))

    def use(index):
        secret, ciphertext = kem.public_key().encapsulate()
        message, u = str(index).encode(), trapdoor.ring.uniform(rng)
        claim = signer.public_key(), signer.sign(message), message
        return (
            kem.decapsulate(ciphertext) == secret
            and qx.Falcon512PublicKey.verify_batch([claim]) == [True]
            and trapdoor.public_row().apply(trapdoor.preimage(u, rng)) == u
        )

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(use, range(200))) == [True] * 200
