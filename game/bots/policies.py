"""The bots, and the loop that lets a party of them play a run."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from game.bots.appraisal import Appraiser, FiringAppraiser, Preference
from game.bots.fighter import Idler, play_tick
from game.bots.names import DEFAULT_TACTIC, check_names
from game.bots.pilot import Pilot
from game.bots.shopper import Shopper
from game.bots.tactics import TACTICS
from game.bots.worth import Worth
from game.bots.worth_cache import worth_of
from game.campaign.run import Run
from game.campaign.state import NORMAL, RunState
from game.content.catalog import Content
from game.content.schema.spell import Spell
from game.match.wave import WaveMatch
from game.scenario.summary import as_table
from game.sim.core.maths import TICK_RATE
from game.sim.world import World

_FAVOURED = 1.5  # The factor on the worth of a wand that holds the bot's favourite kind of card.


def _no_preference(spell: Spell) -> float:
    return 1.0


def _homing(spell: Spell) -> float:
    return 0.0 if spell.meta.blast else _FAVOURED if spell.meta.homing else 1.0


def _straight(spell: Spell) -> float:
    return 0.0 if spell.meta.homing or spell.meta.blast else 1.0


def _explosive(spell: Spell) -> float:
    return 0.0 if spell.meta.homing else _FAVOURED if spell.meta.blast else 1.0


class Policy(NamedTuple):
    """How one bot differs from the others. All bots that move fight in the same way."""

    preference: Preference | None  # With None, the bot buys nothing.
    still_from: int | None = None  # From this wave on, the bot never moves.
    appraiser: type[Appraiser] = Appraiser
    rerolls: int = 3  # The most rerolls in one visit to the shop.


POLICIES = {
    "idle": Policy(None, still_from=1),
    "skilled": Policy(_no_preference),
    "homing": Policy(_homing),
    "straight": Policy(_straight),
    "explosive": Policy(_explosive),
    "turret": Policy(_no_preference, still_from=7, appraiser=FiringAppraiser, rerolls=8),
}


def shoppers_for(run: Run, policy: str, worth: Worth | None = None) -> list[Shopper]:
    """Returns a shopper for each seat, or none if that bot buys nothing. `worth` defaults to the data's."""
    preference, _still_from, appraiser, rerolls = POLICIES[policy]
    if not preference:
        return []
    worth, seats = worth or worth_of(run.content), range(len(run.state.seats))
    return [Shopper(run, seat, appraiser(run.content, worth, preference), rerolls) for seat in seats]


def fight_wave(
    match: WaveMatch, policy: str, tactic: str = DEFAULT_TACTIC, hurry: int | None = None
) -> Iterator[World]:
    """Lets that bot play every seat until the wave is decided. Yields the world after each `play_tick`."""
    run, still_from = match.run, POLICIES[policy].still_from
    still = still_from is not None and run.wave_number >= still_from
    seats = range(len(run.state.seats))
    is_last = run.wave_number == run.last_wave
    fighters = [Idler(seat) if still else Pilot(match, TACTICS[tactic], seat, is_last) for seat in seats]
    while not match.fight.settled:
        play_tick(match, *fighters, hurry=hurry)
        yield match.world


def _gold_held(state: RunState) -> int:
    return sum(seat.gold for seat in state.seats) // len(state.seats)


@dataclass
class Playthrough:
    """A whole run by bots, with the last world's hash."""

    run: Run
    hurry: int | None = None  # As for `play_tick`.
    hash: str = ""
    gold_passed_up: int = 0  # What a player held on leaving the last shop.
    crowds: list[list[int]] = field(default_factory=list)  # For each wave, the enemies alive each second.

    def play(
        self,
        policy: str,
        tactic: str,
        on_wave: Callable[[WaveMatch], None] | None = None,
        endless: bool = False,
    ) -> Iterator[World]:
        """Plays the run, and yields the world after each tick. `on_wave` gets each match before it starts."""
        shoppers = shoppers_for(self.run, policy)
        while not self.run.state.outcome:
            for shopper in shoppers:
                shopper.visit()
            self.gold_passed_up = _gold_held(self.run.state)
            match = WaveMatch(self.run, 0)
            if on_wave:
                on_wave(match)
            self.crowds.append([])
            for world in fight_wave(match, policy, tactic, self.hurry):
                if world.tick % TICK_RATE == 0:
                    self.crowds[-1].append(world.enemies.pool.count)
                yield world
            if self.run.state.outcome:
                self.hash = match.world.hash()
            if endless and self.run.can_go_on:
                self.run.go_on()

    def to_data(self) -> dict[str, Any]:
        """The build is the first seat's. Every seat earns the full reward, so gold is the seats' mean."""
        state = self.run.state
        return {
            "won": state.outcome == "won",
            "wave": self.run.wave_number,
            **({"endless_waves": state.waves_cleared - state.won_after} if state.won_after else {}),
            "hash": self.hash,
            "seed": state.seed,
            "start": state.seats[0].start,
            "difficulty": state.difficulty,
            "wand": state.seats[0].wand,
            "relics": state.seats[0].relics,
            **state.figures.model_dump(),
            "gold_unspent": _gold_held(state),
            "gold_passed_up": self.gold_passed_up,
        }

    def text(self) -> str:
        seat = self.run.state.seats[0]
        return as_table(self.to_data() | {"wand": " ".join(seat.wand), "relics": " ".join(seat.relics)})


def play_run(
    content: Content,
    policy: str,
    seed: int,
    tactic: str = DEFAULT_TACTIC,
    players: int = 1,
    start: str | None = None,
    difficulty: str = NORMAL,
    on_wave: Callable[[WaveMatch], None] | None = None,
    endless: bool = False,
) -> Playthrough:
    """Every seat is played by the same bot. Raises `BadInputError` for a wrong name or number of players."""
    check_names(policy, tactic)
    played = Playthrough(Run.begin(content, seed, players, start, difficulty), hurry=0)
    for _ in played.play(policy, tactic, on_wave, endless):
        pass
    return played
