"""The scenarios that come with the game."""

from game.content.jsontext import JsonText
from game.content.schema.scenario import Scenario
from game.storage import shipped


def shipped_scenario(name: str) -> Scenario:
    """Loads a scenario without checking its ids. A card or an enemy that a mod removed is skipped in play."""
    return Scenario.model_validate(JsonText.read(shipped("data", "scenarios", f"{name}.json")).value)
