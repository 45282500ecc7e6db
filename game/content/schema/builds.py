"""The entries of relics.json, starts.json and difficulties.json, which make one run differ from another."""

from typing import Literal

from game.content.schema.keys import Name, Named, Number, Picture, Whole, key, number
from game.content.schema.spell import Meta

Occasion = Literal["cast", "dash", "hurt", "no_mana", "hit", "head_on", "kill", "intercept", "leash_break"]


class Relic(Named):
    glyph: Picture = key("gem", "The relic's icon.", picks="icons")
    offered: bool = key(True, "Whether shops offer it. Turn off for a start's own relic.")
    holds: tuple[Name, ...] = key((), "Effects that the owner always has.", most=16, refers="effects")
    meta: Meta = key(Meta.model_construct(), "Acts as a modifier card on all of the owner's bullets.")
    on: Occasion | None = key(None, "The owner's event that triggers it, or any leash break.")
    every: Whole = number(1, 1, 10_000, "times", "It triggers once per this many events.")
    cooldown: Number = number(0, 0, 3600, "s", "The shortest time between two activations.")
    below_health: Number = number(1, 0, 1, "", "Triggers only at or below this fraction of full health.")
    enemy_tags: tuple[Name, ...] = key(
        (), "It triggers only if the event's enemy has one of these tags.", most=16, picks="tags"
    )
    effects: tuple[Name, ...] = key((), "Effects that it gives to the owner.", most=16, refers="effects")
    enemy_effects: tuple[Name, ...] = key((), "Effects on the event's enemy.", most=16, refers="effects")
    ability: Name | None = key(
        None, "A free, instant ability. With at_target, it starts at the event's enemy.", refers="abilities"
    )


class Start(Named):
    order: Whole = number(1000, 1, 1000, "", "Position in the list. The first is the default.")
    cards: tuple[Name, ...] | None = key(
        None, "The starting wand. By default, the one in rules.json.", most=12, refers="spells"
    )
    relics: tuple[Name, ...] = key((), "Relics that this start gives.", most=4, refers="relics")


class Difficulty(Named):
    order: Whole = number(1000, 1, 1000, "", "Position in the list of difficulties.")
    health: Number = number(1, 0.01, 100, "×", "Multiplies the enemies' health and healing.")
    power: Number = number(1, 0, 100, "×", "Multiplies the enemies' damage.")
    budget: Number = number(1, 0, 100, "×", "Multiplies each wave's budget.")
    gold: Number = number(1, 0, 100, "×", "Multiplies all gold earned.")
