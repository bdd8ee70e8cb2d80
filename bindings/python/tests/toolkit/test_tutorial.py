"""The tutorial's code runs, and its assertions hold."""

import re
import runpy
from pathlib import Path

TUTORIAL = Path(__file__).resolve().parents[4] / "docs/tutorial.md"


def test_tutorial(tmp_path, monkeypatch):
    blocks = re.findall(r"```python\n(.*?)```", TUTORIAL.read_text("utf-8"), re.DOTALL)
    assert len(blocks) == 7
    monkeypatch.chdir(tmp_path)
    Path("tutorial.py").write_text("\n".join(blocks), "utf-8")
    runpy.run_path("tutorial.py")
    assert Path("gaussian.png").read_bytes().startswith(b"\x89PNG")
