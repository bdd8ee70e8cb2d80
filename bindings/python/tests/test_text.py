"""Text and pointers have buffers too, whose bytes are not what the caller sees."""

import array
import ctypes
import io
import sys
import types

import numpy as np
import pytest
from parameter_sets import key_of

import quincunx as qx

WIDE = "w" if sys.version_info >= (3, 13) else "u"
REFUSED = {
    "str": "alice",
    "numpy str": np.array(["bob", "alice"])[1],
    "empty numpy str": np.str_(""),
    "view of numpy str": memoryview(np.str_("alice")),
    "numpy text array": np.array(["alice"]),
    "numpy text scalar array": np.array("alice", ">U8"),
    "numpy text field": np.zeros(2, [("id", "u1"), ("name", "U3")]),
    "array": array.array(WIDE, "alice"),
    "ctypes text": ctypes.create_unicode_buffer("alice"),
    "ctypes character": ctypes.c_wchar("a"),
    "ctypes text pointer": ctypes.c_wchar_p("alice"),
    "ctypes bytes pointer": ctypes.c_char_p(b"alice"),
    "ctypes pointer": ctypes.pointer(ctypes.c_char(b"a")),
    "ctypes void pointer": ctypes.c_void_p(8),
    "ctypes function": ctypes.CFUNCTYPE(None)(print),
    "ctypes object": ctypes.py_object(b"alice"),
    "numpy objects": np.array([b"alice"], object),
}


def calls_that_take_bytes():
    master, signer, kem = key_of("IBE2048"), key_of("MLDSA44"), key_of("MLKEM512")
    public = signer.public_key()
    return [
        master.extract,
        master.public_key().encapsulate,
        signer.sign,
        signer.sign_mu,
        signer.from_seed_bytes,
        public.from_public_bytes,
        kem.decapsulate,
        qx.MLDSAMuHasher(public).update,
        qx.load_private_key,
        qx.newhope_respond,
        qx.Rng,
        qx.Ring(4, 17).poly_from_bytes,
        qx.Trapdoor.from_bytes,
        lambda value: signer.sign(b"", value),
        lambda value: signer.sign_batch([value]),
        lambda value: signer.sign_file(types.SimpleNamespace(read=lambda _: value)),
        lambda value: signer.private_bytes(None, None, qx.BestAvailableEncryption(value)),
        lambda value: public.verify(b"", value),
        lambda value: public.verify_file(value, io.BytesIO()),
        lambda value: public.verify_batch([(public, b"", value)]),
        lambda value: kem.public_key().encapsulate_batch([value]),
    ]


@pytest.mark.parametrize("name", REFUSED)
def test_it_is_refused_wherever_bytes_are_taken(name):
    for call in calls_that_take_bytes():
        with pytest.raises(TypeError, match="bytes|text mode"):
            call(REFUSED[name])


@pytest.mark.parametrize(
    "data",
    [
        np.bytes_(b"alice"),
        np.array([b"alice"]),
        np.arange(6, dtype=np.complex64)[::2],
        np.ones(2, [("uwOPZz", "u1"), ("X", ">i4")]),
        np.zeros((0, 3)),
        ctypes.c_uint32(7),
        ctypes.create_string_buffer(b"alice"),
    ],
    ids=lambda data: type(data).__name__,
)
def test_other_items_pass_as_their_bytes(data):
    assert key_of("IBE2048").extract(data).identity == memoryview(data).tobytes()


def test_a_long_buffer_is_copied_whole():
    data, key = np.arange(2**22 + 5, dtype=np.uint32), key_of("MLDSA44")
    assert key.sign(data, deterministic=True) == key.sign(data.tobytes(), deterministic=True)
