"""Plays the shipped lessons with keys and a mouse, as a player who obeys and as players who go wrong."""

import os
from functools import cache
from math import cos, radians, sin
from random import Random

import pygame
import pytest

from game.content.catalog import load_content
from game.scenario.shipped import shipped_scenario
from game.ui.screens.play.lessons import LessonScreen
from tests.driver import Driver, key_event

SOAK = bool(os.environ.get("SPELLFORGE_SOAK"))
soak_only = pytest.mark.skipif(not SOAK, reason="set SPELLFORGE_SOAK=1")
SEEDS = range(12 if SOAK else 1)
shipped_content = cache(load_content)
STEP = 0.2  # Seconds between two looks at the screen.


class Pupil:
    """Sends real input events. Frames are drawn only where a click needs them, since drawing is slow."""

    def __init__(self, name, seed=0, aim_error=0):
        self.game = Driver(shipped_content(), size=(800, 450))
        scenario = shipped_scenario(f"lesson-{name}").model_copy(update={"seed": seed})
        self.screen = self.game.open(LessonScreen, scenario)
        self.lesson = self.screen.lesson
        self.advice = {}  # The second at which each tip was first shown.
        self._random, self._aim_error = Random(seed), aim_error

    @property
    def enemies(self):
        return self.screen.match.snapshot.enemies

    def send(self, event):
        self.game.app._handle(event, self.screen)

    def hold(self, key):
        self.send(key_event(pygame.KEYDOWN, key))

    def release(self, key):
        self.send(key_event(pygame.KEYUP, key))

    def fire(self, is_on=True):
        self.aim()
        type_ = pygame.MOUSEBUTTONDOWN if is_on else pygame.MOUSEBUTTONUP
        self.send(pygame.Event(type_, pos=self.game.app.ui.zones.pixel, button=1))

    def aim(self):
        """Points toward the first enemy, but near the wizard, so that the pointer is never on a panel."""
        area = self.screen.area
        way = pygame.Vector2(self.enemies["x"][0], self.enemies["y"][0]) - area.position
        angle = radians(way.as_polar()[1] + self._random.uniform(-self._aim_error, self._aim_error))
        pos = self.game.on_screen(
            area.live, area.position[0] + 90 * cos(angle), area.position[1] + 90 * sin(angle)
        )
        self.send(pygame.Event(pygame.MOUSEMOTION, pos=pos, rel=(0, 0), buttons=(0, 0, 0)))

    def play(self, seconds=200, until=lambda: False):
        for _ in range(round(seconds / STEP)):
            if self.lesson.passed is not None or until():
                break
            self.aim()
            self.screen.update(STEP)
            self.advice.setdefault(self.lesson.coach.advice, self.screen.match.tick / 60)

    def walk(self, key, seconds=200, until=lambda: False):
        self.hold(key)
        self.play(seconds, until)
        self.release(key)

    def reach(self, stage):
        self.play(until=lambda: self.lesson.stage == stage)

    def drag(self, start, end):
        self.fire(False)
        self.game.app.frame(0)
        self.game.drag(f"wand {start}", f"wand {end}")
        self.play(STEP)

    def told(self, words):
        """Returns the second at which a tip with these words was first shown."""
        seconds = [second for tip, second in self.advice.items() if words in tip]
        assert seconds, self.advice
        return min(seconds)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("name", "move", "aim_error"), [("order", (1, 0), 6), ("homing", (2, 1), 25)])
def test_a_wand_does_not_work_until_its_card_is_moved_and_then_it_does(name, move, aim_error, seed):
    pupil = Pupil(name, seed, aim_error)
    pupil.fire()
    pupil.reach("then")
    assert (pupil.lesson.passed, pupil.lesson.count) == (None, 0)
    pupil.drag(*move)
    assert pupil.lesson.instruction == pupil.lesson.goal.ready
    pupil.fire()
    pupil.play(25)
    assert pupil.lesson.passed


@soak_only
@pytest.mark.parametrize("seed", SEEDS[:1])
@pytest.mark.parametrize("name", ["order", "homing"])
def test_casting_on_with_the_first_wand_never_passes(name, seed):
    pupil = Pupil(name, seed, 5)
    pupil.fire()
    pupil.play()
    assert pupil.lesson.passed is False and pupil.told("card") < 15


def test_a_card_moved_the_wrong_way_is_pointed_out_and_the_pause_menu_can_move_it():
    pupil = Pupil("homing")
    pupil.drag(1, 0)
    assert pupil.told("no Homing card") < 0.5
    pupil.game.press("escape")
    pupil.game.click("Move the cards for me")
    pupil.play(STEP)
    assert pupil.lesson.stage == "ready"


@pytest.mark.parametrize("seconds", [2, pytest.param(60, marks=soak_only)])
def test_backing_away_as_told_passes_the_pull_however_long_the_key_is_held(seconds):
    pupil = Pupil("pull")
    pupil.walk("a", seconds)
    x, _y = pupil.game.on_screen(pupil.screen.area.live, pupil.enemies["x"][0], pupil.enemies["y"][0])
    pupil.play(12)
    assert pupil.lesson.passed and 0 < x < 760


@pytest.mark.parametrize(
    ("name", "keys", "fires", "seconds", "tip"),
    [
        pytest.param("order", "a", False, 2, "far from the dummies", marks=soak_only),
        pytest.param("homing", "d", False, 3, "Step back", marks=soak_only),
        ("pull", "", False, 2, "marked place"),
        ("pull", "", True, 1, "Hold your fire"),
        pytest.param("let-go", "d", False, 2, "marked place", marks=soak_only),
        ("intercept", "", False, 1, "hold the cast button"),
        ("intercept", "", True, 4, "You are behind it"),
    ],
)
def test_a_player_who_goes_wrong_gets_a_tip_within_seconds(name, keys, fires, seconds, tip):
    pupil = Pupil(name)
    pupil.game.click("Begin")
    pupil.fire(fires)
    for key in keys:
        pupil.hold(key)
    pupil.play(seconds)
    assert pupil.told(tip) and pupil.lesson.passed is None


@soak_only
@pytest.mark.parametrize(
    ("name", "fires", "reason", "hint"),
    [
        ("pull", False, "You fell", "its slam"),
        ("let-go", True, "It died", "only watch"),
        ("intercept", True, "It got home", "dash through it"),
    ],
)
def test_a_failure_has_its_own_hint(name, fires, reason, hint):
    pupil = Pupil(name)
    pupil.game.click("Begin")
    pupil.fire(fires)
    pupil.play()
    assert reason in pupil.lesson.reason and hint in pupil.lesson.hint


@soak_only
def test_a_player_who_runs_to_the_far_corner_is_called_back():
    pupil = Pupil("pull")
    for key, seconds in (("a", 6), ("d", 4), ("w", 2)):
        pupil.walk(key, seconds)
    assert pupil.told("too far away")


@soak_only
def test_a_player_who_is_about_to_kill_too_early_is_warned_and_then_told_why():
    pupil = Pupil("intercept")
    pupil.fire()
    pupil.walk("d", 1.6)
    pupil.play()
    assert pupil.told("Back away") < pupil.told("Stop casting") and "before it turned" in pupil.lesson.hint


@pytest.mark.parametrize("seed", SEEDS)
def test_running_to_the_marked_place_a_second_late_still_intercepts(seed):
    pupil = Pupil("intercept", seed, 5)
    pupil.fire()
    pupil.reach("then")
    pupil.play(1)
    area = pupil.screen.area
    place = pupil.lesson.place_to_stand(area.live.snapshot, area.position)
    pupil.walk("d", until=lambda: area.position[0] > place[0] - 30)
    pupil.play()
    assert pupil.lesson.passed
