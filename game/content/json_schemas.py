"""JSON Schemas for text editors. Run `python -m game.content.json_schemas` after a schema change."""

import json
from typing import Any

from game.content.catalog import TABLES
from game.content.media import shipped_names
from game.content.schema.campaign import Rules
from game.content.schema.scenario import Scenario
from game.storage import shipped, write_atomically

# Left out of the schemas. "ge" and "le" are pydantic's words, and only repeat "minimum" and "maximum".
_INTERNAL_KEYS = ("ge", "le", "most", "only", "refers", "unit", "title", "drops_removed", "lenient", "picks")


def _tidy(node: Any, drop: tuple[str, ...]) -> Any:
    if isinstance(node, list):
        return [_tidy(item, drop) for item in node]
    if not isinstance(node, dict):
        return node
    tidied: dict[str, Any] = {
        key: {name: _tidy(inner, drop) for name, inner in value.items()}
        if key in ("properties", "$defs")
        else _tidy(value, drop)
        for key, value in node.items()
        if key not in drop and not (key == "default" and (value is None or isinstance(value, dict)))
    }
    if node.get("picks") in ("sprites", "icons", "props"):
        tidied["examples"] = sorted(shipped_names(node["picks"]))
    if node.get("unit"):
        tidied["description"] += f" Unit: {node['unit']}."
    return tidied


def json_schemas() -> dict[str, dict[str, Any]]:
    schemas = {
        "scenario": _tidy(Scenario.model_json_schema(), _INTERNAL_KEYS),
        # No key is required, because a folder's rules.json may give only some of them.
        "rules": _tidy(Rules.model_json_schema(), (*_INTERNAL_KEYS, "required")),
    }
    for name, model in TABLES.items():
        entry = _tidy(model.model_json_schema(), _INTERNAL_KEYS)
        schemas[name] = {
            "type": "object",
            "properties": {"$schema": {"type": "string"}},
            "additionalProperties": {"anyOf": [{"$ref": "#/$defs/entry"}, {"type": "null"}]},
            "$defs": {**entry.pop("$defs", {}), "entry": entry},
        }
    dialect = "https://json-schema.org/draft/2020-12/schema"
    return {
        name: {"$schema": dialect, "title": f"Spellforge {name}", **schema}
        for name, schema in schemas.items()
    }


if __name__ == "__main__":
    for name, schema in json_schemas().items():
        text = json.dumps(schema, indent=1, ensure_ascii=False) + "\n"
        write_atomically(shipped("data", "schemas", f"{name}.schema.json"), text.encode())
