"""An entry's fields, from the schema that checks it: what each shows, and what typing in it means."""

from collections.abc import Iterator
from math import floor, isfinite, log10
from typing import Any, NamedTuple

from game.content.editing.document import ABSENT, value_at
from game.content.hints import key_hint
from game.content.jsontext import plain_key
from game.content.schema.keys import Entry, KeyInfo, keys_of
from game.errors import BadInputError
from game.i18n import _, pgettext, shipped_text

TEXTS = ("display_name", "description")


class Field(NamedTuple):
    """One key of an entry."""

    place: tuple[str, ...]
    info: KeyInfo | None  # None for a key that the game does not know.
    hint: str = ""  # What an unknown key may have been meant as.

    @property
    def key(self) -> str:
        return ".".join(self.place)

    @property
    def label(self) -> str:
        return pgettext("key", self.info.label) if self.info else self.key

    def help(self, value: Any) -> str:
        """A few sentences on the key, for a field that holds `value`."""
        if not (info := self.info):
            return (
                _("Unknown key, kept as it is{hint}").format(hint=self.hint)
                if self.hint
                else _("Unknown key, kept as it is.")
            )
        words = shipped_text(info.help)
        if info.low is not None and info.high is not None:
            words = _("{help} From {low} to {high}.").format(
                help=words, low=_limit(info.low), high=_limit(info.high)
            )
        if info.only:
            words = _("{help} For: {kinds}.").format(
                help=words, kinds=", ".join(pgettext("choice", kind) for kind in info.only)
            )
        if info.name in TEXTS and value and shipped_text(value) != value:
            words = _("{help} Shown as: {text}").format(help=words, text=shipped_text(value))
        return words


def fields_of(model: type[Entry], entry: Any, place: tuple[str, ...] = ()) -> Iterator[Field]:
    known = keys_of(model)
    for name, info in known.items():
        if issubclass(info.kind, Entry):
            yield from fields_of(info.kind, value_at(entry, (name,)), (*place, name))
        else:
            yield Field((*place, name), info)
    for name in entry or ():
        if plain_key(name) not in known:
            yield Field((*place, name), None, key_hint(name, model))


def shown(value: Any, info: KeyInfo) -> str:
    if value is None:
        return ""
    return ", ".join(map(str, value)) if info.many else str(value)


def parsed(text: str, info: KeyInfo, old: Any) -> Any:
    """What typing this means. A number keeps the type that it had in the file where it can."""
    if not text.strip():
        return ABSENT
    if info.many:
        return [item.strip() for item in text.replace("，", ",").split(",") if item.strip()]
    if info.kind not in (int, float):
        return text
    try:
        number = float(text)
    except ValueError:
        raise BadInputError(_("should be a number, such as 4.5")) from None
    whole = isfinite(number) and number.is_integer() and (info.kind is int or isinstance(old, int))
    return int(number) if whole and not (isinstance(old, float) and old == number) else number


def stepped(value: Any, info: KeyInfo, way: int) -> str:
    if info.choices:
        index = info.choices.index(value) + way if value in info.choices else min(way, 0)
        return info.choices[index % len(info.choices)]
    size = abs(value) + way * 1e-6
    step = 0.1 if size < 1 else 0.5 if size < 10 else 10 ** floor(log10(size) - 0.7)
    wanted = round(value + way * (max(step, 1) if info.kind is int else step), 6)
    return f"{min(max(wanted, info.low or 0), info.high or 0):.12g}"


def _limit(value: float) -> str:
    return f"{value:,.10g}" if abs(value) < 1e6 else f"{value:.0e}".replace("+0", "").replace("+", "")
