"""Reads a wand from left to right into its cast tree. It runs when a wand changes, not at each cast."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from operator import attrgetter

from game import limits
from game.content.catalog import Content
from game.content.schema.spell import ACTION, MODIFIER
from game.i18n import _
from game.spells.cast_stats import CastStats
from game.spells.deck import Card, Deck, WandRefusedError, deck_of, within_limit
from game.spells.shot import Shot, Volley, fan

__all__ = ["Node", "Wand", "WandRefusedError", "evaluate", "usable_part"]

_DEFAULT_BRANCHES = 2
_COST = attrgetter("cost")


@dataclass(slots=True, unsafe_hash=True)  # It never changes, but a frozen class is slow to make.
class Node:
    """An action with its payload, or a circuit with its branches."""

    slot: int
    modifiers: tuple[int, ...]  # The slots of the modifiers that reach it.
    stats: CastStats = field(compare=False)
    shot: Shot | None  # None for a circuit.
    children: tuple["Node", ...]
    volley: Volley  # The projectiles that it fires at once.
    projectiles: int  # How many those are, counting their payloads.

    def walk(self, depth: int = 0) -> Iterator[tuple[int, "Node"]]:
        yield depth, self
        for child in self.children:
            yield from child.walk(depth + 1)


@dataclass(slots=True, unsafe_hash=True)  # As for `Node`.
class Wand:
    cards: tuple[str, ...]
    roots: tuple[Node, ...]
    volley: Volley
    mana_cost: float
    wait: float  # Seconds from one cast to the next.
    caster_effects: tuple[str, ...]

    def nodes(self) -> Iterator[tuple[int, Node]]:
        """Every node with its depth, in reading order."""
        return (pair for root in self.roots for pair in root.walk())

    @property
    def idle(self) -> list[int]:
        """The slots whose cards reach no projectile."""
        used = {slot for _depth, node in self.nodes() if node.volley for slot in (node.slot, *node.modifiers)}
        return [slot for slot in range(len(self.cards)) if slot not in used]


_Slots = tuple[int, ...]


class _Reader:
    def __init__(self, cards: list[Card], deck: Deck, fresh: CastStats) -> None:
        """`fresh` is the stats that the wand begins with. Each payload begins with them again."""
        self._cards, self._deck, self._fresh = cards, deck, fresh
        self._next = 0
        self.times_paid = [1] * len(cards)  # How many times each slot's mana is paid.

    def row(self) -> tuple[Node, ...]:
        roots = []
        stats, modifiers = self._fresh, _Slots()
        while node := self._branch(stats, modifiers, 0):
            roots.append(node)
            stats, modifiers = node.stats, node.modifiers  # At the top, a modifier reaches all later cards.
        return tuple(roots)

    def _branch(self, stats: CastStats, modifiers: _Slots, depth: int) -> Node | None:
        cards, slot = self._cards, self._next
        if depth > limits.WAND_DEPTH and slot < len(cards):
            raise WandRefusedError(
                _("circuits and triggers nest more than {most} deep").format(most=limits.WAND_DEPTH)
            )
        while slot < len(cards):
            card = cards[slot]
            if card.type != MODIFIER:
                self._next = slot + 1
                if card.type == ACTION:
                    return self._action(slot, modifiers, stats, depth)
                return self._circuit(slot, modifiers, stats, depth)
            stats = self._deck.fold(stats, card)
            modifiers += (slot,)
            slot += 1
        self._next = slot
        return None

    def _action(self, slot: int, modifiers: _Slots, stats: CastStats, depth: int) -> Node:
        card = self._cards[slot]
        shot, volley = self._deck.fire(stats, card)
        meta, count = card.meta, len(volley)
        if not meta.trigger or not (payload := self._branch(self._fresh, (), depth + 1)):
            return Node(slot, modifiers, stats, shot, (), volley, count)
        projectiles = within_limit(count * (1 + payload.projectiles))
        if meta.payload_mana == "each":
            for later in range(slot + 1, self._next):
                self.times_paid[later] *= count
        shot, volley = self._deck.fire_loaded(stats, card, payload.volley)
        return Node(slot, modifiers, stats, shot, (payload,), volley, projectiles)

    def _circuit(self, slot: int, modifiers: _Slots, stats: CastStats, depth: int) -> Node:
        card = self._cards[slot]
        inner, branches, projectiles = self._deck.fold(stats, card), [], 0
        for _number in range(card.meta.branches or _DEFAULT_BRANCHES):
            if branch := self._branch(inner, modifiers, depth + 1):
                branches.append(branch)
                projectiles += branch.projectiles
        within_limit(projectiles)
        turns = zip(fan(len(branches), card.meta.spread or 0.0), branches, strict=True)
        volley = tuple([(turn + angle, shot) for turn, branch in turns for angle, shot in branch.volley])
        return Node(slot, modifiers, stats, None, tuple(branches), volley, projectiles)


def evaluate(card_ids: Sequence[str], content: Content, relic_ids: Sequence[str] = ()) -> Wand:
    """Each relic acts as a modifier that reaches every projectile, payloads too."""
    return _evaluate(tuple(card_ids), content, tuple(relic_ids))


@lru_cache(maxsize=64)  # Every trial of an experiment begins with the same wand.
def _evaluate(card_ids: tuple[str, ...], content: Content, relic_ids: tuple[str, ...]) -> Wand:
    if len(card_ids) > limits.WAND_CARDS:
        raise WandRefusedError(_("a wand holds at most {most} cards").format(most=f"{limits.WAND_CARDS:,}"))
    deck = deck_of(content)
    cards, relics = list(map(deck.__getitem__, card_ids)), deck.relics(relic_ids)
    reader = _Reader(cards, deck, relics.stats)
    roots = reader.row()
    volley: list[tuple[float, Shot]] = []
    projectiles = actions = 0
    for root in roots:
        volley += root.volley
        projectiles += root.projectiles
        actions += bool(root.volley)
    within_limit(projectiles)
    rules = content.rules.wand
    # Summed by hand: `sum` of floats rounds differently from Python 3.12 on.
    mana_cost, wait = 0.0, 1 / rules.casts_per_second + max(0, actions - 1) * rules.extra_action_wait
    effects: list[str] = []
    times_paid = reader.times_paid + [1] * len(relics.costs)
    for cost, times in zip([*map(_COST, cards), *relics.costs], times_paid, strict=True):
        mana_cost += cost.mana * times
        wait += cost.wait
        effects += cost.caster_effects
    caster_effects = tuple(dict.fromkeys(effects)) if effects else ()
    return Wand(card_ids, roots, tuple(volley), mana_cost, max(wait, rules.least_wait), caster_effects)


def usable_part(card_ids: Sequence[str], content: Content, relic_ids: Sequence[str] = ()) -> Wand:
    """Evaluates a wand after the data has changed. Unknown cards are dropped, and so are any past a limit."""
    kept = [card for card in card_ids if card in content.spells]
    while True:
        try:
            return evaluate(kept, content, relic_ids)
        except WandRefusedError:
            kept.pop()
