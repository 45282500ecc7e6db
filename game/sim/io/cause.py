"""What hurt a player."""

from dataclasses import dataclass

from game.content.schema.ranges import Name


@dataclass(frozen=True)
class Cause:
    """Ids from the data. An enemy with no ability is its touch, and nothing at all is overtime."""

    enemy: Name = ""
    ability: Name = ""
    effect: Name = ""
