"""How a scene is looked at: the camera, the layers, and the notes that a lab or a demo lays over it."""

from dataclasses import dataclass
from typing import Any, NamedTuple

Colour = tuple[int, int, int]

LAYERS = ("arcs", "locks", "leash", "grid", "circles")
DEFAULT_LAYERS = frozenset(("arcs", "locks", "leash"))
ASPECT = 16 / 9


class Camera(NamedTuple):
    """Its centre and the width that it sees, so that it frames the same at any resolution."""

    x: float
    y: float
    span: float = 1280.0

    @staticmethod
    def framing(left: float, top: float, right: float, bottom: float, aspect: float = ASPECT) -> "Camera":
        return Camera((left + right) / 2, (top + bottom) / 2, max(right - left, (bottom - top) * aspect, 1.0))

    def lens(self, size: tuple[int, int]) -> "Lens":
        zoom = size[0] / self.span
        return Lens(
            zoom, float(round(size[0] / 2 - self.x * zoom)), float(round(size[1] / 2 - self.y * zoom))
        )


class Lens(NamedTuple):
    """A camera on a surface: screen = world × zoom + shift."""

    zoom: float
    shift_x: float
    shift_y: float

    def to_screen(self, x: float, y: float) -> tuple[float, float]:
        return x * self.zoom + self.shift_x, y * self.zoom + self.shift_y

    def to_world(self, x: float, y: float) -> tuple[float, float]:
        return (x - self.shift_x) / self.zoom, (y - self.shift_y) / self.zoom


class Circle(NamedTuple):
    x: float
    y: float
    radius: float
    colour: Colour
    label: str = ""
    filled: bool = False


class Heat(NamedTuple):
    """A grid of cells over the floor. Each is 0 for blank, or 1 to 255 along the heat colours."""

    left: float
    top: float
    cell: float
    columns: int
    cells: bytes


@dataclass(frozen=True)
class Notes:
    title: str = ""
    caption: str = ""
    legend: tuple[tuple[Colour, str], ...] = ()
    circles: tuple[Circle, ...] = ()
    heat: Heat | None = None
    scale_bar: bool = False
    whole_paths: bool = False  # Arcs stay instead of fading.
    hud: bool = False

    def to_data(self) -> dict[str, Any]:
        return vars(self) | {"heat": self.heat and (*self.heat[:4], self.heat.cells.hex())}

    @staticmethod
    def from_data(data: dict[str, Any]) -> "Notes":
        def colour(parts: list[int]) -> Colour:
            red, green, blue = bytes(parts)
            return red, green, blue

        heat = data["heat"]
        return Notes(
            str(data["title"]),
            str(data["caption"]),
            tuple((colour(parts), str(text)) for parts, text in data["legend"]),
            tuple(
                Circle(float(x), float(y), float(r), colour(c), str(s), f)
                for x, y, r, c, s, f in data["circles"]
            ),
            heat
            and Heat(float(heat[0]), float(heat[1]), float(heat[2]), int(heat[3]), bytes.fromhex(heat[4])),
            *(bool(data[flag]) for flag in ("scale_bar", "whole_paths", "hud")),
        )


class View(NamedTuple):
    camera: Camera
    notes: Notes = Notes()
    layers: frozenset[str] = DEFAULT_LAYERS
