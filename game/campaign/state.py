"""The saved form of a run between two waves, and of the best results. Never rename a field here."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self
from zlib import crc32

from pydantic import BaseModel, Field, field_validator, model_validator

from game import limits
from game.content.saved import Saved
from game.content.schema.ranges import Name
from game.sim.core.maths import Generator
from game.sim.io.cause import Cause
from game.sim.io.ledger import Source, SourceTable

MOST_SEATS = 4
MOST_RELICS = limits.RELICS - 4  # A start has up to four more.
NORMAL = "normal"  # The default difficulty, which need not be in the data.
_RESULTS_KEPT = 10
_FIRST_FORMAT_SEAT = ("gold", "wand", "bag", "shelved", "offers", "loot", "rerolls", "upgrades")

# Each limit is far above what any data can produce, and below what the screens and the world can handle.
_Total = Annotated[int, Field(ge=0, le=10**18)]
_Times = Annotated[int, Field(ge=0, le=10**9)]
_Damage = Annotated[float, Field(ge=0, allow_inf_nan=False)]
_Dealt = Annotated[_Damage, Field(le=1e200)]  # So that a sum of them is finite.
_Seed = Annotated[int, Field(ge=-(2**63), lt=2**64)]
_Stream = Annotated[int, Field(ge=0, lt=2**64)]
_MOST_SLOTS = 64
_Wand = Annotated[list[Name], Field(max_length=_MOST_SLOTS)]
_Relics = Annotated[list[Name], Field(max_length=MOST_RELICS)]
_MOST_SOURCES = 200
_MOST_OWNED = 2000  # Cards. Each change of data can add a whole wand and bag to `Seat.shelved`.


class Figures(BaseModel):
    """What the whole party has done so far."""

    ticks: _Total = 0
    kills: _Total = 0
    interceptions: _Total = 0
    camps_looted: _Total = 0
    gold_earned: _Total = 0
    damage_dealt: _Damage = 0.0
    damage_taken: _Damage = 0.0
    retries: _Total = 0  # Waves that were left in the middle.


class Streams(BaseModel):
    """A seat's random generator states. Each purpose has its own, so a reroll never changes the loot."""

    shop: _Stream
    loot: _Stream
    relics: _Stream = 0

    @staticmethod
    def starting(seed: int, seat: int) -> "Streams":
        def start(name: str) -> int:
            # The first seat's shop has no salt, so a seed gives the same first offers as in format 1.
            salt = 0 if (seat, name) == (0, "shop") else crc32(f"{name} {seat}".encode()) << 32
            return Generator(seed ^ salt).bits()

        return Streams(shop=start("shop"), loot=start("loot"), relics=start("relics"))


class Seat(BaseModel):
    """What one player of the party owns, and what the shop offers them."""

    streams: Streams
    gold: _Total
    wand: _Wand
    bag: list[Name] = Field(default=[])
    shelved: list[Name] = Field(default=[])  # Owned cards that the current data does not have.
    offers: list[Name] = Field(default=[], max_length=12)  # A bought offer becomes "".
    loot: list[Name] = Field(default=[], max_length=64)  # What the last wave's camps gave.
    rerolls: _Times = 0
    upgrades: dict[Name, _Times] = Field(default={})
    locked: list[_Times] = Field(default=[], max_length=12)  # Indices of offers that a restock keeps.
    start: Name = ""
    relics: _Relics = Field(default=[])  # Won or bought. The start's relics are not listed.
    relic_offers: list[Name] = Field(default=[], max_length=4)  # The player may choose one.
    killed_by: Cause | None = None
    # The run's damage, by table of the data and then by id. A run that was saved without it starts it empty.
    dealt: dict[SourceTable, Annotated[dict[Name, _Dealt], Field(max_length=_MOST_SOURCES)]] = Field(
        default={}
    )

    def draft(self) -> "Seat":
        """A deep copy, several times as quick as `model_copy(deep=True)`. `killed_by` never changes."""
        draft = self.model_copy()
        values = vars(draft)
        for name, value in values.items():
            if type(value) in (list, dict):
                values[name] = value.copy()
        values["streams"] = self.streams.model_copy()
        values["dealt"] = {table: damage.copy() for table, damage in self.dealt.items()}
        return draft

    def add_damage(self, source: Source, damage: float) -> None:
        """Once a table is full, further sources count only in the party's total."""
        table = self.dealt.setdefault(source.table, {})
        if source.id in table or len(table) < _MOST_SOURCES:
            table[source.id] = table.get(source.id, 0.0) + damage

    @model_validator(mode="after")
    def _is_within_limits(self) -> Self:
        if len(self.wand) + len(self.bag) + len(self.shelved) > _MOST_OWNED:
            raise ValueError(f"it should own at most {_MOST_OWNED:,} cards")
        if self.upgrades.get("slot", 0) > _MOST_SLOTS // 2:
            raise ValueError(f"it should have bought at most {_MOST_SLOTS // 2} slots")
        return self


class RunState(Saved):
    """A party between two waves. A seat's index in `seats` is its player's id in every fight."""

    version: int = 3
    seed: _Seed
    outcome: Literal["", "won", "lost"] = ""
    difficulty: Name = NORMAL
    waves_cleared: _Times = 0
    won_after: _Times = 0  # If the run went on into endless waves: the waves that it took to win.
    in_a_wave: bool = False  # True in a saved run if the player left in the middle of a wave.
    seats: list[Seat] = Field(min_length=1, max_length=MOST_SEATS)
    figures: Figures = Field(default_factory=Figures)

    @model_validator(mode="before")
    @classmethod
    def _migrate(cls, data: Any) -> Any:
        """Format 1 held one player's things at the top, and one generator for the shop and the loot.

        Format 2 is format 3 with no endless waves.
        """
        if not isinstance(data, dict) or data.get("version") not in (0, 1, 2):
            return data
        if data["version"] == 2:
            return data | {"version": 3}
        run = dict(data)
        seat = {key: run.pop(key) for key in _FIRST_FORMAT_SEAT if key in run}
        shop = run.pop("random", None)
        others = Streams.starting(shop, 0).model_dump() if isinstance(shop, int) else {}
        return run | {"version": 3, "seats": [seat | {"streams": others | {"shop": shop}}]}


class Result(BaseModel):
    """A finished run, with the wand of the seat that played here."""

    seed: _Seed
    won: bool
    waves_cleared: _Times
    wand: _Wand
    figures: Figures
    start: Name = ""
    relics: _Relics = Field(default=[])
    difficulty: Name = NORMAL
    harder: Annotated[int, Field(ge=-1000, le=1000)] = 0  # Difficulty levels above normal.

    @property
    def rank(self) -> tuple[int, ...]:
        """A sort key: more waves rank higher, then a harder difficulty, fewer retries, and time or kills."""
        last = -self.figures.ticks if self.won else self.figures.kills
        return (self.won, self.waves_cleared, self.harder, -self.figures.retries, last)


class Farthest(BaseModel):
    """The most waves that any run has cleared with one start and difficulty, either alone or in a party."""

    start: Name
    difficulty: Name
    in_party: bool = False
    waves_cleared: _Times
    seed: _Seed


class Achievements(Saved):
    """The best runs, the farthest waves and the lessons passed on this machine."""

    version: int = 2
    runs: _Total = 0
    best: list[Result] = Field(default=[], max_length=1000)
    lessons_passed: list[str] = Field(default=[])
    farthest: list[Farthest] = Field(default=[])

    @field_validator("version")
    @classmethod
    def _migrate(cls, version: int) -> int:
        """Format 1 is format 2 with no starts, relics, difficulties or retries."""
        return 2

    def pass_lesson(self, name: str) -> None:
        if name not in self.lessons_passed:
            self.lessons_passed.append(name)

    def record(self, start: str, difficulty: str, in_party: bool = False) -> Farthest | None:
        """Returns the farthest run with these choices. Of equal ones, the first keeps the record."""
        wanted = (start, difficulty, in_party)
        found = (
            each for each in self._all_farthest() if (each.start, each.difficulty, each.in_party) == wanted
        )
        return max(found, key=lambda each: each.waves_cleared, default=None)

    def record_for(self, state: RunState, seat: int) -> Farthest | None:
        return self.record(state.seats[seat].start, state.difficulty, len(state.seats) > 1)

    def add_progress(self, state: RunState, seat: int) -> bool:
        """Notes how far a run has come, finished or not. Returns True if that is a record."""
        old = self.record_for(state, seat)
        if state.waves_cleared <= (old.waves_cleared if old else 0):
            return False
        self.farthest = [each for each in self.farthest if each != old]
        self.farthest.append(
            Farthest(
                start=state.seats[seat].start,
                difficulty=state.difficulty,
                in_party=len(state.seats) > 1,
                waves_cleared=state.waves_cleared,
                seed=state.seed,
            )
        )
        return True

    def _all_farthest(self) -> Iterator[Farthest]:
        """A file that was saved without `farthest` still knows its best runs."""
        yield from self.farthest
        for run in self.best:
            yield Farthest(
                start=run.start, difficulty=run.difficulty, waves_cleared=run.waves_cleared, seed=run.seed
            )

    def add(self, state: RunState, seat: int, harder: int = 0) -> bool:
        """Records a finished run. Returns True if it is the new best."""
        result = Result(
            seed=state.seed,
            won=state.outcome == "won",
            waves_cleared=state.waves_cleared,
            wand=state.seats[seat].wand,
            figures=state.figures,
            start=state.seats[seat].start,
            relics=state.seats[seat].relics,
            difficulty=state.difficulty,
            harder=harder,
        )
        self.add_progress(state, seat)
        # The list of best runs is about to drop its last, which may be the only one to hold a record.
        records = (self.record(run.start, run.difficulty) for run in self.best)
        for record in filter(None, records):
            if record not in self.farthest:
                self.farthest = [*self.farthest, record]
        self.runs += 1
        self.best = sorted([*self.best, result], key=lambda each: each.rank, reverse=True)[:_RESULTS_KEPT]
        return self.best[0] is result
