"""Says in words how two versions of the data differ, such as "Guardian: leash 250 → 350"."""

from collections.abc import Container, Iterator
from typing import Any

from game.content.catalog import Content, name_of
from game.content.schema.keys import Entry, keys_of
from game.i18n import _

_LONGEST_VALUE = 32  # In characters.


def differences(before: Content, after: Content, first: Container[str] = ()) -> list[str]:
    """Returns a line for each difference. Those of the entries whose ids are in `first` come first."""
    found = [(False, each) for each in _in_entry(before.rules, after.rules)]
    for old, new in zip(before.tables().values(), after.tables().values(), strict=True):
        for id_ in dict.fromkeys((*old, *new)):
            if id_ in old and id_ in new:
                changes = list(_in_entry(old[id_], new[id_]))
            else:
                changes = [_("added") if id_ in new else _("removed")]
            name = name_of(old if id_ in old else new, id_)
            found += (
                (id_ in first, _("{name}: {change}").format(name=name, change=each)) for each in changes
            )
    return [line for _is_first, line in sorted(found, key=lambda pair: not pair[0])]


def _in_entry(old: Entry, new: Entry) -> Iterator[str]:
    for name, info in keys_of(type(old)).items():
        was, now, label = getattr(old, name), getattr(new, name), info.translate(info.label).lower()
        if isinstance(was, Entry) and isinstance(now, Entry):
            prefix = "" if name == "meta" else f"{label} · "
            yield from (prefix + each for each in _in_entry(was, now))
        elif info.many and issubclass(info.kind, Entry) and len(was) == len(now):
            for number, pair in enumerate(zip(was, now, strict=True), 1):
                yield from (f"{label} {number} · {each}" for each in _in_entry(*pair))
        elif was != now:
            yield f"{label} {_shown(was)} → {_shown(now)}"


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
