"""Warnings about data that loads and runs, but is probably not what its designer meant."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from game.content.idle_keys import (
    idle_for_its_kind,
    idle_for_its_users,
    idle_on_a_card,
    idle_on_a_volley,
    is_changed,
)
from game.content.jsontext import KeyPath
from game.content.look_warnings import in_look
from game.content.schema.builds import Relic
from game.content.schema.campaign import Arena, Rules, Wave
from game.content.schema.combat import Ability, Effect, Enemy
from game.content.schema.keys import Entry, Wall, keys_of, plain_key
from game.content.schema.look import ArenaLook
from game.content.schema.spell import ACTION, TYPE_NAMES, Meta, Spell
from game.content.tags import tag_warnings
from game.i18n import _, pgettext

Warnings = Iterator[tuple[KeyPath, str]]  # A place within an entry, and the cause.

_FOR_ONE_TYPE = {name: info.only for name, info in keys_of(Meta).items() if info.only}

# Each maps a key to those of which it needs at least one.
_Needs = Mapping[str, tuple[str, ...]]
_SPELL_NEEDS = dict.fromkeys(("trigger_time", "payload_mana", "payload_lands"), ("trigger",))
_OF_A_RETURN = ("return_speed", "arrive_radius", "regen", "arrival_heal", "head_on", "from_behind")
_ENEMY_NEEDS = {
    **dict.fromkeys(("leash_growth", *_OF_A_RETURN), ("leash",)),
    **dict.fromkeys(("shield_turn", "shielded"), ("shield",)),
    "leash_most": ("leash_growth",),
    "touch_effects": ("touch_damage",),
}
_EFFECT_NEEDS = {
    **dict.fromkeys(("spread_on", "spread_most"), ("spread",)),
    "reacts_to": ("reaction",),
    "reaction": ("reacts_to",),
}
_RELIC_CONDITIONS = ("every", "cooldown", "below_health", "enemy_tags")
_RELIC_RESULTS = ("effects", "enemy_effects", "ability")
_RELIC_NEEDS = {**dict.fromkeys((*_RELIC_CONDITIONS, *_RELIC_RESULTS), ("on",)), "on": _RELIC_RESULTS}
_WAVE_NEEDS = {
    **dict.fromkeys(("pool", "span"), ("budget", "elites")),
    "budget": ("pool",),
    "groups": ("budget",),
    "elites": ("elite_effects",),
    "elite_effects": ("elites",),
    "home_ground": ("camps",),
}
_IDLE_WHEN_PASSIVE = (
    "leash",
    "abilities",
    "phases",
    "touch_damage",
    "touch_effects",
    "shield",
    "keep_distance",
)
_IDLE_WHEN_INSTANT = ("tags", "speed_mult", "damage_taken_mult", "damage_mult", "haste", "period")


def all_warnings(tables: Mapping[str, Mapping[str, Any]], rules: Rules) -> Iterator[tuple[str, KeyPath, str]]:
    """Yields the table name, the place and the message of each warning."""
    for name in ("spells", "enemies", "effects", "arenas", "abilities", "relics", "waves", "looks"):
        for id_, entry in tables[name].items():
            for place, cause in entry_warnings(entry, tables):
                yield name, (id_, *place), cause
    if not any(tables["spells"][card].type == ACTION for card in rules.wand.cards):
        yield "rules", ("wand", "cards"), _("holds no action, so the starting wand casts nothing")
    for name in ("cast", "dash"):
        for cause in _for_a_player(tables["abilities"][getattr(rules.player, name)]):
            yield "rules", ("player", name), cause
    yield from idle_for_its_users(tables, rules)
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
        case ArenaLook():
            yield from in_look(entry)
        case Ability():
            yield from _in_ability(entry)
        case Relic():
            yield from _in_relic(entry, tables["abilities"])
        case Wave():
            yield from _in_wave(entry, tables["arenas"][entry.arena], tables["enemies"])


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
    if spell.type == ACTION:
        yield from ((("meta", *place), cause) for place, cause in _unmet(spell.meta, _SPELL_NEEDS))
    yield from idle_on_a_card(spell.meta, is_action=spell.type == ACTION)


def _in_enemy(enemy: Enemy, abilities: Mapping[str, Ability]) -> Warnings:
    for name in ("abilities", "phases", "on_death"):
        for index, id_ in enumerate(getattr(enemy, name)):
            ability = abilities[id_]
            if ability.kind == "cast" and not ability.effects:
                yield (name, index), _("does nothing, because an enemy has no wand to cast")
            elif name == "on_death" and ability.kind in ("dash", "dodge"):
                yield (name, index), _("does nothing, because a dead enemy cannot move")
    if enemy.passive:
        for name in _IDLE_WHEN_PASSIVE:
            if getattr(enemy, name):
                yield (name,), _("does nothing on a passive enemy, which never chases or attacks")
        return
    yield from _unmet(enemy, _ENEMY_NEEDS)
    if enemy.keep_distance:
        ranges = [abilities[id_].range for id_ in enemy.abilities if not abilities[id_].is_reflex]
        if ranges and max(ranges) < enemy.keep_distance:
            cause = _("it stops beyond the range of all its attacks, {range:g} at most")
            yield ("keep_distance",), cause.format(range=max(ranges))


def _in_ability(ability: Ability) -> Warnings:
    yield from idle_for_its_kind(ability)
    if ability.kind == "summon" and not ability.summons:
        yield ("kind",), _needs("summons")
    is_volley = ability.kind == "volley"
    if is_volley:
        yield from idle_on_a_volley(ability)
    if ability.count == 1 and not (is_volley and ability.meta.copies):
        if ability.kind in ("volley", "cast") and ability.spread:
            yield ("spread",), _needs_several("count")
        if is_volley and ability.meta.spread:
            yield ("meta", "spread"), _needs_several("count")
    if is_volley and ability.bursts == 1:
        for name in ("burst_interval", "spin"):
            if is_changed(ability, name):
                yield (name,), _needs_several("bursts")
    if ability.above_health >= ability.below_health:
        place = "above_health" if ability.above_health else "below_health"
        yield (place,), _('no health is both above "above_health" and at or below "below_health"')


def _for_a_player(ability: Ability) -> Iterator[str]:
    if ability.kind == "summon":
        yield _("summons nothing, because only an enemy can summon")


def _in_relic(relic: Relic, abilities: Mapping[str, Ability]) -> Warnings:
    yield from _unmet(relic, _RELIC_NEEDS)
    if relic.ability:
        yield from ((("ability",), cause) for cause in _for_a_player(abilities[relic.ability]))
    if relic.on in ("cast", "dash", "hurt", "no_mana"):
        for name in ("enemy_tags", "enemy_effects"):
            if getattr(relic, name):
                yield (name,), _('needs an enemy, and "{on}" concerns none').format(on=relic.on)
    elif relic.on in ("kill", "intercept") and relic.enemy_effects:
        yield ("enemy_effects",), _("does nothing, because the enemy is already dead")
    for name in (*_FOR_ONE_TYPE, "shop_cost"):
        if getattr(relic.meta, name):
            yield ("meta", name), _("does nothing on a relic")
    yield from idle_on_a_card(relic.meta, is_action=False)


def _in_wave(wave: Wave, arena: Arena, enemies: Mapping[str, Enemy]) -> Warnings:
    yield from _unmet(wave, _WAVE_NEEDS)
    if wave.elites and not (wave.pool or wave.budget):
        yield ("elites",), _needs("pool")
    for index, camp in enumerate(wave.camps):
        if any(camp.velocity) and not any(enemies[kind].passive for kind in (camp.kind, *camp.or_kinds)):
            yield ("camps", index, "velocity"), _("moves only a passive enemy")
    for index, objective in enumerate(wave.objectives):
        if objective.kind != "survive" and is_changed(objective, "time"):
            yield ("objectives", index, "time"), _('does nothing unless "kind" is "survive"')
        if objective.kind == "boss" and not any(enemies[kind].boss for kind in _kinds_in(wave)):
            yield ("objectives", index, "kind"), _('no enemy in this wave has "boss", so all must be killed')
    places = [(("camps", index, "at"), camp.at) for index, camp in enumerate(wave.camps)]
    places += [(("flags", index, "at"), flag.at) for index, flag in enumerate(wave.flags)]
    for place, at in places:
        if at and (where := outside(at, arena) or in_a_wall(at, arena.walls)):
            yield place, where


def _kinds_in(wave: Wave) -> list[str]:
    guards = [kind for camp in wave.camps for kind in (camp.kind, *camp.or_kinds, *camp.escorts)]
    return [*guards, *wave.pool, *(group.kind for group in wave.hunters)]


def _needs(key: str) -> str:
    return _('does nothing without "{key}"').format(key=key)


def _needs_several(key: str) -> str:
    return _('does nothing while "{key}" is 1').format(key=key)


def _unmet(entry: Entry, needs: _Needs) -> Warnings:
    for name, needed in needs.items():
        if is_changed(entry, name) and not any(getattr(entry, other) for other in needed):
            yield (name,), _needs(needed[0])


def _in_effect(effect: Effect) -> Warnings:
    yield from _unmet(effect, _EFFECT_NEEDS)
    pulses = effect.damage or effect.heal or effect.mana or (effect.spread and effect.spread_on == "pulse")
    if not effect.duration:
        for name in (*_IDLE_WHEN_INSTANT, "stacking", "spread_on"):
            if is_changed(effect, name):
                yield (name,), _('does nothing on an instant effect; give it a "duration"')
    elif effect.spread and effect.spread_on == "pulse" and not effect.period:
        yield ("spread_on",), _needs("period")
    elif effect.period and not pulses:
        yield ("period",), _("has no damage, healing, mana or spread to repeat")
    elif effect.period > effect.duration:
        cause = _("is longer than the duration, {duration:g}, which ends before the first pulse")
        yield ("period",), cause.format(duration=effect.duration)
    if effect.max_stacks > 1 and effect.stacking != "stack":
        yield ("max_stacks",), _('does nothing unless "stacking" is "stack"')
    elif effect.max_stacks == 1 and effect.stacking == "stack":
        yield ("stacking",), _('it cannot stack while "max_stacks" is 1')
