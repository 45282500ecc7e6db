"""run.py, with the venv and pip commands noted instead of run."""

import subprocess

import pytest

import run

PROJECT = (
    '[project]\ndependencies = ["{}"]\n[project.optional-dependencies]\nvideo = ["av"]\ntest = ["pytest"]\n'
)


@pytest.fixture
def calls(tmp_path, monkeypatch):
    venv, noted = tmp_path / ".venv", []
    for name, path in {
        "ROOT": tmp_path,
        "VENV": venv,
        "PYTHON": venv / "python",
        "STAMP": venv / "stamp",
    }.items():
        monkeypatch.setattr(run, name, path)
    (tmp_path / "pyproject.toml").write_text(PROJECT.format("numpy"))

    def note(command, **_):
        noted.append(command[2])
        venv.mkdir(exist_ok=True)
        run.PYTHON.touch()
        if "broken" in command:
            raise subprocess.CalledProcessError(1, "pip")

    monkeypatch.setattr(subprocess, "run", note)
    return noted


def test_it_installs_once_and_again_when_the_dependencies_change(calls, tmp_path, capsys):
    run.prepare()
    run.prepare()
    assert calls == ["venv", "pip"]
    assert "making .venv" in capsys.readouterr().err
    (tmp_path / "pyproject.toml").write_text(PROJECT.format("numpy>=2"))
    run.prepare()
    assert calls == ["venv", "pip", "pip"]


def test_it_starts_again_after_an_interrupted_install(calls, tmp_path):
    (tmp_path / "pyproject.toml").write_text(PROJECT.format("broken"))
    assert run.main([]) == 1
    (tmp_path / "pyproject.toml").write_text(PROJECT.format("numpy"))
    run.prepare()
    assert calls == ["venv", "pip", "venv", "pip"]
