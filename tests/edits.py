"""Seeded random edits of plain data, like the mistakes of a person or a faulty tool."""

from copy import deepcopy

ODD_VALUES = (
    0, 1, -1, 2, 7, 200, 10**6, 10**9, 2**31, 2**63, 2**64, -(2**63), 10**400, 0.5, -0.5, 1e-320, 1e30, 1e308,
    float("nan"), float("inf"), None, True, "", "x", "\0", "\ud800", "é" * 5000, [], [[]], {}, {"x": 1},
)  # fmt: skip


def edit_somewhere(data, chance):
    """Replaces, removes or multiplies one value, at any depth."""
    while True:
        key = chance.choice(list(data) if isinstance(data, dict) else range(len(data)))
        value = data[key]
        if not (isinstance(value, dict | list) and value and chance.random() < 0.85):
            break
        data = value
    roll = chance.random()
    if roll < 0.1:
        del data[key]
    elif isinstance(value, list) and roll < 0.7:
        data[key] = value * chance.choice((2, 50, 2000))
    else:
        numbers = [odd for odd in ODD_VALUES if type(odd) in (int, float)]
        like = numbers if type(value) in (int, float) and roll < 0.8 else ODD_VALUES
        data[key] = deepcopy(chance.choice(like))
