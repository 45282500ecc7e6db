"""Streams one piece of music at a time, fades between pieces, and adds layers as the danger rises."""

import shutil
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame

from game.audio.files import check_music
from game.content.media import Media, MediaFile
from game.errors import BadInputError
from game.storage import shipped

MUSIC_PEAK = 0.22  # The music's share of full scale. The effects have the rest.
# Each layer, with the danger at which it begins to be heard and the danger at which it is whole.
LAYERS = {"drums": (0.12, 0.35), "lead": (0.42, 0.65)}
_LAYERED = ("fight", "boss")
_FADE_OUT, _FADE_IN = 0.6, 0.9  # Seconds.
_RISE, _FALL = 2.5, 18.0  # Seconds for the whole range of danger. The slow fall bridges a lull.
_DUCKED, _DUCK, _RECOVER = 0.25, 0.08, 1.2  # The gain under a great moment; seconds to get there and back.
_CALM = 0.7  # A mod's piece for a fight has no layers, so it swells with the danger, from this gain.
_LONGEST_STEP = 0.1  # Seconds. A slow frame must not skip a fade.


def _towards(value: float, goal: float, step: float) -> float:
    return min(max(goal, value - step), value + step)


@cache
def _decoded(piece: str, layer: str) -> pygame.mixer.Sound:
    """SDL streams only one file, so layers are kept in memory."""
    with shipped("assets", "music", "layers", f"{piece}_{layer}.ogg").open("rb") as file:
        return pygame.mixer.Sound(file=file)


class Music:
    """The layers play on the mixer's first channels. They are as long as the piece, and loop in step."""

    def __init__(self) -> None:
        self.volume = 1.0
        self.piece = ""  # The piece that is playing, which may be fading out.
        self.danger = 0.0  # It follows the fight's danger slowly.
        self._fade, self._duck = 0.0, 1.0
        self._files: dict[str, MediaFile] = {}  # The mods' pieces.
        self._source: MediaFile | None = None  # The mod's file that `piece` had when it started.
        self._layers: list[pygame.mixer.Sound] = []
        self._undecoded = [(piece, layer) for piece in _LAYERED for layer in LAYERS]
        self._played: dict[MediaFile, float] = {}  # A mod's long piece goes on from where it stopped.
        self._scratch: TemporaryDirectory[str] | None = None

    def use(self, media: Media) -> None:
        self._files = {name: file for (kind, name), file in media.files.items() if kind == "music"}

    def update(self, seconds: float, wanted: str, danger: float, is_ducked: bool) -> None:
        """`wanted` is the name of a piece, or "" for silence."""
        seconds, wanted = min(seconds, _LONGEST_STEP), wanted if self.volume else ""
        if wanted and self._undecoded:
            # Decoding stalls the mixer, so it is done before the first note, one layer in each frame.
            with suppress(pygame.error, OSError):
                _decoded(*self._undecoded.pop())
            return
        is_right = (wanted, self._files.get(wanted)) == (self.piece, self._source)
        if not is_right and not (self.piece and self._fade):
            self.stop()
            self._start(wanted)
            self.danger, is_right = danger, True
        if self._source:
            self._played[self._source] = self._played.get(self._source, 0) + seconds
        self._fade = _towards(self._fade, is_right, seconds / (_FADE_IN if is_right else _FADE_OUT))
        self.danger = _towards(self.danger, danger, seconds / (_RISE if danger > self.danger else _FALL))
        goal, time = (_DUCKED, _DUCK) if is_ducked else (1, _RECOVER)
        self._duck = _towards(self._duck, goal, seconds / time)
        self._set_volumes()

    def stop(self) -> None:
        pygame.mixer.music.unload()
        for layer in self._layers:
            layer.stop()
        if self._scratch:
            self._scratch.cleanup()
        self.piece, self._fade, self._source, self._layers, self._scratch = "", 0.0, None, [], None

    def _start(self, piece: str) -> None:
        self.piece, self._source = piece, self._files.get(piece)
        if not piece:
            return
        with suppress(pygame.error, OSError, UnicodeError):  # A piece that cannot be opened is silence.
            start = 0.0
            if self._source and (length := self._load_copy(self._source.path)):
                start = self._played.get(self._source, 0) % length
            else:
                pygame.mixer.music.load(shipped("assets", "music", f"{piece}.ogg"))
                if piece in _LAYERED:
                    self._layers = [_decoded(piece, layer) for layer in LAYERS]
            self._set_volumes()
            channels = [pygame.mixer.Channel(number) for number in range(len(self._layers))]
            pygame.mixer.music.play(loops=-1, start=start)
            for channel, layer in zip(channels, self._layers, strict=True):
                channel.play(layer, loops=-1)

    def _load_copy(self, path: Path) -> float:
        """Loads a copy of a mod's file, because Windows would not let its author save over an open one.

        Returns its length in seconds, or 0 if it cannot be played.
        """
        try:
            length = check_music(path)
            self._scratch = TemporaryDirectory(prefix="spellforge-", ignore_cleanup_errors=True)
            # The copy has no ending, because SDL takes any ".ogg" for Vorbis, and this may be Opus.
            pygame.mixer.music.load(shutil.copyfile(path, Path(self._scratch.name, "music")))
        except (BadInputError, pygame.error, OSError):
            return 0.0
        return length

    def _set_volumes(self) -> None:
        level = MUSIC_PEAK * self.volume * self._fade * self._duck
        swells = self.piece in _LAYERED and not self._layers
        pygame.mixer.music.set_volume(level * (_CALM + (1 - _CALM) * self.danger if swells else 1))
        for layer, (begins, whole) in zip(self._layers, LAYERS.values(), strict=False):
            layer.set_volume(level * min(max((self.danger - begins) / (whole - begins), 0), 1))
