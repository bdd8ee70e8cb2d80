"""Lists a package's names and signatures, from its stubs and its Python files.

The package's own tests check that the stubs match the extension module.
"""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path


def describe(node: ast.stmt) -> Iterator[str]:
    """A definition, without its prose and its function bodies."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        decorators = "".join(f"@{ast.unparse(item)} " for item in node.decorator_list)
        if isinstance(node, ast.FunctionDef):
            returns = ast.unparse(node.returns) if node.returns else "?"
            yield f"{decorators}def {node.name}({ast.unparse(node.args)}) -> {returns}"
        else:
            bases = ", ".join(ast.unparse(base) for base in [*node.bases, *node.keywords])
            yield f"{decorators}class {node.name}({bases})".removesuffix("()")
            yield from (f"    {line}" for member in node.body for line in describe(member))
    elif isinstance(node, ast.Assign | ast.AnnAssign):
        yield ast.unparse(node)
    elif isinstance(node, ast.If) and ast.unparse(node.test) == "not _typing.TYPE_CHECKING":
        pass  # Type checkers do not see it, so it declares nothing.
    elif isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        yield from (line for member in node.body for line in describe(member))
    elif not isinstance(node, ast.Expr | ast.Import | ast.ImportFrom | ast.Pass):
        raise SystemExit(f"cannot list `{ast.unparse(node)}`; expected a definition or an import")


def exports(module: ast.Module) -> Iterator[str]:
    """The imports by which `__init__.py` makes names public."""
    for node in module.body:
        if isinstance(node, ast.ImportFrom):
            yield from (f"export {alias.asname or alias.name}" for alias in node.names)


def main() -> None:
    package = Path(sys.argv[1])
    files = [*package.glob("*.py"), *package.glob("*.pyi")]
    modules = {file.name: ast.parse(file.read_text("utf-8")) for file in files}
    print(*sorted(exports(modules["__init__.py"])), sep="\n")
    definitions = [list(describe(node)) for module in modules.values() for node in module.body]
    # Sorted, so that a definition may move from one file to another.
    for lines in sorted(filter(None, definitions)):
        print("", *lines, sep="\n")


if __name__ == "__main__":
    main()
