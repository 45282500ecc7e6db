"""Measures the shipped music and effects, as SDL decodes them."""

from itertools import combinations

import numpy as np
import pytest

from game.audio.files import RATE
from game.audio.music import LAYERS, MUSIC_PEAK
from game.content.media import shipped_names
from game.storage import shipped
from tests.audio.measures import click_at_seam, decibels, frames_of, spectrum, tuning

D_MINOR = [0, 2, 4, 5, 7, 9, 10]  # These are also the notes of F major.
C_SHARP, E_FLAT = 1, 3
NOTES = {"title": [*D_MINOR, C_SHARP], "shop": D_MINOR, "fight": D_MINOR, "boss": [*D_MINOR, C_SHARP, E_FLAT]}


def test_all_the_music_is_under_5_megabytes():
    assert shipped_names("music") == set(NOTES)
    assert sum(path.stat().st_size for path in shipped("assets", "music").rglob("*.ogg")) < 5_000_000


@pytest.mark.parametrize("piece", NOTES)
def test_a_piece_is_a_long_seamless_loop_in_tune_that_never_clips(piece):
    layers = [f"layers/{piece}_{layer}" for layer in LAYERS if piece in ("fight", "boss")]
    mix = 0
    for name in (piece, *layers):
        frames = frames_of(f"music/{name}.ogg")
        mix = mix + frames  # This fails if a layer has another length.
        assert len(frames) >= 30 * RATE and click_at_seam(frames) < 1.1
        assert np.abs(mix).max() < 0.95
    assert -20 < decibels(mix) < -15
    assert decibels(mix[-RATE // 20 :]) > decibels(mix) - 20  # The sound rings on across the seam.
    cents, shares = tuning(mix[10 * RATE :][: 2**18])
    assert abs(cents) < 3 and shares[NOTES[piece]].sum() > 0.85  # Drums have no pitch. Noise gives 0.3.


def test_effects_end_in_silence_and_an_interception_is_the_loudest_in_a_wave():
    loudest = {}
    for name in shipped_names("sounds"):
        frames = frames_of(f"sounds/{name}.wav")
        assert np.abs(frames).max() < 1 - MUSIC_PEAK and np.abs(frames[[0, -1]]).max() < 0.002, name
        energy = np.cumsum(np.square(np.pad(frames[:, 0], (0, RATE // 5))), dtype=float)
        loudest[name] = (energy[RATE // 5 :] - energy[: -RATE // 5]).max()
    del loudest["boss_death"]
    assert max(loudest, key=loudest.get) == "intercept"


@pytest.mark.parametrize("family", ["cast", "hit", "blast"])
def test_the_elements_differ_in_their_spectra(family):
    shapes = []
    for name in shipped_names("sounds"):
        if name.startswith(family):
            hz, power = spectrum(frames_of(f"sounds/{name}.wav"))
            octaves = np.histogram(hz, 100 * 2 ** np.arange(8), weights=power)[0]
            shapes.append(10 * np.log10(octaves / octaves.sum() + 1e-5))
    assert len(shapes) == 7 and min(np.abs(a - b).max() for a, b in combinations(shapes, 2)) > 5
