"""Finds the keys of an ability or a `meta` that do nothing, because of other keys or of who uses it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from math import inf
from typing import Any

from game.content.idle_flight import Idle, idle_numbers
from game.content.jsontext import KeyPath
from game.content.schema.campaign import Rules
from game.content.schema.combat import Ability
from game.content.schema.keys import Entry, keys_of
from game.content.schema.spell import Meta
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

# These keys of a `meta` concern a card or a whole wand, so a volley does not read them.
NOT_FOR_A_VOLLEY = (
    *("mana_cost", "shop_cost", "wait", "caster_effects"),
    *(name for name, info in keys_of(Meta).items() if info.only),
)
_META_OF_PLAYERS = ("knockback", "arc_bonus")
_META_OF_THE_LIVING = ("orbit", "turn_back")
_ALSO_IN_META = ("speed", "lifetime", "homing")
# An action may well hold a homing range for a modifier to use. These keys are more likely a mistake.
_EXPECTED_TO_WORK = ("homing", "ricochet", "turn_back", "rehit", "weave_period", "homing_delay")


def is_changed(entry: Entry, name: str) -> bool:
    """Whether a key has a value other than its default."""
    return name in entry.model_fields_set and getattr(entry, name) != keys_of(type(entry))[name].default


def idle_for_its_kind(ability: Ability) -> Iterator[tuple[KeyPath, str]]:
    for name in keys_of(Ability):
        if is_changed(ability, name) and not _suits_its_kind(ability, name):
            cause = _('does nothing on an ability of the kind "{kind}"')
            yield (name,), cause.format(kind=pgettext("choice", ability.kind))


def idle_on_a_card(meta: Meta, is_action: bool) -> Iterator[tuple[KeyPath, str]]:
    """For a card or a relic. Other cards add to its numbers, so some idle keys can still come to work."""
    numbers = _numbers_in(meta) | {"timer": meta.trigger == "timer"}
    if not is_action:  # Its times are only added to those of an action.
        numbers["lifetime"] = inf
    for name, reason in idle_numbers(numbers).items():
        if not getattr(meta, name):
            continue
        if reason is Idle.ON_A_BEAM or (reason is Idle.ORBITS and name != "ricochet"):
            yield ("meta", name), reason.cause
        elif is_action and name in _EXPECTED_TO_WORK:
            yield ("meta", name), _("{cause}, unless another card changes that").format(cause=reason.cause)


def idle_on_a_volley(ability: Ability) -> Iterator[tuple[KeyPath, str]]:
    meta, numbers = ability.meta, _numbers_in(ability.meta)
    for name in NOT_FOR_A_VOLLEY:
        if getattr(meta, name):
            yield ("meta", name), _("does nothing on a volley")
    for name in _ALSO_IN_META:
        numbers[name] = max(getattr(ability, name) + numbers.get(name, 0), 0)
    numbers["speed"] *= meta.speed_mult or 1
    for name, reason in idle_numbers(numbers).items():
        if name in _ALSO_IN_META and is_changed(ability, name):
            yield (name,), reason.cause
        if getattr(meta, name):
            yield ("meta", name), reason.cause


def users_of_abilities(tables: Mapping[str, Mapping[str, Any]], rules: Rules) -> dict[str, set[str]]:
    """Maps the id of each ability that is used to the places that name it, such as "relic" or "phases"."""
    uses = defaultdict[str, set[str]](set)
    for id_ in (rules.player.cast, rules.player.dash):
        uses[id_].add("player")
    for relic in tables["relics"].values():
        uses[relic.ability].add("relic")
    for enemy in tables["enemies"].values():
        for place in ("abilities", "phases", "on_death"):
            for id_ in getattr(enemy, place):
                uses[id_].add(place)
    return dict(uses)


def idle_for_its_users(
    tables: Mapping[str, Mapping[str, Any]], rules: Rules
) -> Iterator[tuple[str, KeyPath, str]]:
    """Yields the table, place and message of each warning. A key that works for one user gets none."""
    uses = users_of_abilities(tables, rules)
    for id_, ability in tables["abilities"].items():
        if places := uses.get(id_):
            unread = _DEPENDS_ON_THE_USER.difference(*(_READ_BY[place] for place in places))
            for name in sorted(unread & ability.model_fields_set):
                if is_changed(ability, name) and _suits_its_kind(ability, name):
                    yield "abilities", (id_, name), _why_unread(name, places)
            if ability.kind == "volley":
                for name, cause in _unread_in_meta(ability.meta, places):
                    yield "abilities", (id_, "meta", name), cause


def _unread_in_meta(meta: Meta, places: set[str]) -> Iterator[tuple[str, str]]:
    for name in _META_OF_PLAYERS:
        if getattr(meta, name) and places.isdisjoint(("player", "relic")):
            yield name, _("works only for a player, and only enemies use this ability")
    for name in _META_OF_THE_LIVING:
        if getattr(meta, name) and places == {"on_death"}:
            yield name, _("needs a living caster, so after a death the bullets fly straight")


def _numbers_in(meta: Meta) -> dict[str, float]:
    return {name: value for name in keys_of(Meta) if isinstance(value := getattr(meta, name), int | float)}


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
