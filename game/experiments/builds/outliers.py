"""Finds the pieces that the best builds cannot do without, by banning the leader's pieces in turn."""

from collections.abc import Iterator
from typing import NamedTuple

from game.bots.trial_fight import Build
from game.experiments.builds.fights import Judge
from game.experiments.builds.mutations import Goal
from game.experiments.builds.purse import Piece, pieces_of
from game.experiments.builds.search import Search

OUTLIER = 1.5  # An outlier's best build scores at least this many times the best without it.
MOST_PASSES = 3  # After each pass, the outliers are banned and the next pass looks for those that they hid.
_WORTH_A_SEARCH, _WORTH_CONFIRMING = 1.15, 1.3  # Estimated ratios. Below these a piece is let off.
_BAN_ROUNDS, _ROUNDS_FOR_ALL = 5, 2
_BAN_FIGHTS, _LAST_CHANCE_FIGHTS, _NEXT_PASS_FIGHTS = 60, 100, 150


class Suspect(NamedTuple):
    piece: Piece
    goal: Goal  # It bans the outliers that would hide this one.

    @property
    def rival_goal(self) -> Goal:
        return self.goal.without(self.piece)


class Outlier(NamedTuple):
    piece: Piece
    banned: frozenset[Piece]  # Neither build has these.
    ratio: float
    build: Build
    rival: Build  # The best build without the piece.


class Bans:
    def __init__(self, search: Search, judge: Judge) -> None:
        self._search, self._judge, self._goal = search, judge, Goal()
        self._suspects: list[Suspect] = []
        self._is_done = False

    def next_pass(self) -> None:
        """Does nothing once a pass has found no outlier."""
        if self._is_done:
            return
        search, goal = self._search, self._goal
        if goal.banned:
            search.improve([goal], _NEXT_PASS_FIGHTS)
        for number in range(_BAN_ROUNDS):  # The leader may change in each round.
            if suspects := self._leaders_pieces(0 if number < _ROUNDS_FOR_ALL else _WORTH_A_SEARCH):
                search.improve([each.rival_goal for each in suspects], _BAN_FIGHTS)
        found = self._convicted(self._leaders_pieces(_WORTH_CONFIRMING)) or self._convicted(self._twins())
        self._suspects += found
        self._goal = goal.without(*(each.piece for each in found))
        self._is_done = not found or not search.is_possible(self._goal)

    def outliers(self) -> list[Outlier]:
        """Judges the suspects again, because a later search may have found a better build without one."""
        return [each for each in self._judged(self._suspects) if each.ratio >= OUTLIER]

    def _estimate(self, suspect: Suspect) -> float:
        return self._search.strength(suspect.goal) / self._search.strength(suspect.rival_goal)

    def _leaders_pieces(self, least_ratio: float) -> list[Suspect]:
        leader = self._search.leader(self._goal)
        suspects = [Suspect(piece, self._goal) for piece in pieces_of(leader)] if leader else []
        possible = (each for each in suspects if self._search.is_possible(each.rival_goal))
        return [each for each in possible if self._estimate(each) >= least_ratio]

    def _twins(self) -> list[Suspect]:
        """Returns two pieces that may hide each other, because each takes the other's place."""
        search, held = self._search, [each.piece for each in self._leaders_pieces(0)]
        pairs = [
            (piece, other)
            for piece in held
            if (rival := search.leader(self._goal.without(piece)))
            for other in pieces_of(rival)
            if other not in held and search.is_possible(self._goal.without(piece, other))
        ]
        if not pairs:
            return []
        one, other = min(pairs, key=lambda pair: search.strength(self._goal.without(*pair)))
        twins = [Suspect(one, self._goal.without(other)), Suspect(other, self._goal.without(one))]
        return twins if min(map(self._estimate, twins)) >= OUTLIER else []

    def _convicted(self, suspects: list[Suspect]) -> list[Suspect]:
        """A false alarm comes from too short a search for a rival, so the rivals get one more search.

        The leader is also judged with only that piece taken out, in case the search passed that build over.
        """
        self._search.improve([each.rival_goal for each in suspects], _LAST_CHANCE_FIGHTS)
        left = [each for each in suspects if self._estimate(each) >= _WORTH_CONFIRMING]
        self._judge.confirm(self._search.leader_without(each.goal, each.piece) for each in left)
        found = (each for each in self._judged(left) if each.ratio >= OUTLIER)
        return [Suspect(each.piece, Goal(each.banned)) for each in found]

    def _judged(self, suspects: list[Suspect]) -> Iterator[Outlier]:
        judge = self._judge
        judge.confirm(self._search.leader(goal) for each in suspects for goal in (each.goal, each.rival_goal))
        for piece, goal in suspects:
            fitting = [build for build in judge.ranked() if goal.fits(frozenset(pieces_of(build)))]
            build = next((each for each in fitting if piece in pieces_of(each)), None)
            rival = next((each for each in fitting if piece not in pieces_of(each)), None)
            if build and rival:  # A rival that destroys nothing counts as 1, so that the ratio is finite.
                yield Outlier(
                    piece, goal.banned, judge.scores[build] / max(judge.scores[rival], 1), build, rival
                )
