"""`Decor`: an arena's look as a snapshot carries it, so that recordings and watchers need no data files."""

from typing import Annotated, NamedTuple

from pydantic import Field

from game.content.schema.keys import Name
from game.content.schema.look import MOST_PROPS, STONE_SIZES, ArenaLook, Paving

_Packed = Annotated[int, Field(ge=0, le=0xFFFFFF)]  # A colour, as 0xRRGGBB.
_Pictures = Annotated[tuple[Name, ...], Field(max_length=MOST_PROPS)]


class Decor(NamedTuple):
    """The keys of `ArenaLook`, with their ranges. Recordings store them in this order."""

    paving: Paving
    stone_size: Annotated[float, Field(ge=STONE_SIZES[0], le=STONE_SIZES[1])]
    floor: _Packed
    patch: _Packed
    patch_cover: Annotated[float, Field(ge=0, le=1)]
    wall: _Packed
    outside: _Packed
    shade: _Packed
    light: _Packed
    lamp: Name | None
    centrepiece: Name | None
    props: _Pictures
    outside_props: _Pictures


def decor_of(look: ArenaLook | None) -> Decor | None:
    if look is None:
        return None
    values = {name: getattr(look, name) for name in Decor._fields}
    for name in ("floor", "patch", "wall", "outside", "shade", "light"):
        values[name] = int(values[name].removeprefix("#"), 16)
    return Decor(**values)
