"""Reads gamepads through SDL's controller API, which gives every known pad the same layout.

Buttons, triggers and the four directions of each stick all become `keys.PAD_DOWN` and `keys.PAD_UP` events,
so the rest of the interface treats them like keys. Any pad may be plugged in or out at any time, and the
one that was used last counts.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from math import dist, hypot

import pygame
from pygame._sdl2 import controller

from game.ui.kit import prompts
from game.ui.kit.keys import PAD_DOWN, PAD_UP, Pad

Tilt = tuple[float, float]
UNPLUGGED = pygame.event.custom_type()  # The pad that was in use is gone.

_FULL_AXIS = 32767
# A trigger or a direction goes down beyond the first share, and up below the second, so it never flickers.
_TRIGGER_SHARES, _DIRECTION_SHARES = (0.3, 0.2), (0.55, 0.35)
_POINTER_SLACK = 12  # In pixels. A mouse that is only bumped does not take over from the pad.
_BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: Pad.A,
    pygame.CONTROLLER_BUTTON_B: Pad.B,
    pygame.CONTROLLER_BUTTON_X: Pad.X,
    pygame.CONTROLLER_BUTTON_Y: Pad.Y,
    pygame.CONTROLLER_BUTTON_BACK: Pad.BACK,
    pygame.CONTROLLER_BUTTON_START: Pad.START,
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: Pad.LB,
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: Pad.RB,
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: Pad.LEFT,
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: Pad.RIGHT,
    pygame.CONTROLLER_BUTTON_DPAD_UP: Pad.UP,
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: Pad.DOWN,
}
_TRIGGERS = {pygame.CONTROLLER_AXIS_TRIGGERLEFT: Pad.LT, pygame.CONTROLLER_AXIS_TRIGGERRIGHT: Pad.RT}
_PAD_INPUT = (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP, pygame.CONTROLLERAXISMOTION)
_RAW_INPUT = (pygame.JOYAXISMOTION, pygame.JOYHATMOTION, pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP)


class Stick:
    def __init__(self, axes: tuple[int, int], directions: tuple[Pad, Pad, Pad, Pad]) -> None:
        """`directions` are the codes for left, right, up and down."""
        self.axes, self._directions = axes, directions
        self.dead_zone = 0.0
        self.raw: Tilt = (0.0, 0.0)

    @property
    def tilt(self) -> Tilt | None:
        """Is None inside the dead zone. The zone is round, so it never bends a direction toward an axis."""
        return self.raw if hypot(*self.raw) > self.dead_zone else None

    def direction(self, down: set[Pad]) -> set[Pad]:
        """Returns the one direction that the stick is pushed in, if any. `down` holds the earlier one."""
        x, y = self.tilt or (0.0, 0.0)
        shares = dict(zip(self._directions, (-x, x, -y, y), strict=True))
        press, release = _DIRECTION_SHARES
        held = {code for code in down if shares.get(code, 0) > release}
        strongest = max(shares, key=shares.__getitem__)
        return held or ({strongest} if shares[strongest] > press else set())


class Gamepad:
    """All connected pads, as one."""

    def __init__(self) -> None:
        self.left = Stick(
            (pygame.CONTROLLER_AXIS_LEFTX, pygame.CONTROLLER_AXIS_LEFTY),
            (Pad.MOVE_LEFT, Pad.MOVE_RIGHT, Pad.MOVE_UP, Pad.MOVE_DOWN),
        )
        self.right = Stick(
            (pygame.CONTROLLER_AXIS_RIGHTX, pygame.CONTROLLER_AXIS_RIGHTY),
            (Pad.AIM_LEFT, Pad.AIM_RIGHT, Pad.AIM_UP, Pad.AIM_DOWN),
        )
        self._devices: dict[int, controller.Controller] = {}  # By SDL's instance id.
        self._axes: dict[int, dict[int, float]] = {}  # By instance id, and then by axis.
        self._active: int | None = None
        self._buttons: set[Pad] = set()
        self._down: set[Pad] = set()  # The buttons, and the triggers and directions that count as pressed.
        self._pointer: tuple[int, int] | None = None
        prompts.use_keyboard()
        with suppress(pygame.error):  # The game also runs where SDL cannot look for pads.
            controller.init()
            self._open_all()

    @property
    def name(self) -> str:
        """The name of the pad that was used last, or else of any pad. It is "" if there is none."""
        id_ = next(iter(self._devices), None) if self._active is None else self._active
        return "" if id_ is None else self._devices[id_].name or "?"

    def close(self) -> None:
        for id_ in list(self._devices):
            self._close(id_)
        prompts.use_keyboard()

    def read(self, events: Iterable[pygame.Event]) -> Iterator[pygame.Event]:
        """Replaces SDL's events for pads with this module's, and passes on the others."""
        for event in events:
            if event.type == pygame.CONTROLLERDEVICEADDED:
                self._open_all()
            elif event.type == pygame.CONTROLLERDEVICEREMOVED:
                yield from self._remove(event.instance_id)
            elif event.type in _PAD_INPUT:
                if event.instance_id in self._devices:
                    self._note(event)
                    yield from self._changes()
            elif event.type not in _RAW_INPUT and not self._is_bump(event):
                if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION):
                    prompts.use_keyboard()
                yield event

    def _is_bump(self, event: pygame.Event) -> bool:
        if event.type != pygame.MOUSEMOTION:
            return False
        if not prompts.is_for_pad():
            self._pointer = event.pos
            return False
        self._pointer = self._pointer or event.pos
        return dist(event.pos, self._pointer) < _POINTER_SLACK

    def _open_all(self) -> None:
        for index in range(controller.get_count()):
            with suppress(pygame.error):  # It has no known layout, or is already gone again.
                device = controller.Controller(index)
                id_ = device.as_joystick().get_instance_id()
                self._devices[id_] = device
                self._axes.setdefault(id_, {})

    def _close(self, id_: int) -> None:
        del self._axes[id_]
        with suppress(pygame.error):
            self._devices.pop(id_).quit()

    def _remove(self, id_: int) -> Iterator[pygame.Event]:
        if id_ in self._devices:
            self._close(id_)
        if id_ == self._active:
            self._active, self._buttons = None, set()
            yield from self._changes()
            if prompts.is_for_pad():
                prompts.use_keyboard()
                yield pygame.Event(UNPLUGGED)

    def _note(self, event: pygame.Event) -> None:
        """Stores the input. Only a deliberate one makes its pad the active pad: a drifting stick does not."""
        id_ = event.instance_id
        if event.type == pygame.CONTROLLERAXISMOTION:
            axes = self._axes[id_]
            was_pushed = self._is_pushed(axes, event.axis)
            axes[event.axis] = max(event.value / _FULL_AXIS, -1.0)
            if not was_pushed and self._is_pushed(axes, event.axis):
                self._activate(id_)
        elif code := _BUTTONS.get(event.button):
            if event.type == pygame.CONTROLLERBUTTONDOWN:
                self._activate(id_)
                self._buttons.add(code)
            elif id_ == self._active:
                self._buttons.discard(code)

    def _is_pushed(self, axes: dict[int, float], axis: int) -> bool:
        for stick in (self.left, self.right):
            if axis in stick.axes:
                length = hypot(*(axes.get(each, 0.0) for each in stick.axes))
                return length > max(stick.dead_zone, _DIRECTION_SHARES[1])
        return axes.get(axis, 0.0) > _TRIGGER_SHARES[0]

    def _activate(self, id_: int) -> None:
        if id_ != self._active:
            self._active, self._buttons = id_, set()
        prompts.use_pad(self.name)

    def _changes(self) -> Iterator[pygame.Event]:
        axes = {} if self._active is None else self._axes[self._active]
        before, down = self._down, set(self._buttons)
        for stick in (self.left, self.right):
            across, along = stick.axes
            stick.raw = axes.get(across, 0.0), axes.get(along, 0.0)
            down |= stick.direction(before)
        press, release = _TRIGGER_SHARES
        for axis, code in _TRIGGERS.items():
            if axes.get(axis, 0.0) > (release if code in before else press):
                down.add(code)
        self._down = down
        if down - before:
            prompts.use_pad(self.name)
        yield from (pygame.Event(PAD_UP, code=code) for code in sorted(before - down))
        yield from (pygame.Event(PAD_DOWN, code=code) for code in sorted(down - before))
