"""Says in words how two versions of the data differ, such as "Guardian: leash 250 → 350"."""

from collections.abc import Container, Iterator
from typing import Any, NamedTuple

from game.content.catalog import Content, name_of
from game.content.schema.keys import Entry, keys_of
from game.i18n import _

_LONGEST_VALUE = 32  # In characters.


class _Difference(NamedTuple):
    words: str
    is_text: bool = False  # Such as a name or a description.
    is_left_out: bool = False  # The new entry does not set the key, so it has its default.


def differences(before: Content, after: Content, first: Container[str] = ()) -> list[str]:
    """Returns a line for each difference, with those that matter most to the entries in `first` on top."""
    found = [(True, each) for each in _in_entry(before.rules, after.rules)]
    for old, new in zip(before.tables().values(), after.tables().values(), strict=True):
        for id_ in dict.fromkeys((*old, *new)):
            prefix = _("{name}: ").format(name=name_of(old if id_ in old else new, id_))
            if id_ in old and id_ in new:
                changes = list(_in_entry(old[id_], new[id_], prefix))
            else:
                changes = [_Difference(prefix + (_("added") if id_ in new else _("removed")))]
            found += ((id_ not in first, each) for each in changes)
    found.sort(key=lambda pair: (pair[1].is_text, pair[0], pair[1].is_left_out))
    return [each.words for _is_elsewhere, each in found]


def _in_entry(old: Entry, new: Entry, prefix: str = "") -> Iterator[_Difference]:
    for name, info in keys_of(type(old)).items():
        was, now = getattr(old, name), getattr(new, name)
        if was == now:
            continue
        label = prefix + info.translate(info.label).lower()
        if isinstance(was, Entry) and isinstance(now, Entry):
            yield from _in_entry(was, now, prefix if name == "meta" else f"{label} · ")
        elif info.many and issubclass(info.kind, Entry) and len(was) == len(now):
            for number, (old_item, new_item) in enumerate(zip(was, now, strict=True), 1):
                yield from _in_entry(old_item, new_item, f"{label} {number} · ")
        else:
            is_text = info.kind is str and not (info.refers or info.choices or info.many)
            yield _Difference(
                f"{label} {_shown(was)} → {_shown(now)}", is_text, name not in new.model_fields_set
            )


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return _("on") if value else _("off")
    if isinstance(value, float):
        return f"{value:.10g}"
    if value in (None, (), ""):
        return _("none")
    if isinstance(value, tuple) and isinstance(value[0], Entry | tuple):
        return f"×{len(value)}"
    text = ", ".join(map(_shown, value)) if isinstance(value, tuple) else " ".join(str(value).split())
    return text if len(text) <= _LONGEST_VALUE else text[: _LONGEST_VALUE - 1] + "…"
