"""`Content`: the shipped data files, with any folders of the user's laid over them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from game.content import limits
from game.content.checking import Checker, Report
from game.content.jsontext import JsonText, describe_place
from game.content.schema.campaign import Arena, Rules, Wave
from game.content.schema.combat import Ability, Effect, Enemy
from game.content.schema.keys import Entry, Named
from game.content.schema.spell import Spell
from game.errors import Fault, FileFaultsError, suggestion
from game.storage import shipped

TABLES: dict[str, type[Entry]] = {
    "spells": Spell,
    "enemies": Enemy,
    "effects": Effect,
    "abilities": Ability,
    "waves": Wave,
    "arenas": Arena,
}
FILES = (*TABLES, "rules")
_NEAREST_OFFERED = 20


@dataclass(frozen=True, eq=False)
class Content:
    """Checked data, never changed once loaded."""

    spells: Mapping[str, Spell]
    enemies: Mapping[str, Enemy]
    effects: Mapping[str, Effect]
    abilities: Mapping[str, Ability]
    waves: Mapping[str, Wave]
    arenas: Mapping[str, Arena]
    rules: Rules
    warnings: tuple[Fault, ...] = field(default=(), repr=False)

    def tables(self) -> dict[str, Mapping[str, Any]]:
        return {name: getattr(self, name) for name in TABLES}

    def to_data(self) -> dict[str, Any]:
        """Plain data with every default written out, so that it means the same if a default changes."""
        data = {name: {id_: _dump(e) for id_, e in table.items()} for name, table in self.tables().items()}
        return {**data, "rules": _dump(self.rules)}

    @staticmethod
    def from_data(data: Mapping[str, Any], name: str = "content") -> "Content":
        loader = Loader()
        for file in FILES:
            loader.add(
                file, data[file], Checker(lambda p, c: Fault(name, c, describe_place(p)), loader.report)
            )
        return loader.finish()


def _dump(entry: Entry) -> dict[str, Any]:
    return entry.model_dump(mode="json", exclude_none=True, warnings=False)


def name_of(table: Mapping[str, Named], id_: str) -> str:
    return (table[id_].display_name if id_ in table else "") or id_


def id_problem(id_: str) -> str:
    """Why this cannot be an id, or nothing."""
    if not id_ or len(id_) > limits.ID_LENGTH or not id_.isprintable() or id_.startswith("$"):
        return f"an id should be 1 to {limits.ID_LENGTH} printable characters, and not begin with $"
    return ""


def data_files(folder: Path, warnings: list[Fault] | None = None) -> dict[str, Path]:
    """A folder's data files by name, in any letter case. A file whose name is nearly one gets a warning."""
    try:
        paths = sorted(path for path in folder.iterdir() if path.is_file() and not path.name.startswith("."))
    except OSError as error:
        raise FileFaultsError(Fault(str(folder), f"cannot be read as a folder: {error.strerror}")) from None
    names, found = [f"{name}.json" for name in FILES], dict[str, Path]()
    for path in paths:
        name = path.name.lower()
        if name in names:
            if (first := found.setdefault(name.removesuffix(".json"), path)) != path:
                raise FileFaultsError(Fault(str(path), f"repeats {first.name} in another letter case"))
        elif (
            warnings is not None
            and not name.endswith((".bak", "~"))
            and get_close_matches(name, names, cutoff=0.8)
        ):
            warnings.append(Fault(str(path), f"not read, because of its name{suggestion(name, names)}"))
    return found


class Loader:
    """Lays files over one another, then checks what refers to what."""

    def __init__(self) -> None:
        self.report = Report()
        self._tables: dict[str, dict[str, Any]] = {name: {} for name in TABLES}
        self._rules: dict[str, Any] = {}
        self._rules_checker: Checker | None = None
        self._checkers: list[tuple[str, Checker]] = []
        self._authors: dict[tuple[str, ...], Checker] = {}  # Whose version of an entry is in force.
        self._unread: set[str] = set()

    def add_folder(self, folder: Path) -> None:
        for name, path in data_files(folder, self.report.warnings).items():
            self.add_file(name, path)

    def add_file(self, name: str, path: Path) -> None:
        try:
            self.add_text(name, JsonText.read(path))
        except FileFaultsError as error:
            self.report.faults.extend(error.faults)
            self._unread.add(name)

    def add_text(self, name: str, text: JsonText) -> None:
        self.report.faults.extend(text.repeats())
        self.add(name, text.value, Checker(text.fault, self.report))

    def add(self, name: str, value: Any, checker: Checker) -> None:
        self._checkers.append((name, checker))
        if not isinstance(value, dict):
            checker.fault((), "should be an object in braces, keyed by id")
            self._unread.add(name)
        elif name == "rules":
            self._add_rules(value, checker)
        else:
            self._add_entries(name, value, checker)

    def finish(self) -> Content:
        rules = None
        if self._rules_checker and "rules" not in self._unread:
            rules = self._rules_checker.validate(Rules, self._rules)
        tables = {name: table for name, table in self._tables.items() if name not in self._unread}
        for name, checker in self._checkers:
            depth = 2 if name == "rules" else 1
            checker.references = [
                ref
                for ref in checker.references
                if self._authors.get((name, *(str(part).strip() for part in ref.place[:depth]))) is checker
            ]
            checker.resolve(tables)
        self.report.raise_faults()
        assert rules is not None
        return Content(**self._tables, rules=rules, warnings=tuple(self.report.warnings))

    def _add_entries(self, name: str, entries: dict[str, Any], checker: Checker) -> None:
        table = self._tables[name]
        for spelling, value in entries.items():
            id_ = spelling.strip()
            if id_ == "$schema":
                continue
            if problem := id_problem(id_):
                checker.fault((spelling,), problem)
                continue
            if self._authors.get((name, id_)) is checker:
                checker.fault((spelling,), f'repeats the id "{id_}" but for spaces')
            self._authors[name, id_] = checker
            if value is None:
                if id_ not in table and len(self.report.warnings) < _NEAREST_OFFERED:
                    checker.warn((spelling,), f"there is no such entry to remove{suggestion(id_, table)}")
                table.pop(id_, None)
            else:
                table[id_] = checker.build(TABLES[name], value, (spelling,))

    def _add_rules(self, sections: dict[str, Any], checker: Checker) -> None:
        """Rules merge key by key, since no section makes sense with keys left out."""
        self._rules_checker = checker
        for name, section in checker.tidy(Rules, sections).items():
            if isinstance(section, dict) and isinstance(self._rules.setdefault(name, {}), dict):
                self._rules[name] = {**self._rules[name], **section}
                self._authors.update({("rules", name, key): checker for key in section})
            else:
                self._rules[name] = section


def layered(folders: Iterable[Path]) -> Loader:
    """A loader that holds the shipped data and then each of `folders`."""
    loader = Loader()
    for folder in data_folders(folders):
        loader.add_folder(folder)
    return loader


def data_folders(folders: Iterable[Path]) -> Sequence[Path]:
    """The shipped folder and then `folders`, each once."""
    return list({folder.resolve(): folder for folder in (shipped("data"), *folders)}.values())


def load_content(*folders: str | Path) -> Content:
    """The shipped data, with the entries of each folder replacing or adding to it by id."""
    return layered(map(Path, folders)).finish()
