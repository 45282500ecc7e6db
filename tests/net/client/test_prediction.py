"""What a player sees while the server's confirmation is ten ticks behind."""

from collections import Counter

import numpy as np
import pytest

from game.campaign.fight import Fight
from game.campaign.run import Run
from game.content.catalog import load_content
from game.net.client.match import Pace
from game.net.client.prediction import Prediction
from game.net.protocol.inputs import IDLE, Controls, commands_of
from game.render.renderer import Renderer
from game.sim.core import events as e
from game.sim.io import commands as c
from game.sim.io.beam_paths import beam_paths
from game.sim.io.input import Input
from game.sim.world import World
from tests.net.network import late_wave, mod_content
from tests.scenes import SOAK, content_with

CONTENT, LAG = load_content(), 10
FIRE = Controls.of(Input(aim=(2000, 500), cast=True))


def two_players(*more):
    setup = [c.AddPlayer((500, 500), infinite_mana=True), c.AddPlayer((500, 700), infinite_mana=True), *more]
    return lambda: World(CONTENT, (3000, 3000), setup=setup)


def shown(make, rows):
    prediction, snapshots = Prediction(make(), make(), 0), []
    for tick, row in enumerate(rows):
        if tick >= LAG:
            prediction.confirm(rows[tick - LAG])
        snapshots.append(prediction.advance(row[0]))
    return prediction, snapshots


def true_events(make, rows):
    world, types = make(), Counter()
    for row in rows:
        world.step(commands_of(row, world))
        types.update(world.events["type"].tolist())
    return types


def test_a_players_own_move_and_cast_show_on_the_next_tick():
    make = two_players()
    snapshot = Prediction(make(), make(), 0).advance(
        Controls.of(Input(move=(1, 0), aim=(900, 500), cast=True))
    )
    assert snapshot.players["x"][0] > 500 and len(snapshot.bullets) == 1 and e.CAST in snapshot.events["type"]


def test_every_event_is_shown_once_however_often_it_is_stepped():
    """The teammate's first shot is never guessed, and its aim is wrong on every tick."""
    make = two_players(c.Spawn("dummy", (700, 500), hp=55), c.Spawn("dummy", (600, 700), hp=1e6))
    mate = [Controls.of(Input(aim=(2000, 700 + tick % 7), cast=tick >= 25)) for tick in range(200)]
    rows = [(FIRE if tick < 100 else IDLE, keys) for tick, keys in enumerate(mate)]
    prediction, snapshots = shown(make, rows)
    seen, true = (
        Counter(np.concatenate([s.events["type"] for s in snapshots]).tolist()),
        true_events(make, rows),
    )
    assert prediction.rewinds > 150 and true[e.KILL] == 1 and true[e.HIT] > 15
    assert [seen[type_] for type_ in (e.CAST, e.HIT, e.KILL)] == [
        true[type_] for type_ in (e.CAST, e.HIT, e.KILL)
    ]


def test_every_beam_is_drawn_once_and_whole_although_a_rewind_changes_its_bends():
    content = content_with(spells={"ray": {"type": 0, "meta": {"beam": 900, "homing": 3, "ricochet": 9}}})
    setup = [c.AddPlayer((500, y), wand=("ray",), infinite_mana=True) for y in (60, 200)]
    setup.append(c.Spawn("dummy", (800, 100), hp=1e6))
    aims = [Controls.of(Input(aim=(600, 9 * (tick % 23)), cast=tick >= 15)) for tick in range(70)]
    rows = [(FIRE, keys) for keys in aims] + [(IDLE, aims[-1])] * (LAG + 2)

    def make():
        return World(content, (3000, 3000), setup=setup)

    prediction, snapshots = shown(make, rows)
    renderer = Renderer(snapshots[0])
    for snapshot in snapshots[1:]:
        renderer.feed(snapshot)
    seen = np.concatenate([snapshot.events for snapshot in snapshots])
    starts = np.unique(beam_paths(seen).starts)
    assert prediction.rewinds > 40 and any(snapshot.late_events for snapshot in snapshots)
    assert renderer._beams._count == true_events(make, rows)[e.END] == (seen["type"] == e.END).sum() > 6
    assert np.hypot(seen["x"][starts] - 500, abs(seen["y"][starts] - 130) - 70).max() < 30  # At a wand.
    assert renderer._trails._written == 0


def test_no_arc_jumps_when_a_rewind_gives_the_bolts_other_ids():
    rows = [(FIRE, FIRE if tick // 13 % 2 else IDLE) for tick in range(120)]
    _, snapshots = shown(two_players(), rows)
    renderer = Renderer(snapshots[0])
    for snapshot in snapshots[1:]:
        renderer.feed(snapshot)
    segments = renderer._trails._ring[: renderer._trails._written]
    assert len(segments) > 500
    assert np.hypot(segments["x1"] - segments["x0"], segments["y1"] - segments["y0"]).max() < 350 / 60 + 0.01


def test_a_teammates_correction_is_eased_over_a_tenth_of_a_second():
    walk = Controls.of(Input(move=(1, 0)))
    _, snapshots = shown(two_players(), [(IDLE, walk if tick >= 5 else IDLE) for tick in range(40)])
    xs, step = np.array([s.players["x"][1] for s in snapshots]), CONTENT.rules.player.speed / 60
    assert np.diff(xs).max() < 0.5 * LAG * step
    assert xs[5 + LAG + 6] == pytest.approx(500 + (LAG + 7) * step, abs=2)


def test_a_large_correction_is_eased_too():
    """The teammate is guessed to walk right, but has turned and dashed left."""
    right, left = (Controls.of(Input(move=(way, 0))) for way in (1, -1))
    mate = [*[right] * 20, Controls.of(Input(move=(-1, 0), dash=True)), *[left] * 50]
    make, rows = two_players(), [(IDLE, keys) for keys in mate]
    prediction, xs = Prediction(make(), make(), 0), []
    for tick in range(len(rows)):
        if tick >= 18:
            prediction.confirm(rows[tick - 18])
        xs.append(prediction.advance(IDLE).players["x"][1])
    assert xs[37] - xs[50] > 250 and abs(np.diff(xs)).max() < 45
    assert xs[-1] == prediction._ahead.players.position(1)[0]


def test_a_victory_is_shown_only_once_the_server_has_confirmed_it():
    def make():
        return Fight(Run.begin(mod_content(0.2), 1)).world

    world = make()
    while not world.battle.is_over:
        world.step(commands_of((IDLE,), world))
    _, snapshots = shown(make, [(IDLE,)] * (world.tick + LAG))
    *guessed, confirmed = (snapshot.battle for snapshot in snapshots)
    assert not any(battle.won or battle.is_over for battle in guessed)
    assert confirmed.won and confirmed.is_over


@pytest.mark.parametrize("seconds", [4, pytest.param(14, marks=SOAK)])
def test_the_rewound_world_equals_the_servers(seconds):
    state, rows = late_wave().state.model_copy(deep=True), late_wave().rows[: seconds * 60]
    saved = Fight(Run(CONTENT, state)).world.save()
    prediction, _ = shown(lambda: World.restore(CONTENT, saved), [*rows, *[rows[-1]] * LAG])
    true = World.restore(CONTENT, saved)
    for row in (*rows, *[tuple(keys.held() if seat else keys for seat, keys in enumerate(rows[-1]))] * LAG):
        true.step(commands_of(row, true))
    prediction.confirm(rows[-1])
    prediction.rewind()
    assert prediction._ahead.hash() == true.hash()


@pytest.mark.parametrize("one_way", [0.005, 0.075, 0.15])
def test_the_pace_settles_where_inputs_arrive_just_in_time(one_way):
    pace, tick, leads = Pace(), 0, []
    for frame in range(1, 600):
        now = 50 + frame / 60
        sent = now - 2 * one_way
        pace.add_sample(sent, max(int((sent + one_way - 50) * 60), 0))
        tick += pace.ticks_in(1 / 60, now, tick)
        leads.append(tick - (now + one_way - 50) * 60)
    assert min(leads[-300:]) >= 2 and max(leads[-300:]) <= 6
