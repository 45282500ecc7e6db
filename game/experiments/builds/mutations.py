"""Makes random builds, and random changes to a build. Every build that it returns is legal."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from game.bots.habits import Habits
from game.bots.trial_fight import Build
from game.content.catalog import Content
from game.content.schema.spell import ACTION
from game.experiments.builds.purse import Piece, Purse, pieces_of
from game.experiments.search.breeding import Breeder
from game.spells.rows import Row, Rows

RANGES, AIMS = (0, 90, 160, 360), (0, 25, 60)  # The choices of `Habits.range` and `Habits.aim_wide`.
_MOST_UPGRADES = 50  # Of one kind, in case a mod's upgrades are free.
_RANDOM_HABIT = 0.4  # In a random build, the chance that a habit is drawn, and not left at its default.
# The shares of mutations that change these parts. The others change the cards.
_RELIC_SHARE, _HABIT_SHARE, _UPGRADE_SHARE = 0.25, 0.1, 0.12
_EVERY_COPY, _MANY_COPIES = 0.15, 0.1  # The chances of two large changes to the cards.


class Goal(NamedTuple):
    """A part of the search: the strongest build that lacks some pieces, and perhaps holds one."""

    banned: frozenset[Piece] = frozenset()
    needed: Piece | None = None

    def fits(self, pieces: frozenset[Piece]) -> bool:
        return self.banned.isdisjoint(pieces) and (self.needed is None or self.needed in pieces)

    def without(self, *pieces: Piece) -> "Goal":
        return self._replace(banned=self.banned.union(pieces))


class Mutations:
    """Keeps to one goal. `donors` are good wands, from which it copies cards."""

    def __init__(
        self, content: Content, purse: Purse, goal: Goal, seed: int, donors: Sequence[Row] = ()
    ) -> None:
        self._content, self._purse, self._goal, self._donors = content, purse, goal, [donors or [()]]
        self._rows = Rows(content)
        self._breeder = Breeder(purse.deck, self._rows, seed)
        self._cards = [id_ for id_ in purse.deck.cards if ("card", id_) not in goal.banned]
        self._actions = [id_ for id_ in purse.deck.actions if ("card", id_) not in goal.banned]
        self._offered = [id_ for id_ in purse.offered if ("relic", id_) not in goal.banned]
        self._starts = [
            tuple(id_ for id_ in start if ("relic", id_) not in goal.banned) for start in purse.starts
        ]

    def random_build(self) -> Build | None:
        """Modifiers come first and a few kinds of action last, as in most wands that work."""
        pick, below, slots = self._breeder.pick, self._breeder.random.below, self._purse.deck.slots
        kinds = [pick(self._actions) for _ in range(1 + below(2))]
        actions = [pick(kinds) for _ in range(1 + below(max(slots // 2, 1)))]
        others = [pick(self._cards) for _ in range(below(slots - len(actions) + 1))]
        keep, aim = (pick(among) if self._breeder.chance(_RANDOM_HABIT) else 0 for among in (RANGES, AIMS))
        habits = Habits(keep, aim, always_dash=self._breeder.chance(_RANDOM_HABIT))
        return self.legal(Build((*others, *actions), pick(self._starts), (), habits))

    def mutate(self, build: Build) -> Build | None:
        pick, roll = self._breeder.pick, self._breeder.random.between(0, 1)
        if (roll := roll - _RELIC_SHARE) < 0 and self._purse.relics:
            return self.legal(build._replace(relics=self._other_relics(build.relics)))
        if (roll := roll - _HABIT_SHARE) < 0:
            habits = build.habits
            changed = [habits._replace(range=pick(RANGES)), habits._replace(aim_wide=pick(AIMS))]
            changed.append(habits._replace(always_dash=not habits.always_dash))
            return self.legal(build._replace(habits=pick(changed)))
        if roll < _UPGRADE_SHARE and self._purse.upgrades:
            upgrades = Counter(dict(build.upgrades))
            upgrades[pick(self._purse.upgrades)] += pick((-_MOST_UPGRADES, -1, 1, 3))
            return self.legal(build._replace(upgrades=tuple((+upgrades).items())))
        return self.legal(build._replace(cards=self._other_cards(build.cards)))

    def _other_relics(self, relics: tuple[str, ...]) -> tuple[str, ...]:
        """Adds a relic first in the list, where `_legal_relics` prefers it, and shuffles the others."""
        rest = list(relics)
        shuffled = [rest.pop(self._breeder.random.below(len(rest))) for _ in relics]
        return (self._breeder.pick(self._purse.relics), *shuffled)

    def _other_cards(self, cards: Row) -> Row:
        breeder, old = self._breeder, self._breeder.pick(cards)
        if breeder.chance(_EVERY_COPY):
            new = breeder.pick(self._actions if old in self._actions else self._cards)
            return tuple(new if card == old else card for card in cards)
        if breeder.chance(_MANY_COPIES):
            at = cards.index(old)
            return (*cards[:at], *[old] * (1 + breeder.random.below(len(cards))), *cards[at:])
        return breeder.mutate(cards, self._cards, self._donors)

    def legal(self, build: Build) -> Build | None:
        """Returns a similar build that meets the goal and spends the purse, or None if this try failed."""
        relics = self._legal_relics(build.relics)
        cards = self._legal_cards(build.cards, relics)
        made = Build(cards, relics, self._legal_upgrades(cards, build.upgrades), build.habits)
        return made if cards and self._goal.fits(frozenset(pieces_of(made))) else None

    def _legal_relics(self, relics: tuple[str, ...]) -> tuple[str, ...]:
        needed = self._goal.needed
        wanted = [needed.id, *relics] if needed and needed.kind == "relic" else relics
        # The earliest relic that only a start gives decides which start the build has.
        starts = (
            start for id_ in wanted if id_ not in self._offered for start in self._starts if id_ in start
        )
        start = next(starts, None) or self._breeder.pick(self._starts)
        spare = [id_ for id_ in self._offered if id_ not in start]
        earned = [id_ for id_ in dict.fromkeys(wanted) if id_ in spare][: self._purse.most_relics]
        while len(earned) < min(self._purse.most_relics, len(spare)):
            if (id_ := self._breeder.pick(spare)) not in earned:
                earned.append(id_)
        return tuple(sorted((*start, *earned)))

    def _legal_cards(self, cards: Row, relics: tuple[str, ...]) -> Row:
        breeder, purse, needed, row = self._breeder, self._purse, self._goal.needed, list(cards)
        for card in dict.fromkeys(cards):
            if ("card", card) in self._goal.banned:
                is_action = self._content.spells[card].type == ACTION
                new = breeder.pick(self._actions if is_action else self._cards)
                row = [new if each == card else each for each in row]
        if needed and needed.kind == "card" and needed.id not in row:
            row.insert(breeder.random.below(max(len(row), 1)), needed.id)
        cards = self._rows.tidy(row)
        while not purse.deck.allows(cards) or purse.cost(cards) > purse.gold:
            cards = breeder.shorten(cards)
        wand = purse.wand(cards, relics)
        idle = wand.idle
        return self._rows.tidy(card for slot, card in enumerate(wand.cards) if slot not in idle)

    def _legal_upgrades(self, cards: Row, upgrades: Sequence[tuple[str, int]]) -> tuple[tuple[str, int], ...]:
        """Sells random upgrades until the build is paid for, and then spends what is left."""
        purse, owned = self._purse, Counter({kind: min(count, _MOST_UPGRADES) for kind, count in upgrades})
        left = purse.gold - purse.cost(cards, owned.items())
        while left < 0:
            owned[kind := self._breeder.pick(sorted(+owned))] -= 1
            left += purse.upgrade_price(kind, owned[kind])
        while affordable := [
            kind
            for kind in purse.upgrades
            if owned[kind] < _MOST_UPGRADES and purse.upgrade_price(kind, owned[kind]) <= left
        ]:
            kind = self._breeder.pick(affordable)
            left -= purse.upgrade_price(kind, owned[kind])
            owned[kind] += 1
        return tuple(sorted((+owned).items()))
