"""The main loop. It creates the services, runs the screens, and writes a report if the game crashes."""

import gc
import traceback
from argparse import Namespace
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from time import perf_counter

import pygame

from game.audio.sound import Sound
from game.content.catalog import Content
from game.content.saved import BackgroundWriter
from game.content.watcher import Watcher
from game.errors import BadInputError, RunError
from game.gfx import art
from game.i18n import LANGUAGES, _, set_language
from game.recording.history import History, write_clip
from game.recording.writer import SUFFIX
from game.storage import replacing, user_folder, write_atomically
from game.ui.kit import keys, prompts
from game.ui.kit.gamepad import UNPLUGGED, Gamepad
from game.ui.kit.held import Held
from game.ui.kit.notices import Notices
from game.ui.kit.pad_focus import PadFocus
from game.ui.kit.screen import Screen, ScreenStack
from game.ui.kit.widgets import Widgets
from game.ui.services.capture import Capture, new_capture_path
from game.ui.services.kernels import KernelLoader
from game.ui.services.profile import Profile
from game.ui.services.services import GameScreen, Services
from game.ui.services.settings import Settings
from game.ui.services.timings import Timings
from game.ui.shell.soundtrack import piece_for
from game.ui.shell.window import Window
from game.version import __version__
from game.view import LAYERS

_IDLE_WAIT = 0.1  # Seconds between idle frames while kernels compile. The compilers need both cores.


def run_app(
    window: Window,
    content: Content,
    args: Namespace,
    first_screen: Callable[[Services], Screen],
    needs_kernels: bool = True,
) -> None:
    """Runs the main loop in a window from `open_window`, until the last screen closes."""
    app = App(window, content, args.data, keep_language=bool(args.language))
    gc.freeze()  # Later garbage collections skip the objects that the imports created.
    gc.enable()

    def begin() -> None:
        app.screens.open(first_screen(app.services))

    app.kernels.start()
    if needs_kernels:
        app.services.when_compiled(begin)
    else:
        begin()
    app.run()
    pygame.quit()


class App:
    """Passes each frame's events and time to the top screen, then draws the overlays of all screens."""

    def __init__(
        self, window: Window, content: Content, data: Sequence[Path] = (), keep_language: bool = False
    ) -> None:
        """`data` holds the folders given by --data. With `keep_language`, the saved language is ignored."""
        self.window = window
        self._keep_language = keep_language
        self.kernels = KernelLoader()
        self.watcher = Watcher([user_folder("data"), *data], content.changes)
        self.writer = BackgroundWriter()
        self.sound = Sound()
        self.notices = Notices(on_refusal=partial(self.sound.play, "refuse"))
        self.timings = Timings()
        self.capture = Capture(self.notices)
        self.ui = Widgets(window.stage, self.notices, on_click=partial(self.sound.play, "click"))
        self.held = Held()
        self._shortcuts = keys.LatinShortcuts()
        self.screens = ScreenStack(self.ui, self.held)
        self.gamepad, self._pad_focus = Gamepad(), PadFocus(self.screens)
        self.profile = Profile(self.writer, self._apply_settings)
        self.services = Services(
            screens=self.screens,
            held=self.held,
            gamepad=self.gamepad,
            notices=self.notices,
            sound=self.sound,
            capture=self.capture,
            timings=self.timings,
            profile=self.profile,
            kernels=self.kernels,
            content=content,
            data=data,
        )
        self.services.use_media(content.media)

    @property
    def surface(self) -> pygame.Surface:
        return self.window.stage

    def run(self) -> None:
        last = perf_counter()
        try:
            while self.screens:
                events = self.window.events(0 if self.kernels.ready else _IDLE_WAIT)
                now = perf_counter()
                self.frame(now - last, events)
                self.window.show()
                last = now
        except (BadInputError, RunError):
            raise
        except Exception as error:
            raise _report_crash(error, self.capture.history) from error
        finally:
            self.window.hide()  # `finish` may have to wait a long time for an export.
            self.finish()

    def finish(self) -> None:
        if bottom := next(iter(self.screens), None):
            self.screens.close(bottom)
        self.sound.close()
        self.gamepad.close()
        self.kernels.stop()
        self.writer.finish()
        self.capture.finish()

    def frame(self, seconds: float, events: Iterable[pygame.Event] = ()) -> None:
        """Handles the events, advances the screens by `seconds`, and draws one frame."""
        began = perf_counter()
        self.sound.update(seconds, piece_for(self.screens))
        if self.ui.surface is not self.surface:
            self.ui.resize(self.surface)
        for event in self.gamepad.read(self._shortcuts.read(events)):
            if self.ui.zones.stale and event.type != pygame.MOUSEMOTION:
                self._draw()  # An earlier event changed the screen, and this event needs the new zones.
            if top := self.screens.top:
                self._handle(event, top)
        while not self.writer.messages.empty():
            self.notices.say(self.writer.messages.get(), trouble=True)
        self.kernels.check()
        self._reload(seconds)
        self.capture.update()
        self.notices.update(seconds)
        self._pad_focus.update(seconds)
        self.screens.update(seconds)
        self.timings.begin()
        self._draw()
        self.timings.lap("drawing")
        self.timings.samples["frame"].append(perf_counter() - began)
        self.timings.samples["interval"].append(seconds)

    def _reload(self, seconds: float) -> None:
        """Reloads the data files if they have changed. If they have faults, the old data stays in use."""
        try:
            content = self.watcher.poll(seconds)
        except BadInputError as faults:
            self.notices.lasting_error = "\n".join(
                [_("Not reloaded; the last good data stays."), *str(faults).splitlines()[:3]]
            )
            return
        if content:
            self.services.content, self.notices.lasting_error = content, ""
            self.services.use_media(content.media)
            self.notices.say("\n".join([_("Data reloaded"), *map(str, content.warnings[:2])]))
            for screen in self.screens:
                if isinstance(screen, GameScreen):
                    screen.adopt_content()

    def _handle(self, event: pygame.Event, top: Screen) -> None:
        if (code := keys.released(event)) is not None:
            self.held.codes.discard(code)
        if event.type == pygame.QUIT:
            self.screens.quit()
        elif event.type == pygame.WINDOWFOCUSLOST:
            self.held.release_all()
            top.lose_focus()
        elif event.type == UNPLUGGED:
            self.notices.say(_("The gamepad was disconnected."))
            top.lose_focus()
        elif event.type == keys.PAD_UP:
            self._pad_focus.release(event.code)
        elif event.type == pygame.KEYMAPCHANGED:
            keys.latin_layout.cache_clear()
        elif keys.is_alt_enter(event):
            self._handle_global_action("fullscreen")
        elif self.screens.guard.ignores(event, top.is_a_fight):
            if event.type == pygame.KEYDOWN:  # The keys that belong to no screen still work.
                self._handle_global_action(self.profile.settings.action_of(event.scancode))
        elif event.type == keys.PAD_DOWN:
            if not self._pad_focus.press(event.code, top):
                self.held.codes.add(event.code)
                top.handle(event, self.profile.settings.action_of(event.code))
        elif not self._handle_in_controls(event, top):
            action = ""
            if (code := keys.pressed(event)) is not None and not top.wants_raw_keys:
                self.held.codes.add(code)
                action = self.profile.settings.action_of(code)
                is_menu_key = event.type == pygame.KEYDOWN and not top.uses_arrow_keys
                if is_menu_key and self.ui.zones.handle_key(event):
                    return
                if top.overrides(action) or self._handle_global_action(action):
                    return
            if self.screens.top is top:
                top.handle(event, action)

    def _handle_in_controls(self, event: pygame.Event, top: Screen) -> bool:
        """Returns whether a control used the event. Left and right clicks reach controls even if bound."""
        ui_buttons = (keys.LEFT_BUTTON,) if top.wants_raw_keys else (keys.LEFT_BUTTON, keys.RIGHT_BUTTON)
        if event.type == pygame.MOUSEBUTTONDOWN and keys.pressed(event) not in (None, *ui_buttons):
            return False
        return self.ui.entry.handle(event) or self.ui.zones.handle_pointer(event)

    def _handle_global_action(self, action: str) -> bool:
        """Performs an action that works on every screen. Returns False for any other action."""
        if action in LAYERS:
            self.services.toggle_layer(action)
        elif action == "timings":
            self.timings.shown = not self.timings.shown
        elif action == "record":
            self.capture.toggle_recording()
        elif action == "clip":
            self.capture.clip()
        elif action == "screenshot":
            self.screens.draw()  # Draw again without the notices and other overlays.
            self.capture.screenshot(self.surface)
        elif action == "fullscreen":
            self.profile.change_settings(fullscreen=not self.profile.settings.fullscreen)
        else:
            return False
        return True

    def _draw(self) -> None:
        self.screens.draw(self._pad_focus.mark)
        self.capture.draw(self.ui.paint, self.profile.settings.key_name("record"))
        self.timings.draw(self.surface)
        self.notices.draw(self.surface, has_dialog=bool(self.screens.top and self.screens.top.see_through))
        if self.ui.entry.field_id:
            self.window.place_input_method(self.ui.entry.rect)
        self.window.set_crosshair(self.ui.aiming and not self.ui.zones.at_pointer())
        self.window.show_pointer(not prompts.is_for_pad())

    def _apply_settings(self, settings: Settings) -> None:
        if settings.language in LANGUAGES and not self._keep_language:
            set_language(settings.language)
        self.sound.set_volumes(settings.volume, settings.music_volume)
        self.gamepad.left.dead_zone = settings.move_dead_zone
        self.gamepad.right.dead_zone = settings.aim_dead_zone
        art.use_danger_colour(settings.danger_colour)
        self.window.most_height = settings.most_height
        try:
            self.window.set_fullscreen(settings.fullscreen)
        except pygame.error as error:
            self.notices.say(_("Fullscreen is not available here: {cause}").format(cause=error), trouble=True)


def _report_crash(error: Exception, history: History) -> RunError:
    """Saves the traceback and the last ten seconds of play. Returns an error that says where they are."""
    lines = [f"the game crashed ({error!r}). Your saved run is whole."]
    try:
        report = new_capture_path("crash", ".txt")
        details = f"Spellforge {__version__}\n{''.join(traceback.format_exception(error))}"
        write_atomically(report, details.encode(errors="replace"))
        lines.append(f"the details are in {report}")
        if reels := history.segments():
            path = new_capture_path("crash", SUFFIX)
            with replacing(path) as scratch, scratch.open("wb") as file:
                write_clip(reels, file)
            lines.append(f"the last ten seconds are in {path}; `replay --verify` runs them again")
    except RunError as failure:
        lines.append(str(failure))
    return RunError("\n".join(lines))
