"""Finds the best place in the wand for each offered card, and each card in the bag, a little each frame.

Plain damage a second puts a card's swaps in order, and the drills then measure them in the real world. Every
card gets its first swap measured before any gets a second, until all are measured. After `_SETTLING` the
advice changes only for a clear gain, and never while the player points at the card.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from game.bots.appraisal import Appraiser, Mana
from game.bots.worth import Worth
from game.campaign.run import Run
from game.dps.drills import Score
from game.errors import BadInputError
from game.spells.editing import CardPlace
from game.ui.screens.run.swaps import Swap, refusal_of, swaps_for
from game.ui.screens.wand.damage_meter import DamageMeter, is_gain

_SETTLING = 0.8  # Seconds.
_NO_SCORE = Score(0.0, 0.0)
_BAG_WAITS = 3  # Each offer gets this many swaps measured before the cards in the bag get one.


@dataclass
class Advice:
    """The best swap so far for one card. If the search ends with none, `refusal` may say why."""

    untried: list[Swap] | None = None  # The most promising is first. None until they are listed.
    tried: int = 0
    best: Swap | None = None
    score: Score = _NO_SCORE
    refusal: BadInputError | None = None

    @property
    def is_complete(self) -> bool:
        return self.untried == []


class Advisor:
    """Holds one seat's advice, and begins again whenever the seat's cards or upgrades change."""

    def __init__(self, run: Run, seat: int) -> None:
        self._run, self._seat = run, seat
        self._age = 0.0
        self._key: object = None
        self._advice: dict[CardPlace, Advice] = {}
        self._search: Iterator[None] = iter(())
        self._first: CardPlace | None = None

    def advice(self, source: CardPlace) -> Advice:
        self._refresh()
        return self._advice.get(source) or Advice(untried=[])

    @property
    def is_urgent(self) -> bool:
        """Whether the advice is still settling, or some offer has none yet."""
        self._refresh()
        offers = (advice for source, advice in self._advice.items() if source.row == "offer")
        return self._age < _SETTLING or not all(advice.best or advice.is_complete for advice in offers)

    @property
    def is_done(self) -> bool:
        self._refresh()
        return all(advice.is_complete for advice in self._advice.values())

    def work(self, meter: DamageMeter, seconds: float, first: CardPlace | None = None) -> Iterator[None]:
        """Returns this frame's steps. `first` is the card that the player is looking at."""
        self._age, self._first = self._age + seconds, first
        return self._steps(meter)

    def _steps(self, meter: DamageMeter) -> Iterator[None]:
        self._refresh()
        while True:
            for _step in self._search:  # Not `yield from`, which would close the search with this frame.
                yield
            open_ = (source for source, advice in self._advice.items() if not advice.is_complete)
            waiting = [source for source in open_ if not self._is_held(source)]
            if not waiting:
                return
            source = min(waiting, key=self._turn_of)
            self._search = self._try_next(meter, source, self._advice[source])

    def _turn_of(self, source: CardPlace) -> tuple[int, bool]:
        tried, is_other = self._advice[source].tried, source != self._first
        return tried + _BAG_WAITS * (is_other and source.row == "bag"), is_other

    def _is_held(self, source: CardPlace) -> bool:
        return source == self._first and self._age >= _SETTLING and self._advice[source].best is not None

    def _is_better(self, source: CardPlace, damage: float) -> bool:
        advice = self._advice[source]
        if advice.best is None or self._age < _SETTLING:
            return advice.best is None or damage > advice.score.overall
        return is_gain(advice.score.overall, damage)

    def _refresh(self) -> None:
        run, owned = self._run, self._run.state.seats[self._seat]
        key = (
            run.content,
            *map(tuple, (owned.wand, owned.bag, owned.offers, owned.relics)),
            {**owned.upgrades},
        )
        if key != self._key:
            self._key, self._search, self._age = key, iter(()), 0.0
            offers = (CardPlace("offer", number) for number, card in enumerate(owned.offers) if card)
            bag = (CardPlace("bag", slot) for slot in range(len(owned.bag)))
            self._advice = {source: Advice() for source in (*offers, *bag)}
            self._appraiser = Appraiser(run.content, Worth())
            self._appraiser.set_relics(run.relics(self._seat))

    def _try_next(self, meter: DamageMeter, source: CardPlace, advice: Advice) -> Iterator[None]:
        content, owned = self._run.content, self._run.state.seats[self._seat]
        player, rules = self._run.player(self._seat), content.rules.player
        if advice.untried is None:
            rated = []
            mana = Mana(rules.mana + player.extra_mana, rules.mana_regen + player.extra_regen)
            for swap in swaps_for(content, owned, source):
                rated.append((self._appraiser.worth(swap.wand, mana), swap))
                yield
            advice.untried = [swap for _worth, swap in sorted(rated, key=lambda pair: -pair[0])]
            return
        swap = advice.untried[0]
        if refusal := refusal_of(content, owned, swap.commands, ignore_price=True):
            advice.refusal = refusal
            yield
        else:
            yield from meter.measure(tried := replace(player, wand=swap.wand))
            if (score := meter.score(tried)) and self._is_better(source, score.overall):
                if self._is_held(source):
                    return  # The score is kept, and this swap has its turn again when the pointer leaves.
                advice.best, advice.score = swap, score
            advice.tried += 1
        advice.untried.pop(0)
