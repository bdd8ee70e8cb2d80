"""The stubs and the documentation match the extension."""

import ast
import inspect
import re
from pathlib import Path

import pytest
from parameter_sets import ALL, key_of, private_class, public_class

import quincunx as qx

PACKAGE = Path(qx.__file__).parent


def declared(stub):
    body = ast.parse((PACKAGE / stub).read_text()).body
    nodes = [node for node in body if isinstance(node, ast.ClassDef | ast.FunctionDef)]
    return {node.name: node for node in nodes if not node.name.startswith("_")}


def check_function(node, function):
    assert function.__doc__, node.name
    arguments = [argument.arg for argument in node.args.args + node.args.kwonlyargs]
    assert [name for name in arguments if name != "cls"] == list(
        inspect.signature(function).parameters
    )


def test_every_name_has_a_stub():
    stubbed = {*declared("_schemes.pyi"), *declared("_toolkit.pyi"), "__version__"}
    assert stubbed == set(qx._quincunx.__all__)


def test_no_public_name_shows_a_private_module():
    assert {"Ring", "Encoding", "load_pem_public_key"} < set(qx.__all__)
    members = [getattr(qx, name) for name in qx.__all__]
    assert {each.__module__ for each in members if not inspect.ismodule(each)} == {"quincunx"}


@pytest.mark.parametrize("name", declared("_schemes.pyi"))
def test_stub_matches(name):
    node, real = declared("_schemes.pyi")[name], getattr(qx, name)
    if isinstance(node, ast.FunctionDef):
        return check_function(node, real)
    assert real.__doc__
    assert [real.__base__.__name__] == ([base.id for base in node.bases] or ["object"])
    methods = {item.name: item for item in node.body if isinstance(item, ast.FunctionDef)}
    own = {key for key in vars(real) if not key.startswith("_") and not hasattr(real.__base__, key)}
    assert own <= set(methods)
    for method, stub in methods.items():
        member = real if method == "__new__" else getattr(real, method)
        if callable(member):
            check_function(stub, member)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_examples_run(page, tmp_path, monkeypatch):
    text = (Path(__file__).parents[3] / page).read_text(encoding="utf-8")
    examples = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    assert examples
    monkeypatch.chdir(tmp_path)
    exec("\n".join(examples), {})  # noqa: S102


@pytest.mark.parametrize("name", ALL)
def test_a_set_has_final_classes_that_only_their_methods_build(name):
    key = key_of(name)
    for made, cls in (key, private_class(name)), (key.public_key(), public_class(name)):
        assert type(made) is cls and cls.__module__ == "quincunx" and cls.__doc__
        with pytest.raises(TypeError):
            cls()
        with pytest.raises(TypeError):
            type("Mine", (cls,), {})
