"""The battle screen, played from seat 1 of a party of two."""

import numpy as np
import pygame
import pytest

from game.audio.effects import family_of
from game.campaign.run import Run
from game.campaign.shop import Upgrade
from game.gfx import palette
from game.match.wave import WaveMatch
from game.sim.io import commands as c
from game.sim.io.input import Input
from game.ui.screens.play.battle import BattleScreen
from game.ui.screens.run.flow import RunFlow
from tests.scenes import CONTENT, HOMING, SPARK, content_with
from tests.ui.fit import texts

QUIET = {"order": 1, "arena": "void", "camps": [{"kind": "dummy", "required": True}]}
HEALTH_TOP = palette.mix(palette.HEALTH, palette.WHITE, 0.45)  # The bar's highlight, above its number.
VITALS, WAND, GOLD = (36, 677, 176, 1), (278, 674, 130, 42), (1180, 8, 90, 24)


class OnlyTheProtocol:
    """Hides all that a local match has and a networked one would not."""

    def __init__(self, match):
        self._match = match

    def __getattr__(self, name):
        assert name in ("seat", "content", "snapshot", "share", "send", "poll", "observe"), name
        return getattr(self._match, name)


class Battle:
    def __init__(self, game, run=None, **wave):
        content = content_with(waves={"wave_01": QUIET | wave})
        self.run = Run(content, run.state) if run else Run.begin(content, 1, players=2)
        self.game, self.match, self.calls, self.heard = game, WaveMatch(self.run, 1), [], []
        game.services.profile.change_settings(shake=False)
        game.services.sound.effects.play = lambda name, *_: self.heard.append(family_of(name))
        calls = (lambda: self.calls.append("settled"), lambda: self.calls.append("finished"))
        self.screen = game.open(BattleScreen, OnlyTheProtocol(self.match), self.run.briefing(1), *calls)

    def place(self, seat):
        return self.match.snapshot.players[["x", "y"]][seat].tolist()

    def pixels(self, rect):
        return pygame.surfarray.array3d(self.game.app.surface.subsurface(rect))

    def count(self, rect, colour):
        return int((self.pixels(rect) == colour).all(axis=2).sum())

    def walk_apart(self):
        self.game.hold("d")
        self.game.ticks(120)
        self.game.release("d")
        self.game.ticks(48)

    def hurt(self, seat):
        """Sets a swarmer on that seat, and stops on the tick of its first blow."""
        self.match.command(c.Spawn("swarmer", self.place(seat)))
        for _ in range(200):
            self.game.ticks(1)
            if self.match.snapshot.players["hp"][seat] < 100:
                return self.match.command(c.Kill(int(self.match.snapshot.enemies["id"][-1])))
        raise AssertionError("it was never hurt")


def test_the_keys_the_mouse_and_the_camera_are_the_seats_own(game):
    battle = Battle(game)
    other, (x, y) = battle.place(0), battle.place(1)
    battle.walk_apart()
    assert battle.place(0) == other and battle.place(1) == pytest.approx((x + 440, y))
    assert game.on_screen(battle.screen.area.live, *battle.place(1)) == pytest.approx((640, 360), abs=1)
    game.click((640, 100))
    game.ticks(1)
    (bullet,) = battle.match.snapshot.bullets
    assert bullet["x"] == pytest.approx(x + 440, abs=1) and bullet["vy"] == pytest.approx(-350, abs=1)


def test_only_the_seats_own_wounds_change_the_health_bar_flash_and_make_a_sound(game):
    battle = Battle(game)
    battle.walk_apart()
    full = battle.count(VITALS, HEALTH_TOP)
    for seat, mine in ((0, False), (1, True)):
        battle.hurt(seat)
        assert (battle.count(VITALS, HEALTH_TOP) < full) == mine
        assert (battle.count((0, 300, 3, 100), palette.DANGER) == 300) == mine
        assert ("hurt" in battle.heard) == mine


def test_a_teammates_casts_dashes_and_empty_mana_are_not_heard_as_ones_own(game):
    battle, own = Battle(game), {"cast", "dash", "no_mana"}
    battle.match.command(*(c.SetWand(seat, (HOMING,) * 10 + (SPARK,)) for seat in (0, 1)))
    battle.match.send_for(0, Input(aim=(0, 0), cast=True, dash=True))
    game.ticks(60)
    assert battle.match.snapshot.players["mana"][0] < 100 and battle.match.snapshot.players["dash_wait"][0]
    assert not own & set(battle.heard) and not battle.screen.area.is_short_of_mana
    game.mouse_down((900, 360))
    game.press("space")
    game.ticks(60)
    assert own <= set(battle.heard) and battle.screen.area.is_short_of_mana


@pytest.mark.parametrize(("seat", "shows"), [(0, False), (1, True)])
def test_the_hud_shows_the_seats_own_wand_and_gold(game, seat, shows):
    def hud(run):
        battle = Battle(game, run)
        return [battle.pixels(rect) for rect in (WAND, GOLD)]

    changed = Run.begin(CONTENT, 1, players=2)
    changed.apply(seat, Upgrade("mana"))
    changed.state.seats[seat].wand = [HOMING, SPARK]
    pairs = zip(hud(Run.begin(CONTENT, 1, players=2)), hud(changed), strict=True)
    assert [not np.array_equal(*pair) for pair in pairs] == [shows, shows]


def test_each_player_wears_the_colour_of_their_seat(game):
    battle = Battle(game)
    battle.walk_apart()
    for seat in (0, 1):
        x, y = game.on_screen(battle.screen.area.live, *battle.place(seat))
        round_it = (x - 50, y - 60, 100, 110)
        assert battle.count(round_it, palette.seat_colour(seat)) > 20
        assert battle.count(round_it, palette.seat_colour(1 - seat)) == 0


def test_the_clock_stops_when_the_wave_is_won(game):
    battle = Battle(game)
    game.ticks(170)
    battle.match.command(c.Kill(0))
    game.ticks(2)
    clock = [words for words in texts(game) if ":" in words]
    game.ticks(61)
    assert battle.calls[:1] == ["settled"] and clock and set(clock) <= set(texts(game))


def test_a_wave_to_survive_shows_its_time_and_is_settled_once(game):
    battle = Battle(game, objectives=[{"kind": "survive", "time": 3}])
    assert "0:03" in texts(game)
    game.ticks(120 + 61)
    assert "0:02" in texts(game)
    game.ticks(140)
    assert (battle.calls, battle.heard.count("wave_clear"), battle.run.state.waves_cleared) == (
        ["settled"],
        1,
        1,
    )


def test_a_seat_shops_with_its_own_gold_and_then_fights_as_itself(game):
    RunFlow(game.services, seat=1).start(saved=Run.begin(CONTENT, 1, players=2).state)
    game.app.frame(0)
    game.click("upgrade mana")
    assert [seat.gold for seat in game.top.run.state.seats] == [20, 10]
    game.click("Fight!")
    assert game.top.area.player["max_mana"] == 150
