"""One wave of a run."""

from math import atan2, cos, sin

import numpy as np
import pygame
from pygame import Rect

from game.campaign.fight import Fight
from game.campaign.run import Run
from game.render import palette, shapes, sprites
from game.render.text import write
from game.sim.battle.plan import Phase
from game.sim.core.columns import RETURNING
from game.sim.core.maths import TICK_RATE
from game.sim.snapshot import Snapshot
from game.ui.gold import draw_gold
from game.ui.kit.menu import Menu
from game.ui.kit.widgets import Choice
from game.ui.kit.zones import Action
from game.ui.menus.settings import SettingsScreen
from game.ui.play.play_area import PlayArea
from game.ui.services import GameScreen, Services
from game.ui.window import HEIGHT, SIZE, WIDTH

_POINTER_AREA = Rect(40, 84, WIDTH - 80, HEIGHT - 240)
_COACHED_WAVES, _STRAGGLERS = 2, 3


class BattleScreen(GameScreen):
    """A wave as one seat sees it."""

    steers = True

    def __init__(self, services: Services, run: Run, on_settled: Action, on_finished: Action) -> None:
        super().__init__(services)
        self._run, self._on_settled, self._on_finished = run, on_settled, on_finished
        self._title, self._name = f"Wave {run.wave_number} of {len(run.wave_ids)}", run.wave.display_name
        self._gold, self._coached = run.state.seats[0].gold, run.wave_number <= _COACHED_WAVES
        self.fight = Fight(run)
        self.area = PlayArea(services, self.fight.world)
        self.area.watch = self._after_tick
        services.sound.play("wave_start")

    def handle(self, event: pygame.Event, action: str) -> None:
        self.area.handle(event, action)
        super().handle(event, action)

    def update(self, seconds: float) -> None:
        self.area.update(seconds)
        if self.fight.finished:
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
        battle, snapshot = self.fight.world.battle, self.area.live.snapshot
        self.area.draw(surface)
        self.area.draw_controls()
        write(surface, self._title, (WIDTH / 2, 20), 18, anchor="center", bold=True)
        write(surface, self._status(snapshot), (1160, 20), 15, palette.TEXT, "midright")
        draw_gold(
            surface, self._gold + (battle.score.paid if battle.is_over else battle.score.purse), 1262, 20
        )
        self._point_to_the_unseen(surface, snapshot)
        self._draw_camp_bar(surface, snapshot)
        if battle.phase == Phase.PREPARE:
            self._banner(
                surface,
                self._name or self._title,
                "Clear the hunters. Camps guard a card, but leave when time runs out.",
            )
        elif battle.is_over and battle.score.won:
            self._banner(surface, "Wave cleared", f"+{battle.score.paid} gold")

    def _after_tick(self, snapshot: Snapshot) -> None:
        was_settled = self.fight.settled
        self.fight.after_tick()
        if self.fight.settled and not was_settled:
            self.services.sound.play(
                {"": "wave_clear", "won": "victory", "lost": "defeat"}[self._run.state.outcome]
            )
            self._on_settled()

    def _status(self, snapshot: Snapshot) -> str:
        plan = self.fight.world.battle.plan
        assert plan
        left = len(snapshot.enemies) + len(plan.arrivals) + sum(group.count for group in plan.groups)
        minutes, seconds = divmod(max(plan.deadline - max(snapshot.tick, plan.began), 0) // TICK_RATE, 60)
        return f"{left} enemies left  ·  " + (
            "Overtime: the forge burns you!" if plan.overtime else f"{minutes}:{seconds:02}"
        )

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
        if self._coached:
            advice = (
                "Get between it and its home: head-on hits count double!"
                if returning
                else "Draw it over the blue line, then cut it off."
            )
            write(
                surface, advice, (WIDTH / 2 + 60, 606), 17, palette.LEASH, "center", bold=True, outline=True
            )

    def _point_to_the_unseen(self, surface: pygame.Surface, snapshot: Snapshot) -> None:
        """An arrow to each camp that is off screen, and to the last few hunters."""
        enemies, lens = snapshot.enemies, self.area.live.view.camera.lens(SIZE)
        for enemy in enemies[(enemies["camp"] >= 0) | (len(enemies) <= _STRAGGLERS)]:
            x, y = lens.to_screen(enemy["x"], enemy["y"])
            if surface.get_rect().collidepoint(x, y) or not (
                inside := _POINTER_AREA.clipline(_POINTER_AREA.center, (x, y))
            ):
                continue
            angle, (x, y) = atan2(y - _POINTER_AREA.centery, x - _POINTER_AREA.centerx), inside[1]
            tip = [
                (x + reach * cos(angle + turn), y + reach * sin(angle + turn))
                for reach, turn in ((34, 0), (19, 0.6), (19, -0.6))
            ]
            colour = palette.LEASH if enemy["camp"] >= 0 else palette.DANGER
            pygame.draw.polygon(surface, colour, tip)
            pygame.draw.aacircle(surface, colour, (x, y), 19)
            pygame.draw.aacircle(surface, palette.VOID, (x, y), 17)
            sprites.blit_centred(
                surface, sprites.picture(snapshot.stage.looks[enemy["kind"]].sprite, 26), x, y
            )

    @staticmethod
    def _banner(surface: pygame.Surface, title: str, words: str) -> None:
        shapes.plate(surface, Rect(0, 176, WIDTH, 104), palette.VOID, None, 0.7, 0)
        write(surface, title, (WIDTH / 2, 214), 38, palette.GOLD, "center", bold=True, width=1100)
        write(surface, words, (WIDTH / 2, 256), 17, anchor="center")
