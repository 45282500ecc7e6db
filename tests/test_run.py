"""run.py, with a small script standing in for venv and pip."""

import hashlib
import json
import site
import subprocess
import sys
import threading
from unittest.mock import Mock

import pytest

import run
from game.cli.arguments import parser

PROJECT = """[project]
dependencies = ["{}"]
optional-dependencies = {{ video = ["av"], cluster = ["dask"], test = ["dask", "pytest"] }}
"""
NOT_FOUND = "ERROR: No matching distribution found for {}<99,>=1"


class Checkout:
    """Records each step. If a command contains a key of `failures`, it prints that key's value and fails."""

    def __init__(self, root):
        self.root, self.steps, self.failures, self.installed = root, [], {}, set()
        self._popen = subprocess.Popen
        self.need("numba")

    def need(self, package):
        (self.root / "pyproject.toml").write_text(PROJECT.format(package))

    def popen(self, command, **options):
        if "-m" not in command:  # `platform` asks about the system.
            return self._popen(command, **options)
        self.installed |= {"dask", "pytest"} & set(command)
        self.steps.append("av" if "av" in command else command[2])
        if command[2] == "venv":
            run.VENV.mkdir(exist_ok=True)
            run.PYTHON.touch()
            (self.root / "base").mkdir(exist_ok=True)
            version = "{}.{}.{}".format(*sys.version_info)
            (run.VENV / "pyvenv.cfg").write_text(f"home = {self.root / 'base'}\nversion = {version}\n")
        else:
            assert "--only-binary :all:" in " ".join(command)
        failure = next((text for word, text in self.failures.items() if word in command), None)
        script = f"print('Collecting chatter'); raise SystemExit({json.dumps(failure) if failure else 0})"
        return self._popen([sys.executable, "-S", "-c", script], **options)


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    for name in ("VENV", "STAMP", "LOG", "LOCK"):
        monkeypatch.setattr(run, name, tmp_path / getattr(run, name).relative_to(run.ROOT))
    monkeypatch.setattr(run, "PYTHON", run.VENV / "python")
    monkeypatch.setattr(run, "ROOT", tmp_path)
    checkout = Checkout(tmp_path)
    monkeypatch.setattr(subprocess, "Popen", checkout.popen)
    return checkout


def test_it_installs_once_and_again_when_the_dependencies_change(checkout, capsys):
    run.prepare()
    run.prepare()
    assert checkout.steps == ["venv", "pip", "av"]
    (line,) = capsys.readouterr().err.splitlines()
    assert "making .venv" in line and str(run.LOG) in line
    assert "chatter" in run.LOG.read_text()
    checkout.need("numba>=2")
    run.prepare()
    assert checkout.steps[3:] == ["pip", "av"]


def test_a_program_in_the_environment_finds_the_game_from_any_folder(checkout, monkeypatch):
    run.prepare()
    monkeypatch.setattr(sys, "path", [])
    site.addsitedir(str(run.site_packages()))
    assert str(checkout.root) in sys.path


def test_it_starts_again_after_an_interrupted_install(checkout):
    checkout.failures["numba"] = "Killed"
    assert run.main([]) == 1
    checkout.failures.clear()
    run.prepare()
    assert checkout.steps == ["venv", "pip", "venv", "pip", "av"]


@pytest.mark.parametrize("change", ["version", "path", "base gone", "link dangles"])
def test_it_makes_the_environment_again_when_its_python_has_changed(change, checkout, monkeypatch):
    run.prepare()
    if change == "version":
        monkeypatch.setattr(sys, "version_info", (3, 99, 0))
    elif change == "path":
        monkeypatch.setattr(run, "BASE_PYTHON", "elsewhere")
    elif change == "base gone":
        (checkout.root / "base").rmdir()
    else:
        run.PYTHON.unlink()
    run.prepare()
    run.prepare()
    assert checkout.steps == ["venv", "pip", "av"] * 2


def test_an_environment_of_release_1_is_updated_and_not_emptied(checkout):
    run.prepare()
    run.STAMP.write_text("0" * 64)
    run.prepare()
    assert checkout.steps[3:] == ["pip", "av"]


def test_an_environment_that_was_made_with_every_extra_needs_no_install(checkout):
    run.prepare()
    digest = hashlib.sha256(b'[["numba", "dask", "pytest"], ["av"]]').hexdigest()
    run.STAMP.write_text(f"{digest}\n{run.python_path()}\n")
    for extra in ("", "cluster", "test"):
        run.prepare(extra)
    assert checkout.steps[3:] == []


def test_each_extra_is_installed_once_when_a_command_first_needs_it(checkout, monkeypatch):
    monkeypatch.setattr(run, "os", Mock(environ={}, path=run.os.path, pathsep=":"))
    monkeypatch.setattr(run, "run_to_its_end", Mock())
    for words, installed in [("bench --scene run", ""), ("wands --sch=x", "dask"), ("test", "dask pytest")]:
        run.main(words.split())
        assert checkout.installed == set(installed.split())
    for words in ("", "sweep duel --scheduler x", "test"):
        run.main(words.split())
    assert checkout.steps == ["venv", "pip", "av", "pip", "pip"]


def test_on_windows_ctrl_c_leaves_the_game_time_to_save_and_its_exit_code_is_passed_on(checkout, monkeypatch):
    run.prepare()
    monkeypatch.setattr(run, "os", Mock(environ={}, path=run.os.path, pathsep=";"))
    run.os.name = "nt"
    game = Mock(wait=Mock(side_effect=[KeyboardInterrupt, KeyboardInterrupt, 3]))
    monkeypatch.setattr(subprocess, "Popen", lambda _command: game)
    assert run.main(["serve"]) == 3
    assert {name for name, *_arguments in game.method_calls} == {"wait"}


@pytest.mark.parametrize("flag", ["--scheduler x", "--scheduler=x", "--sc x", "--sched=x"])
def test_every_spelling_of_the_scheduler_flag_asks_for_dask(flag):
    words = ["sweep", "duel", *flag.split()]
    assert (parser().parse_args(words).scheduler, run.extra_for(words)) == ("x", "cluster")


def test_the_game_still_starts_after_an_extra_fails_to_install(checkout):
    run.prepare()
    checkout.failures["pytest"] = "Max retries exceeded"
    assert run.main(["test"]) == 1
    run.prepare()
    assert checkout.steps[3:] == ["pip"]


def test_without_video_it_says_so_once_and_goes_on(checkout, capsys):
    checkout.failures["av"] = NOT_FOUND.format("av")
    run.prepare()
    assert "without MP4 export: av has no wheel" in capsys.readouterr().err
    run.prepare()
    assert (checkout.steps, capsys.readouterr().err) == (["venv", "pip", "av"], "")


def test_a_second_start_waits_for_the_first_install_and_does_not_repeat_it(checkout, monkeypatch):
    waiting, second = threading.Event(), threading.Thread(target=run.prepare)
    install = run.install

    def install_as_another_starts(needs):
        if second.ident is None:
            second.start()
            assert waiting.wait(10)
        install(needs)

    monkeypatch.setattr(run, "say", lambda message: waiting.set() if "waiting" in message else None)
    monkeypatch.setattr(run, "install", install_as_another_starts)
    run.prepare()
    second.join()
    assert checkout.steps == ["venv", "pip", "av"]


@pytest.mark.parametrize(
    ("word", "output", "cause"),
    [
        ("numba", NOT_FOUND.format("numba"), "numba has no wheel for Python 3."),
        ("numba", "Could not fetch URL x/: 404 Client Error\n" + NOT_FOUND.format("numba"), "no wheel"),
        ("numba", "Could not fetch URL x/: connection error\n" + NOT_FOUND.format("numba"), "the network"),
        ("numba", "Could not fetch URL x/: 403 Client Error\n" + NOT_FOUND.format("numba"), "with an error"),
        ("numba", "Max retries exceeded [SSL: CERTIFICATE_VERIFY_FAILED]", "is not trusted"),
        ("numba", "OSError: [Errno 28] No space left on device", "the disk is full"),
        ("numba", "ERROR: something new\nmore", "something new"),
        ("venv", "Error: [Errno 30] Read-only file system", "read-only"),
        ("venv", "not created successfully because ensurepip is not\navailable", "python3-venv"),
    ],
)
def test_a_failure_gets_its_true_cause_and_the_name_of_the_log(word, output, cause, checkout, capsys):
    checkout.failures[word] = output
    assert run.main([]) == 1
    _, reason, log = capsys.readouterr().err.splitlines()
    assert cause in reason and ("network" in reason) == ("network" in cause)
    assert str(run.LOG) in log and output in run.LOG.read_text()
