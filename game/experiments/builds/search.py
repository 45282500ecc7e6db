"""Improves the best builds for several goals at once, in rounds of fights. They share what is learned."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from math import ceil, exp

import numpy as np

from game.bots.trial_fight import Build
from game.content.catalog import Content
from game.experiments.builds.fights import Fights
from game.experiments.builds.model import Model
from game.experiments.builds.mutations import Goal, Mutations
from game.experiments.builds.purse import Piece, Purse, pieces_of
from game.experiments.builds.traits import Traits, with_trust_in_paper
from game.experiments.search.breeding import best_of_each
from game.sim.core.maths import Generator
from game.sim.core.pool import Floats

_SEEDS = 24  # The search fights on this many seeds, from 0.
_ROUND, _LEAST_ROUNDS = 48, 3  # The model is fitted again after at most this many fights.
_REMATCH_EVERY = 3  # One fight in this many goes to a build that has fought before.
_MUTATIONS, _MOST_STEPS = 12, 6  # A new build is the best of so many mutations, up to so many times over.
# This share of the new builds climbs for longer, and mostly by the damage a second on paper. A stronger wand
# often needs more mana at once, so the small steps that the fights have shown to pay do not lead to it.
_LEAPS, _LEAP_STEPS = 0.15, 12
_BOLDNESS = 0.6  # The share of the model's uncertainty by which it explores.
_PARENTS, _DONORS = 6, 40
_FROM_ANY_LEADER = 0.25  # The chance that a parent is one of the best builds of all, changed to fit the goal.
_CAUTION = 1.5  # A leader is the best after this many standard errors are taken off each estimate.


class Search:
    """Call `start` first. The numbers of fights that its methods take are multiplied by `effort`."""

    def __init__(self, content: Content, purse: Purse, fights: Fights, effort: float, seed: int) -> None:
        self._content, self.purse, self._fights, self._effort = content, purse, fights, effort
        self._traits, self._random = Traits(content, purse), Generator(seed)
        self.seeds: dict[Build, list[int]] = {}  # The seeds on which each build has fought.
        self._pieces: dict[Build, frozenset[Piece]] = {}
        self._rows: list[Floats] = []  # The traits of each build in `seeds`.
        self._ranked: list[Build] = []
        self._estimates: dict[Build, tuple[float, float]] = {}  # A logarithm, and its standard error.

    def start(self, fights: int) -> None:
        """Tries random builds. Each holds many pieces, so each piece is tried many times."""
        count, mutations = self._scaled(fights), self._mutations(Goal())
        builds = [mutations.random_build() for _ in range(count)]
        alone = Build((self.purse.deck.actions[0],))
        self._fight([build for build in builds if build] or [mutations.legal(alone) or alone])

    def improve(self, goals: Sequence[Goal], fights: int) -> None:
        """Shares the fights evenly among the goals. A goal that is listed twice gets twice as many."""
        if not (goals := [goal for goal in goals if self.is_possible(goal)]):
            return
        count, turns = max(self._scaled(fights), len(goals)), cycle(goals)
        rounds = max(ceil(count / _ROUND), _LEAST_ROUNDS)
        for _ in range(rounds):
            self._round(list(islice(turns, ceil(count / rounds))))

    def transplant(self, goals: Sequence[Goal], count: int) -> None:
        """Changes the `count` best builds with different modifiers to fit each goal, and tries them.

        It also tries each goal's leader with the relics of the best build.
        """
        actions = frozenset(self.purse.deck.actions)
        leaders = sorted(self._ranked[: 10 * _DONORS], key=lambda build: -self._bound(build, -_CAUTION))
        frames = best_of_each(leaders, lambda build: frozenset(build.cards) - actions)[: self._scaled(count)]
        wanted = [(goal, frame) for goal in goals for frame in frames]
        for goal in goals:
            if leader := self.leader(goal):
                wanted.append((goal, leader._replace(relics=frames[0].relics)))
        changed = (self._mutations(goal).legal(build) for goal, build in wanted)
        self._fight([build for build in changed if build])

    def is_possible(self, goal: Goal) -> bool:
        return any(("card", action) not in goal.banned for action in self.purse.deck.actions)

    def leader(self, goal: Goal) -> Build | None:
        """Returns the build that is most surely strong, or None if none that fits the goal has fought."""
        return max(self._best(goal, _DONORS), key=lambda build: self._bound(build, -_CAUTION), default=None)

    def leader_without(self, goal: Goal, piece: Piece) -> Build | None:
        """Returns the goal's leader with the piece taken out, or None if the rest cannot fire."""
        if not (leader := self.leader(goal)):
            return None
        cards = tuple(card for card in leader.cards if ("card", card) != piece)
        return self._mutations(goal.without(piece)).legal(leader._replace(cards=cards))

    def strength(self, goal: Goal) -> float:
        """Returns an estimate of the leader's score, as a share of a top score."""
        return exp(self._estimates[leader][0]) if (leader := self.leader(goal)) else 1e-9

    def _scaled(self, fights: int) -> int:
        return max(round(fights * self._effort), 1)

    def _bound(self, build: Build, errors: float) -> float:
        estimate, error = self._estimates[build]
        return estimate + errors * error

    def _fitting(self, goal: Goal) -> Iterator[Build]:
        return (build for build in self._ranked if goal.fits(self._pieces[build]))

    def _best(self, goal: Goal, count: int) -> list[Build]:
        return list(islice(self._fitting(goal), count))

    def _mutations(self, goal: Goal) -> Mutations:
        donors = [build.cards for build in self._ranked[:_DONORS]]
        return Mutations(self._content, self.purse, goal, self._random.bits(), donors)

    def _round(self, goals: list[Goal]) -> None:
        chosen: dict[Build, None] = {}
        guesses = self._model.guesses(len(goals), _BOLDNESS, self._random.bits())
        for goal, weights in zip(goals, guesses, strict=True):
            is_rematch = self._random.below(_REMATCH_EVERY) == 0
            if build := (is_rematch and self._rematch(goal, chosen)) or self._offspring(goal, weights):
                chosen[build] = None
        self._fight(list(chosen))

    def _rematch(self, goal: Goal, chosen: dict[Build, None]) -> Build | None:
        """Returns the build that is most likely to be better than it has shown."""
        builds = (b for b in self._best(goal, _DONORS) if b not in chosen and len(self.seeds[b]) < _SEEDS)
        return max(builds, key=lambda build: self._bound(build, 1), default=None)

    def _parent(self, goal: Goal) -> Build:
        fitting, actions = self._best(goal, 10 * _DONORS), self.purse.deck.actions
        if not fitting or self._random.between(0, 1) < _FROM_ANY_LEADER:
            fitting = self._ranked[: 10 * _DONORS]
        if self._random.below(2):
            fitting = best_of_each(fitting, lambda build: frozenset(build.cards).intersection(actions))
        return fitting[self._random.below(min(len(fitting), _PARENTS))]

    def _offspring(self, goal: Goal, weights: Floats) -> Build | None:
        """Climbs a few steps from a good build, by what `weights` predict, to one that has not fought."""
        mutations, build, found, best = self._mutations(goal), self._parent(goal), None, -np.inf
        steps = 1 + self._random.below(_MOST_STEPS)
        if self._random.between(0, 1) < _LEAPS:
            weights, steps = with_trust_in_paper(weights), _LEAP_STEPS
        for _step in range(steps):
            changed = (mutations.mutate(build) for _ in range(_MUTATIONS))
            if new := [each for each in changed if each and each not in self.seeds]:
                predicted = np.round(self._traits.of(new) @ weights, 6)
                if predicted.max() > best:
                    build = found = new[int(predicted.argmax())]
                    best = predicted.max()
        return found

    def _fight(self, builds: list[Build]) -> None:
        """Gives each build one fight, on a seed that it has not had, and fits the model again."""
        builds = [build for build in dict.fromkeys(builds) if len(self.seeds.get(build, ())) < _SEEDS]
        if new := [build for build in builds if build not in self.seeds]:
            self._rows += list(self._traits.of(new))
            self._pieces |= {build: frozenset(pieces_of(build)) for build in new}
        for build in builds:
            seeds = self.seeds.setdefault(build, [])
            seeds.append((seeds[-1] + 1) % _SEEDS if seeds else self._random.below(_SEEDS))
        self._fights.run((build, self.seeds[build][-1]) for build in builds)
        counts = np.zeros((len(self.seeds), _SEEDS))
        for row, seeds in enumerate(self.seeds.values()):
            counts[row, seeds] = 1
        scores = np.array([self._fights.mean(build, seeds) for build, seeds in self.seeds.items()])
        self._model = model = Model(np.array(self._rows), counts, scores)
        estimates = zip(model.estimates.tolist(), model.doubts.tolist(), strict=True)
        self._estimates = dict(zip(self.seeds, estimates, strict=True))
        self._ranked = sorted(self.seeds, key=lambda build: -self._estimates[build][0])
