"""One wave of a run."""

from typing import assert_never

import numpy as np
import pygame
from pygame import Rect

from game.campaign.run import Briefing
from game.match.match import Match
from game.render import palette, shapes
from game.render.text import write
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
from game.ui.services import GameScreen, Services
from game.ui.window import WIDTH

_COACHED_WAVES = 2


def _clock(ticks: int) -> str:
    minutes, seconds = divmod(ticks // TICK_RATE, 60)
    return f"{minutes}:{seconds:02}"


def status_line(battle: BattleStatus) -> str:
    """What is left of each goal, and the time until the camps leave."""
    parts = []
    for kind, left in battle.goals:
        match kind:
            case "clear":
                parts.append(f"{left} enemies left")
            case "survive":
                parts.append(f"Survive {_clock(left + TICK_RATE - 1)}")  # It reads 0:00 only once it is met.
            case _:
                assert_never(kind)
    if battle.overtime:
        parts.append("Overtime: the forge burns you!")
    elif _must_clear(battle) or any(left > battle.ticks_left for _, left in battle.goals):
        parts.append(_clock(battle.ticks_left))  # Otherwise the wave is won before this clock matters.
    return "  ·  ".join(parts)


def _must_clear(battle: BattleStatus) -> bool:
    return any(kind == "clear" for kind, _ in battle.goals)


def _task(battle: BattleStatus) -> str:
    return "Clear the hunters." if _must_clear(battle) else "Stay alive."


class BattleScreen(GameScreen):
    """A wave as one seat sees it."""

    steers = True

    def __init__(
        self, services: Services, match: Match, briefing: Briefing, on_settled: Action, on_finished: Action
    ) -> None:
        """`on_settled` is called once the battle is decided, and `on_finished` after its closing pause."""
        super().__init__(services)
        self._briefing, self._on_settled, self._on_finished = briefing, on_settled, on_finished
        self._title = f"Wave {briefing.wave_number} of {briefing.wave_count}"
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
            Choice("Resume", "Resume", None),
            Choice("Settings", "Settings", lambda: self.screens.open(SettingsScreen(self.services))),
            Choice("Leave", "Leave", self.close),
        ]
        self.screens.open(
            Menu(self.screens, "Paused", "If you leave, Continue returns to the last shop.", choices)
        )

    def lose_focus(self) -> None:
        self.escape()

    def draw(self, surface: pygame.Surface) -> None:
        battle, snapshot = self._battle, self.area.live.snapshot
        self.area.draw(surface)
        self.area.draw_controls()
        write(surface, self._title, (WIDTH / 2, 20), 18, anchor="center", bold=True)
        write(surface, status_line(battle), (1160, 20), 15, palette.TEXT, "midright")
        draw_gold(self.ui.paint, self._briefing.gold + battle.gold, pygame.Rect(1062, 0, 200, 40))
        point_to_the_unseen(surface, snapshot, self.area.live.view.camera)
        self._draw_camp_bar(surface, snapshot)
        if battle.phase == Phase.PREPARE:
            self._banner(
                surface,
                self._briefing.wave_name or self._title,
                f"{_task(battle)} Camps guard a card, but leave when time runs out.",
            )
        elif battle.is_over and battle.won:
            self._banner(surface, "Wave cleared", f"+{battle.gold} gold")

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

    def _draw_camp_bar(self, surface: pygame.Surface, snapshot: Snapshot) -> None:
        """The health of a leashed enemy that is in the fight, and in the first waves what to do about it."""
        enemies = snapshot.enemies
        engaged = enemies[
            (enemies["camp"] >= 0) & ((enemies["target"] >= 0) | (enemies["tags"] & RETURNING != 0))
        ]
        if not len(engaged):
            return
        enemy = engaged[np.argmin(engaged["hp"] / engaged["max_hp"])]
        returning = enemy["tags"] & RETURNING
        bar = Rect(WIDTH / 2 - 200, 46, 400, 12)
        shapes.meter(
            surface, bar, enemy["hp"] / enemy["max_hp"], palette.LEASH if returning else palette.ENEMY_HEALTH
        )
        write(
            surface,
            snapshot.stage.looks[enemy["kind"]].name,
            (bar.left - 10, bar.centery),
            14,
            anchor="midright",
            outline=True,
        )
        if self._briefing.wave_number <= _COACHED_WAVES:
            advice = (
                "Get between it and its home: head-on hits count double!"
                if returning
                else "Draw it over the blue line, then cut it off."
            )
            write(
                surface, advice, (WIDTH / 2 + 60, 606), 17, palette.LEASH, "center", bold=True, outline=True
            )

    @staticmethod
    def _banner(surface: pygame.Surface, title: str, words: str) -> None:
        shapes.plate(surface, Rect(0, 176, WIDTH, 104), palette.VOID, None, 0.7, 0)
        write(surface, title, (WIDTH / 2, 214), 38, palette.GOLD, "center", bold=True, width=1100)
        write(surface, words, (WIDTH / 2, 256), 17, anchor="center")
