"""Compose the music into assets/music. Run: python assets/make_music.py (it needs the `music` extra).

All four pieces grow from one motif: a leap of a fifth, a turn round the upper note, and three steps home.
The title sings it in D minor, the shop turns it into a waltz in F major, a fight gives it to a horn, and a
boss darkens it with an E flat. The pieces for fights have two layers, which the game adds with the danger.
"""

from pathlib import Path

import numpy as np
import soundfile
from instruments import bass, drum, flute, harp, horn, marimba, music_box, pizzicato, shaker, snare, strings
from sequencer import Track
from synthesis import RATE, Signal

MOTIF = "D4:1 A4:1.5 G4:.5 A4:1"
PEAK = 0.88  # Of any mix of a piece's layers. The rest is room for the codec's error.
COMPRESSION = 0.7  # Vorbis quality 3.
ENCODINGS = 8  # The most that are tried for one file.
LOW_D, LOW_A, MIDDLE_D = 38, 45, 50  # The pitches of the drums.


def title() -> list[Signal]:
    """Four bars of harp, the tune, and an answer that climbs higher and ends on the dominant."""
    track = Track(84, 4, "Dm Bb Gm Asus  Dm Bb F C Dm Bb Gm A  Bb F Gm Dm Bb C Asus A")
    tune = f"""{MOTIF} | F4:1.5 E4:.5 D4:2 | C4:1 F4:1.5 G4:.5 A4:1 | G4:3 -:1 |
        {MOTIF} | D5:1.5 C5:.5 Bb4:1 F4:1 | G4:1 Bb4:1 A4:1 G4:1 | E4:3 -:1"""
    answer = """F4:1 Bb4:1.5 C5:.5 D5:1 | C5:1.5 Bb4:.5 A4:2 | Bb4:1 G4:1.5 A4:.5 Bb4:1 | A4:1.5 G4:.5 F4:2 |
        D4:1 F4:1 Bb4:1.5 A4:.5 | G4:1.5 F4:.5 E4:1 G4:1 | E4:2 D4:2 | C#4:2 E4:1 -:1"""
    below = "D4:4 | C4:4 | D4:4 | F4:2 D4:2 | Bb3:4 | C4:4 | A3:4 | A3:3 -:1"
    track.melody(music_box, 0, f"{MOTIF} | F4:4 | -:1 D4:1 G4:1 Bb4:1 | A4:4", 0.3, 0.35, octave=1)
    track.melody(flute, 4, f"{tune} | {answer}", 0.25, 0.15, octave=1)
    track.melody(horn, 12, below, 0.13, -0.2)
    track.figure(harp, range(4), 45, "0-2-3-4-", 0.32, -0.35)
    track.figure(harp, range(4, 20), 45, "023-4-32", 0.28, -0.35)
    track.chords(strings, range(12), 55, 0.08)
    track.chords(strings, range(12, 20), 57, 0.12)
    track.figure(bass, range(4, 20), 33, "0-------", 0.24, 0, hall=0.1)
    return [track.render(2.8)]


def shop() -> list[Signal]:
    """A waltz in the form A, A', B, A'."""
    closed = "F Dm Gm C Bb C F F"
    track = Track(108, 3, f"F Dm Bb C F Am Bb C  {closed}  Bb C Am Dm Gm Dm Bb C  {closed}")
    motif = "F5:1 C6:1.5 Bb5:.5 | A5:1.5 G5:.5 F5:1"
    question = f"""{motif} | D5:1 F5:1 Bb5:1 | G5:3 |
        F5:1 C6:1.5 Bb5:.5 | A5:1 C6:1 E6:1 | D6:1.5 C6:.5 Bb5:1 | G5:2 -:1"""
    answer = f"{motif} | G5:1 Bb5:1 D6:1 | C6:2 G5:1 | Bb5:1.5 A5:.5 F5:1 | G5:1 C5:1 E5:1 | F5:3 | -:3"
    middle = """D5:2 F5:1 | E5:2 G5:1 | A5:1.5 G5:.5 E5:1 | F5:3 |
        Bb4:1 D5:1 G5:1 | F5:1.5 E5:.5 D5:1 | D5:2 F5:1 | E5:2 -:1"""
    below = "A4:3 | F4:3 | Bb4:3 | E4:3 | D4:3 | E4:2 G4:1 | A4:3 | -:3"
    track.melody(music_box, 0, f"{question} | {answer}", 0.36, 0.2)
    track.melody(flute, 16, middle, 0.21, -0.15)
    track.melody(music_box, 24, answer, 0.36, 0.2)
    track.melody(flute, 24, below, 0.13, -0.3)
    track.figure(bass, range(32), 36, "0-.", 0.3, 0, hall=0.1)
    for bars in (range(16), range(24, 32)):
        track.chords(marimba, bars, 57, 0.16, on_beats=(1, 2))
    track.figure(harp, range(16, 24), 48, "023432", 0.2, 0.4)
    track.chords(strings, range(16, 24), 55, 0.06)
    track.rhythm(shaker, range(8, 32), 0, "..x.xo", 0.08, 0.5)
    return [track.render(1.6)]


def fight() -> list[Signal]:
    """The tune twice, a higher middle, and eight thin bars in which the ear can rest."""
    chords = "Dm Dm Bb C Dm Dm Gm Am  Dm Dm Bb C Dm Dm Bb C  Bb C Dm Dm Bb C Am Am  Gm Gm Dm Dm Bb Bb C C"
    base, drums, lead = (Track(126, 4, chords) for _ in range(3))
    base.figure(bass, range(24), 33, "0-.0-.3.", 0.36, 0, hall=0.05)
    base.figure(bass, range(24, 32), 33, "0-----0.", 0.32, 0, hall=0.05)
    base.chords(strings, range(32), 53, 0.075)
    base.figure(harp, range(0, 16, 2), 53, "0..2..3.", 0.26, -0.4)
    base.figure(harp, range(1, 16, 2), 53, "4..3..2.", 0.22, -0.4)
    base.figure(harp, range(16, 24), 53, "0.23.24.", 0.24, -0.4)
    echoes = (
        f"G4:1 D5:1.5 C5:.5 D5:1 | Bb4:4 | {MOTIF} | F4:4 | -:1 D4:1 F4:1 Bb4:1 | D5:4 | C5:2 G4:2 | E4:4"
    )
    base.melody(music_box, 24, echoes, 0.2, 0.35, octave=1)

    drums.rhythm(drum, range(32), LOW_D, "X..x..x.", 0.36, 0)
    drums.rhythm(snare, range(24), MIDDLE_D, "....X...", 0.26, 0.15)
    drums.rhythm(shaker, range(32), 0, "o.x.o.xoo.x.o.xo", 0.12, 0.5)
    drums.rhythm(drum, range(3, 32, 4), LOW_A, "..........x..xox", 0.34, -0.35)
    drums.rhythm(snare, range(7, 32, 8), MIDDLE_D, "............ooxx", 0.22, 0.15)
    drums.figure(pizzicato, range(32), 50, "00200232", 0.19, 0.35, hall=0.3)

    opening = f"""{MOTIF} | F4:1.5 E4:.5 D4:2 | -:1 D4:.5 F4:.5 Bb4:1.5 A4:.5 | G4:3 -:1 |
        {MOTIF} | D5:1.5 C5:.5 A4:2"""
    falling, rising = "Bb4:1.5 A4:.5 G4:1 F4:1 | E4:3 -:1", "Bb4:1.5 C5:.5 D5:1 F5:1 | E5:3 -:1"
    middle = """F5:1.5 D5:1.5 Bb4:1 | E5:1.5 C5:1.5 G4:1 | A4:1 D5:1.5 E5:.5 F5:1 | D5:3 -:1 |
        F5:1.5 D5:1.5 F5:1 | G5:1.5 E5:1.5 C5:1 | E5:1.5 D5:.5 C5:1 E5:1 | A4:3 -:1"""
    lead.melody(horn, 0, f"{opening} | {falling} | {opening} | {rising} | {middle}", 0.24, -0.1)
    lead.melody(flute, 8, f"{opening} | {rising}", 0.08, 0.3, octave=1)
    lead.melody(horn, 24, "G3:4 | Bb3:4 | A3:4 | D4:4 | D4:4 | F4:4 | E4:4 | G4:3 -:1", 0.16, -0.1)
    lead.chords(strings, range(16, 32), 67, 0.05)
    return [base.render(1.9), 2 * drums.render(1.3), 0.75 * lead.render(2.2)]


def boss() -> list[Signal]:
    """The motif with its second step lowered, the same a fourth higher, and a climb in long notes."""
    chords = "Dm Dm Eb Dm Dm Dm Bb A  Gm Gm Eb Dm Gm Eb A A  Dm Eb Dm Cm Bb Gm Eb A"
    base, drums, lead = (Track(140, 4, chords) for _ in range(3))
    tune = f"""{MOTIF} | F4:1.5 Eb4:.5 D4:2 | Eb4:1 Bb4:1.5 A4:.5 G4:1 | A4:3 -:1 |
        {MOTIF} | D5:1.5 C5:.5 A4:2 | Bb4:1.5 A4:.5 F4:1 D4:1 | E4:2 C#4:1 -:1 |
        G4:1 D5:1.5 C5:.5 D5:1 | Bb4:1.5 A4:.5 G4:2 | G4:1 Bb4:1 Eb5:2 | D5:3 -:1 |
        G4:1 D5:1.5 C5:.5 D5:1 | G5:1.5 F5:.5 Eb5:2 | E5:2 C#5:2 | A4:3 -:1 |
        D5:3 A4:1 | Bb4:3 G4:1 | A4:2 F5:2 | Eb5:3 C5:1 |
        D5:2 F5:2 | G5:2 D5:2 | Eb5:2 Bb4:2 | C#5:2 E5:1 -:1"""
    base.figure(bass, range(24), 33, "00300302", 0.34, 0, hall=0.05)
    base.chords(strings, range(24), 55, 0.09)
    base.melody(horn, 0, tune, 0.2, -0.15, octave=-1)
    base.figure(music_box, range(0, 24, 2), 62, "0-------", 0.16, 0.4)

    drums.rhythm(drum, range(24), LOW_D, "X..x..X.x..x..x.", 0.36, 0)
    drums.rhythm(snare, range(24), MIDDLE_D, "....X.......X..o", 0.27, 0.15)
    drums.rhythm(drum, range(1, 24, 2), LOW_A, "..........x..xxo", 0.32, -0.4)
    drums.rhythm(snare, range(7, 24, 8), MIDDLE_D, "........ooxx.xX.", 0.22, 0.15)
    drums.rhythm(shaker, range(24), 0, "xoxoxoxo", 0.13, 0.5)

    lead.melody(horn, 0, tune, 0.2, 0.15)
    lead.figure(pizzicato, range(24), 57, "0232023202320242", 0.14, -0.45, hall=0.3)
    lead.chords(strings, range(8, 24), 69, 0.05)
    return [base.render(2.2), 2.1 * drums.render(1.4), 0.85 * lead.render(2.2)]


def has_click(path: Path) -> bool:
    """Whether the decoded wave bends more sharply at the loop's seam than anywhere within 50 ms of it."""
    frames, near = soundfile.read(path)[0], RATE // 20
    bends = np.abs(np.diff(np.concatenate([frames[-near:], frames[:near]]), 2, axis=0)).max(axis=1)
    return int(bends.argmax()) in (near - 2, near - 1)


def write(path: Path, frames: Signal) -> None:
    """The codec's error differs at the two ends. If that makes a click, another quality is tried."""
    path.parent.mkdir(parents=True, exist_ok=True)
    for attempt in range(ENCODINGS):
        level = COMPRESSION - 0.04 * attempt
        with soundfile.SoundFile(path, "w", RATE, 2, "VORBIS", compression_level=level) as file:
            for start in range(0, len(frames), RATE):  # libsndfile overflows its stack on a long block.
                file.write(frames[start : start + RATE])
        if not has_click(path):
            return
    raise ValueError(f"{path} clicks where it loops")


def main() -> None:
    folder = Path(__file__).parent / "music"
    # The level of each piece with all its layers, as RMS in decibels below full scale.
    for piece, level in ((title, -18), (shop, -19), (fight, -17), (boss, -16)):
        layers, name = piece(), piece.__name__
        mixes = np.cumsum(layers, axis=0)
        gain = min(10 ** (level / 20) / mixes[-1].std(), PEAK / np.abs(mixes).max())
        paths = (f"{name}.ogg", f"layers/{name}_drums.ogg", f"layers/{name}_lead.ogg")
        for path, layer in zip(paths, layers, strict=False):
            write(folder / path, gain * layer)


if __name__ == "__main__":
    main()
