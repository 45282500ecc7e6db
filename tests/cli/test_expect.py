import json
import shlex
from xml.etree import ElementTree

import jsonschema
import pytest

from game.cli import main
from game.content.watcher import Watcher
from game.experiments.expect.keys import json_schema
from game.storage import shipped
from tests.scenes import FROZEN, save_json

DUEL = {
    "experiment": "duel",
    "distance": [40, 80],
    "aim": 60,
    "within": 0.3,
    "measure": "hit_rate",
    "trials": 30,
}
HOLDS, FAILS = DUEL | {"at_least": 0.05}, DUEL | {"at_least": 0.99}
PULL = {
    "ticks": 40,
    "players": [{"at": [1550, 2000], "invulnerable": True}],
    "enemies": [{"kind": "guardian", "at": [1760, 2000], "home": [2000, 2000]}],
}
TURNS = {"experiment": "scenes\\pull.json", "measure": "leash_break_time", "at_most": 0.4, "trials": 2}


@pytest.fixture
def run(capsys, frozen_base):
    return lambda *words: (main([*map(str, words), "--data", str(FROZEN)]), *capsys.readouterr())


@pytest.fixture
def expect(run, tmp_path):
    save_json(tmp_path / "scenes" / "pull.json", PULL)
    return lambda entries, *flags: run("expect", save_json(tmp_path / "e.json", entries), "--jobs=1", *flags)


def verdicts(result):
    return result[0], {each["id"]: each["verdict"] for each in json.loads(result[1])}


def test_it_exits_with_0_only_if_all_hold_and_runs_a_slow_one_only_when_asked(expect):
    entries = {"a": HOLDS, "b": FAILS | {"slow": True}, "c": HOLDS | {"trials": 1, "slow": True}}
    assert verdicts(expect(entries, "--json")) == (0, {"a": "holds"})
    assert verdicts(expect(entries, "--json", "--only", "c")) == (1, {"c": "undecided"})
    assert verdicts(expect(entries, "--json", "--all")) == (1, {"a": "holds", "b": "fails", "c": "undecided"})
    assert expect(entries, "--only", "d")[:2] == (2, "")


def test_a_scene_with_no_chance_in_it_is_decided_at_once(expect):
    sure_hit = DUEL | {"distance": [50, 50], "aim": 0, "at_least": 1, "trials": 2}
    entries = {"turns": TURNS, "never": TURNS | {"measure": "home_time"}, "hits": sure_hit}
    assert verdicts(expect(entries, "--json")) == (1, {"turns": "holds", "never": "fails", "hits": "holds"})


def test_a_few_trials_that_agree_decide_nothing_in_a_scene_that_draws_a_random_number(expect, tmp_path):
    dodge = {
        "enemies": [{"kind": "dodger", "at": [1680, 2000]}],
        "script": [{"tick": 1, "player": 0, "cast": [1680, 2000]}],
    }
    save_json(tmp_path / "dodge.json", PULL | dodge)
    status, out, _ = expect({"a": TURNS | {"experiment": "dodge.json", "measure": "kills"}})
    assert status == 1 and "undecided: chance takes part" in out


def test_an_entrys_own_set_is_applied_after_the_command_lines(expect):
    entries = {"plain": TURNS, "own": TURNS | {"set": {"enemies.guardian.leash": 245}}}
    result = expect(entries, "--json", "--set", "enemies.guardian.leash=255")
    assert verdicts(result) == (1, {"plain": "fails", "own": "holds"})


@pytest.mark.parametrize(
    "keys",
    [
        {"set": {"spells.spark_bolt.meta.radius": 12}},
        {"minus": {"aim": 10}},
        {"set": {"spells.spark_bolt.meta.radius": 30}, "minus": {"set": {}}},
    ],
)
def test_a_failure_says_what_was_meant_and_gives_the_sweep_that_repeats_it(expect, run, keys):
    entries, flags = (
        {"a": FAILS | keys | {"description": "Always hits."}},
        ("--seed=5", "--set=enemies.dummy.hp=9"),
    )
    (row,), text = json.loads(expect(entries, "--json", *flags)[1]), expect(entries, *flags)[1]
    assert "a: fails\n  Always hits.\n  meant: " in text and "enemies.dummy.hp=9" in text
    (command,) = (line.partition("spellforge ")[2] for line in text.splitlines() if "repeat it" in line)
    repeated = json.loads(run(*shlex.split(command), "--json", "--jobs=1")[1])[-1]
    assert repeated["difference" if "minus" in keys else "measures"]["hit_rate"]["mean"] == row["mean"] != 0


def test_junit_counts_undecided_as_a_failure_and_keeps_text_as_text(expect, tmp_path):
    odd, report = '<b a="归巢线">&]]>', tmp_path / "new" / "report.xml"
    entries = {odd: FAILS | {"description": f"{odd}\x00\ufffe"}, "b": HOLDS | {"trials": 1}}
    expect(entries | {"c": HOLDS, "d": HOLDS | {"slow": True}}, "--junit", report)
    (suite,) = ElementTree.parse(report).getroot()
    assert suite.attrib.items() >= {"tests": "4", "failures": "2", "skipped": "1"}.items()
    kinds = [(case.get("name"), case[0].tag) for case in suite]
    assert kinds == [(odd, "failure"), ("b", "failure"), ("c", "system-out"), ("d", "skipped")]
    assert suite[0][0].text.startswith(odd)


def test_junit_never_replaces_a_json_file(expect, tmp_path):
    assert expect({"a": HOLDS}, "--junit", tmp_path / "e.json")[0] == 2


BAD = [
    ({"at_mots": 1}, 'at_mots: unknown key; did you mean "at_most"?'),
    ({"at_most": 20}, "at_most: should be from 0 to 1"),
    ({"at_most": 0.01}, "at_least: is above at_most"),
    ({"at_most": "some"}, "at_most: should be a number"),
    ({"measure": "hit_rat"}, 'measure: there is no measure "hit_rat"'),
    ({"target": "dodgr"}, 'target: there is no target "dodgr"'),
    ({"wand": ["spark_blot"]}, "wand: "),
    ({"tactic": "trail"}, "tactic: tactic belongs to"),
    ({"trials": 0}, "trials: should be at least 1"),
    ({"experiment": "lost.json"}, "experiment: lost.json: an experiment is"),
    ({"experiment": "x" * 5000}, "experiment: xxx"),
    ({"set": {"enemies.guardian.leesh": 1}}, 'set.enemies.guardian.leesh: there is no key "leesh"'),
    ({"set": {"enemies.guardian.hp": -1}}, "set.enemies.guardian.hp: should be"),
    ({"minus": {"aim": 500}}, "minus.aim: the aim should be"),
    ({"minus": {"aim": 60}}, "minus: changes nothing"),
    ({"minus": {"measure": "won"}}, "minus.measure: unknown key"),
]


def test_every_bad_entry_is_named_with_its_line_key_and_cause_before_any_trial(expect, tmp_path, monkeypatch):
    monkeypatch.setattr("game.experiments.runner.Runner.run_each", None)
    entries = {f"e{number}": HOLDS | keys for number, (keys, _) in enumerate(BAD)}
    status, out, err = expect({"good": HOLDS, **entries, "unbounded": DUEL})
    lines, faults = (tmp_path / "e.json").read_text().splitlines(), err.splitlines()
    assert (status, out) == (2, "") and 'unbounded: needs "at_least"' in faults.pop()
    for id_, (_, said), fault in zip(entries, BAD, faults, strict=True):
        number, _, rest = fault.partition(", line ")[2].partition(": ")
        assert rest.startswith(f"{id_}.{said}")
        assert f'{said.partition(":")[0].rpartition(".")[2]}":' in lines[int(number) - 1]


@pytest.mark.parametrize("entries", [{}, [HOLDS], {"a": None}])
def test_a_file_with_nothing_to_check_is_refused(expect, entries):
    assert expect(entries)[:2] == (2, "")


def test_check_validates_the_file_as_windows_saves_it(run, tmp_path):
    text = f'// 意图\r\n{{"a": {json.dumps(HOLDS)},\r\n}}'
    (file := tmp_path / "mine.json").write_bytes(text.encode("utf-8-sig"))
    assert run("check", file) == (0, f"{file}: ok (as expectations: 1 quick, 0 slow)\n", "")
    file.write_bytes(text.replace("hit_rate", "won").encode("utf-16"))
    status, _, err = run("check", file)
    assert status == 2 and "line 2: a.measure" in err


def test_the_file_is_no_part_of_the_content(run, tmp_path):
    save_json((mod := tmp_path / "mod") / "spells.json", {})
    save_json(mod / "mine.json", {"a": HOLDS})
    watcher = Watcher([mod])
    (mod / "expectations.json").write_text("{ half written")
    watcher.poll(1)
    status, out, err = run("check", mod)
    assert (status, err, watcher.reading) == (0, "", None)
    assert "mine.json" not in out and "expectations.json" not in out


def test_the_shipped_file_is_valid_and_fits_its_schema(capsys):
    file, schema = (
        shipped("data", "expectations.json"),
        shipped("data", "schemas", "expectations.schema.json"),
    )
    assert json.loads(schema.read_bytes()) == json_schema(), "run python -m game.experiments.expect.keys"
    jsonschema.validate(json.loads(file.read_bytes()), json_schema())
    assert (main(["check", str(file)]), capsys.readouterr().err) == (0, "")
