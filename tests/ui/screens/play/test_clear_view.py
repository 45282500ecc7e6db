"""In bots' fights on the real screens, no text lies on another, or hides a player, a bullet or a warning.

Usually a stretch of two fights is checked. With SPELLFORGE_SOAK, whole fights are, at each size and language.
"""

import os
from dataclasses import replace
from itertools import product
from unittest.mock import Mock, patch

import pygame
import pytest
from pygame import Rect, Vector2

from game.bots.policies import fight_wave
from game.bots.wave_build import equipped_run
from game.gfx.draw_log import DrawLog
from game.match.wave import WaveMatch
from game.net.protocol.messages import Member, Party
from game.render import renderer
from game.render.hud import bars
from game.sim.core.columns import INVADED
from game.sim.io.snapshot import CIRCLE
from game.spells.evaluator import evaluate
from game.ui.screens.online.run_screens import PartyBattle
from game.ui.screens.play.battle import BattleScreen
from tests.driver import Driver
from tests.scenes import CONTENT, SPARK
from tests.ui.fit import LANGUAGES, draw_log_of, layout_faults, texts

SOAK = bool(os.environ.get("SPELLFORGE_SOAK"))
SIZES = ((800, 450), (1280, 720))
QUICK = [("wave_10", 1, SIZES[0], "en"), ("wave_02", 4, SIZES[0], "zh_CN")]
WHOLE = [
    (*fight, *how)
    for fight in (("wave_02", 1), ("wave_10", 1), ("wave_10", 4))
    for how in product(SIZES, LANGUAGES)
]
TICKS_A_FRAME, MOST_FRAMES = (20, 1000) if SOAK else (60, 9)


class BotMatch(WaveMatch):
    """Bots play every seat, whatever the screen sends. Each update plays `TICKS_A_FRAME`."""

    is_waiting = False

    def __init__(self, run):
        super().__init__(run, 0)
        self._ticks = fight_wave(self, "skilled")

    def send(self, input_):
        pass

    def poll(self, seconds):
        for _tick, _world in zip(range(TICKS_A_FRAME if seconds else 0), self._ticks, strict=False):
            yield self.snapshot


def open_fight(game, wave, players, content=CONTENT):
    run = equipped_run(content, wave, seed=3, players=players)
    match = BotMatch(run)
    game.services.profile.change_settings(shake=False)
    if players == 1:
        return game.open(BattleScreen, match, run.briefing(0))
    members = [
        Member(name=name, start="", here=True, ready=True, ping_ms=140)
        for name in ("Ann", "小林", "", "Robin")
    ]
    party = Party(phase="fight", turn=1, members=members[:players], needed=None, difficulty="", seat=0)
    return game.open(PartyBattle, match, run, lambda: party, None)


def marks_on_stage(game):
    """Draws a frame. Returns what all its layers drew, in the stage's pixels."""
    stage = game.app.surface
    marks = [
        mark for layer in draw_log_of(game).layers for mark in layer if mark.surface.get_abs_parent() is stage
    ]
    return [mark._replace(surface=stage, ink=mark.ink.move(mark.surface.get_abs_offset())) for mark in marks]


def danger_pixels(snapshot, lens, view):
    """Returns the middle of each hostile bullet in view, and points on the rim of each round warning."""
    points = [
        lens.to_screen(x, y)
        for x, y in snapshot.bullets[snapshot.bullets["hostile"] != 0][["x", "y"]].tolist()
    ]
    for x, y, radius in snapshot.telegraphs[snapshot.telegraphs["shape"] == CIRCLE][
        ["x", "y", "radius"]
    ].tolist():
        points += [
            lens.to_screen(*Vector2(radius, 0).rotate(angle) + Vector2(x, y)) for angle in range(0, 360, 5)
        ]
    return [(int(x), int(y)) for x, y in points if view.collidepoint(x, y)]


@pytest.mark.parametrize(("wave", "players", "size", "language"), WHOLE if SOAK else QUICK)
def test_no_text_covers_another_or_the_fight(monkeypatch, wave, players, size, language):
    game = Driver(size=size, language=language)
    screen, stage = open_fight(game, wave, players), game.app.surface
    live, view = screen.area.live, game.app.ui.paint.pixels(bars.view_of(game.app.ui.area))
    monkeypatch.setattr(BotMatch, "share", 1.0)
    game.app.capture._recorder = Mock(frames=600, failure=None)  # Shows the REC sign, and writes no file.
    floating, dangers = set(), 0
    for _frame in range(MOST_FRAMES):
        if live.snapshot.battle.is_over:
            break
        screen.update(1.0)
        marks, snapshot, lens = marks_on_stage(game), live.snapshot, live.view.camera.lens(size)
        assert not layout_faults(DrawLog([marks]), stage), snapshot.tick
        over_arena = [mark for mark in marks if mark.words and mark.ink.colliderect(view)]
        floating |= {mark.words for mark in over_arena}
        assert all(mark.box is None for mark in over_arena), "only floating words may be over the arena"
        for x, y, radius in snapshot.players[["x", "y", "radius"]].tolist():
            body = Rect(lens.to_screen(x, y), (0, 0)).inflate([3 * radius * lens.zoom] * 2)
            assert body.collidelist([mark.ink for mark in over_arena]) < 0, snapshot.tick
        points = danger_pixels(snapshot, lens, view)
        dangers += len(points)
        if covered := [at for at in points if any(mark.ink.collidepoint(at) for mark in over_arena)]:
            with_words = [pygame.Vector3(stage.get_at(at)[:3]) for at in covered]
            with monkeypatch.context() as patch:
                patch.setattr(renderer, "draw_words", lambda *_: None)
                game.app.frame(0)
            for at, colour in zip(covered, with_words, strict=True):  # A smooth edge lets a little through.
                assert colour.distance_to(stage.get_at(at)[:3]) < 70, snapshot.tick
    assert len(floating) > 3 and (dangers or wave != "wave_10")
    game.app.capture._recorder = None
    game.app.finish()


def test_a_fallen_player_is_told_of_revival_and_gets_no_advice_about_the_camp(small):
    screen = open_fight(game := small(), "wave_02", 2)
    snapshot = screen.area.live.snapshot
    snapshot.enemies["tags"], snapshot.enemies["target"] = INVADED, 0
    assert "on its own ground" in " ".join(texts(game))
    snapshot.players["hp"][0] = 0
    screen.area.live.renderer.snapshot = replace(snapshot, scenery=snapshot.scenery._replace(revive_reach=70))
    shown = " ".join(texts(game))
    assert "You have fallen" in shown and "on its own ground" not in shown


def test_a_notice_keeps_to_one_line_of_the_top_bar(small):
    open_fight(game := small(), "wave_01", 1)
    top = game.app.ui.paint.px(bars.HEIGHT)
    game.app.notices.say(f"Saved to /{'folder/' * 40}clip.gif")
    (notice,) = (mark for mark in draw_log_of(game).layers[-1] if mark.words)
    assert notice.words.startswith("Saved to") and notice.words.endswith("/clip.gif")
    assert notice.ink.bottom < top and not notice.cut


@pytest.mark.parametrize("is_lasting", [False, True])
def test_a_long_error_is_read_line_by_line_in_the_top_bar_and_whole_in_the_pause(small, is_lasting):
    open_fight(game := small(), "wave_01", 1)
    notices, top = game.app.notices, game.app.ui.paint.px(bars.HEIGHT)
    words = f"Not reloaded.\n/{'folder/' * 20}spells.json, line 3: the file is cut off"
    if is_lasting:
        notices.lasting_error = words
    else:
        notices.say(words, trouble=True)
    lines = {}
    for _ in range(8):
        marks = draw_log_of(game).layers[-1]
        assert all(mark.ink.bottom < top and not mark.cut for mark in marks)
        line, number = (mark.words for mark in marks if mark.words)
        lines[number] = line
        notices.update(1.3)
    assert "".join("".join(lines.values()).split()) == "".join(words.split())
    notices.say(words, trouble=True)
    game.press("escape")
    assert texts(game)[-1] == words


@pytest.mark.parametrize(("size", "language"), list(product(SIZES, LANGUAGES)))
def test_the_bars_have_room_for_everything_at_once(size, language):
    game = Driver(size=size, language=language)
    screen = open_fight(game, "wave_01", 4)
    screen._briefing = screen._briefing._replace(relic_at_stake=True, gold=12345)
    snapshot = screen.area.live.snapshot
    snapshot.enemies["tags"], snapshot.enemies["target"] = INVADED, 0
    loadout = snapshot.loadouts[0]._replace(
        wand=evaluate([SPARK] * 7, CONTENT), relics=tuple(CONTENT.relics)[:8]
    )
    battle = snapshot.battle._replace(interceptions=1, can_move_on=True, goals=[("clear", 128)])
    screen.area.live.renderer.snapshot = replace(snapshot, battle=battle, loadouts=[loadout] * 4)
    with patch.object(game.app.capture, "_recorder", Mock(frames=36000, failure=None)):
        assert not layout_faults(DrawLog([marks_on_stage(game)]), game.app.surface)
    assert "Move on" in game.ids()
    game.app.finish()
