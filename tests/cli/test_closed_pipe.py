import errno
import io
import os
import subprocess
import sys
from importlib import import_module

import pytest

from game.errors import BadInputError
from game.storage import subprocess_command

cli = import_module("game.cli.main")


class ClosedOnWindows(io.RawIOBase):
    """A pipe whose reader has gone."""

    broken = True

    def writable(self):
        return True

    def write(self, data):
        if self.broken:
            raise OSError(errno.EINVAL, "Invalid argument")
        return len(data)


def status_into_a_closed_pipe(command, monkeypatch):
    pipe = ClosedOnWindows()
    stream = io.TextIOWrapper(io.BufferedWriter(pipe))
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", stream)
        patch.setattr(cli, "_run", command)
        status = cli.main(["check"])
    pipe.broken = False
    return status


@pytest.mark.parametrize("length", [1, 100_000])
def test_a_pipe_that_closes_as_on_windows_is_quiet(length, monkeypatch, capsys):
    assert status_into_a_closed_pipe(lambda args: print("x" * length), monkeypatch) == 0
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(("error", "status"), [(OSError(errno.EINVAL, "no"), 1), (BadInputError("no"), 2)])
def test_a_closed_pipe_hides_no_other_failure(error, status, monkeypatch, capsys):
    def fail(args):
        print("x")
        raise error

    assert status_into_a_closed_pipe(fail, monkeypatch) == status
    assert capsys.readouterr().err.endswith("no\n")


def test_help_into_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    command, environment = subprocess_command("game")
    environment.pop("PYTHONUNBUFFERED", None)
    result = subprocess.run([*command, "--help"], env=environment, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (0, b"")
