"""Warnings about data that loads and runs, but is probably not what its designer meant."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from game.content.jsontext import KeyPath
from game.content.schema.builds import Relic
from game.content.schema.campaign import Arena, Rules, Wave
from game.content.schema.combat import Ability, Effect, Enemy
from game.content.schema.keys import Entry, Wall, keys_of, plain_key
from game.content.schema.spell import ACTION, TYPE_NAMES, Meta, Spell
from game.content.tags import tag_warnings
from game.i18n import _, pgettext

Warnings = Iterator[tuple[KeyPath, str]]  # A place within an entry, and the cause.

_FOR_ONE_TYPE = {name: info.only for name, info in keys_of(Meta).items() if info.only}


def all_warnings(tables: Mapping[str, Mapping[str, Any]], rules: Rules) -> Iterator[tuple[str, KeyPath, str]]:
    """Yields the table name, the place and the message of each warning."""
    for name in ("spells", "enemies", "effects", "arenas", "abilities", "relics", "waves"):
        for id_, entry in tables[name].items():
            for place, cause in entry_warnings(entry, tables):
                yield name, (id_, *place), cause
    if not any(tables["spells"][card].type == ACTION for card in rules.wand.cards):
        yield "rules", ("wand", "cards"), _("holds no action, so the starting wand casts nothing")
    yield from tag_warnings(tables["effects"], tables["abilities"], tables["relics"])


def entry_warnings(entry: Entry, tables: Mapping[str, Mapping[str, Any]]) -> Warnings:
    match entry:
        case Spell():
            yield from _in_spell(entry)
        case Enemy():
            yield from _in_enemy(entry, tables["abilities"])
        case Effect():
            yield from _in_effect(entry)
        case Arena():
            yield from _in_arena(entry)
        case Ability(kind="summon") if not entry.summons:
            yield ("kind",), _needs("summons")
        case Relic():
            yield from _in_relic(entry)
        case Wave():
            yield from _in_wave(entry, tables["arenas"][entry.arena])


def dropped_keys(old: Entry, written: Any) -> list[tuple[str, ...]]:
    """Returns the keys that have a non-default value in `old`, and are missing from its replacement."""
    given = {plain_key(key): value for key, value in written.items()}
    dropped: list[tuple[str, ...]] = []
    for name, info in keys_of(type(old)).items():
        if name not in old.model_fields_set:
            continue
        value = getattr(old, name)
        if isinstance(value, Entry):
            if isinstance(inner := given.get(name, {}), dict):
                dropped += [(name, *place) for place in dropped_keys(value, inner)]
        elif name not in given and value != info.default:
            dropped.append((name,))
    return dropped


def in_a_wall(point: Sequence[float], walls: Sequence[Wall]) -> str:
    """Returns a message if the point is inside one of the walls, or else ""."""
    x, y = point
    for left, top, width, height in walls:
        if left < x < left + width and top < y < top + height:
            message = _("lies in the wall [{left:g}, {top:g}, {width:g}, {height:g}]")
            return message.format(left=left, top=top, width=width, height=height)
    return ""


def outside(point: Sequence[float], arena: Arena) -> str:
    """Returns a message if the point is outside the arena, or else ""."""
    if 0 <= point[0] <= arena.width and 0 <= point[1] <= arena.height:
        return ""
    message = _("lies outside the arena, which is {width:g} × {height:g}")
    return message.format(width=arena.width, height=arena.height)


def walls_outside(walls: Sequence[Wall], arena: Arena) -> Warnings:
    for index, (left, top, width, height) in enumerate(walls):
        if left > arena.width or top > arena.height or left + width < 0 or top + height < 0:
            yield ("walls", index), _("the whole wall {where}").format(where=outside((left, top), arena))


def _in_arena(arena: Arena) -> Warnings:
    for index, (x, y) in enumerate(arena.camps):
        if where := outside((x, y), arena) or in_a_wall((x, y), arena.walls):
            yield ("camps", index), _("the camp at [{x:g}, {y:g}] {where}").format(x=x, y=y, where=where)
    x, y = arena.width / 2, arena.height / 2
    if where := in_a_wall((x, y), arena.walls):
        cause = _("the start, which is the centre [{x:g}, {y:g}], {where}")
        yield ("walls",), cause.format(x=x, y=y, where=where)
    yield from walls_outside(arena.walls, arena)


def _in_spell(spell: Spell) -> Warnings:
    kind = TYPE_NAMES[spell.type]
    for name, only in _FOR_ONE_TYPE.items():
        if kind not in only and getattr(spell.meta, name) is not None:
            cause = _("is used only on {wanted}s, and this card's type is {type} ({kind})").format(
                wanted=pgettext("choice", only[0]), type=spell.type, kind=pgettext("choice", kind)
            )
            yield ("meta", name), cause


def _in_enemy(enemy: Enemy, abilities: Mapping[str, Ability]) -> Warnings:
    if enemy.passive:
        for name in ("leash", "abilities", "touch_damage"):
            if getattr(enemy, name):
                yield (name,), _("does nothing on a passive enemy, which never chases or attacks")
    elif enemy.leash_growth and not enemy.leash:
        yield ("leash_growth",), _needs("leash")
    elif enemy.keep_distance:
        ranges = [abilities[id_].range for id_ in enemy.abilities if not abilities[id_].is_reflex]
        if ranges and max(ranges) < enemy.keep_distance:
            cause = _("it stops beyond the range of all its attacks, {range:g} at most")
            yield ("keep_distance",), cause.format(range=max(ranges))


def _in_relic(relic: Relic) -> Warnings:
    for name in ("effects", "enemy_effects", "ability"):
        if getattr(relic, name) and not relic.on:
            yield (name,), _needs("on")


def _in_wave(wave: Wave, arena: Arena) -> Warnings:
    for name, needed in (("budget", "pool"), ("pool", "budget"), ("elites", "elite_effects")):
        if getattr(wave, name) and not getattr(wave, needed):
            yield (name,), _needs(needed)
    places = [(("camps", index, "at"), camp.at) for index, camp in enumerate(wave.camps)]
    places += [(("flags", index, "at"), flag.at) for index, flag in enumerate(wave.flags)]
    for place, at in places:
        if at and (where := outside(at, arena) or in_a_wall(at, arena.walls)):
            yield place, where


def _needs(key: str) -> str:
    return _('does nothing without "{key}"').format(key=key)


def _in_effect(effect: Effect) -> Warnings:
    for name, needed in (("reacts_to", "reaction"), ("reaction", "reacts_to")):
        if getattr(effect, name) and not getattr(effect, needed):
            yield (name,), _needs(needed)
    if not effect.duration:
        for name in ("tags", "speed_mult", "damage_taken_mult", "damage_mult", "haste", "period"):
            if getattr(effect, name) != keys_of(Effect)[name].default:
                yield (name,), _('does nothing on an instant effect; give it a "duration"')
    elif effect.period > effect.duration and (effect.damage or effect.heal):
        cause = _("is longer than the duration, {duration:g}, which ends before the first pulse")
        yield ("period",), cause.format(duration=effect.duration)
    if effect.max_stacks > 1 and effect.stacking != "stack":
        yield ("max_stacks",), _('does nothing unless "stacking" is "stack"')
    elif effect.max_stacks == 1 and effect.stacking == "stack":
        yield ("stacking",), _('it cannot stack while "max_stacks" is 1')
