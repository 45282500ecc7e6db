import codecs
import json
from math import isnan

import pytest

from game import limits
from game.errors import FileFaultsError
from game.experiments.comparison.reading import Trace

ONE = '{"tick": 1, "bullets": [{"id": 3, "x": 10.5, "target": null}]}'
TWO = '{"tick": 4, "bullets": []}'
READ = [(1, {"bullets": [{"id": 3, "x": 10.5, "target": None}]}), (4, {"bullets": []})]
BOTH = f"{ONE}\r\n{TWO}\r\n"


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "t.jsonl").write_bytes(text if isinstance(text, bytes) else text.encode())
        return [(line.tick, line.given) for line in Trace(tmp_path / "t.jsonl", last_tick=10)]

    return read


@pytest.mark.parametrize(
    "text",
    [
        BOTH.encode("utf-8-sig"),
        BOTH.encode("utf-16"),
        codecs.BOM_UTF16_BE + BOTH.encode("utf-16-be"),
        "引擎已启动\r\n".encode("gbk") + BOTH.encode(),
        f'Godot Engine v3\n \n{{"engine": "godot"}}\n{{main}} fps: 60, tick: 60\n{ONE}\nERROR: leak\n{TWO}',
        f"[12:00:01 INFO] {ONE}\nI/godot: {TWO}",
        BOTH.replace("3", "3.0").replace("null", "-1").replace("4", "4.0"),
        BOTH.replace("}]", "},]").replace("tick", "Tick").replace("10.5", '"10.5"'),
    ],
)
def test_a_trace_reads_the_same_from_any_engine_or_shell(read, text):
    assert read(text) == READ


@pytest.mark.parametrize("word", ["NaN", "nan", "-nan(ind)", "-1.#IND00", "inf", "-Infinity", "null"])
def test_every_spelling_of_a_failed_sum_reads_as_nan(read, word):
    assert isnan(read(ONE.replace("10.5", word))[0][1]["bullets"][0]["x"])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (ONE, "tick 1 comes after tick 1 on line 1"),
        ('{"tick": 0, "bullets": []}', "tick 0 comes after tick 1"),
        ('{"tick": 11, "bullets": []}', "last tick is 10"),
        ('{"tick": 2.5, "bullets": []}', "tick: should be a whole number, not 2.5"),
        ('{"frame": 2, "bullets": []}', "frame: the game has no such key"),
        ('{"bullets": []}', '"tick" is missing'),
        ('{"tick": 2, "bulets": []}', 'did you mean "bullets"?'),
        ('{"tick": 2, "bullets": [{"id": 0, "pos": [1, 2]}]}', "bullets[0].pos: the game has no such key"),
        ('{"tick": 2, "bullets": [{"x": 1}]}', 'bullets[0]: the key "id" is missing'),
        ('{"tick": 2, "bullets": [{"id": 0}, {"id": 0.0}]}', "two bullets have the id 0"),
        ('{"tick": 2, "bullets": [{"id": 0, "x": 1, "x": 2}]}', "bullets[0].x: this key is given twice"),
        ('{"tick": 2, "bullets": [{"id": 0, "x": 1, "X": 2}]}', "bullets[0].X: this key is given twice"),
        ('{"tick": 2, "bullets": [{"id": 0, "x": true}]}', "should be a number, not true"),
        ('{"tick": 2, "bullets": [{"id": 0, "x": 1' + "0" * 400 + "}]}", "should be a number"),
        ('{"tick": 2, "bullets": [{"id": 0, "x": 1,5}]}', "decimal"),
        ('{"tick": 2, "bullets": [{"id": 0, "hostile": "no"}]}', "should be true or false"),
        ('{"tick": 2, "bullets": null}', "should be a list"),
        ('{"tick": 2, "events": [{"type": "hits"}]}', 'did you mean "hit"?'),
        ('{"tick": 2, "events": [{"type": "hit", "amount": 1}]}', "events[0].amount"),
        ('{"tick": 2, "events": [{"enemy": 0}]}', '"type" is missing'),
        (TWO + TWO, "not valid JSON"),
        ("{bullets:[], tick:2}", "not valid JSON"),
        ("{'tick': 2, 'bullets': []}", "not valid JSON"),
        (json.dumps(TWO), "follows the last }"),
        ('  "tick": 2,', "one whole JSON object on one line"),
    ],
    ids=lambda text: text[:50],
)
def test_a_line_that_cannot_be_compared_is_refused_with_its_place_and_cause(read, line, cause):
    with pytest.raises(FileFaultsError, match=r"t\.jsonl, line 3: ") as error:
        read(f"{ONE}\nbanner\n{line}\n")
    assert cause in str(error.value)


def test_a_last_line_is_refused_wherever_it_is_cut_off(read):
    last = ONE.replace(": 1,", ": 2,")
    for length in range(1, len(last)):
        with pytest.raises(FileFaultsError, match="line 2: "):
            read(f"{ONE}\n{last[:length]}")


@pytest.mark.parametrize(("first", "second"), [("utf-8", "utf-16-le"), ("utf-16", "utf-8")])
def test_lines_appended_in_another_encoding_are_not_taken_for_a_banner(read, first, second):
    with pytest.raises(FileFaultsError, match=r"line 2: .* encoding changes"):
        read(f"{ONE}\n".encode(first) + f"{TWO}\n".encode(second))


@pytest.mark.parametrize("text", ["", "Godot Engine\n", '{"tick": 1}\n{"tick": 2}\n'])
def test_a_file_with_no_values_is_refused(read, text):
    with pytest.raises(FileFaultsError, match="nothing to compare"):
        read(text)


def test_the_size_limit_is_for_a_line_and_not_for_the_file(read, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 100)
    assert read("banner\n" * 100 + BOTH) == READ
    with pytest.raises(FileFaultsError, match="line 3: longer than the limit"):
        read(BOTH + "x" * 101)
