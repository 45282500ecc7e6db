"""Vitals, the wand, cards and the minimap."""

import pygame
import pytest

from game.gfx import draw_log, palette
from game.render.hud import gauges, panels
from game.render.hud.bars import BRASS
from game.render.hud.cards import card_colour, card_facts, draw_card
from game.render.hud.minimap import draw_minimap
from game.sim.core import events
from game.sim.io.looks import Look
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


def bare_vitals(cost=0, is_short=False, **columns):
    player = rested().players.copy()[0]
    for name, value in columns.items():
        player[name] = value
    return alone(panels.draw_vitals, player, cost, is_short)


def test_being_short_of_mana_shows_the_missing_part_of_a_cast_on_the_mana_bar():
    assert not bare_vitals(60, mana=20).coloured(palette.WARNING)
    short, full = bare_vitals(60, True, mana=20), bare_vitals().coloured(palette.MANA).box
    row = (full.left + 24, full.centery, full.width - 24, 1)  # The drop's icon comes before the bar.
    missing = short.coloured(palette.WARNING).inside(row).box
    assert (missing.left - row[0], missing.width) == pytest.approx((0.2 * row[2], 0.4 * row[2]), abs=5)


def test_a_fallen_players_bar_is_orange_steps_with_no_green_even_when_nearly_revived():
    early, late = (bare_vitals(hp=0, revival=share) for share in (0.2, 0.99))
    assert not late.coloured(palette.HEALTH, 40) and not late.coloured(palette.HEAL, 40)
    assert len(late.coloured(palette.WARNING)) > 2 * len(early.coloured(palette.WARNING))


@pytest.mark.parametrize(("hp", "ahead"), [(90, 2), (50, 1), (10, 0)])
def test_a_bosss_bar_has_a_bright_gem_for_each_phase_that_is_still_to_come(hp, ahead):
    look, enemy = Look("", "", "", 9, 0, phases=(0.66, 0.33), boss=True), {"hp": hp, "max_hp": 100, "tags": 0}
    picture = alone(gauges.draw_enemy_gauge, pygame.Rect(0, 100, 560, 28), enemy, look, 0.0)
    assert len(picture.coloured(palette.WHITE).inside((50, 114, 510, 1))) == 11 * ahead
    assert picture.coloured(gauges.EMBER).box.width == pytest.approx(4.92 * hp, abs=6)


def test_a_gauges_trail_follows_a_loss_slowly_and_starts_afresh_for_another_owner():
    trail = gauges.Trail()
    steps = [(1, 1.0, 0), (1, 0.5, 10), (1, 0.5, 500), (2, 0.1, 501)]
    assert [trail.follow(*step) for step in steps] == pytest.approx([1.0, 0.96, 0.5, 0.1])


def test_the_bars_follow_health_mana_and_the_dashs_cooldown():
    script = [{"tick": 1, "player": 0, "cast": [0, 0]}, {"tick": 1, "player": 0, "dash": [1, 0]}]
    spent = film(ticks=31, players=[{"at": CENTRE, "wand": ["heavy_orb"] * 4}], script=script)[-1]
    fight = film(players=[{"at": CENTRE}], enemies=[{"kind": "warden", "at": [1040, 1000]}])
    bars = (panels.vitals_place(vitals(spent).rect).left + 24, 0, 999, 999)  # Without the icons.
    full = vitals(rested()).coloured(palette.HEALTH).inside(bars).box.width
    for snapshot, colour, share in (
        (until(fight, events.HURT)[-1], palette.HEALTH, 0.84),
        (spent, palette.MANA, 0.6),
    ):
        assert vitals(snapshot).coloured(colour).inside(bars).box.width / full == pytest.approx(
            share, abs=0.03
        )
    ring, filled = (vitals(spent).coloured(colour).box for colour in (palette.RAISED, palette.DIM))
    assert filled.left >= ring.left and filled.height == pytest.approx(2 * filled.width, abs=8)


def wand(cards, warning="", width=400):
    room = pygame.Rect(0, 100, width, 42)
    return alone(panels.draw_wand, room, evaluate(cards, CONTENT), CONTENT.spells, warning)


def test_the_wand_shows_its_cards_in_order():
    cards = [HOMING, "fire_bolt", "frost_bolt"]
    picture = wand(cards)
    first, second, third = (picture.coloured(card_colour(CONTENT.spells[card]), 4).box for card in cards)
    assert first.right < second.left and second.right < third.left


@pytest.mark.parametrize(("width", "more"), [(400, []), (150, ["+6"])])
def test_cards_shrink_to_fit_and_the_rest_are_counted(width, more):
    with draw_log.capture() as log:
        picture = wand([SPARK] * 10, width=width)
    assert [mark.words for mark in log.layers[0] if mark.words] == more
    assert picture.changes(alone()).box.right <= width


def test_a_card_that_reaches_no_projectile_is_faded():
    colour = card_colour(CONTENT.spells[HOMING])
    assert wand([HOMING, SPARK]).coloured(colour, 10) and not wand([SPARK, HOMING]).coloured(colour, 10)


def test_a_warning_about_the_wand_stands_beside_it():
    words = wand([SPARK], "It casts nothing").coloured(palette.WARNING, 10).box
    assert words.left > wand([SPARK]).changes(alone()).box.right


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
    picture = alone(draw_minimap, snapshot, Camera(800, 700, 400))
    chart = chart_of(picture)
    return picture, lambda *point, side=4: on_chart(chart, snapshot.scenery, point, side)


def test_the_minimap_is_a_framed_dark_chart_of_the_arenas_shape_bottom_right(minimap):
    picture, _ = minimap
    chart = chart_of(picture)
    assert chart.left > picture.rect.centerx and chart.top > picture.rect.centery
    assert chart.width / chart.height == pytest.approx(2000 / 1300, abs=0.02)
    assert picture.coloured(BRASS).box == chart.inflate(4, 4)
    assert len(picture.coloured(palette.VOID)) > 0.8 * chart.width * chart.height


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
