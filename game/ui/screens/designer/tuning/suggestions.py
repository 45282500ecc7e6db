"""The experiments, bounds and goals that the designer offers for tuning a number of an entry."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from game.campaign.run import waves_in_order
from game.content.catalog import Content, name_of
from game.content.editing.document import RULES
from game.content.jsontext import KeyPath
from game.content.schema.keys import KeyInfo
from game.content.schema.spell import ACTION, CIRCUIT
from game.dps.dummies import MOTIONS
from game.experiments.trials.base import Experiment
from game.experiments.trials.duel import Duels
from game.experiments.trials.runs import Runs
from game.experiments.trials.waves import Camps, Waves
from game.i18n import N_, _

_SPREAD = 3  # The bounds run from a third of the present value to three times it.
_TOP_FROM_ZERO = {"px": 300, "px/s": 300, "hp": 50, "°": 180}  # For a number that is 0 or unset; else 10.
_MOST_WAVES = 2


class Aim(NamedTuple):
    """A measure that the dialog offers. The goal of a share is in per cent."""

    measure: str
    label: str
    unit: str
    goal: float


class Suggestion(NamedTuple):
    id: str
    label: str
    description: str
    experiment: Experiment
    aims: tuple[Aim, ...]  # The first is the default.


_HIT_RATE, _TIME_TO_HIT = (
    Aim("hit_rate", N_("Hit rate"), "%", 50),
    Aim("time_to_hit", N_("Time to hit"), N_("seconds"), 1),
)
_WIN_RATE, _HARM = (
    Aim("won", N_("Win rate"), "%", 70),
    Aim("damage_taken", N_("Damage taken"), N_("health"), 30),
)
_LENGTH = Aim("seconds", N_("Length of the fight"), N_("seconds"), 20)


def default_bounds(info: KeyInfo, value: float | None) -> tuple[float, float]:
    ends = sorted((value / _SPREAD, value * _SPREAD)) if value else [0, _TOP_FROM_ZERO.get(info.unit, 10)]
    low, high = (round(end) if info.kind is int else float(f"{end:.2g}") for end in ends)
    return max(low, info.low or min(low, 0)), min(high, info.high or high)


def _dodges(content: Content, enemy: str) -> bool:
    return any(content.abilities[id_].kind == "dodge" for id_ in content.enemies[enemy].abilities)


def _duel(content: Content, wand: tuple[str, ...], target: str) -> Suggestion:
    name = name_of(content.enemies, target) if target in content.enemies else _("a strafing dummy")
    cards = " + ".join(name_of(content.spells, card) for card in wand)
    description = _("One cast of {wand} at {target}, from a random distance and aim.")
    return Suggestion(
        f"duel {target}",
        _("Duel: {target}").format(target=name),
        description.format(wand=cards, target=name),
        Duels(wand=wand, target=target),
        (_HIT_RATE, _TIME_TO_HIT),
    )


def _wave(content: Content, id_: str, **flags: Any) -> Suggestion:
    name, length = name_of(content.waves, id_), round(content.waves[id_].time_limit * 2 / 3)
    label, description = _("Wave: {wave}"), _("A bot fights the wave {wave}.")
    aims = (_WIN_RATE, _LENGTH._replace(goal=length), _HARM)
    experiment = Waves(wave=id_, **flags)
    return Suggestion(f"wave {id_}", label.format(wave=name), description.format(wave=name), experiment, aims)


def _camp(content: Content, id_: str, wand: tuple[str, ...] = ()) -> Suggestion:
    name, experiment = name_of(content.waves, id_), Camps(wave=id_, wand=wand)
    label, description = _("Camp: {wave}"), _("A bot fights only the camps of the wave {wave}.")
    aims = (_LENGTH, _WIN_RATE, _HARM)
    return Suggestion(f"camp {id_}", label.format(wave=name), description.format(wave=name), experiment, aims)


def _run(experiment: Runs) -> Suggestion:
    aims = (_WIN_RATE._replace(goal=50), Aim("wave", N_("Wave reached"), "", 8))
    return Suggestion(
        "run", _("Whole runs"), _("A bot plays whole runs. This takes a long time."), experiment, aims
    )


def _for_card(content: Content, id_: str) -> Iterator[Suggestion]:
    spell = content.spells[id_]
    partners = (spell.meta.branches or 2) if spell.type == CIRCUIT else spell.type != ACTION
    wand = (id_, *content.rules.wand.cards * partners)
    dodgers = [enemy for enemy in content.enemies if _dodges(content, enemy)]
    for target in (*dodgers[:1], MOTIONS[1]):
        yield _duel(content, wand, target)
    with_camps = (wave for wave in waves_in_order(content) if content.waves[wave].camps)
    if wave := next(with_camps, None):
        yield _camp(content, wave, wand)


def _for_enemy(content: Content, id_: str) -> Iterator[Suggestion]:
    waves = {wave: content.waves[wave] for wave in waves_in_order(content)}
    guarded = [w for w in waves if any(id_ in (c.kind, *c.or_kinds, *c.escorts) for c in waves[w].camps)]
    hunted = [w for w in waves if id_ in (*waves[w].pool, *(group.kind for group in waves[w].hunters))]
    yield from (_camp(content, wave) for wave in guarded[:_MOST_WAVES])
    steering = [card for card, spell in content.spells.items() if spell.type != ACTION and spell.meta.homing]
    duel = _duel(content, (*steering[:1], *content.rules.wand.cards), id_)
    fights = [_wave(content, wave) for wave in (hunted or guarded)[-1:]]
    yield from [duel, *fights] if _dodges(content, id_) else [*fights, duel]


def suggestions(content: Content, place: KeyPath) -> list[Suggestion]:
    """Returns the experiments in which the entry takes part, the likeliest first. There may be none."""
    table, id_ = str(place[0]), str(place[1])
    if table == "spells":
        return list(_for_card(content, id_))
    if table == "enemies":
        return list(_for_enemy(content, id_))
    if table == "abilities" and (
        users := [e for e, k in content.enemies.items() if id_ in (*k.abilities, *k.phases)]
    ):
        return list(_for_enemy(content, users[0]))
    if table == "effects" and (
        users := [c for c, spell in content.spells.items() if id_ in spell.meta.effects]
    ):
        return list(_for_card(content, users[0]))[::-1]  # An effect does nothing until after the hit.
    if not (waves := waves_in_order(content)):
        return []
    if table == "waves":
        return [_wave(content, id_), *([_camp(content, id_)] if content.waves[id_].camps else [])]
    middle = waves[len(waves) // 2]
    if table == "relics":
        return [_wave(content, middle, relics=(id_,))]
    if table == "difficulties":
        return [_wave(content, middle, difficulty=id_), _run(Runs(difficulty=id_))]
    if table == "starts":
        return [_run(Runs(start=id_))]
    return [_wave(content, middle), _run(Runs())] if table in (RULES, "abilities", "effects") else []
