"""Drawing an arena: its walls, its camps, and what cannot be reached."""

from functools import lru_cache

import pygame
from pygame import Rect

from game.content.catalog import Content
from game.content.editing.values import value_at
from game.content.jsontext import KeyPath
from game.content.schema.campaign import Arena
from game.content.schema.keys import Point
from game.content.slips import in_a_wall
from game.i18n import _
from game.render import palette
from game.render.layout import cut_bottom, cut_top
from game.tools.measure.reach import Reach
from game.ui.designer.board import Drag
from game.ui.designer.editor import BAR, GAP, Editor, bare_ground

_THINNEST = 10


@lru_cache(maxsize=2)
def _reach_in(content: Content, id_: str) -> Reach:
    return Reach(content.arenas[id_], content.rules.player.radius)


def _leash_in(content: Content, arena_id: str) -> float:
    """The longest among the camps that waves pitch there, or else that of the first leashed enemy."""
    waves = (wave for wave in content.waves.values() if wave.arena == arena_id)
    pitched = max((content.enemies[camp.kind].tether for wave in waves for camp in wave.camps), default=0)
    return pitched or next((kind.tether for kind in content.enemies.values() if kind.tether), 0)


def _wall(left: float, top: float, right: float, bottom: float) -> list[float]:
    width, height = (max(abs(side), _THINNEST) for side in (right - left, bottom - top))
    return [int(n) if n == int(n) else n for n in (min(left, right), min(top, bottom), width, height)]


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
                ui.paint.picture("home", Rect(board.to_units(camp), (0, 0)).inflate(26, 26))
            ui.paint.picture(
                "player", Rect(board.to_units((arena.width / 2, arena.height / 2)), (0, 0)).inflate(24, 24)
            )
            self._draw_chosen(arena)

    def warning(self) -> str:
        reach = _reach_in(self.document.content, self.id)
        if any(map(reach.is_shut_off, self.model.camps)):
            return _("A camp stands on red ground, which a player cannot reach from the centre.")
        return _("A player cannot reach the red ground from the centre.") if reach.shut_off() else ""

    def _draw_shut_off(self) -> None:
        if boxes := _reach_in(self.document.content, self.id).shut_off():
            paint, clip = self.ui.paint, self.ui.surface.get_clip()
            stain = pygame.Surface(clip.size, pygame.SRCALPHA)
            for box in boxes:
                place = paint.pixels(self.board.box(*box)).inflate(1, 1).clip(clip)
                stain.fill((*palette.DANGER, 90), place.move(-clip.left, -clip.top))
            paint.surface.blit(stain, clip)

    def _draw_chosen(self, arena: Arena) -> None:
        match self.part:
            case ("camps", int(index)):
                self.board.halo(arena.camps[index])
            case ("walls", int(index)):
                x, y, width, height = arena.walls[index]
                box = self.board.box(x, y, x + width, y + height)
                self.ui.paint.plate(box.inflate(2, 2), None, palette.GOLD, corner=0, border=2)
                corners = (box.topleft, box.topright, box.bottomleft, box.bottomright)
                for corner in corners if self.tool != "walls" else ():
                    self.ui.paint.circle(corner, 4, palette.GOLD)

    def _part_at(self, at: Point) -> KeyPath:
        arena, grip = self.model, self.board.reach / 2
        camps = [("camps", n) for n, camp in enumerate(arena.camps) if self.board.is_near(camp, at)]
        walls = [
            ("walls", n)
            for n, (x, y, width, height) in enumerate(arena.walls)
            if x - grip <= at[0] <= x + width + grip and y - grip <= at[1] <= y + height + grip
        ]
        parts: list[KeyPath] = [*walls, *camps]
        return self.part if self.part in parts and not camps else parts[-1] if parts else ()

    def _remove_at(self, at: Point) -> None:
        if part := self._part_at(at):
            self.remove(part)

    def _press(self, at: Point) -> Drag | None:
        """A tool always adds, so that a wall can begin on another."""
        if self.tool == "walls":
            return self._new_wall(at)
        if self.tool == "camps" and self._part_at(at)[:1] != ("camps",):
            self.add("camps", self.board.inside(at))
        match part := self._part_at(at):
            case ("camps", int(index)):
                return self.moving(part, part, self.model.camps[index], at)
            case ("walls", int(index)):
                return self._reshape(index, at)
        self.choose(())
        return None

    def _new_wall(self, held: Point) -> Drag:
        walls, start = value_at(self.written, ("walls",)) or [], self.board.inside(held)
        self.choose(("walls", len(walls)))
        return self.once_moved(
            held, self.dragging(("walls",), lambda at: [*walls, _wall(*start, *self.board.inside(at))])
        )

    def _reshape(self, index: int, held: Point) -> Drag:
        """An edge or a corner resizes it, and its middle moves it."""
        x, y, width, height = self.model.walls[index]
        edges, reach = (x, y, x + width, y + height), self.board.reach
        grips = (min(reach, width / 4), min(reach, height / 4))
        outward = (-1, -1, 1, 1)
        taken = [outward[n] * (held[n % 2] - edges[n]) >= -grips[n % 2] for n in range(4)]

        def reshaped(at: Point) -> list[float]:
            if any(taken):
                to = self.board.inside(at)
                return _wall(*(to[n % 2] if taken[n] else edges[n] for n in range(4)))
            left, top = self.board.inside((x + at[0] - held[0], y + at[1] - held[1]))
            return _wall(left, top, left + width, top + height)

        self.choose(("walls", index))
        return self.once_moved(held, self.dragging(("walls", index), reshaped))
