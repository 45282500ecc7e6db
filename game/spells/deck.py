"""The cards of one `Content`, in the form that the evaluator reads, with the results of its recent steps.

A search or a bot evaluates thousands of wands that differ by one card, so most of their steps repeat.
"""

from dataclasses import dataclass
from functools import lru_cache, reduce
from typing import NamedTuple

from game import limits
from game.content.catalog import Content
from game.content.schema.spell import CIRCUIT, Meta
from game.errors import BadInputError, suggestion
from game.i18n import _
from game.spells.cast_stats import NO_STATS, CastStats, Change
from game.spells.shot import Shot, Volley, fan, make_shot, unset_defaults

_STEPS_KEPT = 2048  # Of each kind. A step holds about 2 KB.
_DECKS_KEPT = 4


class WandRefusedError(BadInputError):
    """The wand names an unknown card or passes a limit."""


@dataclass(slots=True)
class Cost:
    """What a card or a relic adds to the whole cast, wherever it stands."""

    mana: float
    wait: float
    caster_effects: tuple[str, ...]

    @staticmethod
    def of(meta: Meta) -> "Cost":
        return Cost(meta.mana_cost, meta.wait or 0.0, meta.caster_effects)


@dataclass(slots=True, eq=False)
class Card:
    type: int
    meta: Meta
    cost: Cost
    change: Change
    defaults: dict[str, float]  # The rules' values for the keys that it leaves out.


class Relics(NamedTuple):
    stats: CastStats  # What a wand and each of its payloads begin with.
    costs: list[Cost]


class Deck(dict[str, Card]):
    """Cards by id. Each is prepared when it is first asked for, so a deck costs nothing to make."""

    def __init__(self, content: Content) -> None:
        self.content = content
        self.fold = lru_cache(_STEPS_KEPT)(_fold)
        self.fire = lru_cache(_STEPS_KEPT)(_fire)
        self.relics = lru_cache(_STEPS_KEPT)(lambda ids: _relics(content, ids))
        # By the `id` of the payload, since a shot is slow to hash. Each result keeps its payload alive.
        self._loaded: dict[tuple[CastStats, Card, int], tuple[Shot, Volley]] = {}

    def fire_loaded(self, stats: CastStats, trigger: Card, payload: Volley) -> tuple[Shot, Volley]:
        """As `fire`, for an action that carries a payload."""
        if known := self._loaded.get(key := (stats, trigger, id(payload))):
            return known
        if len(self._loaded) >= _STEPS_KEPT:
            self._loaded = {}
        (shot, volley), meta = self.fire(stats, trigger), trigger.meta
        time = self.content.rules.projectile.trigger_time if meta.trigger_time is None else meta.trigger_time
        shot = shot.carrying(payload, meta.trigger or "", time, lands_one=meta.payload_lands == "one")
        self._loaded[key] = loaded = (shot, tuple([(angle, shot) for angle, _bare in volley]))
        return loaded

    def __missing__(self, id_: str) -> Card:
        spells = self.content.spells
        if id_ not in spells:
            reason = _('there is no card "{id}"').format(id=id_[:80])
            raise WandRefusedError(reason + suggestion(id_, spells))
        spell = spells[id_]
        # A circuit's spread fans its branches, and does not reach their copies.
        change = Change.of(spell, but="spread" if spell.type == CIRCUIT else "")
        defaults = unset_defaults(spell, self.content.rules.projectile)
        self[id_] = Card(spell.type, spell.meta, Cost.of(spell.meta), change, defaults)
        return self[id_]


deck_of = lru_cache(_DECKS_KEPT)(Deck)


def within_limit(projectiles: int) -> int:
    if projectiles > limits.WAND_PROJECTILES:
        raise WandRefusedError(
            _("one cast would make more than {most} projectiles").format(most=limits.WAND_PROJECTILES)
        )
    return projectiles


def _fold(stats: CastStats, card: Card) -> CastStats:
    return stats.fold(card.change)


def _fire(stats: CastStats, action: Card) -> tuple[Shot, Volley]:
    """The projectile of an action before it is given any payload, and the fan of its copies."""
    total = stats.fold(action.change)
    shot = make_shot(total, action.defaults)
    angles = fan(within_limit(1 + int(total.totals["copies_add"])), total.totals["spread_add"])
    return shot, tuple([(angle, shot) for angle in angles])


def _relics(content: Content, ids: tuple[str, ...]) -> Relics:
    known = [content.relics[id_] for id_ in ids if id_ in content.relics]
    relics = [relic for relic in known if relic.meta.model_fields_set]
    stats = reduce(CastStats.fold, map(Change.of, relics), NO_STATS)
    return Relics(stats, [Cost.of(relic.meta) for relic in relics])
