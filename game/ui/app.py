"""`App`: the stack of screens, what they share, and one frame of the loop."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from time import perf_counter

import pygame

from game.campaign.state import Achievements, RunState
from game.content.catalog import Content
from game.content.saved import BackgroundWriter, SavedFile
from game.content.watcher import Watcher
from game.errors import BadInputError, RunError
from game.recording.view import DEFAULT_LAYERS, LAYERS
from game.storage import user_folder
from game.ui.capture import Capture
from game.ui.crash import report_crash
from game.ui.kit.notices import Notices
from game.ui.kit.screen import Screen
from game.ui.kit.widgets import Widgets
from game.ui.play.sound import Sound
from game.ui.settings import Settings
from game.ui.timings import Timings

_MOST_FRAMES_A_SECOND = 144


class App:
    def __init__(self, surface: pygame.Surface, content: Content, data: Path | None = None) -> None:
        """`data` is the folder given by --data."""
        self.surface = surface
        self.content = content
        self.data = data
        self.watcher = Watcher([user_folder("data"), *filter(None, [data])])
        self.screens: list[Screen] = []
        self.writer = BackgroundWriter()
        self.notices = Notices()
        self.sound = Sound()
        self.timings = Timings()
        self.capture = Capture(self.notices)
        self.ui = Widgets(surface, partial(self.sound.play, "click"))
        self.layers = DEFAULT_LAYERS
        self.held_keys: set[int] = set()  # Scancodes.
        self.button_held = False  # The left button, pressed on the arena and not on a control.
        self.aiming = False  # Set while drawing, by a screen that wants a crosshair.
        self._crosshair = False
        self._settings_file = SavedFile(user_folder("settings.json"), Settings, self.writer)
        self.settings = self._settings_file.value or Settings()
        self.saved_run = SavedFile(user_folder("run.json"), RunState, self.writer)
        self.saved_records = SavedFile(user_folder("records.json"), Achievements, self.writer)
        self.records = self.saved_records.value or Achievements()
        self._apply_settings()

    def open(self, screen: Screen) -> None:
        self._clear_input()
        self.screens.append(screen)

    def close(self, screen: Screen) -> None:
        """Closes it and all above it. The window closes with the last one."""
        self._clear_input()
        if screen in self.screens:
            del self.screens[self.screens.index(screen) :]

    def replace(self, old: Screen, new: Screen) -> None:
        self.close(old)
        self.open(new)

    def quit(self) -> None:
        """Lets each screen, from the top, ask about unsaved work."""
        if self.screens:
            top = self.screens[-1]

            def go_on() -> None:
                self.close(top)
                self.quit()

            top.leave(go_on)

    def refuse(self, reason: str) -> None:
        self.sound.play("refuse")
        self.notices.say(f"Refused: {reason}", trouble=True)

    def toggle_layer(self, layer: str) -> None:
        self.layers ^= {layer}

    def change_settings(self, **changes: object) -> None:
        self.settings = self.settings.model_copy(update=changes)
        self._apply_settings()
        self._settings_file.write(self.settings)

    def run(self) -> None:
        clock, last = pygame.Clock(), perf_counter()
        try:
            while self.screens:
                now = perf_counter()
                self.frame(now - last, pygame.event.get())
                pygame.display.flip()
                last = now
                clock.tick(min(max(pygame.display.get_current_refresh_rate(), 60), _MOST_FRAMES_A_SECOND))
        except (BadInputError, RunError):
            raise
        except Exception as error:
            raise report_crash(error, self.capture.history) from error
        finally:
            self.finish()

    def finish(self) -> None:
        self.writer.finish()
        self.capture.finish()

    def frame(self, seconds: float, events: Iterable[pygame.Event] = ()) -> None:
        began = perf_counter()
        for event in events:
            if self.ui.zones.stale and event.type != pygame.MOUSEMOTION:
                self._draw()  # Two clicks in one frame: the second meets what the first left.
            if self.screens:
                self._handle(event)
        while not self.writer.messages.empty():
            self.notices.say(self.writer.messages.get(), trouble=True)
        self._reload(seconds)
        self.capture.update()
        self.notices.update(seconds)
        if self.screens:
            self.screens[-1].update(seconds)
        self.timings.begin()
        self._draw()
        self.timings.lap("drawing")
        self.timings.samples["frame"].append(perf_counter() - began)
        self.timings.samples["interval"].append(seconds)

    def _reload(self, seconds: float) -> None:
        try:
            content = self.watcher.poll(seconds)
        except BadInputError as faults:
            self.notices.standing = "\n".join(
                ["Not reloaded; the last good data stays.", *str(faults).splitlines()[:3]]
            )
            return
        if content:
            self.content, self.notices.standing = content, ""
            self.notices.say("\n".join(["Data reloaded", *map(str, content.warnings[:2])]))
            for screen in self.screens:
                screen.adopt_content()

    def _handle(self, event: pygame.Event) -> None:
        top, zones, action = self.screens[-1], self.ui.zones, ""
        if event.type == pygame.QUIT:
            return self.quit()
        if event.type == pygame.WINDOWFOCUSLOST:
            self.held_keys.clear()
            self.button_held = False
            return top.lose_focus()
        if event.type == pygame.KEYUP:
            self.held_keys.discard(event.scancode)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self.button_held = False
        if self.ui.entry.handle(event) or zones.handle_pointer(event):
            return None
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.button_held = True
        elif event.type == pygame.KEYDOWN and not top.wants_raw_keys:
            self.held_keys.add(event.scancode)
            action = self.settings.action_of(event.scancode)
            if (not top.steers and zones.handle_key(event)) or self._anywhere(action):
                return None
        if self.screens and self.screens[-1] is top:
            top.handle(event, action)
        return None

    def _anywhere(self, action: str) -> bool:
        """The keys that work on every screen."""
        if action in LAYERS:
            self.toggle_layer(action)
        elif action == "timings":
            self.timings.shown = not self.timings.shown
        elif action == "record":
            self.screens[-1].toggle_recording()
        elif action == "clip":
            self.screens[-1].clip()
        elif action == "screenshot":
            self._draw(bare=True)
            self.capture.screenshot(self.surface)
        elif action == "fullscreen":
            self.change_settings(fullscreen=not self.settings.fullscreen)
        else:
            return False
        return True

    def _draw(self, bare: bool = False) -> None:
        """A `bare` picture has no notices on it."""
        first = max((n for n, screen in enumerate(self.screens) if not screen.see_through), default=0)
        for screen in self.screens[first:]:
            self.ui.zones.all, self.aiming = [], False  # Only the top screen's controls work.
            screen.draw(self.surface)
        self.ui.finish()
        if bare:
            return
        self.capture.draw(self.surface, self.settings.key_name("record"))
        self.timings.draw(self.surface)
        self.notices.draw(self.surface)
        crosshair = self.aiming and not self.ui.zones.at_pointer()
        if crosshair != self._crosshair:
            self._crosshair = crosshair
            with suppress(pygame.error):  # Not every video driver has cursors.
                pygame.mouse.set_cursor(
                    pygame.SYSTEM_CURSOR_CROSSHAIR if crosshair else pygame.SYSTEM_CURSOR_ARROW
                )

    def _clear_input(self) -> None:
        self.ui.entry.end()
        self.ui.zones.reset()
        self.button_held = False

    def _apply_settings(self) -> None:
        self.sound.volume = self.settings.volume
        if self.settings.fullscreen != pygame.display.is_fullscreen():
            try:
                pygame.display.toggle_fullscreen()
            except pygame.error as error:
                self.notices.say(f"Fullscreen is not available here: {error}", trouble=True)
