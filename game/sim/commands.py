"""Commands: plain data, and the only way to change a world.

A command is a request. One that names nobody alive, or that cooldown or cost forbids, does nothing.
Recordings store commands by class and field name: never rename one, and give a new field a default.
"""

import json
from dataclasses import dataclass
from typing import Any, get_args

import numpy as np

from game.content.catalog import Content
from game.sim.core.columns import NOBODY
from game.sim.core.pool import Floats, Ints
from game.spells.shot import Shot

Point = tuple[float, float]


@dataclass(frozen=True)
class AddPlayer:
    at: Point
    wand: tuple[str, ...] | None = None
    invulnerable: bool = False
    infinite_mana: bool = False
    extra_mana: float = 0.0
    extra_regen: float = 0.0


@dataclass(frozen=True)
class Move:
    """Holds a direction until the next `Move`. Its length does not matter."""

    player: int
    direction: Point


@dataclass(frozen=True)
class Cast:
    player: int
    at: Point


@dataclass(frozen=True)
class Dash:
    player: int
    direction: Point


@dataclass(frozen=True)
class SetWand:
    player: int
    cards: tuple[str, ...]


@dataclass(frozen=True)
class SetCheats:
    player: int
    invulnerable: bool
    infinite_mana: bool


@dataclass(frozen=True)
class Spawn:
    kind: str
    at: Point
    hp: float | None = None
    home: Point | None = None
    velocity: Point = (0.0, 0.0)
    vigour: float = 1.0  # Factors on its health, healing, damage and speed.
    healing: float = 1.0
    power: float = 1.0
    pace: float = 1.0
    camp: int = NOBODY


@dataclass(frozen=True)
class Damage:
    enemy: int
    amount: float
    player: int = NOBODY


@dataclass(frozen=True)
class ApplyEffect:
    enemy: int
    effect: str
    player: int = NOBODY


@dataclass(frozen=True)
class Knockback:
    enemy: int
    push: Point


@dataclass(frozen=True)
class Kill:
    enemy: int


@dataclass(frozen=True)
class MoveHome:
    enemy: int
    to: Point


@dataclass(frozen=True, eq=False)
class Steer:
    """Gives each of some dummies a velocity."""

    enemies: Ints
    velocities: Floats


@dataclass(frozen=True, eq=False)
class Launch:
    """Puts a bullet on each ray: x, y and a unit direction."""

    shot: Shot
    rays: Floats


@dataclass(frozen=True)
class Clear:
    """Takes away every enemy and bullet."""


@dataclass(frozen=True)
class BeginBattle:
    wave: str


@dataclass(frozen=True)
class ReplaceContent:
    content: Content


Command = (
    AddPlayer | Move | Cast | Dash | SetWand | SetCheats | Spawn | Damage | ApplyEffect | Knockback | Kill
    | MoveHome | Steer | Launch | Clear | BeginBattle | ReplaceContent
)  # fmt: skip

_BY_NAME = {kind.__name__: kind for kind in get_args(Command)}


def _plain(value: Any) -> Any:
    if isinstance(value, Shot):
        return json.loads(value.key)
    if isinstance(value, Content):
        return value.to_data()
    return value.tolist() if isinstance(value, np.ndarray) else value


def to_data(command: Command) -> list[Any]:
    return [type(command).__name__, {name: _plain(value) for name, value in vars(command).items()}]


def from_data(data: list[Any]) -> Command:
    name, fields = data
    match name:
        case "Launch":
            return Launch(Shot.from_data(fields["shot"]), np.array(fields["rays"], np.float64).reshape(-1, 4))
        case "Steer":
            velocities = np.array(fields["velocities"], np.float64).reshape(-1, 2)
            return Steer(np.array(fields["enemies"], np.int64), velocities)
        case "ReplaceContent":
            return ReplaceContent(Content.from_data(fields["content"]))
    command: Command = _BY_NAME[name](
        **{k: tuple(v) if isinstance(v, list) else v for k, v in fields.items()}
    )
    return command
