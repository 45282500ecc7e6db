"""The lessons, the sandbox, the wand editor and the lab."""

from game.scenario.shipped import shipped_scenario
from game.sim.io import commands as c
from game.ui.screens.lab.screen import Lab
from game.ui.screens.play.lesson_list import LessonList
from game.ui.screens.play.lessons import LessonScreen
from game.ui.screens.sandbox.sandbox import Sandbox
from tests.pictures.tour import SMALL
from tests.scenes import BOUNCE, HOMING, SPARK

WAND = (HOMING, "circuit_fork", "trigger_bolt", BOUNCE, "fire_bolt", "modifier_twin", SPARK, "modifier_speed")


def test_the_lessons_look_right(tour):
    game = tour()
    game.services.profile.pass_lesson("lesson-pull")
    game.services.profile.change_settings(auto_fire=True)
    game.open(LessonList)
    game.shows("lessons")
    screen = game.open(LessonScreen, shipped_scenario("lesson-pull"), "lesson-pull")
    game.shows("lesson")
    screen.lesson.passed, screen.lesson.healed = True, 210
    game.wait(1, 2)
    game.shows("lesson-passed")


def test_a_lesson_with_cards_to_move_looks_right(tour):
    game = tour(size=SMALL)
    game.open(LessonScreen, shipped_scenario("lesson-order"))
    game.mouse_down((700, 250))
    game.wait(40, 0.2)
    game.shows("lesson-cards")


def test_the_sandbox_and_the_wand_editor_look_right(tour, monkeypatch):
    monkeypatch.setattr("game.ui.kit.frame_budget.clock", lambda: 0.0)  # One frame measures the wand.
    game = tour()
    game.open(Sandbox).match.command(c.SetWand(0, WAND))
    game.press("f9")
    game.app.notices.shown.clear()  # The notice names a path.
    game.mouse_down((400, 250))
    game.wait(3, 0.21)
    game.mouse_up()
    game.shows("sandbox")
    game.press("f9")
    game.app.capture.finish()
    game.app.capture.update()
    game.app.notices.shown.clear()
    game.press("tab")
    game.click("Invulnerable")
    game.point(BOUNCE)
    game.wait(2, 0.2)
    game.shows("debug-shop")
    game.click("Editor")
    game.wait(60)
    game.point("wand 7")
    game.shows("wand-editor")


def test_the_lab_looks_right(tour):
    game = tour()
    lab = game.open(Lab)
    game.click("Lead", "rate 2")
    game.wait(50, 0.021)
    game.shows("lab")
    game.type_in("Lifetime value", "1.2")
    game.click("jink", "Hit map")
    while lab.model.map.busy or not lab.live.view.notes.heat:
        lab.update(0)
    game.wait(10, 0.05)
    game.shows("lab-hit-map")


def test_the_lab_looks_right_with_a_real_enemy(tour):
    game = tour(size=SMALL, language="zh_CN")
    game.open(Lab)
    game.click("Kind")
    game.point("kind dodger")
    game.shows("lab-enemies-zh")
    game.click("kind dodger")
    game.wait(12, 0.05)
    game.shows("lab-dodger-zh")
