"""When the lab fires again, and what its Lead button changes."""

from game.ui.screens.lab.screen import Lab


def test_the_lab_fires_again_after_a_rest_and_waits_while_a_button_is_held(small, monkeypatch):
    monkeypatch.setattr("game.ui.screens.lab.hit_rates.run_for", lambda *arguments: None)
    lab = (game := small()).open(Lab)
    game.type_in("Lifetime value", "0.5")
    game.mouse_down("Slow")
    game.ticks(6)
    assert lab.match.tick == 0
    game.point("Play")
    game.mouse_up()
    ticks = []
    for _tick in range(100):
        lab.update(1 / 60)
        ticks.append(lab.match.tick)
    assert max(ticks) == max(len(outcome.path) for outcome in lab.model.outcomes) + 51 > ticks[-1] > 0
    game.press("f")
    assert lab.match.tick == 0


def test_comparing_leading_moves_a_still_target_and_leaves_a_moving_one_alone(small, monkeypatch):
    monkeypatch.setattr("game.ui.screens.lab.hit_rates.run_for", lambda *arguments: None)
    model = (game := small()).open(Lab).model
    game.click("Lead")
    assert (model.setup.motion, model.setup.leading) == ("circle", model.rate)
    game.click("still", "Lead")
    assert (model.setup.motion, model.setup.leading) == ("still", 0)
    game.click("flee", "Lead")
    assert model.setup.motion == "flee"
