"""Shows a look on a small sample arena, with a leash ring to judge the floor against."""

from functools import lru_cache

from pygame import Rect

from game.content.catalog import Content
from game.gfx import palette
from game.render.renderer import Renderer
from game.sim.world import World
from game.ui.screens.designer.editor import Editor

_SIZE = (1000, 800)
_WALLS = ((140, 150, 220, 44), (140, 194, 44, 120), (760, 170, 70, 70), (200, 620, 70, 70))
_HOME, _LEASH = (760, 580), 170


@lru_cache(maxsize=2)
def _sample(content: Content, look: str) -> Renderer:
    return Renderer(World(content, _SIZE, _WALLS, look=look).snapshot())


class LookEditor(Editor):
    table = "looks"

    def draw(self, area: Rect) -> None:
        board = self.board
        with board.showing(area, _sample(self.document.content, self.id), lambda at: None, lambda at: None):
            board.ring(_HOME, _LEASH, palette.LEASH)
            board.picture("home", _HOME, 40)
            board.picture("player", (_SIZE[0] / 2, _SIZE[1] / 2), 32)
