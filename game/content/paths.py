"""Finds and changes the number that a path such as `spells.modifier_homing.meta.homing` names."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from game.content.catalog import FILES, TABLES, Content, Loader
from game.content.checking import Checker, Report
from game.content.hints import key_hint
from game.content.jsontext import KeyPath, describe_place
from game.content.schema.campaign import Rules
from game.content.schema.keys import Entry, keys_of, plain_key
from game.errors import BadInputError, Fault, printable, suggestion

Change = tuple[KeyPath, float]
_BENEATH = "the data beneath"


def _wrong(path: str, cause: str) -> BadInputError:
    return BadInputError(printable(f"{path[:200]}: {cause}"))


def resolve(path: str, content: Content) -> KeyPath:
    """Splits a path into its file, id and keys. Raises `BadInputError` unless they lead to a number."""
    file, _, rest = path.partition(".")
    if (file := plain_key(file)) not in FILES:
        hint = suggestion(file, FILES) or f"; a path begins with {', '.join(FILES)}"
        raise _wrong(path, f'there is no data file "{file}"{hint}')
    if file == "rules":
        return ("rules", *_keys_in(content.rules, rest, path))
    table = content.tables()[file]
    # An id may itself contain dots, so the longest matching id is taken.
    id_ = max((id_ for id_ in table if f"{rest}.".startswith(f"{id_}.")), key=len, default=None)
    if id_ is None:
        typed = rest.partition(".")[0]
        raise _wrong(path, f'there is no "{typed}" in {file}.json{suggestion(typed, table)}')
    return (file, id_, *_keys_in(table[id_], rest[len(id_) + 1 :], path))


def _keys_in(entry: Entry, keys: str, path: str) -> KeyPath:
    value: Any = entry
    found: list[str | int] = []
    is_number = False
    for part in filter(None, re.split(r"[.\[\]]", keys)):
        if isinstance(value, Entry):
            info = keys_of(type(value)).get(plain_key(part))
            if info is None:
                raise _wrong(path, f'there is no key "{part}"{_hint(part, type(value))}')
            value, is_number = getattr(value, info.name), info.kind in (int, float) and not info.many
            found.append(info.name)
        elif isinstance(value, tuple) and part in map(str, range(len(value))):
            value = value[int(part)]
            is_number = isinstance(value, float)
            found.append(int(part))
        else:
            count = f"; it has {len(value)} items, counted from 0" if isinstance(value, tuple) else ""
            raise _wrong(path, f'"{found[-1]}" has no "{part}"{count}')
    if not is_number:
        names = list(keys_of(type(value)))[:24] if isinstance(value, Entry) else []
        raise _wrong(path, "that is not a number" + (f"; add one of {', '.join(names)}" if names else ""))
    return tuple(found)


def _hint(name: str, model: type[Entry]) -> str:
    for key, info in keys_of(model).items():
        if issubclass(info.kind, Entry) and plain_key(name) in keys_of(info.kind):
            return f'; did you mean "{key}{".0" * info.many}.{plain_key(name)}"?'
    return key_hint(name, model)


def with_changes(content: Content, changes: Iterable[Change]) -> Content:
    """Returns changed content, or raises `BadInputError`. An entry is checked once, after all its changes."""
    drafts: dict[KeyPath, Any] = {}
    for place, number in changes:
        owner = place[:1] if place[0] == "rules" else place[:2]
        if owner not in drafts:
            entry = content.rules if len(owner) == 1 else content.tables()[str(owner[0])][str(owner[1])]
            drafts[owner] = entry.model_dump(mode="json", exclude_none=True)
        holder = drafts[owner]
        for key in place[len(owner) : -1]:
            holder = holder[key]
        holder[place[-1]] = number
    checker = Checker(lambda place, cause: Fault("", cause, describe_place(place)), Report())
    parts: dict[str, Any] = {}
    for owner, draft in drafts.items():
        file = str(owner[0])
        if file == "rules":
            parts[file] = checker.validate(Rules, draft, owner)
        else:
            table = parts.setdefault(file, dict(content.tables()[file]))
            table[owner[1]] = checker.validate(TABLES[file], draft, owner)
    checker.report.raise_faults()
    return replace(content, **parts)


def with_folders(content: Content, folder: Path) -> Content:
    """Returns the content with the folder laid over it, as by --data, and only that folder's warnings."""
    loader = Loader()
    checker = partial(Checker, lambda at, cause: Fault(_BENEATH, cause, describe_place(at)), loader.report)
    for file, table in content.tables().items():
        loader.add(file, {id_: _as_written(entry) for id_, entry in table.items()}, checker())
    loader.add("rules", _as_written(content.rules), checker())
    loader.add_folder(folder)
    result = loader.finish()
    return replace(result, warnings=tuple(each for each in result.warnings if each.file != _BENEATH))


def _as_written(entry: Entry) -> dict[str, Any]:
    return entry.model_dump(mode="json", exclude_unset=True)
