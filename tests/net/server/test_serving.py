"""A server's life: a whole run, its recording, a kill and a restart."""

import json
import os
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing

import psutil
import pytest

from game.campaign.shop import Reroll
from game.cli import main
from game.errors import BadInputError
from game.net.server.store import Store
from game.net.server.table import SavedRoom
from tests.net.proxy import Proxy
from tests.net.servers import bot, command, confirmed, mod, player, run, serving
from tests.scenes import TESTS


def test_four_bots_play_a_short_run_over_a_poor_line_and_its_recording_verifies(tmp_path):
    flags = ("--data", mod(tmp_path / "mod", 3, 3), "--players", 4, "--record", tmp_path / "films")
    with serving(tmp_path, *flags) as server, Proxy(server.port, 0.15, 0.05) as proxy:
        bots = [bot(server.codes[0], str(number), proxy) for number in range(4)]
        run(bots, lambda: all(each.outcome for each in bots), seconds=90)
    results = [each.to_data() for each in bots]
    assert sorted(result["seat"] for result in results) == [0, 1, 2, 3]
    assert all(
        r["outcome"] == "won" and r["desyncs"] == 0 and r["checks"] > 20 and r["rewinds"] for r in results
    )
    (film,) = (tmp_path / "films").iterdir()
    assert (server.process.returncode, main(["replay", str(film), "--verify"])) == (0, 0)


def saved_room(home):
    (path,) = (home / "servers").glob("*.sqlite")
    with closing(sqlite3.connect(path)) as database:
        return SavedRoom.model_validate_json(database.execute("SELECT state FROM rooms").fetchone()[0])


def test_after_a_kill_in_mid_wave_the_same_code_goes_on_from_the_last_shop(tmp_path):
    flags = ("--data", mod(tmp_path / "mod", 0.5, 600), "--players", 1)
    with serving(tmp_path, *flags) as first:
        playing = bot(first.codes[0])
        run([playing], lambda: confirmed(playing) > 60 and playing.session.party.wave == 2)
        owned, workers = playing.session.run.state.seats[0], psutil.Process(first.process.pid).children()
        run([playing], lambda: saved_room(tmp_path).run.waves_cleared and saved_room(tmp_path).run.in_a_wave)
        first.process.kill()
        began = time.perf_counter()
    with_time_flying(playing.session, began)
    assert "was lost" in playing.session.connection.trouble
    assert psutil.wait_procs(workers, 10)[1] == [] or all(w.status() == psutil.STATUS_ZOMBIE for w in workers)
    with serving(tmp_path, *flags) as second:
        assert second.said == first.said
        back = player(first.codes[0])
        run([back], lambda: back.party)
        assert (back.party.phase, back.party.wave, back.run.state.seats) == ("shop", 2, [owned])


def with_time_flying(session, began):
    """Nine seconds pass on its clock."""
    for tenth in range(90):
        session.clock = lambda at=began + 0.5 + tenth / 10: at
        session.update()
        time.sleep(0.002)


def test_a_dead_worker_is_replaced_and_the_rooms_of_the_other_fight_on(tmp_path):
    with serving(tmp_path, "--data", mod(tmp_path / "mod", 600), "--rooms", 2, "--workers", 2) as server:
        shopping, fighting = player(server.codes[0]), bot(server.codes[1])
        clients = [shopping, fighting]
        run(clients, lambda: shopping.party)
        shopping.set_ready(True)
        run(clients, lambda: shopping.run and confirmed(fighting))
        shopping.run.apply(0, Reroll())
        run(clients, lambda: shopping.party.deals)
        offers, match = shopping.run.state.seats[0].offers, fighting.session.match
        workers = [
            p for p in psutil.Process(server.process.pid).children() if "spawn_main" in " ".join(p.cmdline())
        ]
        min(workers, key=lambda worker: (worker.create_time(), worker.pid)).kill()
        run(clients, lambda: shopping.visits == 2 and shopping.party.deals == 0)
        assert (shopping.party.phase, shopping.run.state.seats[0].offers) == ("shop", offers)
        assert fighting.session.match is match and fighting.session.visits == 1


def test_a_first_format_store_opens_whole(tmp_path):
    store = Store(shutil.copy(TESTS / "stored" / "1" / "server.sqlite", tmp_path / "s.sqlite"), 1, None)
    store.close()
    room = SavedRoom.model_validate_json(store.rooms[0].state)
    assert ([holder.name for holder in room.holders], room.run.seed, len(room.run.seats)) == (
        ["one", "二"],
        7,
        2,
    )
    assert store.identity.fingerprint.hex().startswith("543e690cbdd7")


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("PRAGMA user_version = 2", "a newer Spellforge"),
        ('UPDATE rooms SET state = \'{"run": {"seed": 1}}\'', "room 1: run.seats"),
        ("UPDATE rooms SET secret = 5", "room 1 has no secret"),
        ("UPDATE server SET key = x'00'", "certificate is damaged"),
        (None, "not a database"),
    ],
)
def test_a_store_that_cannot_be_read_is_named_and_left_as_it_is(tmp_path, statement, cause):
    path = shutil.copy(TESTS / "stored" / "1" / "server.sqlite", tmp_path / "s.sqlite")
    if statement:
        with closing(sqlite3.connect(path)) as database, database:
            database.execute(statement)
    else:
        path.write_bytes(b"not this" * 100)
    before = path.read_bytes()
    with pytest.raises(BadInputError, match=f"s.sqlite.*{cause}"):
        Store(path, 1, 3, fresh=False)
    assert path.read_bytes() == before


@pytest.mark.skipif(not os.environ.get("SPELLFORGE_SOAK"), reason="it takes as long as a run does")
@pytest.mark.parametrize(("round_trip", "loss"), [(0.15, 0.05), (0.3, 0.15)])
def test_four_bot_processes_play_a_whole_run_with_no_desync(tmp_path, round_trip, loss):
    with (
        serving(tmp_path, "--players", 4) as server,
        Proxy(server.port, round_trip, loss) as proxy,
    ):
        words = command("join", server.codes[0], "--address", proxy.address, "--bot", "skilled", "--json")
        bots = [subprocess.Popen(words, cwd=TESTS.parent, stdout=subprocess.PIPE) for _ in range(4)]
        results = [json.loads(each.communicate(timeout=1500)[0]) for each in bots]
    print(*results, sep="\n")
    assert all(result["outcome"] and result["checks"] > 1000 and not result["desyncs"] for result in results)
