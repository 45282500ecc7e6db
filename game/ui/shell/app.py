"""`App`: makes the services, and runs the window's loop over them."""

import gc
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
from game.i18n import LANGUAGES, _, set_language
from game.storage import user_folder
from game.ui.kit import keys
from game.ui.kit.held import Held
from game.ui.kit.notices import Notices
from game.ui.kit.screen import Screen, ScreenStack
from game.ui.kit.widgets import Widgets
from game.ui.services.capture import Capture
from game.ui.services.kernels import Kernels
from game.ui.services.profile import Profile
from game.ui.services.services import GameScreen, Services
from game.ui.services.settings import Settings
from game.ui.services.timings import Timings
from game.ui.shell.crash import report_crash
from game.ui.shell.window import Window
from game.view import LAYERS

_REST_WHILE_COMPILING = 0.1  # Seconds between frames with no input. The compilers need both cores.


def run_app(
    window: Window,
    content: Content,
    args: Namespace,
    first_screen: Callable[[Services], Screen],
    needs_kernels: bool = True,
) -> None:
    """Runs a window from `launch.open_window` until its last screen closes."""
    app = App(window, content, args.data, keep_language=bool(args.language))
    gc.freeze()  # A collection should not look at all that importing made.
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
    """Hands each frame's events and time to the top screen, and draws what lies over every screen."""

    def __init__(
        self, window: Window, content: Content, data: Sequence[Path] = (), keep_language: bool = False
    ) -> None:
        """`data` holds the folders given by --data. With `keep_language`, the saved language is ignored."""
        self.window = window
        self._keep_language = keep_language
        self.kernels = Kernels()
        self.watcher = Watcher([user_folder("data"), *data])
        self.writer = BackgroundWriter()
        self.sound = Sound()
        self.notices = Notices(on_refusal=partial(self.sound.play, "refuse"))
        self.timings = Timings()
        self.capture = Capture(self.notices)
        self.ui = Widgets(window.stage, on_click=partial(self.sound.play, "click"))
        self.held = Held()
        self._shortcuts = keys.LatinShortcuts()
        self.screens = ScreenStack(self.ui, self.held)
        self.profile = Profile(self.writer, self._apply_settings)
        self.services = Services(
            screens=self.screens,
            held=self.held,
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
                events = self.window.events(0 if self.kernels.ready else _REST_WHILE_COMPILING)
                now = perf_counter()
                self.frame(now - last, events)
                self.window.show()
                last = now
        except (BadInputError, RunError):
            raise
        except Exception as error:
            raise report_crash(error, self.capture.history) from error
        finally:
            self.window.hide()  # An export may take a while yet.
            self.finish()

    def finish(self) -> None:
        if bottom := next(iter(self.screens), None):
            self.screens.close(bottom)
        self.kernels.stop()
        self.writer.finish()
        self.capture.finish()

    def frame(self, seconds: float, events: Iterable[pygame.Event] = ()) -> None:
        began = perf_counter()
        if self.ui.surface is not self.surface:
            self.ui.resize(self.surface)
        for event in self._shortcuts.read(events):
            if self.ui.zones.stale and event.type != pygame.MOUSEMOTION:
                self._draw()  # Two clicks in one frame: the second meets what the first left.
            if top := self.screens.top:
                self._handle(event, top)
        while not self.writer.messages.empty():
            self.notices.say(self.writer.messages.get(), trouble=True)
        self.kernels.check()
        self._reload(seconds)
        self.capture.update()
        self.notices.update(seconds)
        for screen in list(self.screens)[:-1]:
            if screen in self.screens:  # One below it may have just closed it.
                screen.update_behind(seconds)
        if top := self.screens.top:
            top.update(seconds)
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
                [_("Not reloaded; the last good data stays."), *str(faults).splitlines()[:3]]
            )
            return
        if content:
            self.services.content, self.notices.standing = content, ""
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
            self.held.let_go()
            top.lose_focus()
        elif keys.is_alt_enter(event):
            self._anywhere("fullscreen")
        elif not self._control_takes(event, top):
            action = ""
            if (code := keys.pressed(event)) is not None and not top.wants_raw_keys:
                self.held.codes.add(code)
                action = self.profile.settings.action_of(code)
                is_menu_key = event.type == pygame.KEYDOWN and not top.steers
                if is_menu_key and self.ui.zones.handle_key(event):
                    return
                if top.overrides(action) or self._anywhere(action):
                    return
            if self.screens.top is top:
                top.handle(event, action)

    def _control_takes(self, event: pygame.Event, top: Screen) -> bool:
        """Controls work by the left and the right button, whatever those are bound to."""
        own_buttons = (keys.LEFT_BUTTON,) if top.wants_raw_keys else (keys.LEFT_BUTTON, keys.RIGHT_BUTTON)
        if event.type == pygame.MOUSEBUTTONDOWN and keys.pressed(event) not in (None, *own_buttons):
            return False
        return self.ui.entry.handle(event) or self.ui.zones.handle_pointer(event)

    def _anywhere(self, action: str) -> bool:
        """The keys that work on every screen."""
        if action in LAYERS:
            self.services.toggle_layer(action)
        elif action == "timings":
            self.timings.shown = not self.timings.shown
        elif action == "record":
            self.capture.toggle_recording()
        elif action == "clip":
            self.capture.clip()
        elif action == "screenshot":
            self._draw(bare=True)
            self.capture.screenshot(self.surface)
        elif action == "fullscreen":
            self.profile.change_settings(fullscreen=not self.profile.settings.fullscreen)
        else:
            return False
        return True

    def _draw(self, bare: bool = False) -> None:
        """A `bare` picture has no notices on it."""
        self.screens.draw()
        if bare:
            return
        self.capture.draw(self.ui.paint, self.profile.settings.key_name("record"))
        self.timings.draw(self.surface)
        self.notices.draw(self.surface)
        if self.ui.entry.field_id:
            self.window.place_input_method(self.ui.entry.rect)
        self.window.set_crosshair(self.ui.aiming and not self.ui.zones.at_pointer())

    def _apply_settings(self, settings: Settings) -> None:
        if settings.language in LANGUAGES and not self._keep_language:
            set_language(settings.language)
        self.sound.volume = settings.volume
        self.window.most_height = settings.most_height
        try:
            self.window.set_fullscreen(settings.fullscreen)
        except pygame.error as error:
            self.notices.say(_("Fullscreen is not available here: {cause}").format(cause=error), trouble=True)
