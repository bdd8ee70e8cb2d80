"""The toolkit's stubs match the extension, and all that is public has a docstring."""

import ast
import inspect
from pathlib import Path

import pytest

import quincunx as qx

STUB = ast.parse(Path(qx.__file__).with_name("_toolkit.pyi").read_text())
CLASSES = {node.name: node for node in STUB.body if isinstance(node, ast.ClassDef)}


def public(names):
    return {name for name in names if not name.startswith("_")}


@pytest.mark.parametrize("name", sorted(public(CLASSES)))
def test_stub_matches(name):
    real, node = getattr(qx, name), CLASSES[name]
    body = node.body + [item for base in node.bases for item in CLASSES[base.id].body]
    stubs = {item.name: item.args for item in reversed(body) if isinstance(item, ast.FunctionDef)}
    assert real.__doc__ and public(stubs) == public(vars(real))
    for method in public(stubs) | (stubs.keys() & {"__new__"}):
        member = real if method == "__new__" else getattr(real, method)
        assert member.__doc__, method
        if callable(member):
            stub = stubs[method]
            arguments = [each.arg for each in [*stub.args, stub.vararg, *stub.kwonlyargs] if each]
            expected = [argument for argument in arguments if argument != "cls"]
            assert list(inspect.signature(member).parameters) == expected
