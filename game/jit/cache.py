"""Keeps compiled kernels on disk. A failure of that disk costs at most a compile.

Numba's own cache misses an edit to a helper in another file, runs damaged machine code, stops at a full
disk, and has an index that two processes can corrupt. Here each compiled kernel is one file. The file is
named after the kernel's fingerprint, carries a checksum, and is written atomically.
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
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

from game.errors import RunError
from game.jit import compilers, references
from game.jit.fingerprint import describe_type, digest_of, fingerprint
from game.storage import cache_folder, write_atomically

_FOLDER_NAME = re.compile("[0-9a-f]{16}")
_CHECKSUM_BYTES = hashlib.sha256().digest_size
_DAY = 24 * 60 * 60
# The newest are kept, and so is all that was used within a day. One version of the game has about 50 files.
_FOLDERS_KEPT, _FILES_KEPT = 8, 240


def _compiler_name() -> str:
    settings = sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_"))
    versions = (sys.version, numba.__version__, llvmlite.__version__, np.__version__)
    extensions = [inspect.getsource(module) for module in (compilers, references)]
    return digest_of((versions, settings, extensions))


def _unused(paths: Iterable[Path], kept: int) -> list[Path]:
    oldest_first = sorted(paths, key=lambda path: path.stat().st_mtime)
    return [path for path in oldest_first[:-kept] if time.time() - path.stat().st_mtime > _DAY]


def _checksum(name: str, payload: bytes) -> bytes:
    return hashlib.sha256(name.encode() + payload).digest()


class CacheFolder:
    """The files that one version of the compiler made. No method fails because of the disk."""

    def __init__(self, parent: Path) -> None:
        self.path = parent / _compiler_name()
        with suppress(OSError):
            self.path.mkdir(parents=True, exist_ok=True)
            os.utime(self.path)
            self._remove_unused()

    def names(self) -> list[str]:
        with suppress(OSError):
            return [path.name for path in self.path.iterdir()]
        return []

    def read(self, name: str) -> bytes | None:
        """Returns None if the file is missing, or is not exactly as it was written."""
        with suppress(OSError):
            os.utime(self.path / name)  # It is still in use.
        try:
            data = (self.path / name).read_bytes()
        except OSError:
            return None
        checksum, payload = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
        return payload if checksum == _checksum(name, payload) else None

    def write(self, name: str, payload: bytes) -> None:
        with suppress(OSError, RunError):
            write_atomically(self.path / name, _checksum(name, payload) + payload)

    def is_writable(self) -> bool:
        with suppress(OSError), tempfile.TemporaryFile(dir=self.path, buffering=0) as file:
            return file.write(b"room") > 0
        return False

    def _remove_unused(self) -> None:
        folders = (path for path in self.path.parent.iterdir() if _FOLDER_NAME.fullmatch(path.name))
        for folder in _unused(folders, _FOLDERS_KEPT):
            shutil.rmtree(folder, ignore_errors=True)
        for file in _unused(self.path.iterdir(), _FILES_KEPT):
            file.unlink()


class CachedKernel(NullCache):  # type: ignore[misc]
    """One kernel's cache. Numba asks it for code before it compiles, and gives it the code afterwards."""

    def __init__(self, function: Callable[..., Any], settings: object, folder: CacheFolder) -> None:
        """`settings` is whatever else changes the machine code, such as the compiler's options."""
        self._function, self._settings, self._folder = function, settings, folder

    @cached_property
    def name(self) -> str:
        """How its files' names begin. It is found late, when the helpers below the kernel are defined too."""
        return f"{self._function.__name__}-{digest_of((fingerprint(self._function), self._settings))}"

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        payload = self._folder.read(self._file_name(signature, context.codegen()))
        return None if payload is None else CompileResult._rebuild(context, *pickle.loads(payload))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if not compiled.library.has_dynamic_globals:  # Such code holds addresses in this process.
            self._folder.write(self._file_name(signature, compiled.codegen), dumps(compiled._reduce()))

    def _file_name(self, signature: Any, codegen: Any) -> str:
        processor = codegen.magic_tuple()
        return f"{self.name}-{digest_of((describe_type(signature), processor))}"


# The name is not "kernels", since an older release removes all but four of the folders there.
CACHE = CacheFolder(cache_folder() / "compiled")
