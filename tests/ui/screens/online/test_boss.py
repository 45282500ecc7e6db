"""A boss's wave through a real server, as a player and a watcher see it."""

from itertools import count

import pytest

from game.campaign.breakdown import breakdown
from game.content.catalog import Content
from game.ui.screens.online.run_screens import PartyResults
from game.ui.screens.online.watch import WatchScreen
from tests.driver import Driver
from tests.net.network import bot, mod_content
from tests.scenes import SOAK
from tests.ui.fit import assert_fits, texts
from tests.ui.screens.online.test_online import Window


@SOAK
def test_a_watcher_sees_every_scene_and_each_player_gets_a_breakdown(net, monkeypatch):
    data = mod_content(1).to_data()
    data["waves"]["short_1"] |= {"camps": [{"kind": "warden"}], "objectives": [{"kind": "boss"}]}
    data["waves"]["short_1"] |= {"camp_health": 0.12, "camp_healing": 0, "hunters": []}
    monkeypatch.setattr("tests.net.network.mod_content", lambda: Content.from_data(data))
    code, watch_code = net.serve(players=2).codes[0]
    bots = [bot(code, name) for name in ("Ann", "Bo")]
    game, seen, spans = Driver(size=(800, 450)), set(), set()
    screen = game.open(WatchScreen, watch_code, None)
    frames = count()

    def is_over():
        if next(frames) % 30 == 0 and screen.session.match:
            seen.update(texts(game))
            spans.add(screen.camera.span)
        return (run := bots[0].session.run) and run.state.outcome

    net.run([*bots, Window(game)], is_over, seconds=120)
    assert {"Master of the forge", "The forge answers!", "Forge Warden defeated!"} <= seen
    assert min(spans) < 1280 <= max(spans)
    run = bots[0].session.run
    totals = [sum(share.damage for share in breakdown(run, seat)) for seat in (0, 1)]
    assert all(totals) and sum(totals) == pytest.approx(run.state.figures.damage_dealt, abs=1)
    game.open(PartyResults, run, 0, lambda: bots[0].session.party, print, print)
    game.click("Seat 1")
    assert {"Ann", "Bo", f"{totals[1]:,}"} <= set(texts(game))
    assert_fits(game)
