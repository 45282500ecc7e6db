"""A run between two waves, and the best results: both are saved as they stand here."""

from typing import Any, Literal
from zlib import crc32

from pydantic import BaseModel, Field, NonNegativeInt, model_validator

from game.content.saved import Saved
from game.sim.core.maths import Generator

MOST_SEATS = 4
_RESULTS_KEPT = 10
_FIRST_FORMAT_SEAT = ("gold", "wand", "bag", "shelved", "offers", "loot", "rerolls", "upgrades")


class Figures(BaseModel):
    """What the whole party has done so far."""

    ticks: NonNegativeInt = 0
    kills: NonNegativeInt = 0
    interceptions: NonNegativeInt = 0
    camps_looted: NonNegativeInt = 0
    gold_earned: NonNegativeInt = 0
    damage_dealt: float = 0.0
    damage_taken: float = 0.0


class Streams(BaseModel):
    """A seat's generators, one for each use of chance, so that drawing from one never moves another."""

    shop: NonNegativeInt
    loot: NonNegativeInt

    @staticmethod
    def starting(seed: int, seat: int) -> "Streams":
        def start(name: str) -> int:
            # The first seat's shop takes the seed as it is, so that a seed opens on the same shelf as ever.
            salt = 0 if (seat, name) == (0, "shop") else crc32(f"{name} {seat}".encode()) << 32
            return Generator(seed ^ salt).bits()

        return Streams(shop=start("shop"), loot=start("loot"))


class Seat(BaseModel):
    """What one player of the party owns, and what the shop offers them."""

    streams: Streams
    gold: NonNegativeInt
    wand: list[str]
    bag: list[str] = Field(default=[])
    shelved: list[str] = Field(default=[])  # Owned, but missing from today's data.
    offers: list[str] = Field(default=[])  # Empty once bought.
    loot: list[str] = Field(default=[])  # What the last wave's camps gave.
    rerolls: NonNegativeInt = 0
    upgrades: dict[str, NonNegativeInt] = Field(default={})


class RunState(Saved):
    """A party between two waves. A seat's place in `seats` is its player's id in every fight."""

    version: int = 2
    seed: int
    outcome: Literal["", "won", "lost"] = ""
    waves_cleared: NonNegativeInt = 0
    seats: list[Seat] = Field(min_length=1, max_length=MOST_SEATS)
    figures: Figures = Field(default_factory=Figures)

    @model_validator(mode="before")
    @classmethod
    def _migrate(cls, data: Any) -> Any:
        """Format 1 held one player's things at the top, and one generator for the shop and the loot."""
        if not isinstance(data, dict) or data.get("version", 2) not in (0, 1):
            return data
        run = dict(data)
        seat = {key: run.pop(key) for key in _FIRST_FORMAT_SEAT if key in run}
        shop = run.pop("random", None)
        loot = Streams.starting(shop, 0).loot if isinstance(shop, int) else None
        return run | {"version": 2, "seats": [seat | {"streams": {"shop": shop, "loot": loot}}]}


class Result(BaseModel):
    """A finished run, with the wand of the seat that played here."""

    seed: int
    won: bool
    waves_cleared: NonNegativeInt
    wand: list[str]
    figures: Figures

    @property
    def rank(self) -> tuple[int, ...]:
        """Further is better; among victories, faster."""
        return (self.won, self.waves_cleared, -self.figures.ticks if self.won else self.figures.kills)


class Achievements(Saved):
    """The best runs and the lessons passed on this machine."""

    runs: NonNegativeInt = 0
    best: list[Result] = Field(default=[])
    lessons_passed: list[str] = Field(default=[])

    def pass_lesson(self, name: str) -> None:
        if name not in self.lessons_passed:
            self.lessons_passed.append(name)

    def add(self, state: RunState, seat: int) -> bool:
        """True for a new best."""
        result = Result(
            seed=state.seed,
            won=state.outcome == "won",
            waves_cleared=state.waves_cleared,
            wand=state.seats[seat].wand,
            figures=state.figures,
        )
        self.runs += 1
        self.best = sorted([*self.best, result], key=lambda each: each.rank, reverse=True)[:_RESULTS_KEPT]
        return self.best[0] is result
