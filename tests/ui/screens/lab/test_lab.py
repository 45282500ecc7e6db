from dataclasses import replace

import numpy as np
import pytest

from game import sweep
from game.dps.dummies import MOTIONS
from game.gfx.palette import HEAT
from game.lab.hit_map import hit_times
from game.lab.turning import Setup, fly, plain_shot
from game.recording.reader import Recording
from game.recording.verify import verify
from game.render.raster.pixels import new_surface
from game.render.renderer import Renderer
from game.ui.screens.lab import hit_rates
from game.ui.screens.lab.screen import ORIGIN, Lab
from tests.driver import Driver
from tests.scenes import CONTENT, HOMING, SPARK
from tests.ui.fit import assert_fits, assert_tips_fit, everywhere, texts


@pytest.mark.parametrize("motion", MOTIONS)
def test_the_hit_map_agrees_with_flying_each_target_alone(motion):
    setup = Setup(plain_shot(CONTENT), (3.0,), (0, 0), motion)
    targets = np.random.default_rng(1).uniform(-450, 450, (30, 2))
    seconds = np.zeros(30)
    list(hit_times(CONTENT, setup, 3.0, targets, seconds))
    alone = [fly(CONTENT, replace(setup, target=tuple(target)))[0].hit_after for target in targets]
    assert [None if np.isnan(time) else time for time in seconds] == alone
    assert 0 < alone.count(None) < 30


def test_dragging_the_target_into_a_blind_circle_makes_that_rate_miss(game):
    lab = game.open(Lab)
    game.drag((700, 500), (ORIGIN[0], ORIGIN[1] + 140))
    assert [outcome.hit_after is None for outcome in lab.model.outcomes] == [True, True, False, False, True]
    assert round(lab.model.outcomes[1].measured_radius) == 117


def test_sliders_change_the_flown_radius(game):
    lab = game.open(Lab)
    game.click((ORIGIN[0] - 200, ORIGIN[1] + 10), "rate 0")
    game.drag("Speed", (0, 0))
    game.drag("Rate", (2000, 0))
    assert (lab.model.setup.rates[0], lab.model.setup.shot.speed) == (20, 50)
    assert lab.model.outcomes[0].measured_radius == pytest.approx(2.5, rel=0.01)


def test_the_keys_pause_step_and_slow_the_flight(game):
    lab = game.open(Lab)
    game.press("space")
    game.ticks(20)
    game.press("period", "period")
    assert lab.match.world.tick == 2
    game.press("s", "space")
    game.ticks(50)
    assert lab.match.world.tick in (12, 13)


def test_a_recording_of_the_lab_holds_its_legend_and_hit_map_and_verifies(game, home):
    lab = game.open(Lab)
    game.click("jink", "Hit map")
    while lab.model.map.busy or not lab.live.view.notes.heat:
        lab.update(0)
    game.press("f9")
    game.ticks(330)
    game.press("f9")
    game.app.capture.finish()
    recording = Recording(next((home / "captures").iterdir()))
    assert recording.frame(9).view.notes == lab.live.view.notes
    verify(recording)
    frame, picture = recording.frame(9), new_surface((960, 540))
    heat, lens = frame.view.notes.heat, frame.view.camera.lens(picture.size)
    assert lens.to_screen(heat.left, heat.top) == pytest.approx((0, 0), abs=1)
    assert lens.to_screen(heat.left + heat.columns * heat.cell, 0)[0] >= 960
    assert (heat.title, heat.slowest) == (f"Hit map for {lab.model.rate:g} rad/s", lab.model.map.slowest)
    Renderer(frame.snapshot).draw(picture, frame.view)
    assert (picture.get_at((706, 502))[:3], picture.get_at((933, 502))[:3]) == (HEAT[0], HEAT[-1])


def test_the_hit_rates_fill_in_and_are_those_of_a_sweep(game, monkeypatch):
    monkeypatch.setattr(hit_rates, "TRIALS", 12)
    lab = game.open(Lab)
    game.click("Kind", "kind dodger")
    assert lab.model.hit_rates.trials < 12  # It takes many frames, and none of them waits for it.
    while lab.model.hit_rates.trials < 12:
        lab.update(0)
    vary = {"spells.modifier_homing.meta.homing": [2, 3, 6, 12, 0]}
    rows = sweep("duel", vary, CONTENT, wand=[HOMING, SPARK], target="dodger", trials=12, jobs=1)
    rates = [lab.model.hit_rates.of_lane(lane).mean for lane in range(5)]
    assert (
        rates == pytest.approx([row["hit_rate"] for row in rows], abs=0.1) and rates[3] > 0.9 > 0.3 > rates[1]
    )
    assert f"{rates[3]:.0%}" in texts(game)


def test_a_real_enemy_is_flown_at_one_rate_at_a_time(game):
    lab = game.open(Lab)
    game.click("Kind", "kind shooter", "rate 3")
    game.ticks(2)
    line = lab.live.snapshot.to_dict()
    assert ([each["kind"] for each in line["enemies"]], [each["homing"] for each in line["bullets"]]) == (
        ["shooter"],
        [12],
    )
    assert [outcome.hit_after is None for outcome in lab.model.outcomes][2:] == [False, False, True]
    game.click("flee")
    game.ticks(2)
    assert len(lab.live.snapshot.bullets) == 5


def test_a_value_can_be_typed_and_a_wrong_one_is_refused(game):
    lab = game.open(Lab)
    game.type_in("Rate value", "4.55")
    game.type_in("Speed value", "1200")
    for wrong in ("nan", "0", "4,5", "1e9"):
        game.type_in("Lifetime value", wrong)
        assert "Lifetime should be a number from 0.5 to 16" in game.notices()
    assert (lab.model.rate, lab.model.setup.shot.speed, lab.model.setup.shot.lifetime) == (4.55, 1200, 4)
    assert lab.model.outcomes[1].shot.turn_radius == pytest.approx(1200 / 4.55)


@everywhere
def test_the_lab_fits_and_its_target_goes_where_the_pointer_is(size, language):
    game = Driver(size=size, language=language)
    lab = game.open(Lab)
    game.click("Add a rate", "Add a rate", game.app.ui.paint.to_pixels(lab.in_units(150, 200)))
    assert lab.model.setup.target == pytest.approx((150, 200), abs=2)
    assert_fits(game)
    assert_tips_fit(game)
    for clicks in (["Ways of flying"], ["Bolt and target", "Hit map"], ["Kind"], ["kind warden"]):
        game.click(*clicks)
        assert_fits(game)


@everywhere
def test_leading_flies_beside_plain_homing_at_the_chosen_rate(size, language):
    game = Driver(size=size, language=language)
    lab = game.open(Lab)
    game.click("Lead", "rate 2")
    plain, leading = lab.model.outcomes[2], lab.model.outcomes[-2]
    assert (leading.shot.homing, leading.shot.lead, plain.shot.lead) == (6, 1, 0)
    assert leading.hit_after < plain.hit_after
    assert_fits(game)


def test_the_ways_of_flying_change_the_flight_and_are_named_in_the_legend(game):
    lab = game.open(Lab)
    game.click("Ways of flying")
    game.type_in("Ricochet value", "2")
    game.type_in("Beam value", "600")
    assert len(lab.trial.world.walls) == 4 and lab.trial.world.hash()  # It can be recorded.
    assert lab.model.outcomes[-1].path[-1] == pytest.approx((200, 0), abs=0.01)
    assert [words for _colour, words in lab.live.view.notes.legend[-2:]] == ["Ricochet 2 ×", "Beam 600 px"]
    game.drag("Ricochet", (0, 0))
    assert not lab.trial.world.walls
