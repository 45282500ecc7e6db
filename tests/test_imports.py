import ast
from graphlib import TopologicalSorter

from tests.scenes import TESTS, python

ROOT = TESTS.parent


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom):
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def test_no_modules_import_each_other_even_for_types():
    paths = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts): path
        for path in (ROOT / "game").rglob("*.py")
        if path.stem != "__init__"
    }
    graph = {name: set(imports_of(path)) & set(paths) for name, path in paths.items()}
    order = list(TopologicalSorter(graph).static_order())
    assert order.index("game.sim.state.state") < order.index("game.sim.world")


def test_recording_and_verifying_import_no_pygame(tmp_path):
    script = f"""
import sys
from game.cli import main
assert main(["simulate", "tests/scenarios/homing-arc.json", "--record", {str(tmp_path / "it")!r}]) == 0
assert main(["replay", {str(tmp_path / "it")!r}, "--verify"]) == 0
assert "pygame" not in sys.modules
"""
    result = python("-c", script)
    assert result.returncode == 0, result.stderr
