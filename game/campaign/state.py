"""A run between two waves, and the best results: both are saved as they stand here."""

from typing import Literal

from pydantic import BaseModel, Field, NonNegativeInt

from game.content.saved import Saved

_RESULTS_KEPT = 10


class Figures(BaseModel):
    ticks: NonNegativeInt = 0
    kills: NonNegativeInt = 0
    interceptions: NonNegativeInt = 0
    camps_looted: NonNegativeInt = 0
    gold_earned: NonNegativeInt = 0
    damage_dealt: float = 0.0
    damage_taken: float = 0.0


class RunState(Saved):
    seed: int
    random: NonNegativeInt
    outcome: Literal["", "won", "lost"] = ""
    waves_cleared: NonNegativeInt = 0
    gold: NonNegativeInt
    wand: list[str]
    bag: list[str] = Field(default=[])
    shelved: list[str] = Field(default=[])  # Owned, but missing from today's data.
    offers: list[str] = Field(default=[])  # Empty once bought.
    loot: list[str] = Field(default=[])  # What the last wave's camps gave.
    rerolls: NonNegativeInt = 0
    upgrades: dict[str, NonNegativeInt] = Field(default={})
    figures: Figures = Field(default_factory=Figures)


class Result(BaseModel):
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
    runs: NonNegativeInt = 0
    best: list[Result] = Field(default=[])
    lessons_passed: list[str] = Field(default=[])

    def add(self, state: RunState) -> bool:
        """True for a new best."""
        result = Result(
            seed=state.seed,
            won=state.outcome == "won",
            waves_cleared=state.waves_cleared,
            wand=state.wand,
            figures=state.figures,
        )
        self.runs += 1
        self.best = sorted([*self.best, result], key=lambda each: each.rank, reverse=True)[:_RESULTS_KEPT]
        return self.best[0] is result
