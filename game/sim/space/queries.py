"""The terrain's tests, compiled for Python to call. One tick may place or strike a whole crowd."""

from game.jit.decorators import tick_kernel
from game.sim.space.terrain import Terrain, first_wall, reaches, slide, stand_clear


@tick_kernel
def nearest_free_point(terrain: Terrain, x: float, y: float, radius: float) -> tuple[float, float]:
    return stand_clear(terrain, x, y, radius)


@tick_kernel
def wall_ahead(terrain: Terrain, x: float, y: float, dx: float, dy: float, margin: float) -> float:
    return first_wall(terrain, x, y, dx, dy, margin)


@tick_kernel
def is_in_view(terrain: Terrain, x: float, y: float, to_x: float, to_y: float, radius: float) -> bool:
    return reaches(terrain, x, y, to_x, to_y, radius)


@tick_kernel
def end_of_walk(
    terrain: Terrain, x: float, y: float, dx: float, dy: float, radius: float
) -> tuple[float, float]:
    return slide(terrain, x, y, dx, dy, radius)
