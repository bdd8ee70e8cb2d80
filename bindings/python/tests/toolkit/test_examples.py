"""The attribute-based and hierarchical encryption of `examples/`."""

import itertools
import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

import quincunx as qx

EXAMPLES = Path(__file__).parents[2] / "examples"
MESSAGE = bytes(range(32))
abe = SimpleNamespace(**runpy.run_path(EXAMPLES / "attribute_based.py"))
hibe = SimpleNamespace(**runpy.run_path(EXAMPLES / "hierarchical_ibe.py"))


def assert_secure(master):
    ring = master.ring
    estimates = [master.estimate_key_recovery(), master.estimate_forgery()]
    assert min(each.bits for each in [*estimates, qx.estimate.lwe(ring.n, ring.q, 3.2)]) >= 100


def test_a_key_opens_exactly_what_its_policy_allows():
    policy = ("or", ("and", 0, ("not", 1)), ("and", 2, 3))
    public, master = abe.set_up(4, 2)
    assert_secure(master)
    key = abe.make_key(public, master, policy)
    for a, b, c, d in itertools.product([0, 1], repeat=4):
        opened = public.decrypt(policy, key, public.encrypt([a, b, c, d], MESSAGE))
        assert opened == (MESSAGE if (a and not b) or (c and d) else None)
    assert abe.make_key(public, master, policy) == key
    for wrong in ("xor", 0, 1), ("and", 0), -1:
        with pytest.raises(ValueError, match="no policy"):
            abe.make_key(public, master, wrong)
    with pytest.raises(ValueError, match="3 deep"):
        abe.make_key(public, master, ("and", policy, 0))


def test_a_policy_of_32_attributes():
    level = list(range(32))
    for gate in "or", "and", "and", "and", "and":
        level = [(gate, left, right) for left, right in zip(level[::2], level[1::2], strict=True)]
    public, master = abe.set_up(32, 5)
    assert_secure(master)
    key = abe.make_key(public, master, level[0])
    for attributes, expected in ([1, 0] * 16, MESSAGE), ([1] * 30 + [0, 0], None):
        assert public.decrypt(level[0], key, public.encrypt(attributes, MESSAGE)) == expected


def test_the_attribute_based_example_is_short():
    assert len((EXAMPLES / "attribute_based.py").read_text().splitlines()) <= 120


def test_a_users_key_opens_only_what_is_sent_to_that_user_of_that_domain():
    public, master = hibe.set_up()
    assert_secure(master)
    names = list(itertools.product([b"a.example", b"b.example"], [b"alice", b"bob"]))
    domains = {domain: hibe.domain_key(public, master, domain) for domain, _ in names[::2]}
    keys = [hibe.user_key(public, domains[domain], user) for domain, user in names]
    assert hibe.user_key(public, hibe.domain_key(public, master, names[0][0]), b"alice") == keys[0]
    for i, name in enumerate(names):
        sent = public.encrypt(*name, MESSAGE)
        assert [hibe.decrypt(key, sent) for key in keys] == [
            MESSAGE if j == i else None for j in range(4)
        ]
