"""`Content` holds the checked data. `Loader` builds it from the shipped files and the user's folders."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from game import limits
from game.content.changes import changed_parts, read_changes
from game.content.checking import Checker, Report
from game.content.folders import Survey, data_folders, survey
from game.content.hints import is_wrapper, lacks_ids
from game.content.jsontext import JsonText, KeyPath, describe_place
from game.content.media import Media
from game.content.removals import Removed, remove_dependants, without
from game.content.schema.builds import Difficulty, Relic, Start
from game.content.schema.campaign import Arena, Rules, Wave
from game.content.schema.combat import Ability, Effect, Enemy
from game.content.schema.keys import Entry, Named, keys_of
from game.content.schema.look import ArenaLook
from game.content.schema.spell import Spell
from game.content.schema.tables import FILES, TABLES
from game.content.warnings import all_warnings, dropped_keys
from game.errors import Fault, FileFaultsError, suggestion
from game.i18n import N_, _, shipped_text

__all__ = ["FILES", "TABLES", "Content", "Loader", "id_problem", "load_content", "loader_for", "name_of"]

_MOST_SUGGESTIONS = 20  # The search for a similar id is slow, so only the first warnings get one.
_MOST_IDS_LISTED = 40
_DROPS = N_(
    "replaces the whole entry, and so drops {keys}; repeat those that should stay, and set the rest to null"
)


@dataclass(frozen=True, eq=False)
class Content:
    """Checked data, never changed once loaded."""

    spells: Mapping[str, Spell]
    enemies: Mapping[str, Enemy]
    effects: Mapping[str, Effect]
    abilities: Mapping[str, Ability]
    waves: Mapping[str, Wave]
    arenas: Mapping[str, Arena]
    relics: Mapping[str, Relic]
    starts: Mapping[str, Start]
    difficulties: Mapping[str, Difficulty]
    looks: Mapping[str, ArenaLook]
    rules: Rules
    warnings: tuple[Fault, ...] = field(default=(), repr=False)
    media: Media = field(default_factory=Media, repr=False)  # `to_data` leaves this out.
    # The values that --set gave, by path. They are already applied, and are kept for loading again.
    changes: Mapping[str, Any] = field(default_factory=dict, repr=False)

    def tables(self) -> dict[str, Mapping[str, Any]]:
        return {name: getattr(self, name) for name in TABLES}

    def parts(self) -> dict[str, Any]:
        return {**self.tables(), "rules": self.rules}

    def to_data(self) -> dict[str, Any]:
        """Returns plain data with every default written out, so a change of a default cannot alter it."""
        data = {name: {id_: _dump(e) for id_, e in table.items()} for name, table in self.tables().items()}
        return {**data, "rules": _dump(self.rules)}

    @staticmethod
    def from_data(data: Mapping[str, Any], name: str = "content") -> "Content":
        loader = Loader()
        for file in FILES:
            checker = Checker(lambda place, cause: Fault(name, cause, describe_place(place)), loader.report)
            loader.add(file, data.get(file, {}), checker)  # Older data has fewer tables.
        return loader.finish()


def _dump(entry: Entry) -> dict[str, Any]:
    return entry.model_dump(mode="json", exclude_none=True, warnings=False)


def name_of(table: Mapping[str, Named], id_: str) -> str:
    """Returns an entry's display name in the current language, or its id if it has no name."""
    return (shipped_text(table[id_].display_name) if id_ in table else "") or id_


def id_problem(id_: str) -> str:
    """Returns the reason why this text cannot be an id, or "" if it is valid."""
    if not id_ or len(id_) > limits.ID_LENGTH or not id_.isprintable() or id_.startswith("$"):
        cause = _("an id should be 1 to {most} printable characters, and not begin with $")
        return cause.format(most=limits.ID_LENGTH)
    return ""


def _dropped_keys_warning(keys: str, others: list[str]) -> str:
    """One warning stands for all like entries, or a copy of older data would bury every other warning."""
    cause = _(_DROPS).format(keys=keys)
    if not others:
        return cause
    ids = ", ".join(others[:_MOST_IDS_LISTED]) + ", …" * (len(others) > _MOST_IDS_LISTED)
    return _("{cause}. The same holds for {ids}").format(cause=cause, ids=ids)


class Loader:
    """Merges data files in the order they are added. `finish` then checks the references between entries."""

    def __init__(self, values: Mapping[str, Any] | None = None) -> None:
        """`values` maps paths to values, which `finish` sets after all the files."""
        self._values = dict(values or {})
        self.report = Report()
        self.media = Media()
        self.surveys: dict[Path, Survey] = {}
        self.changes: dict[Path, Counter[str]] = {}  # The result of `add` for each resolved path.
        self._tables: dict[str, dict[str, Any]] = {name: {} for name in TABLES}  # None for a faulty entry.
        self._rules: dict[str, Any] = {}
        self._checkers: list[tuple[str, Checker]] = []
        self._sources: dict[tuple[str, ...], Checker] = {}  # The file that last set each entry or rule.
        self._unread: set[str] = set()
        self._nulled: Removed = set()
        self._set_places: list[KeyPath] = []

    @property
    def tables(self) -> dict[str, dict[str, Any]]:
        """The tables whose files could all be read. Only these can show that a reference is broken."""
        return {name: table for name, table in self._tables.items() if name not in self._unread}

    def add_folder(self, folder: Path) -> None:
        found = self.surveys[folder] = survey(folder)
        self.media.add_folder(folder)
        self.report.warnings += found.warnings + self.media.warnings
        self.media.warnings.clear()
        for name, path in found.data.items():
            self.add_file(name, path)

    def add_file(self, name: str, path: Path) -> None:
        try:
            text = JsonText.read(path)
        except FileFaultsError as error:
            self.report.faults.extend(error.faults)
            self._unread.add(name)
        else:
            self.report.faults.extend(text.repeats())
            self.changes[path.resolve()] = self.add(name, text.value, Checker(text.fault, self.report))

    def add(self, name: str, value: Any, checker: Checker) -> Counter[str]:
        """Returns how many entries were added, replaced and removed, or how many rules were set."""
        self._checkers.append((name, checker))
        if not isinstance(value, dict) or (name in TABLES and lacks_ids(value, TABLES[name])):
            checker.fault((), _('should be an object in braces, keyed by id: {"my_id": {...}}'))
            self._unread.add(name)
            return Counter()
        return self._add_rules(value, checker) if name == "rules" else self._add_entries(name, value, checker)

    def finish(self) -> Content:
        rules = None
        if "rules" not in self._unread:
            by_source = Checker(lambda place, cause: self._locate("rules", place, cause), self.report)
            rules = by_source.validate(Rules, self._rules)
        if removed := {(name, id_) for name, id_ in self._nulled if id_ not in self._tables[name]}:
            remove_dependants(self._tables, removed)
            rules = rules and without(rules, removed)
        for name, checker in self._checkers:
            checker.references = [
                ref
                for ref in checker.references
                if self._source(name, ref.place) is checker
                and not (ref.drops_removed and (ref.table, ref.id) in removed)
                and not (
                    name != "rules" and {(name, str(ref.place[0]).strip()), (ref.table, ref.id)} <= removed
                )
            ]
            checker.resolve(self.tables)
        if self._values and rules and not self.report.faults:
            rules = self._set_values(rules)
        if self.media.folders:  # Content from a recording or a server has no media folders.
            self.media.faults += [self._locate(*each) for each in self.media.missing(self._tables)]
        self.report.raise_faults()
        assert rules is not None
        self.report.warnings += [self._locate(*warning) for warning in all_warnings(self._tables, rules)]
        warnings = (*self.media.faults, *self.report.warnings)
        return Content(**self._tables, rules=rules, warnings=warnings, media=self.media, changes=self._values)

    def _set_values(self, rules: Rules) -> Rules:
        """Changes the tables, and returns the changed rules."""
        parts = {**self._tables, "rules": rules}
        try:
            changes = read_changes(self._values, parts)
            changed = changed_parts(parts, changes)
        except FileFaultsError as error:
            self.report.faults += error.faults
            return rules
        self._set_places = [place for place, _value in changes]
        changed_rules: Rules = changed.pop("rules", rules)
        self._tables |= changed
        return changed_rules

    def _source(self, name: str, place: KeyPath) -> Checker:
        """Returns the checker of the last file that set the value at `place`."""
        path = (name, *(str(part).strip() for part in place[: 2 if name == "rules" else 1]))
        return self._sources.get(path) or self._sources[name,]

    def _locate(self, name: str, place: KeyPath, cause: str) -> Fault:
        if any((name, *place)[: len(each)] == each for each in self._set_places):  # No file has this value.
            return Fault("", cause, describe_place((name, *place)))
        if name == "rules" and (name,) not in self._sources:
            return Fault("rules.json", cause, describe_place(place))
        return self._source(name, place).locate(place, cause)

    def _add_entries(self, name: str, entries: dict[str, Any], checker: Checker) -> Counter[str]:
        table, changes = self._tables[name], Counter[str]()
        earlier_ids = {id_.casefold(): id_ for id_ in table if id_ not in entries}
        dropping: dict[str, list[str]] = {}  # The ids of the entries that drop the same keys, by those keys.
        for spelling, value in entries.items():
            id_, place = spelling.strip(), (spelling,)
            if id_ == "$schema":
                continue
            if problem := id_problem(id_):
                checker.fault(place, problem)
                continue
            if self._sources.get((name, id_)) is checker:
                checker.fault(place, _('repeats the id "{id}" but for spaces').format(id=id_))
            self._sources[name, id_] = checker
            if value is None:
                if id_ in table:
                    del table[id_]
                    self._nulled.add((name, id_))
                    changes["removed"] += 1
                elif name not in self._unread:
                    nearest = suggestion(id_, table) if len(self.report.warnings) < _MOST_SUGGESTIONS else ""
                    checker.warn(place, _("there is no such entry to remove{hint}").format(hint=nearest))
                continue
            if is_wrapper(id_, value, name):
                cause = _("is taken for one entry; move those inside it up to the top of the file")
                checker.warn(place, cause)
            changes["replaced" if id_ in table else "added"] += 1
            old, table[id_] = table.get(id_), checker.build(TABLES[name], value, place)
            if old and table[id_] and (dropped := dropped_keys(old, value)):
                dropping.setdefault(", ".join(map(describe_place, dropped)), []).append(spelling)
            elif (similar_id := earlier_ids.get(id_.casefold(), id_)) != id_ and not old:
                cause = _('is a new entry, since ids are case-sensitive; did you mean "{id}"?')
                checker.warn(place, cause.format(id=similar_id))
        for keys, (first, *others) in dropping.items():
            checker.warn((first,), _dropped_keys_warning(keys, others))
        return changes

    def _add_rules(self, sections: dict[str, Any], checker: Checker) -> Counter[str]:
        """Merges rules key by key. A section is not replaced whole, because it needs all of its keys."""
        self._sources["rules",] = checker  # A key that is missing from every file is reported here.
        changes = Counter[str]()
        for name, section in checker.tidy(Rules, sections).items():
            if name in keys_of(Rules) and not isinstance(section, dict):
                checker.fault((name,), _("should be an object in braces"))
            elif name in keys_of(Rules):
                self._rules[name] = self._rules.get(name, {}) | section
                self._sources.update({("rules", name, key): checker for key in section})
                changes["set"] += len(section)
            else:
                self._rules[name] = section
        return changes


def loader_for(folders: Iterable[Path], changes: Mapping[str, Any] | None = None) -> Loader:
    """Returns a loader that has read the shipped data and then each of `folders`."""
    loader = Loader(changes)
    for folder in data_folders(folders):
        loader.add_folder(folder)
    return loader


def load_content(*folders: str | Path, changes: Mapping[str, Any] | None = None) -> Content:
    """Loads the shipped data. The entries of each folder then replace it or add to it, by id.

    `changes` then sets single values by their paths, such as `{"enemies.guardian.leash": 350}`.
    """
    return loader_for(map(Path, folders), changes).finish()
