"""Servers, proxies and clients on real 127.0.0.1 sockets, all driven frame by frame on one fake clock.

By default a server's rooms run in this process too, so nothing waits and the machine's speed does not matter.
"""

import json
import pickle
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from functools import cache

import pytest

from game.bench.late_party import late_party
from game.bots.online import OnlineBot
from game.content.catalog import Content, load_content
from game.content.saved import BackgroundWriter
from game.net import clock
from game.net.client.connection import Connection
from game.net.client.session import PlayerSession
from game.net.protocol.join_codes import LOOPBACK, Address
from game.net.server.envelopes import RoomSettings
from game.net.server.server import Server
from game.net.server.watchdog import Watchdog
from game.net.server.worker import Rooms
from game.net.server.worker_process import WorkerProcess
from tests.net.proxy import Proxy
from tests.scenes import TESTS, save_json

FRAME = 1 / 60
shipped = cache(load_content)


@cache
def late_wave():
    """Four bots' first 26 seconds of a crowded wave. Copy its state before changing it."""
    return late_party(shipped(), 26)


def mod_data(*seconds):
    """A run with a wave for each of `seconds`, which is won by surviving that long. Nobody falls."""
    waves = {
        f"short_{number}": {
            "order": number,
            "arena": shipped().waves["wave_01"].arena,
            "hunters": [{"kind": "hunter", "count": 8}, {"kind": "shooter", "count": 4}],
            "camps": [{"kind": "guardian"}],
            "objectives": [{"kind": "survive", "time": time_}],
            "time_limit": 3000,
            "hunter_health": 20,
            "power": 0.01,
            "reward": 30,
        }
        for number, time_ in enumerate(seconds, 1)
    }
    return waves, {"prepare": 0.2, "settle": 0.3, "spawn_warning": 0.2}


def mod_folder(folder, *seconds):
    waves, battle = mod_data(*seconds)
    save_json(folder / "waves.json", dict.fromkeys(shipped().waves) | waves)
    save_json(folder / "rules.json", {"battle": battle})
    return folder


@cache
def mod_content(*seconds):
    (waves, battle), data = mod_data(*seconds), shipped().to_data()
    rules = data["rules"] | {"battle": data["rules"].get("battle", {}) | battle}
    return Content.from_data(data | {"waves": waves, "rules": rules})


class EndlessLoop(BaseException):
    """Raise this in a room to stand for code that never returns. Its `LocalWorker` then does nothing more."""


class LocalWorker:
    """Stands in for a `WorkerProcess`: its rooms tick once each time that the server collects from it."""

    is_ready = True

    def __init__(self, data, settings, saved):
        self.rooms, self.waiting, self.is_dead = list(saved), [], False
        self.watchdog, self._is_stuck = Watchdog(), False
        self._rooms = Rooms(Content.from_data(data), settings, saved, clock.now(), self.watchdog)

    def dispatch(self):
        self._run(self._rooms.deliver, pickle.loads(pickle.dumps(self.waiting)))
        self.waiting = []

    ask_to_stop = dispatch

    def collect(self):
        if self.is_dead:
            return None
        self._run(self._rooms.tick)
        return [] if self._is_stuck else self._rooms.take_envelopes()

    def join(self):
        self._rooms.finish()
        return self._rooms.take_envelopes()

    def kill(self):
        self.is_dead = True

    def _run(self, step, *arguments):
        try:
            if not self._is_stuck:
                step(*arguments, clock.now())
        except EndlessLoop:
            self._is_stuck = True


class Network:
    def __init__(self, monkeypatch):
        self.now = 1000.0
        self.has_processes = False  # Another process keeps real time, so a frame must then really last.
        self._monkeypatch, self._servers, self._proxies = monkeypatch, [], []
        self.cleanup = ExitStack()
        monkeypatch.setattr(clock, "now", lambda: self.now)
        monkeypatch.setattr(clock, "sleep", self._skip)
        monkeypatch.setattr(Connection, "keep_alive_in_background", lambda _self: None)  # It keeps real time.

    def serve(self, *seconds, players=None, record=None, processes=False, **more):
        """Starts a server whose waves last `seconds`. With `processes`, its workers are real processes."""
        self.has_processes = processes
        worker = WorkerProcess if processes else LocalWorker
        self._monkeypatch.setattr("game.net.server.server.WorkerProcess", worker)
        settings = RoomSettings(players, seed=1, record=record)
        server = Server(mod_content(*seconds), Address(LOOPBACK, 0), settings, **more).__enter__()
        self._servers.append(server)
        self.cleanup.callback(self.stop, server)
        return server

    def stop(self, server):
        if server in self._servers:
            self._servers.remove(server)
            server.__exit__()

    def kill(self, server):
        """Ends a server with no goodbye to its clients."""
        server._socket.close()
        server._gateway._clients.clear()
        self.stop(server)

    def proxy(self, address, *settings):
        self._proxies.append(self.cleanup.enter_context(Proxy(address.port, *settings)))
        return self._proxies[-1]

    def frame(self, seconds=FRAME):
        """Lets time pass for the proxies and the servers."""
        self.now += seconds
        if self.has_processes:
            time.sleep(seconds)
        for proxy in self._proxies:
            proxy.step(self.now)
        for server in self._servers:
            for worker in server._workers:
                if not worker.is_ready:  # The clock stands still while a process starts.
                    worker.pipe.poll(None)
            server.step()
        for proxy in self._proxies:
            proxy.step(self.now)

    def run(self, clients, until=None, seconds=60):
        """Runs frames until `until()` is true, which must be within `seconds`; or else for `seconds`."""
        for _ in range(round(seconds / FRAME)):
            if until and until():
                return
            self.frame()
            for each in clients:
                each.frame(FRAME) if hasattr(each, "frame") else each.update()
        assert until is None, [getattr(each, "session", each).connection.failure for each in clients]

    def _skip(self, seconds):
        self.now += seconds


@pytest.fixture(name="net")
def net_fixture(monkeypatch):
    network = Network(monkeypatch)
    with network.cleanup:
        yield network


def command(*words):
    return [sys.executable, "-m", "game", *map(str, words)]


@contextmanager
def serve_command(*flags):
    """Runs `serve` in a new process. Yields the process and the JSON that it printed."""
    words = command("serve", "--port", "0", "--json", "--until-eof", "--workers", "1", "--seed", "1", *flags)
    pipe = subprocess.PIPE
    with subprocess.Popen(words, cwd=TESTS.parent, stdin=pipe, stdout=pipe) as process:
        try:
            yield process, json.loads(process.stdout.readline())
        finally:
            process.stdin.close()


def player(code, name="", through=None):
    return PlayerSession(code, through and through.address, name, BackgroundWriter())


def bot(code, name="", through=None, policy="skilled"):
    return OnlineBot(player(code, name, through), policy, "head-off")


def confirmed(each):
    match = each.session.match
    return match.prediction.confirmed.tick if match else 0
