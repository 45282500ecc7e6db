"""Builds a form's fields from the schema, and converts between their values and the text typed in them."""

from collections.abc import Iterator
from dataclasses import replace
from math import floor, isfinite, log10
from typing import Any, NamedTuple

from game.content.editing.values import ABSENT, value_at
from game.content.hints import key_hint
from game.content.jsontext import KeyPath
from game.content.schema.keys import Entry, KeyInfo, keys_of, plain_key
from game.errors import BadInputError
from game.i18n import _, pgettext, shipped_text

TEXTS = ("display_name", "description")


class Field(NamedTuple):
    """One key of an entry."""

    place: KeyPath
    info: KeyInfo | None  # None for a key that the game does not know.
    hint: str = ""  # For an unknown key, a suggestion of the key that was meant.
    has_twin: bool = False  # For a key in `meta`, whether the entry has its own key of that name.

    @property
    def key(self) -> str:
        return ".".join(map(str, self.place))

    @property
    def label(self) -> str:
        label = self.info.translate(self.info.label) if self.info else self.key
        return _("{label} (meta)").format(label=label) if self.has_twin else label

    def help(self, value: Any) -> str:
        """Returns the help text of the field, when it holds `value`."""
        if not (info := self.info):
            with_hint = _("Unknown key, kept as it is{hint}").format(hint=self.hint)
            return with_hint if self.hint else _("Unknown key, kept as it is.")
        words = info.translate(info.help)
        if info.low is not None and info.high is not None:
            low, high = _format_limit(info.low), _format_limit(info.high)
            words = _("{help} From {low} to {high}.").format(help=words, low=low, high=high)
        if info.only:
            kinds = pgettext("list", ", ").join(pgettext("choice", kind) for kind in info.only)
            words = _("{help} For: {kinds}.").format(help=words, kinds=kinds)
        if info.name in TEXTS and value and shipped_text(value) != value:
            words = _("{help} Shown as: {text}").format(help=words, text=shipped_text(value))
        return words


def fields_of(model: type[Entry], entry: Any, place: KeyPath = ()) -> Iterator[Field]:
    """Yields a field for each key, except lists of parts such as walls: each part has its own form."""
    known = keys_of(model)
    for name, info in known.items():
        if isinstance(info.default, Entry):
            for field in fields_of(info.kind, value_at(entry, (name,)), (*place, name)):
                yield field._replace(
                    has_twin=bool(field.info and name == "meta" and field.info.name in known)
                )
        elif not (issubclass(info.kind, Entry) or (info.kind is tuple and info.many)):
            yield Field((*place, name), info)
    for name in entry or ():
        if plain_key(name) not in known and name != "$schema":
            yield Field((*place, name), None, key_hint(name, model))


def fields_at(model: type[Entry], entry: Any, part: KeyPath) -> list[Field]:
    """Returns the fields of one part of the entry, or of the whole entry if `part` is empty."""
    if not part:
        return list(fields_of(model, entry))
    info = keys_of(model)[str(part[0])]
    if info.kind is tuple:
        return [Field(part, replace(info, many=False))]
    return list(fields_of(info.kind, value_at(entry, part), part))


def uses_picker(info: KeyInfo) -> bool:
    return bool(info.refers or info.picks or info.choices)


def as_text(value: Any, info: KeyInfo) -> str:
    if value is None or value == ():
        return ""
    return ", ".join(map(str, value)) if info.kind is tuple else str(value)


def parse(text: str, info: KeyInfo, old: Any) -> Any:
    """Converts typed text to a value. A number keeps the type that it had in the file, if possible."""
    if not text.strip():
        return ABSENT
    if info.kind is tuple:
        return [_number(part, prefers_whole=True) for part in plain_key(text).replace(",", " ").split()]
    if info.kind not in (int, float):
        return text
    number = _number(text, info.kind is int or isinstance(old, int))
    return old if isinstance(old, float) and old == number else number


def _number(text: str, prefers_whole: bool) -> float:
    try:
        number = float(text)
    except ValueError:
        raise BadInputError(_("should be a number, such as 4.5")) from None
    return int(number) if prefers_whole and isfinite(number) and number.is_integer() else number


def stepped(value: Any, info: KeyInfo, way: int) -> str:
    """Returns the text for `value` after a click on + (`way` is 1) or − (-1). Larger values step further."""
    size = abs(value) + way * 1e-6
    step = 0.1 if size < 1 else 0.5 if size < 10 else 10 ** floor(log10(size) - 0.7)
    wanted = round(value + way * (max(step, 1) if info.kind is int else step), 6)
    return f"{min(max(wanted, info.low or 0), info.high or 0):.12g}"


def _format_limit(value: float) -> str:
    return f"{value:,.10g}" if abs(value) < 1e6 else f"{value:.0e}".replace("+0", "").replace("+", "")
