"""Handles entries that a mod removes, so that new shipped data that uses them cannot break an older mod.

A list declared with `drops_removed` loses the id. An ability that summons a removed enemy is removed too, and
so is a relic or a start that needs a removed id.
"""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from game.content.schema.combat import Ability
from game.content.schema.keys import Entry, keys_of

E = TypeVar("E", bound=Entry)
Removed = set[tuple[str, str]]  # Pairs of a table and an id.

_OPTIONAL_TABLES = ("abilities", "relics", "starts")  # Removing an entry of one can remove one of the next.


def remove_dependants(tables: dict[str, dict[str, Any]], removed: Removed) -> None:
    """Drops what depends on the removed ids from `tables`, in place, and adds those entries to `removed`."""
    for name in _OPTIONAL_TABLES:
        for id_, entry in list(tables[name].items()):
            if entry and not removed.isdisjoint(_needs(entry)):
                del tables[name][id_]
                removed.add((name, id_))
    for table in tables.values():
        table.update({id_: without(entry, removed) for id_, entry in table.items() if entry})


def without(entry: E, removed: Removed) -> E:
    changes: dict[str, Any] = {}
    for name in entry.model_fields_set & keys_of(type(entry)).keys():
        info, value = keys_of(type(entry))[name], getattr(entry, name)
        if info.drops_removed:
            changes[name] = tuple(id_ for id_ in value if (info.refers, id_) not in removed)
        elif issubclass(info.kind, Entry) and info.many:
            changes[name] = tuple(without(item, removed) for item in value)
        elif issubclass(info.kind, Entry):
            changes[name] = without(value, removed)
    return entry.model_copy(update=changes) if changes else entry


def _needs(entry: Entry) -> Iterable[tuple[str, str | None]]:
    """Returns the ids without which the entry is left out."""
    return [("enemies", entry.summons)] if isinstance(entry, Ability) else _references(entry)


def _references(entry: Entry) -> Iterator[tuple[str, str]]:
    for name, info in keys_of(type(entry)).items():
        value = getattr(entry, name)
        if isinstance(value, Entry):
            yield from _references(value)
        elif info.refers and value:
            yield from ((info.refers, id_) for id_ in (value if info.many else (value,)))
