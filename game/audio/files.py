"""Opens the mixer and reads sound files."""

from pathlib import Path

import pygame

from game import limits
from game.errors import BadInputError
from game.i18n import _


def open_mixer() -> None:
    pygame.mixer.init(44100, -16, 2, 512, allowedchanges=0)


def read_sound(path: Path) -> pygame.mixer.Sound:
    """Raises `BadInputError` with the cause if the file is damaged, empty or too long."""
    try:
        sound = pygame.mixer.Sound(path)
    except (pygame.error, OSError):
        kind = path.suffix[1:].upper()
        raise BadInputError(
            _("is damaged, or is not the {kind} that its name says").format(kind=kind)
        ) from None
    if not 0 < sound.get_length() <= limits.SOUND_SECONDS:
        raise BadInputError(
            _("should last more than 0 s, and at most {most} s").format(most=limits.SOUND_SECONDS)
        )
    return sound
