"""Measures what relics are worth: how often each triggers in a real wave, times what one trigger gains.

Whole fights with and without a relic differ too much by chance for so short a measurement. So a bot buys a
few builds, and fights a real wave with each, holding copies of the relics that trigger but do nothing. That
gives the rates. Each build is then drilled in lanes: plain, with more power, and with each relic. A relic
that seldom triggers in a drill is drilled again as a copy that triggers on a hit. An effect that a card gives
its caster is measured as a relic too.

The errors of these drills are about as large as the differences between relics. So each gain is moved toward
the relics' mean as far as its error warrants, and that error is kept with it.
"""

from collections.abc import Mapping
from dataclasses import replace
from math import fsum
from statistics import fmean, median, pvariance
from typing import NamedTuple

from game.bots.appraisal import Appraiser
from game.bots.fighter import play_tick
from game.bots.fitting import corrected, standard_error
from game.bots.lanes import LANES, PLAYER_SECONDS, Result, drill_players, usual_waves
from game.bots.pilot import Pilot
from game.bots.shopper import TOUGHNESS, Shopper
from game.bots.worth import Worth
from game.campaign.run import Run
from game.campaign.state import MOST_RELICS, Seat
from game.content.catalog import Content
from game.content.schema.builds import Relic
from game.content.schema.spell import Meta
from game.match.wave import WaveMatch
from game.sim.core.events import RELIC, bits_of
from game.sim.core.maths import TICK_RATE
from game.workers import SentContent, Workers

_VISITS, _CARDS_A_VISIT = 6, 3  # A build is bought in so many shops, each with the gold for so many cards.
_LONGEST_WAVE = 60 * TICK_RATE
_MORE_POWER = 1.5  # A drill's score rises less than damage does. A lane with this factor shows by how much.
_PLAIN_LANES = 4
_MOST_MEASURED = min(LANES - 2 * _PLAIN_LANES, MOST_RELICS)  # Any further relics count for nothing.
_SELDOM = 0.25  # A relic is drilled again if it triggered less than this share of its real rate.
_OF_THE_HEALING = 0.5  # Healing that comes at any health counts by this share, as the rest finds no wound.
_LEAST_RESPONSE, _LEAST_FACTOR = 0.1, 0.1
_LEAST_VARIANCE = 0.03 * 0.03  # The true gains of the relics are taken to differ at least this much.
_RELICS = bits_of(RELIC)


class _Task(NamedTuple):
    data: SentContent
    relics: Mapping[str, Relic]  # These take the place of the data's relics.
    seat: Seat
    seed: int

    def run(self) -> Run:
        content = replace(self.data.content, relics=self.relics)
        run = Run.begin(replace(content, starts={}), self.seed)
        run.state.seats = [self.seat.draft()]
        return run


def _buy(task: tuple[SentContent, Worth, int]) -> Seat:
    """Returns what a bot has after a few shops. It buys no relics, which have no worth yet."""
    data, worth, seed = task
    prices = [spell.meta.shop_cost for spell in data.content.spells.values() if spell.meta.shop_cost] or [0]
    run = Run.begin(data.content, seed)
    shopper = Shopper(run, 0, Appraiser(data.content, worth), rerolls=0)
    for _ in range(_VISITS):
        run.state.seats[0].gold += _CARDS_A_VISIT * sum(prices) // len(prices)
        run.shop(0).restock()
        shopper.visit()
    return run.state.seats[0].model_copy(update={"start": "", "relics": []})


def _count_triggers(task: _Task) -> tuple[int, list[int]]:
    """Fights one wave. Returns its ticks, and how often each relic triggered."""
    run, waves, counts = task.run(), usual_waves(task.data.content), [0] * len(task.relics)
    run.state.waves_cleared = run.wave_ids.index(waves[task.seed % len(waves)])
    run.state.seats[0].relics = list(task.relics)
    match = WaveMatch(run, 0)
    pilot = Pilot(match)
    while not match.fight.settled and match.tick < _LONGEST_WAVE:
        play_tick(match, pilot, hurry=0)
        if match.world.log.has_any(_RELICS):
            events = match.world.events
            for place in events["detail"][events["type"] == RELIC].tolist():
                counts[place] += 1
    return match.tick, counts


def _drill(task: _Task) -> list[Result]:
    """Returns the results of the plain lanes, then of those with more power, then of each relic."""
    run = task.run()
    plain = run.player(0)
    stronger = replace(plain, extra_power=min((1 + plain.extra_power) * _MORE_POWER - 1, 1e6))
    players = [plain] * _PLAIN_LANES + [stronger] * _PLAIN_LANES
    return drill_players(
        run.content, players + [replace(plain, relics=(id_,)) for id_ in task.relics], task.seed
    )


class Drilled(NamedTuple):
    """One relic's means over all the drills."""

    gain: float  # The share of more damage that would have raised the score as much.
    error: float  # The standard error of that gain.
    healing: float  # Per second.
    rate: float  # Triggers per second.


def _drilled(tasks: list[_Task], workers: Workers) -> dict[str, Drilled]:
    if not tasks[0].relics:
        return {}
    drills = workers.results(_drill, tasks)
    lanes = list(zip(*drills, strict=True))
    means = [[fsum(figures) / len(tasks) for figures in zip(*lane, strict=True)] for lane in lanes]
    plain, stronger = (
        fsum(lane[0] for lane in means[at : at + _PLAIN_LANES]) / _PLAIN_LANES for at in (0, _PLAIN_LANES)
    )
    response = max((stronger - plain) / (_MORE_POWER - 1), _LEAST_RESPONSE * plain) or 1.0
    found = {}
    for at, id_ in enumerate(tasks[0].relics, start=2 * _PLAIN_LANES):
        gains = [drill[at].score - fmean(lane.score for lane in drill[:_PLAIN_LANES]) for drill in drills]
        error = standard_error(gains) / response
        _score, healed, count, _cleared = means[at]
        healing, rate = (healed - means[0][1]) / PLAYER_SECONDS, count / PLAYER_SECONDS
        found[id_] = Drilled(fmean(gains) / response, error, healing, rate)
    return found


def likeliest(measured: dict[str, Drilled]) -> dict[str, Drilled]:
    """Weighs each gain against the gains of all the relics. This is the empirical Bayes estimate."""
    if not measured:
        return {}
    gains, errors, *_rest = zip(*measured.values(), strict=True)
    mean, variance = fmean(gains), max(pvariance(gains) - median(e * e for e in errors), _LEAST_VARIANCE)

    def weighed(one: Drilled) -> Drilled:
        trust = variance / (variance + one.error * one.error)
        return one._replace(gain=trust * one.gain + (1 - trust) * mean)

    return {id_: weighed(one) for id_, one in measured.items()}


def _stand_ins(content: Content) -> tuple[dict[str, Relic], dict[str, str]]:
    """Returns the relics to measure, and the effect on the caster that some of them stand for."""
    effects = sorted({id_ for spell in content.spells.values() for id_ in spell.meta.caster_effects})
    standing_for = {f"${number}": id_ for number, id_ in enumerate(effects)}  # No real id begins with $.
    relics = {id_: Relic(meta=Meta(caster_effects=(effect,))) for id_, effect in standing_for.items()}
    for id_, relic in content.relics.items():
        if relic.offered and (relic.on or relic.holds):  # The model of bolts rates a relic's `meta`.
            relics[id_] = relic.model_copy(update={"meta": Meta()})
    return dict(list(relics.items())[-_MOST_MEASURED:]), standing_for


def _on_a_hit(relic: Relic, rate: float) -> Relic:
    always = {"on": "hit", "every": 1, "below_health": 1.0, "enemy_tags": ()}
    return relic.model_copy(update=always | {"cooldown": min(1 / rate, PLAYER_SECONDS)})


def measure_relics(data: SentContent, workers: Workers, worth: Worth, builds: int) -> Worth:
    """Returns `worth` with the factors of relics and of effects on the caster, added or corrected."""
    content, (relics, standing_for) = data.content, _stand_ins(data.content)
    if not relics:
        return worth.model_copy(update={"relics": {}, "relic_errors": {}, "caster_effects": {}})
    seats = workers.results(_buy, ((data, worth, seed) for seed in range(builds)))

    def tasks(tried: Mapping[str, Relic]) -> list[_Task]:
        return [_Task(data, tried, seat, seed) for seed, seat in enumerate(seats)]

    nothing = {"holds": (), "effects": (), "enemy_effects": (), "ability": None}
    idle = {id_: relic.model_copy(update=nothing) for id_, relic in relics.items() if relic.on}
    lengths, counts = zip(*workers.results(_count_triggers, tasks(idle)), strict=True)
    seconds = max(sum(lengths), 1) / TICK_RATE
    rates = {id_: sum(each) / seconds for id_, each in zip(idle, zip(*counts, strict=True), strict=True)}
    drilled = _drilled(tasks(relics), workers)
    seldom = [id_ for id_, rate in rates.items() if drilled[id_].rate < _SELDOM * rate]
    drilled |= _drilled(tasks({id_: _on_a_hit(relics[id_], rates[id_]) for id_ in seldom}), workers)

    for id_, (gain, error, healing, rate) in drilled.items():
        scale = 1.0  # What a relic always gives has no rate, and a drill cannot tell it from the rest.
        if id_ in rates and not relics[id_].holds:
            scale = min(rates[id_] / rate, 1 / _SELDOM) if rate else 0.0
        drilled[id_] = Drilled(scale * gain, scale * error, scale * healing, scale * rate)
    real = likeliest({id_: one for id_, one in drilled.items() if id_ not in standing_for})

    factors, errors = {}, {}
    known = worth.relics | {id_: worth.caster_effects.get(effect) for id_, effect in standing_for.items()}
    for id_, (gain, error, healing, _rate) in (drilled | real).items():
        healed = max(healing, 0.0) * seconds / builds / content.rules.player.hp  # In one wave.
        healed *= 1.0 if relics[id_].below_health < 1 else _OF_THE_HEALING
        factor = max(1 + gain, _LEAST_FACTOR) * (1 + TOUGHNESS * min(healed, 1.0))
        factors[id_] = corrected(known.get(id_), factor, error)
        if id_ in real:
            errors[id_] = worth.relic_errors.get(id_, error) if factors[id_] == known.get(id_) else error
    caster_effects = {effect: factors.pop(id_) for id_, effect in standing_for.items() if id_ in factors}
    return worth.model_copy(
        update={"relics": factors, "relic_errors": errors, "caster_effects": caster_effects}
    )
