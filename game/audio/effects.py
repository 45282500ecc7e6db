"""Plays the effects, and keeps a crowd of them from becoming a roar.

An effect is either part of the crowd, such as a hit, or a signal that a player must not miss. Signals have
channels of their own, and take their share of the level first. The crowd gets what is left.
"""

from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from math import cos, exp, inf, pi
from random import Random
from typing import NamedTuple

import numpy as np
import pygame

from game.audio.files import RATE, read_sound
from game.audio.music import LAYERS, MUSIC_PEAK
from game.content.media import Media, MediaFile, shipped_names
from game.errors import BadInputError
from game.storage import shipped


class Rank(Enum):
    CROWD = auto()
    SIGNAL = auto()
    MOMENT = auto()  # A signal for which the music and the crowd step back.


class Rule(NamedTuple):
    rank: Rank = Rank.CROWD
    gap: float = 0.07  # Seconds before the effect may start again.
    pitches: tuple[float, ...] = (-1.5, -0.75, 0, 0.75, 1.5)  # In semitones. Each start takes another.
    climbs: bool = False  # If True, quick repeats go up through the pitches in order.


OUTCOMES = ("wave_clear", "victory", "defeat", "ending")
_IN_TUNE = (0.0,)
_TUNE, _MOMENT = Rule(Rank.SIGNAL, pitches=_IN_TUNE), Rule(Rank.MOMENT, 0.15, _IN_TUNE)
_RULES = {
    "cast": Rule(gap=0.09), "kill": Rule(gap=0.09), "blast": Rule(gap=0.16), "beam": Rule(gap=0.1),
    "bounce": Rule(gap=0.15), "ricochet": Rule(gap=0.2), "block": Rule(gap=0.12), "reaction": Rule(gap=0.2),
    "heal": Rule(gap=0.5, pitches=_IN_TUNE),
    "gold": Rule(gap=0.06, pitches=(-5, -2, 0, 3, 5, 7), climbs=True),
    "hurt": Rule(Rank.SIGNAL), "windup": Rule(Rank.SIGNAL, 0.15), "enemy_shot": Rule(Rank.SIGNAL, 0.12),
    "slam": Rule(Rank.SIGNAL, 0.15), "leash_break": Rule(Rank.SIGNAL, 0.15),
    "no_mana": Rule(Rank.SIGNAL, 0.6, _IN_TUNE),
    **dict.fromkeys(("grow", "flag_taken", "flag_dropped", "wave_start"), _TUNE),
    **dict.fromkeys(("click", "buy", "refuse", "relic"), _TUNE),
    **dict.fromkeys(("intercept", "boss_entrance", "phase", "boss_death"), _MOMENT),
    **dict.fromkeys(OUTCOMES, _MOMENT),
}  # fmt: skip
_SIGNALS = [name for name, rule in _RULES.items() if rule.rank != Rank.CROWD]
_BY_ELEMENT = ("cast", "hit", "blast")
_CROWD_VOICES = 10
# Shares of full scale, for the sum of the peaks that are still to come.
_ALL_PEAK, _SIGNAL_PEAK, _CROWD_PEAK = 1 - MUSIC_PEAK, 0.73, 0.6
_BESIDE_A_MOMENT = 0.22  # What the other signals keep.
_WIDTH = 0.7  # How far the edge of the view is panned. At 1, one ear would hear nothing.
_TIRING, _REST = 0.09, 0.6  # Each repeat makes a crowd's effect quieter, and it recovers in these seconds.
_STREAK = 1.2  # After a pause of this many seconds, a climbing effect starts again from its lowest pitch.
_MOMENT_CROWD, _WARNING_CROWD = 0.35, 0.55  # The gain of a crowd's effect that starts during one of those.
_WARNINGS = ("windup", "hurt", "leash_break")
_MOMENT_SHARE = 0.55  # A moment is this share of its effect. The rest is the hall's echo.
_BLOCK = RATE // 100  # Frames in one step of a clip's envelope.
_LATENCY = 0.06  # The device may be this many seconds behind the game's clock.


def family_of(name: str) -> str:
    """Returns "hit" for "hit_fire". Any name without an element is its own family."""
    first = name.partition("_")[0]
    return first if first in _BY_ELEMENT else name


class Clip:
    """An effect at one pitch."""

    def __init__(self, sound: pygame.mixer.Sound, semitones: float) -> None:
        frames = np.frombuffer(sound.get_raw(), np.int16).reshape(-1, 2)
        if semitones:
            known, wanted = np.arange(len(frames)), np.arange(0, len(frames), 2 ** (semitones / 12))
            frames = np.column_stack([np.interp(wanted, known, side) for side in frames.T]).astype(np.int16)
        self.sound = pygame.mixer.Sound(buffer=frames.tobytes())
        self.seconds = len(frames) / RATE
        levels = np.abs(frames.ravel().astype(np.int32))
        peaks = np.maximum.reduceat(levels, np.arange(0, len(levels), 2 * _BLOCK)) / 2**15
        self._peaks: list[float] = np.maximum.accumulate(peaks[::-1])[::-1].tolist()

    def peak_after(self, seconds: float) -> float:
        block = int(max(seconds, 0) * RATE / _BLOCK)
        return self._peaks[block] if block < len(self._peaks) else 0.0


@dataclass
class Voice:
    """An effect that is playing."""

    name: str
    clip: Clip
    rank: Rank
    started: float
    gain: float

    def peak(self, now: float) -> float:
        return self.gain * self.clip.peak_after(now - self.started - _LATENCY)


class Effects:
    """Each signal has a channel to itself, so nothing else can cut it off. The crowd shares the others."""

    def __init__(self) -> None:
        self.volume = 1.0
        self.voices: dict[int, Voice] = {}  # By channel.
        self._now = 0.0
        self._random = Random(0)
        self._files: dict[str, MediaFile | None] = {}  # The mod's file for each effect, or None.
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        self._clips: dict[tuple[str, float], Clip] = {}
        self._last: dict[str, tuple[float, float, float]] = {}  # By family: its start, pitch and tiredness.
        first_crowd = len(LAYERS) + len(_SIGNALS)
        self._crowd_channels = range(first_crowd, first_crowd + _CROWD_VOICES)
        pygame.mixer.set_num_channels(self._crowd_channels.stop)

    def use(self, media: Media) -> None:
        """A mod's sound replaces the game's of that name. Its "hit" also replaces "hit_fire" and the like."""
        files = {
            name: media.files.get(("sounds", name)) or media.files.get(("sounds", family_of(name)))
            for name in shipped_names("sounds")
        }
        if files != self._files:
            self._files, self._sounds, self._clips = files, {}, {}
            for name, file in files.items():
                if file:
                    with suppress(BadInputError):
                        self._sounds[name] = read_sound(file.path)

    def clip(self, name: str, semitones: float = 0) -> Clip:
        if (name, semitones) not in self._clips:
            if name not in self._sounds:
                self._sounds[name] = read_sound(shipped("assets", "sounds", f"{name}.wav"))
            self._clips[name, semitones] = Clip(self._sounds[name], semitones)
        return self._clips[name, semitones]

    def update(self, seconds: float) -> None:
        self._now += seconds
        self.voices = {channel: voice for channel, voice in self.voices.items() if voice.peak(self._now)}
        if any(voice.gain < 1 for voice in self.voices.values() if voice.rank != Rank.CROWD):
            self._limit()  # A signal that was held down comes up as the others die away.

    @property
    def is_a_moment(self) -> bool:
        return any(
            voice.rank == Rank.MOMENT and self._now - voice.started < _MOMENT_SHARE * voice.clip.seconds
            for voice in self.voices.values()
        )

    def play(self, name: str, side: float = 0.0, gain: float = 1.0) -> None:
        """`side` is from -1 for left to 1 for right. Only the crowd is made quieter by `gain`."""
        family = family_of(name)
        rule = _RULES.get(family, Rule())
        started, last_pitch, tiredness = self._last.get(family, (-inf, inf, 0.0))
        if self._now - started < rule.gap:
            return
        others = [each for each in rule.pitches if each != last_pitch] or rule.pitches
        if rule.climbs:
            floor = last_pitch if self._now - started < _STREAK else inf
            pitch = next((each for each in others if each > floor), rule.pitches[0])
        else:
            pitch = self._random.choice(others)
        tiredness *= exp((started - self._now) / _REST)
        self._last[family] = (self._now, pitch, tiredness + _TIRING)
        clip = self.clip(name, pitch)
        if rule.rank == Rank.CROWD:
            gain *= self._crowd_gain() / (1 + tiredness)
            channel = min(self._crowd_channels, key=lambda each: self._claim_on(each, clip))
        else:
            gain, channel = 1.0, len(LAYERS) + _SIGNALS.index(name)
        output = pygame.mixer.Channel(channel)
        output.stop()
        self.voices[channel] = Voice(name, clip, rule.rank, self._now, gain)
        self._limit()
        output.play(clip.sound)
        far = cos(abs(side) * _WIDTH * pi / 2) * (1 - abs(side) * _WIDTH / 2)
        output.set_volume(*((far, 1.0) if side > 0 else (1.0, far)))

    def loudest(self) -> float:
        """Returns the highest level that the effects now playing could add up to."""
        return sum(
            voice.clip.sound.get_volume() * voice.clip.peak_after(self._now - voice.started - _LATENCY)
            for voice in self.voices.values()
        )

    def _crowd_gain(self) -> float:
        if self.is_a_moment:
            return _MOMENT_CROWD
        return _WARNING_CROWD if any(voice.name in _WARNINGS for voice in self.voices.values()) else 1.0

    def _claim_on(self, channel: int, clip: Clip) -> float:
        """The channel with the lowest claim is taken. A clip has one volume, so it replaces itself."""
        if voice := self.voices.get(channel):
            return -1.0 if voice.clip is clip else voice.peak(self._now)
        return 0.0

    def _limit(self) -> None:
        """Turns voices down until their peaks fit. The crowd is never turned up again, so it cannot pump."""
        crowd, signals, moments = ([each for each in self.voices.values() if each.rank == r] for r in Rank)
        for voice in (*signals, *moments):
            voice.gain = 1.0  # Otherwise a stream of warnings would wear down the older ones.
        room = min(sum(voice.peak(self._now) for voice in signals), _BESIDE_A_MOMENT)
        taken = self._fit(moments, _SIGNAL_PEAK - room)
        left = _ALL_PEAK - taken - self._fit(signals, _SIGNAL_PEAK - taken)
        self._fit(crowd, min(left, _CROWD_PEAK))
        for voice in self.voices.values():
            voice.clip.sound.set_volume(voice.gain * self.volume)

    def _fit(self, voices: list[Voice], most: float) -> float:
        """Returns the sum of the peaks afterwards."""
        total = sum(voice.peak(self._now) for voice in voices)
        if total > most:
            for voice in voices:
                voice.gain *= most / total
        return min(total, most)
