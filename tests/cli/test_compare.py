import json

import numpy as np
import pytest
from PIL import Image

from game.cli import main
from tests.scenes import FROZEN, TESTS, save_json

ARC = TESTS / "scenarios" / "homing-arc.json"


@pytest.fixture
def run(capsys, frozen_base):
    return lambda *words: (main([*map(str, words), "--data", str(FROZEN)]), *capsys.readouterr())


@pytest.fixture
def compare(run, tmp_path):
    def compare(text, *flags, scenario=ARC):
        (tmp_path / "t.jsonl").write_text(text, encoding="utf-8")
        return run("compare", scenario, tmp_path / "t.jsonl", *flags)

    return compare


@pytest.mark.parametrize("name", ["bounce-handoff", "leash-round-trip"])
def test_the_games_own_trace_matches_exactly(run, compare, name):
    scenario = TESTS / "scenarios" / f"{name}.json"
    own = run("simulate", scenario, "--trace")[1]
    status, out, err = compare(own, "--json", "--tolerance", 0, scenario=scenario)
    assert (status, err) == (0, "")
    assert json.loads(out).items() >= {"matches": True, "ticks": own.count("\n"), "first": None}.items()


@pytest.mark.parametrize(("written", "theirs"), [("1002", 1002), ("nan", None)])
def test_a_difference_exits_with_1_and_is_named_in_the_json(compare, written, theirs):
    status, out, _ = compare(f'banner\n{{"tick": 7, "players": [{{"id": 0, "x": {written}}}]}}', "--json")
    first = {"tick": 7, "what": "players.0.x", "ours": 1000, "theirs": theirs, "line": 2}
    assert (status, json.loads(out)["matches"]) == (1, False)
    assert json.loads(out)["first"].items() >= first.items()


def test_a_match_says_how_little_it_rests_on(compare):
    status, out, err = compare('banner\n{"tick": 7, "players": [{"id": 0, "x": 1002}]}', "--tolerance", 2)
    assert status == 0
    assert (
        "Ticks given: 1, up to tick 7 of 120.\nValues given: players (id, x).\nOther lines skipped: 1." in out
    )
    assert "stops at tick 7 of 120" in err


def test_a_damaged_trace_is_bad_input_even_after_a_difference(compare):
    status, out, err = compare('{"tick": 1, "bullets": []}\n{"tick": 2, "bull')
    assert (status, out) == (2, "")
    assert "t.jsonl, line 2: the line is cut off" in err


@pytest.mark.parametrize(("name", "cause"), [("a.gif", "ends in .png"), ("no/a.png", "there is no folder")])
def test_a_bad_path_for_the_picture_is_refused_first(compare, tmp_path, name, cause):
    status, _, err = compare("", "--out", tmp_path / name)
    assert (status, cause in err) == (2, True)


def test_a_missing_trace_is_bad_input(run, tmp_path):
    status, _, err = run("compare", ARC, tmp_path / "none.jsonl")
    assert (status, "none.jsonl: cannot be read" in err) == (2, True)


def test_the_picture_has_both_paths_and_marks_the_difference(run, compare, tmp_path):
    lines = [json.loads(line) for line in run("simulate", ARC, "--trace")[1].splitlines()]
    for line in lines[20:]:
        for bullet in line["bullets"]:
            bullet["y"] -= line["tick"]
    lines[30]["bullets"][0] |= {"x": 1e308, "y": float("nan")}
    assert compare("\n".join(map(json.dumps, lines)), "--out", tmp_path / "a.png")[0] == 1
    with Image.open(tmp_path / "a.png") as picture:
        whole_paths = np.array(picture.convert("RGB"))[130:560, :660]
    for colour in ((0x1F, 0x5F, 0xA8), (0xE8, 0x71, 0x0A), (0xC5, 0x22, 0x1F)):
        assert (whole_paths == colour).all(axis=2).sum() > 60


@pytest.mark.parametrize(("bullets", "status"), [("[]", 0), ('[{"id": 1e300}]', 1)])
def test_a_scene_with_no_positions_still_gets_a_picture(compare, tmp_path, bullets, status):
    empty = save_json(tmp_path / "empty.json", {"ticks": 1})
    line = f'{{"tick": 1, "bullets": {bullets}}}'
    assert compare(line, "--out", tmp_path / "a.png", scenario=empty)[0] == status
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_the_picture_shows_chinese_instead_of_empty_boxes(compare, tmp_path):
    def picture(kind):
        line = {"tick": 1, "enemies": [{"id": 0, "kind": kind}]}
        assert compare(json.dumps(line), "--out", tmp_path / "a.png")[0] == 1
        return (tmp_path / "a.png").read_bytes()

    assert picture("守卫") != picture("猎手")
