"""Makes changed copies of loaded content: with other values at some paths, or with one more folder."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from game.content.catalog import Content, Loader
from game.content.changes import Change, as_written, changed_parts, find_slot, read_changes, wrong_path
from game.content.checking import Checker
from game.content.jsontext import KeyPath, describe_place
from game.errors import Fault

__all__ = ["Change", "resolve", "with_changes", "with_folders", "with_values"]

_BENEATH = "the data beneath"


def resolve(path: str, content: Content) -> KeyPath:
    """Splits a path into its file, id and keys. Raises `BadInputError` unless they lead to a number."""
    slot = find_slot(path, content.parts())
    if slot.many or slot.kind not in (int, float):
        raise wrong_path(path, "that is not a number")
    return slot.place


def with_changes(content: Content, changes: Iterable[Change]) -> Content:
    """Returns changed content, or raises `BadInputError`. Each change has a place from `resolve`."""
    return replace(content, **changed_parts(content.parts(), changes))


def with_values(content: Content, values: Mapping[str, Any]) -> Content:
    """Returns the content with a value of any type at each path, as by --set. Raises `BadInputError`."""
    changed = with_changes(content, read_changes(values, content.parts()))
    return replace(changed, changes={**content.changes, **values})


def with_folders(content: Content, folder: Path) -> Content:
    """Returns the content with the folder laid over it, as by --data, and only that folder's warnings."""
    loader = Loader(content.changes)
    checker = partial(Checker, lambda at, cause: Fault(_BENEATH, cause, describe_place(at)), loader.report)
    for file, table in content.tables().items():
        loader.add(file, {id_: as_written(entry) for id_, entry in table.items()}, checker())
    loader.add("rules", as_written(content.rules), checker())
    loader.add_folder(folder)
    result = loader.finish()
    return replace(result, warnings=tuple(each for each in result.warnings if each.file != _BENEATH))
