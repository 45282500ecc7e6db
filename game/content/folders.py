"""Sorts the files of a data folder into data files, scenarios, and files that the game does not read."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import islice
from pathlib import Path
from typing import Any

from game.content.jsontext import JsonText
from game.content.media import media_folders
from game.content.schema.campaign import Rules
from game.content.schema.keys import Entry, keys_of, plain_key
from game.content.schema.tables import FILES, TABLES
from game.errors import Fault, FileFaultsError
from game.i18n import _
from game.storage import shipped

SCENARIO, EXPECTATIONS = "scenario", "expectations"
_FILE_NAMES = {f"{name}.json": name for name in FILES}
_ENTRIES_SAMPLED = 50


def data_folders(folders: Iterable[Path]) -> Sequence[Path]:
    """Returns the shipped folder and then `folders`. A repeated folder keeps its last position."""
    last_first = {folder.resolve(): folder for folder in reversed(list(folders))}
    base = last_first.pop(shipped("data").resolve(), shipped("data"))
    return [base, *reversed(last_first.values())]


def has_files(folder: Path) -> bool:
    return folder.is_dir() and bool(_listing(folder))


def _listing(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except OSError as error:
        cause = _("cannot be read as a folder: {cause}").format(cause=error.strerror)
        raise FileFaultsError(Fault(str(folder), cause)) from None


def data_files(folder: Path) -> dict[str, Path]:
    """Returns the path of each of the folder's data files by table name, ignoring letter case."""
    found: dict[str, Path] = {}
    for path in filter(Path.is_file, _listing(folder)):
        name = _FILE_NAMES.get(path.name.lower())
        if name and (first := found.setdefault(name, path)) != path:
            cause = _("repeats {file} in another letter case").format(file=first.name)
            raise FileFaultsError(Fault(str(path), cause))
    return found


def json_files_under(folder: Path, depth: int = 3) -> list[Path]:
    """Finds JSON files down to `depth` levels, skipping hidden names and folders that cannot be listed."""
    found = []
    with suppress(FileFaultsError, OSError):
        for path in _listing(folder):
            if path.is_dir():
                found += json_files_under(path, depth - 1) if depth > 1 else []
            elif path.suffix.lower() == ".json":
                found.append(path)
    return found


def _match_score(model: type[Entry], entries: Iterable[dict[str, Any]]) -> float:
    """Scores entries against a model: +1 for each known key, and -0.5 for each missing required key."""
    known = keys_of(model)
    required = {name for name, info in known.items() if info.required}
    written = [set(map(plain_key, entry)) for entry in entries]
    return sum(len(keys & known.keys()) - len(required - keys) / 2 for keys in written)


def names_expectations(file_name: str) -> bool:
    return file_name.lower().endswith(f"{EXPECTATIONS}.json")


def _are_expectations(value: Any) -> bool:
    entries = islice(value.values(), _ENTRIES_SAMPLED) if isinstance(value, dict) else ()
    return any(
        isinstance(each, dict) and {"experiment", "measure"} <= set(map(plain_key, each)) for each in entries
    )


def holds_expectations(path: Path) -> bool:
    """Returns whether the file is for `expect`: by its keys, or by its name unless it is a scenario."""
    kind = ""
    with suppress(FileFaultsError):
        kind = kind_of(path.name, JsonText.read(path).value) if path.is_file() else ""
    return kind == EXPECTATIONS or (kind != SCENARIO and names_expectations(path.name))


def _is_named_expectations_file(path: Path) -> bool:
    """Returns whether the file is for `expect` and is named so. It opens no file with another name."""
    return names_expectations(path.name) and holds_expectations(path)


def kind_of(file_name: str, value: Any) -> str:
    """Guesses a table's name, `SCENARIO`, `EXPECTATIONS` or "" from a file's keys. Its name breaks a tie."""
    if _are_expectations(value):
        return EXPECTATIONS
    if not isinstance(value, dict):
        return ""
    top = {plain_key(key): item for key, item in value.items() if key != "$schema"}
    if any(not isinstance(top.get(key, {}), dict) for key in ("ticks", "players", "enemies", "script")):
        return SCENARIO
    entries = list(islice((item for item in top.values() if isinstance(item, dict)), _ENTRIES_SAMPLED))
    scores = {name: _match_score(model, entries) for name, model in TABLES.items()}
    sections = keys_of(Rules)
    scores["rules"] = sum(
        1 + len(keys_of(sections[name].kind).keys() & map(plain_key, section))
        for name, section in top.items()
        if name in sections and isinstance(section, dict)
    )
    named = next((name for name in FILES if name in file_name.lower()), "")
    best = max(scores, key=lambda name: (scores[name], name == named))
    return best if scores[best] > 0 else named


@dataclass
class Survey:
    """The files found in one folder, and warnings about those that will not be read."""

    data: dict[str, Path]
    scenarios: list[Path] = field(default_factory=list)
    warnings: list[Fault] = field(default_factory=list)


def survey(folder: Path) -> Survey:
    found = Survey(data_files(folder))
    for path in _listing(folder):
        name = path.name.lower()
        if path.is_dir():
            inner = json_files_under(path) if name == "scenarios" else []
            found.scenarios += [each for each in inner if not _is_named_expectations_file(each)]
        elif name not in _FILE_NAMES and not name.endswith((".bak", "~")) and path.is_file():
            _classify_other_file(path, found)
    if not (found.data or media_folders(folder)):
        cause = _("holds no data file{hint}").format(hint=_data_location_hint(folder))
        found.warnings.insert(0, Fault(str(folder), cause))
    return found


def _classify_other_file(path: Path, found: Survey) -> None:
    name = path.name.lower()
    near = get_close_matches(name, _FILE_NAMES, n=1, cutoff=0.8)
    kind, is_json = "", name.endswith(".json")
    if _is_named_expectations_file(path):
        return
    if is_json:
        try:
            kind = kind_of(name, JsonText.read(path).value)
        except FileFaultsError:  # An unreadable file counts as a scenario, unless its name says otherwise.
            kind = "" if near else kind_of(name, {}) or SCENARIO
    if kind == EXPECTATIONS:
        return
    if kind == SCENARIO:
        found.scenarios.append(path)
    elif kind or near:
        meant = f"{kind}.json" if kind else near[0]
        cause = _('not read, because of its name; did you mean "{file}"?').format(file=meant)
        found.warnings.append(Fault(str(path), cause))
    elif is_json:
        found.warnings.append(Fault(str(path), _("not read: it is neither a data file nor a scenario")))


def _data_location_hint(folder: Path) -> str:
    files = (path for path in json_files_under(folder, depth=2) if path.name.lower() in _FILE_NAMES)
    inner = [path.parent for path in files if path.parent != folder]
    if not inner:
        return f" ({', '.join(_FILE_NAMES)})"
    meant = min(inner, key=lambda path: path.name.lower() != "data")
    return _('; did you mean "{folder}", inside it?').format(folder=meant)
