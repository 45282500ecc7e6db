"""Where files live, and how they are written without ever leaving half of one."""

import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import platformdirs

from game.errors import RunError

_PACKAGE = Path(__file__).resolve().parent
_BUNDLE = _PACKAGE / "_bundled"


def in_checkout() -> bool:
    return not _BUNDLE.is_dir()


def shipped(*parts: str) -> Path:
    """A path under the game's own `assets` or `data`."""
    return (_PACKAGE.parent if in_checkout() else _BUNDLE).joinpath(*parts)


def user_folder(*parts: str) -> Path:
    home = os.environ.get("SPELLFORGE_HOME") or platformdirs.user_data_dir("spellforge", appauthor=False)
    return Path(home, *parts)


def cache_folder() -> Path:
    return Path(os.environ.get("SPELLFORGE_CACHE") or platformdirs.user_cache_dir("spellforge", False))


def write_failure(path: Path, error: OSError) -> RunError:
    cause = error.strerror or str(error) if path.parent.is_dir() else f"there is no folder {path.parent}"
    return RunError(f"could not write {path}: {cause}")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a scratch path to write. It becomes `path` only if the block ends well."""
    target = path.resolve()  # Writing through a link keeps the link.
    scratch = target.with_name(f".{secrets.token_hex(6)}.tmp{target.suffix}")
    try:
        if target.exists() and not target.is_file():
            raise OSError("it is not an ordinary file")
        scratch.touch(exist_ok=False)
        yield scratch
        with scratch.open("rb+") as file:
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, scratch)
        scratch.replace(target)
    except OSError as error:
        raise write_failure(path, error) from error
    finally:
        with suppress(OSError):
            scratch.unlink(missing_ok=True)


def write_atomically(path: Path, data: bytes) -> None:
    """Writes one of the game's own files, making its folder if need be."""
    with suppress(OSError):  # `replacing` reports the missing folder.
        path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as scratch:
        scratch.write_bytes(data)


def _names(folder: Path, stem: str, suffix: str) -> Iterator[Path]:
    return (
        folder / (f"{stem}{suffix}" if number == 1 else f"{stem}-{number}{suffix}") for number in count(1)
    )


def free_name(folder: Path, stem: str, suffix: str) -> Path:
    return next(path for path in _names(folder, stem, suffix) if not os.path.lexists(path))


def claim_name(folder: Path, stem: str, suffix: str) -> Path:
    """Creates an empty file with a name that nothing else has, and returns it."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for path in _names(folder, stem, suffix):
            with suppress(FileExistsError):
                path.touch(exist_ok=False)
                break
    except OSError as error:
        raise write_failure(folder / f"{stem}{suffix}", error) from error
    return path


def own_process(module: str) -> tuple[list[str], dict[str, str]]:
    """The command and environment that run one of the game's modules in another process."""
    paths = filter(None, (str(_PACKAGE.parent), os.environ.get("PYTHONPATH")))
    settings = {"PYTHONPATH": os.pathsep.join(paths), "PYGAME_HIDE_SUPPORT_PROMPT": "1", "PYTHONUTF8": "1"}
    return [sys.executable, "-P", "-m", module], os.environ | settings
