"""The menus while the kernels compile."""

import os
import subprocess
import sys
import threading

import pytest

from game.jit.cache import CACHE
from game.ui.screens.sandbox.sandbox import Sandbox
from game.ui.services import kernels
from game.ui.services.kernels import LoadingScreen
from game.ui.shell.title import Title
from game.warmup import compilers
from tests.driver import Driver
from tests.scenes import TESTS
from tests.ui.fit import assert_fits, everywhere

_TOUR = """
import shutil, time
from game.jit.decorators import KERNELS
from game.storage import user_folder
from game.ui.services.kernels import LoadingScreen
from game.ui.shell.title import Title
from tests.driver import Driver

shutil.copytree("tests/stored/1/home", user_folder())
user_folder("captures").mkdir()
shutil.copy("tests/stored/1/play.sfrec", user_folder("captures"))
game = Driver()
game.app.kernels.ready = False
game.open(Title)
game.press("f9", "f9", "f10", "f12", "f3")
for way in ("Continue", "Run/Start a new run", "Sandbox", "Lab", "Designer", "Lessons/lesson-pull"):
    game.click(*way.split("/"))
    assert isinstance(game.top, LoadingScreen), way
    game.press("escape", "escape")
game.click("Settings", "Done", "Recordings")
while "play play.sfrec" not in game.ids():
    time.sleep(0.01)
    game.app.frame(0)
game.click("play play.sfrec")
assert isinstance(game.top, LoadingScreen)
game.app.finish()
print([each.__name__ for each in KERNELS if each.signatures])
"""


def test_the_menus_call_no_kernel_and_every_way_out_of_them_waits():
    root = TESTS.parent
    done = subprocess.run(
        [sys.executable, "-c", _TOUR], cwd=root, capture_output=True, text=True, timeout=100
    )
    assert done.stdout.splitlines()[-1:] == ["[]"], done.stderr


def test_a_choice_waits_for_the_kernels_and_then_goes_on_unless_it_was_backed_out_of(game):
    game.app.kernels.ready, game.app.kernels.compiling = False, True
    title = game.open(Title)
    game.click("Lab", "Back", "Sandbox")
    game.ticks(30)
    assert isinstance(game.top, LoadingScreen)
    game.app.kernels.ready = True
    game.ticks(1)
    assert [type(screen) for screen in game.app.screens] == [type(title), Sandbox]


@pytest.fixture
def started(request, monkeypatch):
    """An empty cache, and the processes that set out to fill it. Each only sleeps."""
    processes, popen, seconds = [], subprocess.Popen, getattr(request, "param", 0)

    def start(command, **settings):
        processes.append(popen([sys.executable, "-c", f"import time; time.sleep({seconds})"], **settings))
        return processes[-1]

    for module in (compilers, kernels):
        monkeypatch.setattr(module, "is_cache_complete", lambda: False)
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    monkeypatch.setattr(compilers.subprocess, "Popen", start)
    monkeypatch.setattr(kernels.gc, "freeze", lambda: None)
    return processes


def settle():
    for thread in threading.enumerate():
        if thread.name == "kernels":
            thread.join(30)


def test_this_process_loads_the_kernels_only_once_both_compilers_have_ended(game, started, monkeypatch):
    seen = []
    monkeypatch.setattr(kernels, "warm_up", lambda: seen.extend(each.returncode for each in started))
    game.app.kernels.start()
    settle()
    assert (seen, game.app.kernels.ready) == ([0, 0], True)


@pytest.mark.parametrize("started", [20], indirect=True)
def test_closing_the_window_ends_the_compilers_and_compiles_nothing_here(game, started, monkeypatch):
    seen = []
    monkeypatch.setattr(kernels, "warm_up", lambda: seen.append("loaded"))
    game.app.kernels.start()
    game.app.finish()
    assert [bool(each.returncode) for each in started] == [True, True]
    settle()
    assert seen == []


def test_with_a_cache_that_cannot_be_written_the_kernels_compile_here(game, started, monkeypatch):
    seen = []
    monkeypatch.setattr(CACHE, "is_writable", lambda: False)
    monkeypatch.setattr(kernels, "warm_up", lambda: seen.append("compiled"))
    game.app.kernels.start()
    settle()
    assert (started, seen, game.app.kernels.ready) == ([], ["compiled"], True)


def test_a_failure_to_load_reaches_the_loop_instead_of_leaving_it_waiting(game, started, monkeypatch):
    monkeypatch.setattr(kernels, "warm_up", lambda: 1 / 0)
    game.app.kernels.start()
    settle()
    with pytest.raises(ZeroDivisionError):
        game.app.frame(0)


@everywhere
def test_the_progress_bar_and_the_loading_screen_fit(size, language):
    game = Driver(size=size, language=language)
    game.app.kernels.ready, game.app.kernels.compiling = False, True
    game.open(Title)
    assert_fits(game)
    game.click("Sandbox")
    assert_fits(game)
