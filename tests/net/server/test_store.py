import os
import sqlite3
from contextlib import closing

import pytest

from game.campaign.run import Run
from game.errors import BadInputError
from game.net.protocol.join_codes import LOOPBACK, Address
from game.net.server.seating import Holder, SavedRoom
from game.net.server.store import Store, has_a_run, path_of, ports_used
from tests.scenes import CONTENT


def used(port, players=None, state=None, fresh=False):
    path = path_of(Address(LOOPBACK, port))
    with closing(Store(path, 1, players, fresh)) as store:
        if state:
            store.put(0, state.model_dump_json())
    os.utime(path, (port, port))  # A higher port seems to have been used later.
    return store


def test_only_a_run_on_the_latest_port_is_offered_for_resuming():
    room = SavedRoom(holders=[Holder(name="", token="a" * 32)], run=Run.begin(CONTENT, 1).state)
    assert not has_a_run(LOOPBACK)
    used(1001, state=room)
    used(1002, players=2)
    assert has_a_run(LOOPBACK)
    used(1003)
    assert not has_a_run(LOOPBACK)
    assert (ports_used(LOOPBACK, None), ports_used(LOOPBACK, 2)) == ([1003, 1001], [1002])


def test_a_fresh_start_keeps_the_certificate_and_changes_the_secrets():
    first, again, fresh = used(1001), used(1001), used(1001, fresh=True)
    assert first.rooms == again.rooms != fresh.rooms and first.identity == fresh.identity


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ("PRAGMA user_version = 2", "a newer Spellforge"),
        ("UPDATE rooms SET watch_secret = x'00'", "room 1 has no secret"),
        ("UPDATE rooms SET state = '[]'", "room 1: "),
        ("UPDATE server SET key = x'00'", "certificate is damaged"),
    ],
)
def test_a_damaged_store_is_refused_with_its_cause(damage, cause):
    used(1001)
    with closing(sqlite3.connect(path_of(Address(LOOPBACK, 1001)))) as database, database:
        database.execute(damage)
    with pytest.raises(BadInputError, match=cause):
        used(1001)
