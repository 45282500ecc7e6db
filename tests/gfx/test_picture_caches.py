"""The caches of pictures: their limit in bytes, and filling them on another thread."""

from threading import Event, Timer

import pytest

from game.gfx import art, palette
from game.gfx.sized_cache import SizedCache


def test_the_least_recently_used_is_dropped_when_the_bytes_pass_the_limit():
    made = []
    cache = SizedCache(lambda name, size: made.append(name) or bytes(size), 250_000, len)
    for name in "abacab":
        cache(name, 100_000)
    assert made == list("abcb")
    assert len(cache("too large to keep", 300_000)) == 300_000


def test_a_zoom_meets_few_sizes_and_each_is_near_the_true_one():
    assert all(abs(art.stepped(size) - size) <= size / 64 for size in range(art.LARGEST + 1))
    assert len({art.stepped(size) for size in range(256, 512)}) == 33


def test_a_picture_that_another_thread_finishes_late_does_not_outlive_a_change_of_colour(monkeypatch):
    monkeypatch.setattr(palette, "DANGER", (1, 2, 3))
    began, may_end = Event(), Event()

    @art.cached_in(1, len)
    def picture():
        colour = palette.DANGER
        began.set()
        may_end.wait()
        return colour

    next(job := art.in_background(picture))
    began.wait()
    Timer(0.02, may_end.set).start()
    art.use_danger_colour(next(iter(palette.DANGER_COLOURS)))
    list(job)
    assert picture() == palette.DANGER != (1, 2, 3)


def test_an_error_on_the_other_thread_is_not_lost():
    with pytest.raises(ZeroDivisionError):
        list(art.in_background(lambda: 1 / 0))
