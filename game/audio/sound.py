"""Plays the sound for each event."""

from contextlib import suppress
from time import perf_counter

import numpy as np
import pygame

from game.audio.files import open_mixer, read_sound
from game.content.media import Media, MediaFile, shipped_names
from game.errors import BadInputError
from game.sim.core import events as e
from game.sim.core.columns import NOBODY
from game.sim.core.pool import Records
from game.storage import shipped

_BY_EVENT = {
    e.HIT: "hit", e.BOUNCE: "bounce", e.KILL: "kill", e.LEASH_BREAK: "leash_break", e.HEAL: "heal",
    e.BLAST: "blast", e.HURT: "hurt", e.CAST: "cast", e.NO_MANA: "no_mana", e.DASH: "dash",
    e.WINDUP: "windup", e.SLAM: "slam", e.VOLLEY: "enemy_shot", e.LOOT: "buy", e.SHRUG: "bounce",
    e.GROW: "grow", e.BLOCK: "block", e.FLAG_TAKEN: "flag_taken", e.FLAG_DROPPED: "flag_dropped",
    e.PHASE: "phase", e.REACTION: "reaction", e.REVIVE: "flag_taken",
}  # fmt: skip
# The sounds for a head-on hit and an interception. The "flag" field of the event marks those.
_HEAD_ON_SOUNDS = {e.HIT: "head_on", e.KILL: "intercept"}
# A teammate's events of these types make no sound, or players would think that they were hurt or casting.
_LOCAL_PLAYER_ONLY = (e.HURT, e.NO_MANA, e.CAST, e.DASH)
_GAP, _NO_MANA_GAP = 0.055, 0.6  # Seconds before a sound may repeat. "no_mana" has the longer gap.


def _read(name: str, mod_file: MediaFile | None) -> pygame.mixer.Sound:
    if mod_file:
        with suppress(BadInputError):
            return read_sound(mod_file.path)
    return read_sound(shipped("assets", "sounds", f"{name}.wav"))


def _with_peak(sound: pygame.mixer.Sound) -> tuple[pygame.mixer.Sound, float]:
    samples = np.frombuffer(sound.get_raw(), np.int16)
    return sound, max(int(samples.max(initial=1)), -int(samples.min(initial=0))) / 2**15


class Sound:
    """A sound that is played again restarts. The volume drops when many play, so their sum never clips."""

    def __init__(self) -> None:
        self.volume = 1.0
        self._sounds: dict[str, tuple[pygame.mixer.Sound, float]] = {}
        self._started: dict[str, float] = {}
        self._files: dict[str, MediaFile | None] = {}  # The mod's file for each sound, or None.
        self.use(Media())

    def use(self, media: Media) -> None:
        """Loads the sounds. A mod's sound replaces the game's sound of that name, if it can be played."""
        files = {name: media.files.get(("sounds", name)) for name in shipped_names("sounds")}
        if files == self._files:
            return
        self._files = files
        try:
            open_mixer()
            pygame.mixer.stop()  # Sounds from before the reload would escape the volume limit.
            self._sounds = {name: _with_peak(_read(name, file)) for name, file in files.items()}
            pygame.mixer.set_num_channels(len(self._sounds))  # One for each sound, so none is ever dropped.
        except (pygame.error, NotImplementedError):
            self._sounds = {}  # Without a mixer, the game runs in silence.

    def play_events(self, events: Records, seat: int) -> None:
        """Plays the sounds of one tick's events, as the player in `seat` hears them."""
        if self._sounds and len(events):
            for type_, flag, player in set(events[["type", "flag", "player"]].tolist()):
                if type_ in _LOCAL_PLAYER_ONLY and player not in (seat, NOBODY):
                    continue
                if flag and type_ in _HEAD_ON_SOUNDS:
                    self.play(_HEAD_ON_SOUNDS[type_])
                elif type_ == e.SLAM and player != NOBODY:  # A relic's slam must not sound like a danger.
                    self.play("blast")
                elif type_ in _BY_EVENT:
                    self.play(_BY_EVENT[type_])

    def play(self, name: str) -> None:
        now, gap = perf_counter(), _NO_MANA_GAP if name == "no_mana" else _GAP
        if name not in self._sounds or now - self._started.get(name, -gap) < gap:
            return
        self._started[name] = now
        new, _ = self._sounds[name]
        new.stop()
        playing = [
            (sound, peak) for sound, peak in self._sounds.values() if sound is new or sound.get_num_channels()
        ]
        level = min(self.volume, 1 / sum(peak for _, peak in playing))
        for sound, _ in playing:
            sound.set_volume(level)
        new.play()

    def loudest(self) -> float:
        """Returns the highest level that the sounds now playing could add up to. Above 1 they would clip."""
        return sum(
            sound.get_num_channels() * sound.get_volume() * peak for sound, peak in self._sounds.values()
        )
