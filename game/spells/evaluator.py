"""Reads a wand from left to right into its cast tree. It runs when a wand changes, not at each cast."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce

from game import limits
from game.content.catalog import Content
from game.content.schema.spell import ACTION, MODIFIER, Spell
from game.errors import BadInputError, suggestion
from game.i18n import _
from game.spells.cast_stats import CastStats
from game.spells.shot import Shot, Volley, fan, make_shot

_DEFAULT_BRANCHES = 2


class WandRefusedError(BadInputError):
    """The wand names an unknown card or passes a limit."""


@dataclass(frozen=True)
class Node:
    """An action with its payload, or a circuit with its branches."""

    slot: int
    modifiers: tuple[int, ...]  # The slots of the modifiers that reach it.
    stats: CastStats
    shot: Shot | None  # None for a circuit.
    children: tuple["Node", ...]
    volley: Volley  # The projectiles that it fires at once.
    projectiles: int  # How many those are, counting their payloads.

    def walk(self, depth: int = 0) -> Iterator[tuple[int, "Node"]]:
        yield depth, self
        for child in self.children:
            yield from child.walk(depth + 1)


@dataclass(frozen=True)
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


class _Reader:
    def __init__(self, cards: Sequence[Spell], content: Content, fresh: CastStats) -> None:
        """`fresh` is the stats that the wand begins with. Each payload begins with them again."""
        self._cards, self._fresh = cards, fresh
        self._defaults = content.rules.projectile
        self._next = 0
        self.times_paid = [1] * len(cards)  # How many times each slot's mana is paid.

    def row(self) -> Iterator[Node]:
        stats, modifiers = self._fresh, tuple[int, ...]()
        while node := self._branch(stats, modifiers, 0):
            yield node
            stats, modifiers = node.stats, node.modifiers  # At the top, a modifier reaches all later cards.

    def _branch(self, stats: CastStats, modifiers: tuple[int, ...], depth: int) -> Node | None:
        while self._next < len(self._cards):
            if depth > limits.WAND_DEPTH:
                raise WandRefusedError(
                    _("circuits and triggers nest more than {most} deep").format(most=limits.WAND_DEPTH)
                )
            slot, card = self._next, self._cards[self._next]
            self._next += 1
            if card.type == MODIFIER:
                stats, modifiers = stats.fold(card), (*modifiers, slot)
            else:
                read = self._action if card.type == ACTION else self._circuit
                return read(Node(slot, modifiers, stats, None, (), (), 0), card, depth)
        return None

    def _action(self, node: Node, card: Spell, depth: int) -> Node:
        shot = make_shot(card, node.stats, self._defaults)
        payload = self._branch(self._fresh, (), depth + 1) if card.meta.trigger else None
        if payload and card.meta.trigger:
            time = self._defaults.trigger_time if card.meta.trigger_time is None else card.meta.trigger_time
            shot = replace(
                shot,
                trigger=card.meta.trigger,
                trigger_time=time,
                payload=payload.volley,
                lands_one=card.meta.payload_lands == "one",
            )
        total = node.stats.fold(card)
        count = 1 + int(total.copies_add)
        projectiles = _within_limit(count * (1 + (payload.projectiles if payload else 0)))
        if payload and card.meta.payload_mana == "each":
            for slot in range(node.slot + 1, self._next):
                self.times_paid[slot] *= count
        volley = tuple((angle, shot) for angle in fan(count, total.spread_add))
        children = (payload,) if payload else ()
        return replace(node, shot=shot, children=children, volley=volley, projectiles=projectiles)

    def _circuit(self, node: Node, card: Spell, depth: int) -> Node:
        stats = node.stats.fold(card, but="spread")
        wanted = range(card.meta.branches or _DEFAULT_BRANCHES)
        branches = tuple(filter(None, (self._branch(stats, node.modifiers, depth + 1) for _branch in wanted)))
        projectiles = _within_limit(sum(branch.projectiles for branch in branches))
        turns = fan(len(branches), card.meta.spread or 0.0)
        volley = tuple(
            (turn + angle, shot)
            for turn, branch in zip(turns, branches, strict=True)
            for angle, shot in branch.volley
        )
        return replace(node, children=branches, volley=volley, projectiles=projectiles)


def _within_limit(projectiles: int) -> int:
    if projectiles > limits.WAND_PROJECTILES:
        raise WandRefusedError(
            _("one cast would make more than {most} projectiles").format(most=limits.WAND_PROJECTILES)
        )
    return projectiles


def evaluate(card_ids: Sequence[str], content: Content, relic_ids: Sequence[str] = ()) -> Wand:
    """Each relic acts as a modifier that reaches every projectile, payloads too."""
    if len(card_ids) > limits.WAND_CARDS:
        raise WandRefusedError(_("a wand holds at most {most} cards").format(most=f"{limits.WAND_CARDS:,}"))
    for id_ in card_ids:
        if id_ not in content.spells:
            reason = _('there is no card "{id}"').format(id=id_[:80])
            raise WandRefusedError(reason + suggestion(id_, content.spells))
    cards = [content.spells[id_] for id_ in card_ids]
    relics = [content.relics[id_] for id_ in relic_ids if id_ in content.relics]
    relics = [relic for relic in relics if relic.meta.model_fields_set]
    reader = _Reader(cards, content, reduce(CastStats.fold, relics, CastStats()))
    roots = tuple(reader.row())
    _within_limit(sum(root.projectiles for root in roots))
    rules = content.rules.wand
    extra_actions = max(0, sum(1 for root in roots if root.volley) - 1)
    # Summed by hand: `sum` of floats rounds differently from Python 3.12 on.
    mana_cost, wait = 0.0, 1 / rules.casts_per_second + extra_actions * rules.extra_action_wait
    metas = [*(card.meta for card in cards), *(relic.meta for relic in relics)]
    for meta, times in zip(metas, reader.times_paid + [1] * len(relics), strict=True):
        mana_cost += meta.mana_cost * times
        wait += meta.wait or 0.0
    caster_effects = tuple(dict.fromkeys(effect for meta in metas for effect in meta.caster_effects))
    volley = tuple(pair for root in roots for pair in root.volley)
    return Wand(tuple(card_ids), roots, volley, mana_cost, max(wait, rules.least_wait), caster_effects)


def usable_part(card_ids: Sequence[str], content: Content, relic_ids: Sequence[str] = ()) -> Wand:
    """Evaluates a wand after the data has changed. Unknown cards are dropped, and so are any past a limit."""
    kept = [card for card in card_ids if card in content.spells]
    while True:
        try:
            return evaluate(kept, content, relic_ids)
        except WandRefusedError:
            kept.pop()
