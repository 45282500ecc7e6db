"""The debug shop: panels over the running sandbox."""

from functools import partial
from math import atan2, cos, sin

from pygame import Rect

from game.content.catalog import load_content, name_of
from game.gfx import palette
from game.gfx.layout import columns, cut_bottom, cut_left, cut_right, cut_top, pad, rows
from game.gfx.text import figure
from game.i18n import _, shipped_text
from game.match.local import LocalMatch
from game.render.hud import panels
from game.sim.io import commands as c
from game.sim.space.terrain import make_terrain, stand_clear
from game.spells.cast_stats import CastStats
from game.spells.idle import idle_in
from game.ui.kit.widgets import Choice, Scroll
from game.ui.screens.designer.screen import open_designer
from game.ui.screens.play.play_area import PlayArea
from game.ui.screens.wand.clipboard import clipboard_choices
from game.ui.screens.wand.editor import WandEditor
from game.ui.screens.wand.free_wand import FreeWand
from game.ui.screens.wand.shot_words import turning_words
from game.ui.screens.wand.wand_row import draw_dragged_card, flaw_advice
from game.ui.services.services import Services

_ALWAYS_SHOWN = ("homing_add", "bounce_add", "pierce_add")
_SPAWN_DISTANCE = 250
_GOLDEN_ANGLE = 2.4  # Radians. Turning by this angle spreads any number of spawns evenly.
_STATS_WIDTH = 268
_SPAWN_MARGINS = 16  # What the scroll bar, the gap and a button's margins take from half of a line.
_LIST_WIDTH, _WAND_HEIGHT, _ROW_HEIGHT, _OPACITY = 290, 96, 21, 0.94


class DebugShop:
    """Changes the wand, the cheats and the enemies of a running sandbox."""

    def __init__(self, services: Services, match: LocalMatch, area: PlayArea) -> None:
        self._services, self._ui = services, services.screens.ui
        self._match, self._area = match, area
        loadout = area.loadout
        self.wand = FreeWand(services.notices, services.content, loadout.wand, self._set_wand)
        self.cheats = c.SetCheats(match.seat, loadout.invulnerable, loadout.infinite_mana)  # As ticked.
        self._is_open = False
        self._stats_scroll, self._kinds_scroll = Scroll(), Scroll()
        self._spawned = 0
        self._shipped_kinds = set(load_content().enemies)

    def set_open(self, is_open: bool) -> None:
        """The player is invulnerable while the shop is open. This is a command, so recordings repeat it."""
        self._is_open = is_open
        self._sync_wand()  # This comes first, because the wand is not read while a command is waiting.
        self._set_cheats(self.cheats.invulnerable, self.cheats.infinite_mana)

    def _sync_wand(self) -> None:
        """Updates the edited wand after a scenario's script or a data reload has changed the real wand."""
        if self._match.content is not self._services.content:
            self.wand.adopt(self._services.content)
        elif not self._match.has_commands_waiting:
            self.wand.follow(self._match.content, self._area.loadout.wand)

    def draw(self, room: Rect) -> None:
        """Draws the panels along the sides of `room`, which is the arena's view."""
        self._sync_wand()
        left, room = cut_left(pad(room, panels.MARGIN, panels.GAP), _STATS_WIDTH, panels.GAP)
        cards, room = cut_right(room, _LIST_WIDTH, panels.GAP)
        stats, tools = rows(left, 2, panels.GAP)
        self._draw_stats(stats)
        self._draw_arena_tools(tools)
        self.wand.draw_list(self._ui, cards)
        self._draw_wand(room)
        draw_dragged_card(self._ui, self._services.content)

    def _draw_wand(self, room: Rect) -> None:
        """Draws the wand's panel. The buttons are beside the title if they fit, and otherwise below it."""
        ui, title = self._ui, _("Wand  ·  read left to right")
        tools = [
            Choice("Editor", _("Cast tree and preview"), self._open_editor),
            Choice("Designer", _("Designer"), partial(open_designer, self._services)),
            *clipboard_choices(self._services.notices, self.wand.wand.cards, self.wand.set_cards),
        ]
        needed = ui.paint.width(title.upper(), 12, bold=True) + panels.GAP + ui.chips_width(tools)
        beside = needed <= ui.title_bar(room).width
        panel = cut_bottom(room, _WAND_HEIGHT + (0 if beside else 30))[0]
        inside = ui.panel(panel, title, _OPACITY)
        if beside:
            ui.chips(ui.title_bar(panel), tools, align="right")
        else:
            strip, inside = cut_top(inside, 24, gap=6)
            ui.buttons(strip, tools, size=13)
        self.wand.draw_row(ui, cut_bottom(inside, 50)[0])
        panels.draw_wand_warning(ui.paint, self._area.wand_warning(), panel)

    def _open_editor(self) -> None:
        self._services.screens.open(WandEditor(self._services, self.wand))

    def _draw_stats(self, panel: Rect) -> None:
        ui, wand = self._ui, self.wand.wand
        stats, shot = CastStats(), None
        for _depth, node in wand.nodes():
            if node.shot:
                stats, shot = node.stats, node.shot
        inside = ui.panel(panel, _("CastStats at the last action"), _OPACITY)
        below, listing = cut_bottom(inside, 3 * _ROW_HEIGHT, panels.GAP)
        # These are the names in the code and the docs, so they are not translated.
        folded = list(({name: getattr(stats, name) for name in _ALWAYS_SHOWN} | stats.changed()).items())
        idle = idle_in(shot) if shot else {}
        for index, row in ui.rows(listing, self._stats_scroll, len(folded), _ROW_HEIGHT):
            name, value = folded[index]
            shown = round(value, 3) if isinstance(value, float) else value
            text = ", ".join(value) if isinstance(value, tuple) else str(shown)
            reason = idle.get(name.removesuffix("_add")) if value else None
            self._draw_pair(row, name, text, lit=bool(value) and not reason)
            if reason:
                ui.zone(row, tip=ui.plain_tip(flaw_advice(reason, name)))
        rule = below.move(0, -panels.GAP // 2)
        ui.paint.lines((rule.topleft, rule.topright), palette.EDGE)
        radius_name, radius_text = turning_words(shot)
        totals = {
            _("Mana cost"): figure(wand.mana_cost),
            _("Casts a second"): figure(round(1 / max(wand.wait, 1 / 60), 1)),
            radius_name: radius_text,
        }
        for (name, text), row in zip(totals.items(), rows(below, 3), strict=True):
            self._draw_pair(row, name, text, lit=True)

    def _draw_pair(self, row: Rect, name: str, value: str, lit: bool) -> None:
        paint = self._ui.paint
        label, rest = cut_left(row, paint.width(name, 14), panels.GAP)
        paint.text(name, label, 14, palette.TEXT if lit else palette.DIM)
        paint.text(value, rest, 14, palette.GOLD if lit else palette.DIM, "right", bold=lit)

    def _draw_arena_tools(self, panel: Rect) -> None:
        ui, enemies, cheats = self._ui, self._services.content.enemies, self.cheats
        boxes, inside = cut_bottom(ui.panel(panel, _("Spawn"), _OPACITY), 48, gap=4)
        clear, listing = cut_bottom(inside, 28, gap=2)
        kinds = sorted(enemies, key=lambda kind: kind in self._shipped_kinds)  # Mods' enemies come first.
        lines = self._in_lines(kinds, listing.width // 2 - _SPAWN_MARGINS)
        for index, row in ui.rows(listing, self._kinds_scroll, len(lines), 32):
            places = columns(pad(row, 0, 2), len(lines[index]), gap=6)
            for kind, place in zip(lines[index], places, strict=True):
                spawn, tip = partial(self._spawn, kind), shipped_text(enemies[kind].description)
                ui.button(place, f"spawn {kind}", name_of(enemies, kind), spawn, tip=tip, size=14)
        ui.button(clear, "Clear enemies", _("Clear enemies"), lambda: self._match.command(c.Clear()))
        mana, shield = rows(boxes, 2)
        set_mana = partial(self._set_cheats, cheats.invulnerable)
        set_invulnerable = partial(self._set_cheats, infinite_mana=cheats.infinite_mana)
        ui.checkbox(mana, "Infinite mana", _("Infinite mana"), cheats.infinite_mana, set_mana)
        label = _("Invulnerable after closing")
        ui.checkbox(shield, "Invulnerable", label, cheats.invulnerable, set_invulnerable)

    def _in_lines(self, kinds: list[str], most_width: int) -> list[list[str]]:
        """Puts two enemies in each line. One whose name is wider than `most_width` gets a line to itself."""
        lines: list[list[str]] = []
        half_full: list[str] = []
        for kind in kinds:
            if self._ui.paint.width(name_of(self._services.content.enemies, kind), 14) > most_width:
                lines.append([kind])
            elif len(half_full) == 1:
                half_full.append(kind)
            else:
                lines.append(half_full := [kind])
        return lines

    def _set_wand(self, cards: tuple[str, ...]) -> None:
        self._match.command(c.SetWand(self._match.seat, cards))

    def _set_cheats(self, invulnerable: bool, infinite_mana: bool) -> None:
        self.cheats = c.SetCheats(self._match.seat, invulnerable, infinite_mana)
        self._match.command(c.SetCheats(self._match.seat, invulnerable or self._is_open, infinite_mana))

    def _spawn(self, kind: str) -> None:
        """Spawns an enemy near the player, between the panels. The first is in the last cast's direction."""
        (x, y), (aim_x, aim_y) = self._area.position, self._area.last_cast_direction
        scenery = self._match.snapshot.scenery
        terrain = make_terrain(scenery.width, scenery.height, scenery.walls)
        angle = atan2(aim_y, aim_x) + _GOLDEN_ANGLE * self._spawned
        self._spawned += 1
        # The circle is flattened a little, because the screen is wider than it is high.
        x, y = x + _SPAWN_DISTANCE * cos(angle), y + 0.85 * _SPAWN_DISTANCE * sin(angle)
        x, y = stand_clear(terrain, x, y, self._services.content.enemies[kind].radius)
        self._match.command(c.Spawn(kind, (round(x), round(y))))
