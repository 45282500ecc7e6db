"""The wave editor."""

import pytest

from tests.ui.fit import texts
from tests.ui.screens.designer.steps import at, new


def test_a_group_is_dragged_along_the_timeline_and_a_camp_over_the_ground(game):
    new(game, "waves", "w")
    game.click("add group", "add camp", "add objective", "add budget")
    start = game.place("time lane hunters.0")
    game.drag(start, (game.place("time lane objectives.0")[0], start[1]))
    site = game.top.document.content.arenas[game.top.editor.model.arena].camps[0]
    game.drag(at(game, *site), at(game, 1200, 400))
    wave = game.top.editor.model
    assert wave.hunters[0].time == 30 and wave.camps[0].at == pytest.approx((1200, 400), abs=20)
    assert wave.budget and wave.pool
    game.click("lane objectives.0", "Remove")
    assert not game.top.editor.model.objectives


def test_bots_give_a_waves_win_rate_and_an_edit_clears_it(game, monkeypatch):
    monkeypatch.setattr("game.ui.screens.designer.wave_editor.TRIALS", 3)
    monkeypatch.setattr("loky.cpu_count", lambda: 1)
    new(game, "waves", "w")
    for power, won in (("0", 3), ("1000", 0)):
        game.type_in("order", "1")
        game.click("add budget" if won else "+ order")
        game.top.editor.change(
            (), game.top.editor.raw_entry | {"power": float(power), "hunter_pace": 9, "pool": ["hunter"]}
        )
        game.app.frame(0)
        assert not any("Bots won" in text for text in texts(game))
        game.click("Try with bots")
        game.top.editor.trial._thread.join()
        assert any(text.startswith(f"Bots won {won} of 3") for text in texts(game))


@pytest.mark.parametrize(("order", "place"), [(1, 1), (2, 2), (10, 10), (50, 11)])
def test_a_new_wave_plays_in_the_place_that_its_order_names(game, order, place):
    new(game, "waves", "w")
    game.type_in("order", str(order))
    assert f"Wave {place} of 11" in texts(game)
    if order == 2:
        game.click("Play this wave")
        assert game.top.run.wave_ids[:3] == ["wave_01", "w", "wave_02"] and "Wave 2 of 11" in texts(game)


def test_trying_a_wave_again_deals_the_same_wand_and_the_same_enemies(game):
    game.click("waves", "entry wave_03", "Play this wave")
    first = game.top
    game.press("escape")
    game.click("Try again")
    assert game.top is not first and game.top.run.state == first.run.state
