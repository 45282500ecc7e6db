"""Vitals, the wand, cards and the minimap."""

import pygame
import pytest

from game.gfx import palette
from game.render.hud import panels
from game.render.hud.cards import card_colour, card_facts, draw_card
from game.sim.core import events
from game.spells.evaluator import evaluate
from game.view import Camera
from tests.render.pictures import BACKDROP, CENTRE, alone, chart_of, draw, film, on_chart, until, without
from tests.scenes import CONTENT, HOMING, SPARK, dummy

CARD = pygame.Rect(100, 100, 60, 60)
FORK = "circuit_fork"


def vitals(snapshot):
    """Seen from where nothing else is."""
    return draw(without([snapshot], "events"), camera=Camera(3000, 3000, 800), hud=True)


def rested():
    return film(ticks=0, players=[{"at": CENTRE}])[0]


def test_vitals_are_shown_bottom_left_only_when_asked_for_and_there_is_a_player():
    picture = vitals(rested())
    panel = picture.changes(draw([rested()], camera=Camera(3000, 3000, 800))).box
    assert panel.right < picture.rect.centerx and panel.top > picture.rect.centery
    assert picture.coloured(palette.EDGE).box == panel
    assert not vitals(film(ticks=0)[0]).coloured(palette.EDGE)


def test_each_vital_has_its_name_before_its_bar_and_health_and_mana_a_figure_after():
    picture = vitals(rested())
    health, mana = (picture.coloured(colour).box for colour in (palette.HEALTH, palette.MANA))
    dash = picture.coloured(palette.TEXT).inside((mana.left, mana.bottom, mana.width, 99)).box
    names, figures = picture.coloured(palette.DIM, 30), picture.coloured(palette.TEXT, 30)
    for bar in (health, mana, dash):
        assert names.inside((0, bar.top, bar.left, bar.height))
        assert picture.coloured(palette.VOID).inside(bar.inflate(4, 4))
    for bar in (health, mana):
        assert figures.inside((bar.right, bar.top, bar.width, bar.height))


def test_the_bars_follow_health_mana_and_the_dashs_cooldown():
    script = [{"tick": 1, "player": 0, "cast": [0, 0]}, {"tick": 1, "player": 0, "dash": [1, 0]}]
    spent = film(ticks=31, players=[{"at": CENTRE, "wand": ["heavy_orb"] * 4}], script=script)[-1]
    fight = film(players=[{"at": CENTRE}], enemies=[{"kind": "warden", "at": [1040, 1000]}])
    full = vitals(rested()).coloured(palette.HEALTH).box.width
    for snapshot, colour, share in (
        (until(fight, events.HURT)[-1], palette.HEALTH, 0.84),
        (spent, palette.MANA, 0.6),
    ):
        assert vitals(snapshot).coloured(colour).box.width / full == pytest.approx(share, abs=0.02)
    mana = vitals(spent).coloured(palette.MANA).box
    dash = vitals(spent).coloured(palette.FAINT).inside((mana.left, mana.bottom, full, 99))
    assert dash.box.width / full == pytest.approx(0.5, abs=0.02)


def wand(cards, warning=""):
    return alone(panels.draw_wand, evaluate(cards, CONTENT), CONTENT.spells, warning)


def test_the_wand_shows_its_cards_in_order_on_a_plate_with_its_cost_below():
    cards = [HOMING, "fire_bolt", "frost_bolt"]
    picture = wand(cards)
    first, second, third = (picture.coloured(card_colour(CONTENT.spells[card]), 4).box for card in cards)
    assert first.right < second.left and second.right < third.left
    plate = picture.coloured(palette.EDGE).box
    assert plate.contains(first.union(third))
    assert picture.coloured(palette.DIM, 30).inside(
        (plate.left, first.bottom + 10, plate.width, plate.height)
    )


def test_a_card_that_reaches_no_projectile_is_faded():
    colour = card_colour(CONTENT.spells[HOMING])
    assert wand([HOMING, SPARK]).coloured(colour, 10) and not wand([SPARK, HOMING]).coloured(colour, 10)


def test_a_warning_about_the_wand_stands_above_it():
    words = wand([SPARK], "Not enough mana").coloured(palette.WARNING).box
    assert words.bottom < wand([SPARK]).changes(alone()).box.top


@pytest.mark.parametrize("card", [SPARK, HOMING, FORK])
def test_a_card_is_an_icon_on_a_tinted_face_in_a_border(card):
    picture, colour = alone(draw_card, CARD, CONTENT.spells[card]), card_colour(CONTENT.spells[card])
    assert picture.changes(alone()).box == CARD
    assert picture.coloured(palette.mix(palette.PANEL, colour, 0.75)).box == CARD
    assert not picture.coloured(BACKDROP).inside(CARD.scale_by(0.6))
    assert picture.coloured(colour, 4).box.center == pytest.approx(CARD.center, abs=5)


def test_the_shape_of_a_card_tells_its_type_and_the_icon_tells_the_card():
    areas = [
        len(alone(draw_card, CARD, CONTENT.spells[id_]).changes(alone())) for id_ in (HOMING, SPARK, FORK)
    ]
    assert areas[0] < areas[1] < areas[2]
    homing, bounce = (alone(draw_card, CARD, CONTENT.spells[id_]) for id_ in (HOMING, "modifier_bounce"))
    assert homing.changes(bounce)


def test_an_empty_slot_is_a_dark_hollow():
    picture = alone(draw_card, CARD, None)
    assert picture.coloured(palette.RAISED).box == CARD
    assert picture.coloured(palette.VOID).box == CARD.inflate(-2, -2)


@pytest.fixture(scope="module")
def minimap():
    """The picture, and the square of it that stands for a point of the world."""
    enemies = [
        {"kind": "hunter", "at": [300, 1100]},
        {"kind": "guardian", "at": [1600, 400]},
        dummy(1700, 1100),
    ]
    snapshot = film(ticks=0, arena="yard", players=[{"at": [800, 700]}], enemies=enemies)[0]
    picture = alone(panels.draw_minimap, snapshot, Camera(800, 700, 400))
    chart = chart_of(picture)
    return picture, lambda *point, side=4: on_chart(chart, snapshot.scenery, point, side)


def test_the_minimap_is_a_framed_dark_chart_of_the_arenas_shape_bottom_right(minimap):
    picture, _ = minimap
    chart = chart_of(picture)
    assert chart.left > picture.rect.centerx and chart.top > picture.rect.centery
    assert chart.width / chart.height == pytest.approx(2000 / 1300, abs=0.02)
    assert picture.coloured(palette.EDGE).box == chart.inflate(4, 4)
    assert len(picture.painted(palette.VOID, alone(), 0.7)) > 0.8 * chart.width * chart.height


@pytest.mark.parametrize(
    ("point", "colour"),
    [
        pytest.param((540, 300), palette.WALL_TOP, id="wall"),
        pytest.param((300, 1100), palette.DANGER, id="enemy"),
        pytest.param((1700, 1100), palette.DIM, id="dummy"),
        pytest.param((1600 - 250, 400), palette.LEASH, id="leash"),
        pytest.param((800, 700), palette.WHITE, id="player"),
        pytest.param((800 + 200, 700), palette.FAINT, id="view"),
    ],
)
def test_the_minimap_shows_each_thing_at_its_place(minimap, point, colour):
    picture, square = minimap
    assert picture.coloured(colour, 45 if colour == palette.LEASH else 0).inside(square(*point))


def test_a_leashed_enemy_is_larger_on_the_minimap(minimap):
    picture, square = minimap
    red = picture.coloured(palette.DANGER)
    assert len(red.inside(square(1600, 400, side=12))) > 2 * len(red.inside(square(300, 1100, side=12)))


@pytest.mark.parametrize(
    ("card", "facts"),
    [
        (HOMING, {"homing +3 rad/s"}),
        ("modifier_twin", {"copies +1", "spread +8°", "damage ×0.8"}),
        ("modifier_stun", {"applies Daze"}),
    ],
)
def test_a_cards_facts_give_each_number_that_it_sets_with_its_unit(card, facts):
    assert set(card_facts(CONTENT.spells[card], CONTENT.effects)) == facts
