import errno
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from game import storage
from game.errors import RunError
from game.storage import locked, replacing, write_atomically

WRITER = """
import sys
from pathlib import Path
from game.storage import locked, replacing
with locked(Path(sys.argv[1], "..", "shared")), replacing(Path(sys.argv[1], "theirs.json")) as scratch:
    scratch.write_text("new")
    print("writing", flush=True)
    input()
"""


def names(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "files").mkdir()
    (tmp_path / "files" / "theirs.json").write_text("old")
    return tmp_path / "files"


@pytest.fixture
def writer(folder):
    """Another process, in the middle of a write."""
    command, environment = [sys.executable, "-c", WRITER, str(folder)], storage.subprocess_command("")[1]
    with subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline().strip() == b"writing"
        yield process
        process.kill()


def test_the_next_write_removes_only_what_a_killed_writer_left(folder, writer):
    writer.kill()
    writer.wait()
    assert len(names(folder)) == 3
    users = [".spellforge-0123456789ab.tmp.json", ".spellforge-notes.lock", ".spellforge-notes.tmp", "a.tmp"]
    for name in users:
        (folder / name).touch()
        os.utime(folder / name, (0, 0))
    write_atomically(folder / "ours.json", b"1")
    assert names(folder) == [*users, "ours.json", "theirs.json"]
    assert (folder / "theirs.json").read_text() == "old"


def test_a_live_writer_keeps_its_scratch_file_however_old(folder, writer):
    for path in folder.iterdir():
        os.utime(path, (0, 0))
    write_atomically(folder / "ours.json", b"1")
    writer.communicate(b"\n")
    assert (folder / "theirs.json").read_text() == "new"
    assert names(folder) == ["ours.json", "theirs.json"]


def test_a_write_does_not_disturb_another_write_in_the_same_process(folder):
    with replacing(folder / "theirs.json") as scratch:
        scratch.write_text("new")
        write_atomically(folder / "ours.json", b"1")
    assert (folder / "theirs.json").read_text() == "new"


def test_a_lock_keeps_others_out_until_its_process_dies(tmp_path, writer, monkeypatch):
    monkeypatch.setattr(storage, "_LOCK_WAIT", 0.05)
    with pytest.raises(RunError, match="shared: another Spellforge"), locked(tmp_path / "shared"):
        pass
    writer.kill()
    writer.wait()
    with locked(tmp_path / "shared"):
        pass


def test_a_missing_folder_is_reported_and_not_made(tmp_path):
    with pytest.raises(RunError, match="there is no folder"), replacing(tmp_path / "none" / "x.gif"):
        pass
    assert names(tmp_path) == []


@pytest.mark.parametrize("held_for", [0.9, 1.5])
def test_a_save_waits_about_a_second_for_a_file_that_is_held_open(held_for, folder, monkeypatch):
    waits, replace = [], Path.replace

    def refuse_while_held(scratch, target):
        if sum(waits) < held_for:
            raise PermissionError(13, "Access is denied")
        return replace(scratch, target)

    monkeypatch.setattr(time, "sleep", waits.append)
    monkeypatch.setattr(Path, "replace", refuse_while_held)
    if held_for < 1:
        write_atomically(folder / "theirs.json", b"new")
    else:
        with pytest.raises(RunError, match=r"theirs\.json: Access is denied"):
            write_atomically(folder / "theirs.json", b"new")
    assert (folder / "theirs.json").read_text() == ("new" if held_for < 1 else "old")
    assert names(folder) == ["theirs.json"]


@pytest.mark.parametrize("code", [errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP])
def test_a_drive_with_no_locks_is_written_to_and_a_running_writer_keeps_its_file(tmp_path, monkeypatch, code):
    def refuse(*_):
        raise OSError(code, "not on this drive")

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", refuse)
    monkeypatch.setattr("os.fsync", refuse)
    monkeypatch.setattr("shutil.copymode", refuse)
    with locked(tmp_path / "slow"), replacing(tmp_path / "slow") as scratch:
        scratch.write_bytes(b"slow")
        storage.write_atomically(tmp_path / "quick", b"quick")
    assert [(tmp_path / name).read_bytes() for name in ("slow", "quick")] == [b"slow", b"quick"]
