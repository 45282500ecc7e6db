"""Hosting, joining and watching from the title, by input events, with a real server."""

import socket

import pygame
import pytest

from game.i18n import set_language
from game.net.protocol.join_codes import JoinCode
from game.ui.kit.menu import Menu
from game.ui.screens.online.lobby import Lobby
from game.ui.screens.online.together import PartyBattle, PartyResults, PartyShop
from game.ui.shell.title import Title
from tests.driver import Driver, window
from tests.net.servers import bot, confirmed, mod, run, serving
from tests.ui.fit import assert_fits, everywhere, texts

NAME = "<b>{0}%s 小林"


class Window:
    """A driver as one of the clients that `run` gives frames to."""

    def __init__(self, game):
        self.game = game

    def frame(self, seconds):
        self.game.app.frame(seconds)


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    monkeypatch.setattr("game.ui.screens.online.entering.network_addresses", list)


def assert_fits_small_in_both(game):
    game.app.notices.shown.clear()
    for language in ("zh_CN", "en"):
        set_language(language)
        assert_fits(game, own=["forge-", "watch-"])


def test_a_host_plays_a_run_with_a_friend_and_no_menu_pauses_it(tmp_path):
    game = Driver(data=mod(tmp_path / "mod", 5), size=(800, 450))
    game.open(Title)
    game.click("Host")
    game.type_in("name", NAME)
    game.click("Go")
    clients = [Window(game)]
    try:
        run(clients, lambda: isinstance(game.top, Lobby) and game.top.session.party, seconds=90)
        lobby = game.top
        game.click("Copy code", "start duelist")
        friends = [bot(JoinCode.read(pygame.scrap.get_text()), "w" * 12) for _ in range(3)]
        clients += friends
        run(clients, lambda: sum(member.ready for member in lobby.party().members) == 3)
        assert {NAME, "w" * 12, "Ready", "Not ready"} <= set(texts(game))
        assert_fits_small_in_both(game)
        game.click("Ready")
        run(clients, lambda: isinstance(game.top, PartyShop))
        assert_fits_small_in_both(game)
        gold = game.top.owned.gold
        game.press("r")
        assert game.top.owned.gold < gold and game.top.owned.start == "duelist"
        run(clients, lambda: lobby.party().deals == 1)
        assert game.top.owned.gold < gold and game.services.profile.saved_run.value is None
        game.press("f")
        run(clients, lambda: isinstance(game.top, PartyBattle) and confirmed(friends[0]) > 30)
        battle = game.top
        start = battle.area.position
        game.hold("w")
        run(clients, lambda: battle.area.position[1] < start[1] - 20)
        assert NAME in texts(game)
        game.press("escape")
        assert isinstance(game.top, Menu)
        run(clients, seconds=0.1)
        tick = battle.area.live.snapshot.tick
        run(clients, lambda: battle.area.live.snapshot.tick > tick + 30)
        assert isinstance(game.top, Menu)
        run(clients, lambda: isinstance(game.top, PartyResults))
        assert_fits_small_in_both(game)
        game.click("Lobby", "Leave")
        assert isinstance(game.top, Title) and lobby.session.tally.desyncs == 0
        run(friends, lambda: friends[0].session.connection.failure == "stopped")
    finally:
        game.app.finish()
    lobby.server.wait()
    assert not lobby.server.failure


def test_a_pasted_watch_code_watches_and_the_servers_end_is_said(tmp_path, game):
    with serving(tmp_path, "--data", mod(tmp_path / "mod", 600)) as server:
        window().resize((800, 450))
        game.open(Title)
        game.click("Join")
        pygame.scrap.put_text(f" {server.next_room()[1]}\r\n")
        game.click("Paste", "Go")
        watching, clients = game.top, [Window(game)]
        run(clients, lambda: watching.session.party)
        assert_fits_small_in_both(game)
        clients.append(bot(server.codes[0], NAME))
        run(clients, lambda: watching.session.glimpses > 10)
        assert NAME in texts(game) and "Watching  ·  Wave 1 of 1" in texts(game)
        x = watching.camera.x
        game.hold("d")
        run(clients, lambda: watching.camera.x > x + 200)
        game.release("d")
        assert not watching.follows
        game.click("follow 0")
        assert watching.follows
        server.process.stdin.close()
        run(clients, lambda: "The server has stopped." in texts(game))
        assert_fits_small_in_both(game)


@everywhere
def test_the_forms_fit_and_a_wrong_code_is_explained(size, language, monkeypatch):
    monkeypatch.setattr(
        "game.ui.screens.online.entering.network_addresses", lambda: [f"127.100.100.10{n}" for n in range(5)]
    )
    monkeypatch.setattr("game.ui.screens.online.entering.has_a_run", lambda host: True)
    game = Driver(size=size, language=language)
    game.open(Title)
    game.click("Host")
    assert "go on" in game.ids()
    assert_fits(game)
    game.click("Back", "Join")
    game.type_in("code", "forge-abc")
    game.click("Go")
    assert game.top.trouble in " ".join(texts(game)) and game.top.trouble
    assert_fits(game)


def test_playing_alone_opens_no_socket(game, monkeypatch):
    monkeypatch.setattr(socket.socket, "__init__", lambda *_: pytest.fail("a socket was opened"))
    game.open(Title)
    game.click("Run")
    game.press("f")
    game.ticks(150)
    assert game.top.area.live.snapshot.tick > 100
