"""The schema of the JSON in a recording's chunks. Both the writer and the reader check against it."""

from typing import Annotated, Any, Literal, NamedTuple, Self, get_args

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from game import limits
from game.content.schema.ranges import Coordinate, Distance, Name, Tick
from game.errors import printable
from game.recording.container import MOST_FRAMES
from game.sim.io.decor import Decor
from game.sim.io.looks import ICON_BY_TAG, MOST_STATUS_ICONS, NO_AURA, Look, StatusIcon
from game.sim.io.snapshot import Scenery
from game.view import LAYERS, Camera, Notes, View

MOST_ROWS = 500_000  # Of one table in one chunk.
_FARTHEST_VIEW = 1e8

TableName = Literal["players", "enemies", "bullets", "telegraphs", "events", "flags"]
_Text = Annotated[str, Field(max_length=10_000)]
_Side = Annotated[float, Field(ge=1, le=_FARTHEST_VIEW)]
_Centre = Annotated[float, Field(ge=-_FARTHEST_VIEW, le=_FARTHEST_VIEW)]
_Walls = Annotated[
    tuple[tuple[Coordinate, Coordinate, Distance, Distance], ...], Field(max_length=2 * limits.WALLS)
]
_Share = Annotated[float, Field(ge=0, le=1)]
# A column's name, its stored steps per unit, and the bytes per value.
_Column = tuple[_Text, Annotated[int, Field(ge=1, le=2**20)], Annotated[int, Field(ge=0, le=8)]]


class _Look(NamedTuple):
    """`Look`, with the range of each field. Format 1 had only the fields without a default."""

    id: _Text
    name: _Text
    sprite: Name
    radius: Annotated[float, Field(ge=1, le=200)]
    leash: Distance
    growth: Distance = 0.0
    longest: Distance = 0.0
    stone_back: bool = False
    shield: Annotated[float, Field(ge=0, le=360)] = 0.0
    phases: Annotated[tuple[_Share, ...], Field(max_length=8)] = ()
    boss: bool = False
    title: _Text = ""
    banners: Annotated[tuple[_Text, ...], Field(max_length=8)] = ()
    auras: Annotated[tuple[Annotated[int, Field(ge=NO_AURA, le=0xFFFFFF)], ...], Field(max_length=8)] = ()


class StoredScenery(NamedTuple):
    """`Scenery`, with the range of each field."""

    width: _Side
    height: _Side
    walls: _Walls
    looks: tuple[_Look, ...]
    elements: tuple[_Text, ...]
    marks: Annotated[
        tuple[tuple[Name, Annotated[int, Field(ge=0, le=0xFFFFFF)]], ...], Field(max_length=MOST_STATUS_ICONS)
    ] = tuple(ICON_BY_TAG.values())
    revive_reach: Distance = 0.0
    decor: Decor | None = None

    def to_scenery(self) -> Scenery:
        looks, marks = (
            tuple(Look(*look) for look in self.looks),
            tuple(StatusIcon(*mark) for mark in self.marks),
        )
        return Scenery(
            self.width, self.height, self.walls, looks, self.elements, marks, self.revive_reach, self.decor
        )


class _Model(BaseModel):
    """Keys that this version does not know are ignored."""

    model_config = ConfigDict(allow_inf_nan=False, defer_build=True)


class Start(_Model):
    """The start of one world in a recording. The defaults are the values for format 1."""

    rules: Annotated[int, Field(ge=1, le=2**31)] = 1
    event_types: Annotated[int, Field(ge=1, le=2**16)] = 21
    content: dict[str, Any] | None  # None means the same content as in the previous world.
    world: dict[str, Any]


class End(_Model):
    """The end of a recording. If a tick crashed, `fatal` holds its commands."""

    fatal: list[Any] | None


class Style(_Model):
    """A `View` without its camera."""

    notes: Notes
    layers: list[_Text]

    def seen_by(self, camera: Camera) -> View:
        return View(camera, self.notes, frozenset(self.layers) & set(LAYERS))


class Layout(_Model):
    """Says how to read one table's bytes."""

    rows: Annotated[int, Field(ge=0, le=MOST_ROWS)]
    columns: Annotated[list[_Column], Field(max_length=64)]


class TrackHeader(_Model):
    """The JSON part of a track. Every list except `styles` has one entry per tick."""

    stage: StoredScenery  # The stored name of `Snapshot.scenery`.
    ticks: Annotated[list[Tick], Field(min_length=1, max_length=MOST_FRAMES)]
    cameras: list[tuple[_Centre, _Centre, _Side]]
    styles: Annotated[list[Style], Field(max_length=MOST_FRAMES)]
    style_of: list[Annotated[int, Field(ge=0)]]
    commands: list[list[Any]]
    hashes: list[_Text]
    tables: dict[TableName, Layout]
    gold: list[Annotated[int, Field(ge=0)] | None] = []  # For the coins. It may be left out.

    @model_validator(mode="after")
    def _has_one_of_each_a_tick(self) -> Self:
        self.gold = self.gold or [None] * len(self.ticks)
        for name in ("cameras", "style_of", "commands", "hashes", "gold"):
            if len(getattr(self, name)) != len(self.ticks):
                raise ValueError(f"{name} should have one entry for each tick")
        if {*self.tables, "flags"} != set(get_args(TableName)):  # The first format had no flags.
            raise ValueError("a table is missing")
        if max(self.style_of) >= len(self.styles):
            raise ValueError("style_of refers to no style")
        return self


def storable(camera: Camera) -> Camera:
    """The nearest camera that a recording can hold."""
    x, y, span = (round(min(max(value, -_FARTHEST_VIEW), _FARTHEST_VIEW), 1) for value in camera)
    return Camera(x, y, max(span, 1.0))


def style_to_data(view: View) -> dict[str, Any]:
    return {"notes": view.notes.to_data(), "layers": sorted(view.layers)}


def describe_first_error(error: ValueError) -> str:
    """Returns the place and the cause of the first error, in one short line."""
    if not isinstance(error, ValidationError):
        return printable(str(error)[:200])
    first = error.errors()[0]
    place = ".".join(map(str, first["loc"]))[:100]
    return printable(f"{place}: {first['msg']}" if place else first["msg"])
