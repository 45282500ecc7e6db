"""Odd values of flags, and writes that fail, end with a sentence and an exit status."""

import errno
import io
import sys

import pytest

from game.cli import main
from game.errors import RunError
from game.experiments.sweep.journal import Journal


class FullDisk(io.BytesIO):
    name = "out/progress.log"

    def write(self, _data):
        raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize("start", ["x" * 300, "", "\udcff"])
def test_a_start_that_cannot_be_an_id_is_refused_before_joining(capsys, start):
    with pytest.raises(SystemExit, match="2"):
        main(["join", "code", "--bot", "idle", "--start", start])
    assert "--start: should be an id of 1 to 80" in capsys.readouterr().err


def test_the_last_seed_of_a_sweep_must_fit_in_64_bits(capsys):
    words = ["sweep", "duel", "--jobs", "1", "--seed", str(2**64 - 1), "--trials"]
    assert main([*words, "1"]) == 0 and main([*words, "2"]) == 2
    assert f"to {2**64 - 2:,}" in capsys.readouterr().err


def test_an_error_sends_no_control_character_to_the_terminal(capsys):
    assert main(["sweep", "duel", "--wand", "\x1b[2J"]) == 2
    assert '"\\x1b[2J"' in capsys.readouterr().err


@pytest.mark.skipif(sys.platform == "win32", reason="making a link needs a privilege there")
def test_a_loop_of_links_is_named(tmp_path, capsys):
    (tmp_path / "loop").symlink_to("loop")
    assert main(["simulate", str(tmp_path / "loop")]) == 2 and "loop: " in capsys.readouterr().err


def test_a_failed_write_of_a_sweeps_progress_names_the_file():
    with pytest.raises(RunError, match=r"could not write .*progress\.log"):
        Journal(FullDisk(), []).add(0, {0: [1]})


def test_a_failed_write_of_the_result_names_standard_output(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(FullDisk(), write_through=True))
    assert main(["check"]) == 1
    assert "could not write standard output: No space left" in capsys.readouterr().err
