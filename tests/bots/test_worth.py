import threading
from dataclasses import replace

import numpy as np
import pytest

from game import api
from game.bots import worth_cache
from game.bots.appraisal import Appraiser
from game.bots.bolt_worth import measure_bolts
from game.bots.fitting import Forest, corrections, fit_trees
from game.bots.relic_worth import Drilled, likeliest, measure_relics
from game.bots.shopper import Shopper
from game.bots.worth import Worth
from game.bots.worth_cache import known_worth, measure, worth_of
from game.campaign.run import Run
from game.campaign.shop import UPGRADES
from game.content.catalog import Content, load_content
from game.errors import BadInputError
from game.jit import decorators
from game.ui.screens.run.single_wave import SingleWaveScreen, single_wave
from game.ui.services.kernels import LoadingScreen
from game.workers import SentContent, Workers
from tests.scenes import CONTENT, HOMING, SOAK, SPARK, content_with

# Both cost the same and leave the damage alone. One zigzags from enemy to enemy, and one falls short.
PLANTED = {
    "whip": {"type": 1, "meta": {"beam": 900, "bounce": 4, "weave": 10, "shop_cost": 24}},
    "dud": {"type": 1, "meta": {"turn_back": 0.05, "pierce": 9, "shop_cost": 24}},
}
RELICS = {
    "storm": {"on": "cast", "every": 2, "ability": "storm"},
    "never": {"on": "kill", "enemy_tags": ["State.Unheard"], "ability": "storm"},
    "trinket": {"on": "cast"},
}
MODDED = content_with(
    spells=PLANTED, relics=RELICS, abilities={"storm": {"kind": "slam", "radius": 400, "damage": 40}}
)
SMALL = replace(
    MODDED,
    spells={id_: MODDED.spells[id_] for id_ in (SPARK, HOMING, *PLANTED)},
    waves={"wave_02": MODDED.waves["wave_02"].model_copy(update={"camps": ()})},
)
ONE_WAVE = replace(CONTENT, waves={"wave_01": CONTENT.waves["wave_01"].model_copy(update={"camps": ()})})


@pytest.fixture(autouse=True)
def no_type_checks(monkeypatch):
    monkeypatch.setattr(decorators, "TRUST_TYPES", True)


@pytest.fixture
def folder(monkeypatch, tmp_path):
    """An empty cache, and no stored result."""
    monkeypatch.delenv(worth_cache.PINNED)
    monkeypatch.setattr(worth_cache, "cache_folder", lambda: tmp_path / "cache")
    return tmp_path / "cache" / "worth"


@pytest.fixture
def measured(monkeypatch, folder):
    """Lists the data that is measured. Each result is quick, and tells how many cards the data has."""
    contents = []

    def quickly(content, workers):
        contents.append(content)
        return Worth(relics={"cards": len(content.spells) / 7})

    monkeypatch.setattr(worth_cache, "measure", quickly)
    return contents


def after_shopping(content, worth, offers=(), relic_offers=(), seed=0):
    run = Run.begin(content, seed)
    seat = run.state.seats[0]
    seat.gold, seat.upgrades = 24, dict.fromkeys(UPGRADES, 3)
    seat.offers, seat.relic_offers = list(offers), list(relic_offers)
    Shopper(run, 0, Appraiser(content, worth), rerolls=0).visit()
    return run.state.seats[0]


def assert_buys_well(content, worth):
    assert after_shopping(content, worth, ["dud", HOMING, "whip"]).wand == ["whip", SPARK]
    assert after_shopping(content, worth, ["dud"]).gold == 24
    assert after_shopping(content, worth, relic_offers=["never", "storm", "trinket"]).relics == ["storm"]


def test_a_bot_buys_a_mods_strong_card_and_relic_and_leaves_the_useless_ones():
    data, workers = SentContent(SMALL), Workers(1)
    worth = measure_relics(data, workers, measure_bolts(data, workers, Worth(), drills=1), builds=1)
    assert_buys_well(SMALL, worth)
    assert worth.relics["storm"] > 1.2 and worth.relics["never"] == 1
    assert after_shopping(SMALL, Worth(), ["whip"]).gold == 24  # Its damage alone does not show its worth.
    assert Worth.model_validate_json(worth.model_dump_json()) == worth


@pytest.mark.parametrize(("lead", "least", "most"), [(0.0, 20, 40), (0.1, 38, 56), (0.4, 60, 60)])
def test_a_bot_takes_a_relic_as_often_as_it_may_be_the_better_one(lead, least, most):
    errors = {"storm": 0.1, "never": 0.1}
    worth = Worth(relics={"storm": 1 + lead, "never": 1}, relic_errors=errors)
    taken = [after_shopping(SMALL, worth, relic_offers=errors, seed=seed).relics for seed in range(60)]
    assert least <= taken.count(["storm"]) <= most


def test_a_gain_counts_for_less_the_larger_its_error():
    gains = {"sure": (0.5, 0.01), "lucky": (0.5, 0.5), "plain": (0.1, 0.05), "idle": (0.0, 0.0)}
    found = likeliest({id_: Drilled(*each, healing=0, rate=0) for id_, each in gains.items()})
    assert found["sure"].gain == pytest.approx(0.5, abs=0.01) and found["idle"][:2] == (0, 0)
    assert 0.275 < found["lucky"].gain < 0.35


@SOAK
def test_a_whole_measurement_finds_the_same_among_all_cards_and_is_the_same_on_any_number_of_cores():
    with Workers(2) as workers:
        worth = measure(MODDED, workers)
    assert worth.model_dump_json() == measure(MODDED, Workers(1)).model_dump_json()
    assert_buys_well(MODDED, worth)


def test_trees_learn_that_two_features_count_only_together():
    rows = np.array([(a, b, noise) for a in (0, 1) for b in (0, 5) for noise in range(50)], float)
    targets = np.where((rows[:, 0] > 0) & (rows[:, 1] > 0), 6.0, 2.0)
    forest = Forest(fit_trees(dict(zip("abc", rows.T, strict=True)), targets, 60), "abc")
    asked = [(a, b, 7) for a in (0, 1) for b in (0, 5)]
    assert forest.predict(asked) == pytest.approx([2, 2, 2, 6], rel=0.02)


def noisy_drills(seed):
    """Returns features, scores that are 1 on average, and their drills. Each drill has its own luck."""
    random, drills = np.random.default_rng(seed), np.arange(960) // 60
    features = {name: random.integers(8, size=960).astype(float) for name in "abcdef"}
    taste = 1 + random.normal(0, 0.3, 16)[drills] * (features["a"] > 3)
    return features, taste.clip(0) * random.gamma(4, 0.25, 960), drills


@pytest.mark.parametrize("seed", range(10))
def test_the_luck_of_a_quick_measurement_corrects_nothing(seed):
    features, scores, drills = noisy_drills(seed)
    assert corrections(features, scores, np.ones(960), drills) == ()


@pytest.mark.parametrize("factor", [0.1, 2.5])
def test_a_correction_changes_only_the_bolts_that_refute_the_prediction(factor):
    features, scores, drills = noisy_drills(0)
    scores = scores * np.where(features["c"] == 7, factor, 1.0)
    forest = Forest(corrections(features, scores, np.ones(960), drills), "abcdef")
    predicted = np.array(forest.predict(np.column_stack(list(features.values())).tolist()))
    assert np.median(predicted[features["c"] == 7]) == pytest.approx(factor, abs=0.1, rel=0.2)
    assert (predicted[features["c"] < 7] == 1).all()


def test_a_known_relic_keeps_its_worth_unless_it_is_clearly_another_now():
    known = Worth(relics={"storm": 1.0, "trinket": 1.05, "gone": 2.0}, relic_errors={"trinket": 0.01})
    worth = measure_relics(SentContent(SMALL), Workers(1), known, builds=1)
    assert worth.relics["storm"] > 1.2 and worth.relics["never"] == 1 and "gone" not in worth.relics
    assert (worth.relics["trinket"], worth.relic_errors["trinket"]) == (1.05, 0.01)


def test_the_shipped_measurement_knows_every_shipped_relic_that_needs_one():
    worth = Worth.model_validate_json(worth_cache.SHIPPED.read_bytes())
    relics = load_content().relics
    assert set(worth.relics) == {id_ for id_, it in relics.items() if it.offered and (it.on or it.holds)}


@pytest.mark.parametrize("lacking", ["spells", "waves"])
def test_data_with_nothing_to_cast_or_to_fight_has_nothing_to_measure(lacking):
    assert measure(replace(CONTENT, **{lacking: {}}), Workers(1)) == Worth()


def test_each_version_of_the_data_and_of_the_code_is_measured_once(measured, monkeypatch):
    first = worth_of(replace(CONTENT))
    assert worth_of(Content.from_data(CONTENT.to_data())) == first and len(measured) == 1
    assert worth_of(replace(MODDED)) != first and len(measured) == 2
    monkeypatch.setattr(worth_cache, "code_version", lambda: "another")
    assert known_worth(replace(CONTENT)) is None


@pytest.mark.parametrize("damage", [lambda data: data[:20], lambda data: data.replace(b"cards", b"carts")])
def test_a_damaged_file_costs_one_measurement(measured, folder, damage):
    first = worth_of(replace(CONTENT))
    (path,) = folder.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert [worth_of(replace(CONTENT)) for _ in range(2)] == [first, first] and len(measured) == 2


def test_a_cache_that_cannot_be_written_costs_one_measurement_in_each_process(measured, folder):
    folder.parent.write_text("a file in the folder's place")
    content = replace(CONTENT)
    assert worth_of(content) == worth_of(content) and len(measured) == 1


def test_the_cache_keeps_only_so_many_files(measured, folder, monkeypatch):
    monkeypatch.setattr(worth_cache, "MOST_FILES", 2)
    for content in (CONTENT, MODDED, SMALL):
        worth_of(replace(content))
    assert len(list(folder.iterdir())) == 2


@pytest.mark.parametrize(
    "text", [None, "{", "{}", '{"lance": {"type": 0}}', '{"bolts": [[["speed"], [1], [1, 1]]]}']
)
def test_a_wrong_stored_result_is_refused_by_name(monkeypatch, tmp_path, text):
    if text:
        (tmp_path / "mine.json").write_text(text)
    monkeypatch.setenv(worth_cache.PINNED, str(tmp_path / "mine.json"))
    with pytest.raises(BadInputError, match=r"SPELLFORGE_WORTH names .*mine\.json: "):
        worth_of(replace(CONTENT))


def test_a_stored_result_may_have_a_bom_but_no_endless_factor(monkeypatch, tmp_path):
    (tmp_path / "good.json").write_text(Worth(relics={"toll": 2}).model_dump_json(), "utf-8-sig")
    (tmp_path / "vast.json").write_text(Worth(relics={"toll": 2}).model_dump_json().replace("2.0", "1e308"))
    monkeypatch.setenv(worth_cache.PINNED, str(tmp_path / "good.json"))
    assert worth_of(replace(CONTENT)).relics == {"toll": 2}
    monkeypatch.setenv(worth_cache.PINNED, str(tmp_path / "vast.json"))
    with pytest.raises(BadInputError, match="not a copy"):
        worth_of(replace(CONTENT))


def test_a_sweep_measures_its_base_data_once_and_only_if_bots_shop(measured):
    base, vary = replace(ONE_WAVE), {f"spells.{SPARK}.meta.damage": [30, 60]}
    api.sweep("wave", vary, base, wave="wave_01", wand=[SPARK], trials=1, jobs=1)
    assert not measured
    api.sweep("run", vary, base, trials=1, jobs=1)
    assert [content.spells[SPARK].meta.damage for content in measured] == [10]


def test_the_window_goes_on_drawing_while_new_data_is_measured(game, folder, monkeypatch):
    may_finish, content = threading.Event(), replace(ONE_WAVE)
    monkeypatch.setattr(worth_cache, "measure", lambda *_: may_finish.wait(30) and Worth())
    game.open(single_wave, content, "wave_01", 0)
    game.app.frame(0.1)
    assert isinstance(game.top, LoadingScreen)
    (measuring,) = (thread for thread in threading.enumerate() if thread.name == "worth")
    may_finish.set()
    measuring.join()
    game.app.frame(0.1)
    assert isinstance(game.top, SingleWaveScreen)
    assert isinstance(single_wave(game.services, content, "wave_01", 0), SingleWaveScreen)
