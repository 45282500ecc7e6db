"""Measures decoded audio. Frames are rows of left and right, with 1 as full scale."""

from functools import cache

import numpy as np
import pygame

from game.audio.files import RATE, open_mixer
from game.storage import shipped


@cache
def decoded(name):
    open_mixer()
    raw = pygame.mixer.Sound(shipped("assets", *name.split("/"))).get_raw()
    return np.frombuffer(raw, np.int16).reshape(-1, 2)


def frames_of(name):
    return decoded(name) / np.float32(2**15)


def decibels(frames):
    return 10 * np.log10(np.mean(np.square(frames)) + 1e-12)


def spectrum(frames):
    """Returns the frequencies, and the power at each."""
    mono = frames[:, 0] + frames[:, 1]
    return np.fft.rfftfreq(len(mono), 1 / RATE), np.abs(np.fft.rfft(mono)) ** 2


def tuning(frames):
    """The mean error in cents, and the share of the power that is within 20 cents of each note, from C."""
    hz, power = spectrum(frames)
    heard = (hz > 200) & (hz < 2000)
    pitch, power = 69 + 12 * np.log2(hz[heard] / 440), power[heard]
    cents = 100 * (pitch - pitch.round())
    shares = np.bincount(pitch.round().astype(int) % 12, power * (abs(cents) < 20), 12) / power.sum()
    return np.average(cents, weights=power), shares


def click_at_seam(frames):
    """The sharpest bend of the wave at the loop's seam, as a multiple of the sharpest within 50 ms of it."""
    near = RATE // 20
    bends = np.abs(np.diff(np.concatenate([frames[-near:], frames[:near]]), 2, axis=0))
    return bends[near - 2 : near].max() / max(bends[: near - 2].max(), bends[near:].max())
