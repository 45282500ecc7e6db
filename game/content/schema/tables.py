"""The data files, and the kind of entry that each holds."""

from game.content.schema.builds import Difficulty, Relic, Start
from game.content.schema.campaign import Arena, Wave
from game.content.schema.combat import Ability, Effect, Enemy
from game.content.schema.keys import Entry
from game.content.schema.look import ArenaLook
from game.content.schema.spell import Spell

TABLES: dict[str, type[Entry]] = {
    "spells": Spell,
    "enemies": Enemy,
    "effects": Effect,
    "abilities": Ability,
    "waves": Wave,
    "arenas": Arena,
    "relics": Relic,
    "starts": Start,
    "difficulties": Difficulty,
    "looks": ArenaLook,
}
FILES = (*TABLES, "rules")
