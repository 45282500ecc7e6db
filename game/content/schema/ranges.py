"""Checked types for what crosses into the simulation: commands, shots and saved worlds.

They come from other people's files, and kernels trust every number. Each range lies above whatever the
data files can lead to, and far enough below infinity that no kernel's arithmetic overflows.
"""

from typing import Annotated

from pydantic import ConfigDict, Field

from game import limits

CHECKED = ConfigDict(allow_inf_nan=False, extra="forbid", arbitrary_types_allowed=True)

FARTHEST = 1e9
LARGEST = 1e100
LAST_TICK = 2**62

Coordinate = Annotated[float, Field(ge=-FARTHEST, le=FARTHEST)]
Point = tuple[Coordinate, Coordinate]
Aim = Annotated[float, Field(ge=-10 * FARTHEST, le=10 * FARTHEST)]  # A little way off from any place.
Distance = Annotated[float, Field(ge=0, le=FARTHEST)]
Amount = Annotated[float, Field(ge=0, le=1e18)]
Factor = Annotated[float, Field(ge=0, le=1e12)]
Share = Annotated[float, Field(ge=0, le=1e8)]  # Added to a whole.
Count = Annotated[int, Field(ge=0, le=2**53)]
Tick = Annotated[int, Field(ge=0, le=LAST_TICK)]
Id = Annotated[int, Field(ge=-1, le=2**53)]  # Of a player or an enemy; -1 is nobody.
Name = Annotated[str, Field(max_length=limits.ID_LENGTH)]
Names = Annotated[tuple[Name, ...], Field(max_length=64)]
Cards = Annotated[tuple[Name, ...], Field(max_length=limits.WAND_CARDS)]
