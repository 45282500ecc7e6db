"""Random input and random wands. SPELLFORGE_SOAK=1 runs many more of them."""

import os
import random
import shutil

import numpy as np
import pygame
import pytest

from game.bench.timing import SCENES
from game.bots.fighter import play_tick
from game.bots.pilot import Pilot
from game.campaign.run import Run
from game.cli import main
from game.errors import RunError
from game.jit import decorators
from game.match.wave import WaveMatch
from game.recording.reader import Recording
from game.scenario.shipped import shipped_scenario
from game.sim import dispatch
from game.sim.core.columns import RETURNING
from game.sim.io.commands import Play
from game.spells.evaluator import usable_part
from game.ui.screens.designer.screen import Designer
from game.ui.screens.lab.screen import Lab
from game.ui.screens.play.lessons import LessonScreen
from game.ui.screens.replays.replay import Replay
from game.ui.screens.sandbox.sandbox import Sandbox
from game.ui.shell.title import Title
from game.warmup.kernels import warm_up
from tests.driver import Driver
from tests.scenes import CONTENT, FROZEN, TESTS, python

ROUNDS, EVENTS = (12, 130) if os.environ.get("SPELLFORGE_SOAK") else (1, 45)
KEYS = "w a s d f r h z y space tab tab return return escape delete backspace up down left right"
KEYS += " period comma 1 2 3 4 5 f3 f9"
TEXTS = ("7", "-1", "0", "1e9", "0.001", "nan", "火", "<b>{0}%s", "../x", "\u0301", "burn", "a" * 300, " ")
STARTS = {
    "title": lambda game: None,
    "run": lambda game: game.click("Run"),
    "battle": lambda game: game.click("Run", "Fight!"),
    "settings": lambda game: game.click("Settings"),
    "sandbox": lambda game: (game.open(Sandbox), game.press("tab")),
    "editor": lambda game: (game.open(Sandbox), game.press("tab"), game.click("Editor")),
    "lab": lambda game: game.open(Lab),
    "designer": lambda game: game.open(Designer),
    "lesson": lambda game: game.open(LessonScreen, shipped_scenario("lesson-pull")),
    "replay": lambda game: game.open(Replay, Recording(TESTS / "stored" / "1" / "play.sfrec")),
}


def random_event(game, dice):
    zones = [zone for zone in game.app.ui.zones.all if zone.id not in ("Quit", "Clip")]
    width, height = game.app.surface.size
    if zones and dice.random() < 0.8:
        place = game.app.ui.paint.to_pixels(dice.choice(zones).rect.center)
    else:
        place = (dice.randint(-50, width + 50), dice.randint(-50, height + 50))
    roll = dice.random()
    if game.app.ui.entry.field_id and roll < 0.6:
        game.send(pygame.TEXTINPUT, text=dice.choice(TEXTS))
    elif roll < 0.45:
        game.click(place, button=dice.choice((1, 1, 1, 1, 3)))
    elif roll < 0.52:
        game.mouse_down(place)
    elif roll < 0.6:
        game.point(place)
        game.mouse_up()
    elif roll < 0.66:
        game.send(pygame.MOUSEWHEEL, x=0, y=dice.randint(-9, 9))
    elif roll < 0.68:
        game.send(
            dice.choice((pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED, pygame.WINDOWRESIZED)), x=99, y=900
        )
    else:
        type_ = dice.choice((pygame.KEYDOWN, pygame.KEYDOWN, pygame.KEYUP))
        game.hold(
            dice.choice(KEYS.split()), type_, dice.choice((0, 0, 0, pygame.KMOD_SHIFT, pygame.KMOD_CTRL))
        )


def test_warming_up_loads_every_kernel():
    script = """
from game.jit.decorators import KERNELS
from game.warmup.kernels import warm_up
warm_up()
print("cold:", [each.__name__ for each in KERNELS if not each.signatures])
"""
    assert "cold: []" in python("-c", script).stdout


@pytest.mark.parametrize("seed", range(ROUNDS))
@pytest.mark.parametrize("start", STARTS)
def test_random_input_crashes_no_screen_and_compiles_no_kernel(start, seed, tmp_path, monkeypatch):
    monkeypatch.setattr(decorators, "TRUST_TYPES", False)
    warm_up()
    compiled = [len(each.signatures) for each in decorators.KERNELS]
    size = (1280, 720) if seed % 2 else (800, 450)  # The small window is quicker to draw.
    game = Driver(data=shutil.copytree(FROZEN, tmp_path / "data"), size=size)
    dice = random.Random(f"{start} {seed}")
    monkeypatch.setattr(game.app.capture, "clip", lambda: None)  # Each would start a process.
    for _ in range(EVENTS):
        if len(game.app.screens) < (1 if start == "title" else 2):
            for screen in list(game.app.screens):
                screen.close()
            game.app.profile.saved_run.write(None)
            game.open(Title, seed)
            STARTS[start](game)
        game.action_seconds = dice.choice((0, 1 / 60, 0.1, 3))
        random_event(game, dice)
        game.action_seconds = 0
    game.app.finish()
    assert [len(each.signatures) for each in decorators.KERNELS] == compiled
    compiled_twice = [each.__name__ for each in decorators.KERNELS if len(each.signatures) > 1]
    assert compiled_twice == ["_place"]  # This kernel has a signature for each table.
    assert main(["check", str(tmp_path / "data")]) == 0


@pytest.mark.parametrize("seed", range(6 * ROUNDS if ROUNDS > 1 else 3))
def test_with_a_random_wand_every_wave_ends_with_no_nan_and_nobody_stranded(seed):
    dice, run = random.Random(seed), Run.begin(CONTENT, seed)
    run.state.seats[0].wand = list(
        usable_part(dice.choices(list(CONTENT.spells), k=dice.randint(0, 12)), CONTENT).cards
    )
    run.state.waves_cleared, run.state.seats[0].upgrades = dice.randrange(10), {"mana": 4, "regen": 6}
    match = WaveMatch(run, 0)
    world, pilot = match.world, Pilot(match)
    while not match.fight.finished:
        play_tick(match, pilot)
        assert world.tick < (run.wave.time_limit + 90) * 60
        if world.tick % 30 == 0:
            snapshot, enemies, count = world.snapshot(), world.enemies.pool.columns, world.enemies.pool.count
            for table in (snapshot.players, snapshot.enemies, snapshot.bullets):
                assert all(np.isfinite(table[name]).all() for name in table.dtype.names)
            returning = enemies.tags[:count] & RETURNING != 0
            assert (world.tick - enemies.returning_since[:count][returning] < 8 * 60).all()


@pytest.mark.parametrize("name", SCENES)
def test_every_benchmark_scene_runs(name, capsys):
    assert main(["bench", "--scene", name, "--ticks", "3", "--data", str(FROZEN)]) == 0
    assert "median" in capsys.readouterr().out


def test_a_crash_leaves_the_saved_run_and_a_recording_that_reproduces_it(game, home, monkeypatch, capsys):
    def faulty(world, command, dispatch=dispatch.dispatch):
        if isinstance(command, Play) and command.input.dash:
            raise ZeroDivisionError("planted")
        dispatch(world, command)

    game.open(Title, 1)
    game.click("Run", "Fight!")
    game.ticks(700)
    game.app.writer.finish()
    saved = (home / "run.json").read_bytes()
    monkeypatch.setattr("game.sim.world.dispatch", faulty)
    pygame.event.clear()
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_SPACE, scancode=pygame.KSCAN_SPACE, mod=0))
    with pytest.raises(RunError, match="planted") as crash:
        game.app.run()
    (path,) = (home / "captures").glob("crash-*.sfrec")
    assert str(path) in str(crash.value) and (home / "run.json").read_bytes() == saved
    assert main(["replay", str(path), "--verify"]) == 1
    assert "tick 701 crashes with ZeroDivisionError('planted')" in capsys.readouterr().err
    monkeypatch.undo()
    assert main(["replay", str(path), "--verify"]) == 0


def test_a_key_shows_the_timings(game):
    game.open(Sandbox)
    game.ticks(3)
    before = pygame.image.tobytes(game.app.surface, "RGB")
    game.press("f3")
    assert pygame.image.tobytes(game.app.surface, "RGB") != before
    assert {"frame", "drawing", "tick", "enemies", "bullets"} <= {
        name for name, times in game.app.timings.samples.items() if times
    }
