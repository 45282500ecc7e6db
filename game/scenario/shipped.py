"""The scenarios that come with the game."""

from game.content.jsontext import JsonText
from game.content.schema.scenario import Scenario
from game.storage import shipped


def shipped_scenario(name: str) -> Scenario:
    """Not held to the content in force: a card or an enemy that a user removed is just left out."""
    return Scenario.model_validate(JsonText.read(shipped("data", "scenarios", f"{name}.json")).value)
