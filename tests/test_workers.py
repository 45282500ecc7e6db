"""Real processes, and a real Dask scheduler with real workers, all on 127.0.0.1."""

import ctypes
import json
import os
import shutil
import socket
import subprocess
import sys
import threading
import time

import psutil
import pytest

from game.cli import main
from game.errors import RunError, printable
from game.experiments.sweep import journal
from game.experiments.trials import experiments
from game.workers import Workers
from tests.scenes import FROZEN, HOMING, SOAK, SPARK, TESTS

SWEEP = ["sweep", "duel", "--wand", HOMING, SPARK, "--target", "dodger", "--trials", "250", "--json"]
SWEEP += ["--vary", "spells.modifier_homing.meta.homing=4,9", "--data", str(FROZEN)]
LOOPBACK = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]


NOT_UNDER_WINE = pytest.mark.skipif(
    sys.platform == "win32" and hasattr(ctypes.cdll.ntdll, "wine_get_version"),
    reason="On Windows, Dask waits for two equal readings of the clock, which Wine's finer clock never gives",
)


@pytest.fixture
def start(tmp_path):
    started = []

    def start(*words, source=TESTS.parent):
        environment = os.environ | {"PYTHONPATH": str(source), "DASK_TEMPORARY_DIRECTORY": str(tmp_path)}
        command = [sys.executable, "-P", "-m", *map(str, words)]
        started.append(
            subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        )
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()
        process.stdout.close()


def wait_until(holds):
    deadline = time.monotonic() + 120
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def under_way(out):
    return lambda: (out / "progress.log").exists() and (out / "progress.log").stat().st_size


def results(out):
    return [(out / name).read_bytes() for name in ("trials.csv", "summary.csv", "plot.png")]


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems start threads of their own in a process")
def test_a_worker_starts_no_threads_for_numpy(monkeypatch):
    def native_threads(_task):
        import numpy as np

        np.ones((300, 300)) @ np.ones((300, 300))
        return psutil.Process().num_threads() - threading.active_count()

    monkeypatch.delenv("OPENBLAS_NUM_THREADS")
    with Workers(2) as workers:
        assert list(workers.map(native_threads, [0])) == [(0, 0)]


def test_workers_do_not_outlive_a_parent_that_is_killed():
    script = """if True:
        import os, time
        from game.workers import Workers
        with Workers(2) as workers:
            for _ in workers.map(time.sleep, [0, 600, 600]):
                os._exit(9)
    """
    # This returns only when the workers, which also hold the pipes, have exited.
    parent = subprocess.run(
        [sys.executable, "-c", script], cwd=TESTS.parent, capture_output=True, timeout=120
    )
    assert parent.returncode == 9


def test_a_killed_local_worker_is_replaced_and_every_task_gives_one_result(tmp_path):
    # The tasks are Python expressions, so that a worker does not have to import this file.
    mark, tasks = tmp_path / "died", [f"{number} ** 2" for number in range(30)]
    system, path = "__import__('os')", repr(str(mark))
    tasks[5] = f"25 if {system}.path.exists({path}) else ({system}.mkdir({path}), {system}._exit(9))"
    with Workers(2) as workers:
        results = sorted(workers.map(eval, tasks))
    assert mark.exists() and results == [(number, number**2) for number in range(30)]


def test_a_task_that_always_kills_its_worker_ends_with_a_message(monkeypatch):
    monkeypatch.setattr("game.workers.pool._MOST_LOSSES", 2)
    with pytest.raises(RunError, match="a worker died 2 times"), Workers(2) as workers:
        list(workers.map(os._exit, [9]))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no process groups of this kind")
def test_ctrl_c_while_a_pool_starts_reaches_only_the_parent():
    script = """if True:
        import os, signal, time
        from loky.backend.process import LokyProcess
        from game.workers import Workers
        start = LokyProcess.start
        def start_and_interrupt(process):
            start(process)
            blocked = signal.SIGINT in signal.pthread_sigmask(signal.SIG_BLOCK, ())
            os.killpg(0, signal.SIGINT)
            print(blocked)
        LokyProcess.start = start_and_interrupt
        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            with Workers(2) as workers:
                list(workers.map(time.sleep, [600]))
        except KeyboardInterrupt:
            print("stopped")
    """
    command = [sys.executable, "-c", script]
    parent = subprocess.run(
        command, cwd=TESTS.parent, capture_output=True, timeout=120, start_new_session=True
    )
    assert (parent.stdout.split(), parent.stderr) == ([b"True", b"True", b"stopped"], b"")


@pytest.fixture
def cluster(tmp_path):
    from distributed import LocalCluster

    local = {
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
        "worker_dashboard_address": "127.0.0.1:0",
    }
    local |= {"protocol": "tcp://", "local_directory": tmp_path, "scheduler_kwargs": {"dashboard": False}}
    with LocalCluster(n_workers=2, threads_per_worker=1, processes=False, **local) as cluster:
        yield cluster


@NOT_UNDER_WINE
def test_a_cluster_with_no_workers_left_says_so_and_then_gives_up(cluster, capsys, monkeypatch):
    monkeypatch.setattr("game.workers._CHECK_SECONDS", 0.01)
    with Workers(scheduler=cluster.scheduler_address) as workers:
        monkeypatch.setattr("game.workers.cluster._WORKER_SECONDS", 0)
        for worker in list(cluster.workers.values()):
            cluster.sync(worker.close)
        with pytest.raises(RunError, match="has had no workers"):
            list(workers.map(abs, [1]))
    assert "has no workers; waiting" in capsys.readouterr().err


@SOAK
@NOT_UNDER_WINE
def test_a_scheduler_needs_no_spellforge_and_its_death_gets_a_message(start, tmp_path, monkeypatch):
    (tmp_path / "game.py").write_text("raise ImportError")
    at = tmp_path / "at.json"
    scheduler = start("dask", "scheduler", *LOOPBACK, "--port", 0, "--scheduler-file", at, source=tmp_path)
    wait_until(lambda: at.exists() and at.read_text().endswith("}"))
    address = json.loads(at.read_text())["address"]
    start("dask", "worker", address, *LOOPBACK, "--nthreads", 1, "--no-nanny")
    with Workers(scheduler=address) as workers:
        assert list(workers.map(printable, ["\n"])) == [(0, "\\n")]
        with pytest.raises(RunError, match=f"the connection to the scheduler at {address} was lost"):
            for _ in workers.map(time.sleep, [0, 600, 600, 600, 600]):
                scheduler.kill()


@NOT_UNDER_WINE
def test_a_cluster_that_loses_a_worker_gives_the_same_result_and_refuses_other_code(
    cluster, tmp_path, capsys, monkeypatch
):
    words = [*SWEEP, "--trials", "12"]
    monkeypatch.setattr(experiments.Duels, "trials_per_task", 1)
    monkeypatch.setattr("game.experiments.sweep.report.Report.write", lambda *_: None)
    assert main([*words, "--jobs", "1"]) == 0
    printed = capsys.readouterr().out
    words += ["--scheduler", cluster.scheduler_address]
    doomed = cluster.workers[0]
    monkeypatch.setattr(journal.Journal, "add", lambda *_: cluster.sync(doomed.close))
    assert (main([*words, "--out", str(tmp_path / "out")]), capsys.readouterr().out) == (0, printed)
    # The worker runs in another thread, so it reports another version.
    monkeypatch.setattr("game.workers.cluster.code_version", lambda: threading.current_thread().name)
    assert main(words) == 2 and "the worker at" in capsys.readouterr().err


@SOAK
@NOT_UNDER_WINE
def test_one_core_many_and_a_cluster_give_the_same_bytes_whatever_is_killed(start, tmp_path, capsys):
    one, many, cluster = (tmp_path / name for name in ("one", "many", "cluster"))
    start("dask", "scheduler", *LOOPBACK, "--port", 0, "--scheduler-file", tmp_path / "at.json")
    assert main([*SWEEP, "--jobs", "1", "--out", str(one)]) == 0
    printed = capsys.readouterr().out

    killed = start("game", *SWEEP, "--jobs", 2, "--out", many)
    wait_until(under_way(many))
    killed.kill()
    assert killed.communicate()[0] == b""  # This returns once its workers, which hold the pipe, are gone too.
    assert main([*SWEEP, "--jobs", "2", "--out", str(many)]) == 0
    assert (capsys.readouterr().out, results(many)) == (printed, results(one))

    wait_until(lambda: (tmp_path / "at.json").exists() and (tmp_path / "at.json").read_text().endswith("}"))
    address = json.loads((tmp_path / "at.json").read_text())["address"]
    worker = ["dask", "worker", address, *LOOPBACK, "--nthreads", 1, "--no-nanny"]
    doomed, client = start(*worker), start("game", *SWEEP, "--scheduler", address, "--out", cluster)
    start(*worker)
    wait_until(under_way(cluster))
    assert not (cluster / "trials.csv").exists()
    doomed.kill()
    assert (client.communicate()[0].decode().split(), results(cluster)) == (printed.split(), results(one))

    other = shutil.copytree(TESTS.parent / "game", tmp_path / "other" / "game")
    (other / "version.py").write_text('__version__ = "0.0.1"')
    start(*worker, source=other.parent)
    wait_until(lambda: main(["sweep", "duel", "--trials", "1", "--scheduler", address]) == 2)
    assert "runs Spellforge 0.0.1" in capsys.readouterr().err


@NOT_UNDER_WINE
def test_a_scheduler_that_does_not_answer_gets_a_message(monkeypatch, capsys):
    monkeypatch.setattr("game.workers.cluster._CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert main(["sweep", "duel", "--scheduler", f"127.0.0.1:{deaf.getsockname()[1]}"]) == 1
    assert "no Dask scheduler answers" in capsys.readouterr().err
