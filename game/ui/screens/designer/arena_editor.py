"""The arena editor: it places walls and camp sites, and shows the ground that players cannot reach."""

from functools import lru_cache

import pygame
from pygame import Rect

from game.content.catalog import Content
from game.content.jsontext import KeyPath
from game.content.schema.campaign import Arena
from game.content.schema.keys import Point
from game.content.warnings import in_a_wall
from game.gfx import palette
from game.gfx.layout import cut_bottom, cut_top
from game.i18n import _
from game.ui.screens.designer.board import Drag
from game.ui.screens.designer.editor import BAR, GAP, Editor, bare_ground
from game.ui.screens.designer.previews.reach import Reach
from game.ui.screens.designer.walls import new_wall, outline_selected_wall, reshape_wall, wall_at


@lru_cache(maxsize=2)
def _reach_in(content: Content, id_: str) -> Reach:
    return Reach(content.arenas[id_], content.rules.player.radius)


def _leash_in(content: Content, arena_id: str) -> float:
    """Returns the longest leash of the waves' camps in this arena, or else the first leashed enemy's."""
    waves = (wave for wave in content.waves.values() if wave.arena == arena_id)
    longest = max(
        (content.enemies[camp.kind].starting_leash for wave in waves for camp in wave.camps), default=0
    )
    return longest or next(
        (kind.starting_leash for kind in content.enemies.values() if kind.starting_leash), 0
    )


class ArenaEditor(Editor):
    table = "arenas"

    def draw(self, area: Rect) -> None:
        ui, board, content, arena = self.ui, self.board, self.document.content, self.model
        bar, area = cut_top(area, BAR, GAP)
        self.draw_tools(bar, (("", _("Move")), ("walls", _("Draw a wall")), ("camps", _("Place a camp"))))
        words = _("With Move, drag a wall, or its edge to resize it. Right-click deletes. The wheel zooms.")
        hint, area = cut_bottom(area, ui.paint.height(words, 12, area.width), 4)
        ui.paint.paragraph(words, hint, 12)
        with board.showing(area, bare_ground(content, self.id), self._press, self._remove_at):
            self._draw_shut_off()
            for camp in arena.camps:
                is_good = not (_reach_in(content, self.id).is_shut_off(camp) or in_a_wall(camp, arena.walls))
                board.ring(camp, _leash_in(content, self.id), palette.LEASH if is_good else palette.DANGER)
                board.picture("home", camp, 26)
            board.picture("player", (arena.width / 2, arena.height / 2), 24)
            self._draw_chosen(arena)

    def warning(self) -> str:
        reach = _reach_in(self.document.content, self.id)
        if any(map(reach.is_shut_off, self.model.camps)):
            return _("A camp stands on red ground, which a player cannot reach from the centre.")
        return _("A player cannot reach the red ground from the centre.") if reach.shut_off() else ""

    def _draw_shut_off(self) -> None:
        if boxes := _reach_in(self.document.content, self.id).shut_off():
            paint, clip = self.ui.paint, self.ui.surface.get_clip()
            overlay = pygame.Surface(clip.size, pygame.SRCALPHA)
            for box in boxes:
                place = paint.pixels(self.board.box(*box)).inflate(1, 1).clip(clip)
                overlay.fill((*palette.DANGER, 90), place.move(-clip.left, -clip.top))
            paint.surface.blit(overlay, clip)

    def _draw_chosen(self, arena: Arena) -> None:
        match self.part:
            case ("camps", int(index)):
                self.board.halo(arena.camps[index])
        outline_selected_wall(self)

    def _part_at(self, at: Point) -> KeyPath:
        camps = [("camps", n) for n, camp in enumerate(self.model.camps) if self.board.is_near(camp, at)]
        return camps[-1] if camps else wall_at(self, at)

    def _remove_at(self, at: Point) -> None:
        if part := self._part_at(at):
            self.remove(part)

    def _press(self, at: Point) -> Drag | None:
        """The wall tool always adds a wall, so that a new wall can start on top of another."""
        if self.tool == "walls":
            return new_wall(self, at)
        if self.tool == "camps" and self._part_at(at)[:1] != ("camps",):
            self.add("camps", self.board.snap(at))
        match part := self._part_at(at):
            case ("camps", int(index)):
                return self.moving(part, part, self.model.camps[index], at)
            case ("walls", int(index)):
                return reshape_wall(self, index, at)
        self.choose(())
        return None
