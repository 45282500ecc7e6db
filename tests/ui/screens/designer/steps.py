"""What a designer does, as input events."""

import pygame

from game.experiments.trials.duel import Duels
from tests.scenes import HOMING, TESTS

CTRL = pygame.KMOD_CTRL
EXAMPLE = TESTS.parent / "docs" / "example-mod"


def reloaded(game):
    """Lets a quarter of a second pass, and waits until the data files have been read again."""
    game.app.frame(0.25)
    game.app.watcher.reading.exception()
    game.ticks(2)


def facts(game):
    """Finishes the preview's measurements without drawing, and returns them."""
    game.top.update(0)
    while game.top.panel.measuring:
        game.top.update(0)
    game.app.frame(0)
    return game.top.panel.preview.facts


def name_it(game, id_):
    game.app.frame(0)
    game.press("backspace")
    game.send(pygame.TEXTINPUT, text=id_)
    game.press("return")


def open_entry(game, id_):
    """Finds an entry that may lie below the visible part of the list."""
    game.type_in("Search", id_)
    game.click(f"entry {id_}")


def new(game, tab, id_):
    game.click(tab, "New")
    name_it(game, id_)


def pick(game, field, *ids, done=False):
    *_tab, zone = (zone for zone in game.app.ui.zones.all if zone.id == field)
    game.click(game.app.ui.paint.to_pixels(zone.rect.center))
    for id_ in ids:
        game.send(pygame.TEXTINPUT, text=id_)
        game.click(f"pick {id_}")
    if done:
        game.click("Done")


def at(game, x, y):
    """Converts a position on the board's ground to the stage's pixels."""
    return game.app.ui.paint.to_pixels(game.top.editor.board.to_units((x, y)))


def draw_wall(game, start, end):
    game.click("tool walls")
    game.drag(at(game, *start), at(game, *end))


def quick_duels(monkeypatch):
    """Replaces a duel by a lottery in this process, whose hit rate is a tenth of the homing rate."""

    def values(_duels, content, seed):
        hit = seed * 0.618034 % 1 < content.spells[HOMING].meta.homing / 10
        return [int(hit), 1.0 if hit else None]

    monkeypatch.setattr(Duels, "values", values)
    monkeypatch.setattr(Duels, "trials_per_task", 1000)
    monkeypatch.setattr("loky.cpu_count", lambda: 1)


def find_the_value(game):
    """Runs the tuning dialog's search to its end, and returns the solution."""
    game.click("Find")
    game.top.job.thread.join()
    game.app.frame(0)
    return game.top.job.solution
