import errno
import json
from collections import Counter

import pytest

from game.bots.trial_fight import Outcome
from game.cli import main
from game.content.catalog import Content
from game.experiments.builds import fights
from game.experiments.builds.mutations import Goal, Mutations
from game.experiments.builds.purse import Piece, Purse, pieces_of
from game.experiments.builds.report import as_text
from game.experiments.builds.survey import survey
from game.jit import decorators
from game.sim.core.maths import Generator
from game.sim.io.ledger import Source
from game.spells.evaluator import evaluate
from game.workers import Workers
from tests.scenes import CONTENT, FROZEN, HOMING, PIERCE, SOAK, SPARK

WAVES = ("wave_09",)
HARMLESS = {f"charm_{number}": {"meta": {"radius": 1}} for number in range(3)}


def modifier(**meta):
    return {"type": 1, "meta": meta | {"shop_cost": 10}}


def small(kept=(SPARK, "lance", HOMING, PIERCE), slots=4, **files):
    data = CONTENT.to_data()
    data["spells"], data["relics"] = {card: data["spells"][card] for card in kept}, dict(HARMLESS)
    data["rules"]["shop"] |= {"slots": slots, "most_slots": slots}
    for name, entries in files.items():
        data[name] |= entries
    return Content.from_data(data)


def findings(content, effort, relics=1, jobs=1):
    with Workers(jobs) as workers:
        return survey(content, Purse(content, 120, relics), WAVES, workers, effort, progress=False)


def outliers_in(data):
    return {outlier["id"]: outlier["hidden_by"] for outlier in data["outliers"]}


@pytest.fixture
def by_formula(monkeypatch):
    """Replaces the fight: each piece multiplies the score by its factor, and a seed adds noise."""

    def search(factors, effort, fresh_factors=None):
        def fight(content, build, seed, waves):
            score = 1000 * Generator(seed + len(str(build))).between(0.9, 1.1)
            is_fresh = seed >= fights.FIRST_FRESH_SEED
            for piece in pieces_of(build):
                score *= (fresh_factors if fresh_factors and is_fresh else factors).get(piece.id, 1)
            return Outcome(score, 20.0, {Source("spells", build.cards[-1]): score})

        monkeypatch.setattr(fights, "trial_fight", fight)
        content = small(slots=2, relics={id_: {} for id_ in factors if id_ not in CONTENT.spells})
        return findings(content, effort).to_data()

    return search


def test_an_outlier_and_an_unused_card_are_named(by_formula):
    data = by_formula({"idol": 3, PIERCE: 0.3}, effort=0.03)
    assert outliers_in(data) == {"idol": []} and data["outliers"][0]["ratio"] == pytest.approx(3, rel=0.15)
    assert set(data["unused"]) == {PIERCE, *HARMLESS}  # There is room for only one relic.
    assert {build["main_card"] for build in data["best"]} == {SPARK, "lance"}
    assert data["best"][0]["relics"] == ["idol"] and data["best"][0]["score"] >= data["best"][1]["score"]
    assert "Outlier: the relic idol, at" in as_text(data)


@SOAK
@pytest.mark.parametrize(
    ("factors", "outliers"),
    [
        ({"idol": 1.3}, {}),
        ({"idol": 6, "totem": 2.5}, {"idol": [], "totem": ["idol"]}),
        ({"idol": 3, "totem": 2.8}, {"idol": ["totem"], "totem": ["idol"]}),
    ],
)
def test_one_exploit_does_not_hide_another(by_formula, factors, outliers):
    assert outliers_in(by_formula(factors, effort=0.1)) == outliers


@SOAK
def test_a_piece_that_is_strong_only_on_the_seeds_of_the_search_is_not_an_outlier(by_formula):
    assert by_formula({"idol": 3}, effort=0.1, fresh_factors={"idol": 1})["outliers"] == []


@pytest.mark.parametrize("gold", [30, 400])
def test_every_mutation_is_legal_and_keeps_to_its_goal(gold):
    innate = {"gift": {"offered": False}, "heirloom": {"offered": False}}
    content = small(CONTENT.spells, relics=innate, starts={id_: {"relics": [id_]} for id_ in innate})
    purse, goal = Purse(content, gold, 2), Goal(frozenset({Piece("card", HOMING)}), Piece("relic", "charm_0"))
    mutations, build, held = Mutations(content, purse, goal, seed=gold), None, Counter()
    for _ in range(150):
        if build := mutations.mutate(build) if build else mutations.random_build():
            assert purse.cost(build.cards, build.upgrades) <= gold and len(build.cards) <= 4
            assert HOMING not in build.cards and not evaluate(build.cards, content).idle
            assert (
                "charm_0" in build.relics and len(build.relics) == 3 and len({*build.relics} & {*innate}) == 1
            )
            held.update(build.relics)
    assert len(held) == 5


def test_slots_and_upgrades_cost_what_the_shop_asks():
    assert Purse(CONTENT).cost((SPARK,) * 6, [("regen", 3)]) == 60 + (16 + 24) + (14 + 22 + 30)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--gold", "5"], "the cheapest, 'spark_bolt', costs 10"),
        (["--wave", "wave_9"], "wave_09"),
        (["--out", str(FROZEN / "rules.json")], "should be a folder"),
    ],
)
def test_wrong_limits_are_refused_before_any_fight(words, message, capsys):
    assert main(["builds", "--data", str(FROZEN), *words]) == 2
    assert message in capsys.readouterr().err


def test_a_folder_that_cannot_be_written_is_refused_before_any_fight(tmp_path, monkeypatch, capsys):
    def refuse(path, *flags):
        raise PermissionError(errno.EACCES, "Read-only", path)

    monkeypatch.setattr("game.experiments.builds.survey.survey", lambda *given: pytest.fail("it searched"))
    monkeypatch.setattr("os.open", refuse)
    monkeypatch.setattr("os.access", lambda *given: False)  # On Windows, tempfile would try other names.
    assert main(["builds", "--data", str(FROZEN), "--out", str(tmp_path)]) == 1
    assert f"could not write {tmp_path}: Read-only" in capsys.readouterr().err


PLANTED = {
    # An anchor's bolt hardly moves. A gale undoes that, and a bot can also lead its hunters over the bolts.
    "a card whose drawback can be avoided": (
        {
            "spells": {
                "anchor": modifier(speed_mult=0.01, damage_mult=10),
                "gale": modifier(speed_mult=100, damage_mult=0.5),
            }
        },
        {"anchor"},
    ),
    "a relic that needs a habit, and deals no damage": (
        {
            "relics": {"veil": {"on": "dash", "effects": ["veiled"]}},
            "effects": {"veiled": {"duration": 1.1, "tags": ["State.Invulnerable"]}},
        },
        {"veil"},
    ),
    "an effect that spreads": (
        {
            "spells": {"blight": modifier(effects=["blighted"])},
            "effects": {
                "blighted": {
                    "duration": 4,
                    "period": 0.5,
                    "damage": 60,
                    "stacking": "ignore",
                    "spread": 150,
                    "spread_on": "pulse",
                }
            },
        },
        {"blight"},
    ),
}


@SOAK
@pytest.mark.parametrize("kind", PLANTED)
def test_a_planted_exploit_is_found_in_real_fights(kind, monkeypatch):
    monkeypatch.setattr(decorators, "TRUST_TYPES", True)
    files, planted = PLANTED[kind]
    data = findings(small(**files), effort=0.1).to_data()
    print(as_text(data))
    assert planted <= {id_ for id_, hidden_by in outliers_in(data).items() if not hidden_by}


@SOAK
def test_one_job_and_two_give_the_same_bytes_and_each_recording_verifies(tmp_path):
    outputs = []
    for jobs in (1, 2):
        found, out = findings(small((SPARK, HOMING), slots=2), 0.01, jobs=jobs), tmp_path / str(jobs)
        out.mkdir()
        found.write_recordings(out)
        outputs.append(
            (json.dumps(found.to_data()), {path.name: path.read_bytes() for path in out.iterdir()})
        )
    assert outputs[0] == outputs[1] and "best-1.sfrec" in outputs[0][1]
    assert all(main(["replay", str(path), "--verify"]) == 0 for path in out.iterdir())
