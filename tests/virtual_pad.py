"""A gamepad that SDL itself simulates, so its input takes the same way through SDL as a real pad's."""

import ctypes
from pathlib import Path

import pygame

_AXES, _BUTTONS, _GAME_CONTROLLER = 6, 15, 1
_BUTTON_NAMES = {"lb": "leftshoulder", "rb": "rightshoulder"}
_BUTTON_NAMES |= {way: f"dpad_{way}" for way in ("left", "right", "up", "down")}
_TRIGGERS = {"lt": pygame.CONTROLLER_AXIS_TRIGGERLEFT, "rt": pygame.CONTROLLER_AXIS_TRIGGERRIGHT}


def _sdl():
    """Opens the copy of SDL that pygame's wheel has loaded, on Linux, macOS or Windows."""
    folder = Path(pygame.__file__).parent
    copies = [*folder.parent.glob("pygame*.libs/libSDL2-2*"), *folder.glob(".dylibs/libSDL2-2*")]
    sdl = ctypes.CDLL(str([*copies, folder / "SDL2.dll"][0]))
    sdl.SDL_JoystickFromInstanceID.restype = ctypes.c_void_p
    sdl.SDL_SetHint(b"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", b"1")  # A test's window has no focus.
    return sdl


class VirtualPad:
    """Plugs itself in. After each action, the `Driver`'s game gets SDL's events in one frame."""

    def __init__(self, game):
        self._game, self._sdl = game, _sdl()
        pygame.event.clear()
        index = self._sdl.SDL_JoystickAttachVirtual(_GAME_CONTROLLER, _AXES, _BUTTONS, 0)
        self._id = self._sdl.SDL_JoystickGetDeviceInstanceID(index)
        self._deliver(pygame.event.get())
        self._joystick = ctypes.c_void_p(self._sdl.SDL_JoystickFromInstanceID(self._id))
        assert self._joystick, "the game did not open the pad"
        self._deliver(pygame.event.get())

    def unplug(self):
        for index in reversed(range(self._sdl.SDL_NumJoysticks())):
            if self._sdl.SDL_JoystickGetDeviceInstanceID(index) == self._id:
                self._sdl.SDL_JoystickDetachVirtual(index)
                self._deliver(pygame.event.get())

    def hold(self, name):
        self._deliver(self._set(name, True))

    def release(self, name):
        self._deliver(self._set(name, False))

    def press(self, *names):
        for name in names:
            self._deliver(self._set(name, True) + self._set(name, False))

    def tilt(self, stick, x, y):
        for axis, share in ((f"{stick}x", x), (f"{stick}y", y)):
            number = getattr(pygame, f"CONTROLLER_AXIS_{axis.upper()}")
            self._sdl.SDL_JoystickSetVirtualAxis(self._joystick, number, round(share * 32767))
        self._deliver(pygame.event.get())

    @property
    def focus(self):
        zone = self._game.app.ui.zones.focused()
        return zone and zone.id

    def route_to(self, id_):
        """Returns the shortest series of D-pad presses that takes the focus to that zone."""
        zones = self._game.app.ui.zones
        start = zones.focused()
        found = [(start, ())]
        for zone, route in found:
            if zone.id == id_:
                zones.focus = start.rect.center
                return route
            for name, (dx, dy) in {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}.items():
                zones.move_focus(zone, dx, dy)
                if not (dx and zone.nudge) and all(zones.focused() is not seen for seen, _route in found):
                    found.append((zones.focused(), (*route, name)))
        raise AssertionError(f"the D-pad cannot reach {id_!r} from {start.id!r}")

    def go_to(self, id_):
        presses = [self._set(name, True) + self._set(name, False) for name in self.route_to(id_)]
        self._deliver([event for events in presses for event in events])  # In one frame, which is quicker.
        assert self.focus == id_

    def choose(self, *ids):
        for id_ in ids:
            self.go_to(id_)
            self.press("a")

    def _set(self, name, is_down):
        if name in _TRIGGERS:
            self._sdl.SDL_JoystickSetVirtualAxis(
                self._joystick, _TRIGGERS[name], 32767 if is_down else -32768
            )
        else:
            button = getattr(pygame, f"CONTROLLER_BUTTON_{_BUTTON_NAMES.get(name, name).upper()}")
            self._sdl.SDL_JoystickSetVirtualButton(self._joystick, button, is_down)
        return pygame.event.get()

    def _deliver(self, events):
        self._game._act(
            *(event for event in events if hasattr(event, "instance_id") or hasattr(event, "guid"))
        )
