"""Hosting, joining and watching from the title, by input events, with a real server."""

import socket
import time

import pygame
import pytest

from game.content.paths import with_values
from game.i18n import set_language
from game.net.protocol.join_codes import JoinCode
from game.ui.kit.menu import Menu
from game.ui.screens.online.lobby import Lobby
from game.ui.screens.online.run_screens import PartyBattle, PartyResults, PartyShop
from game.ui.shell.title import Title
from tests.driver import Driver, window
from tests.net.network import bot, confirmed, mod_folder
from tests.scenes import BOUNCE, CONTENT, HOMING, SOAK, SPARK
from tests.ui.fit import assert_fits, everywhere, texts

NAME = "<b>{0}%s 小林"


class Window:
    """Makes a driver one of the clients of `net.run`. It draws only every sixth frame, to save time."""

    def __init__(self, game):
        self.game, self._frames = game, 0

    @property
    def session(self):
        return next(screen.session for screen in self.game.app.screens if hasattr(screen, "session"))

    def frame(self, seconds):
        self._frames += 1
        if self._frames % 6 == 0:
            self.game.app.frame(6 * seconds)


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    monkeypatch.setattr("game.ui.screens.online.entering.network_addresses", list)


def assert_fits_small_in_both(game):
    game.app.notices.shown.clear()
    for language in ("zh_CN", "en"):
        set_language(language)
        assert_fits(game, own=["forge-", "watch-"])


def test_hosting_starts_a_server_with_the_hosts_mods_and_values_and_leaving_stops_it(net, tmp_path):
    content = with_values(CONTENT, {"rules.player.hp": "77"})
    game = Driver(content, data=mod_folder(tmp_path / "mod", 5), size=(800, 450))
    net.cleanup.callback(game.app.finish)
    game.open(Title)
    game.click("Host")
    game.type_in("name", NAME)
    game.click("Go")
    while not (isinstance(game.top, Lobby) or getattr(game.top, "error", "")):  # The clock stands still.
        time.sleep(0.1)
        game.app.frame(0)
    lobby, net.has_processes = game.top, True
    net.run([Window(game)], lambda: lobby.session.party)
    game.click("Copy code")
    friend = bot(JoinCode.read(pygame.scrap.get_text())).session
    net.run([Window(game), friend], lambda: friend.party)
    assert (friend.party.members[0].name, list(friend.content.waves)) == (NAME, ["short_1"])
    assert friend.content.rules.player.hp == 77
    assert_fits_small_in_both(game)
    game.click("Leave")
    assert isinstance(game.top, Title)
    net.run([friend], lambda: friend.connection.failure == "stopped")
    lobby.server.wait()
    assert not lobby.server.failure


def join(game, code):
    window().resize((800, 450))
    game.open(Title)
    game.click("Join")
    game.type_in("name", NAME)
    pygame.scrap.put_text(f" {code}\r\n")
    game.click("Paste", "Go")
    return game.top, [Window(game)]


def test_one_click_makes_a_swap_of_two_commands_on_the_server(net, game, monkeypatch):
    values = {"rules.shop.slots": "2", "rules.wand.cards": f'["{SPARK}", "{BOUNCE}"]'}
    values["rules.shop.first_offers"] = f'["{HOMING}"]'
    monkeypatch.setattr("tests.net.network.mod_content", lambda *seconds: with_values(CONTENT, values))
    lobby, clients = join(game, net.serve(3, players=1).codes[0][0])
    net.run(clients, lambda: lobby.session.party)
    game.click("Ready")
    net.run(clients, lambda: isinstance(game.top, PartyShop))
    shop, offer = game.top, game.top.owned.offers.index(HOMING)
    shop.owned.offers = [card if card == HOMING else "" for card in shop.owned.offers]  # Less to measure.
    monkeypatch.setattr("game.ui.kit.frame_budget.clock", lambda: 0.0)
    assert "Replaces Bounce" in texts(game)
    game.click(f"offer {offer}")
    net.run(clients, lambda: lobby.party().deals == 2)
    assert sum(map(bool, shop.owned.offers)) == 4  # So this is the server's state.
    assert (shop.owned.wand, shop.owned.bag) == ([HOMING, SPARK], [BOUNCE])


def test_a_party_plays_a_run_and_no_menu_pauses_it(net, game):
    code = net.serve(3).codes[0][0]
    lobby, clients = join(game, code)
    net.run(clients, lambda: lobby.session.party)
    game.click("start duelist")
    friends = [bot(code, "w" * 12) for _ in range(3)]
    clients += friends
    net.run(clients, lambda: sum(member.ready for member in lobby.party().members) == 3)
    assert {NAME, "w" * 12, "Ready", "Not ready"} <= set(texts(game))
    assert_fits_small_in_both(game)
    game.click("Ready")
    net.run(clients, lambda: isinstance(game.top, PartyShop))
    assert_fits_small_in_both(game)
    gold = game.top.owned.gold
    game.press("r")
    assert game.top.owned.gold < gold and game.top.owned.start == "duelist"
    net.run(clients, lambda: lobby.party().deals == 1)
    assert game.top.owned.gold < gold and game.services.profile.saved_run.value is None
    game.press("f")
    net.run(clients, lambda: isinstance(game.top, PartyBattle) and confirmed(friends[0]) > 30)
    battle = game.top
    start = battle.area.position
    game.hold("w")
    net.run(clients, lambda: battle.area.position[1] < start[1] - 20)
    assert NAME in texts(game)
    game.press("escape")
    tick = battle.area.live.snapshot.tick
    net.run(clients, lambda: battle.area.live.snapshot.tick > tick + 30)
    assert isinstance(game.top, Menu)
    net.run(clients, lambda: isinstance(game.top, PartyResults))
    game.is_hasty = True
    game.click("Lobby")
    assert isinstance(game.top, PartyResults), "a click that was meant for the fight"
    game.is_hasty = False
    assert_fits_small_in_both(game)
    game.click("Lobby", "Leave", "Back")
    assert isinstance(game.top, Title) and lobby.session.stats.desyncs == 0


def test_a_pasted_watch_code_shows_the_fight_and_then_that_the_server_stopped(net, game):
    server = net.serve(600)
    code, watch_code = server.codes[0]
    watching, clients = join(game, watch_code)
    net.run(clients, lambda: watching.session.party)
    assert_fits_small_in_both(game)
    clients.append(bot(code, NAME))
    net.run(clients, lambda: watching.session.frames_received > 10)
    assert {NAME, "Watching", "Wave 1 of 1"} <= set(texts(game))
    x = watching.camera.x
    game.hold("d")
    net.run(clients, lambda: watching.camera.x > x + 200)
    game.release("d")
    assert not watching.follows
    game.click("follow 0")
    assert watching.follows
    net.stop(server)
    net.run(clients, lambda: "The server has stopped." in texts(game))
    game.is_hasty = True
    game.click("Back")
    assert game.top is watching, "a click that was meant for the fight"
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
    assert game.top.error in " ".join(texts(game)) and game.top.error
    assert_fits(game)


def test_playing_alone_opens_no_socket(game, monkeypatch):
    monkeypatch.setattr(socket.socket, "__init__", lambda *_: pytest.fail("a socket was opened"))
    game.open(Title)
    game.click("Run")
    game.press("f")
    game.ticks(150)
    assert game.top.area.live.snapshot.tick > 100


@SOAK
def test_a_party_goes_on_after_a_win_and_keeps_its_record(net, game):
    code = net.serve(0.5, players=2).codes[0][0]
    lobby, clients = join(game, code)
    clients.append(friend := bot(code))
    net.run(clients, lambda: lobby.session.party)
    game.click("Ready")

    def fight_until(screen):
        net.run(clients, lambda: isinstance(game.top, PartyShop))
        game.press("f")
        net.run(clients, lambda: isinstance(game.top, PartyBattle))
        net.run(clients, lambda: isinstance(game.top, screen))

    fight_until(PartyResults)
    game.click("Go on")
    net.run(clients, lambda: "Waiting…" in texts(game))
    friend.session.answer_go_on(True)
    net.run(clients, lambda: "relic 0" in game.ids())
    game.click("relic 0")
    fight_until(PartyShop)
    record = game.services.profile.records.record_for(lobby.session.run.state, lobby.session.seat)
    assert (record.waves_cleared, record.in_party, lobby.party().waves) == (2, True, 0)
    assert friend.session.stats.desyncs == lobby.session.stats.desyncs == 0
