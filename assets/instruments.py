"""The instruments of the music. Each takes a MIDI pitch and a length, and returns one mono note."""

from collections.abc import Callable, Iterable
from functools import cache

import numpy as np
from synthesis import RATE, Signal, hertz, mix, noise, tone

Instrument = Callable[[int, float], Signal]

_HIGHEST_PARTIAL = 9_000  # Hz. The range above is left to the effects.


def _times(seconds: float) -> Signal:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def _gate(t: Signal, attack: float, release: float) -> Signal:
    """Rises smoothly from zero, and falls to zero at the last sample."""
    ramps = np.clip(t / attack, 0, 1) * np.clip((t[-1] - t) / release, 0, 1)
    return np.asarray(np.sin(ramps * np.pi / 2) ** 2)


def _struck(pitch: int, seconds: float, partials: Iterable[tuple[float, float, float]]) -> Signal:
    """Each partial is a frequency ratio, an amplitude, and the seconds in which it falls by a factor of e."""
    t, hz = _times(seconds), hertz(pitch)
    out = np.zeros(len(t))
    for ratio, gain, life in partials:
        if ratio * hz < _HIGHEST_PARTIAL:
            out += gain * np.sin(2 * np.pi * ratio * hz * t) * np.exp(-t / life)
    return out * _gate(t, 0.004, min(0.25, seconds / 3))


def _phase(t: Signal, hz: float, vibrato_cents: float, vibrato_hz: float = 5.2) -> Signal:
    """The vibrato grows during the note, as a player's does."""
    cents = vibrato_cents * np.clip((t - 0.18) / 0.4, 0, 1) * np.sin(2 * np.pi * vibrato_hz * t)
    return np.asarray(2 * np.pi * np.cumsum(hz * 2 ** (cents / 1200)) / RATE)


@cache
def harp(pitch: int, seconds: float) -> Signal:
    """A string plucked a fifth of the way along. It rings on after the written length."""
    partials = ((n, np.sin(n * np.pi / 5) / n**1.5 / 0.6, 0.6 / n**0.8) for n in range(1, 10))
    return _struck(pitch, seconds + 1.2, partials)


@cache
def pizzicato(pitch: int, seconds: float) -> Signal:
    return _struck(pitch, seconds + 0.15, ((n, 1 / n**1.3, 0.14 / n**0.6) for n in range(1, 9)))


@cache
def music_box(pitch: int, seconds: float) -> Signal:
    return _struck(pitch, seconds + 1.4, ((1, 1, 0.65), (2, 0.2, 0.4), (4, 0.12, 0.12), (6.27, 0.04, 0.03)))


@cache
def marimba(pitch: int, seconds: float) -> Signal:
    return _struck(pitch, seconds + 0.4, ((1, 1, 0.2), (4, 0.22, 0.05), (10, 0.04, 0.015)))


@cache
def bass(pitch: int, seconds: float) -> Signal:
    """Its overtones are strong, so that a laptop's speakers still carry the line."""
    gains = (1, 0.7, 0.45, 0.25, 0.15, 0.08, 0.05)
    return _struck(pitch, seconds + 0.05, ((n, gain, 0.8 / n**0.7) for n, gain in enumerate(gains, 1)))


@cache
def flute(pitch: int, seconds: float) -> Signal:
    t, hz = _times(seconds + 0.1), hertz(pitch)
    phase = _phase(t, hz, 11)
    body = np.sin(phase) + 0.22 * np.sin(2 * phase) + 0.09 * np.sin(3 * phase) + 0.02 * np.sin(4 * phase)
    breath = 0.05 * noise(hz, 4 * hz, seconds + 0.1, 0.03, 3)
    return np.asarray((body * (1 - 0.25 * t / t[-1]) + breath) * _gate(t, 0.06, 0.16))


@cache
def horn(pitch: int, seconds: float) -> Signal:
    """As on real brass, the tone is brightest just after the attack."""
    t, hz = _times(seconds + 0.06), hertz(pitch)
    phase, brightness = _phase(t, hz, 7), (1 - np.exp(-t / 0.04)) * (0.62 + 0.18 * np.exp(-t / 0.3))
    out = np.zeros(len(t))
    for n in range(1, min(12, int(_HIGHEST_PARTIAL / hz))):
        out += brightness ** (n - 1) / n**0.5 * np.sin(n * phase + n)
    return out * _gate(t, 0.035, 0.13)


@cache
def strings(pitch: int, seconds: float) -> Signal:
    """Three players, a few cents apart. A note swells slowly, and overlaps the next."""
    t, hz = _times(seconds + 0.45), hertz(pitch)
    out, starts = np.zeros(len(t)), np.random.default_rng(pitch)
    for cents, gain in ((-6, 0.3), (0, 0.6), (6, 0.3)):
        phase = _phase(t, hz * 2 ** (cents / 1200), 4, 4.8 + cents / 10)
        for n in range(1, 9):
            out += gain / n / (1 + (n * hz / 1400) ** 2) * np.sin(n * phase + starts.uniform(0, 2 * np.pi))
    return out * _gate(t, 0.4, 0.6)


@cache
def drum(pitch: int, seconds: float) -> Signal:
    """A large drum. Its skin starts sharp, and settles on the pitch."""
    t = _times(0.5)
    phase = 2 * np.pi * np.cumsum(hertz(pitch) * (1 + 0.9 * np.exp(-t / 0.018))) / RATE
    skin = np.sin(phase) * np.exp(-t / 0.12) + 0.35 * np.sin(2 * phase) * np.exp(-t / 0.06)
    return mix(skin * _gate(t, 0.002, 0.2), 0.25 * noise(150, 1200, 0.06))


@cache
def snare(pitch: int, seconds: float) -> Signal:
    return mix(0.7 * tone(1.2 * hertz(pitch), hertz(pitch), 0.09), 0.6 * noise(700, 4500, 0.17, decay=6))


@cache
def shaker(pitch: int, seconds: float) -> Signal:
    return noise(4500, 8500, 0.07, 0.012)
