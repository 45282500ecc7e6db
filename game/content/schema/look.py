"""looks.json: the floor, walls, props and light of an arena. A look never changes a fight."""

from typing import Literal

from game.content.schema.keys import Colour, Named, Number, Picture, key, number

Paving = Literal["flagstones", "slabs", "diamonds", "hexagons", "plates"]
STONE_SIZES = (32, 256)
MOST_PROPS = 16


class ArenaLook(Named):
    paving: Paving = key("flagstones", "The shape of the floor's stones.")
    stone_size: Number = number(80, *STONE_SIZES, "px", "The width of a floor stone.")
    floor: Colour = key("#34384a", "The floor's colour in full light. Keep it dark.")
    patch: Colour = key("#2c4430", "The colour of flat patches on the floor, such as moss or water.")
    patch_cover: Number = number(0, 0, 1, "", "How much of the floor the patches cover.")
    wall: Colour = key("#7c8298", "The colour of the walls' tops. Keep it lighter than the floor.")
    outside: Colour = key("#141824", "The colour of the ground beyond the arena's edge.")
    shade: Colour = key("#b4b8d0", "Tints whatever no lamp lights. White changes nothing.")
    light: Colour = key("#ffb860", "The colour of the lamps' light.")
    lamp: Picture | None = key(None, "The picture of the lamps, which stand on walls.", picks="props")
    centrepiece: Picture | None = key(None, "A large flat picture in the middle of the floor.", picks="props")
    props: tuple[Picture, ...] = key(
        (), "Flat pictures scattered on the floor. Repeats get more.", most=MOST_PROPS, picks="props"
    )
    outside_props: tuple[Picture, ...] = key(
        (), "Large pictures scattered beyond the arena's edge.", most=MOST_PROPS, picks="props"
    )
