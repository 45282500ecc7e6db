"""What the online screens say about the party, and the shop's Ready button."""

import pytest
from pygame import Rect

from game.campaign.run import Run
from game.gfx import draw_log
from game.net.protocol.messages import Member, Party
from game.render.hud.bars import arena_surface
from game.render.renderer import Renderer
from game.sim.core.columns import ABSENT
from game.ui.screens.online import party as party_panels
from game.ui.screens.online.party import draw_fighters, draw_members, name_tags
from game.ui.screens.online.run_screens import PartyResults, PartyShop
from game.view import Camera, View
from tests.campaign.endless import ENDLESS, won_run
from tests.scenes import CONTENT, perform
from tests.ui.fit import texts
from tests.ui.kit.test_gamepad import assert_all_within_reach, plug  # noqa: F401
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
    game, snapshot, picked = small(), snapshot_of(900, 1000, 1100), []
    health, revival = calls(party_panels, "draw_gauge"), calls(party_panels, "draw_revival")
    players = snapshot.players
    players["hp"], players["revival"], players["tags"] = [25, 0, 0], [0, 0.5, 0], [0, 0, ABSENT]
    shown = show(game, lambda ui: draw_fighters(ui, Rect(0, 0, 284, 42), party_of(), snapshot, picked.append))
    assert [w for w in shown if not w.isdigit()] == ["12 ms", "Ann", "Fallen", "Player 2", "Away", "Cy"]
    assert [call[2] for call in health] == [0.25] and [call[2] for call in revival] == [0.5]
    game.click("follow 2")
    assert picked == [2]


@pytest.mark.parametrize(
    ("xs", "names"),
    [
        ((700, 1000, 1300), ["Player 2", "Cy"]),
        ((700, 1000, 1005), ["Player 2", "Cy"]),
        ((700, 50, 1300), ["Cy"]),
    ],
)
def test_only_the_others_are_named_where_the_name_is_in_view_and_covers_no_other(small, xs, names):
    renderer = Renderer(snapshot_of(*xs))
    paint = small().app.ui.paint
    renderer.screen_words = name_tags(paint, renderer, party_of(), CAMERA, 1.0)
    with draw_log.capture() as log:
        renderer.draw(arena_surface(paint), View(CAMERA), scale=paint.scale)
    marks = [mark for mark in log.layers[0] if mark.words]
    assert [mark.words for mark in marks] == names
    assert not any(mark.ink.colliderect(marks[0].ink) for mark in marks[1:])


@pytest.mark.parametrize(("ready", "label"), [(False, "Ready"), (True, "Waiting…")])
def test_the_shops_button_switches_readiness_and_escape_opens_the_menu(small, ready, label):
    game, sent, party = small(), [], party_of(ready=ready)
    game.open(PartyShop, Run.begin(CONTENT, 7), 0, lambda: party, sent.append, lambda: sent.append("menu"))
    assert texts(game)[-1] == label
    game.click("Fight!")
    game.press("escape")
    assert sent == [not ready, "menu"]


def test_a_pad_answers_whether_the_party_goes_on(small, plug):  # noqa: F811
    party, said, game = party_of(ready=False).model_copy(update={"can_go_on": True}), [], small(ENDLESS)
    game.open(PartyResults, won_run(players=3), 0, lambda: party, said.append, lambda: said.append("menu"))
    pad = plug(game)
    pad.press("b", "start")
    assert said == ["menu", True]
    assert_all_within_reach(game, pad)
    pad.choose("Lobby")
    assert said[2:] == [False] and not game.top
