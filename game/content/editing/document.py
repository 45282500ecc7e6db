"""The designer's document: the data and scenes of one folder, on top of the base folders, with undo.

The base folders are those that load before the edited one, such as the shipped data. They are never written.
Edits work on copies of the raw JSON values, so keys keep the letter case and spaces that the user typed.
An edit that would make the data invalid is refused, so `content` can always be run. Two extra tables let
everything be edited alike: "rules" has an entry for each section of rules.json, and "scenes" has one for each
scenario file.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from game import limits
from game.content.catalog import FILES, TABLES, Content, id_problem, loader_for
from game.content.checking import fileless_checker, references_in
from game.content.editing.folder import SCENES, Change, DataFolder
from game.content.editing.values import ABSENT, merged, value_at, with_value, without_nulls
from game.content.folders import data_folders
from game.content.jsontext import KeyPath, describe_place
from game.content.paths import with_values
from game.content.schema.campaign import Rules
from game.content.schema.keys import Entry, keys_of, plain_key
from game.content.schema.scenario import Scenario
from game.content.warnings import dropped_keys
from game.errors import BadInputError
from game.i18n import _

RULES = "rules"
_UNDO_STEPS = 200


class Referrer(NamedTuple):
    """A place that refers to an entry. `place` begins with the id of the entry that holds the reference."""

    table: str
    place: KeyPath

    def __str__(self) -> str:
        if self.table == SCENES:
            return f"{self.place[0]}.json: {describe_place(self.place[1:])}"
        return f"{self.table}.json: {describe_place(self.place)}"


@dataclass(frozen=True)
class Draft:
    """One step of the undo history. `own` has the raw values of the edited folder, by table and id."""

    own: dict[str, dict[str, Any]]
    content: Content
    scenes: dict[str, Scenario]

    def models(self, table: str) -> Mapping[str, Any]:
        if table == RULES:
            return {section: getattr(self.content.rules, section) for section in keys_of(Rules)}
        return self.scenes if table == SCENES else self.content.tables()[table]

    def with_table(self, table: str, own: dict[str, Any], models: dict[str, Any]) -> "Draft":
        if table == SCENES:
            return Draft(self.own | {table: own}, self.content, models)
        changed: Any = self.content.rules.model_copy(update=models) if table == RULES else models
        return Draft(self.own | {table: own}, replace(self.content, **{table: changed}), self.scenes)


def model_of(table: str, id_: str) -> type[Entry]:
    if table == RULES:
        return keys_of(Rules)[id_].kind
    return Scenario if table == SCENES else TABLES[table]


def _scene_in(value: Any, content: Content) -> Scenario | None:
    checker = fileless_checker()
    scene = checker.build(Scenario, value)
    checker.resolve(content.tables())
    return None if checker.report.faults else scene


class Document:
    def __init__(
        self, folder: Path, base_folders: Sequence[Path], changes: Mapping[str, Any] | None = None
    ) -> None:
        """Raises `FileFaultsError` if a file has faults, since a save would lose what failed to load."""
        bases = [each for each in data_folders(base_folders) if each.resolve() != folder.resolve()]
        content = loader_for([*bases, *([folder] if folder.is_dir() else [])]).finish()
        self.folders = [*bases, folder]
        self.folder = DataFolder(folder, lambda value: _scene_in(value, content) is not None)
        self._base: dict[str, dict[str, Any]] = {name: {} for name in (*FILES, SCENES)}
        for values in (DataFolder(each).values() for each in bases):
            for name in FILES:
                self._base[name] = _overlay(name, self._base[name], values[name])
        own = self.folder.values()
        scenes = {id_: scene for id_, value in own[SCENES].items() if (scene := _scene_in(value, content))}
        self._draft = self._saved = Draft(own, content, scenes)
        self._undo: list[Draft] = []
        self._redo: list[Draft] = []
        self._last_edit: object = None
        self._changes = changes or {}
        self._played: tuple[Content | None, Content] = (None, content)  # Before and after `_changes`.

    @property
    def content(self) -> Content:
        return self._draft.content

    @property
    def played(self) -> Content:
        """The content for previews and trials. It also has the values of --set, which are never saved."""
        if self._changes and self._played[0] is not self.content:
            self._played = (self.content, self.content)
            with suppress(BadInputError):  # An edit may have removed an entry that --set names.
                self._played = (self.content, with_values(self.content, self._changes))
        return self._played[1] if self._changes else self.content

    @property
    def unsaved(self) -> bool:
        return self._draft.own != self._saved.own

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def models(self, table: str) -> Mapping[str, Any]:
        """Returns the table's checked entries, as the game sees them."""
        return self._draft.models(table)

    def entry(self, table: str, id_: str) -> dict[str, Any]:
        """Returns the entry's raw value, as it is written in its file."""
        return self._entry(self._draft, table, id_)

    def is_new_entry(self, table: str, id_: str) -> bool:
        """Whether the edited folder adds this entry to a table that the base folders already have."""
        return bool(self._base[table]) and id_ not in self._base[table]

    def exported(self, table: str, with_base: bool) -> dict[str, Any]:
        """Returns a table as a complete data file, with no removals and no null values."""
        entries = _overlay(table, self._base[table] if with_base else {}, self._draft.own[table])
        plain: dict[str, Any] = without_nulls({k: entry for k, entry in entries.items() if k != "$schema"})
        return plain

    def set_value(self, table: str, id_: str, place: KeyPath, value: Any) -> None:
        """Sets one value. Repeated edits of the same place are one undo step, until `end_edit`.

        Each repeat is applied to the entry as it was before the first of those edits. So a key that is
        cleared and then typed again keeps its position in the file.
        """
        edit = (table, id_, place)
        before = self._undo[-1] if edit == self._last_edit else self._draft
        edited = with_value(self._entry(before, table, id_), place, value)
        if repr(edited) != repr(self._entry(before, table, id_)):
            self._commit(self._put(before, table, id_, edited), edit)
        elif before is not self._draft:  # The value is the original again, so drop the undo step.
            self._draft, self._last_edit = self._undo.pop(), None

    def end_edit(self) -> None:
        self._last_edit = None

    def create(self, table: str, id_: str, entry: dict[str, Any]) -> None:
        self._check_free(table, id_)
        if len(self._draft.own[table]) >= limits.ENTRIES:
            cause = _("{table}.json is at its limit of {most:,} entries")
            raise BadInputError(cause.format(table=table, most=limits.ENTRIES))
        self._commit(self._put(self._draft, table, id_, entry))

    def delete(self, table: str, id_: str) -> None:
        if uses := [use for use in self.uses(table, id_) if (use.table, use.place[0]) != (table, id_)]:
            listed = "; ".join(map(str, uses[:8]))
            raise BadInputError(_('"{id}" is used by {uses}').format(id=id_, uses=listed))
        self._commit(self._drop(self._draft, table, id_))

    def rename(self, table: str, id_: str, new_id: str) -> None:
        """Renames an entry, and updates every reference to it in the data files and the folder's scenes."""
        self._check_free(table, new_id)
        draft = self._put(self._draft, table, new_id, self.entry(table, id_), after_id=id_)
        edited: dict[tuple[str, str], dict[str, Any]] = {}
        for use in self.uses(table, id_):
            key = (use.table, str(use.place[0]))
            if key == (table, id_):  # The entry refers to itself.
                key = (table, new_id)
            edited[key] = with_value(edited.get(key) or self._entry(draft, *key), use.place[1:], new_id)
        for (name, owner), entry in edited.items():
            draft = self._put(draft, name, owner, entry)
        self._commit(self._drop(draft, table, id_))

    def uses(self, table: str, id_: str) -> list[Referrer]:
        written = repr(id_)[1:-1]  # A quick text search skips most entries.
        uses = [
            Referrer(name, (owner, *reference.place))
            for name in (*FILES, SCENES)
            for owner in self.models(name)
            if written in repr(entry := self.entry(name, owner)) or "\\" in written
            for reference in references_in(model_of(name, owner), entry)
            if (reference.table, reference.id) == (table, id_)
        ]
        implicit_uses = (  # A scene with no "arena" key still uses the default arena.
            Referrer(SCENES, (owner, "arena"))
            for owner, scene in self._draft.scenes.items()
            if (table, id_) == ("arenas", scene.arena) and "arena" not in scene.model_fields_set
        )
        return [*uses, *implicit_uses]

    def undo(self) -> None:
        self._move_in_history(self._undo, self._redo)

    def redo(self) -> None:
        self._move_in_history(self._redo, self._undo)

    def plan_save(self) -> list[Change]:
        return self.folder.plan(self._draft.own)

    def save(self, changes: Sequence[Change]) -> list[Path]:
        """Writes the changes, and returns the paths of the backups that were made."""
        copies = [copy for change in changes if (copy := self.folder.write(change))]
        self._saved = self._draft
        self.end_edit()
        return copies

    def _move_in_history(self, source: list[Draft], to: list[Draft]) -> None:
        if source:
            to.append(self._draft)
            self._draft = source.pop()
            self.end_edit()

    def _commit(self, draft: Draft, edit: object = None) -> None:
        if edit is None or edit != self._last_edit:
            self._undo = [*self._undo[1 - _UNDO_STEPS :], self._draft]
        self._draft, self._redo, self._last_edit = draft, [], edit

    def _check_free(self, table: str, id_: str) -> None:
        is_taken = id_ in self.models(table)
        if table == SCENES:  # Many file systems ignore letter case.
            is_taken = id_.casefold() in map(str.casefold, self.models(table))
        problem = id_problem(id_) or (self.folder.scene_name_problem(id_) if table == SCENES else "")
        if problem or is_taken:
            raise BadInputError(problem or _('there is already a "{id}"').format(id=id_))

    def _entry(self, draft: Draft, table: str, id_: str) -> dict[str, Any]:
        if table == RULES:
            return merged(self._base[RULES].get(id_, {}), value_at(draft.own[RULES], (id_,)) or {})
        base = self._base[table].get(id_, {})
        entry: dict[str, Any] = draft.own[table].get(_own_key(draft, table, id_), base)
        return entry

    def _put(self, draft: Draft, table: str, id_: str, entry: dict[str, Any], after_id: str = "") -> Draft:
        if table == RULES:
            own = self._own_rules(draft, id_, entry)
            entry = merged(self._base[RULES].get(id_, {}), value_at(own, (id_,)) or {})
        checker = fileless_checker()
        model = checker.build(model_of(table, id_), entry)
        models = _inserted(dict(draft.models(table)), id_, model, after_id)
        checker.resolve(draft.content.tables() | {table: models})
        checker.report.raise_faults()
        if table != RULES:
            entry = self._with_nulls(draft, table, id_, entry)
            key, after = _own_key(draft, table, id_), _own_key(draft, table, after_id)
            own = _inserted(draft.own[table], key, entry, after)
        return draft.with_table(table, own, models)

    def _own_rules(self, draft: Draft, section: str, entry: dict[str, Any]) -> dict[str, Any]:
        """Returns the folder's rules with only the edited keys changed. A cleared key gets its base value."""
        own, before = draft.own[RULES], self._entry(draft, RULES, section)
        for key in dict.fromkeys(map(plain_key, (*before, *entry))):
            if repr(value := value_at(entry, (key,))) != repr(value_at(before, (key,))):
                own = with_value(own, (section, key), ABSENT if value is None else value)
        return own

    def _with_nulls(self, draft: Draft, table: str, id_: str, entry: dict[str, Any]) -> dict[str, Any]:
        """Writes null for each key that this edit drops from the base entry, so loading does not warn."""
        written = self._base[table].get(id_)
        if written and (base := fileless_checker().build(TABLES[table], written)):
            before = self._entry(draft, table, id_)
            already = [] if before is None else dropped_keys(base, before)
            for place in dropped_keys(base, entry):
                if place not in already:
                    entry = with_value(entry, place, None)
        return entry

    def _drop(self, draft: Draft, table: str, id_: str) -> Draft:
        key = _own_key(draft, table, id_)
        own = {k: v for k, v in draft.own[table].items() if k != key}
        if self._base[table].get(id_) is not None:
            own[id_] = None  # A null removes the base entry.
        return draft.with_table(table, own, {k: v for k, v in draft.models(table).items() if k != id_})


def _overlay(table: str, base: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    if table != RULES:
        return base | {id_.strip(): entry for id_, entry in own.items()}
    sections = {plain_key(name): keys for name, keys in own.items() if isinstance(keys, dict)}
    return base | {name: merged(base.get(name, {}), keys) for name, keys in sections.items()}


def _own_key(draft: Draft, table: str, id_: str) -> str:
    """Returns the id as the folder's file spells it, which may be with spaces around it."""
    own = draft.own[table]
    return id_ if id_ in own or not id_ else next((key for key in own if key.strip() == id_), id_)


def _inserted(table: dict[str, Any], key: str, value: Any, after: str) -> dict[str, Any]:
    if after not in table or key in table:
        return table | {key: value}
    items = list(table.items())
    items.insert(list(table).index(after) + 1, (key, value))
    return dict(items)
