"""A run: shop, battle, shop, until the last wave or a defeat."""

from typing import NamedTuple

from game.campaign.shop import RefusedError, Shop, ShopCommand
from game.campaign.state import MOST_SEATS, RunState, Seat, Streams
from game.content.catalog import Content
from game.content.schema.campaign import Wave
from game.sim import commands as c
from game.spells.evaluator import Wand, usable_part


class Briefing(NamedTuple):
    """What one seat knows of a wave as it goes in."""

    wave_number: int
    wave_count: int
    wave_name: str
    gold: int
    camps_stay: tuple[bool, ...]  # For each camp, whether it stays when time runs out.


class Run:
    """The rules between waves, over a state that can be saved. Each seat has a shop of its own."""

    def __init__(self, content: Content, state: RunState) -> None:
        if not content.waves:
            raise RefusedError("waves.json has no waves")
        self.content, self.state = content, state
        self.wave_ids = sorted(content.waves, key=lambda id_: content.waves[id_].order)
        for seat in state.seats:
            _shelve_unknown_cards(seat, content)

    @staticmethod
    def begin(content: Content, seed: int, players: int = 1) -> "Run":
        if not 1 <= players <= MOST_SEATS:
            raise RefusedError(f"a run has 1 to {MOST_SEATS} players, not {players}")
        wand, gold = content.rules.wand.cards, content.rules.shop.gold
        seats = [Seat(streams=Streams.starting(seed, n), gold=gold, wand=list(wand)) for n in range(players)]
        run = Run(content, RunState(seed=seed, seats=seats))
        for seat in range(players):
            run.shop(seat).restock()
        return run

    @property
    def wave_number(self) -> int:
        """The wave being fought or prepared for, counted from 1."""
        return min(self.state.waves_cleared + 1, len(self.wave_ids))

    @property
    def wave(self) -> Wave:
        return self.content.waves[self.wave_ids[self.wave_number - 1]]

    def shop(self, seat: int) -> Shop:
        return Shop(self.content, self.state.seats[seat])

    def wand(self, seat: int) -> Wand:
        return usable_part(self.state.seats[seat].wand, self.content)

    def briefing(self, seat: int) -> Briefing:
        gold = self.state.seats[seat].gold
        camps_stay = tuple(camp.required for camp in self.wave.camps)
        return Briefing(self.wave_number, len(self.wave_ids), self.wave.display_name, gold, camps_stay)

    def player(self, seat: int, at: c.Point = (0, 0)) -> c.AddPlayer:
        """The command that puts this seat, with all that it has bought, into a world."""
        rules, owned = self.content.rules.shop, self.state.seats[seat]
        return c.AddPlayer(
            at,
            wand=tuple(owned.wand),
            extra_mana=rules.mana_gain * owned.upgrades.get("mana", 0),
            extra_regen=rules.regen_gain * owned.upgrades.get("regen", 0),
        )

    def apply(self, seat: int, command: ShopCommand) -> None:
        """Raises `BadInputError` with the reason if it cannot be done."""
        if not 0 <= seat < len(self.state.seats):
            raise RefusedError(f"there is no seat {seat} in this run")
        draft = self.state.seats[seat].model_copy(deep=True)
        Shop(self.content, draft).apply(command)
        self.state.seats[seat] = draft


def _shelve_unknown_cards(seat: Seat, content: Content) -> None:
    """A card that left the data is kept, and comes back to the bag if it returns."""
    known = content.spells
    kept = list(usable_part(seat.wand, content).cards)
    refused = [card for card in seat.wand if card in known][len(kept) :]
    unknown = [card for card in (*seat.wand, *seat.bag, *seat.shelved) if card not in known]
    seat.bag = [card for card in (*seat.bag, *seat.shelved, *refused) if card in known]
    seat.wand, seat.shelved = kept, unknown
    seat.offers = [card if card in known else "" for card in seat.offers]
    seat.loot = [card for card in seat.loot if card in known]
