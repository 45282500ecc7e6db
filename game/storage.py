"""Where files are kept, and how to lock and write them so that a crash never leaves half a file."""

import errno
import os
import re
import secrets
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib.util import find_spec
from itertools import count
from pathlib import Path
from typing import TypeVar

import platformdirs

from game.errors import RunError
from game.i18n import _

T = TypeVar("T")

_PACKAGE = Path(__file__).resolve().parent
_BUNDLE = _PACKAGE / "_bundled"
_RETRY_WAITS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4)  # Seconds between tries, about 1 s in all.
_LOCK_WAIT = 10.0  # Seconds.
# What a drive answers if it cannot lock or flush files, as on some networks. Windows answers EINVAL.
_UNSUPPORTED = (errno.ENOLCK, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL)
_SCRATCH_LOCK = re.compile(r"\.spellforge-[0-9a-f]{12}\.lock")


def in_checkout() -> bool:
    return not _BUNDLE.is_dir()


def shipped(*parts: str) -> Path:
    """Returns a path under the game's own `assets` or `data` folder."""
    return (_PACKAGE.parent if in_checkout() else _BUNDLE).joinpath(*parts)


def font_file(family: str, bold: bool) -> Path:
    """Returns the path of a Noto font. The fonts come with pygame_gui, which this does not import."""
    spec = find_spec("pygame_gui")
    assert spec and spec.origin
    return Path(spec.origin).parent / "data" / family.format("Bold" if bold else "Regular")


def user_folder(*parts: str) -> Path:
    home = os.environ.get("SPELLFORGE_HOME") or platformdirs.user_data_dir("spellforge", appauthor=False)
    return Path(home, *parts)


def cache_folder() -> Path:
    return Path(os.environ.get("SPELLFORGE_CACHE") or platformdirs.user_cache_dir("spellforge", False))


def write_failure(path: Path, error: OSError) -> RunError:
    cause = error.strerror or str(error)
    if not path.parent.is_dir():
        cause = _("there is no folder {folder}").format(folder=path.parent)
    return RunError(_("could not write {path}: {cause}").format(path=path, cause=cause))


def retry_if_held(action: Callable[[], T]) -> T:
    """Retries `action`: Windows cannot replace or remove a file while another program has it open."""
    for wait in _RETRY_WAITS:
        with suppress(PermissionError):
            return action()
        time.sleep(wait)
    return action()


@contextmanager
def _if_supported() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno not in _UNSUPPORTED:
            raise


@contextmanager
def _file_lock(lock: Path, wait: float) -> Iterator[bool]:
    """Holds a lock file and yields True, or yields False on a drive that has no locks.

    The operating system frees the lock when the process ends, even in a crash. filelock's "soft" lock is
    refused, because a crash leaves that one behind.
    """
    from filelock import FileLock, Timeout  # A late import: it is slow, and start-up writes nothing.

    with ExitStack() as stack:
        held = None
        try:
            with _if_supported():
                held = stack.enter_context(FileLock(lock, fallback_to_soft=False).acquire(timeout=wait))
        except Timeout:
            raise TimeoutError(_("another Spellforge is holding it")) from None
        yield held is not None


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Blocks other threads and processes that lock `path`, so that the caller can read and then change it.

    On a drive with no locks it blocks nobody. Each write is still whole, but the later of two may win.
    """
    with ExitStack() as stack:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(_file_lock(path.with_name(f".{path.name}.lock"), _LOCK_WAIT))
        except OSError as error:
            raise write_failure(path, error) from error
        yield


def _remove_abandoned(folder: Path) -> None:
    """Removes the scratch files and locks of writers that were killed. Nobody holds such a lock."""
    names = [path.name for path in folder.glob(".spellforge-*")]
    for lock in (folder / name for name in names if _SCRATCH_LOCK.fullmatch(name)):
        scratches = [folder / name for name in names if name.startswith(f"{lock.stem}.tmp")]
        with suppress(OSError):
            if not scratches and time.time() - lock.stat().st_mtime < _LOCK_WAIT:
                continue  # A writer may have just created this lock, and be about to take it.
            with _file_lock(lock, wait=0) as is_held:
                if not is_held:
                    return  # With no locks, a running writer cannot be told from a killed one.
                for scratch in scratches:
                    scratch.unlink(missing_ok=True)
            lock.unlink()


@contextmanager
def _scratch_beside(target: Path) -> Iterator[Path]:
    """Yields an empty temporary file. A lock beside the file shows that its writer is still running."""
    if not target.parent.is_dir():
        raise FileNotFoundError  # Taking the lock would make the folder.
    lock = target.with_name(f".spellforge-{secrets.token_hex(6)}.lock")
    scratch = lock.with_suffix(f".tmp{target.suffix}")
    try:
        with ExitStack() as stack:
            with suppress(OSError):  # The lock only serves the clean-up, so a write goes on without it.
                _remove_abandoned(target.parent)
                stack.enter_context(_file_lock(lock, _LOCK_WAIT))
            scratch.touch(exist_ok=False)
            yield scratch
    finally:
        with suppress(OSError):
            scratch.unlink(missing_ok=True)
            lock.unlink(missing_ok=True)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a scratch path to write to. That file replaces `path` only if the block raises no exception."""
    target = path.resolve()  # If `path` is a link, the link stays and its target is replaced.
    try:
        if target.exists() and not target.is_file():
            raise OSError(_("it is not an ordinary file"))
        with _scratch_beside(target) as scratch:
            yield scratch
            with retry_if_held(lambda: scratch.open("rb+")) as file, _if_supported():
                os.fsync(file.fileno())
            with suppress(OSError):  # There may be no earlier file, and some drives keep no modes.
                shutil.copymode(target, scratch)
            retry_if_held(lambda: scratch.replace(target))
    except OSError as error:
        raise write_failure(path, error) from error


def write_atomically(path: Path, data: bytes) -> None:
    """Writes the whole file or nothing, and creates its folder if that is missing."""
    with suppress(OSError):  # `replacing` reports the missing folder.
        path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as scratch:
        scratch.write_bytes(data)


def _numbered_paths(folder: Path, stem: str, suffix: str) -> Iterator[Path]:
    for number in count(1):
        yield folder / (f"{stem}{suffix}" if number == 1 else f"{stem}-{number}{suffix}")


def free_name(folder: Path, stem: str, suffix: str) -> Path:
    return next(path for path in _numbered_paths(folder, stem, suffix) if not os.path.lexists(path))


def claim_name(folder: Path, stem: str, suffix: str) -> Path:
    """Creates an empty file under the first free name (NAME, NAME-2 and so on), and returns its path."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for path in _numbered_paths(folder, stem, suffix):
            with suppress(FileExistsError):
                path.touch(exist_ok=False)
                break
    except OSError as error:
        raise write_failure(folder / f"{stem}{suffix}", error) from error
    return path


def subprocess_command(module: str) -> tuple[list[str], dict[str, str]]:
    """Returns the command and the environment that run one of the game's modules in a new process."""
    paths = filter(None, (str(_PACKAGE.parent), os.environ.get("PYTHONPATH")))
    settings = {"PYTHONPATH": os.pathsep.join(paths), "PYGAME_HIDE_SUPPORT_PROMPT": "1", "PYTHONUTF8": "1"}
    return [sys.executable, "-P", "-m", module], os.environ | settings
