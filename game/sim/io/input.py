"""A player's input: all that a seat may say to the world."""

from typing import Annotated

from pydantic import Field
from pydantic.dataclasses import dataclass

from game.content.schema.ranges import CHECKED, Point

_Tilt = Annotated[float, Field(ge=-1, le=1)]


@dataclass(frozen=True, config=CHECKED)
class Input:
    """The whole of what one seat does on a tick, so that the last one can stand in for one that is late.

    It cannot be made with a value out of range. Speed, cooldown and cost stay the world's business.
    """

    move: tuple[_Tilt, _Tilt] = (0.0, 0.0)  # Only its direction matters.
    aim: Point | None = None  # A place in the world. With none, the player faces as before.
    cast: bool = False
    dash: bool = False  # Along `move`, or toward the aim when standing still.
    move_on: bool = False  # It would leave the camps and end the wave, if all agree and nothing else is left.
