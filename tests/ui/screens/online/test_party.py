"""What the online screens say about the party, and the shop's Ready button."""

import pytest
from pygame import Rect

from game.campaign.run import Run
from game.gfx.painter import Painter
from game.net.protocol.messages import Member, Party
from game.render.renderer import Renderer
from game.sim.core.columns import ABSENT
from game.ui.screens.online.party import draw_fighters, draw_members, draw_names
from game.ui.screens.online.run_screens import PartyShop
from game.view import Camera
from tests.scenes import CONTENT, perform
from tests.ui.fit import texts
from tests.ui.parts import show

ROOM, CAMERA = Rect(0, 0, 500, 400), Camera(1000, 1000)


def party_of(needed=None, ready=True):
    members = [
        Member(name="Ann", start="", here=True, ready=ready, ping_ms=12),
        Member(name="", start="", here=True, ready=False, ping_ms=12345),
        Member(name="Cy", start="", here=False, ready=True, ping_ms=5),
    ]
    return Party(phase="shop", turn=1, members=members, needed=needed, difficulty="", seat=0)


def snapshot_of(*xs):
    return perform(players=[{"at": [x, 1000]} for x in xs]).world.snapshot()


@pytest.mark.parametrize(("needed", "rest"), [(None, ["An empty seat"]), (2, [])])
def test_the_lobby_lists_each_members_name_status_and_ping(small, needed, rest):
    shown = show(small(), lambda ui: draw_members(ui, ROOM, party_of(needed), None))
    members = ["Ann", "Ready", "12 ms", "Player 2", "Not ready", "9999 ms", "Cy", "Away"]
    assert [words for words in shown[1:] if not words.isdigit()] == members + rest


def test_a_fighters_row_shows_health_or_else_revival_and_a_click_picks_the_seat(small, calls):
    game, snapshot, meters, picked = small(), snapshot_of(900, 1000, 1100), calls(Painter, "meter"), []
    players = snapshot.players
    players["hp"], players["revival"], players["tags"] = [25, 0, 0], [0, 0.5, 0], [0, 0, ABSENT]
    shown = show(game, lambda ui: draw_fighters(ui, ROOM, party_of(), snapshot, CAMERA, picked.append))
    assert [w for w in shown if not w.isdigit()] == ["Ann", "12 ms", "Player 2", "Fallen", "Cy", "Away"]
    assert [share for _place, share, _colour in meters] == [0.25, 0.5, 0]
    game.click("follow 2")
    assert picked == [2]


@pytest.mark.parametrize(
    ("xs", "names"),
    [((700, 1000, 1300), ["Player 2", "Cy"]), ((700, 1000, 1005), ["Player 2"]), ((700, 50, 1300), ["Cy"])],
)
def test_only_the_others_are_named_where_the_name_is_in_view_and_covers_no_other(small, xs, names):
    renderer = Renderer(snapshot_of(*xs))
    assert show(small(), lambda ui: draw_names(ui.paint, renderer, party_of(), CAMERA, 1.0)) == names


@pytest.mark.parametrize(("ready", "label"), [(False, "Ready"), (True, "Waiting…")])
def test_the_shops_button_switches_readiness_and_escape_opens_the_menu(small, ready, label):
    game, sent, party = small(), [], party_of(ready=ready)
    game.open(PartyShop, Run.begin(CONTENT, 7), 0, lambda: party, sent.append, lambda: sent.append("menu"))
    assert texts(game)[-1] == label
    game.click("Fight!")
    game.press("escape")
    assert sent == [not ready, "menu"]
