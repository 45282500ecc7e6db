"""Real servers on 127.0.0.1, and clients of them in this process."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from types import SimpleNamespace

from game.bots.online import OnlineBot
from game.content.catalog import load_content
from game.content.saved import BackgroundWriter
from game.net.client.session import PlayerSession
from game.net.protocol.join_codes import JoinCode
from tests.scenes import TESTS, save_json


def mod(folder, *seconds, **more):
    """A run with a wave for each of `seconds`, won by lasting so long. Nobody falls."""
    waves = dict.fromkeys(load_content().waves)
    for number, time_ in enumerate(seconds, 1):
        waves[f"short_{number}"] = {
            "order": number,
            "arena": load_content().waves["wave_01"].arena,
            "hunters": [{"kind": "hunter", "count": 8}, {"kind": "shooter", "count": 4}],
            "camps": [{"kind": "guardian"}],
            "objectives": [{"kind": "survive", "time": time_}],
            "time_limit": 3000,
            "hunter_health": 20,
            "power": 0.01,
            "reward": 30,
        } | more
    save_json(folder / "waves.json", waves)
    save_json(folder / "rules.json", {"battle": {"prepare": 0.2, "settle": 0.3, "spawn_warning": 0.2}})
    return folder


def command(*words):
    return [sys.executable, "-m", "game", *map(str, words)]


@contextmanager
def serving(home, *flags):
    environment = os.environ | {"SPELLFORGE_HOME": str(home)}
    words = command("serve", "--port", "0", "--json", "--until-eof", "--workers", "1", "--seed", "1", *flags)
    pipe = subprocess.PIPE
    with subprocess.Popen(
        words, env=environment, cwd=TESTS.parent, stdin=pipe, stdout=pipe, text=True
    ) as process:
        try:
            said = json.loads(process.stdout.readline())
            codes = [JoinCode.read(room["code"]) for room in said["rooms"]]
            watch_codes = [JoinCode.read(room["watch_code"]) for room in said["rooms"]]
            rooms = iter(zip(codes, watch_codes, strict=True))
            port = codes[0].address.port
            yield SimpleNamespace(
                process=process, said=said, codes=codes, port=port, next_room=lambda: next(rooms)
            )
        finally:
            process.stdin.close()


def player(code, name="", through=None):
    return PlayerSession(code, through and through.address, name, BackgroundWriter())


def bot(code, name="", through=None, policy="skilled"):
    return OnlineBot(player(code, name, through), policy, "head-off")


def run(clients, until=None, seconds=40):
    """Sixty frames a second, until that holds. With nothing to wait for, for so long."""
    began = last = time.perf_counter()
    while not (until and until()):
        time.sleep(max(last + 1 / 60 - time.perf_counter(), 0.001))
        now = time.perf_counter()
        if now - began > seconds:
            assert until is None, [getattr(each, "session", each).connection.failure for each in clients]
            return
        for each in clients:
            if hasattr(each, "frame"):
                each.frame(now - last)
            else:
                each.update()
        last = now


def confirmed(each):
    match = each.session.match
    return match.prediction.confirmed.tick if match else 0
