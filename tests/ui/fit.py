"""Checks that every text on a screen fits. Only what a `Painter` draws is checked.

@everywhere
def test_the_shop_fits(size, language):
    game = Driver(size=size, language=language)
    ...
    assert_fits(game)
"""

from itertools import combinations, product

import pytest

from game.gfx import draw_log
from tests.scenes import SOAK

SIZES = ((800, 450), (1280, 720), (2560, 1440))
LANGUAGES = ("en", "zh_CN")
# The smallest stage has the least room. The two larger ones share one layout, but for the rounding of text.
_QUICK = ((SIZES[0], "en"), (SIZES[0], "zh_CN"), (SIZES[1], "en"))


def _on_stages(quick):
    """Runs a test at each size and in each language. Those not in `quick` need SPELLFORGE_SOAK."""
    cases = [
        pytest.param(
            size, language, id=f"{size[0]}-{language}", marks=() if (size, language) in quick else SOAK
        )
        for size, language in product(SIZES, LANGUAGES)
    ]
    return pytest.mark.parametrize(("size", "language"), cases)


everywhere = _on_stages(_QUICK)
always_everywhere = _on_stages(set(product(SIZES, LANGUAGES)))  # For shared parts, and for tight rows.


def layout_faults(taken, stage, own=()):
    """Returns the faults in a draw log. A text may be cut if it contains one of `own` (user text, paths)."""
    faults = []
    for layer in taken.layers:
        marks = [mark for mark in layer if mark.surface is stage]
        for mark in (mark for mark in marks if mark.words):
            if mark.cut and not any(text in mark.words for text in own):
                faults.append(f"cut: {mark.words!r} in {mark.box}")
            if mark.ink and not stage.get_rect().contains(mark.ink):
                faults.append(f"off the stage: {mark.words!r} at {mark.ink}")
            if mark.ink and mark.box is not None and not mark.box.inflate(2, 2).contains(mark.ink):
                faults.append(f"out of its box: {mark.words!r} at {mark.ink} in {mark.box}")
        for under, over in combinations(marks, 2):
            if under.words and under.ink.colliderect(over.ink):
                what = repr(over.words) if over.words else f"a plate at {over.ink}"
                faults.append(f"covered: {under.words!r} by {what}")
    return faults


def draw_log_of(game, events=()):
    with draw_log.capture() as taken:
        game.app.frame(0, events)
    return taken


def texts(game):
    """Every text that the next frame shows."""
    return [mark.words for layer in draw_log_of(game).layers for mark in layer if mark.words]


def assert_fits(game, own=(), events=()):
    """Draws one frame of a `Driver`'s game, after `events`, and fails if any text does not fit."""
    taken = draw_log_of(game, events)
    assert any(mark.words for layer in taken.layers for mark in layer), "no text was drawn by a Painter"
    faults = layout_faults(taken, game.app.ui.surface, own)
    assert not faults, "\n".join(faults)


def assert_tips_fit(game, own=(), checked=()):
    """Draws the tip of each zone on the screen, without the cost of a frame for each.

    It leaves out the `checked` zones, of an earlier frame, if they have not moved.
    """
    ui, places = game.app.ui, [(zone.id, zone.rect) for zone in checked]
    with draw_log.capture() as taken:
        for zone in ui.zones.all:
            if zone.tip and (zone.id, zone.rect) not in places:
                zone.tip(ui.paint, zone.rect)
    assert len(taken.layers) > 1 or checked, "the screen has no tips"
    faults = layout_faults(taken, ui.surface, own)
    assert not faults, "\n".join(faults)
