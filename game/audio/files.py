"""Opens the mixer and reads sound files."""

import os
from functools import partial
from pathlib import Path

import pygame

from game import limits
from game.errors import BadInputError
from game.i18n import _

_SIGNATURES = (b"RIFF", b"RIFX", b"RF64", b"OggS")


def open_mixer() -> None:
    """Opens the audio device. With none, it opens SDL's silent driver, so that files can still be checked."""
    start = partial(pygame.mixer.init, 44100, -16, 2, 512, allowedchanges=0)
    try:
        start()
    except pygame.error:
        chosen = os.environ.get("SDL_AUDIODRIVER")
        os.environ["SDL_AUDIODRIVER"] = "dummy"
        try:
            start()
        finally:
            del os.environ["SDL_AUDIODRIVER"]
            os.environ.update({"SDL_AUDIODRIVER": chosen} if chosen else {})


def _why_unplayable(path: Path, error: Exception) -> str:
    try:
        with path.open("rb") as file:
            is_a_sound = file.read(4) in _SIGNATURES
    except OSError as unreadable:
        return _("cannot be read: {cause}").format(cause=unreadable.strerror)
    if is_a_sound:
        return _("cannot be played: {cause}").format(cause=error)
    return _("is damaged, or is not the {kind} that its name says").format(kind=path.suffix[1:].upper())


def read_sound(path: Path) -> pygame.mixer.Sound:
    """Raises `BadInputError` with the cause if SDL cannot play the file, or if it is empty or too long."""
    try:
        open_mixer()
        with path.open("rb") as file:  # pygame cannot open a path that is not UTF-8.
            sound = pygame.mixer.Sound(file=file)
    except (pygame.error, OSError) as error:
        raise BadInputError(_why_unplayable(path, error)) from None
    if not 0 < sound.get_length() <= limits.SOUND_SECONDS:
        raise BadInputError(
            _("should last more than 0 s, and at most {most} s").format(most=limits.SOUND_SECONDS)
        )
    return sound
