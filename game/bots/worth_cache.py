"""Finds the `Worth` of some data: in memory, in the cache folder, or else by measuring it.

A measurement that is quick enough to wait for is noisy: bots would change their taste by chance after every
edit. So it starts from a long measurement of the shipped data, and only adds what is new and corrects what
is clearly wrong.

A file's name holds a digest of the data and the game's code, and then a checksum of the file itself. A file
that is missing, damaged or cannot be written costs only a measurement, which always gives the same result.
"""

import hashlib
import json
import os
import threading
from codecs import BOM_UTF8
from contextlib import ExitStack, suppress
from functools import lru_cache
from multiprocessing import parent_process
from pathlib import Path
from weakref import WeakKeyDictionary

from pydantic import ValidationError

from game.bots.bolt_worth import measure_bolts
from game.bots.lanes import usual_waves
from game.bots.relic_worth import measure_relics
from game.bots.worth import Worth
from game.content.catalog import Content
from game.content.schema.spell import ACTION
from game.errors import BadInputError, RunError, printable
from game.storage import cache_folder, write_atomically
from game.workers import SentContent, Workers, code_version

PINNED = "SPELLFORGE_WORTH"  # If this variable names a file, bots use that for all data.
MOST_FILES = 64
SHIPPED = Path(__file__).with_name("shipped_worth.json")  # `game.tools.bot.worth` measures it at length.
BOLT_DRILLS, BUILDS = 6, 6  # The time that measuring takes grows with these.
_measuring = threading.Lock()
_known = WeakKeyDictionary[Content, Worth]()
_bases = WeakKeyDictionary[Content, Content]()


def share_worth(changed: Content, base: Content) -> Content:
    """Makes bots shop in `changed` by the worth of `base`. Returns `changed`."""
    if changed is not base:
        _bases[changed] = _bases.get(base, base)
    return changed


def adopt_worth(content: Content, worth: Worth) -> None:
    """Takes a result from another process, so that this one need not measure it."""
    _known.setdefault(content, worth)


def pinned_worth() -> Worth | None:
    return _pinned(name) if (name := os.environ.get(PINNED)) else None


def known_worth(content: Content) -> Worth | None:
    """Returns None if the worth has still to be measured."""
    content = _bases.get(content, content)
    if content in _known:
        return _known[content]
    if pinned := pinned_worth():
        return pinned
    if worth := _read(_key_of(content)):
        _known[content] = worth
    return worth


def worth_of(content: Content, workers: Workers | None = None) -> Worth:
    """This takes some seconds for new data. It then uses `workers`, which must be entered, or all cores."""
    if worth := known_worth(content):
        return worth
    content = _bases.get(content, content)
    with _measuring, ExitStack() as stack:
        if content in _known:  # Another thread has just measured it.
            return _known[content]
        workers = workers or stack.enter_context(Workers(1 if parent_process() else None))
        worth = _known[content] = measure(content, workers)
    _write(_key_of(content), worth)
    return worth


def measure(content: Content, workers: Workers) -> Worth:
    """No task depends on the workers, so the result is the same on any number of cores."""
    if not (usual_waves(content) and any(spell.type == ACTION for spell in content.spells.values())):
        return Worth()
    data, known = SentContent(content), Worth.model_validate_json(SHIPPED.read_bytes())
    return measure_relics(data, workers, measure_bolts(data, workers, known, BOLT_DRILLS), BUILDS)


@lru_cache(maxsize=1)
def _pinned(name: str) -> Worth:
    try:
        data = Path(name).read_bytes()
    except OSError as error:
        cause = error.strerror
    else:
        with suppress(ValidationError):
            worth = Worth.model_validate_json(data.removeprefix(BOM_UTF8))
            # Every key has a default, so any other JSON object would pass, and bots would shop blindly.
            if worth.model_fields_set == set(Worth.model_fields):
                return worth
        cause = f"it is not a copy of a file in {_folder()}"
    raise BadInputError(printable(f"{PINNED} names {name[:200]}: {cause}"))


def _folder() -> Path:
    return cache_folder() / "worth"


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:20]


def _key_of(content: Content) -> str:
    return _digest(json.dumps([code_version(), content.to_data()]).encode())


def _read(key: str) -> Worth | None:
    with suppress(OSError, ValidationError):
        for path in _folder().glob(f"{key}-*.json"):
            if path.stem == f"{key}-{_digest(data := path.read_bytes())}":
                with suppress(OSError):
                    os.utime(path)  # The files that were used longest ago are removed first.
                return Worth.model_validate_json(data)
    return None


def _write(key: str, worth: Worth) -> None:
    data = worth.model_dump_json().encode()
    with suppress(RunError, OSError):
        write_atomically(_folder() / f"{key}-{_digest(data)}.json", data)
        files = sorted(_folder().glob("[!.]*.json"), key=lambda path: path.stat().st_mtime)
        for path in files[:-MOST_FILES]:
            path.unlink()
