"""What each event looks like: sparks, rings, numbers, the hurt flash and shake."""

from functools import cache

import pytest

from game.gfx import palette
from game.sim.core import events
from game.sim.io.commands import BeginBattle
from tests.render.pictures import (
    CAMERA,
    CENTRE,
    draw,
    film,
    first_event,
    only_events,
    place,
    until,
    without,
)
from tests.scenes import SPARK, content_with, dummy

RETURNING = {"kind": "guardian", "at": CENTRE, "home": [700, 1000]}
PILLAR = [[700, 800, 40, 40]]


def shot_at(enemy, card=SPARK, ticks=150):
    players = [{"at": [800, 1000], "wand": [card]}]
    script = [{"tick": 1, "player": 0, "cast": CENTRE}]
    return film(ticks=ticks, players=players, enemies=[enemy], script=script, walls=PILLAR)


def camp(script):
    content = content_with(
        arenas={"glade": {"width": 4096, "height": 4096, "camps": [CENTRE]}},
        waves={"raid": {"order": 99, "arena": "glade", "camps": [{"kind": "guardian"}], "time_limit": 1}},
    )
    return film(content, [BeginBattle("raid")], ticks=210, players=[{"at": [3000, 3000]}], script=script)


def ordered(*steps):
    script = [{"enemy": 0} | step for step in steps]
    return film(ticks=90, enemies=[dummy(*CENTRE)], script=script, walls=PILLAR)


def fight(kind):
    enemies = [{"kind": kind, "at": CENTRE}]
    return film(ticks=420, players=[{"at": [1040, 1000]}], enemies=enemies, walls=PILLAR)


SCENES = {
    "hit": lambda: shot_at(dummy(*CENTRE)),
    "head-on": lambda: shot_at(RETURNING | {"hp": 100}),
    "interception": lambda: shot_at(RETURNING | {"hp": 1}),
    "blast": lambda: shot_at(dummy(*CENTRE), "blast"),
    "damage": lambda: ordered({"tick": 1, "damage": 8}),
    "kill": lambda: ordered({"tick": 1, "kill": True}),
    "loot": lambda: camp([{"tick": 5, "enemy": 0, "kill": True}]),
    "withdrawal": lambda: camp([]),
    "warden": lambda: fight("warden"),
    "hunter": lambda: fight("hunter"),
    "dash": lambda: film(players=[{"at": CENTRE}], script=[{"tick": 1, "player": 0, "dash": [1, 0]}]),
}


@cache
def scene(name):
    return without(SCENES[name](), "enemies", "bullets", "telegraphs")


def aftermath(reel, event_type, ticks, colour, *layers):
    """What the first such event has painted some ticks later, and where it happened."""
    at = place(first_event(reel, event_type))
    reel = without(only_events(until(reel, event_type, ticks)[-1 - ticks :], event_type), "players")
    picture = draw(reel, *layers, flashes=False)
    return picture.painted(colour, draw(without(reel, "events"), *layers), 0.15), at


@pytest.mark.parametrize(
    ("name", "event_type", "colour", "reach"),
    [
        ("hit", events.HIT, palette.element_colour("spark"), 42),
        ("warden", events.HURT, palette.DANGER, 70),
        ("warden", events.DEATH, palette.DANGER, 70),
        ("dash", events.DASH, palette.WHITE, 34),
        ("hunter", events.DASH, palette.DIM, 34),
    ],
)
def test_sparks_fly_outward_from_an_event_and_go_out(name, event_type, colour, reach):
    (early, at), (late, _), (gone, _) = (aftermath(scene(name), event_type, n, colour) for n in (1, 8, 20))
    assert early.distances(at).mean() < late.distances(at).mean() < reach
    assert not gone


@pytest.mark.parametrize(
    ("name", "event_type", "colour", "radius", "sparks"),
    [
        ("kill", events.KILL, palette.CREATURES["dummy"], 2.4 * 16, True),
        ("head-on", events.LEASH_BREAK, palette.LEASH, 70, False),
        ("withdrawal", events.WITHDRAW, palette.LEASH, 70, False),
    ],
)
def test_a_ring_spreads_to_the_reach_of_an_event(name, event_type, colour, radius, sparks):
    drawn, at = aftermath(scene(name), event_type, 10, colour)
    radius *= 1 - 0.5**4  # It eases out, and this is half of its life.
    assert drawn.rings(at, radius, sectors=48)
    assert bool(drawn.near(at, radius - 5)) == sparks
    assert not aftermath(scene(name), event_type, 20, colour)[0]


@pytest.mark.parametrize(
    ("name", "event_type", "colour", "side"),
    [
        ("hit", events.HIT, palette.TEXT, 1),
        ("head-on", events.HIT, palette.GOLD, 1),
        ("damage", events.DAMAGE, palette.WARNING, -1),
        ("head-on", events.HEAL, palette.HEAL, -1),
    ],
)
def test_a_number_rises_beside_the_enemy_and_fades(name, event_type, colour, side):
    (low, at), (high, _), (gone, _) = (
        aftermath(scene(name), event_type, ticks, colour, "leash") for ticks in (21, 30, 56)
    )
    assert 20 < (low.centre[0] - at[0]) * side < 90 and high.centre[1] < low.centre[1] - 3
    assert not gone


@pytest.mark.parametrize(
    ("name", "event_type", "colour", "radius"),
    [
        ("blast", events.BLAST, palette.element_colour("fire"), 75),
        ("warden", events.SLAM, palette.DANGER, 210),
    ],
)
def test_a_blast_fills_exactly_its_reach_and_burns_out_from_the_middle(name, event_type, colour, radius):
    (full, at), (hollow, _), (gone, _) = (aftermath(scene(name), event_type, n, colour) for n in (3, 12, 30))
    assert len(full.near(at, radius)) > 0.4 * 3.14 * (radius * full.lens.zoom) ** 2
    assert hollow.rings(at, radius) and not hollow.rings(at, radius + 6)
    assert not hollow.rings(at, radius / 2) and not gone


def test_a_number_is_fainter_near_its_end():
    reel = scene("damage")
    assert draw(until(reel, events.DAMAGE, 20)).coloured(palette.WARNING, 20)
    assert not draw(until(reel, events.DAMAGE, 39)).coloured(palette.WARNING, 20)


def test_blows_close_together_add_up_in_one_number():
    def after(*blows):
        steps = ({"tick": tick, "damage": damage} for tick, damage in blows)
        return draw(without(ordered(*steps)[:12], "enemies"))

    assert not after((1, 8), (6, 9)).changes(after((6, 17)))
    assert after((1, 8)).changes(after((1, 17)))


def test_healing_is_shown_only_with_the_leash_layer():
    assert not aftermath(scene("head-on"), events.HEAL, 10, palette.HEAL)[0]


def test_an_interception_bursts_in_gold_and_is_announced():
    gold, at = aftermath(scene("interception"), events.KILL, 10, palette.GOLD)
    assert gold.rings(at, 380 * (1 - (1 - 11 / 44) ** 4))
    reel = until(scene("interception"), events.KILL, 10)
    framed = [
        len(draw(reel, flashes=on).coloured(palette.GOLD).inside((0, 0, 1, 600))) for on in (True, False)
    ]
    assert framed == [600, 0]
    assert gold.near(at, 110).below(at[1])
    words, _ = aftermath(scene("interception"), events.KILL, 56, palette.GOLD)
    assert words.lines_of_text() == 2 and not words.below(at[1])
    assert words.centre[0] == pytest.approx(at[0], abs=3)
    assert not aftermath(scene("kill"), events.KILL, 50, palette.GOLD)[0]


def test_loot_bursts_from_the_chest_and_is_announced():
    sparks, at = aftermath(scene("loot"), events.LOOT, 10, palette.GOLD)
    words, _ = aftermath(scene("loot"), events.LOOT, 30, palette.GOLD)
    assert sparks.below(at[1] - 50) and not words.below(at[1] - 50)
    assert words.centre[0] == pytest.approx(at[0], abs=3)


def test_being_hurt_frames_the_picture_in_red_for_a_moment_unless_flashes_are_off():
    def framed(ticks, flashes=True):
        picture = draw(until(scene("warden"), events.HURT, ticks), flashes=flashes)
        edges = (picture.rgb[0], picture.rgb[-1], picture.rgb[:, 0], picture.rgb[:, -1])
        return all((edge == palette.DANGER).all() for edge in edges)

    assert [framed(-1), framed(0), framed(15), framed(16)] == [False, True, True, False]
    assert not framed(0, flashes=False)


def shaken(name, event_type, ticks=0):
    """How far the shake moves a wall, in pixels of the screen."""
    reel = only_events(until(scene(name), event_type, ticks)[-1 - ticks :], event_type)
    camera = CAMERA._replace(x=720, y=820)
    still, moved = (
        draw(reel, camera=camera, shake=on).coloured(palette.WALL_TOP).box for on in (False, True)
    )
    return abs(moved.left - still.left) + abs(moved.top - still.top)


@pytest.mark.parametrize(
    ("name", "event_type"), [("warden", events.HURT), ("warden", events.SLAM), ("kill", events.KILL)]
)
def test_a_heavy_blow_shakes_the_picture_for_a_moment(name, event_type):
    assert shaken(name, event_type) + shaken(name, event_type, 1) > 0 == shaken(name, event_type, 12)


def test_an_interception_shakes_harder_than_the_kill_alone_and_a_hit_not_at_all():
    assert max(shaken("interception", events.KILL, ticks) for ticks in range(3)) > 2 * 26 / 8
    assert shaken("hit", events.HIT) == 0
