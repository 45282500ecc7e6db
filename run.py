"""Runs Spellforge from a checkout: `python run.py [COMMAND ...]`, or `python run.py test`.

Keeps a private environment in .venv, and needs nothing but Python itself.
"""

import hashlib
import json
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Written last, so an interrupted install leaves none. It holds a digest of what was installed.
STAMP = VENV / "spellforge-installed"
EXTRAS = ("video", "test")


def say(message: str) -> None:
    print(f"run.py: {message}", file=sys.stderr, flush=True)


def requirements() -> "list[str]":
    import tomllib  # Here, so that an older Python gets as far as the version message.

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8-sig"))["project"]
    extras = project["optional-dependencies"]
    return [*project["dependencies"], *(need for extra in EXTRAS for need in extras[extra])]


def prepare() -> None:
    """Makes .venv match pyproject.toml."""
    needs = requirements()
    digest = hashlib.sha256(json.dumps(needs).encode()).hexdigest()
    if STAMP.exists() and PYTHON.exists():
        if STAMP.read_text(encoding="ascii", errors="replace") == digest:
            return
        say("the dependencies changed; updating .venv")
        STAMP.unlink()
    else:
        say("making .venv and installing into it; this takes a minute or two, once")
        # A half-finished install may hold half a package, so start from nothing.
        subprocess.run([sys.executable, "-m", "venv", "--clear", str(VENV)], check=True, stdout=sys.stderr)
    pip = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check"]
    subprocess.run([*pip, *needs], check=True, stdout=sys.stderr)
    STAMP.write_text(digest, encoding="ascii")


def main(arguments: "list[str]") -> int:
    if tuple(sys.version_info) < (3, 11):
        say(f"Spellforge needs Python 3.11 or later; this is {sys.version.split()[0]}")
        return 1
    try:
        prepare()
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        say(f"could not set up .venv ({error})")
        say("check the network and, on Debian or Ubuntu, that python3-venv is installed; then run this again")
        return 1
    paths = [str(ROOT), *filter(None, [os.environ.get("PYTHONPATH")])]
    os.environ["PYTHONPATH"] = os.pathsep.join(paths)
    if arguments[:1] == ["test"]:
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", *arguments[1:]]
    else:
        # -P keeps a folder named `game` in the current directory from standing in for ours.
        command = [str(PYTHON), "-P", "-m", "game", *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
