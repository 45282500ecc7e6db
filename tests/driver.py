"""Drives the real `App` with real input events."""

import os
from contextlib import nullcontext
from functools import cache
from unittest.mock import patch

import pygame

from game.i18n import set_language
from game.ui.shell.app import App
from game.ui.shell.window import Window
from tests.scenes import CONTENT

SIZE = (1280, 720)
window = cache(lambda: Window(SIZE))


def key_event(type_, name, mod=0):
    key = getattr(pygame, f"K_{name.lower() if len(name) == 1 else name.upper()}")
    scancode = getattr(pygame, f"KSCAN_{name.upper()}")
    return pygame.Event(type_, key=key, scancode=scancode, mod=mod, unicode="")


class Driver:
    def __init__(self, content=CONTENT, data=None, size=SIZE, language="en"):
        self.app = App(window(), content, [data] if data else [])
        window().resize(size)
        self.services = self.app.services
        self.is_hasty = False  # If True, presses do not wait until a new screen accepts them.
        self.action_seconds = 0  # The time that passes in the frame of each press or move.
        set_language(language)

    @property
    def top(self):
        return self.app.screens.top

    def open(self, screen, *arguments):
        self.app.screens.open(screen(self.services, *arguments))
        self.app.frame(0)
        return self.top

    def send(self, type_, **attributes):
        self._act(pygame.Event(type_, attributes))

    def _act(self, *events):
        """Like a player, looks at the screen for a second first. That time passes only for the guard."""
        for _ in range(0 if self.is_hasty else 10):
            self.app.screens.guard.update(0.1)
        self.app.frame(self.action_seconds, events)

    def ticks(self, count):
        """Runs up to 12 ticks in each frame. Drawing takes most of the time, so only the last is drawn."""
        frames = [min(12, count - done) / 60 for done in range(0, count, 12)]
        with self.unseen():
            for seconds in frames[:-1]:
                self.app.frame(seconds)
        for seconds in frames[-1:]:
            self.app.frame(seconds)

    def unseen(self):
        """In this context, frames draw no screen. With SPELLFORGE_SOAK they still do."""
        if os.environ.get("SPELLFORGE_SOAK"):
            return nullcontext()
        return patch.object(self.app.screens, "draw", lambda mark=None: None)

    def hold(self, name, type_=pygame.KEYDOWN, mod=0):
        self._act(key_event(type_, name, mod))

    def release(self, name):
        self.hold(name, pygame.KEYUP)

    def press(self, *names, mod=0):
        for name in names:
            self._act(key_event(pygame.KEYDOWN, name, mod), key_event(pygame.KEYUP, name))

    def ids(self):
        return [zone.id for zone in self.app.ui.zones.all]

    def zone(self, id_):
        assert id_ in self.ids(), self.ids()
        return next(zone for zone in self.app.ui.zones.all if zone.id == id_)

    def place(self, target):
        """A target is a zone's id, or a point in the stage's real pixels."""
        if not isinstance(target, str):
            return target
        return self.app.ui.paint.to_pixels(self.zone(target).rect.center)

    def point(self, target):
        self._use_mouse(target)

    def mouse_down(self, target, button=1):
        self._use_mouse(target, button, pygame.MOUSEBUTTONDOWN)

    def _use_mouse(self, target, button=1, *types):
        """Moves the pointer and sends the button's events, all in one frame, because frames are slow."""
        pos = self.place(target)
        motion = pygame.Event(pygame.MOUSEMOTION, pos=pos, rel=(0, 0), buttons=(0, 0, 0))
        self._act(motion, *(pygame.Event(type_, pos=pos, button=button) for type_ in types))

    def mouse_up(self, button=1):
        self.send(pygame.MOUSEBUTTONUP, pos=self.app.ui.zones.pixel, button=button)

    def click(self, *targets, button=1):
        for target in targets:
            self._use_mouse(target, button, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)

    def drag(self, start, end):
        self.mouse_down(start)
        self.point(end)
        self.mouse_up()

    def type_in(self, field, text):
        self.click(field)
        self.press("backspace")
        self.send(pygame.TEXTINPUT, text=text)
        self.press("return")

    def on_screen(self, live, x, y):
        return tuple(
            round(value) for value in live.view.camera.lens(self.app.ui.surface.size).to_screen(x, y)
        )

    def notices(self):
        return " ".join(
            [self.app.notices.lasting_error, *(notice.words for notice in self.app.notices.shown)]
        )
