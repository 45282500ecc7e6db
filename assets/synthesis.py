"""The building blocks of the effects and the music: tones, noise, envelopes and reverberation."""

import numpy as np
from numpy.typing import NDArray

Signal = NDArray[np.float64]

RATE = 44_100
SEED = 7

# Timbres, as (frequency ratio, amplitude) partials.
Timbre = tuple[tuple[float, float], ...]
SINE: Timbre = ((1, 1),)
WARM: Timbre = ((1, 1), (2, 0.35), (3, 0.15))
REED: Timbre = ((1, 1), (3, 0.3), (5, 0.12))
HORN: Timbre = ((1, 1), (2, 0.6), (3, 0.4), (4, 0.2), (5, 0.1))
BELL: Timbre = ((1, 1), (2, 0.3), (3.01, 0.12), (4.2, 0.05))
IRON: Timbre = ((1, 1), (1.51, 0.6), (2.76, 0.4), (4.07, 0.2))
GLASS: Timbre = ((1, 1), (2.32, 0.5), (4.25, 0.2))


def hertz(pitch: float) -> float:
    """The frequency of a MIDI pitch, in equal temperament with A at 440 Hz."""
    return float(440 * 2 ** ((pitch - 69) / 12))


def envelope(seconds: float, attack: float, decay: float) -> Signal:
    """Rise for `attack` seconds, fall by a factor of e**decay overall, and end at zero."""
    t = np.linspace(0, seconds, round(seconds * RATE))
    ramps = np.clip(t / attack, 0, 1) * np.clip((seconds - t) / (0.2 * seconds), 0, 1)
    return np.asarray(np.sin(ramps * np.pi / 2) ** 2 * np.exp(-decay * t / seconds))


def tone(
    start: float, end: float, seconds: float, timbre: Timbre = SINE, attack: float = 0.003, decay: float = 4
) -> Signal:
    """Glide from `start` to `end` Hz. Higher partials die away sooner."""
    phase = 2 * np.pi * np.cumsum(np.geomspace(start, end, round(seconds * RATE))) / RATE
    out = np.zeros(len(phase))
    for ratio, gain in timbre:
        out += gain * np.sin(ratio * phase) * envelope(seconds, attack, decay * ratio**0.4)
    return out


def noise(low: float, high: float, seconds: float, attack: float = 0.002, decay: float = 5) -> Signal:
    """Noise between `low` and `high` Hz, about as loud as a tone."""
    count = round(seconds * RATE)
    hz = np.fft.rfftfreq(count, 1 / RATE)
    band = hz**2 / (hz**2 + low**2) / (1 + (hz / high) ** 4)
    out = np.fft.irfft(np.fft.rfft(np.random.default_rng(SEED).normal(size=count)) * band, count)
    return np.asarray(0.5 * out / out.std() * envelope(seconds, attack, decay))


def mix(*layers: Signal) -> Signal:
    out = np.zeros(max(len(layer) for layer in layers))
    for layer in layers:
        out[: len(layer)] += layer
    return out


def after(seconds: float, signal: Signal) -> Signal:
    return np.concatenate([np.zeros(round(seconds * RATE)), signal])


def notes(pitches: list[int], step: float, seconds: float, timbre: Timbre, attack: float = 0.004) -> Signal:
    """Play MIDI pitches `step` seconds apart, each ringing for `seconds`."""
    tones = (tone(hertz(pitch), hertz(pitch), seconds, timbre, attack) for pitch in pitches)
    return mix(*(after(i * step, each) for i, each in enumerate(tones)))


def echo(signal: Signal) -> Signal:
    """A few early reflections, as in a stone hall."""
    return mix(signal, after(0.071, 0.22 * signal), after(0.163, 0.11 * signal))


def hall_response(seconds: float, seed: int = SEED) -> Signal:
    """A hall's answer to a click, with unit energy. It falls 60 dB in `seconds`, and its treble sooner."""
    count = round(seconds * RATE)
    t, hz = np.arange(count) / RATE, np.fft.rfftfreq(count, 1 / RATE)
    spectrum = np.fft.rfft(np.random.default_rng(seed).normal(size=count)) * hz**2 / (hz**2 + 220**2)
    dark = 1 / (1 + (hz / 1800) ** 2)
    low, high = np.fft.irfft(spectrum * dark, count), np.fft.irfft(spectrum * (1 - dark), count)
    out = low * 1000 ** (-t / seconds) + 0.3 * high * 1000 ** (-2.5 * t / seconds)
    out *= np.clip((t - 0.015) / 0.03, 0, 1)
    return np.asarray(out / np.sqrt(np.sum(out**2)))


def in_hall(signal: Signal, seconds: float = 1.2, wet: float = 0.35) -> Signal:
    count = len(signal) + round(0.5 * seconds * RATE)
    size = 2 * count + round(seconds * RATE)
    tail = np.fft.irfft(np.fft.rfft(signal, size) * np.fft.rfft(hall_response(seconds), size), size)
    return mix(signal, wet * tail[:count] * envelope(count / RATE, 0.001, 0))


def crackle(low: float, high: float, seconds: float, pops: int) -> Signal:
    """Short pops of noise at random times. The later ones are quieter."""
    times = np.random.default_rng(pops).uniform(0, seconds, pops)
    return mix(*(after(at, (1 - at / seconds) * noise(low, high, 0.008 + at / 40, 0.0005)) for at in times))


def saturate(signal: Signal, drive: float) -> Signal:
    """Rounds off the peaks. It adds overtones, which make a low sound audible on small speakers."""
    return np.asarray(np.tanh(drive * signal / np.abs(signal).max()))
