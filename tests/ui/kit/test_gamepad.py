"""A gamepad in menus and fights, through SDL's own virtual joystick."""

import json

import pygame
import pytest

from game.scenario.shipped import shipped_scenario
from game.ui.kit import prompts
from game.ui.kit.keys import Pad
from game.ui.kit.menu import Menu
from game.ui.kit.widgets import Scroll
from game.ui.screens.menus.settings import SettingsScreen
from game.ui.screens.online.lobby import Lobby
from game.ui.screens.play.battle import BattleScreen
from game.ui.screens.play.lessons import LessonScreen
from game.ui.screens.run.relics import RelicChoice
from game.ui.screens.run.results import Results
from game.ui.screens.run.shop import ShopScreen
from game.ui.screens.sandbox.sandbox import Sandbox
from game.ui.shell.title import Title
from tests.pictures.tour import DATA
from tests.scenes import CONTENT, SOAK, content_with
from tests.ui.fit import assert_fits, texts
from tests.ui.parts import show
from tests.ui.screens.online.test_lobby import enter, session  # noqa: F401
from tests.virtual_pad import VirtualPad

SKIRMISH = {"order": 1, "arena": "court", "hunters": [{"kind": "swarmer", "count": 1}]}
ONE_WAVE = content_with(
    waves={**dict.fromkeys(CONTENT.waves), "one": SKIRMISH},
    **{
        table: json.loads((DATA / f"{table}.json").read_text("utf-8"))
        for table in ("effects", "relics", "starts", "difficulties")
    },
)


@pytest.fixture
def plug(small):
    """`plug(game)` gives a game a pad. The pads are unplugged before the games close."""
    pads = []
    yield lambda game: pads.append(VirtualPad(game)) or pads[-1]
    for pad in pads:
        pad.unplug()


def assert_all_within_reach(game, pad):
    for zone in game.app.ui.zones.usable():
        pad.route_to(zone.id)


def test_a_whole_run_is_played_by_pad_alone(small, plug):
    game = small(ONE_WAVE)
    game.open(Title, 7)
    pad = plug(game)
    pad.press("b")
    assert pad.focus == "Run"
    assert_all_within_reach(game, pad)
    pad.press("a")
    assert_all_within_reach(game, pad)
    pad.choose("difficulty hard", "Begin")
    shop = game.top
    assert shop.run.state.difficulty == "hard"
    assert isinstance(shop, ShopScreen) and pad.focus == "offer 0"
    shop.owned.gold, shop.owned.relic_offers = 500, list(ONE_WAVE.relics)[-2:]
    pad.press("x")
    assert shop.owned.locked == [0]
    offers = list(shop.owned.offers)
    pad.press("y")
    assert shop.owned.offers[0] == offers[0] and shop.owned.offers != offers
    pad.press("a")
    assert offers[0] in [*shop.owned.wand, *shop.owned.bag]
    assert_all_within_reach(game, pad)

    shop.owned.wand, shop.owned.bag = ["spark_bolt", "modifier_homing"], []
    pad.go_to("wand 0")
    pad.press("rb")
    assert (shop.owned.wand, pad.focus) == (["modifier_homing", "spark_bolt"], "wand 1")
    gold = shop.owned.gold
    pad.press("left", "x")
    assert shop.owned.wand == ["spark_bolt"] and shop.owned.gold > gold
    assert not [words for words in texts(game) if "lick" in words or "drag" in words or words == "Esc"]

    pad.press("start")
    assert isinstance(game.top, RelicChoice)
    pad.choose("relic 1")
    assert list(ONE_WAVE.relics)[-1] in shop.run.relics(0) and pad.focus == "wand 0"
    pad.press("start", "start")
    assert isinstance(game.top, Menu)
    pad.press("start")
    pad.hold("rt")
    for _ in range(200):
        if not isinstance(game.top, BattleScreen):
            break
        for enemy in game.top.area.live.snapshot.enemies[["x", "y"]][:1].tolist():
            pad.tilt("right", *(pygame.Vector2(enemy) - game.top.area.position).normalize())
        game.ticks(12)
    assert isinstance(game.top, Results) and shop.run.state.outcome == "won"
    game.is_hasty = True
    pad.press("a")  # A dash that comes too late starts no run.
    assert isinstance(game.top, Results) and pad.focus == "New run"
    assert_all_within_reach(game, pad)
    game.is_hasty = False
    pad.press("b")
    assert isinstance(game.top, Title)


def test_the_sticks_move_and_aim_at_any_angle_outside_a_round_dead_zone(small, plug, calls):
    game = small()
    area, pad = game.open(Sandbox).area, plug(game)
    sent = calls(game.top.match, "send")
    pad.press("b")
    pad.tilt("left", 0.17, 0.17)
    assert sent[-1][0].move == (0, 0)
    pad.tilt("left", 0.2, 0.2)  # Each axis alone is inside the zone.
    assert sent[-1][0].move == (0.2, 0.2)
    game.services.profile.change_settings(move_dead_zone=0.4)
    pad.tilt("right", -0.9, 0.1)
    assert sent[-1][0].move == (0, 0)
    pad.tilt("right", 0.35, 0)  # It overshoots as it springs back.
    pad.tilt("right", 0, 0)
    pad.press("rt")
    game.ticks(2)
    assert area.last_cast_direction == pytest.approx(tuple(pygame.Vector2(-0.9, 0.1).normalize()), abs=0.01)
    x, y = game.on_screen(area.live, *area.aim)
    around = game.app.surface.subsurface(x - 14, y - 14, 28, 28)
    assert pygame.mask.from_threshold(around, "white", (8, 8, 8)).count() > 20, "the reticle is drawn"
    start = area.position
    pad.tilt("left", 0, 1)
    pad.press("lt")
    game.ticks(12)
    assert area.player["dash_wait"] > 0 and area.position[1] > start[1] + 60


def test_unplugging_pauses_a_fight_and_lets_go_of_everything(small, plug, calls):
    game = small()
    sent, pad = calls(game.open(Sandbox).match, "send"), plug(game)
    pad.tilt("left", 1, 0)
    pad.hold("rt")
    game.ticks(12)
    plug(game).unplug()
    assert isinstance(game.top, Sandbox), "a pad that nobody uses may go"
    pad.unplug()
    assert isinstance(game.top, Menu) and "disconnected" in game.notices()
    plug(game).press("start")
    assert isinstance(game.top, Sandbox) and (sent[-1][0].move, sent[-1][0].cast) == ((0, 0), False)


def test_prompts_follow_the_device_that_was_last_used_on_purpose(small, plug):
    game = small()
    game.open(Sandbox)
    game.point((400, 200))
    pad = plug(game)
    pad.tilt("left", 0.1, 0.1)
    assert "Mouse" in texts(game)
    pad.press("rt")
    game.point((403, 200))
    assert {"Right stick", "RT", "Start"} <= set(texts(game)) and not pygame.mouse.get_visible()
    game.press("w")
    assert "RT" not in texts(game) and pygame.mouse.get_visible()


@pytest.mark.parametrize(
    ("name", "words"), [("PS5 Controller", "× R2"), ("Nintendo Switch Pro Controller", "A ZR"), ("?", "A RT")]
)
def test_buttons_are_named_as_the_pad_marks_them(name, words):
    prompts.use_pad(name)
    assert prompts.wording("Click", "{A} {RT}") == words == f"{prompts.name(Pad.A)} {prompts.name(Pad.RT)}"
    prompts.use_keyboard()
    assert prompts.wording("Click", "{A}") == "Click"


def test_a_held_stick_walks_down_a_list_and_scrolls_it(small, plug):
    game, scroll = small(), Scroll()

    def draw(ui):
        for number, row in ui.rows(pygame.Rect(0, 0, 200, 90), scroll, 6, 30):
            ui.button(row, f"row {number}", "", lambda: None)
        ui.button(pygame.Rect(0, 100, 200, 30), "below", "", lambda: None)

    show(game, draw)
    pad = plug(game)
    pad.press("x")
    pad.tilt("left", 0.2, 0.9)
    visited = [pad.focus]
    for seconds in (0.2, 0.25, 0.12, 0.12, 0.12, 0.12):
        game.app.frame(seconds)
        visited.append(pad.focus)
    assert visited == ["row 1", "row 1", "row 2", "row 3", "row 4", "row 5", "below"]
    pad.tilt("right", 0, -1)
    assert scroll.first == 2


def test_a_lessons_cards_are_moved_with_the_d_pad(small, plug):
    game = small()
    lesson, pad = game.open(LessonScreen, shipped_scenario("lesson-order")), plug(game)
    before = lesson.area.loadout.wand.cards
    pad.tilt("left", 1, 0)
    assert not lesson.waiting and not pad.focus
    pad.tilt("left", 0, 0)
    pad.press("right")
    pad.choose("wand 1")
    game.ticks(2)
    assert lesson.area.loadout.wand.cards == before[::-1]
    pad.press("rt")
    assert not pad.focus


@pytest.mark.parametrize("language", ["zh_CN", pytest.param("en", marks=SOAK)])
def test_every_page_of_the_settings_fits_and_is_within_reach(small, plug, language):
    game = small()
    game.services.profile.change_settings(language=language)
    game.open(SettingsScreen)
    pad = plug(game)
    pad.press("x")
    pad.choose("page gamepad")
    pad.go_to("aim_dead_zone")
    pad.press("right")
    assert game.services.gamepad.right.dead_zone == 0.35
    for page in ("gamepad", "colours", "keys"):
        pad.choose(f"page {page}")
        assert_fits(game)
        assert_all_within_reach(game, pad)
    pad.choose("key up")
    pad.press("b")
    assert game.top and not game.top.wants_raw_keys and not game.services.settings.keys


def test_the_lobby_is_worked_by_pad(small, plug, session):  # noqa: F811
    enter(game := small())
    pad = plug(game)
    pad.press("x")
    pad.choose("start duelist")
    session.choose.assert_called_with(start="duelist")
    assert_all_within_reach(game, pad)
    pad.press("start")
    session.set_ready.assert_called_once_with(True)
    assert isinstance(game.top, Lobby)
