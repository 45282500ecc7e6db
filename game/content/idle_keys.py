"""Finds the keys of an ability that do nothing, because of its kind or because of who uses it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from game.content.jsontext import KeyPath
from game.content.schema.campaign import Rules
from game.content.schema.combat import Ability
from game.content.schema.keys import Entry, keys_of
from game.i18n import _, pgettext

_OF_STARTING = {"windup", "recovery", "cooldown", "blocked_by", "roots"}
_OF_PLAYERS = {"wand_share", "knockback", "element", "homing"}
_OF_THE_LIVING = {"effects", "bursts"}

# Each place where data can name an ability, and the keys that are read only in some of those places.
_READ_BY = {
    "player": _OF_STARTING | _OF_PLAYERS | _OF_THE_LIVING | {"mana_cost"},
    "relic": _OF_PLAYERS | _OF_THE_LIVING,
    "abilities": _OF_STARTING | _OF_THE_LIVING | {"range", "below_health", "above_health"},
    "phases": _OF_STARTING | _OF_THE_LIVING | {"range", "below_health"},
    "on_death": set[str](),
}
_DEPENDS_ON_THE_USER = set[str]().union(*_READ_BY.values())
_FOR_SOME_KINDS = {name: info.only for name, info in keys_of(Ability).items() if info.only}


def is_changed(entry: Entry, name: str) -> bool:
    """Whether a key has a value other than its default."""
    return name in entry.model_fields_set and getattr(entry, name) != keys_of(type(entry))[name].default


def idle_for_its_kind(ability: Ability) -> Iterator[tuple[KeyPath, str]]:
    for name in keys_of(Ability):
        if is_changed(ability, name) and not _suits_its_kind(ability, name):
            cause = _('does nothing on an ability of the kind "{kind}"')
            yield (name,), cause.format(kind=pgettext("choice", ability.kind))


def idle_for_its_users(
    tables: Mapping[str, Mapping[str, Any]], rules: Rules
) -> Iterator[tuple[str, KeyPath, str]]:
    """Yields the table, place and message of each warning. A key that works for one user gets none."""
    uses = defaultdict[str, set[str]](set)
    for id_ in (rules.player.cast, rules.player.dash):
        uses[id_].add("player")
    for relic in tables["relics"].values():
        uses[relic.ability].add("relic")
    for enemy in tables["enemies"].values():
        for place in ("abilities", "phases", "on_death"):
            for id_ in getattr(enemy, place):
                uses[id_].add(place)
    for id_, ability in tables["abilities"].items():
        if places := uses.get(id_):
            unread = _DEPENDS_ON_THE_USER.difference(*(_READ_BY[place] for place in places))
            for name in sorted(unread & ability.model_fields_set):
                if is_changed(ability, name) and _suits_its_kind(ability, name):
                    yield "abilities", (id_, name), _why_unread(name, places)


def _suits_its_kind(ability: Ability, name: str) -> bool:
    if ability.is_reflex and name in ("below_health", "above_health"):
        return False
    return name not in _FOR_SOME_KINDS or ability.kind in _FOR_SOME_KINDS[name]


def _why_unread(name: str, places: set[str]) -> str:
    if name not in _READ_BY["abilities"] and places.isdisjoint(("player", "relic")):
        return _("works only for a player, and only enemies use this ability")
    if name not in _READ_BY["player"] and places <= {"player", "relic"}:
        return _("works only for an enemy, and only players use this ability")
    if "phases" in places and name == "above_health":
        return _('does nothing in a phase, which reads only "below_health"')
    return _("does nothing when a relic or a death sets off the ability, as that happens at once")
