"""The entries of relics.json, starts.json and difficulties.json, which make one run differ from another."""

from typing import Literal

from game.content.schema.keys import Name, Named, Number, Picture, Whole, key, number
from game.content.schema.spell import Meta

Occasion = Literal["cast", "dash", "hurt", "no_mana", "hit", "head_on", "kill", "intercept", "leash_break"]


class Relic(Named):
    glyph: Picture = key("gem", "Its picture.", picks="icons")
    offered: bool = key(True, "Whether a shop offers it. A start's own rule is not offered.")
    holds: tuple[Name, ...] = key((), "Effects that its owner always has.", most=16, refers="effects")
    meta: Meta = key(Meta.model_construct(), "Folded in as a modifier that reaches every projectile.")
    on: Occasion | None = key(None, "What sets it off: its owner's doing, or any enemy's leash break.")
    every: Whole = number(1, 1, 10_000, "times", "It goes off on every so-manyth.")
    cooldown: Number = number(0, 0, 3600, "s", "The least time from one going-off to the next.")
    below_health: Number = number(1, 0, 1, "", "Only at or below this share of its owner's health.")
    enemy_tags: tuple[Name, ...] = key(
        (), "Only if the enemy concerned has one of these tags.", most=16, picks="tags"
    )
    effects: tuple[Name, ...] = key((), "Applied to its owner.", most=16, refers="effects")
    enemy_effects: tuple[Name, ...] = key((), "Applied to the enemy concerned.", most=16, refers="effects")
    ability: Name | None = key(
        None, "Resolves at once and for free. Its target is the enemy concerned.", refers="abilities"
    )


class Start(Named):
    order: Whole = number(1000, 1, 1000, "", "They are listed in this order, and the first is the default.")
    cards: tuple[Name, ...] | None = key(
        None, "The wand; by default, the one in rules.json.", most=12, refers="spells"
    )
    relics: tuple[Name, ...] = key((), "Its own rules.", most=4, refers="relics")


class Difficulty(Named):
    order: Whole = number(1000, 1, 1000, "", "They are listed in this order.")
    health: Number = number(1, 0.01, 100, "×", "Multiplies the enemies' health and healing.")
    power: Number = number(1, 0, 100, "×", "Multiplies their damage.")
    budget: Number = number(1, 0, 100, "×", "Multiplies each wave's budget.")
    gold: Number = number(1, 0, 100, "×", "Multiplies all gold earned.")
