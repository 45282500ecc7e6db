"""How a scene is looked at: the camera, the layers, and the notes that a lab or a demo lays over it."""

from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, PlainSerializer, TypeAdapter

from game.content.schema.ranges import Coordinate, Distance

_Channel = Annotated[int, Field(ge=0, le=255)]
Colour = tuple[_Channel, _Channel, _Channel]

LAYERS = ("arcs", "locks", "leash", "grid", "circles")
DEFAULT_LAYERS = frozenset(("arcs", "locks", "leash"))
ASPECT = 16 / 9
_MOST_NOTES = 64


class Camera(NamedTuple):
    """The centre and the width of the view in world pixels, so that it shows the same at any resolution."""

    x: float
    y: float
    span: float = 1280.0

    @staticmethod
    def framing(left: float, top: float, right: float, bottom: float, aspect: float = ASPECT) -> "Camera":
        return Camera((left + right) / 2, (top + bottom) / 2, max(right - left, (bottom - top) * aspect, 1.0))

    def lens(self, size: tuple[int, int], scale: float = 1.0) -> "Lens":
        zoom = size[0] / self.span
        shift_x, shift_y = round(size[0] / 2 - self.x * zoom), round(size[1] / 2 - self.y * zoom)
        return Lens(zoom, float(shift_x), float(shift_y), float(scale))


class Lens(NamedTuple):
    """A camera on a surface: screen = world × zoom + shift."""

    zoom: float
    shift_x: float
    shift_y: float
    scale: float = 1.0  # Pixels per design unit, for what does not zoom: lines, bars and labels.

    def to_screen(self, x: float, y: float) -> tuple[float, float]:
        return x * self.zoom + self.shift_x, y * self.zoom + self.shift_y

    def to_world(self, x: float, y: float) -> tuple[float, float]:
        return (x - self.shift_x) / self.zoom, (y - self.shift_y) / self.zoom


class Circle(NamedTuple):
    x: Coordinate
    y: Coordinate
    radius: Distance
    colour: Colour
    label: str = ""
    filled: bool = False


def _from_hex(cells: Any) -> Any:
    return bytes.fromhex(cells) if isinstance(cells, str) else cells


class Heat(NamedTuple):
    """A hit map: a grid of cells on the floor. A cell is 0 for blank, or 1 to 255 along the heat colours."""

    left: Coordinate
    top: Coordinate
    cell: Annotated[float, Field(ge=1, le=1000)]
    columns: Annotated[int, Field(ge=1, le=4096)]
    cells: Annotated[bytes, Field(max_length=2**20), BeforeValidator(_from_hex), PlainSerializer(bytes.hex)]
    title: str = ""  # The title of its legend. Without a title, no legend is drawn.
    slowest: Distance = 0.0  # The seconds that 255 stands for.


def _in_whole_rows(heat: Heat) -> Heat:
    if not heat.cells or len(heat.cells) % heat.columns:
        raise ValueError("its cells should fill whole rows")
    return heat


@dataclass(frozen=True)
class Notes:
    """What is drawn over a scene. Recordings store these fields by name, so a new field needs a default."""

    __pydantic_config__ = ConfigDict(allow_inf_nan=False)

    title: str = ""
    caption: str = ""
    legend: Annotated[tuple[tuple[Colour, str], ...], Field(max_length=_MOST_NOTES)] = ()
    circles: Annotated[tuple[Circle, ...], Field(max_length=_MOST_NOTES)] = ()
    heat: Annotated[Heat, AfterValidator(_in_whole_rows)] | None = None
    scale_bar: bool = False
    whole_paths: bool = False  # Arcs stay instead of fading.
    hud: bool = False
    seat: Annotated[int, Field(ge=0)] = 0  # The viewing player, whose HUD and hurt flash are shown.

    def to_data(self) -> Any:
        return _adapter().dump_python(self, mode="json")


@cache
def _adapter() -> TypeAdapter[Notes]:
    return TypeAdapter(Notes)


class View(NamedTuple):
    camera: Camera
    notes: Notes = Notes()
    layers: frozenset[str] = DEFAULT_LAYERS
