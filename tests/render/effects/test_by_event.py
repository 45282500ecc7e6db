"""Which effects an event starts, and for how long they run."""

from dataclasses import replace

import numpy as np
import pytest

from game.gfx import palette
from game.render.effects.by_event import react
from game.render.effects.particles import Particles, ScreenShake
from game.sim.core import events as e
from game.sim.core.events import EVENT, HIT
from game.view import Lens
from tests.scenes import dummy, perform

SCENE = perform(enemies=[dummy(500, 500)]).world.snapshot


def started(kind, count=1, detail=0, player=-1):
    particles = Particles()
    events = np.array([(kind, detail, 0, 0, player, False, 30, 40, 55)] * count, e.EVENT)
    react(particles, replace(SCENE(), tick=10, events=events))
    return particles


def test_a_spreading_effect_fills_its_reach_in_its_own_colour_and_an_unknown_one_in_the_texts():
    marks = SCENE().scenery.marks
    colours = [palette.TEXT, *(palette.unpacked(mark.colour) for mark in marks), palette.TEXT]
    discs = [started(e.SPREAD, detail=place).magic.blasts[0][:4] for place in range(-1, len(marks) + 1)]
    assert marks and discs == [((30, 40), 55, each, 10) for each in colours]


@pytest.mark.parametrize("kind", [e.LEAVE, e.REJOIN])
def test_a_player_who_leaves_or_returns_is_ringed_in_their_own_colour(kind):
    assert started(kind, player=2).rings[0].colour == palette.seat_colour(2)


def test_a_players_slam_is_harmless_to_look_at_and_an_enemys_is_red_and_shakes():
    own, hostile = started(e.SLAM, player=0), started(e.SLAM)
    assert own.magic.blasts[0].colour != palette.DANGER == hostile.magic.blasts[0].colour
    assert own.ground_shake.strength_at(10) == 0 < hostile.ground_shake.strength_at(10)


def test_a_crowd_of_spreading_effects_shows_one_disc_a_tick():
    assert (len(started(e.SPREAD, 5).magic.blasts), len(started(e.BLAST, 5).magic.blasts)) == (1, 5)


def test_a_shake_is_capped_fades_in_twelve_ticks_and_yields_only_to_a_stronger_one():
    shake = ScreenShake()
    shake.start(100, 10)
    shake.start(3, 16)
    assert [shake.strength_at(now) for now in (9, 10, 16, 22, 30)] == [8, 8, 4, 0, 0]
    shake.start(5, 16)
    assert shake.strength_at(16) == 5


def test_an_enemy_under_steady_fire_flashes_three_times_a_second():
    particles, enemy, lit = Particles(), np.array([7]), []
    hit = np.zeros(1, EVENT)
    hit["type"], hit["enemy"] = HIT, enemy
    for tick in range(60):
        particles.flash(hit, tick)
        lit += [tick] * int(particles.flashing(enemy, tick)[0])
    assert lit == [0, 1, 2, 20, 21, 22, 40, 41, 42]


def test_a_leash_is_seen_to_grow_over_half_a_second():
    particles = started(e.GROW)
    assert [particles.pending_growth(now) for now in (9, 25, 40)] == [{0: 55}, {0: 55 / 4}, {}]


def test_a_reward_is_named_only_after_the_burst_of_the_kill():
    labels, lens = started(e.LOOT).labels, Lens(1.0, 0.0, 0.0, 1.0)
    assert [len(list(labels.words(lens, now, heals=False))) for now in (10, 30, 34, 150)] == [0, 0, 1, 1]
