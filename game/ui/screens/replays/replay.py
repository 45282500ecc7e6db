"""The screen that plays a recording, with pause, seek, step and speed."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect

from game.errors import BadInputError
from game.export.film import FilmPlayer
from game.gfx import palette
from game.gfx.layout import cut_left, cut_right, cut_top, pad
from game.i18n import _, pgettext
from game.match.clock import TickClock
from game.recording.reader import Recording
from game.render.hud import bars
from game.render.hud.panels import draw_vitals, vitals_place
from game.sim.core.maths import TICK_RATE
from game.ui.kit.widgets import Choice
from game.ui.kit.zones import Action
from game.ui.screens.common.layer_keys import layer_keys, layer_keys_width
from game.ui.screens.play.top_bar import Hint, draw_top_bar, frame_the_fight
from game.ui.services.services import GameScreen, Services

SPEEDS = (0.1, 0.25, 0.5, 1.0, 2.0, 4.0)
_SKIP_TICKS = 5 * TICK_RATE
_SEEK_HEIGHT = 16


class Replay(GameScreen):
    """Shows a recording's stored snapshots, without running the simulation."""

    uses_arrow_keys = True

    def __init__(
        self,
        services: Services,
        recording: Recording,
        on_damage: Callable[[BadInputError], None] | None = None,
    ) -> None:
        """`on_damage` is called if playback reaches damaged data. Without it, the error is raised."""
        super().__init__(services)
        self._recording, self._last = recording, recording.count - 1
        self.projector = FilmPlayer(recording, 0)
        self._position = 0  # The frame to show. Only `update` seeks, so a drag costs one seek a frame.
        self._clock = TickClock()
        self._on_damage = on_damage
        self.paused, self.speed = False, 1.0
        if recording.warning:
            words = _("This recording is cut off. Its first {seconds:.1f} s are whole.")
            services.notices.say(words.format(seconds=recording.count / TICK_RATE), trouble=True)

    def handle(self, event: pygame.Event, action: str) -> None:
        if event.type == pygame.KEYDOWN:
            keys: dict[int, Action] = {
                pygame.K_SPACE: self._toggle_pause,
                pygame.K_PERIOD: partial(self._step, 1),
                pygame.K_COMMA: partial(self._step, -1),
                pygame.K_RIGHT: partial(self._seek, self._position + _SKIP_TICKS),
                pygame.K_LEFT: partial(self._seek, self._position - _SKIP_TICKS),
                pygame.K_HOME: partial(self._seek, 0),
                pygame.K_END: partial(self._seek, self._last),
                pygame.K_UP: partial(self._change_speed, 1),
                pygame.K_DOWN: partial(self._change_speed, -1),
            }
            if event.key in keys:
                keys[event.key]()
            else:
                super().handle(event, action)

    def overrides(self, action: str) -> bool:
        if action == "clip":
            self.services.capture.clip_replay(self._recording.path, self._position + 1)
        elif action == "record":
            words = _("This is already a recording: {path}")
            self.services.notices.say(words.format(path=self._recording.path))
        else:
            return False
        return True

    def update(self, seconds: float) -> None:
        if not self.paused and not self.ui.zones.pressed:
            self._seek(self._position + self._clock.ticks_in(seconds, self.speed))
            self.paused = self._position == self._last
        try:
            self._catch_up()
        except BadInputError as error:
            if not self._on_damage:
                raise
            self.close()
            self._on_damage(error)

    def _catch_up(self) -> None:
        """Plays forward to the position if it is at most a second ahead. Otherwise seeks, with no sound."""
        ahead = self._position - self.projector.index
        if not 0 <= ahead <= TICK_RATE:
            self.projector = FilmPlayer(self._recording, self._position)
        elif ahead:
            self.projector.advance_to(self._position)
            frame = self._recording.frame(self._position)
            self.services.sound.hear(frame.snapshot, frame.view.notes.seat, frame.view.camera)

    def draw(self, surface: pygame.Surface) -> None:
        """The fight lies between the same two bars as when it was played, and the controls lie in them."""
        ui, services, renderer = self.ui, self.services, self.projector.renderer
        renderer.flashes, renderer.vitals = services.settings.flashes, False
        arena = frame_the_fight(services)
        self.projector.draw(arena, 1.0 if self.paused else self._clock.share, services.layers)
        ui.paint.begin_layer()
        corner, _view = draw_top_bar(ui.paint, self._hints(), layer_keys_width(services))
        layer_keys(services, pad(corner, 0, 2))
        dock, notes = bars.dock_of(ui.area), self.projector.view.notes
        for player in renderer.snapshot.players if notes.hud else ():
            if player["id"] == notes.seat:
                draw_vitals(ui.paint, player)
                dock = cut_left(dock, vitals_place(ui.area).width, gap=16)[1]
        seek, buttons = cut_top(dock, _SEEK_HEIGHT, gap=2)
        ui.slider(seek, "Seek", self._position, (0, max(self._last, 1), 1), self._seek)
        self._draw_buttons(buttons)

    def _draw_buttons(self, row: Rect) -> None:
        ui = self.ui
        labels = (pgettext("replay", "Play"), pgettext("replay", "Pause"))
        play, row = cut_left(row, max(map(ui.button_width, labels)), 8)
        ui.button(play, "Play", labels[0] if self.paused else labels[1], self._toggle_pause, main=True)
        steps = [
            Choice("Step back", _("‹ Step"), partial(self._step, -1)),
            Choice("Step", _("Step ›"), partial(self._step, 1)),
        ]
        place, row = cut_left(row, ui.chips_width(steps), 16)
        ui.chips(place, steps)
        speeds = [Choice(f"{speed:g}×", f"{speed:g}×", partial(self._set_speed, speed)) for speed in SPEEDS]
        place, row = cut_left(row, ui.buttons_width(speeds, 13) + len(speeds), 8)
        ui.buttons(place, speeds, on=f"{self.speed:g}×", size=13)
        now, whole = (self._position + 1) / TICK_RATE, self._recording.count / TICK_RATE
        tick = _("tick {number}").format(number=self.projector.renderer.snapshot.tick)
        place, row = cut_right(row, ui.paint.width(tick, 12), 10)
        ui.paint.text(tick, place, 12, palette.DIM)
        clock = _("{now:.2f} of {whole:.2f} s").format(now=now, whole=whole)
        ui.paint.text(clock, row, ui.paint.size_to_fit(clock, row.width, 15, 11), align="right")

    def _hints(self) -> list[Hint]:
        return [
            Hint((pgettext("keyboard", "Space"),), _("pause")),
            Hint((",", "."), pgettext("replay", "step")),
            Hint(("←", "→"), _("5 s")),
            Hint(("↑", "↓"), pgettext("replay", "speed")),
            Hint((self.services.settings.key_name("clip"),), _("save a GIF")),
            Hint(("Esc",), _("leave")),
        ]

    def _seek(self, index: float) -> None:
        self._position = min(max(round(index), 0), self._last)

    def _step(self, direction: int) -> None:
        self.paused = True
        self._seek(self._position + direction)

    def _toggle_pause(self) -> None:
        if self.paused and self._position == self._last:
            self._seek(0)
        self.paused = not self.paused

    def _set_speed(self, speed: float) -> None:
        self.speed = speed

    def _change_speed(self, direction: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + direction, 0), len(SPEEDS) - 1)]
