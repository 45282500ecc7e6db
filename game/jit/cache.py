"""Keeps compiled kernels on disk. Whatever happens to that disk costs at most a compile.

Numba's own cache misses an edit to a helper in another file, runs damaged machine code, stops at a full
disk, and has an index that two processes can cross. Here the folder is named after every source that a kernel
can draw on, and each compiled signature is one file with a checksum, written atomically.
"""

import hashlib
import inspect
import os
import pickle
import re
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

from game.errors import RunError
from game.storage import cache_folder, write_atomically

_PACKAGE = Path(__file__).parents[1]
_IMPORT = re.compile(rb"(?:from (game[\w.]*) import (\([^)]*\)|.*)|import (game[\w.]*))")
_FOLDER_NAME = re.compile("[0-9a-f]{16}")
_CHECKSUM_BYTES = hashlib.sha256().digest_size
_DAY = 24 * 60 * 60
_FOLDERS_KEPT = 8  # Besides all that were used within a day.


def _imported_files(source: bytes) -> Iterator[Path]:
    """Every file that the imports of `source` could mean, whether it exists or not."""
    for package, names, module in _IMPORT.findall(source):
        parts = (package or module).decode().split(".")[1:]
        for depth in range(1, len(parts) + 1):  # The top one only names the API, for other programs.
            yield _PACKAGE.joinpath(*parts[:depth], "__init__.py")
        folder = _PACKAGE.joinpath(*parts)
        yield folder.with_suffix(".py")
        if folder.is_dir():
            for name in map(bytes.decode, re.findall(rb"\w+", names)):
                yield from (folder / f"{name}.py", folder / name / "__init__.py")


def kernel_sources() -> dict[Path, bytes]:
    """The files that define kernels, and all that they import, however indirectly."""
    unreached: dict[Path, bytes] = {}
    for path in _PACKAGE.rglob("*.py"):
        with suppress(OSError):  # Such as the dangling link that an editor uses as a lock.
            unreached[path] = path.read_bytes()
    waiting = [
        path for path, source in unreached.items() if re.search(rb"\nfrom game\.jit\.decorators ", source)
    ]
    sources = {}
    while waiting:
        path = waiting.pop()
        if path in unreached:
            sources[path] = unreached.pop(path)
            waiting.extend(_imported_files(sources[path]))
    return sources


def _folder_name(sources: dict[Path, bytes]) -> str:
    settings = sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_"))
    compiler = (sys.version, numba.__version__, llvmlite.__version__, np.__version__, settings)
    digest = hashlib.sha256(ascii(compiler).encode())
    for path, source in sorted(sources.items()):
        digest.update(os.fsencode(f"{path.relative_to(_PACKAGE)} {len(source)} ") + source)
    return digest.hexdigest()[:16]


def _checksum(name: str, payload: bytes) -> bytes:
    return hashlib.sha256(name.encode() + payload).digest()


class CacheFolder:
    """The checked files of one state of the sources. No method fails because of the disk."""

    def __init__(self, parent: Path) -> None:
        self._sources = kernel_sources()
        self.path = parent / _folder_name(self._sources)
        with suppress(OSError):
            self.path.mkdir(parents=True, exist_ok=True)
            os.utime(self.path)
            self._evict_others()

    def covers(self, function: Callable[..., Any]) -> bool:
        """False for a function whose edits would not change the folder's name."""
        return Path(inspect.getfile(function)) in self._sources

    def read(self, name: str) -> bytes | None:
        """None unless the file is just as it was written."""
        with suppress(OSError):
            os.utime(self.path)  # It is still in use.
        try:
            data = (self.path / name).read_bytes()
        except OSError:
            return None
        checksum, payload = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
        return payload if checksum == _checksum(name, payload) else None

    def write(self, name: str, payload: bytes) -> None:
        with suppress(OSError, RunError):
            # A file that was edited since the start may have been imported in its new state.
            if all(path.read_bytes() == source for path, source in self._sources.items()):
                write_atomically(self.path / name, _checksum(name, payload) + payload)

    def is_empty(self) -> bool:
        with suppress(OSError):
            return not any(self.path.iterdir())
        return True

    def is_writable(self) -> bool:
        with suppress(OSError), tempfile.TemporaryFile(dir=self.path, buffering=0) as file:
            return file.write(b"room") > 0
        return False

    def is_complete(self) -> bool:
        return self.read("complete") is not None

    def mark_complete(self) -> None:
        if not self.is_complete():
            self.write("complete", b"")

    def _evict_others(self) -> None:
        folders = [path for path in self.path.parent.iterdir() if _FOLDER_NAME.fullmatch(path.name)]
        oldest_first = sorted(folders, key=lambda path: path.stat().st_mtime)
        for folder in oldest_first[:-_FOLDERS_KEPT]:
            if time.time() - folder.stat().st_mtime > _DAY:
                shutil.rmtree(folder, ignore_errors=True)


class CachedKernel(NullCache):  # type: ignore[misc]
    """What Numba asks for a kernel's code before it compiles, and hands the code to afterwards."""

    def __init__(self, function: Callable[..., Any], folder: CacheFolder) -> None:
        self._function = function
        self._folder = folder

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        payload = self._folder.read(self._file_name(signature, context.codegen()))
        if payload is None:
            return None
        stored_signature, parts = pickle.loads(payload)
        # Two types can print alike, and so share a file's name.
        return CompileResult._rebuild(context, *parts) if stored_signature == signature else None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if not compiled.library.has_dynamic_globals:  # Such code holds addresses in this process.
            payload = dumps((signature, compiled._reduce()))
            self._folder.write(self._file_name(signature, compiled.codegen), payload)

    def _file_name(self, signature: Any, codegen: Any) -> str:
        function = self._function
        captured = dumps([cell.cell_contents for cell in function.__closure__ or ()])
        processor = codegen.magic_tuple()
        key = (function.__module__, function.__code__.co_firstlineno, captured, str(signature), processor)
        return f"{function.__name__.strip('<>')}-{hashlib.sha256(ascii(key).encode()).hexdigest()[:16]}"


# Not "kernels": release 1 removes all but four of the folders there.
CACHE = CacheFolder(cache_folder() / "compiled")
