"""The screen for one wave of a run."""

from typing import assert_never

import numpy as np
import pygame
from pygame import Rect

from game.campaign.run import Briefing
from game.gfx import palette
from game.gfx.layout import centre, cut_bottom, cut_left, cut_right, cut_top, pad, stack
from game.gfx.painter import Painter
from game.i18n import _, ngettext, pgettext, shipped_text
from game.match.match import Match
from game.render.hud import panels
from game.sim.core.columns import INVADED, RETURNING
from game.sim.core.maths import TICK_RATE
from game.sim.core.pool import Record
from game.sim.io.looks import Look
from game.sim.io.snapshot import BattleStatus, Phase, Snapshot
from game.ui.kit.widgets import Choice
from game.ui.kit.zones import Action
from game.ui.screens.common.gold import draw_gold
from game.ui.screens.menus.settings import SettingsScreen
from game.ui.screens.play.edge_markers import draw_edge_markers
from game.ui.screens.play.play_area import PlayArea
from game.ui.screens.play.top_bar import draw_top_bar, fight_hints
from game.ui.services.capture import clock_time
from game.ui.services.services import GameScreen, Services

_COACHED_WAVES = 2  # The first waves of a run also show basic advice.
_GOLD_WIDTH, _CAMP_BAR_WIDTH = 110, 400


def status_line(battle: BattleStatus) -> str:
    """Returns the line that shows what remains of each goal, and the time until the camps leave."""
    parts = []
    for kind, left in battle.goals:
        match kind:
            case "clear":
                parts.append(ngettext("{count} enemy left", "{count} enemies left", left).format(count=left))
            case "survive":
                time = clock_time(left + TICK_RATE - 1)  # Rounded up, so 0:00 means that the goal is met.
                parts.append(_("Survive {time}").format(time=time))
            case _:
                assert_never(kind)
    if battle.overtime:
        parts.append(_("Overtime: the forge burns you!"))
    elif _must_clear(battle) or any(left > battle.ticks_left for _kind, left in battle.goals):
        parts.append(clock_time(battle.ticks_left))  # Hidden if the wave ends before this limit.
    return "  ·  ".join(parts)


def _must_clear(battle: BattleStatus) -> bool:
    return any(kind == "clear" for kind, _left in battle.goals)


def _instructions(battle: BattleStatus, camps_stay: tuple[bool, ...]) -> list[str]:
    """Returns the lines of the opening banner: the wave's task, and whether its camps leave."""
    count = len(camps_stay)
    task = _("Defeat every enemy.") if _must_clear(battle) else _("Stay alive.")
    if not camps_stay:
        return [task]
    if all(camps_stay):
        return [task, ngettext("The camp stays to the end.", "The camps stay to the end.", count)]
    if any(camps_stay):
        return [task, _("Camps guard a card. Some leave when time runs out, and some stay.")]
    one_or_more = ngettext(
        "The camp guards a card, but leaves when time runs out.",
        "Each camp guards a card, but leaves when time runs out.",
        count,
    )
    return [task, one_or_more]


def _camp_advice(enemy: Record, look: Look, coached: bool) -> str:
    """Returns a tip for fighting a camp's enemy. The basic tips appear only if `coached` is set."""
    if enemy["tags"] & INVADED:
        return _("It is stronger on its own ground. Step out of the ring, and draw it after you.")
    if not enemy["tags"] & RETURNING and look.shield:
        return _("Its shield faces you. Arc your bolts round it, or meet it on its way home.")
    if not enemy["tags"] & RETURNING:
        return _("Draw it over the blue line, then cut it off.") if coached else ""
    if look.growth and enemy["leash"] < look.longest:
        return _("Cut it off! If it gets home, its territory grows.")
    if look.stone_back:
        return _("Its back is stone. Get between it and its home.")
    return _("Get between it and its home: head-on hits count double!") if coached else ""


def _draw_camp_bar(paint: Painter, snapshot: Snapshot, room: Rect, coached: bool) -> None:
    """Draws the health of the most wounded camp enemy that is in the fight, and a tip at the bottom."""
    enemies = snapshot.enemies
    fighting = (enemies["target"] >= 0) | (enemies["tags"] & RETURNING != 0)
    engaged = enemies[(enemies["camp"] >= 0) & (enemies["leash"] > 0) & fighting]
    if not len(engaged):
        return
    enemy = engaged[np.argmin(engaged["hp"] / engaged["max_hp"])]
    look, row = snapshot.scenery.looks[enemy["kind"]], cut_top(room, 22)[0]
    bar = centre(row, _CAMP_BAR_WIDTH, 12)
    colour = palette.LEASH if enemy["tags"] & RETURNING else palette.ENEMY_HEALTH
    paint.meter(bar, enemy["hp"] / enemy["max_hp"], colour)
    for share in look.phases:
        x = bar.left + 2 + share * pad(bar, 2).width
        paint.lines(((x, bar.top - 2), (x, bar.bottom + 1)), palette.WARNING, 2)
    beside = cut_left(row, bar.left - row.left - panels.GAP)[0]
    paint.text(shipped_text(look.name), beside, 14, align="right", outline=True)
    above_wand_warning = cut_bottom(room, room.bottom - panels.vitals_place(paint.area).top, gap=30)[1]
    box = cut_bottom(above_wand_warning, 26)[0]
    paint.text(_camp_advice(enemy, look, coached), box, 17, palette.LEASH, "center", bold=True, outline=True)


class BattleScreen(GameScreen):
    """Shows a wave to the player in one seat."""

    uses_arrow_keys = is_a_fight = True
    pauses = True

    def __init__(
        self,
        services: Services,
        match: Match,
        briefing: Briefing,
        on_settled: Action | None = None,
        on_finished: Action | None = None,
    ) -> None:
        """`on_settled` is called once the battle is decided, and `on_finished` after its closing pause."""
        super().__init__(services)
        self._briefing, self._on_settled, self._on_finished = briefing, on_settled, on_finished
        self._settled = False
        self.area = PlayArea(services, match, on_tick=self._after_tick)
        services.sound.play("wave_start")

    @property
    def _battle(self) -> BattleStatus:
        battle = self.area.live.snapshot.battle
        assert battle, "a battle screen needs a match that fights a wave"
        return battle

    def handle(self, event: pygame.Event, action: str) -> None:
        self.area.handle(event, action)
        if action == "move_on":
            self._toggle_moving_on()
        super().handle(event, action)

    def update(self, seconds: float) -> None:
        self.area.update(seconds)
        if self._battle.phase == Phase.FINISHED and self._on_finished:
            self._on_finished()

    def escape(self) -> None:
        self.open_pause_menu(
            Choice("Settings", _("Settings"), lambda: self.screens.open(SettingsScreen(self.services))),
            Choice("Leave", _("Leave"), self.close),
            words=_("If you leave, Continue returns to the last shop, and the results count a retry."),
        )

    def lose_focus(self) -> None:
        self.escape()

    def draw(self, surface: pygame.Surface) -> None:
        paint, briefing = self.ui.paint, self._briefing
        battle, snapshot = self._battle, self.area.live.snapshot
        self.area.draw(surface)
        title = _("Wave {number} of {count}").format(number=briefing.wave_number, count=briefing.wave_count)
        corner_width = paint.width(title, 18, bold=True) + _GOLD_WIDTH
        corner, room = draw_top_bar(paint, fight_hints(self.services.settings, self.pauses), corner_width)
        paint.text(title, draw_gold(paint, briefing.gold + battle.gold, corner), 18, bold=True)
        draw_edge_markers(paint, snapshot, self.area.live.view.camera, room)
        self._draw_corner(pad(room, panels.MARGIN, 4))
        self._draw_party(room)
        status, room = cut_top(pad(room, panels.MARGIN, 4), 24)
        paint.text(status_line(battle), status, 16, align="center", bold=True, outline=True)
        _draw_camp_bar(paint, snapshot, room, coached=briefing.wave_number <= _COACHED_WAVES)
        if battle.phase == Phase.PREPARE:
            lines = _instructions(battle, briefing.camps_stay)
            if briefing.has_escorts:
                lines.append(_("The escorts' ring moves with what they guard."))
            if len(snapshot.flags):
                lines.append(_("The flag strengthens whoever carries it. Keep it inside its green line."))
            self._draw_banner(shipped_text(briefing.wave_name) or title, lines)
        elif battle.is_over and battle.won:
            reward = pgettext("reward", "+{gold} gold").format(gold=battle.gold)
            self._draw_banner(_("Wave cleared"), [reward])

    def _after_tick(self, snapshot: Snapshot) -> None:
        battle = self._battle
        if self._settled or not battle.is_over:
            return
        self._settled = True
        if not battle.won:
            self.services.sound.play("defeat")
        elif self._briefing.wave_number == self._briefing.wave_count:
            self.services.sound.play("victory")
        else:
            self.services.sound.play("wave_clear")
        if self._on_settled:
            self._on_settled()

    def _toggle_moving_on(self) -> None:
        self.area.moving_on = self._battle.can_move_on and not self.area.moving_on

    def _draw_party(self, room: Rect) -> None:
        """The online screen overrides this method to draw the teammates."""

    def _draw_corner(self, room: Rect) -> None:
        """Draws the "Relic earned" sign and the "Move on" button, below the gold."""
        ui, battle = self.ui, self._battle
        if battle.interceptions and self._briefing.relic_at_stake:
            line, room = cut_top(room, 24, gap=4)
            label = _("Relic earned")
            words = ui.paint.text(label, line, 15, palette.RELIC, "right", bold=True, outline=True)
            ui.paint.icon("gem", Rect(words.left - 26, line.top, 24, 24), palette.RELIC, 0.8)
        if battle.can_move_on:
            label = _("Move on ({key})").format(key=self.services.settings.key_name("move_on"))
            place = cut_right(cut_top(room, 32)[0], ui.button_width(label))[0]
            tip = _("Ends the wave now. You give up the camp's card, and the chance of a relic.")
            ui.button(place, "Move on", label, self._toggle_moving_on, on=self.area.moving_on, tip=tip)

    def _draw_banner(self, title: str, lines: list[str]) -> None:
        """Draws a banner in the upper half of the screen, where it does not cover the player."""
        paint, heights = self.ui.paint, [56, *[25] * len(lines)]
        upper = cut_top(paint.area, paint.area.centery - 50)[0]
        band = cut_bottom(upper, sum(heights) + 20)[0]
        paint.fill(band, palette.VOID, 0.7)
        heading, *places = stack(pad(band, panels.MARGIN, 8), heights)
        paint.text(title, heading, 38, palette.GOLD, "center", bold=True)
        for words, place in zip(lines, places, strict=True):
            paint.text(words, place, 17, align="center")
