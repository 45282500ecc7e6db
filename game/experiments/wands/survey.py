"""Runs the `wands` command: searches against one target and a crowd, then measures what it will report."""

from itertools import islice

from game.content.catalog import Content
from game.dps.measuring import Against
from game.experiments.search.deck import Deck
from game.experiments.search.progress import Progress
from game.experiments.wands.findings import Findings, Worth
from game.experiments.wands.ladder import Ladder
from game.experiments.wands.ranking import Ranking
from game.spells.rows import Row, Rows
from game.workers import Workers

LISTED = 10  # The number of best wands that are reported for each kind of target.
_FINALISTS = 2  # Wands measured for each one listed, because screening can be wrong by a few percent.
_RUNNERS_UP = 3  # For each card of the best wand, the number of wands without it that are measured.


def _price(ladder: Ladder, deck: Deck, rows: Rows, against: Against, best: Row) -> dict[str, Worth]:
    """Returns each card's worth. Estimates choose the wands, and full measurements give the figures."""
    search, tester = ladder.searches[against], ladder.tester
    search.climb_without(ladder.cards, best)
    screened = search.ranking()
    best_uses: dict[str, Row] = {card: screened.best_use(card) or () for card in ladder.cards}
    rests = {card: rows.without(row, card) for card, row in best_uses.items()}
    runners_up = (row for card in best for row in islice(screened.lacking(card), _RUNNERS_UP))
    tester.measure([*best_uses.values(), *rests.values(), *runners_up], against)
    ranking = Ranking(dps := tester.measured[against], deck, rows)
    return {
        card: Worth(
            gain=round(dps[row] - dps[rests[card]], 2),
            wand=row,
            dps=dps[row],
            best_without=dps[next(ranking.lacking(card))],
            best=dps[best],
        )
        for card, row in best_uses.items()
    }


def survey(
    content: Content, deck: Deck, workers: Workers, effort: float = 1.0, seed: int = 0, progress: bool = True
) -> Findings:
    """`effort` multiplies the number of wands that are bred. The same arguments give the same findings."""
    shown, rows = Progress(deck.slots + len(Against), "wands tried", hidden=not progress), Rows(content)
    ladder = Ladder(content, deck, workers, shown, seed)
    tester, worths = ladder.tester, {}
    with shown.bar:
        for slots in range(1, deck.slots + 1):
            with shown.step(f"searching wands of length {slots}"):
                ladder.climb_to(slots, effort, _FINALISTS * LISTED)
        # The lists are fixed here, because a search with more slots does not repeat the steps below.
        best = {
            against: list(islice(Ranking(tester.measured[against], deck, rows).minimal(), LISTED))
            for against in Against
        }
        for against in Against:
            with shown.step(f"pricing the cards on {'one target' if against is Against.ONE else 'a crowd'}"):
                worths[against] = _price(ladder, deck, rows, against, next(iter(best[against]), ()))
                tester.measure((row for listed in best.values() for row in listed), against)
    return Findings(
        content=content,
        deck=deck,
        cards=ladder.cards,
        too_weak=ladder.too_weak,
        best=best,
        dps=tester.measured,
        worths=worths,
        screened=sum(len(known) - 1 for known in tester.screened.values()),  # Not the empty row.
    )
