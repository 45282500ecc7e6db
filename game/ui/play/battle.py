"""One wave of a run."""

from typing import assert_never

import numpy as np
import pygame
from pygame import Rect

from game.campaign.run import Briefing
from game.i18n import _, ngettext, pgettext, shipped_text
from game.match.match import Match
from game.render import hud, palette
from game.render.layout import centre, cut_bottom, cut_left, cut_top, pad, stack
from game.sim.battle.plan import Phase
from game.sim.core.columns import RETURNING
from game.sim.core.maths import TICK_RATE
from game.sim.snapshot import BattleStatus, Snapshot
from game.ui.gold import draw_gold
from game.ui.kit.menu import Menu
from game.ui.kit.widgets import Choice
from game.ui.kit.zones import Action
from game.ui.menus.settings import SettingsScreen
from game.ui.play.play_area import PlayArea
from game.ui.play.pointers import point_to_the_unseen
from game.ui.play.top_bar import draw_top_bar, fight_hints
from game.ui.services import GameScreen, Services

_COACHED_WAVES = 2
_GOLD_WIDTH, _CAMP_BAR_WIDTH = 110, 400


def _clock(ticks: int) -> str:
    minutes, seconds = divmod(ticks // TICK_RATE, 60)
    return f"{minutes}:{seconds:02}"


def status_line(battle: BattleStatus) -> str:
    """What is left of each goal, and the time until the camps leave."""
    parts = []
    for kind, left in battle.goals:
        match kind:
            case "clear":
                parts.append(ngettext("{count} enemy left", "{count} enemies left", left).format(count=left))
            case "survive":
                time = _clock(left + TICK_RATE - 1)  # It reads 0:00 only once it is met.
                parts.append(_("Survive {time}").format(time=time))
            case _:
                assert_never(kind)
    if battle.overtime:
        parts.append(_("Overtime: the forge burns you!"))
    elif _must_clear(battle) or any(left > battle.ticks_left for _kind, left in battle.goals):
        parts.append(_clock(battle.ticks_left))  # Otherwise the wave is won before this clock matters.
    return "  ·  ".join(parts)


def _must_clear(battle: BattleStatus) -> bool:
    return any(kind == "clear" for kind, _left in battle.goals)


def _orders(battle: BattleStatus, camps_stay: tuple[bool, ...]) -> list[str]:
    """The wave's task, and what is true of its camps."""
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


class BattleScreen(GameScreen):
    """A wave as one seat sees it."""

    steers = True

    def __init__(
        self, services: Services, match: Match, briefing: Briefing, on_settled: Action, on_finished: Action
    ) -> None:
        """`on_settled` is called once the battle is decided, and `on_finished` after its closing pause."""
        super().__init__(services)
        self._briefing, self._on_settled, self._on_finished = briefing, on_settled, on_finished
        self._settled = False
        self.area = PlayArea(services, match, watch=self._after_tick)
        services.sound.play("wave_start")

    @property
    def _battle(self) -> BattleStatus:
        battle = self.area.live.snapshot.battle
        assert battle, "a battle screen needs a match that fights a wave"
        return battle

    def handle(self, event: pygame.Event, action: str) -> None:
        self.area.handle(event, action)
        super().handle(event, action)

    def update(self, seconds: float) -> None:
        self.area.update(seconds)
        if self._battle.phase == Phase.FINISHED:
            self._on_finished()

    def escape(self) -> None:
        choices = [
            Choice("Resume", _("Resume"), None),
            Choice("Settings", _("Settings"), lambda: self.screens.open(SettingsScreen(self.services))),
            Choice("Leave", _("Leave"), self.close),
        ]
        self.screens.open(
            Menu(self.screens, _("Paused"), _("If you leave, Continue returns to the last shop."), choices)
        )

    def lose_focus(self) -> None:
        self.escape()

    def draw(self, surface: pygame.Surface) -> None:
        paint, briefing = self.ui.paint, self._briefing
        battle, snapshot = self._battle, self.area.live.snapshot
        self.area.draw(surface)
        title = _("Wave {number} of {count}").format(number=briefing.wave_number, count=briefing.wave_count)
        corner_width = paint.width(title, 18, bold=True) + _GOLD_WIDTH
        corner, room = draw_top_bar(paint, fight_hints(self.services.settings), corner_width)
        paint.text(title, draw_gold(paint, briefing.gold + battle.gold, corner), 18, bold=True)
        point_to_the_unseen(paint, snapshot, self.area.live.view.camera, room)
        status, room = cut_top(pad(room, hud.MARGIN, 4), 24)
        paint.text(status_line(battle), status, 16, align="center", bold=True, outline=True)
        self._draw_camp_bar(snapshot, room)
        if battle.phase == Phase.PREPARE:
            self._draw_banner(shipped_text(briefing.wave_name) or title, _orders(battle, briefing.camps_stay))
        elif battle.is_over and battle.won:
            self._draw_banner(
                _("Wave cleared"), [pgettext("reward", "+{gold} gold").format(gold=battle.gold)]
            )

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
        self._on_settled()

    def _draw_camp_bar(self, snapshot: Snapshot, room: Rect) -> None:
        """The health of a leashed enemy that is in the fight, and in the first waves what to do about it."""
        enemies = snapshot.enemies
        engaged = enemies[
            (enemies["camp"] >= 0) & ((enemies["target"] >= 0) | (enemies["tags"] & RETURNING != 0))
        ]
        if not len(engaged):
            return
        enemy = engaged[np.argmin(engaged["hp"] / engaged["max_hp"])]
        returning = enemy["tags"] & RETURNING
        paint, row = self.ui.paint, cut_top(room, 22)[0]
        bar = centre(row, _CAMP_BAR_WIDTH, 12)
        paint.meter(bar, enemy["hp"] / enemy["max_hp"], palette.LEASH if returning else palette.ENEMY_HEALTH)
        name = shipped_text(snapshot.stage.looks[enemy["kind"]].name)
        paint.text(name, cut_left(row, bar.left - row.left - hud.GAP)[0], 14, align="right", outline=True)
        if self._briefing.wave_number <= _COACHED_WAVES:
            advice = (
                _("Get between it and its home: head-on hits count double!")
                if returning
                else _("Draw it over the blue line, then cut it off.")
            )
            above_complaint = cut_bottom(room, room.bottom - hud.vitals_place(paint.area).top, gap=30)[1]
            box = cut_bottom(above_complaint, 26)[0]
            paint.text(advice, box, 17, palette.LEASH, "center", bold=True, outline=True)

    def _draw_banner(self, title: str, lines: list[str]) -> None:
        """In the upper half, clear of the player."""
        paint, heights = self.ui.paint, [56, *[25] * len(lines)]
        upper = cut_top(paint.area, paint.area.centery - 50)[0]
        band = cut_bottom(upper, sum(heights) + 20)[0]
        paint.fill(band, palette.VOID, 0.7)
        heading, *places = stack(pad(band, hud.MARGIN, 8), heights)
        paint.text(title, heading, 38, palette.GOLD, "center", bold=True)
        for words, place in zip(lines, places, strict=True):
            paint.text(words, place, 17, align="center")
