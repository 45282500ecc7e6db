"""Finds and changes the value that a path such as `spells.modifier_homing.meta.homing` names.

The functions here take the data as `Parts`, so that a loader can use them before it has made a `Content`.
"""

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple
from unicodedata import normalize

from game.content.checking import Checker, Report
from game.content.hints import key_hint
from game.content.jsontext import KeyPath, describe_place
from game.content.schema.keys import Entry, keys_of, plain_key
from game.content.schema.tables import FILES, TABLES
from game.errors import Fault, FileFaultsError, suggestion

Parts = Mapping[str, Any]  # Each table by its name, and the `Rules` under "rules".
Change = tuple[KeyPath, Any]


class Slot(NamedTuple):
    """Where a path leads, and what belongs there."""

    place: KeyPath  # The file, the id if the file has ids, and the keys.
    kind: type  # As in `KeyInfo`. For a list, it is the type of an item.
    many: bool


def wrong_path(path: str, cause: str) -> FileFaultsError:
    return FileFaultsError(Fault("", cause, path[:200]))


def parse_settings(options: Iterable[str], flag: str = "--set") -> dict[str, str]:
    """Parses a command line's PATH=VALUE options. Of two with the same path, the later one counts."""
    changes = {}
    for option in options:
        path, equals, value = option.partition("=")
        if not equals or not path.strip():
            raise wrong_path(f"{flag} {option}", "should be PATH=VALUE, such as enemies.guardian.leash=350")
        changes[path.strip()] = value
    return changes


def find_slot(path: str, parts: Parts) -> Slot:
    """Raises `BadInputError` unless the path leads to a key, or to an item of a list."""
    file, _, rest = path.partition(".")
    if (file := plain_key(file)) not in FILES:
        hint = suggestion(file, FILES) or f"; a path begins with {', '.join(FILES)}"
        raise wrong_path(path, f'there is no data file "{file[:80]}"{hint}')
    if file == "rules":
        return _slot_in(parts[file], (file,), rest, path)
    table = parts[file]
    # An id may itself contain dots, so the longest matching id is taken.
    id_ = max((id_ for id_ in table if f"{rest}.".startswith(f"{id_}.")), key=len, default=None)
    if id_ is None:
        typed = rest.partition(".")[0]
        raise wrong_path(path, f'there is no "{typed[:80]}" in {file}.json{suggestion(typed, table)}')
    return _slot_in(table[id_], (file, id_), rest[len(id_) + 1 :], path)


def _slot_in(entry: Entry, owner: KeyPath, keys: str, path: str) -> Slot:
    value: Any = entry
    slot = Slot(owner, type(entry), many=False)
    for part in filter(None, re.split(r"[.\[\]]", keys)):
        if isinstance(value, Entry):
            info = keys_of(type(value)).get(plain_key(part))
            if info is None:
                raise wrong_path(path, f'there is no key "{part[:80]}"{_hint(part, type(value))}')
            value, slot = getattr(value, info.name), Slot((*slot.place, info.name), info.kind, info.many)
        elif isinstance(value, tuple) and part in map(str, range(len(value))):
            kind = slot.kind if slot.many else float  # Otherwise the tuple is a point or a wall.
            value, slot = value[int(part)], Slot((*slot.place, int(part)), kind, many=False)
        else:
            count = f"; it has {len(value)} items, counted from 0" if isinstance(value, tuple) else ""
            raise wrong_path(path, f'"{slot.place[-1]}" has no "{part[:80]}"{count}')
    if isinstance(value, Entry):
        names = ", ".join(list(keys_of(type(value)))[:24])
        raise wrong_path(path, f"that is not a number or another single value; add one of {names}")
    return slot


def _hint(name: str, model: type[Entry]) -> str:
    for key, info in keys_of(model).items():
        if issubclass(info.kind, Entry) and plain_key(name) in keys_of(info.kind):
            return f'; did you mean "{key}{".0" * info.many}.{plain_key(name)}"?'
    return key_hint(name, model)


def read_changes(given: Mapping[str, Any], parts: Parts) -> list[Change]:
    """Finds the place of each path. A value may be text from a command line, or a value as in JSON."""
    changes: dict[KeyPath, Any] = {}
    for path, value in given.items():
        slot = find_slot(str(path), parts)
        for other in changes:
            if other != slot.place and other[: len(slot.place)] == slot.place[: len(other)]:
                raise wrong_path(path, f"overlaps {describe_place(other)}; give them as one value")
        try:
            plain = json.loads(json.dumps(value, default=lambda array: array.tolist()))
        except (AttributeError, TypeError, ValueError, RecursionError):
            raise wrong_path(path, "should be a number, text, true or false, or a list") from None
        changes[slot.place] = _from_text(plain, slot) if isinstance(plain, str) else plain
    return list(changes.items())


def _from_text(text: str, slot: Slot) -> Any:
    """Reads JSON, but needs no quotes, which a shell would remove, and no brackets round a list."""
    is_list, is_text = slot.many or slot.kind is tuple, slot.kind is str and not slot.many
    with suppress(ValueError, RecursionError):
        value = json.loads(text)
        if value is None or isinstance(value, list | dict if is_list else str if is_text else object):
            return value
    if not is_list:
        return text if is_text else normalize("NFKC", text)
    items = text.strip().removeprefix("[").removesuffix("]").replace("，", ",").split(",")
    item_slot = slot._replace(kind=slot.kind if slot.many else float, many=False)
    is_flat = item_slot.kind is not tuple
    return [_from_text(item, item_slot) if is_flat else item for item in map(str.strip, items) if item]


def as_written(value: Any) -> Any:
    """Returns a value of the data as JSON would hold it, with only the keys that its file sets."""
    if isinstance(value, Entry):
        return value.model_dump(mode="json", exclude_unset=True, warnings=False)
    return [as_written(item) for item in value] if isinstance(value, tuple) else value


def changed_parts(parts: Parts, changes: Iterable[Change]) -> dict[str, Any]:
    """Returns the parts that change, or raises `BadInputError`. An entry is checked after all its changes."""
    drafts: dict[KeyPath, Any] = {}
    for place, new in changes:
        owner = place[:1] if place[0] == "rules" else place[:2]
        value = _entry(parts, owner)
        holder = drafts.setdefault(owner, as_written(value))
        for key in place[len(owner) : -1]:
            value = value[key] if isinstance(key, int) else getattr(value, key)
            holder = holder[key] if isinstance(key, int) else holder.setdefault(key, as_written(value))
        holder[place[-1]] = new
    checker = Checker(lambda place, cause: Fault("", cause, describe_place(place)), Report(), strict=True)
    changed: dict[str, Any] = {}
    for owner, draft in drafts.items():
        file, entry = str(owner[0]), checker.build(type(_entry(parts, owner)), draft, owner)
        if file == "rules":
            changed[file] = entry
        else:
            changed.setdefault(file, dict(parts[file]))[owner[1]] = entry
    checker.resolve({name: parts[name] for name in TABLES})
    checker.report.warnings.clear()  # These are about unknown keys, which loading has already reported.
    checker.report.raise_faults()
    return changed


def _entry(parts: Parts, owner: KeyPath) -> Any:
    return parts["rules"] if len(owner) == 1 else parts[str(owner[0])][owner[1]]
