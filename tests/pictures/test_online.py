"""The online screens. Their session is a stand-in, because a real one has a new code and ping each time."""

from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from game.campaign.run import Run
from game.match.wave import WaveMatch
from game.net.protocol.join_codes import LOOPBACK, Address, JoinCode
from game.net.protocol.messages import Member, Party
from game.sim.io import commands as c
from game.ui.screens.online.lobby import Lobby
from game.ui.screens.online.watch import WatchScreen
from tests.pictures.tour import CONTENT, SMALL

CODE = JoinCode(Address(LOOPBACK, 47800), bytes(range(32)), bytes(range(16)))
MEMBERS = [
    Member(name="小林", start="duelist", here=True, ready=True, ping_ms=12),
    Member(name="Robin", start="pyromancer", here=True, ready=False, ping_ms=140),
    Member(name="", start="apprentice", here=False, ready=False, ping_ms=0),
]


def party(phase, seat=1):
    return Party(
        phase=phase, turn=0, members=MEMBERS, needed=None, difficulty="hard", wave=1, waves=10, seat=seat
    )


@pytest.fixture
def session(monkeypatch):
    connection = Mock(address=CODE.address, failure="", trouble="it has stopped", is_interrupted=False)
    session = Mock(connection=connection, content=CONTENT, seat=1, party=None, run=None, match=None)
    monkeypatch.setattr("game.ui.screens.online.lobby.PlayerSession", lambda *_: session)
    monkeypatch.setattr("game.ui.screens.online.watch.WatcherSession", lambda *_: session)
    return session


def scattered_fight(run):
    """Seat 0 has walked out of view, and seat 2 has left."""
    match = WaveMatch(run, 1)
    match.is_waiting, match.buffered_ticks = False, 0
    for _ in range(230):
        match.world.step([c.Move(0, (1, 0.1))])
    match.command(c.Leave(2))
    match.step()
    return match


def test_a_players_screens_look_right(tour, session):
    game = tour()
    game.open(Lobby, CODE, None, "Robin")
    game.shows("online-connecting")
    session.party = party("lobby")
    game.wait(0)
    game.shows("online-lobby")
    session.party, session.run = party("shop"), Run.begin(CONTENT, 1, players=3)
    game.wait(0)
    game.shows("online-shop")
    session.party.members[1:2] = [MEMBERS[1].model_copy(update={"ready": True})]
    game.point("Fight!")
    game.shows("online-shop-ready")
    session.party, session.match = party("fight"), scattered_fight(session.run)
    game.wait(0)
    game.wait(2)
    game.shows("online-fight")
    renderer = game.top.area.live.renderer
    fallen = renderer.snapshot.players.copy()
    fallen["hp"], fallen["revival"] = 0, (0, 0.4, 0)
    renderer.snapshot = replace(renderer.snapshot, players=fallen)
    game.wait(0)
    game.shows("online-fallen")
    game.press("escape")
    game.shows("online-menu")
    session.party, session.match, session.run.state.outcome = party("lobby"), None, "won"
    game.wait(0)
    game.shows("online-results")
    session.connection.failure = "stopped"
    game.wait(0)
    game.shows("online-disconnected")


def test_a_watchers_screens_look_right(tour, session):
    game, session.party = tour(size=SMALL), party("shop", seat=None)
    game.open(WatchScreen, CODE, None)
    game.shows("watcher-waiting")
    snapshot = scattered_fight(Run.begin(CONTENT, 1, players=3)).snapshot
    clock = SimpleNamespace(share=1.0)
    session.match = SimpleNamespace(snapshot=snapshot, poll=lambda _: [], clock=clock, buffered_ticks=0)
    game.wait(0)
    game.shows("watcher")
