"""What gives way when a folder removes an entry, so that shipped data can grow without breaking a mod.

A list that `yields` goes on without the id. A relic or a start that needs it is left out.
"""

from collections.abc import Iterator
from typing import Any, TypeVar

from game.content.schema.keys import Entry, keys_of

E = TypeVar("E", bound=Entry)
Removed = set[tuple[str, str]]  # Each a table and an id.

DISPENSABLE = ("relics", "starts")  # A start needs its relics, so they come first.


def give_way(tables: dict[str, dict[str, Any]], removed: Removed) -> None:
    """Changes the tables in place, and adds what it leaves out to `removed`."""
    for name in DISPENSABLE:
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
        if info.yields:
            changes[name] = tuple(id_ for id_ in value if (info.refers, id_) not in removed)
        elif issubclass(info.kind, Entry):
            changes[name] = (
                tuple(without(e, removed) for e in value) if info.many else without(value, removed)
            )
    return entry.model_copy(update=changes) if changes else entry


def _needs(entry: Entry) -> Iterator[tuple[str, str]]:
    for name, info in keys_of(type(entry)).items():
        value = getattr(entry, name)
        if isinstance(value, Entry):
            yield from _needs(value)
        elif info.refers and value:
            yield from ((info.refers, id_) for id_ in (value if info.many else (value,)))
