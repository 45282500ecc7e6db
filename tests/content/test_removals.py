"""A mod from before the starts and relics may remove what they now refer to."""

import pytest

from game.campaign.run import Run
from game.content.catalog import load_content
from game.errors import FileFaultsError
from game.match.wave import WaveMatch
from tests.scenes import save_json


@pytest.mark.parametrize("card", ["fire_bolt", "lance", "modifier_homing"])
def test_a_removed_card_takes_its_start_or_its_first_offer_with_it(card, tmp_path):
    save_json(tmp_path / "spells.json", {card: None})
    content = load_content(tmp_path)
    assert all(card not in (start.cards or ()) for start in content.starts.values())
    run = Run.begin(content, 1)
    assert card not in run.state.seats[0].offers and WaveMatch(run, 0).snapshot.battle.enemies_left


def test_a_removed_enemy_is_dropped_from_the_wave_pools(tmp_path):
    save_json(tmp_path / "enemies.json", {"dodger": None})
    assert all("dodger" not in wave.pool for wave in load_content(tmp_path).waves.values())


def test_a_reference_to_an_id_that_never_existed_is_still_a_fault(tmp_path):
    save_json(tmp_path / "starts.json", {"mine": {"cards": ["fire_blot"]}})
    with pytest.raises(FileFaultsError, match="fire_bolt"):
        load_content(tmp_path)


def test_a_mod_that_sets_the_starting_wand_sets_the_default_starts(tmp_path):
    save_json(tmp_path / "rules.json", {"wand": {"cards": ["frost_bolt"]}})
    assert Run.begin(load_content(tmp_path), 1).state.seats[0].wand == ["frost_bolt"]


def test_an_ability_that_summons_a_removed_enemy_goes_and_its_users_lose_it(tmp_path):
    abilities = {"call": {"kind": "summon", "summons": "imp"}, "stomp": {"kind": "slam"}}
    save_json(tmp_path / "one" / "abilities.json", abilities)
    king = {"abilities": ["call", "stomp"], "phases": ["call"], "on_death": ["call"]}
    save_json(tmp_path / "one" / "enemies.json", {"imp": {}, "king": king})
    save_json(tmp_path / "two" / "enemies.json", {"imp": None})
    content = load_content(tmp_path / "one", tmp_path / "two")
    left = content.enemies["king"]
    assert "call" not in content.abilities
    assert (left.abilities, left.phases, left.on_death) == (("stomp",), (), ())


def test_an_attack_loses_a_removed_effect_but_a_card_that_needs_it_is_a_fault(tmp_path):
    save_json(tmp_path / "one" / "effects.json", {"wet": {}})
    save_json(tmp_path / "one" / "abilities.json", {"splash": {"kind": "slam", "hit_effects": ["wet"]}})
    save_json(tmp_path / "two" / "effects.json", {"wet": None})
    assert load_content(tmp_path / "one", tmp_path / "two").abilities["splash"].hit_effects == ()
    save_json(tmp_path / "one" / "spells.json", {"drop": {"type": 0, "meta": {"effects": ["wet"]}}})
    with pytest.raises(FileFaultsError, match=r'drop\.meta\.effects.*there is no "wet"'):
        load_content(tmp_path / "one", tmp_path / "two")
