import csv
import json
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.cli import main
from game.content.catalog import Content, load_content
from game.dps.estimating import screen
from game.dps.measuring import Against, measure_wand
from game.errors import BadInputError
from game.experiments.search.deck import Deck
from game.experiments.search.progress import Progress
from game.experiments.wands import search
from game.experiments.wands.ladder import Ladder
from game.experiments.wands.survey import survey
from game.jit import decorators
from game.scenario.summary import Summary
from game.spells.evaluator import evaluate
from game.spells.rows import Rows
from game.workers import Workers
from tests.scenes import CONTENT, FROZEN, PIERCE, SOAK, SPARK, dummy, perform

SHARPEN, LINGER, RING = "modifier_damage", "modifier_lifetime", "modifier_ring"
CHAIN = ["trigger_bolt", RING, "timer_bolt", RING, "timer_bolt", "heavy_orb"]
# Alone, the first makes a bolt too slow to arrive, and the second halves its damage.
PAIR = {
    "anchor": {"type": 1, "meta": {"speed_mult": 0.01, "damage_mult": 30, "shop_cost": 10}},
    "gale": {"type": 1, "meta": {"speed_mult": 100, "damage_mult": 0.5, "shop_cost": 10}},
}


def only(*kept, starting=(SPARK,), **added):
    data = CONTENT.to_data()
    data["spells"] = {card: data["spells"][card] for card in kept} | added
    data["rules"]["wand"]["cards"] = list(starting)
    return Content.from_data(data)


def found(content, slots, gold=None):
    with Workers(1) as workers:
        return survey(content, Deck(content, slots, gold), workers, progress=False).to_data()


def wands(*words):
    return main(["wands", "--data", str(FROZEN), *map(str, words)])


def all_but(*kept):
    return ["--without", *sorted(set(load_content(FROZEN).spells) - set(kept))]


@pytest.fixture(scope="module", autouse=True)
def short_search():
    """Measures fewer wands in full, and skips the kernels' type checks, which would take most of the time."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(decorators, "TRUST_TYPES", True)
        patch.setattr("game.experiments.wands.survey.LISTED", 2)
        yield


@pytest.fixture(scope="module")
def planted():
    content = only(SPARK, SHARPEN, LINGER, PIERCE, **PAIR)
    return content, found(content, slots=3, gold=60)


def test_a_broken_pair_is_found_though_each_card_alone_is_harmless(planted):
    content, data = planted
    assert [measure_wand([card, SPARK], content)["dps"] for card in PAIR] == [0, 30]
    assert (data["best"][0]["cards"], data["best"][0]["dps"]) == (["anchor", "gale", SPARK], 900)
    assert set(data["mandatory"]) == {"anchor", "gale", SPARK}
    gains = {card["id"]: card["gain"] for card in data["cards"]}
    assert list(gains)[:3] == ["gale", SPARK, "anchor"] and gains["anchor"] == 900 - 30


def test_every_listed_wand_is_legal_and_its_figures_are_full_measurements(planted):
    content, data = planted
    for key, figure in (("best", "dps"), ("best_crowd", "crowd_dps")):
        assert data[key] == sorted(data[key], key=lambda wand: -wand[figure])
        assert all(wand["gold"] <= 60 and len(wand["cards"]) <= 3 for wand in data[key])
        assert data[key][1] == measure_wand(data[key][1]["cards"], content)


def test_a_card_is_dead_only_if_it_is_of_no_use_on_one_target_or_on_a_crowd():
    data = found(only(SPARK, SHARPEN, LINGER, PIERCE), slots=2)
    cards = {card["id"]: card for card in data["cards"]}
    assert data["dead"] == [LINGER] and cards[LINGER]["gain"] == 0
    assert cards[PIERCE]["gain"] == 0 and cards[PIERCE]["crowd_gain"] == 60
    assert (cards[SHARPEN]["gain"], cards[SHARPEN]["gain_per_gold"]) == (30, 1.25)


@SOAK
def test_a_search_measures_all_that_one_with_fewer_slots_or_no_triggers_does_and_so_is_never_weaker():
    content = only(SPARK, "lance", "timer_bolt", SHARPEN, RING, PIERCE)

    def tried(slots, *without):
        deck = Deck(content, slots, 130, without)
        ladder = Ladder(content, deck, Workers(1), Progress(1, "", hidden=True), seed=0)
        for length in range(1, slots + 1):
            ladder.climb_to(length, effort=1, finalists=2)
        return ladder.tester

    full = tried(5)
    for part, against in product((tried(4), tried(5, "timer_bolt")), Against):
        assert part.screened[against].keys() < full.screened[against].keys()
        assert part.measured[against].items() <= full.measured[against].items()


def test_dps_is_what_a_scenario_deals_once_the_first_mana_is_spent():
    cards = [SHARPEN, SHARPEN, SHARPEN, "fire_bolt"]  # It wants more mana than a player regains.

    def damage_by(ticks):
        script = [{"tick": tick, "player": 0, "cast": [1250, 1000]} for tick in range(1, ticks + 1)]
        players, enemies = [{"at": [1000, 1000], "wand": cards}], [dummy(1250, 1000, hp=1e6)]
        runner, summary = perform(ticks=ticks, players=players, enemies=enemies, script=script), Summary()
        for _ in runner.play():
            summary.add(runner.world)
        return summary.to_data(runner.world)["damage"]

    dps = measure_wand(cards, CONTENT)["dps"]
    assert dps == pytest.approx((damage_by(1200) - damage_by(600)) / 10)
    assert measure_wand(cards, CONTENT, extra_regen=100)["dps"] > 1.4 * dps


@pytest.mark.parametrize("against", Against)
def test_screening_is_near_the_full_measurement_for_triggers_effects_and_costly_wands(against):
    rows = [tuple(CHAIN), ("fire_bolt",), (SHARPEN,) * 4 + ("lance",), (RING, "blast")]
    key = "dps" if against is Against.ONE else "crowd_dps"
    full = [measure_wand(row, CONTENT)[key] for row in rows]
    assert screen(rows, CONTENT, against) == pytest.approx(full, rel=0.15)


def test_a_wand_that_is_refused_or_cannot_be_paid_for_screens_as_nothing():
    too_many, too_dear = ("trigger_bolt", RING) * 5 + (SPARK,), ("heavy_orb",) * 6
    assert screen([too_many, too_dear, (SPARK,)], CONTENT, Against.ONE) == [0, 0, 60]


@given(st.lists(st.sampled_from(sorted(set(CONTENT.spells) - {RING})), max_size=6))
def test_tidying_a_row_never_changes_what_it_fires(cards):
    def flat(volley):
        return [
            number
            for angle, shot in volley
            for number in (angle, shot.damage, shot.speed, shot.homing, *flat(shot.payload))
        ]

    tidy = Rows(CONTENT).tidy(cards)
    assert flat(evaluate(tidy, CONTENT).volley) == pytest.approx(flat(evaluate(cards, CONTENT).volley))


def test_a_card_with_no_price_is_owned_only_as_often_as_the_starting_wand_holds_it():
    free = {"type": 1, "meta": {"damage_mult": 2}}
    data = found(only(SPARK, starting=("dealt", SPARK), dealt=free, secret=free), slots=3)
    assert (data["best"][0]["cards"].count("dealt"), data["left_out"]["not_for_sale"]) == (1, ["secret"])


def test_past_the_limit_on_cards_the_strongest_of_each_sort_are_tried_and_the_rest_named(monkeypatch):
    monkeypatch.setattr(search, "MOST_CARDS", 2)
    bolts = {f"bolt_{n}": {"type": 0, "meta": {"damage": 20 + n, "shop_cost": 10}} for n in range(6)}
    data = found(only(SPARK, SHARPEN, **bolts), slots=2)
    assert {card["id"] for card in data["cards"]} == {"bolt_5", SHARPEN}
    assert len(data["left_out"]["too_weak_alone"]) == 6


def test_data_in_which_nothing_fires_or_hurts_says_so():
    with pytest.raises(BadInputError, match="no action card"):
        Deck(only(SHARPEN, starting=(SHARPEN,), free={"type": 0}), 6, None)
    data = found(only(starting=("dud",), dud={"type": 0, "meta": {"damage": 0}}), slots=2)
    assert (data["best"], data["dead"], data["mandatory"]) == ([], ["dud"], [])


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--gold", 5], "the cheapest, 'spark_bolt', costs 10"),
        (["--without", "modifier_rings"], 'did you mean "modifier_ring"'),
        (["--out", FROZEN / "rules.json"], "should be a folder"),
    ],
)
def test_wrong_limits_are_refused_before_any_search(words, message, capsys):
    assert wands(*words) == 2
    assert message in capsys.readouterr().err


def test_one_job_and_two_give_the_same_bytes_and_csv_files_hold_no_formula(tmp_path, capsys):
    (tmp_path / "mod").mkdir()
    card = {"type": 1, "meta": {"damage": 9, "shop_cost": 5}}
    (tmp_path / "mod" / "spells.json").write_text(json.dumps({"=火": card}))
    outputs = []
    for jobs in (1, 2):
        out = tmp_path / str(jobs)
        words = ["--data", tmp_path / "mod", "--slots", 2, "--jobs", jobs, "--out", out, "--json"]
        assert wands(*words, *all_but(SPARK, "timer_bolt")) == 0
        outputs.append((capsys.readouterr().out, {path.name: path.read_bytes() for path in out.iterdir()}))
    assert outputs[0] == outputs[1] and set(outputs[0][1]) == {"best.csv", "best-crowd.csv", "cards.csv"}
    rows = csv.DictReader(outputs[0][1]["cards.csv"].decode("utf-8-sig").splitlines())
    assert {row["id"] for row in rows} == {"'=火", SPARK, "timer_bolt"}


def test_the_text_names_the_best_wand_and_the_dead_cards(capsys):
    assert wands("--slots", 2, "--jobs", 1, *all_but(SPARK, SHARPEN, LINGER)) == 0
    text = capsys.readouterr().out
    assert f"{SHARPEN} {SPARK}" in text and f"on still targets): {LINGER}." in text


@SOAK
def test_the_chain_of_triggers_is_found_among_all_the_cards(capsys):
    assert wands("--slots", 6, "--gold", 140, "--json") == 0
    best = json.loads(capsys.readouterr().out)["best"][0]
    assert best["cards"] == CHAIN and best["dps"] >= 1100
