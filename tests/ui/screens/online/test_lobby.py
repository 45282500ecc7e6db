"""The lobby, the join form and a failed connection, over a stand-in session that opens no socket."""

from types import SimpleNamespace
from unittest.mock import Mock

import pygame
import pytest

from game.content.catalog import load_content
from game.net.protocol.messages import Member, Party
from game.ui.screens.online.entering import JoinScreen
from game.ui.screens.online.lobby import Lobby
from tests.ui.fit import texts


def party_of(first_is_here=True, needed=None):
    members = [Member(name="", start="", here=here, ready=False, ping_ms=0) for here in (first_is_here, True)]
    return Party(phase="lobby", turn=1, members=members, needed=needed, difficulty="normal", seat=1)


@pytest.fixture
def session(monkeypatch):
    session = Mock(party=party_of(), run=None, match=None, seat=1, join_count=1, content=load_content())
    session.connection = Mock(failure="", is_interrupted=False, address="here", trouble="it is full")
    monkeypatch.setattr("game.ui.screens.online.lobby.PlayerSession", lambda *arguments: session)
    return session


def enter(game):
    return game.open(Lobby, SimpleNamespace(address="here"), None, "")


@pytest.mark.parametrize("first_is_here", [True, False])
def test_only_the_first_player_who_is_here_chooses_the_difficulty(small, session, first_is_here):
    session.party = party_of(first_is_here)
    enter(game := small())
    session.choose.reset_mock()
    game.click("difficulty normal")
    assert [call.kwargs for call in session.choose.mock_calls] == [{"difficulty": "normal"}][first_is_here:]


def test_the_saved_choices_are_sent_once_for_each_join_and_enter_means_ready(small, session):
    (game := small()).services.profile.change_settings(start="duelist")
    session.party = party_of(needed=3)
    enter(game)
    assert "The run begins when 3 players are ready." in texts(game)
    session.join_count += 1
    game.press("return")
    assert [call.args for call in session.choose.mock_calls] == [("duelist", None)] * 2
    session.set_ready.assert_called_once_with(True)


@pytest.mark.parametrize(("party", "title"), [(party_of(), "Disconnected"), (None, "Could not join")])
def test_a_failure_closes_the_menus_says_why_and_can_be_tried_again(small, session, party, title):
    lobby = enter(game := small())
    game.press("escape")
    assert game.top.title == "The game goes on"
    session.party, session.connection.failure = party, "full"
    assert texts(game) == ["It is full.", title, "Try again", "Back"] and game.top is lobby
    session.party, session.connection.failure = None, ""
    game.click("Try again")
    assert texts(game) == ["Connecting to here…", "Back"]
    game.press("escape")
    assert not game.top and session.close.called


def test_a_lost_connection_is_announced_while_it_is_being_mended(small, session):
    enter(game := small())
    assert not game.notices()
    session.connection.is_interrupted = True
    assert "The connection is lost. Trying to get back…" in texts(game)


def test_control_v_pastes_a_code_and_enter_submits_it(small):
    form = (game := small()).open(JoinScreen)
    pygame.scrap.put_text(" forge-\n abc ")
    game.press("v")
    assert not game.zone("Go").click
    game.press("v", mod=pygame.KMOD_CTRL)
    assert "forge- abc" in texts(game) and not form.error
    game.press("return")
    assert form.error
    game.click("Paste")
    assert not form.error
