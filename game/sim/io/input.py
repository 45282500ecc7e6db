"""A player's input, which is all that a client may send to the world."""

from typing import Annotated

from pydantic import Field
from pydantic.dataclasses import dataclass

from game.content.schema.ranges import CHECKED, Point, unchecked

_Axis = Annotated[float, Field(ge=-1, le=1)]


@dataclass(frozen=True, config=CHECKED)
class Input:
    """The full state of one player's controls on a tick, so the last input can be repeated if one is late.

    A value out of range raises an error. The world itself enforces speed, cooldowns and costs.
    """

    move: tuple[_Axis, _Axis] = (0.0, 0.0)  # Only its direction matters.
    aim: Point | None = None  # A point in the world. With None, the player keeps the same facing.
    cast: bool = False
    dash: bool = False  # Along `move`, or toward the aim when standing still.
    move_on: bool = False  # A vote to end the wave when only optional camps are left. All must agree.

    def with_dash(self, dash: bool) -> "Input":
        return unchecked(Input, vars(self) | {"dash": dash})
