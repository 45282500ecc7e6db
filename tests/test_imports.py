from tests.scenes import python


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
