"""The cache, under a copy of the game's kernel modules that has one tiny kernel."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import numba
import pytest

import game
from game.jit import cache, decorators
from game.jit.cache import CACHE, CachedKernel, CacheFolder
from game.warmup import kernels

DAY = 24 * 60 * 60
TINY = {
    "tiny.py": "\nfrom game.jit.decorators import kernel\nfrom game.rules import (\n    steps,\n)\n\n"
    "@kernel\ndef add(x):\n    return x + steps.STEP\n",
    "rules/__init__.py": "",
    "rules/steps.py": "from game.numbers import ONE as STEP\n",
    "numbers.py": "ONE = 1\n",
    "screen.py": "from game.tiny import add\n",
}


@pytest.fixture
def package(tmp_path, monkeypatch):
    folder = tmp_path / "game"
    (folder / "rules").mkdir(parents=True)
    for name in ("__init__.py", "i18n.py", "errors.py", "storage.py", "kernel.py", "kernel_cache.py"):
        shutil.copy(Path(game.__file__).with_name(name), folder)
    for name, source in TINY.items():
        (folder / name).write_text(source)
    monkeypatch.setattr(cache, "_PACKAGE", folder)
    return folder


@pytest.fixture
def folder(package, tmp_path):
    return CacheFolder(tmp_path / "compiled")


def double(x):
    return x * 2


def start(folder):
    """Calls a kernel as a new process would. True if it came from the cache."""
    dispatcher = numba.njit(**decorators._OPTIONS)(double)
    dispatcher._cache = CachedKernel(double, folder)
    assert dispatcher(21) == 42
    return bool(dispatcher.stats.cache_hits)


def test_a_damaged_file_is_compiled_again_and_mended(folder):
    assert [start(folder), start(folder)] == [False, True]
    (path,) = folder.path.iterdir()
    whole = path.read_bytes()
    code = whole.index(b"double") + 200
    for damaged in (b"", whole[: len(whole) // 2], whole[:code] + bytes(512) + whole[code + 512 :]):
        path.write_bytes(damaged)
        assert [start(folder), start(folder)] == [False, True]


def test_a_file_under_another_name_is_not_used(folder):
    folder.write("one", b"code")
    shutil.copy(folder.path / "one", folder.path / "other")
    assert (folder.read("one"), folder.read("other")) == (b"code", None)


def test_a_cache_that_cannot_be_made_only_costs_a_compile(package):
    folder = CacheFolder(package / "numbers.py" / "compiled")
    folder.mark_complete()
    assert [start(folder), start(folder)] == [False, False]
    assert (folder.is_empty(), folder.is_writable(), folder.is_complete()) == (True, False, False)


def test_a_disk_that_fills_up_later_only_costs_a_compile(folder):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        cached = start(folder)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert not cached and folder.is_empty()


def test_a_cache_that_is_removed_while_in_use_is_made_again(folder):
    shutil.rmtree(folder.path.parent)
    assert [start(folder), start(folder)] == [False, True]


def test_processes_that_compile_one_kernel_at_once_each_leave_the_right_code(package, tmp_path):
    def launch(*values):
        script = f"from game.tiny import add; print(*map(add, {values}), len(add.stats.cache_hits))"
        environment = os.environ | {"SPELLFORGE_CACHE": str(tmp_path / "cache"), "PYTHONPATH": str(tmp_path)}
        command = [sys.executable, "-P", "-c", script]
        return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)

    cold = [launch(1, 1j), launch(1.5, 1j)]
    assert [each.communicate()[0].split()[:2] for each in cold] == [["2", "(1+1j)"], ["2.5", "(1+1j)"]]
    assert launch(1, 1.5, 1j).communicate()[0].split() == ["2", "2.5", "(1+1j)", "3"]


@pytest.mark.parametrize("name", [*TINY, "kernel.py"])
def test_the_name_changes_with_just_the_sources_that_a_kernel_can_draw_on(name, package, folder):
    with (package / name).open("a") as file:
        file.write("EDITED = True\n")
    assert (CacheFolder(folder.path.parent).path == folder.path) == (name == "screen.py")


def test_nothing_is_stored_once_a_source_has_been_edited(package, folder):
    (package / "numbers.py").write_text("ONE = 2\n")
    start(folder)
    assert folder.is_empty()


def test_every_kernel_of_the_game_is_cached_under_all_that_its_module_imports():
    assert kernels.warm_up and len(decorators.KERNELS) > 10
    assert all(isinstance(each._cache, CachedKernel) for each in decorators.KERNELS)
    assert not CACHE.covers(double)
    sources = cache.kernel_sources()
    for module in [each for name, each in sys.modules.items() if name.startswith("game.")]:
        if Path(module.__file__) in sources and not hasattr(module, "__path__"):
            for value in vars(module).values():
                origin = value.__name__ if type(value) is type(game) else getattr(value, "__module__", "")
                if str(origin).startswith("game."):
                    assert Path(sys.modules[origin].__file__) in sources


def test_only_caches_that_are_both_unused_for_a_day_and_past_the_newest_eight_are_evicted(package, tmp_path):
    def survivors(parent, ages):
        for number, age in enumerate(ages):
            (parent / f"{number:016x}").mkdir(parents=True)
            os.utime(parent / f"{number:016x}", (time.time() - age,) * 2)
        (parent / "mine").mkdir()
        os.utime(parent / "mine", (0, 0))
        CacheFolder(parent)
        assert (parent / "mine").exists()
        return [age for number, age in enumerate(ages) if (parent / f"{number:016x}").exists()]

    lately, long_ago = [hours * 3600 for hours in range(20)], [days * DAY for days in range(2, 20)]
    assert survivors(tmp_path / "busy", lately + long_ago) == lately
    assert survivors(tmp_path / "quiet", long_ago) == long_ago[:7]
