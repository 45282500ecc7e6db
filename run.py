"""Runs Spellforge from a checkout: `python run.py [COMMAND ...]`, or `python run.py test`.

It keeps a private environment in .venv, and needs nothing but Python itself. The tools for tests and Dask are
installed when a command first needs them.
"""

import hashlib
import json
import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# It is written last, so an interrupted install leaves none. Its first line is a digest of the installed
# requirements, and its second line is the path of the Python that made .venv.
STAMP = VENV / "spellforge-installed"
LOG = ROOT / ".venv.log"
LOCK = ROOT / ".venv.lock"
# This is the same Python whether or not a virtual environment is active.
BASE_PYTHON = getattr(sys, "_base_executable", sys.executable)
NEARLY_FULL = 20_000_000  # Bytes.

DISK_FULL = "the disk is full; the install needs about 700 MB, here and in the temporary folder"
# The first matching pattern wins: with no network, pip also says that it found no distribution.
CAUSES = {
    r"Errno (28|122)\]|WinError 112|Disk quota exceeded": DISK_FULL,
    r"Errno 30\]": "the disk is read-only; copy the game to one that is not",
    r"Errno 13\]|WinError (5|32)\]": "a file is write-protected, or a running game has it open",
    r"ensurepip is not|No module named '?(venv|ensurepip)": (
        "this Python has no venv module; on Debian or Ubuntu, install python3-venv"
    ),
    r"ssl module in Python is not available": "this Python has no ssl module, so it cannot download",
    r"CERTIFICATE_VERIFY_FAILED": "the certificate of the package index, or of a proxy, is not trusted",
    r"Could not fetch URL \S+ (?!404)\d\d\d |HTTP error \d+|too many \d+ error responses": (
        "the package index answered with an error; try again later"
    ),
    r"Max retries exceeded|Could not fetch URL \S+ (connection error|timed out)|ReadTimeoutError: "
    r"|ProtocolError: |incomplete-download": "the package index cannot be reached; check the network",
}
# pip logs every file of every release of every package. Those 19 MB are left out of our log.
LINK_LISTING = re.compile("Skipping link|Found link|Link requires a different Python")
NO_WHEEL = (
    r"No matching distribution found for ([\w.-]+)"
    r"|no matching distributions available for your environment:\s+(?:[\d:,T-]{20,}\s+)?([\w.-]+)"
)


class SetupError(Exception):
    """A step of the install failed. The message is the cause."""


def say(message: str) -> None:
    print(f"run.py: {message}", file=sys.stderr, flush=True)


def extra_for(arguments: "list[str]") -> str:
    """Returns the extra of pyproject.toml that this command line needs, or "" if it needs none."""
    if arguments[:1] == ["test"]:
        return "test"
    # argparse also accepts `--scheduler=ADDRESS`, and any abbreviation down to `--sc`.
    flags = (word.partition("=")[0] for word in arguments if word.startswith("--sc"))
    return "cluster" if any("--scheduler".startswith(flag) for flag in flags) else ""


def requirements() -> "tuple[dict[str, list[str]], list[str]]":
    """Returns the packages for the game with each result of `extra_for`, and the packages for MP4 export."""
    import tomllib  # Imported here, so that an older Python gets as far as the version message.

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8-sig"))["project"]
    extras = project["optional-dependencies"] | {"": []}
    return {name: project["dependencies"] + extras[name] for name in ("", "cluster", "test")}, extras["video"]


def cause_in(output: str) -> str:
    """Returns the reason why a step failed, given all that the step printed."""
    for pattern, cause in CAUSES.items():
        if re.search(pattern, output):
            return cause
    missing = re.search(NO_WHEEL, output)
    if missing:
        system = f"Python {platform.python_version()} on {platform.platform()}"
        return f"{missing[1] or missing[2]} has no wheel for {system}; see Systems in README.md"
    if shutil.disk_usage(ROOT).free < NEARLY_FULL:  # venv hides why it could not install pip.
        return DISK_FULL
    errors = re.findall(r"^(?:ERROR|Error): (.+)", output, re.MULTILINE)
    return (errors or output.strip().splitlines()[-1:] or ["it was stopped, and gave no reason"])[0]


def show_progress(text: str) -> None:
    """Rewrites the progress line of a terminal. An empty text clears the line."""
    if sys.stderr.isatty():
        width = shutil.get_terminal_size().columns - 1
        print(f"\r{text[:width]:{width}}\r", end="", file=sys.stderr, flush=True)


def run_step(command: "list[str]") -> None:
    """Runs venv or pip, with its output kept for the log."""
    earlier = LOG.read_bytes()
    output = ""
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as process:
        for raw in process.stdout or ():
            line = raw.decode(errors="replace")
            output += line
            if line.lstrip().startswith(("Collecting", "Downloading", "Installing")):
                show_progress(f"run.py: {line.strip()}")
    show_progress("")
    # Only pip's own log shows whether the index refused the request or has no wheel.
    lines = LOG.read_bytes()[len(earlier) :].decode(errors="replace").splitlines(keepends=True)
    logged = "".join(line for line in lines if not LINK_LISTING.search(line))
    LOG.write_bytes(earlier + (logged or output).encode())
    if process.returncode:
        raise SetupError(cause_in(logged + output))


def install(needs: "list[str]") -> None:
    options = ["--only-binary", ":all:", "--disable-pip-version-check", "--no-input", "--log", str(LOG)]
    run_step([str(PYTHON), "-m", "pip", "install", *options, *needs])


def read_lines(path: Path) -> "list[str]":
    return path.read_text(encoding="utf-8", errors="replace").splitlines() if path.is_file() else []


def python_path() -> str:
    return ascii(os.path.realpath(BASE_PYTHON))


def why_rebuild() -> str:
    """Returns why .venv must be made again, or "" if this Python made it and the install finished."""
    stamp = read_lines(STAMP)
    if not stamp:  # A half-finished install may hold half a package.
        return "making .venv"
    made = dict(line.split(" = ", 1) for line in read_lines(VENV / "pyvenv.cfg") if " = " in line)
    if not (PYTHON.exists() and "home" in made and Path(made["home"]).is_dir()):
        return "the Python that made .venv is gone; making it again"
    if made.get("version") != "{}.{}.{}".format(*sys.version_info):
        return f".venv is for Python {made.get('version')}; making it again for {platform.python_version()}"
    if stamp[1:] not in ([], [python_path()]):  # Release 1 wrote no path.
        return ".venv is for a Python in another place; making it again"
    return ""


@contextmanager
def installing_alone() -> "Iterator[None]":
    """Holds a lock, so that a second run.py waits instead of emptying .venv during an install."""
    with LOCK.open("ab") as file:
        waited = False
        while True:
            try:
                if sys.platform == "win32":
                    import msvcrt

                    msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
                else:
                    import fcntl

                    fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            except (BlockingIOError, PermissionError):
                if not waited:
                    say("waiting for another run.py to finish installing")
                waited = True
                time.sleep(0.2)
            except OSError:  # Some network drives have no locks.
                break
        yield


def prepare(extra: str = "") -> None:
    """Makes .venv match this Python and pyproject.toml, with the packages of `extra`."""
    needs, video = requirements()
    # Earlier releases always installed the extra "test", and stored the same digest for it.
    digests = {name: hashlib.sha256(json.dumps([needs[name], video]).encode()).hexdigest() for name in needs}

    def has(wanted: str) -> bool:
        enough = [digests[name] for name in needs if set(needs[name]) >= set(needs[wanted])]
        return not why_rebuild() and read_lines(STAMP)[0] in enough

    if has(extra):
        return
    with installing_alone():
        if has(extra):
            return
        LOG.write_bytes(b"")
        if has(""):  # The stamp stays, so that the game still starts if this install fails.
            say(f'adding the extra "{extra}" to .venv (once; log: {LOG})')
            install(needs[extra])
        else:
            install_game(needs[extra], video)
        STAMP.write_text(f"{digests[extra]}\n{python_path()}\n", encoding="ascii")


def site_packages() -> Path:
    return Path(sysconfig.get_path("purelib", "venv", {"base": str(VENV)}))


def make_game_importable() -> None:
    """Lets any program in .venv import `game` from any folder. A Dask worker needs that."""
    folder = site_packages()
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "spellforge.pth").write_text(f"{os.path.relpath(ROOT, folder)}\n", encoding="ascii")


def install_game(needs: "list[str]", video: "list[str]") -> None:
    rebuild = why_rebuild()
    say(f"{rebuild or 'the dependencies changed; updating .venv'} (a minute or two, once; log: {LOG})")
    STAMP.unlink(missing_ok=True)
    if rebuild:
        run_step([BASE_PYTHON, "-m", "venv", "--clear", str(VENV)])
    install(needs)
    make_game_importable()
    try:
        install(video)
    except SetupError as error:
        say(f"going on without MP4 export: {error}")
        say(f"to try for it again: {PYTHON} -m pip install --only-binary :all: av")


def run_to_its_end(command: "list[str]") -> int:
    """Returns the command's exit code. Ctrl+C reaches the command too, which may then need time to save."""
    child = subprocess.Popen(command)
    while True:
        with suppress(KeyboardInterrupt):
            return child.wait()


def main(arguments: "list[str]") -> int:
    if tuple(sys.version_info) < (3, 11):
        say(f"Spellforge needs Python 3.11 or later; this is {sys.version.split()[0]}")
        return 1
    try:
        prepare(extra_for(arguments))
    except SetupError as error:
        say(f"could not set up .venv: {error}")
        say(f"the full log is in {LOG}")
        return 1
    except OSError as error:
        cause = cause_in(str(error))
        say(f"could not set up .venv: {cause}" + ("" if cause == str(error) else f" ({error})"))
        return 1
    except (ValueError, KeyError) as error:
        say(f"could not read the dependencies in {ROOT / 'pyproject.toml'}: {error}")
        return 1
    paths = [str(ROOT), *filter(None, [os.environ.get("PYTHONPATH")])]
    os.environ["PYTHONPATH"] = os.pathsep.join(paths)
    if arguments[:1] == ["test"]:
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", *arguments[1:]]
    else:
        # With -P, a folder named `game` in the current directory is not imported instead of ours.
        command = [str(PYTHON), "-P", "-m", "game", *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    return run_to_its_end(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
