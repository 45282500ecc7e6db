"""The cache of compiled kernels, tried on tiny ones."""

import os
import shutil
import subprocess
import sys
import time

import numba
import pytest

from game.jit import decorators
from game.jit.cache import CachedKernel, CacheFolder
from tests.scenes import TESTS

DAY = 24 * 60 * 60


@pytest.fixture
def folder(tmp_path):
    return CacheFolder(tmp_path / "compiled")


def double(x):
    return x * 2


def start(folder):
    """Calls a kernel as a new process would. True if it came from the cache."""
    dispatcher = numba.njit(**decorators._OPTIONS)(double)
    dispatcher._cache = CachedKernel(double, (), folder)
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


def test_a_cache_that_cannot_be_made_only_costs_a_compile(tmp_path):
    (tmp_path / "file").touch()
    folder = CacheFolder(tmp_path / "file" / "compiled")
    assert [start(folder), start(folder)] == [False, False]
    assert (folder.names(), folder.is_writable()) == ([], False)


def test_a_disk_that_fills_up_later_only_costs_a_compile(folder):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        cached = start(folder)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert not cached and not folder.names()


def test_a_cache_that_is_removed_while_in_use_is_made_again(folder):
    shutil.rmtree(folder.path.parent)
    assert [start(folder), start(folder)] == [False, True]


def test_processes_that_compile_one_kernel_at_once_each_leave_the_right_code(tmp_path):
    def launch(*values):
        script = (
            "from game.jit.decorators import kernel\n@kernel\ndef add(x): return x + 1\n"
            f"print(*map(add, {values}), len(add.stats.cache_hits))"
        )
        environment = os.environ | {"SPELLFORGE_CACHE": str(tmp_path / "cache")}
        command = [sys.executable, "-c", script]
        return subprocess.Popen(command, cwd=TESTS.parent, env=environment, stdout=subprocess.PIPE, text=True)

    cold = [launch(1, 1j), launch(1.5, 1j)]
    assert [each.communicate()[0].split()[:2] for each in cold] == [["2", "(1+1j)"], ["2.5", "(1+1j)"]]
    assert launch(1, 1.5, 1j).communicate()[0].split() == ["2", "2.5", "(1+1j)", "3"]


def test_a_kernel_that_changed_makes_the_cache_incomplete_until_it_is_marked_again(folder, monkeypatch):
    monkeypatch.setattr(decorators, "CACHE", folder)
    monkeypatch.setattr(decorators, "KERNELS", [])
    compiled = decorators.kernel(double)
    assert (decorators.count_cached(), decorators.is_cache_complete()) == (0, False)
    compiled(1)
    decorators.mark_cache_complete()
    decorators.KERNELS.clear()
    decorators.kernel(double)
    assert (decorators.count_cached(), decorators.is_cache_complete()) == (1, True)
    decorators.KERNELS.clear()
    decorators.tick_kernel(double)
    assert (decorators.count_cached(), decorators.is_cache_complete()) == (0, False)


def test_old_files_are_removed_only_past_the_newest_240(folder):
    for number in range(245):
        folder.write(f"kernel{number}", b"")
        os.utime(folder.path / f"kernel{number}", (time.time() - 2 * DAY - number,) * 2)
    folder.read("kernel244")
    kept = CacheFolder(folder.path.parent).names()
    assert sorted(kept) == sorted(f"kernel{number}" for number in (*range(239), 244))


def test_only_caches_that_are_both_unused_for_a_day_and_past_the_newest_eight_are_evicted(tmp_path):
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
