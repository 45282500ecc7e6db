"""Reads and edits raw JSON values, however their keys are spelt. Every edit returns a copy."""

from typing import Any

from game.content.jsontext import KeyPath
from game.content.schema.keys import plain_key

ABSENT: Any = object()


def spelling(value: Any, key: str) -> str:
    """Returns `key` as the object `value` spells it, such as "HP" for "hp"."""
    return key if key in value else next((written for written in value if plain_key(written) == key), key)


def value_at(value: Any, place: KeyPath) -> Any:
    for part in place:
        value = value[part] if isinstance(part, int) else (value or {}).get(spelling(value or {}, part))
    return value


def with_value(value: Any, place: KeyPath, new: Any) -> Any:
    """Returns a copy with `new` at `place`, sharing all unchanged parts. `ABSENT` removes the key or item."""
    if not place:
        return new
    if isinstance(part := place[0], int):
        items = (with_value(item, place[1:], new) if n == part else item for n, item in enumerate(value))
        return [item for item in items if item is not ABSENT]
    if new is ABSENT and value_at(value, place) is None:
        return value
    key = spelling(value := value or {}, part)
    changed = with_value(value.get(key), place[1:], new)
    return {k: v for k, v in (value | {key: changed}).items() if v is not ABSENT}


def merged(below: dict[str, Any], above: dict[str, Any]) -> dict[str, Any]:
    """Merges two sections of rules.json key by key. A null in `above` changes nothing."""
    for key, value in above.items():
        if value is not None:
            is_known = plain_key(key) in map(plain_key, below)
            below = below | {spelling(below, plain_key(key)) if is_known else key: value}
    return below


def without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: without_nulls(item) for key, item in value.items() if item is not None}
    return [without_nulls(item) for item in value if item is not None] if isinstance(value, list) else value
