"""What hurt a player."""

from dataclasses import dataclass

from game.content.schema.ranges import Name


@dataclass(frozen=True)
class Cause:
    """Ids from the data. Only `enemy` set means contact damage, and nothing set means overtime damage."""

    enemy: Name = ""
    ability: Name = ""
    effect: Name = ""
