"""Real processes, and a real Dask scheduler with real workers, all on 127.0.0.1."""

import json
import os
import shutil
import socket
import subprocess
import sys
import threading
import time

import pytest

from game.cli import main
from game.experiments.sweep import experiments, journal
from tests.scenes import FROZEN, HOMING, SOAK, SPARK, TESTS

SWEEP = ["sweep", "duel", "--wand", HOMING, SPARK, "--target", "dodger", "--trials", "250", "--json"]
SWEEP += ["--vary", "spells.modifier_homing.meta.homing=4,9", "--data", str(FROZEN)]
LOOPBACK = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]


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


def test_a_cluster_that_loses_a_worker_gives_the_same_result_and_refuses_other_code(
    tmp_path, capsys, monkeypatch
):
    from distributed import LocalCluster

    words = [*SWEEP, "--trials", "12"]
    monkeypatch.setattr(experiments.Duels, "trials_per_task", 1)
    monkeypatch.setattr("game.experiments.sweep.report.Report.write", lambda *_: None)
    assert main([*words, "--jobs", "1"]) == 0
    printed = capsys.readouterr().out
    local = {
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
        "worker_dashboard_address": "127.0.0.1:0",
    }
    local |= {"protocol": "tcp://", "local_directory": tmp_path, "scheduler_kwargs": {"dashboard": False}}
    with LocalCluster(n_workers=2, threads_per_worker=1, processes=False, **local) as cluster:
        words += ["--scheduler", cluster.scheduler_address]
        doomed = cluster.workers[0]
        monkeypatch.setattr(journal.Journal, "add", lambda *_: cluster.sync(doomed.close))
        assert (main([*words, "--out", str(tmp_path / "out")]), capsys.readouterr().out) == (0, printed)
        # The worker runs in another thread, so it reports another version.
        monkeypatch.setattr("game.workers.code_version", lambda: threading.current_thread().name)
        assert main(words) == 2 and "the worker at" in capsys.readouterr().err


@SOAK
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


def test_a_scheduler_that_does_not_answer_gets_a_message(monkeypatch, capsys):
    monkeypatch.setattr("game.workers._CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert main(["sweep", "duel", "--scheduler", f"127.0.0.1:{deaf.getsockname()[1]}"]) == 1
    assert "no Dask scheduler answers" in capsys.readouterr().err
