"""Synthesise the sound effects into assets/sounds. Run: python assets/make_sounds.py"""

import wave
from pathlib import Path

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
    hertz = [440 * 2 ** ((pitch - 69) / 12) for pitch in pitches]
    return mix(*(after(i * step, tone(hz, hz, seconds, timbre, attack)) for i, hz in enumerate(hertz)))


def echo(signal: Signal) -> Signal:
    """A few early reflections, as in a stone hall."""
    return mix(signal, after(0.071, 0.22 * signal), after(0.163, 0.11 * signal))


def sounds() -> dict[str, tuple[float, Signal]]:
    """Each effect with its peak level, which sets the balance between them."""
    anvil = tone(587, 587, 0.6, IRON, decay=6)
    links = mix(*(after(0.022 * i, tone(hz, hz, 0.05, IRON)) for i, hz in enumerate((1250, 1580, 1400))))
    snap = mix(noise(900, 5000, 0.05), tone(830, 810, 0.3, IRON), tone(190, 90, 0.16, WARM))
    fanfare = notes([62, 66, 69, 74, 69, 74], 0.13, 0.4, HORN, 0.015)
    chord = notes([50, 62, 69, 74, 78], 0.015, 1.4, HORN, 0.03)
    lament = notes([69, 65, 64, 62], 0.26, 0.8, WARM, 0.02)
    strike = mix(tone(150, 45, 0.35, WARM), 0.7 * anvil, 0.4 * noise(300, 4000, 0.1))
    rise = notes([69, 74, 78, 81, 86], 0.05, 0.35, BELL)
    ringing = mix(notes([62, 69, 74, 78], 0.01, 0.9, HORN, 0.03), notes([90, 93], 0.08, 0.9, BELL))
    return {
        "cast": (0.24, mix(tone(880, 440, 0.075, WARM, 0.005), 0.15 * noise(1200, 3500, 0.05, 0.005))),
        "hit": (0.32, mix(tone(330, 150, 0.07, WARM), 0.45 * noise(400, 1800, 0.035))),
        "head_on": (0.52, mix(tone(420, 130, 0.085, WARM), 0.6 * tone(1175, 1175, 0.085, BELL))),
        "bounce": (0.2, tone(520, 780, 0.06, BELL)),
        "kill": (0.5, mix(tone(480, 90, 0.2, WARM), 0.5 * noise(300, 2200, 0.16), notes([81], 0, 0.2, SINE))),
        "blast": (0.72, mix(tone(140, 42, 0.4, WARM), noise(50, 600, 0.5), 0.35 * noise(600, 2800, 0.14))),
        "hurt": (0.75, mix(tone(290, 105, 0.28, HORN), tone(308, 98, 0.25, REED), noise(200, 1600, 0.1))),
        "dash": (0.36, mix(noise(500, 2400, 0.2, 0.06, 3), 0.35 * tone(240, 680, 0.18, attack=0.04))),
        "no_mana": (0.26, tone(190, 150, 0.09, WARM, 0.006)),
        "windup": (0.3, mix(tone(220, 494, 0.36, REED, 0.24, 0.3), 0.4 * tone(226, 508, 0.36, WARM, 0.2, 1))),
        "enemy_shot": (0.36, mix(tone(560, 190, 0.15, REED), 0.25 * noise(300, 1300, 0.07))),
        "slam": (0.85, echo(mix(tone(115, 36, 0.45, WARM), noise(40, 380, 0.4), tone(165, 150, 0.2, IRON)))),
        "leash_break": (0.6, mix(0.4 * links, after(0.08, snap))),
        "heal": (0.4, echo(notes([69, 74, 78], 0.075, 0.4, SINE, 0.03))),
        "intercept": (0.85, echo(mix(strike, after(0.05, rise), after(0.3, 0.7 * ringing)))),
        "grow": (0.5, echo(mix(tone(98, 147, 0.6, HORN, 0.2, 2), 0.4 * noise(60, 420, 0.6, 0.2, 2)))),
        "block": (0.22, tone(1480, 1400, 0.07, IRON)),
        "flag_taken": (0.45, notes([67, 72, 76], 0.06, 0.25, HORN, 0.01)),
        "flag_dropped": (0.5, mix(notes([67, 60], 0.1, 0.25, HORN, 0.01), 0.4 * noise(400, 2000, 0.2, 0.04))),
        "phase": (0.8, echo(mix(tone(73, 110, 0.9, HORN, 0.1, 2), tone(78, 117, 0.9, REED, 0.1, 2), anvil))),
        "reaction": (0.24, noise(2200, 7000, 0.18, 0.02, 3)),
        "relic": (0.5, echo(notes([76, 83, 88, 95], 0.06, 0.6, BELL))),
        "wave_start": (0.6, echo(mix(anvil, after(0.08, notes([50, 57], 0.2, 0.7, HORN, 0.06))))),
        "wave_clear": (0.56, echo(notes([74, 78, 81, 86], 0.1, 0.7, BELL))),
        "victory": (0.75, echo(mix(fanfare, after(0.82, mix(0.7 * chord, notes([86, 90], 0.1, 1, BELL)))))),
        "defeat": (0.62, echo(mix(lament, after(0.78, 0.6 * notes([38, 50, 53], 0, 1.3, HORN, 0.05))))),
        "click": (0.22, tone(1100, 820, 0.035, WARM, 0.002)),
        "buy": (0.42, notes([83, 88], 0.07, 0.28, BELL)),
        "refuse": (0.34, notes([55, 51], 0.1, 0.13, REED)),
    }


def write(path: Path, peak: float, signal: Signal) -> None:
    window = np.hanning(len(signal))
    centred = signal - window * signal.sum() / window.sum()  # no DC, and both ends stay at zero
    samples = np.round(centred / np.abs(centred).max() * peak * 32767).astype("<i2")
    with wave.open(str(path), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(samples.tobytes())


def main() -> None:
    folder = Path(__file__).parent / "sounds"
    folder.mkdir(exist_ok=True)
    for name, (peak, signal) in sounds().items():
        write(folder / f"{name}.wav", peak, signal)


if __name__ == "__main__":
    main()
