"""Finds misspelt tags. Mods may invent tags, so granting a new tag is fine unless it looks like a typo."""

from collections.abc import Iterable, Iterator, Mapping
from difflib import SequenceMatcher
from itertools import islice
from string import digits

from game.content.hints import name_hint
from game.content.jsontext import KeyPath
from game.content.schema.builds import Relic
from game.content.schema.combat import BUILT_IN_TAGS, Ability, Effect
from game.content.schema.keys import plain_key
from game.errors import did_you_mean
from game.i18n import _

_MOST_COMPARED = 300  # Limits both sides of the comparison, so that thousands of effects load quickly.


def _is_typo(one: str, other: str) -> bool:
    """Whether two words are equal or differ by a typo. A different first letter or number is not a typo."""
    if one[:1] != other[:1] or one.rstrip(digits) == other.rstrip(digits):
        return one == other
    matcher = SequenceMatcher(None, one, other)
    return matcher.quick_ratio() >= 0.8 and matcher.ratio() >= 0.8


def _nearest(tag: str, known: Iterable[str]) -> str:
    family, _dot, word = plain_key(tag).replace("_", ".").replace(" ", ".").rpartition(".")
    for other in known:
        other_family, _dot, other_word = other.lower().rpartition(".")
        lacks_suffix = len(word) >= 4 and other_word.removeprefix(word) in ("ed", "ned", "ing")
        if plain_key(tag).replace(".", "") == other.lower().replace(".", "") or (
            (lacks_suffix or _is_typo(word, other_word))
            and (family in ("", "status") or _is_typo(family, other_family))
        ):
            return other
    return ""


def tag_warnings(
    effects: Mapping[str, Effect], abilities: Mapping[str, Ability], relics: Mapping[str, Relic]
) -> Iterator[tuple[str, KeyPath, str]]:
    """Yields the table, place and message of each warning. A tag that is granted and tested gets none."""
    grants = [("effects", id_, "tags", effect.tags) for id_, effect in effects.items()]
    asks = [("effects", id_, "blocked_by", effect.blocked_by) for id_, effect in effects.items()]
    asks += [("abilities", id_, "blocked_by", ability.blocked_by) for id_, ability in abilities.items()]
    asks += [("effects", id_, "reacts_to", effect.reacts_to) for id_, effect in effects.items()]
    asks += [("relics", id_, "enemy_tags", relic.enemy_tags) for id_, relic in relics.items()]
    granted = dict.fromkeys([*BUILT_IN_TAGS, *(tag for *_place, tags in grants for tag in tags)])
    asked = dict.fromkeys([*BUILT_IN_TAGS, *(tag for *_place, tags in asks for tag in tags)])
    working = [tag for tag in granted if tag in asked][:_MOST_COMPARED]

    causes: dict[str, str] = {}
    for number, tag in enumerate(tag for tag in granted if tag not in asked):
        if hint := _hint(tag, working if number < _MOST_COMPARED else BUILT_IN_TAGS):
            causes[tag] = _('the tag "{tag}" does nothing{hint}').format(tag=tag, hint=hint)
    known = [tag for tag in islice(granted, _MOST_COMPARED) if tag not in causes]
    for number, tag in enumerate(tag for tag in asked if tag not in granted):
        hint = _hint(tag, known if number < _MOST_COMPARED else BUILT_IN_TAGS)
        cause = _('no effect grants the tag "{tag}", so it blocks nothing{hint}')
        causes[tag] = cause.format(tag=tag, hint=hint)

    for table, id_, key, tags in (*grants, *asks):
        for index, tag in enumerate(tags):
            if tag in causes:
                yield table, (id_, key, index), causes[tag]


def _hint(tag: str, known: Iterable[str]) -> str:
    nearest = _nearest(tag, known)
    return did_you_mean(nearest) if nearest else name_hint(tag)
