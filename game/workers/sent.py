"""What is sent with a task: the data that it needs, and the version of the code that must run it."""

import hashlib
import json
import zlib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from game.content.catalog import Content
from game.version import __version__

# The packages whose code decides a trial's result.
_SOURCES = (".py", ".json")  # The measurement that bots shop by is a JSON file.
_RESULT_PACKAGES = ("bots", "campaign", "content", "dps", "experiments", "match", "scenario", "sim", "spells")


class SentContent:
    """Content that is sent with a task as compressed JSON. A worker unpacks the same content only once."""

    def __init__(self, content: Content) -> None:
        self._content: Content | None = content
        self.packed = zlib.compress(json.dumps(content.to_data()).encode())

    def __getstate__(self) -> dict[str, Any]:
        return {"_content": None, "packed": self.packed}

    @property
    def content(self) -> Content:
        return self._content or _unpacked(self.packed)


@lru_cache(maxsize=8)
def _unpacked(packed: bytes) -> Content:
    return Content.from_data(json.loads(zlib.decompress(packed)))


@cache
def code_version() -> str:
    """Returns the version and a digest of the source, because two checkouts of a version can differ."""
    package, digest = Path(__file__).parents[1], hashlib.sha256()
    paths = (
        path for name in _RESULT_PACKAGES for path in (package / name).rglob("*") if path.suffix in _SOURCES
    )
    for path in sorted(paths, key=lambda path: path.parts):
        digest.update(path.read_text(encoding="utf-8").encode())
    return f"{__version__}+{digest.hexdigest()[:8]}"
