"""Describes a build as numbers for the model. No number is a rating: the fights decide what each is worth."""

from collections.abc import Iterator, Sequence
from dataclasses import fields
from functools import lru_cache
from math import log, sqrt
from operator import attrgetter

import numpy as np

from game.bots.trial_fight import Build
from game.content.catalog import Content
from game.experiments.builds.mutations import AIMS, RANGES
from game.experiments.builds.purse import Purse
from game.sim.core.pool import Floats
from game.spells.evaluator import usable_part
from game.spells.rows import Row
from game.spells.shot import Shot, Volley

_SHOT = Shot(0, 0, 0, 0)
_SHOT_KEYS = [each.name for each in fields(Shot) if type(getattr(_SHOT, each.name)) in (int, float)]
_numbers_of = attrgetter(*_SHOT_KEYS)
_SHOT_TRAITS = len(_SHOT_KEYS) + 2  # Also the angle off the aim, and whether it is a payload.
_USUAL_ANGLE = 30.0
_MOST_CARDS, _MOST_RELICS = 128, 48  # In larger data, several pieces share a column.
_FIGHT_SECONDS = 15.0  # The mana that a player starts with is spread over this long.
_SLOWEST_RATE = 0.2  # Casts a second. It is added, so that a wand that cannot be paid for has a logarithm.
_WANDS_KEPT = 4096
# Before any fight, how much a trait of each sort is expected to change the logarithm of the score.
_OUTPUT_SPREAD, _SHOT_SPREAD, _CARD_SPREAD, _RELIC_SPREAD, _PAIR_SPREAD = 0.4, 0.4, 0.15, 0.25, 0.15


def _shots_in(volley: Volley, is_payload: bool = False) -> Iterator[tuple[float, ...]]:
    for angle, shot in volley:
        yield (*_numbers_of(shot), angle, is_payload)
        yield from _shots_in(shot.payload, True)


def with_trust_in_paper(weights: Floats) -> Floats:
    """Returns these weights of the traits, with more on a cast's damage and on the casts a second."""
    changed = weights.copy()
    changed[:2] += 1 / _OUTPUT_SPREAD  # As if the score grew with each once more.
    return changed


class Traits:
    def __init__(self, content: Content, purse: Purse) -> None:
        self._content, self._purse = content, purse
        self._cards = {id_: at % _MOST_CARDS for at, id_ in enumerate(purse.deck.cards)}
        self._relics = {id_: at % _MOST_RELICS for at, id_ in enumerate(purse.relics)}
        self._wand = lru_cache(_WANDS_KEPT)(self._read_wand)
        # A key's usual size is its median in the wands of one card and one action.
        wands = (usable_part((card, purse.deck.actions[0]), content) for card in purse.deck.cards)
        sizes = np.abs([(0,) * _SHOT_TRAITS, *(shot for wand in wands for shot in _shots_in(wand.volley))])
        self._usual = np.array([np.median(column[column > 0]) if column.any() else 1.0 for column in sizes.T])
        self._usual[-2] = _USUAL_ANGLE

    def _read_wand(self, cards: Row, relics: tuple[str, ...]) -> tuple[float, float, float, int, Floats]:
        """Returns a cast's damage, mana, wait and bolts, and the bolts' mean keys, each from 0 to 1."""
        wand = self._purse.wand(cards, relics)
        shots = np.abs(list(_shots_in(wand.volley)) or [(0.0,) * _SHOT_TRAITS])
        damage = shots[:, _SHOT_KEYS.index("damage")] + 1e-3
        keys = damage @ (shots / (shots + self._usual)) / damage.sum()
        return damage.sum(), wand.mana_cost, wand.wait, len(shots), keys

    def _output(self, build: Build, upgrades: dict[str, int]) -> tuple[list[float], Floats]:
        """Returns the logarithms of what the wand puts out on paper, and its bolts' keys."""
        damage, cost, wait, bolts, keys = self._wand(build.cards, self._purse.modifying(build.relics))
        player, shop = self._content.rules.player, self._content.rules.shop
        mana = player.mana + shop.mana_gain * upgrades.get("mana", 0)
        regen = player.mana_regen + shop.regen_gain * upgrades.get("regen", 0) + mana / _FIGHT_SECONDS
        fastest = 1 / max(wait, 1e-3)
        rate = min(fastest, regen / max(cost, 1e-9)) if cost <= mana else 0.0
        damage *= 1 + shop.power_gain * upgrades.get("power", 0)
        logs = [log(damage + 1), log(rate + _SLOWEST_RATE), log(fastest + _SLOWEST_RATE), log(bolts) / 2]
        return logs, keys

    def of(self, builds: Sequence[Build]) -> Floats:
        """Returns a row for each build. Each trait is scaled by how much it is expected to matter."""
        count = len(builds)
        cards = np.zeros((count, min(len(self._cards), _MOST_CARDS)))
        relics = np.zeros((count, min(len(self._relics), _MOST_RELICS)))
        outputs, shots, upgrades, habits = [], [], [], []
        for row, build in enumerate(builds):
            for card in build.cards:
                cards[row, self._cards[card]] += 1
            for relic in build.relics:
                relics[row, self._relics[relic]] = 1
            owned, (keep, aim, dash) = dict(build.upgrades), build.habits
            logs, keys = self._output(build, owned)
            outputs.append(logs)
            shots.append(keys)
            upgrades.append([sqrt(owned.get(kind, 0)) for kind in self._purse.upgrades])
            habits.append([dash, *(keep == each for each in RANGES[1:]), *(aim == each for each in AIMS[1:])])
        output, shot, habit = np.array(outputs), np.array(shots), np.array(habits, float)
        # A relic's worth depends on dashing, on standing near, and on the size and the rate of the casts.
        usual_cast = (log(10 * self._usual[_SHOT_KEYS.index("damage")]), 1.0)
        style = np.hstack([habit[:, :2], output[:, :2] - usual_cast])
        centred = shot - 0.25

        def pairs(one: Floats, other: Floats) -> Floats:
            return (one[:, :, None] * other[:, None, :]).reshape(count, -1)

        paired = [pairs(habit, centred), pairs(relics, style / (1, 2, 2, 2)), pairs(habit[:, :1], style)]
        return np.hstack(
            [
                _OUTPUT_SPREAD * output,
                _SHOT_SPREAD * np.hstack([shot, shot * shot, np.sqrt(shot)]),
                _CARD_SPREAD * np.hstack([np.sqrt(cards), np.array(upgrades).reshape(count, -1)]),
                _RELIC_SPREAD * np.hstack([relics, habit]),
                _PAIR_SPREAD * np.hstack([*paired, style[:, 2:] * style[:, 2:] / 4]),
            ]
        )
