"""What the renderer needs from the data: the look of each kind of enemy, and the status icons of effects."""

from functools import lru_cache
from typing import NamedTuple

from game.content.catalog import Content
from game.content.schema.combat import Effect, Enemy
from game.content.schema.ranges import FARTHEST

MOST_STATUS_ICONS = 48
NO_AURA = -1


class Look(NamedTuple):
    """How one kind of enemy is drawn."""

    id: str
    name: str
    sprite: str
    radius: float
    leash: float  # The starting length. The snapshot's table of enemies has each current length.
    growth: float = 0.0  # Added to the leash at each arrival home, up to `longest`.
    longest: float = 0.0
    stone_back: bool = False
    shield: float = 0.0  # Degrees.
    phases: tuple[float, ...] = ()  # The share of health at which each phase begins.
    boss: bool = False
    title: str = ""
    banners: tuple[str, ...] = ()  # For each phase. It may be empty.
    auras: tuple[int, ...] = ()  # For each phase: 0xRRGGBB, or NO_AURA.


def look_of(id_: str, kind: Enemy, content: Content) -> Look:
    phases = [content.abilities[phase] for phase in kind.phases]
    return Look(
        id=id_,
        name=kind.display_name or id_,
        sprite=kind.sprite,
        radius=kind.radius,
        leash=kind.starting_leash,
        growth=kind.leash_growth,
        longest=FARTHEST if kind.leash_most is None else kind.leash_most,
        stone_back=kind.from_behind < 1,
        shield=0.0 if kind.passive else kind.shield,
        phases=tuple(phase.below_health for phase in phases),
        boss=kind.boss,
        title=kind.title,
        banners=tuple(phase.banner for phase in phases),
        auras=tuple(int(phase.aura[1:], 16) if phase.aura else NO_AURA for phase in phases),
    )


class StatusIcon(NamedTuple):
    """A status icon. Bit N of a body's `marks` means that the body shows `Scenery.marks[N]`."""

    glyph: str
    colour: int  # 0xRRGGBB


# The default icon for each tag. Every scenery lists these first, and the oldest recordings have no others.
ICON_BY_TAG = {
    "State.Stunned": StatusIcon("stun", 0xFFE26E),
    "State.Burning": StatusIcon("fire", 0xFF8E34),
    "State.Slowed": StatusIcon("frost", 0x8CE2FF),
}


class StatusIcons(NamedTuple):
    listed: tuple[StatusIcon, ...]
    index_of: dict[str, int]  # For each effect that has an icon, the index of that icon in `listed`.


def status_icon_of(effect: Effect) -> StatusIcon | None:
    usual = next((mark for tag, mark in ICON_BY_TAG.items() if tag in effect.tags), None)
    if not (usual or effect.glyph or effect.colour):
        return None
    glyph, colour = usual or StatusIcon("modifier", 0xECEAE2)
    return StatusIcon(effect.glyph or glyph, int(effect.colour[1:], 16) if effect.colour else colour)


@lru_cache(maxsize=8)
def status_icons(content: Content) -> StatusIcons:
    """Lists the distinct icons of all effects. Once the list is full, further effects get no icon."""
    indexes, index_of = {mark: index for index, mark in enumerate(ICON_BY_TAG.values())}, {}
    for id_, effect in content.effects.items():
        if (mark := status_icon_of(effect)) and (mark in indexes or len(indexes) < MOST_STATUS_ICONS):
            index_of[id_] = indexes.setdefault(mark, len(indexes))
    return StatusIcons(tuple(indexes), index_of)
