"""The designer's document: one folder's data over the folders beneath it, with undo.

Edits work on the values as they stand in the files, spelling and all, and never change one in place.
An edit that would make the data wrong is refused, so `content` can always be run.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from game.content import limits
from game.content.catalog import TABLES, Content, id_problem, layered
from game.content.checking import Checker, Report, references_in
from game.content.editing.folder import Change, DataFolder
from game.content.folders import data_folders
from game.content.jsontext import KeyPath, describe_place, plain_key
from game.content.schema.campaign import Rules
from game.content.slips import dropped_keys
from game.errors import BadInputError, Fault
from game.i18n import _

ABSENT: Any = object()
_UNDO_STEPS = 200


class Referrer(NamedTuple):
    """A place that refers to an entry."""

    table: str
    place: KeyPath

    def __str__(self) -> str:
        return f"{self.table}.json: {describe_place(self.place)}"


@dataclass(frozen=True)
class Draft:
    own: dict[str, dict[str, Any]]
    content: Content


def spelling(value: Any, key: str) -> str:
    """How this object writes a known key."""
    return key if key in value else next((written for written in value if plain_key(written) == key), key)


def value_at(value: Any, place: KeyPath) -> Any:
    for part in place:
        value = value[part] if isinstance(part, int) else (value or {}).get(spelling(value or {}, part))
    return value


def with_value(value: Any, place: KeyPath, new: Any) -> Any:
    """A copy that shares all that did not change. `ABSENT` removes the key."""
    if not place:
        return new
    if isinstance(part := place[0], int):
        return [with_value(item, place[1:], new) if n == part else item for n, item in enumerate(value)]
    if new is ABSENT and value_at(value, place) is None:
        return value
    key = spelling(value := value or {}, part)
    changed = with_value(value.get(key), place[1:], new)
    return {k: v for k, v in (value | {key: changed}).items() if v is not ABSENT}


class Document:
    def __init__(self, folder: Path, beneath: Sequence[Path]) -> None:
        """Raises `FileFaultsError` if the files are not sound, so that none is saved over unread."""
        below = [each for each in data_folders(beneath) if each.resolve() != folder.resolve()]
        content = layered([*below, *([folder] if folder.is_dir() else [])]).finish()
        self.folder = DataFolder(folder)
        self._base: dict[str, dict[str, Any]] = {name: {} for name in TABLES}
        for values in (DataFolder(each).values() for each in below):
            for name, table in self._base.items():
                table.update({id_.strip(): entry for id_, entry in values[name].items()})
        self._draft = self._saved = Draft(self.folder.values(), content)
        self._undo: list[Draft] = []
        self._redo: list[Draft] = []
        self._last_edit: object = None

    @property
    def content(self) -> Content:
        return self._draft.content

    @property
    def unsaved(self) -> bool:
        return self._draft.own != self._saved.own

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def entry(self, table: str, id_: str) -> dict[str, Any]:
        return self._entry(self._draft, table, id_)

    def set_value(self, table: str, id_: str, place: KeyPath, value: Any) -> None:
        """Keystrokes in one field are one step of undo, until `end_edit`.

        Each works from the entry as it was before the first, so a key cleared and retyped keeps its place.
        """
        edit = (table, id_, place)
        before = self._undo[-1] if edit == self._last_edit else self._draft
        edited = with_value(self._entry(before, table, id_), place, value)
        if repr(edited) != repr(self._entry(before, table, id_)):
            self._commit(self._put(before, table, id_, edited), edit)
        elif before is not self._draft:  # Back where it began: as if it had never been edited.
            self._draft, self._last_edit = self._undo.pop(), None

    def end_edit(self) -> None:
        self._last_edit = None

    def create(self, table: str, id_: str, entry: dict[str, Any]) -> None:
        self._check_free(table, id_)
        if len(self._draft.own[table]) >= limits.ENTRIES:
            raise BadInputError(
                _("{table}.json is at its limit of {most:,} entries").format(table=table, most=limits.ENTRIES)
            )
        self._commit(self._put(self._draft, table, id_, entry))

    def delete(self, table: str, id_: str) -> None:
        if uses := [use for use in self.uses(table, id_) if (use.table, use.place[0]) != (table, id_)]:
            raise BadInputError(
                _('"{id}" is used by {uses}').format(id=id_, uses="; ".join(map(str, uses[:8])))
            )
        self._commit(self._drop(self._draft, table, id_))

    def rename(self, table: str, id_: str, new_id: str) -> None:
        """Everything in the data files that refers to it follows."""
        self._check_free(table, new_id)
        draft = self._put(self._draft, table, new_id, self.entry(table, id_), beside=id_)
        for use in self.uses(table, id_):
            draft = self._repoint(
                draft, use, new_id, new_id if (use.table, use.place[0]) == (table, id_) else None
            )
        self._commit(self._drop(draft, table, id_))

    def uses(self, table: str, id_: str) -> list[Referrer]:
        written = repr(id_)[1:-1]  # Most entries can be passed over by their text alone.
        found = [
            (Referrer(name, (owner, *reference.place)), reference)
            for name, model in TABLES.items()
            for owner in self.content.tables()[name]
            if written in repr(entry := self.entry(name, owner)) or "\\" in written
            for reference in references_in(model, entry)
        ]
        found += [
            (Referrer("rules", each.place), each)
            for each in references_in(Rules, self.content.rules.model_dump())
        ]
        return [use for use, reference in found if (reference.table, reference.id) == (table, id_)]

    def undo(self) -> None:
        self._travel(self._undo, self._redo)

    def redo(self) -> None:
        self._travel(self._redo, self._undo)

    def plan_save(self) -> list[Change]:
        return self.folder.plan(self._draft.own)

    def save(self, changes: Sequence[Change]) -> list[Path]:
        """Returns the copies that were kept."""
        copies = [copy for change in changes if (copy := self.folder.write(change))]
        self._saved = self._draft
        self.end_edit()
        return copies

    def _travel(self, source: list[Draft], to: list[Draft]) -> None:
        if source:
            to.append(self._draft)
            self._draft = source.pop()
            self.end_edit()

    def _commit(self, draft: Draft, edit: object = None) -> None:
        if edit is None or edit != self._last_edit:
            self._undo = [*self._undo[1 - _UNDO_STEPS :], self._draft]
        self._draft, self._redo, self._last_edit = draft, [], edit

    def _check_free(self, table: str, id_: str) -> None:
        if problem := id_problem(id_) or (
            id_ in self.content.tables()[table] and _('there is already a "{id}"').format(id=id_)
        ):
            raise BadInputError(problem)

    def _entry(self, draft: Draft, table: str, id_: str) -> dict[str, Any]:
        entry: dict[str, Any] = draft.own[table].get(
            _own_key(draft, table, id_), self._base[table].get(id_, {})
        )
        return entry

    def _put(self, draft: Draft, table: str, id_: str, entry: dict[str, Any], beside: str = "") -> Draft:
        checker = Checker(lambda place, cause: Fault("", cause), Report())
        model = checker.build(TABLES[table], entry)
        models = _inserted(dict(draft.content.tables()[table]), id_, model, beside)
        checker.resolve(draft.content.tables() | {table: models})
        checker.report.raise_faults()
        entry = self._with_drops_stated(draft, table, id_, entry)
        own = _inserted(draft.own[table], _own_key(draft, table, id_), entry, _own_key(draft, table, beside))
        return Draft(draft.own | {table: own}, replace(draft.content, **{table: models}))  # type: ignore[arg-type]

    def _with_drops_stated(self, draft: Draft, table: str, id_: str, entry: dict[str, Any]) -> dict[str, Any]:
        """Sets to null each key that this edit drops from the entry beneath, to show that it was meant."""
        checker = Checker(lambda place, cause: Fault("", cause), Report())
        if (written := self._base[table].get(id_)) and (beneath := checker.build(TABLES[table], written)):
            before = self._entry(draft, table, id_)
            already = [] if before is None else dropped_keys(beneath, before)
            for place in dropped_keys(beneath, entry):
                if place not in already:
                    entry = with_value(entry, place, None)
        return entry

    def _drop(self, draft: Draft, table: str, id_: str) -> Draft:
        key = _own_key(draft, table, id_)
        own = {k: v for k, v in draft.own[table].items() if k != key} | (
            {id_: None} if self._base[table].get(id_) is not None else {}
        )
        models = {k: v for k, v in draft.content.tables()[table].items() if k != id_}
        return Draft(draft.own | {table: own}, replace(draft.content, **{table: models}))  # type: ignore[arg-type]

    def _repoint(self, draft: Draft, use: Referrer, new_id: str, owner: str | None) -> Draft:
        if use.table != "rules":
            owner = owner or str(use.place[0])
            return self._put(
                draft,
                use.table,
                owner,
                with_value(self._entry(draft, use.table, owner), use.place[1:], new_id),
            )
        rules = with_value(draft.content.rules.model_dump(mode="json"), use.place, new_id)
        own = with_value(draft.own["rules"], use.place[:2], value_at(rules, use.place[:2]))
        return Draft(draft.own | {"rules": own}, replace(draft.content, rules=Rules.model_validate(rules)))


def _own_key(draft: Draft, table: str, id_: str) -> str:
    """An id may stand in the file with stray spaces."""
    own = draft.own[table]
    return id_ if id_ in own or not id_ else next((key for key in own if key.strip() == id_), id_)


def _inserted(table: dict[str, Any], key: str, value: Any, after: str) -> dict[str, Any]:
    if after not in table or key in table:
        return table | {key: value}
    items = list(table.items())
    items.insert(list(table).index(after) + 1, (key, value))
    return dict(items)
