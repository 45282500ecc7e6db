"""Opens the mixer and reads sound and music files."""

import os
import struct
from functools import partial
from pathlib import Path

import pygame

from game import limits
from game.errors import BadInputError
from game.i18n import _

RATE = 44_100
_SIGNATURES = (b"RIFF", b"RIFX", b"RF64", b"OggS")
# An Ogg page's header: "OggS", a version, flags, the frames so far, three fields, and the count of segments.
_PAGE = struct.Struct("<4sBBq12xB")
_PAGE_START = b"OggS\0"
_LAST_PAGE, _OPUS_RATE = 4, 48_000


def open_mixer() -> None:
    """Opens the audio device. With none, it opens SDL's silent driver, so that files can still be checked."""
    start = partial(pygame.mixer.init, RATE, -16, 2, 512, allowedchanges=0)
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


def check_music(path: Path) -> float:
    """Returns the seconds that a piece lasts, or raises `BadInputError` if it cannot be streamed."""
    try:
        open_mixer()
        data = path.read_bytes()
        if not data.startswith(b"OggS"):
            raise BadInputError(_("is damaged, or is not the {kind} that its name says").format(kind="OGG"))
        seconds = _ogg_seconds(data)
        with path.open("rb") as file:
            pygame.mixer.music.get_metadata(file)  # With the hint "ogg", SDL would take only Vorbis.
    except (pygame.error, OSError) as error:
        raise BadInputError(_why_unplayable(path, error)) from None
    if not 1 <= seconds <= limits.MUSIC_SECONDS:
        message = _("lasts {seconds:.1f} s, but should last from 1 to {most} s")
        raise BadInputError(message.format(seconds=seconds, most=limits.MUSIC_SECONDS))
    return seconds


def _ogg_seconds(data: bytes) -> float:
    """Reads the rate from the first page, and the length from the last."""
    frames, header = _ogg_frames(data), _PAGE.size + data[_PAGE.size - 1]
    rate = int.from_bytes(data[header + 12 : header + 16], "little")
    if data.startswith(b"OpusHead", header):
        rate = _OPUS_RATE
    elif not (data.startswith(b"\x01vorbis", header) and rate):
        raise BadInputError(_("should hold Vorbis or Opus audio"))
    return frames / rate


def _ogg_frames(data: bytes) -> int:
    """Checks that each page begins where the one before ends, up to the last. A tag may follow that."""
    end = flags = frames = 0
    while data.startswith(_PAGE_START, end) and end + _PAGE.size <= len(data):
        _signature, _version, flags, frames, segments = _PAGE.unpack_from(data, end)
        body = end + _PAGE.size + segments
        end = body + sum(data[body - segments : body])
    if flags & _LAST_PAGE and end <= len(data):
        return frames
    if data.find(_PAGE_START, end + 1) >= 0:
        raise BadInputError(_("is damaged near byte {place:,}").format(place=end))
    raise BadInputError(_("is cut off before its end"))
