"""Tails for messages about what a keyboard or a locale put in place of JSON's own characters."""

import re
import unicodedata

from game.i18n import N_, _

DECIMAL_COMMA = N_("; a number takes a decimal point, not a comma (4.5), and no thousands separator")
_IDEOGRAPHIC = {"\u3001": ",", "\u3002": ".", "\u3010": "[", "\u3011": "]"}


def character_hint(character: str) -> str:
    if character in "'\u2018\u2019\u201c\u201d":
        return _('; text goes in straight double quotes (")')
    if unicodedata.east_asian_width(character) != "F" and character not in _IDEOGRAPHIC:
        return ""
    plain = _IDEOGRAPHIC.get(character) or unicodedata.normalize("NFKC", character)
    if plain == ",":
        return _('; "{typed}" is a full-width comma: type the plain ","').format(typed=character)
    return _('; "{typed}" is a full-width character: type the plain "{plain}"').format(
        typed=character, plain=plain
    )


def number_hint(text: str) -> str:
    """For text in quotes that is not a number."""
    if re.search(r"\d\s*[,\uff0c]\s*\d", text):
        return _(DECIMAL_COMMA) + (_('; "\uff0c" is a full-width comma') if "\uff0c" in text else "")
    return next(filter(None, map(character_hint, text[:40])), "")


def syntax_hint(text: str, at: int) -> str:
    """For JSON that the parser gave up on at offset `at`."""
    if at >= 2 and re.fullmatch(r"\d,\d", text[at - 2 : at + 1]):
        return _(DECIMAL_COMMA)
    if at >= 1 and re.fullmatch(r"\d\uff0c\d", text[at - 1 : at + 2]):
        return character_hint(text[at]) + _(" between values, and a decimal point inside a number")
    return character_hint(text[at]) if at < len(text) else ""
