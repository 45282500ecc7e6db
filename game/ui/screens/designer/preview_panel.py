"""The panel that plays the selected entry's preview in a loop, above the preview's measurements."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
import pygame
from pygame import Rect

from game.content.catalog import Content
from game.dps.firing import DamageTest
from game.gfx import palette
from game.gfx.layout import cut_left, cut_top, pad
from game.i18n import _
from game.match.local import LocalMatch
from game.render.raster import shapes
from game.sim.core.pool import Floats
from game.sim.io.commands import AddPlayer
from game.ui.kit.frame_budget import run_for
from game.ui.kit.widgets import Widgets
from game.ui.screens.designer.previews import entries
from game.ui.screens.designer.previews.fights import AbilityPreview, SkirmishPreview
from game.ui.screens.designer.previews.spells import SpellPreview
from game.ui.services.live import LiveMatch, Outputs

_BUDGET = 0.01  # Seconds of each frame.
_MAX_PATHS = 64


class PreviewPanel:
    """Measures a little each frame, so that typing never waits."""

    _match: LocalMatch
    _live: LiveMatch

    def __init__(self, ui: Widgets, outputs: Outputs, content: Content) -> None:
        self._ui, self._outputs = ui, outputs
        self._player_damage = DamageTest(content, AddPlayer((0, 0))).finish()
        self._content = content
        self._entry: tuple[str, str] | None = None  # Its table and id.
        self._paths_before: list[Floats] = []
        self.preview: entries.Preview | None = None
        self.measuring: Iterator[None] | None = None

    def update(self, seconds: float, content: Content, table: str, id_: str) -> None:
        if content is not self._content or (table, id_) != self._entry:
            self._load(content, table, id_)
        if self.measuring and run_for(_BUDGET, self.measuring):
            self.measuring = None
        if preview := self.preview:
            if self._live.snapshot.tick >= preview.ticks or preview.needs_restart:
                preview.needs_restart = False
                self._play(preview)
            self._match.speed = preview.speed
            self._live.run(seconds)

    def draw(self, panel: Rect) -> None:
        ui = self._ui
        ui.panel(panel)
        if not (preview := self.preview):
            return
        picture, below = cut_top(panel, round(panel.width / entries.PICTURE_SHAPE))
        with ui.paint.inset(picture) as surface:
            self._live.draw(surface, scale=ui.paint.scale)
            self._draw_paths(surface, preview)
        ui.paint.plate(picture, None, corner=0)
        if self._paths_before:
            title = _("Preview  ·  grey: before your changes")
        elif preview.speed != 1:
            title = _("Preview  ·  {speed:g}× speed").format(speed=preview.speed)
        else:
            title = _("Preview")
        ui.heading(title, ui.title_bar(panel))
        self._draw_measurements(pad(below, 12, 6), preview)

    def _draw_paths(self, surface: pygame.Surface, preview: entries.Preview) -> None:
        lens, width = preview.view.camera.lens(surface.size), 1.4 * self._ui.paint.scale
        layers = ((self._paths_before, palette.DIM, 0.4), (preview.paths, palette.GOLD, 0.5))
        for paths, colour, opacity in layers:
            for path in paths[:_MAX_PATHS]:
                points = path * lens.zoom + (lens.shift_x, lens.shift_y)
                shapes.lines(surface, np.hstack((points[:-1], points[1:])), colour, width, opacity)

    def _draw_measurements(self, room: Rect, preview: entries.Preview) -> None:
        paint, row_height = self._ui.paint, min(room.height // 8, 28)  # Five facts, and room for advice.
        for name, value in (preview.facts or {_("Measuring…"): ""}).items():
            row, room = cut_top(room, row_height)
            label, rest = cut_left(row, paint.width(name), gap=8)
            paint.text(name, label, 15, palette.DIM)
            size = paint.size_to_fit(value, rest.width, 16, least=12, bold=True)
            paint.text(value, rest, size, palette.GOLD, "right", bold=True)
        paint.paragraph("\n".join(preview.advice), pad(room, 0, 2), 13, palette.WARNING)

    def _load(self, content: Content, table: str, id_: str) -> None:
        same = self._entry == (table, id_)
        self._paths_before = (self._paths_before or self.preview.paths) if self.preview and same else []
        self._content, self._entry = content, (table, id_)
        self.preview = self.measuring = None
        if id_:
            self.preview = self._preview_of(content, table, id_)
            self.measuring = self.preview.measure()
            self._play(self.preview)

    def _preview_of(self, content: Content, table: str, id_: str) -> entries.Preview:
        plain = AddPlayer((0, 0))
        match table:
            case "spells":
                return SpellPreview(content, id_)
            case "enemies":
                return entries.EnemyPreview(content, id_, self._player_damage)
            case "effects":
                return entries.EffectPreview(content, id_)
            case "abilities":
                return AbilityPreview(content, id_)
            case "relics":
                return SkirmishPreview(content, replace(plain, relics=(id_,)), plain)
            case "starts":
                start = content.starts[id_]
                return SkirmishPreview(content, replace(plain, wand=start.cards, relics=start.relics))
            case "difficulties":
                return SkirmishPreview(content, plain, difficulty=content.difficulties[id_])
            case _:
                return SkirmishPreview(content, plain)

    def _play(self, preview: entries.Preview) -> None:
        world = preview.world()
        self._match = LocalMatch(world, script=partial(preview.commands, world))
        self._live = LiveMatch(self._outputs, self._match, preview.view, quiet=True)
