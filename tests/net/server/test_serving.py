"""A server from start to stop: a whole run, its recording, a crash and a restart."""

import json
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import psutil
import pytest

from game.bots.online import OnlineBot
from game.campaign.shop import Reroll
from game.cli import main
from game.errors import BadInputError
from game.net.protocol.join_codes import JoinCode
from game.net.server.seating import SavedRoom
from game.net.server.store import Store
from tests.net.network import bot, command, confirmed, mod_folder, player, serve_command
from tests.scenes import SOAK, TESTS


def test_four_bots_play_a_short_run_over_a_poor_line_and_its_recording_verifies(net, tmp_path):
    server = net.serve(2, 2, players=4, record=tmp_path / "films")
    proxy = net.proxy(server.address, 0.15, 0.05)
    bots = [bot(server.codes[0][0], str(number), proxy) for number in range(4)]
    net.run(bots, lambda: all(each.outcome for each in bots))
    net.stop(server)
    results = [each.to_data() for each in bots]
    assert sorted(result["seat"] for result in results) == [0, 1, 2, 3]
    assert all(
        r["outcome"] == "won" and r["desyncs"] == 0 and r["checks"] > 20 and r["rewinds"] for r in results
    )
    (film,) = (tmp_path / "films").iterdir()
    assert main(["replay", str(film), "--verify"]) == 0


def saved_room(home):
    (path,) = (home / "servers").glob("*.sqlite")
    with closing(sqlite3.connect(path)) as database:
        return SavedRoom.model_validate_json(database.execute("SELECT state FROM rooms").fetchone()[0])


def test_after_a_kill_in_mid_wave_the_same_code_goes_on_from_the_last_shop(net, home, tmp_path):
    net.has_processes = True
    with serve_command("--data", mod_folder(tmp_path / "mod", 0.1, 600), "--players", 1) as (
        process,
        printed,
    ):
        code = JoinCode.read(printed["rooms"][0]["code"])
        playing = bot(code)
        net.run([playing], lambda: confirmed(playing) and playing.session.party.wave == 2)
        owned, workers = playing.session.run.state.seats[0], psutil.Process(process.pid).children()
        net.run([playing], lambda: (run := saved_room(home).run) and run.waves_cleared and run.in_a_wave)
        process.kill()
    net.run([], lambda: all(map(has_ended, workers)))
    net.has_processes = False
    back = playing.session
    net.run([back], seconds=25)
    assert net.serve(0.1, 600, players=1).codes[0][0] == code
    net.run([back], lambda: back.join_count == 2 and back.party.phase == "shop", seconds=4)
    assert (back.party.phase, back.party.wave, back.run.state.seats) == ("shop", 2, [owned])


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def after_a_reroll(net, code):
    session = player(code)
    net.run([session], lambda: session.party)
    session.set_ready(True)
    net.run([session], lambda: session.run)
    session.run.apply(0, Reroll())
    net.run([session], lambda: session.party.deals)
    return session


def test_a_worker_process_has_one_thread_and_if_it_is_killed_its_room_reopens_at_its_shop(
    net, tmp_path, monkeypatch
):
    monkeypatch.delenv("OPENBLAS_NUM_THREADS")
    server = net.serve(600, processes=True, record=tmp_path / "films")
    if sys.platform == "linux":  # Other systems start threads of their own in a process.
        assert psutil.Process(server._workers[0].process.pid).num_threads() == 1
    session = after_a_reroll(net, server.codes[0][0])
    offers = session.run.state.seats[0].offers
    server._workers[0].process.kill()
    net.run([session], lambda: session.join_count == 2 and session.party.deals == 0)
    assert (session.party.phase, session.run.state.seats[0].offers) == ("shop", offers)
    playing = OnlineBot(session, "idle", "head-off")
    net.run([playing], lambda: confirmed(playing) > 10)
    net.stop(server)
    (film,) = (tmp_path / "films").iterdir()
    assert server.punctuality.ticks > 10 and main(["replay", str(film), "--verify"]) == 0


def test_when_a_worker_dies_the_rooms_of_the_other_workers_fight_on(net):
    server = net.serve(600, rooms=2, workers=2)
    shopping, fighting = after_a_reroll(net, server.codes[0][0]), bot(server.codes[1][0])
    net.run([shopping, fighting], lambda: confirmed(fighting))
    match, tick, server._workers[0].is_dead = fighting.session.match, confirmed(fighting), True
    net.run([shopping, fighting], lambda: shopping.join_count == 2)
    assert fighting.session.match is match and fighting.session.join_count == 1 and confirmed(fighting) > tick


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


@SOAK
@pytest.mark.parametrize(("round_trip", "loss"), [(0.15, 0.05), (0.3, 0.15)])
def test_four_bot_processes_play_a_whole_run_with_no_desync(net, round_trip, loss):
    with serve_command("--players", 4) as (server, printed):
        code = JoinCode.read(printed["rooms"][0]["code"])
        proxy = net.proxy(code.address, round_trip, loss)
        words = command("join", code, "--address", proxy.address, "--bot", "skilled", "--json")
        bots = [subprocess.Popen(words, cwd=TESTS.parent, stdout=subprocess.PIPE) for _ in range(4)]
        deadline = time.perf_counter() + 1500
        while any(each.poll() is None for each in bots) and time.perf_counter() < deadline:
            proxy.step(time.perf_counter())
            time.sleep(0.001)
        results = [json.loads(each.communicate(timeout=1)[0]) for each in bots]
    assert server.returncode == 0
    print(*results, sep="\n")
    assert all(result["outcome"] and result["checks"] > 1000 and not result["desyncs"] for result in results)
