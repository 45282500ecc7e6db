"""Commands: plain data, and the only way to change a world.

`Play` carries a player's input. Only the host sends the others, for a scenario's script, the sandbox or a
battle. A command does nothing if its player or enemy is not alive, or if a cooldown or a cost forbids it.
Values are checked when a command is created. Recordings store commands by class and field name, so never
rename either, and give every new field a default.
"""

from functools import cache
from typing import Annotated, Any, get_args

import numpy as np
from pydantic import Field, PlainSerializer, PlainValidator, TypeAdapter
from pydantic.dataclasses import dataclass

from game import limits
from game.content.catalog import Content
from game.content.schema import ranges
from game.content.schema.ranges import CHECKED, Amount, Cards, Distance, Factor, Id, Name, Names, Share
from game.content.schema.ranges import Point as Point
from game.sim.core.columns import NOBODY
from game.sim.core.maths import are_unit
from game.sim.core.pool import Floats, Ints
from game.sim.io.input import Input
from game.spells.shot import Shot


def _rows(value: Any, width: int) -> Floats:
    rows = np.array(value, np.float64).reshape(-1, width)
    if not (np.abs(rows) <= ranges.FARTHEST).all():
        raise ValueError("a number is out of range")
    return rows


# An ndarray comes from this program and is not checked: checking a large one on every tick is too slow.
def _rays(value: Any) -> Floats:
    if isinstance(value, np.ndarray):
        return value
    rays = _rows(value, 4)
    if not are_unit(rays[:, 2], rays[:, 3]):
        raise ValueError("a direction is not of unit length")
    return rays


def _velocities(value: Any) -> Floats:
    return value if isinstance(value, np.ndarray) else _rows(value, 2)


def _ids(value: Any) -> Ints:
    return value if isinstance(value, np.ndarray) else _rows(value, 1).astype(np.int64).ravel()


def _content(value: Any) -> Content:
    return value if isinstance(value, Content) else Content.from_data(value)


_AS_LIST = PlainSerializer(lambda array: array.tolist())
_Health = Annotated[float, Field(gt=0, le=1e18)]


@dataclass(frozen=True, config=CHECKED)
class Play:
    player: Id
    input: Input


@dataclass(frozen=True, config=CHECKED)
class AddPlayer:
    at: Point
    wand: Cards | None = None
    invulnerable: bool = False
    infinite_mana: bool = False
    extra_mana: Amount = 0.0
    extra_regen: Amount = 0.0
    extra_health: Amount = 0.0
    extra_power: Share = 0.0
    relics: Names = ()


@dataclass(frozen=True, config=CHECKED)
class Leave:
    """Removes a player's body, and keeps their id. The fight is not lost while they can still come back."""

    player: Id
    for_good: bool = False  # The player counts as fallen, so the fight does not wait for them.


@dataclass(frozen=True, config=CHECKED)
class Rejoin:
    """Brings back a player who left, at the same place and with the same health and effects."""

    player: Id


@dataclass(frozen=True, config=CHECKED)
class Move:
    """Holds a direction until the next `Move`. Its length does not matter."""

    player: Id
    direction: Point


@dataclass(frozen=True, config=CHECKED)
class Cast:
    player: Id
    at: Point


@dataclass(frozen=True, config=CHECKED)
class Dash:
    player: Id
    direction: Point


@dataclass(frozen=True, config=CHECKED)
class SetWand:
    player: Id
    cards: Cards


@dataclass(frozen=True, config=CHECKED)
class SetCheats:
    player: Id
    invulnerable: bool
    infinite_mana: bool


@dataclass(frozen=True, config=CHECKED)
class Spawn:
    kind: Name
    at: Point
    hp: _Health | None = None
    home: Point | None = None
    velocity: Point = (0.0, 0.0)
    vigour: Annotated[Factor, Field(gt=0)] = 1.0  # These four multiply health, healing, damage and speed.
    healing: Factor = 1.0
    power: Annotated[Factor, Field(le=1e6)] = 1.0
    pace: Annotated[Factor, Field(le=1e3)] = 1.0
    camp: Id = NOBODY
    follows: Id = NOBODY  # For an escort: the id of the leader, whose position is its home.
    home_ground: Name = ""  # The effect that it has while its target is inside its leash circle.
    effects: Names = ()  # These effects never expire.
    elite: bool = False


@dataclass(frozen=True, config=CHECKED)
class PlantFlag:
    at: Point
    leash: Annotated[Distance, Field(ge=1)]
    return_speed: Annotated[Distance, Field(ge=1)]
    effects: Names = ()  # The player who carries the flag has these effects.


@dataclass(frozen=True, config=CHECKED)
class Damage:
    enemy: Id
    amount: Amount
    player: Id = NOBODY


@dataclass(frozen=True, config=CHECKED)
class ApplyEffect:
    enemy: Id
    effect: Name
    player: Id = NOBODY


@dataclass(frozen=True, config=CHECKED)
class Knockback:
    enemy: Id
    push: Point
    player: Id = NOBODY


@dataclass(frozen=True, config=CHECKED)
class Kill:
    enemy: Id


@dataclass(frozen=True, config=CHECKED)
class MoveHome:
    enemy: Id
    to: Point


@dataclass(frozen=True, config=CHECKED)
class SetLeash:
    """Sets the length of one enemy's leash. A length of 0 makes it a hunter, which has no leash."""

    enemy: Id
    length: Distance


@dataclass(frozen=True, eq=False, config=CHECKED)
class Steer:
    """Sets the velocity of each of several passive enemies."""

    enemies: Annotated[Ints, PlainValidator(_ids), _AS_LIST]
    velocities: Annotated[Floats, PlainValidator(_velocities), _AS_LIST]

    def __post_init__(self) -> None:
        if len(self.enemies) != len(self.velocities):
            raise ValueError("each enemy needs one velocity")


@dataclass(frozen=True, eq=False, config=CHECKED)
class Launch:
    """Launches one bullet for each row of `rays`. A row is x, y and a unit direction."""

    shot: Shot
    rays: Annotated[Floats, PlainValidator(_rays), _AS_LIST]
    caster: Id = -1  # A player, or an enemy for a hostile shot.


@dataclass(frozen=True, config=CHECKED)
class Clear:
    """Takes away every enemy and bullet."""


@dataclass(frozen=True, config=CHECKED)
class BeginBattle:
    wave: Name
    seed: Annotated[int, Field(ge=0, lt=2**64)] = 0  # Seeds the wave's random choices.
    difficulty: Name = ""
    players: Annotated[int, Field(ge=1, le=limits.PLAYERS)] = 1  # The party size to scale the wave for.
    depth: Annotated[int, Field(ge=0, le=limits.ENDLESS_WAVES)] = 0  # From 1 on, the wave is an endless one.


@dataclass(frozen=True, config=CHECKED)
class ReplaceContent:
    content: Annotated[Content, PlainValidator(_content), PlainSerializer(lambda content: content.to_data())]


Command = (
    Play | AddPlayer | Leave | Rejoin | Move | Cast | Dash | SetWand | SetCheats
    | Spawn | PlantFlag | Damage | ApplyEffect | Knockback | Kill | MoveHome | SetLeash
    | Steer | Launch | Clear | BeginBattle | ReplaceContent
)  # fmt: skip
_BY_NAME = {kind.__name__: kind for kind in get_args(Command)}


@cache
def _adapter(name: str) -> TypeAdapter[Command]:
    if name not in _BY_NAME:
        raise ValueError(f"there is no command {name[:40]!r}")
    return TypeAdapter(_BY_NAME[name])


def to_data(command: Command) -> list[Any]:
    name = type(command).__name__
    return [name, _adapter(name).dump_python(command, mode="json")]


def from_data(data: list[Any]) -> Command:
    """Reads what `to_data` wrote. Raises `ValueError` for an unknown command or a value out of range."""
    name, fields = data
    return _adapter(str(name)).validate_python(fields)
