"""The keys of an expectation. Run this module to write their JSON Schema again after a change."""

import json
from typing import Any

from game.content.schema.keys import REQUIRED, Entry, Name, Number, Whole, key, keys_of, number
from game.experiments.sweep.outline import MOST_TRIALS
from game.experiments.trials.experiments import KINDS
from game.experiments.trials.flags import EXPERIMENT_NAMES, FLAGS, Flag
from game.storage import shipped, write_atomically

SIDE_KEYS = ("experiment", *FLAGS, "set")  # These name the experiment, and `minus` may change them.
_JSON_TYPES = {str: "string", int: "integer", float: "number", bool: "boolean"}


class Intention(Entry):
    """The keys that say what the experiment should show."""

    measure: Name = key(REQUIRED, "The measure whose mean should lie within the bounds.")
    at_least: Number | None = number(None, -1e15, 1e15, "", "The lower bound. A share is from 0 to 1.")
    at_most: Number | None = number(None, -1e15, 1e15, "", "The upper bound. A share is from 0 to 1.")
    description: str = key("", "What you mean, in words. It is shown when this does not hold.", most=2000)
    trials: Whole | None = number(None, 1, MOST_TRIALS, "", "The most trials.")
    slow: bool = key(False, "It runs only under --all or --only.")


ENTRY_KEYS = (*SIDE_KEYS, "minus", *keys_of(Intention))


def _flag_schema(flag: Flag) -> dict[str, Any]:
    one, help_ = _JSON_TYPES[flag.kind], f"{', '.join(flag.experiments)}: {flag.help}"
    if flag.nargs is None:
        return {"description": help_, "type": [one, "null"]}
    return {"description": help_, "type": ["array", "null"], "items": {"type": one}}


def json_schema() -> dict[str, Any]:
    experiment = {"description": "A name, or the path of a scenario from this file.", "type": "string"}
    side = {
        "experiment": experiment | {"examples": list(EXPERIMENT_NAMES)},
        **{name: _flag_schema(flag) for name, flag in FLAGS.items()},
        "set": {"description": "A value for each path, as with --set.", "type": "object"},
    }
    own: dict[str, dict[str, Any]] = {
        name: {"description": info.help, "type": _JSON_TYPES[info.kind]}
        for name, info in keys_of(Intention).items()
    }
    own["measure"]["examples"] = sorted({each.name for kind in KINDS.values() for each in kind.measures})
    closed = {"type": "object", "additionalProperties": False}
    minus = {"description": "Subtracts the same experiment with these keys changed.", "properties": side}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Spellforge expectations",
        "type": "object",
        "properties": {"$schema": {"type": "string"}},
        "additionalProperties": {
            **closed,
            "properties": side | own | {"minus": closed | minus},
            "required": ["experiment", "measure"],
            "anyOf": [{"required": ["at_least"]}, {"required": ["at_most"]}],
        },
    }


if __name__ == "__main__":
    text = json.dumps(json_schema(), indent=1) + "\n"
    write_atomically(shipped("data", "schemas", "expectations.schema.json"), text.encode())
