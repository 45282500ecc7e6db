"""A run: shop, battle, shop, until a defeat or the last wave. A won run may go on into endless waves."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from game.campaign.endless import wave_at_depth
from game.campaign.setup import check_setup, default_start, relics_of, starting_cards
from game.campaign.shop import RefusedError, Shop, ShopCommand
from game.campaign.state import MOST_SEATS, NORMAL, RunState, Seat, Streams
from game.content.catalog import Content, load_content
from game.content.schema.campaign import Wave
from game.sim.core.maths import Generator
from game.sim.io import commands as c
from game.sim.rules.wave_dealing import generate_wave
from game.spells.evaluator import Wand, usable_part

_WAVE_SALT = 0xD4A3  # An arbitrary constant that separates the wave's random stream from the world's.


class Briefing(NamedTuple):
    """What the battle screen tells one seat about the wave."""

    wave_number: int
    wave_count: int  # It is 0 in an endless wave.
    wave_name: str
    gold: int
    camps_stay: tuple[bool, ...]  # For each camp, whether it stays when time runs out.
    has_escorts: bool
    relic_at_stake: bool  # An interception would earn a relic.


@cache
def _shipped_wave_ids() -> frozenset[str]:
    return frozenset(load_content().waves)


def waves_in_order(content: Content) -> list[str]:
    """Waves with the same order stay as they are listed, but an added wave goes before the game's own."""
    first_with_order = {wave.order: id_ for id_, wave in list(content.waves.items())[::-1]}
    has_ties = len(first_with_order) < len(content.waves)  # Only then are the shipped files read.
    give_way = _shipped_wave_ids().intersection(first_with_order.values()) if has_ties else ()
    return sorted(content.waves, key=lambda id_: (content.waves[id_].order, id_ in give_way))


def player_with(
    content: Content, wand: Sequence[str], relics: Sequence[str], upgrades: Mapping[str, int], at: c.Point
) -> c.AddPlayer:
    """Returns the command that adds a player with this wand, these relics and these upgrades."""
    rules = content.rules.shop
    return c.AddPlayer(
        at,
        wand=tuple(wand),
        extra_mana=rules.mana_gain * upgrades.get("mana", 0),
        extra_regen=rules.regen_gain * upgrades.get("regen", 0),
        extra_health=rules.health_gain * upgrades.get("health", 0),
        extra_power=min(rules.power_gain * upgrades.get("power", 0), 1e6),
        relics=tuple(relics),
    )


class Run:
    """The rules between waves, over a state that can be saved. Each seat has a shop of its own."""

    def __init__(self, content: Content, state: RunState) -> None:
        if not content.waves:
            raise RefusedError("waves.json has no waves")
        self.content, self.state = content, state
        self.wave_ids = waves_in_order(content)
        self.players_present: int | None = None  # The party size that scales a wave. None means every seat.
        for seat in state.seats:
            _set_aside_unknown_cards(seat, content)

    @staticmethod
    def begin(
        content: Content, seed: int, players: int = 1, start: str | None = None, difficulty: str = NORMAL
    ) -> "Run":
        return Run.begin_with(content, seed, [start] * players, difficulty)

    @staticmethod
    def begin_with(content: Content, seed: int, starts: Sequence[str | None], difficulty: str) -> "Run":
        """Begins a run with one seat for each of `starts`. None means the default start."""
        if not 1 <= len(starts) <= MOST_SEATS:
            raise RefusedError(f"a run has 1 to {MOST_SEATS} players, not {len(starts)}")
        seats, gold = list[Seat](), content.rules.shop.gold
        for number, chosen in enumerate(starts):
            check_setup(content, chosen, difficulty)
            start = chosen or default_start(content)
            wand = list(starting_cards(content, start))
            seats.append(Seat(streams=Streams.starting(seed, number), gold=gold, wand=wand, start=start))
        run = Run(content, RunState(seed=seed, seats=seats, difficulty=difficulty))
        for seat in range(len(seats)):
            run.shop(seat).restock(content.rules.shop.first_offers)
        return run

    @property
    def wave_number(self) -> int:
        """The wave being fought or prepared for, counted from 1."""
        return min(self.state.waves_cleared + 1, self.last_wave)

    @property
    def last_wave(self) -> int:
        """The number of the wave that ends the run if it is cleared."""
        if won_after := self.state.won_after:
            return won_after + max(self.content.rules.endless.waves, 1)  # The data may have changed since.
        return len(self.wave_ids)

    @property
    def wave_count(self) -> int:
        """The number of waves that players are told of. It is 0 once the run has gone on."""
        return 0 if self.state.won_after else len(self.wave_ids)

    @property
    def can_go_on(self) -> bool:
        """Whether the run has just been won, and the data has endless waves."""
        return (
            self.state.outcome == "won" and not self.state.won_after and self.content.rules.endless.waves > 0
        )

    def go_on(self) -> None:
        """Opens the shops before the first endless wave. However the run then ends, it is a win."""
        if not self.can_go_on:
            raise RefusedError("only a run that has just been won can go on")
        self.state.outcome, self.state.won_after = "", self.state.waves_cleared
        for seat in self.state.seats:
            seat.gold += self.content.rules.endless.gold
        self.open_shops(camps_looted=0, offers_relics=True)

    def open_shops(self, camps_looted: int, offers_relics: bool) -> None:
        """Gives every seat its loot and its offers before the next wave."""
        for number, seat in enumerate(self.state.seats):
            seat.rerolls, shop = 0, self.shop(number)
            shop.give_loot(camps_looted)
            shop.restock()
            if offers_relics:
                shop.offer_relics()

    def depth_of(self, number: int) -> int:
        """Returns 1 for the first endless wave, and 0 for any wave before it."""
        return max(number - self.state.won_after, 0) if self.state.won_after else 0

    def wave_id(self, number: int) -> str:
        """Returns the id of the data's wave that is fought as that wave of the run."""
        if depth := self.depth_of(number):
            return wave_at_depth(self.content, self.wave_ids, depth)
        return self.wave_ids[min(number, len(self.wave_ids)) - 1]

    @property
    def wave_seed(self) -> int:
        return (Generator(self.state.seed).bits() + self.wave_number) % 2**64

    @property
    def battle(self) -> c.BeginBattle:
        """The command that begins the current wave, with the seed that picks its enemies."""
        seed = Generator(self.wave_seed ^ _WAVE_SALT).bits()
        number, players = self.wave_number, self.players_present or len(self.state.seats)
        return c.BeginBattle(
            self.wave_id(number), seed, self.state.difficulty, players, self.depth_of(number)
        )

    @property
    def wave(self) -> Wave:
        """The current wave with its enemies picked, exactly as it will be fought."""
        battle = self.battle
        return generate_wave(
            self.content, battle.wave, battle.seed, battle.difficulty, battle.players, battle.depth
        )

    def enter_wave(self) -> None:
        """Marks the wave as begun. If the last attempt was left unfinished, this counts as a retry."""
        self.state.figures.retries += self.state.in_a_wave
        self.state.in_a_wave = True

    def shop(self, seat: int) -> Shop:
        return Shop(self.content, self.state.seats[seat], self.wave_number)

    def wand(self, seat: int) -> Wand:
        return usable_part(self.state.seats[seat].wand, self.content, self.relics(seat))

    def relics(self, seat: int) -> tuple[str, ...]:
        return relics_of(self.content, self.state.seats[seat])

    def briefing(self, seat: int) -> Briefing:
        wave = self.wave
        return Briefing(
            self.wave_number,
            self.wave_count,
            wave.display_name,
            self.state.seats[seat].gold,
            camps_stay=tuple(camp.required for camp in wave.camps),
            has_escorts=any(camp.escorts for camp in wave.camps),
            relic_at_stake=self.wave_number < self.last_wave and bool(self.shop(seat).relic_pool()),
        )

    def player(self, seat: int, at: c.Point = (0, 0)) -> c.AddPlayer:
        """Returns the command that adds this seat's player, with all that it has bought, to a world."""
        owned = self.state.seats[seat]
        return player_with(self.content, owned.wand, self.relics(seat), owned.upgrades, at)

    def apply(self, seat: int, command: ShopCommand) -> None:
        """Applies a shop command. A refusal raises `BadInputError` and changes nothing."""
        if not 0 <= seat < len(self.state.seats):
            raise RefusedError(f"there is no seat {seat} in this run")
        draft = self.state.seats[seat].draft()
        Shop(self.content, draft, self.wave_number).apply(command)
        self.state.seats[seat] = draft


def _set_aside_unknown_cards(seat: Seat, content: Content) -> None:
    """Moves cards that the data no longer has to `shelved`, and back to the bag when they exist again."""
    known = content.spells
    kept = list(usable_part(seat.wand, content).cards)
    refused = [card for card in seat.wand if card in known][len(kept) :]
    unknown = [card for card in (*seat.wand, *seat.bag, *seat.shelved) if card not in known]
    seat.bag = [card for card in (*seat.bag, *seat.shelved, *refused) if card in known]
    seat.wand, seat.shelved = kept, unknown
    seat.offers = [card if card in known else "" for card in seat.offers]
    seat.relic_offers = [id_ for id_ in seat.relic_offers if id_ in content.relics]
    seat.locked = [n for n in seat.locked if n < len(seat.offers) and seat.offers[n]]
    seat.loot = [card for card in seat.loot if card in known]
