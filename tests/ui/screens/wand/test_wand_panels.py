"""The numbers that the wand's panels show, and the edits that they make."""

import re
from types import SimpleNamespace

import pygame
import pytest
from pygame import Rect

from game.content.schema.keys import keys_of
from game.content.schema.spell import Meta
from game.dps.pace import pace_of
from game.gfx import palette
from game.gfx.painter import Painter
from game.sim.io.commands import AddPlayer
from game.spells.evaluator import evaluate
from game.ui.kit.widgets import Scroll
from game.ui.screens.wand.cast_tree import draw_cast_tree
from game.ui.screens.wand.damage_meter import damage_figure
from game.ui.screens.wand.free_wand import FreeWand
from game.ui.screens.wand.mana_budget import draw_mana_budget
from game.ui.screens.wand.plain_words import card_description, card_traits, relic_description
from game.ui.screens.wand.preview import damage_words
from game.ui.screens.wand.wand_row import card_numbers
from tests.scenes import BOUNCE, CONTENT, HOMING, PIERCE, SPARK, bolt, content_with
from tests.ui.fit import texts
from tests.ui.parts import show

PANEL = Rect(10, 10, 700, 400)
STEADY = "You can fire it without pause."


@pytest.mark.parametrize(
    ("cost", "extra", "figures", "verdict"),
    [
        (5, {}, "5 6 30 80 100", STEADY),
        (15, {"extra_regen": 10}, "15 6 90 90 100", STEADY),
        (15, {"extra_regen": 9.5}, "15 6 90 89.5 100", "Dry in 200.0 s, then 6.0 casts a second."),
        (120, {"extra_mana": 20}, "120 6 720 80 120", "Dry in 0.2 s, then 0.7 casts a second."),
        (101, {"extra_regen": 820}, "101 6 606 900 100", "It never fires: one cast costs more mana than"),
    ],
)
def test_the_mana_budget_compares_what_is_spent_with_what_is_regained(
    small, calls, cost, extra, figures, verdict
):
    content, player, meters = bolt(mana_cost=cost), AddPlayer((0, 0), **extra), calls(Painter, "meter")
    wand = evaluate(["bolt"], content)
    shown = show(small(), lambda ui: draw_mana_budget(ui, PANEL, pace_of(content, player, wand)))
    assert shown[2:11:2] == figures.split() and shown[-1].startswith(verdict)
    _place, share, colour = meters[-1]
    assert share == pytest.approx(float(shown[6]) / float(shown[8]))
    assert colour == (palette.MANA if verdict == STEADY else palette.WARNING)


@pytest.mark.parametrize(
    ("cards", "lines"),
    [
        ([], ["The wand is empty."]),
        ([SPARK], ["10 damage"]),
        (["scatter"], ["4 × 6 damage · fast · short range"]),
        (
            [HOMING, BOUNCE, PIERCE, PIERCE, SPARK],
            ["×2", "10 damage · chases enemies · bounces once · pierces 2 enemies"],
        ),
        ([SPARK, HOMING], ["10 damage", "does nothing: no projectile follows it"]),
        (["circuit_fork", SPARK], ["has only one spell to cast · casts 1 spell", "10 damage"]),
        (["circuit_fork", SPARK, SPARK], ["casts 2 spells at once", *["10 damage"] * 2]),
    ],
)
def test_the_cast_tree_says_what_each_projectile_does_and_each_flaw(small, cards, lines):
    wand, names = evaluate(cards, CONTENT), {spell.display_name for spell in CONTENT.spells.values()}
    shown = show(small(), lambda ui: draw_cast_tree(ui, PANEL, Scroll(), CONTENT, wand))
    assert [words for words in shown[1:] if words not in names] == lines


def test_the_cast_tree_counts_damage_upgrades_and_its_tip_has_the_numbers(small):
    wand, game = evaluate([HOMING, SPARK], CONTENT), small()
    assert "13 damage · chases enemies" in show(
        game, lambda ui: draw_cast_tree(ui, PANEL, Scroll(), CONTENT, wand, 1.3)
    )
    game.point((200, 48))
    assert "13 damage · turn radius 117 px · 350 px/s" in texts(game)


def test_an_actions_tip_names_all_of_the_wait_that_it_adds():
    one, two = (evaluate(cards, CONTENT).wait for cards in ([SPARK], [SPARK, "lance"]))
    waits = [words for words in card_numbers(CONTENT.spells["lance"], CONTENT) if "wait" in words]
    assert sum(float(re.search(r"[\d.]+", words)[0]) for words in waits) == pytest.approx(two - one)
    assert not [words for words in card_numbers(CONTENT.spells[HOMING], CONTENT) if "wait" in words]


def test_the_line_from_a_circuit_to_its_last_spell_has_no_gap(small):
    wand, game = evaluate(["circuit_fork", "trigger_bolt", SPARK, SPARK], CONTENT), small()
    show(game, lambda ui: draw_cast_tree(ui, PANEL, Scroll(), CONTENT, wand))
    first, *_between, last = (zone.rect for zone in game.app.ui.zones.all if zone.tip)
    paint = game.app.ui.paint
    (x, top), bottom = paint.to_pixels((first.left + 9, first.bottom)), paint.px(last.centery - 2)
    assert {paint.surface.get_at((x, y))[:3] for y in range(top, bottom)} == {palette.DIM}


def test_a_wand_with_no_action_gets_no_mana_forecast(small):
    pace = pace_of(CONTENT, AddPlayer((0, 0)), evaluate([HOMING] * 4, CONTENT))
    shown = show(small(), lambda ui: draw_mana_budget(ui, PANEL, pace))
    assert shown[1:] == ["It fires nothing. It needs an action card."]


def test_every_number_of_a_mods_modifier_gets_plain_words():
    costs_and_action_keys = ("mana_cost", "shop_cost", "trigger_time", "branches")
    keys = [
        key
        for key in keys_of(Meta).values()
        if key.kind in (int, float) and key.name not in costs_and_action_keys
    ]
    spells = {
        key.name: {"type": 1, "meta": {key.name: 2 if key.name.endswith("_mult") else 1}} for key in keys
    }
    content = content_with(spells=spells)
    for name in spells:
        (trait,) = card_traits(content.spells[name], content)
        assert card_description(content.spells[name], content).lower() == trait and "px" not in trait


def test_a_mods_relic_gets_plain_words():
    content = content_with(relics={"charm": {"on": "kill", "every": 3, "enemy_effects": ["burn"]}})
    assert (
        relic_description(content.relics["charm"], content) == "When you kill · applies Burn · one time in 3"
    )


@pytest.mark.parametrize(
    ("on_target", "opening", "words"),
    [
        (60.4, 9, ("60 damage a second at 280 px", "Its best range  ·  120 on all three dummies")),
        (0, 9, ("9 damage at 280 px", "in its first 10 s, and none in the next 10")),
        (0, 0, ("No damage", "in 20 s, at any range")),
    ],
)
def test_the_preview_tells_steady_damage_from_an_opening_and_from_none(on_target, opening, words):
    test = SimpleNamespace(distance=280, on_target=on_target, on_all=120, opening_damage=opening)
    assert damage_words(test) == words


def test_a_small_damage_keeps_two_digits():
    assert [damage_figure(n) for n in (0.034, 9.44, 10.4, 123.6)] == ["0.034", "9.4", "10", "124"]


def edit(game, *cards):
    wand = FreeWand(game.app.notices, CONTENT, evaluate(cards, CONTENT), list)

    def draw(ui):
        wand.draw_list(ui, Rect(700, 0, 290, 200))
        wand.draw_row(ui, Rect(0, 100, 600, 50))

    show(game, draw)
    return wand


@pytest.mark.parametrize(
    ("gesture", "targets", "cards"),
    [
        ("click", [f"- {HOMING}"], [HOMING, PIERCE, SPARK]),
        ("click", [f"- {BOUNCE}", "wand 9"], [HOMING, PIERCE, HOMING, SPARK]),
        ("click", [f"+ {BOUNCE}"], [HOMING, PIERCE, HOMING, BOUNCE, SPARK]),
        ("click", ["wand 1"], [HOMING, HOMING, SPARK]),
        ("drag", ["wand 0", "wand 3"], [PIERCE, HOMING, SPARK, HOMING]),
        ("drag", [BOUNCE, "wand 1"], [HOMING, BOUNCE, PIERCE, HOMING, SPARK]),
    ],
)
def test_clicks_and_drags_edit_a_free_wand(small, gesture, targets, cards):
    wand = edit(game := small(), HOMING, PIERCE, HOMING, SPARK)
    getattr(game, gesture)(*targets)
    assert list(wand.wand.cards) == cards


def test_the_list_lights_and_counts_the_cards_that_are_in_the_wand(small, calls):
    written = calls(Painter, "text")
    edit(small(), HOMING, HOMING, SPARK)
    lit = [words for words, _box, *style in written if words and palette.GOLD in style]
    assert lit == [CONTENT.spells[HOMING].display_name, "2"]


def test_shift_and_an_arrow_carry_a_card_and_the_focus_as_far_as_the_wands_ends(small):
    wand = edit(game := small(), HOMING, PIERCE, SPARK)
    game.app.ui.zones.focus = game.zone("wand 0").rect.center
    game.press("left", "right", "right", "right", mod=pygame.KMOD_SHIFT)
    assert wand.wand.cards == (PIERCE, SPARK, HOMING) and game.app.ui.zones.focused().id == "wand 2"
    game.press("left", "left", mod=pygame.KMOD_SHIFT)
    assert wand.wand.cards == (HOMING, PIERCE, SPARK)
