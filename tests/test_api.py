import re

import pytest

import game
from tests.scenes import CONTENT, TESTS


def test_the_manuals_example_prints_what_it_says(capsys, frozen_base):
    page = (TESTS.parent / "docs" / "api.md").read_text(encoding="utf-8")
    code, printed = re.findall(r"```\w+\n(.*?)```", page, re.DOTALL)
    exec(code, {})
    assert capsys.readouterr().out == printed


def test_a_scenario_given_as_a_dict_is_checked_like_a_file():
    with pytest.raises(game.BadInputError, match=r'enemies\[0\].kind: .*did you mean "guardian"'):
        game.run_scenario({"ticks": 5, "enemies": [{"kind": "gaurdian", "at": (1, 1)}]}, CONTENT)


def test_a_sweep_takes_a_dict_and_gives_flat_rows():
    scene = {
        "ticks": 31,
        "enemies": [{"kind": "dummy", "at": (9, 9)}],
        "script": [{"tick": 1, "enemy": 0, "effect": "burn"}],
    }
    rows = game.sweep(scene, {"effects.burn.damage": range(1, 3)}, CONTENT, trials=2, jobs=1)
    assert [(row["effects.burn.damage"], row["damage"], row["damage_high"]) for row in rows] == [
        (1, 1, 1),
        (2, 2, 2),
    ]
    assert all(isinstance(value, int | float | None) for row in rows for value in row.values())
    empty = [name for name, value in rows[1].items() if value is None]
    assert all(name.startswith(("leash_break_time", "home_time")) for name in empty)  # A dummy has no leash.
