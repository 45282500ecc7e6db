"""Synthesise the sound effects into assets/sounds. Run: python assets/make_sounds.py

The effects with a pitch keep to the notes of the music that plays under them: D minor, and F major in a shop.
"""

import wave
from pathlib import Path

import numpy as np
from instruments import horn
from synthesis import (
    BELL,
    GLASS,
    HORN,
    IRON,
    RATE,
    REED,
    SINE,
    WARM,
    Signal,
    after,
    crackle,
    echo,
    envelope,
    in_hall,
    mix,
    noise,
    notes,
    saturate,
    tone,
)  # fmt: skip

Sounds = dict[str, tuple[float, Signal]]  # Each effect with its peak level, which sets the balance.


def common_sounds() -> Sounds:
    anvil = tone(587, 587, 0.6, IRON, decay=6)
    links = mix(*(after(0.022 * i, tone(hz, hz, 0.05, IRON)) for i, hz in enumerate((1250, 1580, 1400))))
    snap = mix(noise(900, 5000, 0.05), tone(830, 810, 0.3, IRON), tone(190, 90, 0.16, WARM))
    cry = mix(tone(290, 105, 0.28, HORN), tone(308, 98, 0.25, REED), noise(200, 2600, 0.1))
    lament = notes([69, 65, 64, 62], 0.26, 0.8, WARM, 0.02)
    return {
        "cast": (0.19, mix(tone(880, 440, 0.075, WARM, 0.005), 0.15 * noise(1200, 3500, 0.05, 0.005))),
        "hit": (0.28, mix(tone(330, 150, 0.07, WARM), 0.45 * noise(400, 1800, 0.035))),
        "head_on": (0.42, mix(tone(420, 130, 0.085, WARM), 0.6 * tone(1175, 1175, 0.085, BELL))),
        "bounce": (0.17, tone(520, 780, 0.06, BELL)),
        "ricochet": (0.15, mix(tone(2600, 1300, 0.11, BELL), 0.4 * noise(2000, 6000, 0.02))),
        "beam": (0.18, mix(tone(1500, 330, 0.16, REED), 0.3 * noise(2500, 7000, 0.12))),
        "kill": (
            0.36,
            mix(tone(480, 90, 0.2, WARM), 0.5 * noise(300, 2200, 0.16), notes([81], 0, 0.2, SINE)),
        ),
        "blast": (0.42, mix(tone(140, 42, 0.4, WARM), noise(50, 600, 0.5), 0.35 * noise(600, 2800, 0.14))),
        "hurt": (0.7, saturate(cry, 2)),
        "dash": (0.24, mix(noise(500, 2400, 0.2, 0.06, 3), 0.35 * tone(240, 680, 0.18, attack=0.04))),
        "no_mana": (0.24, tone(190, 150, 0.09, WARM, 0.006)),
        "windup": (
            0.22,
            mix(tone(220, 494, 0.36, REED, 0.24, 0.3), 0.4 * tone(226, 508, 0.36, WARM, 0.2, 1)),
        ),
        "enemy_shot": (0.26, mix(tone(560, 190, 0.15, REED), 0.25 * noise(300, 1300, 0.07))),
        "slam": (0.58, echo(mix(tone(115, 36, 0.45, WARM), noise(40, 380, 0.4), tone(165, 150, 0.2, IRON)))),
        "leash_break": (0.55, mix(0.4 * links, after(0.08, snap))),
        "heal": (0.2, echo(notes([69, 74, 76], 0.075, 0.4, SINE, 0.03))),
        "grow": (0.36, echo(mix(tone(98, 147, 0.6, HORN, 0.2, 2), 0.4 * noise(60, 420, 0.6, 0.2, 2)))),
        "block": (0.19, tone(1480, 1400, 0.07, IRON)),
        "flag_taken": (0.3, notes([69, 74, 81], 0.06, 0.25, HORN, 0.01)),
        "flag_dropped": (
            0.34,
            mix(notes([69, 62], 0.1, 0.25, HORN, 0.01), 0.4 * noise(400, 2000, 0.2, 0.04)),
        ),
        "reaction": (0.17, noise(2200, 7000, 0.18, 0.02, 3)),
        "relic": (0.3, echo(notes([77, 84, 89, 93], 0.06, 0.6, BELL))),
        "wave_start": (0.45, echo(mix(anvil, after(0.08, notes([50, 57], 0.2, 0.7, HORN, 0.06))))),
        "wave_clear": (0.42, echo(notes([74, 78, 81, 86], 0.1, 0.7, BELL))),
        "defeat": (0.48, echo(mix(lament, after(0.78, 0.6 * notes([38, 50, 53], 0, 1.3, HORN, 0.05))))),
        "gold": (0.15, mix(notes([86], 0, 0.16, BELL), 0.25 * noise(4000, 9000, 0.012))),
        "click": (0.2, tone(1100, 820, 0.035, WARM, 0.002)),
        "buy": (0.24, notes([84, 89], 0.07, 0.28, BELL)),
        "refuse": (0.24, notes([55, 51], 0.1, 0.13, REED)),
    }


def element_sounds() -> Sounds:
    """Spark buzzes, fire roars, frost is glass, arcane wavers, earth is stone, and light rings."""

    def buzz(start: float, end: float, seconds: float) -> Signal:
        carrier = tone(start, end, seconds, HORN)
        return np.asarray(carrier * np.sin(2 * np.pi * 147 * np.arange(len(carrier)) / RATE))

    def waver(start: float, end: float, seconds: float, attack: float = 0.004) -> Signal:
        return mix(*(tone(start * r, end * r, seconds, SINE, attack, 3) for r in (1, 1.035, 1.5)))

    def shards(seconds: float, count: int) -> Signal:
        pitches = np.random.default_rng(count).choice([86, 89, 91, 93, 96, 98], count).tolist()
        pieces = notes(pitches, seconds / count, 0.09, GLASS, 0.001)
        return pieces * envelope(len(pieces) / RATE, 0.001, 2)

    tap, boom = tone(300, 140, 0.06, WARM), tone(140, 42, 0.4, WARM)
    casts = {
        "spark": mix(buzz(1300, 700, 0.07), 0.4 * crackle(2500, 7000, 0.05, 4)),
        "fire": mix(noise(200, 1300, 0.17, 0.03, 3), 0.5 * tone(170, 290, 0.13, WARM, 0.02)),
        "frost": mix(tone(1568, 1760, 0.11, GLASS, 0.008), 0.4 * noise(4500, 9000, 0.11, 0.02)),
        "arcane": waver(392, 784, 0.14, 0.02),
        "earth": mix(tone(170, 95, 0.11, HORN, 0.008), 0.5 * noise(120, 650, 0.1, 0.01)),
        "light": notes([81, 86], 0.02, 0.13, BELL, 0.012),
    }
    hits = {
        "spark": mix(0.6 * tap, buzz(1900, 500, 0.06), 0.8 * crackle(2000, 7500, 0.07, 6)),
        "fire": mix(0.7 * tap, noise(250, 1700, 0.15), 0.6 * crackle(1200, 4000, 0.15, 5)),
        "frost": mix(0.6 * tap, shards(0.06, 3), 0.5 * noise(3500, 9000, 0.04)),
        "arcane": mix(0.8 * tap, 0.6 * waver(880, 294, 0.12)),
        "earth": saturate(mix(tone(190, 65, 0.13, WARM), 0.7 * crackle(250, 1300, 0.09, 7)), 1.8),
        "light": mix(0.6 * tap, notes([86, 93], 0, 0.12, BELL, 0.002)),
    }
    blasts = {
        "spark": mix(boom, 0.8 * buzz(900, 130, 0.35), 1.2 * crackle(1500, 7000, 0.4, 26)),
        "fire": mix(boom, 1.3 * noise(70, 1000, 0.65, 0.015, 4), 0.7 * crackle(900, 4000, 0.6, 18)),
        "frost": mix(0.8 * boom, 0.8 * shards(0.35, 11), 0.6 * noise(2500, 8000, 0.35)),
        "arcane": mix(boom, 0.6 * waver(784, 98, 0.55), 0.3 * noise(300, 1800, 0.35, 0.05)),
        "earth": saturate(
            mix(tone(105, 34, 0.5, WARM), noise(40, 350, 0.55), crackle(200, 1100, 0.5, 20)), 2
        ),
        "light": mix(
            0.8 * boom, 0.4 * notes([74, 81, 86, 88], 0.012, 0.55, BELL), 0.3 * noise(3000, 8000, 0.4)
        ),
    }
    kinds = (("cast", 0.18, casts), ("hit", 0.27, hits), ("blast", 0.42, blasts))
    trims = {"spark": 1.2, "earth": 0.75, "light": 0.85}  # Equal peaks are not equally loud.
    return {
        f"{kind}_{element}": (peak * trims.get(element, 1), signal)
        for kind, peak, signals in kinds
        for element, signal in signals.items()
    }


def great_moments() -> Sounds:
    """The music steps back for these. The interception and the ending quote its motif: D, A, G, A, D."""
    anvil, gong = tone(587, 587, 0.6, IRON, decay=6), tone(73.4, 73.4, 2.2, IRON, decay=4)
    thud = saturate(mix(tone(160, 40, 0.45, WARM), 0.5 * noise(200, 4500, 0.12)), 2.5)

    def brass(pitches: list[int], seconds: float) -> Signal:
        chord = mix(*(horn(pitch, seconds) for pitch in pitches)) / len(pitches) ** 0.5
        return np.asarray(chord * envelope(len(chord) / RATE, 0.001, 1.2))

    def roar(start: float, end: float, seconds: float) -> Signal:
        voices = (tone(start * r, end * r, seconds, HORN, 0.12, 1.5) for r in (1, 1.06, 1.5))
        return saturate(mix(*voices, noise(150, 1400, seconds, 0.15, 2)), 2.5)

    intercept = mix(
        thud,
        0.7 * anvil,
        after(0.09, 0.6 * notes([74, 81, 79, 81], 0.065, 0.3, BELL)),
        after(0.35, mix(0.55 * brass([50, 62, 69, 74], 0.8), 0.5 * notes([86, 93, 98], 0.07, 1.1, BELL))),
    )
    steps = (after(at, 0.8 * thud) for at in (0, 0.42, 0.84))
    entrance = mix(*steps, 0.5 * gong, after(0.84, mix(0.7 * brass([38, 50, 57, 63], 1.3), 0.5 * gong)))
    bursts = (after(at, (0.5 + at / 2) * thud) for at in (0, 0.19, 0.34, 0.55))
    collapse = mix(1.2 * thud, gong, noise(40, 700, 1.8, decay=4), 0.6 * crackle(300, 3000, 1.5, 40))
    death = mix(*bursts, 0.5 * roar(165, 49, 0.9), after(0.8, saturate(collapse, 2) * 1.3))
    motif = ((0, 62, 0.24), (0.26, 69, 0.36), (0.65, 67, 0.12), (0.78, 69, 0.24))
    call = mix(*(after(at, brass([pitch - 12, pitch], seconds)) for at, pitch, seconds in motif))
    home = mix(brass([50, 62, 66, 69, 74], 1.3), 0.4 * notes([86, 90, 93], 0.1, 1.1, BELL), 0.6 * thud)
    # B flat, C and then D major: the minor key of the whole run ends in the major.
    rising = (brass([46, 58, 65, 70, 74], 0.5), after(0.52, brass([48, 60, 67, 72, 76], 0.5)))
    last = mix(brass([38, 50, 62, 69, 74, 78], 2.2), 0.35 * notes([74, 78, 81, 86, 90, 93], 0.09, 1.6, BELL))
    ending = mix(call, after(1.04, mix(*rising, 0.5 * thud)), after(2.08, mix(1.2 * last, 0.7 * thud)))
    return {
        "intercept": (0.72, in_hall(saturate(intercept, 1.5))),
        "boss_entrance": (0.7, in_hall(entrance, 1.8)),
        "phase": (0.52, in_hall(mix(0.8 * roar(73, 110, 1), 0.6 * anvil, 0.7 * thud))),
        "boss_death": (0.68, in_hall(death, 1.8)),
        "victory": (0.62, in_hall(mix(call, after(1.04, home)), 1.6)),
        "ending": (0.7, in_hall(ending, 2)),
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
    for name, (peak, signal) in (common_sounds() | element_sounds() | great_moments()).items():
        write(folder / f"{name}.wav", peak, signal)


if __name__ == "__main__":
    main()
