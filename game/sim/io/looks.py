"""How the data says that things look: each kind of enemy, and the icons that show who has which effect."""

from functools import lru_cache
from typing import NamedTuple

from game.content.catalog import Content
from game.content.schema.combat import Effect, Enemy
from game.content.schema.ranges import FARTHEST

MOST_MARKS = 48


class Look(NamedTuple):
    """How one kind of enemy is drawn."""

    id: str
    name: str
    sprite: str
    radius: float
    leash: float  # What a body of this kind starts with. Each body's own is in the table of enemies.
    growth: float = 0.0  # Of its leash at each arrival, up to `longest`.
    longest: float = 0.0
    stone_back: bool = False
    shield: float = 0.0  # Degrees.
    phases: tuple[float, ...] = ()  # The shares of its health at which they begin.


def look_of(id_: str, kind: Enemy, content: Content) -> Look:
    return Look(
        id=id_,
        name=kind.display_name or id_,
        sprite=kind.sprite,
        radius=kind.radius,
        leash=kind.tether,
        growth=kind.leash_growth,
        longest=FARTHEST if kind.leash_most is None else kind.leash_most,
        stone_back=kind.from_behind < 1,
        shield=0.0 if kind.passive else kind.shield,
        phases=tuple(content.abilities[phase].below_health for phase in kind.phases),
    )


class Mark(NamedTuple):
    """A body's `marks` has a bit for each of the scenery's."""

    glyph: str
    colour: int  # 0xRRGGBB


# For an effect that names no icon. Every scenery begins with these, and the first recordings had no others.
BY_TAG = {
    "State.Stunned": Mark("stun", 0xFFE26E),
    "State.Burning": Mark("fire", 0xFF8E34),
    "State.Slowed": Mark("frost", 0x8CE2FF),
}


class Marks(NamedTuple):
    listed: tuple[Mark, ...]
    place_of: dict[str, int]  # By the id of each effect that has one.


def mark_of(effect: Effect) -> Mark | None:
    usual = next((mark for tag, mark in BY_TAG.items() if tag in effect.tags), None)
    if not (usual or effect.glyph or effect.colour):
        return None
    glyph, colour = usual or Mark("modifier", 0xECEAE2)
    return Mark(effect.glyph or glyph, int(effect.colour[1:], 16) if effect.colour else colour)


@lru_cache(maxsize=8)
def marks_in(content: Content) -> Marks:
    """Past `MOST_MARKS` different ones, an effect shows none."""
    places, place_of = {mark: place for place, mark in enumerate(BY_TAG.values())}, {}
    for id_, effect in content.effects.items():
        if (mark := mark_of(effect)) and (mark in places or len(places) < MOST_MARKS):
            place_of[id_] = places.setdefault(mark, len(places))
    return Marks(tuple(places), place_of)
