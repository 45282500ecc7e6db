"""Runs the `wands` command: searches against one target and a crowd, then measures what it will report."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from tqdm import tqdm

from game.content.catalog import Content
from game.dps.measuring import Against
from game.experiments.wands.deck import Deck
from game.experiments.wands.findings import Findings, Worth
from game.experiments.wands.ranking import Ranking
from game.experiments.wands.search import Search, shortlist
from game.experiments.wands.tester import Tester
from game.sim.core.maths import Generator
from game.spells.rows import Row, Rows
from game.workers import Workers

LISTED = 10  # The number of best wands that are reported for each kind of target.
_FINALISTS = 2  # Wands measured for each one listed, because screening can be wrong by a few percent.
_RUNNERS_UP = 3  # For each card of the best wand, the number of wands without it that are measured.
_PASSES = 2
_STEPS = len(Against) * (3 + 3 * _PASSES) + 1


class _Progress:
    """Shows the current step and the number of wands tried, on standard error."""

    def __init__(self, hidden: bool) -> None:
        layout = "{percentage:3.0f}%|{bar:20}| {elapsed} {desc}{postfix}"
        self.bar = tqdm(
            total=_STEPS, bar_format=layout, leave=False, delay=1, mininterval=0.5, miniters=0, disable=hidden
        )
        self._wands = 0

    def add_wands(self, count: int) -> None:
        self._wands += count
        self.bar.set_postfix_str(f"{self._wands:,} wands tried", refresh=False)
        self.bar.update(0)

    @contextmanager
    def step(self, doing: str) -> Iterator[None]:
        self.bar.set_description_str(doing, refresh=False)
        yield
        self.bar.update()


class _Survey:
    def __init__(self, content: Content, deck: Deck, workers: Workers, progress: _Progress) -> None:
        self._content, self._deck, self._rows, self._step = content, deck, Rows(content), progress.step
        self._tester = Tester(content, workers, progress.add_wands)
        self._searches = {against: Search(deck, self._rows, self._tester, against) for against in Against}

    def run(self, effort: float, seed: int) -> Findings:
        orders, random = [], Generator(seed)
        for search in self._searches.values():
            with self._step("trying each card"):
                orders += search.try_each_card()
        cards, worths = shortlist(orders), {}
        for against, search in self._searches.items():
            place = "on one target" if against is Against.ONE else "on a crowd"
            with self._step(f"trying pairs {place}"):
                search.try_each_pair(cards)
            for _ in range(_PASSES):
                with self._step(f"growing wands {place}"):
                    search.grow(cards)
                with self._step(f"breeding wands {place}"):
                    search.breed(cards, effort, random.bits())
                with self._step(f"improving the best {place}"):
                    search.climb(cards)
            with self._step(f"pricing the cards {place}"):
                worths[against] = self._price(cards, against)
        best = {against: list(islice(self._measured(against).minimal(), LISTED)) for against in Against}
        with self._step("measuring the best both ways"):
            for against in Against:
                self._tester.measure((row for rows in best.values() for row in rows), against)
        return Findings(
            content=self._content,
            deck=self._deck,
            cards=cards,
            too_weak=sorted({card for order in orders for card in order} - set(cards)),
            best=best,
            dps=self._tester.measured,
            worths=worths,
            screened=sum(len(known) - 1 for known in self._tester.screened.values()),  # Not the empty row.
        )

    def _measured(self, against: Against) -> Ranking:
        return Ranking(self._tester.measured[against], self._deck, self._rows)

    def _price(self, cards: list[str], against: Against) -> dict[str, Worth]:
        """Returns each card's worth. Estimates choose the wands, and full measurements give the figures."""
        screened = self._searches[against].ranking()
        best_uses: dict[str, Row] = {card: screened.best_use(card) or () for card in cards}
        rests = {card: self._rows.without(row, card) for card, row in best_uses.items()}
        finalists = islice(screened.minimal(), _FINALISTS * LISTED)
        self._tester.measure([*finalists, *best_uses.values(), *rests.values()], against)
        for card in self._measured(against).best[0]:
            self._tester.measure(islice(screened.lacking(card), _RUNNERS_UP), against)
        ranking = self._measured(against)
        dps = ranking.dps
        return {
            card: Worth(
                gain=round(dps[row] - dps[rests[card]], 2),
                wand=row,
                dps=dps[row],
                best_without=dps[next(ranking.lacking(card))],
                best=dps[ranking.best[0]],
            )
            for card, row in best_uses.items()
        }


def survey(
    content: Content, deck: Deck, workers: Workers, effort: float = 1.0, seed: int = 0, progress: bool = True
) -> Findings:
    """`effort` multiplies the number of wands that are bred. The same arguments give the same findings."""
    shown = _Progress(hidden=not progress)
    with shown.bar:
        return _Survey(content, deck, workers, shown).run(effort, seed)
