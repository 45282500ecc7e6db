"""The ways of flying in the cast tree, an offer, the card search, and the designer's form and previews."""

import numpy as np
import pytest
from pygame import Rect

from game.content.editing.document import Document
from game.spells.evaluator import evaluate
from game.ui.kit.widgets import Scroll
from game.ui.screens.common.search import Search
from game.ui.screens.designer.form import Form
from game.ui.screens.designer.previews.fights import AbilityPreview
from game.ui.screens.designer.previews.spells import SpellPreview
from game.ui.screens.wand.cast_tree import draw_cast_tree
from tests.scenes import FROZEN, HOMING, bolt, content_with, save_json
from tests.ui.parts import show


@pytest.mark.parametrize(
    ("meta", "row"),
    [
        ({"orbit": 80, "speed": 300}, "unused: homing · 10 damage · circles you"),
        (
            {"beam": 400, "speed": 300, "ricochet": 2, "rehit": 1},
            "unused: rehit · 10 damage · chases enemies · hits at once · rebounds off 2 walls",
        ),
    ],
)
def test_the_cast_tree_names_the_ways_that_act_and_those_that_are_unused(small, meta, row):
    content = bolt(damage=10, **meta)
    wand = evaluate([HOMING, "bolt"], content)
    assert row in show(small(), lambda ui: draw_cast_tree(ui, Rect(0, 0, 900, 300), Scroll(), content, wand))


def test_a_search_finds_a_card_by_its_way_of_flying():
    search = Search()
    search.words = "turn back"
    assert search.matches(bolt(turn_back=1).spells) == ["bolt"]


def test_only_a_volley_shows_its_meta_and_only_the_keys_that_it_reads(small, tmp_path):
    save_json(tmp_path / "abilities.json", {"fan": {"kind": "volley"}, "hop": {"kind": "dash"}})
    screens, document = small().app.screens, Document(tmp_path, [FROZEN])
    fan, hop = (
        {field.key: field.label for field in Form(screens, document, "abilities", id_).fields}
        for id_ in ("fan", "hop")
    )
    assert (fan["meta.beam"], fan["meta.speed"], fan["speed"]) == ("Beam", "Speed (meta)", "Speed")
    assert "meta.wait" not in fan and not any(key.startswith("meta") for key in hop)


def measured(preview):
    for _ in preview.measure():
        pass
    preview.world().freeze()  # The panel's playback saves its world for clips.
    return preview


@pytest.mark.parametrize(
    ("meta", "flown"),
    [
        ({"orbit": 500}, "px"),
        ({"turn_back": 0.3}, "px"),
        ({"ricochet": 2}, "2 ricochets"),
        ({"weave": 90}, "px"),
        ({"beam": 900, "ricochet": 1}, "1 ricochet"),
    ],
)
def test_a_cards_preview_hits_a_dummy_and_frames_the_whole_flight(meta, flown):
    preview = measured(SpellPreview(bolt(speed=900, lifetime=0.8, damage=10, **meta), "bolt"))
    assert preview.facts["Damage of the cast"] == "10 in 1 hit"
    assert preview.facts["Path flown"].endswith(flown)
    camera, (path,) = preview.view.camera, preview.paths
    assert len(path) > 2 and np.abs(path - camera[:2]).max() < camera.span / 2


@pytest.mark.parametrize(
    ("user", "fact"),
    [
        ({"relics": {"charm": {"on": "dash", "ability": "fan"}}}, "Damage dealt"),
        ({"enemies": {"foe": {"abilities": ["fan"]}}}, "Damage to one who paces"),
    ],
)
def test_a_volleys_preview_is_fired_by_its_real_user_and_its_homing_shows(user, fact):
    fan = {"kind": "volley", "cooldown": 1.5, "speed": 400, "meta": {"homing": 9}}
    preview = measured(AbilityPreview(content_with(abilities={"fan": fan}, **user), "fan"))
    steps = np.diff(preview.paths[0], axis=0)
    assert float(preview.facts[fact]) > 0
    assert np.ptp(np.unwrap(np.arctan2(steps[:, 1], steps[:, 0]))) > 0.3
