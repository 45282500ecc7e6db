"""The debug shop: panels over the running sandbox."""

from functools import partial
from math import atan2, cos, sin

import pygame
from pygame import Rect

from game.content.catalog import name_of
from game.match.local import LocalMatch
from game.render import palette
from game.render.text import figure, write
from game.sim import commands as c
from game.sim.space.terrain import make_terrain, stand_clear
from game.spells.cast_stats import CastStats
from game.ui.designer.screen import open_designer
from game.ui.kit.widgets import Scroll
from game.ui.play.play_area import PlayArea
from game.ui.services import Services
from game.ui.wand.editor import WandEditor
from game.ui.wand.free_wand import FreeWand
from game.ui.wand.wand_row import draw_carried

_ALWAYS_SHOWN = ("homing_add", "bounce_add", "pierce_add")
_SPAWN_DISTANCE = 250


class DebugShop:
    """Changes the wand, the cheats and the enemies of a running sandbox."""

    def __init__(self, services: Services, match: LocalMatch, area: PlayArea) -> None:
        self._services, self._ui = services, services.screens.ui
        self._match, self._area = match, area
        loadout = area.loadout
        self.wand = FreeWand(services.notices, services.content, loadout.wand, self._set_wand)
        self.cheats = c.SetCheats(match.seat, loadout.invulnerable, loadout.infinite_mana)
        self._stats_scroll, self._kinds_scroll = Scroll(), Scroll()
        self._spawned = 0

    def catch_up(self) -> None:
        """Follows what a script or a reload did to the wand."""
        if self._match.content is not self._services.content:
            self.wand.adopt(self._services.content)
        elif not self._match.has_commands_waiting:
            self.wand.follow(self._match.content, self._area.loadout.wand)

    def draw(self, surface: pygame.Surface) -> None:
        self.catch_up()
        self._draw_stats(surface, Rect(16, 48, 268, 268))
        self._draw_arena_tools(Rect(16, 324, 268, 296))
        self.wand.draw_list(self._ui, Rect(974, 48, 290, 656))
        self._draw_wand(surface, Rect(292, 608, 674, 96))
        draw_carried(self._ui, self._services.content)

    def _draw_wand(self, surface: pygame.Surface, panel: Rect) -> None:
        self._ui.panel(panel, "Wand  ·  read left to right", 0.94)
        self.wand.draw_row(self._ui, Rect(panel.left + 12, panel.top + 38, panel.width - 24, 50))
        tools = Rect(panel.right - 396, panel.top + 7, 386, 24)
        self._ui.button(
            Rect(tools.topleft, (150, 24)), "Editor", "Cast tree and preview", self._open_editor, size=13
        )
        self._ui.button(
            Rect(tools.left + 156, tools.top, 94, 24),
            "Designer",
            "Designer",
            partial(open_designer, self._services),
            size=13,
        )
        self.wand.draw_clipboard(self._ui, Rect(tools.right - 130, tools.top, 130, 24))
        if complaint := self._area.complaint():
            write(
                surface,
                complaint,
                (panel.left + 4, panel.top - 14),
                16,
                palette.WARNING,
                bold=True,
                outline=True,
            )

    def _open_editor(self) -> None:
        self._services.screens.open(WandEditor(self._services, self.wand))

    def _draw_stats(self, surface: pygame.Surface, panel: Rect) -> None:
        wand = self.wand.wand
        stats, shot = CastStats(), None
        for _, node in wand.nodes():
            if node.shot:
                stats, shot = node.stats, node.shot
        self._ui.panel(panel, "CastStats at the last action", 0.94)
        folded = {name: getattr(stats, name) for name in _ALWAYS_SHOWN} | stats.changed()
        rows = list(folded.items())
        for index, row in self._ui.rows(
            Rect(panel.left + 14, panel.top + 34, panel.width - 24, 147), self._stats_scroll, len(rows), 21
        ):
            name, value = rows[index]
            shown = (
                ", ".join(value)
                if isinstance(value, tuple)
                else str(round(value, 3) if isinstance(value, float) else value)
            )
            self._pair(surface, row, name, shown, bool(value))
        pygame.draw.line(
            surface, palette.EDGE, (panel.left + 14, panel.top + 188), (panel.right - 14, panel.top + 188)
        )
        radius = shot and shot.turn_radius
        totals = {
            "Mana cost": figure(wand.mana_cost),
            "Casts a second": figure(round(1 / max(wand.wait, 1 / 60), 1)),
            "Turn radius": "no homing" if radius is None else f"{radius:,.0f} px",
        }
        for number, (name, shown) in enumerate(totals.items()):
            self._pair(
                surface,
                Rect(panel.left + 14, panel.top + 195 + 22 * number, panel.width - 24, 22),
                name,
                shown,
                True,
            )

    @staticmethod
    def _pair(surface: pygame.Surface, row: Rect, name: str, value: str, lit: bool) -> None:
        write(surface, name, row.midleft, 14, palette.TEXT if lit else palette.DIM)
        write(
            surface,
            value,
            (row.right - 4, row.centery),
            14,
            palette.GOLD if lit else palette.DIM,
            "midright",
            bold=lit,
            width=110,
        )

    def _draw_arena_tools(self, panel: Rect) -> None:
        ui, enemies, cheats = self._ui, self._services.content.enemies, self.cheats
        ui.panel(panel, "Spawn", 0.94)
        kinds = list(enemies)
        for index, row in ui.rows(
            Rect(panel.left + 12, panel.top + 34, panel.width - 18, 136),
            self._kinds_scroll,
            (len(kinds) + 1) // 2,
            34,
        ):
            for column, kind in enumerate(kinds[2 * index : 2 * index + 2]):
                rect = Rect(row.left + column * row.width // 2, row.top, row.width // 2 - 6, 29)
                ui.button(
                    rect,
                    f"spawn {kind}",
                    name_of(enemies, kind),
                    partial(self._spawn, kind),
                    tip=enemies[kind].description,
                    size=14,
                )
        ui.button(
            Rect(panel.left + 12, panel.top + 178, panel.width - 24, 30),
            "Clear enemies",
            "Clear enemies",
            lambda: self._match.command(c.Clear()),
        )
        box = Rect(panel.left + 14, panel.top + 222, panel.width - 28, 28)
        ui.checkbox(
            box,
            "Infinite mana",
            "Infinite mana",
            cheats.infinite_mana,
            lambda on: self._cheat(cheats.invulnerable, on),
        )
        ui.checkbox(
            box.move(0, 32),
            "Invulnerable",
            "Invulnerable",
            cheats.invulnerable,
            lambda on: self._cheat(on, cheats.infinite_mana),
        )

    def _set_wand(self, cards: tuple[str, ...]) -> None:
        self._match.command(c.SetWand(self._match.seat, cards))

    def _cheat(self, invulnerable: bool, infinite_mana: bool) -> None:
        self.cheats = c.SetCheats(self._match.seat, invulnerable, infinite_mana)
        self._match.command(self.cheats)

    def _spawn(self, kind: str) -> None:
        """Between the panels, each at a new angle, starting from where the player last cast."""
        (x, y), (aim_x, aim_y) = self._area.position, self._area.last_cast_way
        stage = self._match.snapshot.stage
        terrain = make_terrain(stage.width, stage.height, stage.walls)
        angle = atan2(aim_y, aim_x) + 2.4 * self._spawned
        self._spawned += 1
        x, y = x + _SPAWN_DISTANCE * cos(angle), y + 0.85 * _SPAWN_DISTANCE * sin(angle)
        x, y = stand_clear(terrain, x, y, self._services.content.enemies[kind].radius)
        self._match.command(c.Spawn(kind, (round(x), round(y))))
