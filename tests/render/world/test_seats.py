"""Several players, each seeing the scene from their own seat."""

from dataclasses import replace
from itertools import combinations
from math import dist

import pytest

from game import limits
from game.gfx import palette
from game.render.hud.minimap import draw_minimap
from game.sim.core import events
from game.sim.core.columns import ABSENT
from game.view import Camera
from tests.render.pictures import alone, chart_of, draw, film, on_chart, only_events, place, until, without

PLACES = ((850, 1000), (1150, 1000))
HAT = 2.4 * 14
ELSEWHERE = Camera(3000, 3000, 800)


def party(places=PLACES, ticks=0, **scenario):
    return film(ticks=ticks, players=[{"at": at} for at in places], **scenario)


def second_is_hurt():
    reel = party(ticks=60, enemies=[{"kind": "swarmer", "at": [1200, 1000]}])
    return only_events(until(reel, events.HURT, 4), events.HURT)


def after_leaving(snapshot, seat):
    players = snapshot.players.copy()
    players["tags"][seat] |= ABSENT
    return replace(snapshot, players=players)


def minimap(snapshot, *seat):
    return alone(draw_minimap, snapshot, ELSEWHERE, *seat)


@pytest.mark.parametrize("seat", [0, 1])
def test_the_aim_turns_only_ones_own_player(seat):
    reel = party()
    turned = draw(reel, seat=seat, aim=(1000, 0)).changes(draw(reel, seat=seat))
    assert turned and not turned.beyond(PLACES[seat], 3.6 * 14)  # The reach of the wand.


def test_the_vitals_are_those_of_ones_own_seat():
    reel = second_is_hurt()
    first, second = (draw(reel, camera=ELSEWHERE, hud=True, seat=n).coloured(palette.HEALTH) for n in (0, 1))
    assert second.box.width / first.box.width == pytest.approx(0.94, abs=0.01)


@pytest.mark.parametrize(("seat", "felt"), [(0, False), (1, True)])
def test_only_the_seat_that_is_hurt_sees_the_flash_and_the_shake_but_all_see_the_sparks(seat, felt):
    reel = second_is_hurt()
    picture = draw(reel, seat=seat)
    assert (tuple(picture.rgb[0, 0]) == palette.DANGER) == felt
    assert bool(draw(reel, seat=seat, shake=True).changes(picture)) == felt
    assert picture.changes(draw(without(reel, "events"), seat=seat)).near(PLACES[1], 70)


def test_a_slam_that_hurts_a_full_party_is_shown_to_its_last_player_too():
    reel = party([PLACES[0]] * limits.PLAYERS, ticks=120, enemies=[{"kind": "guardian", "at": [970, 1000]}])
    picture = draw(until(reel, events.SLAM)[-1:], seat=limits.PLAYERS - 1)
    assert tuple(picture.rgb[0, 0]) == palette.DANGER


@pytest.mark.parametrize("seat", [-1, 2, 10**30])
def test_a_seat_that_nobody_holds_has_no_vitals_aim_flash_or_shake(seat):
    reel = second_is_hurt()
    watching = draw(reel, seat=seat, hud=True, aim=(0, 0), shake=True)
    assert not watching.changes(draw(reel, seat=seat, flashes=False))
    assert not minimap(reel[-1], seat).coloured(palette.WHITE)


@pytest.mark.parametrize("seat", [0, 1])
def test_each_of_several_players_has_a_ring_and_a_badge_in_their_colour_and_ones_own_are_bolder(seat):
    picture = draw(party(), seat=seat)
    own, other = (picture.coloured(palette.SEATS[n], 30).near(PLACES[n], 70) for n in (seat, 1 - seat))
    for colour, (x, y) in ((own, PLACES[seat]), (other, PLACES[1 - seat])):
        assert colour.near((x - 22, y + 19), 4) and colour.near((x + 22, y + 19), 4)
    own_badge, other_badge = own.above(1000 - HAT), other.above(1000 - HAT)
    assert len(own_badge) > 1.5 * len(other_badge) > 0
    assert picture.coloured(palette.WHITE).near(own_badge.centre, 12)


def test_seats_that_share_a_colour_are_told_apart_by_their_numbers():
    twin = len(palette.SEATS)
    assert palette.seat_colour(twin) == palette.seat_colour(0)
    places = [PLACES[0], *[(3000, 3000)] * (twin - 1), PLACES[1]]
    one, other = party(places), party(places[::-1])
    assert draw(one, seat=1).changes(draw(other, seat=1)).above(1000 - HAT)
    assert minimap(one[0], 1).changes(minimap(other[0], 1))


def test_seat_colours_are_far_from_each_other_and_from_danger_and_the_leash():
    for one, other in combinations((*palette.SEATS, palette.DANGER, palette.LEASH), 2):
        assert dist(one, other) > 60


@pytest.mark.parametrize("seat", [0, 1])
def test_ones_own_player_is_drawn_over_another_in_the_same_place(seat):
    reel = party([PLACES[0]] * 2)
    for picture in (draw(reel, seat=seat), minimap(reel[0], seat)):
        assert not picture.coloured(palette.SEATS[1 - seat], 3)


@pytest.mark.parametrize("seat", [0, 1])
def test_the_minimap_has_a_badge_for_each_player_and_ones_own_is_bolder(seat):
    snapshot = party([(1000, 1000), (3000, 2000)])[0]
    picture = minimap(snapshot, seat)
    badges = [picture.coloured(palette.SEATS[n], 30) for n in (0, 1)]
    for badge, player in zip(badges, snapshot.players, strict=True):
        assert on_chart(chart_of(picture), snapshot.scenery, place(player)).collidepoint(badge.box.center)
    assert len(badges[seat]) > 1.5 * len(badges[1 - seat])


def test_a_player_who_left_is_drawn_nowhere_and_the_one_who_stays_looks_like_a_lone_player():
    stayed, lone = after_leaving(party()[0], 1), party(PLACES[:1])[0]
    assert not draw([stayed], hud=True).changes(draw([lone], hud=True))
    assert not draw([stayed], hud=True, seat=1).changes(draw([lone]))
    assert not minimap(stayed).changes(minimap(lone))
    assert not draw([lone]).coloured(palette.SEATS[0], 3).above(1000 - HAT)


def test_a_guardian_shows_whom_it_hunts_only_in_a_party():
    guardian = [{"kind": "guardian", "at": [1000, 880]}]
    reel, beside = party(((700, 1000), (1150, 1000)), ticks=5, enemies=guardian), (1049, 867)
    enemies = reel[-1].enemies.copy()
    assert enemies["target"].tolist() == [1]
    enemies["target"] = 0
    changed = draw(reel).changes(draw([*reel[:-1], replace(reel[-1], enemies=enemies)]))
    assert changed.near(beside, 12) and draw(reel).coloured(palette.seat_colour(1)).near(beside, 12)
    assert not draw(party(PLACES[:1], ticks=5, enemies=guardian)).coloured(palette.DANGER).near(beside, 25)


def test_a_fallen_player_has_a_ring_that_fills_as_help_comes():
    def picture(hp, revival):
        snapshot = party()[-1]
        players = snapshot.players.copy()
        players["hp"][1], players["revival"][1] = hp, revival
        return draw(
            [replace(snapshot, players=players, scenery=snapshot.scenery._replace(revive_reach=70.0))]
        )

    right, left = (1220, 1000), (1080, 1000)
    assert picture(0, 0).changes(picture(100, 0)).near(left, 6)
    filled = picture(0, 0.5).changes(picture(0, 0))
    assert filled.near(right, 6) and not filled.near(left, 20)


@pytest.mark.parametrize("rescuer", [(1000, 1000), (1008, 1000), (1000, 1012)])
def test_a_rescuer_does_not_hide_the_fallen_player(rescuer):
    def shown(place):
        snapshot = party([place, (1000, 1000)])[-1]
        snapshot.players["hp"][1] = 0
        return len(draw([snapshot]).changes(draw([after_leaving(snapshot, 1)])))

    assert shown(rescuer) > 0.85 * shown(PLACES[0])
