"""Types with checked ranges, for the values that enter the simulation: commands, shots and saved worlds.

These values can come from other people's files, and kernels do not check them. Each range is wider than
anything that valid data can produce, and narrow enough that no arithmetic in a kernel overflows.
"""

from typing import Annotated, Any, TypeVar

from pydantic import ConfigDict, Field

from game import limits

CHECKED = ConfigDict(allow_inf_nan=False, extra="forbid", arbitrary_types_allowed=True)

FARTHEST = 1e9
LARGEST = 1e100
LAST_TICK = 2**62

Coordinate = Annotated[float, Field(ge=-FARTHEST, le=FARTHEST)]
Point = tuple[Coordinate, Coordinate]
Aim = Annotated[float, Field(ge=-10 * FARTHEST, le=10 * FARTHEST)]  # Wider, so any position can aim outward.
Distance = Annotated[float, Field(ge=0, le=FARTHEST)]
Amount = Annotated[float, Field(ge=0, le=1e18)]
Factor = Annotated[float, Field(ge=0, le=1e12)]
Share = Annotated[float, Field(ge=0, le=1e8)]  # A bonus: 0.5 means 50% more.
Count = Annotated[int, Field(ge=0, le=2**53)]
Tick = Annotated[int, Field(ge=0, le=LAST_TICK)]
Id = Annotated[int, Field(ge=-1, le=2**53)]  # Of a player or an enemy; -1 is nobody.
Name = Annotated[str, Field(max_length=limits.ID_LENGTH)]
Names = Annotated[tuple[Name, ...], Field(max_length=64)]
Cards = Annotated[tuple[Name, ...], Field(max_length=limits.WAND_CARDS)]


T = TypeVar("T")
_new, _set = object.__new__, object.__setattr__


def unchecked(kind: type[T], fields: dict[str, Any]) -> T:
    """Makes a frozen dataclass quickly, from all of its fields. The caller must know that they are valid."""
    made = _new(kind)
    _set(made, "__dict__", fields)
    return made
