"""Turns written notes into a stereo loop. Whatever rings past the end, the hall too, wraps to the start."""

from collections.abc import Iterator, Sequence

import numpy as np
from instruments import Instrument
from synthesis import RATE, Signal, hall_response

_STEPS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
_CHORDS = {"": (0, 4, 7), "m": (0, 3, 7), "sus": (0, 5, 7)}
_ACCENTS = {"X": 1.0, "x": 0.6, "o": 0.3}
_LOWEST_HZ = 35

Note = tuple[float, int, float, float]  # Its first beat, MIDI pitch, length in beats, and strength.


def _split(name: str) -> tuple[int, str]:
    """Returns the semitones above C of the note with which `name` begins, and the rest of the name."""
    shift = {"#": 1, "b": -1}.get(name[1:2], 0)
    return _STEPS[name[0]] + shift, name[1 + abs(shift) :]


def _at_or_above(lowest: int, step: int) -> int:
    return lowest + (step - lowest) % 12


class Track:
    """One file of a piece. Each method plays a part from a bar, counted from 0, and `pan` is from -1 to 1."""

    def __init__(self, tempo: int, beats_in_bar: int, chords: str) -> None:
        """`chords` names one chord for each bar, such as "Dm Bb Asus A"."""
        self._beat, self._beats = 60 / tempo, beats_in_bar
        self._chords = [(root, _CHORDS[kind]) for root, kind in map(_split, chords.split())]
        self._count = round(len(self._chords) * beats_in_bar * self._beat * RATE)
        self._dry, self._to_hall = np.zeros((2, self._count)), np.zeros(self._count)
        self._touch = np.random.default_rng(tempo)

    def melody(
        self, voice: Instrument, bar: int, text: str, gain: float, pan: float, octave: int = 0
    ) -> None:
        """`text` is like "D5:1 A5:3 | -:4": a note or a rest with its beats, and a line between bars."""
        notes: list[Note] = []
        for number, written in enumerate(text.split("|"), bar):
            beat = 0.0
            for name, beats in (word.split(":") for word in written.split()):
                if name != "-":
                    step, register = _split(name)
                    pitch, strength = step + 12 * (int(register) + 1 + octave), 0.85 if beat else 1
                    notes.append((number * self._beats + beat, pitch, float(beats), strength))
                beat += float(beats)
            if beat != self._beats:
                raise ValueError(f"the bar {written!r} has {beat} beats")
        self._play(voice, notes, gain, pan, hall=0.5)

    def chords(
        self, voice: Instrument, bars: range, lowest: int, gain: float, on_beats: Sequence[float] = ()
    ) -> None:
        """Holds each chord, or strikes it `on_beats`. It stays in one octave, so its notes move by step."""
        starts, length = on_beats or (0,), 0.5 if on_beats else self._beats
        for place, pan in enumerate((-0.6, 0.1, 0.6)):
            notes: list[Note] = []
            for bar in bars:
                root, steps = self._chords[bar]
                pitch = sorted(_at_or_above(lowest, root + step) for step in steps)[place]
                notes += [(bar * self._beats + beat, pitch, length, 1) for beat in starts]
            self._play(voice, notes, gain, pan, hall=0.6)

    def figure(
        self,
        voice: Instrument,
        bars: range,
        lowest: int,
        pattern: str,
        gain: float,
        pan: float,
        hall: float = 0.45,
    ) -> None:
        """Breaks each chord. In `pattern`, 0 is its root, 1 and 2 its other notes, and 3 the octave."""
        notes: list[Note] = []
        for bar, beat, length, sign in self._strokes(bars, pattern):
            (root, steps), (octave, place) = self._chords[bar], divmod(int(sign), 3)
            pitch = _at_or_above(lowest, root) + steps[place] + 12 * octave
            notes.append((beat, pitch, length, 0.75 if beat % self._beats else 1))
        self._play(voice, notes, gain, pan, hall)

    def rhythm(
        self, voice: Instrument, bars: range, pitch: int, pattern: str, gain: float, pan: float
    ) -> None:
        """In `pattern`, X, x and o are strokes from strong to weak."""
        notes = [(beat, pitch, 1.0, _ACCENTS[sign]) for _, beat, _, sign in self._strokes(bars, pattern)]
        self._play(voice, notes, gain, pan, hall=0.2)

    def render(self, hall_seconds: float) -> Signal:
        """Returns frames of left and right. A product of spectra is a circular convolution, so it loops."""
        halls = np.array([np.fft.rfft(hall_response(hall_seconds, seed), self._count) for seed in (1, 2)])
        spectra = np.fft.rfft(self._dry) + halls * np.fft.rfft(self._to_hall)
        hz = np.fft.rfftfreq(self._count, 1 / RATE)
        return np.asarray(np.fft.irfft(spectra * hz**4 / (hz**4 + _LOWEST_HZ**4), self._count).T)

    def _strokes(self, bars: range, pattern: str) -> Iterator[tuple[int, float, float, str]]:
        """A pattern fills a bar. A dash holds the stroke before it, and a dot is a rest."""
        step = self._beats / len(pattern)
        for bar in bars:
            for place, sign in enumerate(pattern):
                if sign not in ".-":
                    rest = pattern[place + 1 :]
                    held = 1 + len(rest) - len(rest.lstrip("-"))
                    yield bar, bar * self._beats + place * step, held * step, sign

    def _play(self, voice: Instrument, notes: Sequence[Note], gain: float, pan: float, hall: float) -> None:
        angle = (pan + 1) * np.pi / 4
        for beat, pitch, beats, strength in notes:
            # No player is exact: each note is a few milliseconds late, and a little louder or softer.
            start = round((beat * self._beat + self._touch.uniform(0.002, 0.008)) * RATE)
            note = voice(pitch, beats * self._beat) * gain * strength * self._touch.uniform(0.88, 1.08)
            places = (start + np.arange(len(note))) % self._count
            self._dry[0, places] += np.cos(angle) * note
            self._dry[1, places] += np.sin(angle) * note
            self._to_hall[places] += hall * 0.7 * note
