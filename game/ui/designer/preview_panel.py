"""Plays the chosen entry's preview in a loop, beside what was measured in it."""

from collections.abc import Iterator
from functools import partial
from time import perf_counter

import numpy as np
import pygame
from pygame import Rect

from game.content.catalog import Content
from game.match.local import LocalMatch
from game.render import palette, shapes
from game.render.raster import new_surface
from game.render.text import write, write_wrapped
from game.sim.commands import AddPlayer
from game.sim.core.pool import Floats
from game.tools.measure.damage import DamageTest
from game.tools.measure.previews import EffectPreview, EnemyPreview, Preview, SpellPreview
from game.ui.kit.widgets import Widgets
from game.ui.live import Live, Outputs

AREA = Rect(784, 60, 480, 620)
_PICTURE = Rect(AREA.topleft, (AREA.width, 384))
_SECONDS_A_FRAME = 0.01


class PreviewPanel:
    """Measures a little each frame, so that typing never waits."""

    _match: LocalMatch
    _live: Live

    def __init__(self, ui: Widgets, outputs: Outputs, content: Content) -> None:
        self._ui, self._outputs = ui, outputs
        self._picture = new_surface(_PICTURE.size)
        self._player_damage = DamageTest(content, AddPlayer((0, 0))).finish()
        self._content = content
        self._entry: tuple[str, str] | None = None  # Its table and id.
        self._paths_before: list[Floats] = []
        self.preview: Preview | None = None
        self.measuring: Iterator[None] | None = None

    def update(self, seconds: float, content: Content, table: str, id_: str) -> None:
        if content is not self._content or (table, id_) != self._entry:
            self._load(content, table, id_)
        until = perf_counter() + _SECONDS_A_FRAME
        for _ in self.measuring or ():
            if perf_counter() > until:
                break
        else:
            self.measuring = None
        if preview := self.preview:
            if self._live.snapshot.tick >= preview.ticks or preview.restaged:
                preview.restaged = False
                self._play(preview)
            self._match.speed = preview.speed
            self._live.run(seconds)

    def draw(self, surface: pygame.Surface) -> None:
        self._ui.panel(AREA)
        if not (preview := self.preview):
            return
        self._live.draw(self._picture)
        lens = preview.view.camera.lens(_PICTURE.size)
        for paths, colour, opacity in (
            (self._paths_before, palette.DIM, 0.4),
            (preview.paths, palette.GOLD, 0.5),
        ):
            for path in paths[:64]:
                points = path * lens.zoom + (lens.shift_x, lens.shift_y)
                shapes.lines(self._picture, np.hstack((points[:-1], points[1:])), colour, 1.4, opacity)
        surface.blit(self._picture, _PICTURE)
        pygame.draw.rect(surface, palette.EDGE, _PICTURE, 1)
        note = ""
        if self._paths_before:
            note = "  ·  grey: before your changes"
        elif preview.speed != 1:
            note = f"  ·  {preview.speed:g}× speed"
        self._ui.heading(f"Preview{note}", self._ui.title_bar(AREA))
        y = _PICTURE.bottom + 24
        for name, value in (preview.facts or {"Measuring…": ""}).items():
            write(surface, name, (AREA.left + 16, y), 15, palette.DIM)
            write(surface, value, (AREA.right - 16, y), 16, palette.GOLD, "midright", bold=True, width=290)
            y += 28
        for advice in preview.advice:
            y = (
                write_wrapped(
                    surface, advice, Rect(AREA.left + 16, y, AREA.width - 32, 60), 14, palette.WARNING
                )
                + 8
            )

    def _load(self, content: Content, table: str, id_: str) -> None:
        same = self._entry == (table, id_)
        self._paths_before = (self._paths_before or self.preview.paths) if self.preview and same else []
        self._content, self._entry = content, (table, id_)
        self.preview = self.measuring = None
        if id_:
            if table == "enemies":
                self.preview = EnemyPreview(content, id_, self._player_damage)
            else:
                self.preview = (SpellPreview if table == "spells" else EffectPreview)(content, id_)
            self.measuring = self.preview.measure()
            self._play(self.preview)

    def _play(self, preview: Preview) -> None:
        world = preview.world()
        self._match = LocalMatch(world, script=partial(preview.commands, world))
        self._live = Live(self._outputs, self._match, preview.view, quiet=True)
