"""A scenario file: an arena, its players and enemies, and a script of timed steps."""

from typing import Literal, Self

from pydantic import model_validator

from game import limits
from game.content.schema.campaign import Flag
from game.content.schema.goal import Goal
from game.content.schema.keys import REQUIRED, Entry, Name, Number, Point, Wall, Whole, key, number
from game.i18n import _

PLAYER_ORDERS = ("move", "cast", "dash", "wand")
ENEMY_ORDERS = ("damage", "effect", "knockback", "kill", "velocity", "home", "leash")


class PlayerEntry(Entry):
    at: Point = key(REQUIRED, "Where the player starts: [x, y].")
    wand: tuple[Name, ...] | None = key(None, "The wand's cards.", most=limits.WAND_CARDS, refers="spells")
    invulnerable: bool = key(False, "The player takes no damage.")
    infinite_mana: bool = key(False, "The player's casts cost no mana.")
    relics: tuple[Name, ...] = key((), "The player's relics.", most=limits.RELICS, refers="relics")


class EnemyEntry(Entry):
    kind: Name = key(REQUIRED, "An id from enemies.json.", refers="enemies")
    at: Point = key(REQUIRED, "Where the enemy starts: [x, y].")
    hp: Number | None = number(None, 0.001, 1e15, "hp", "The enemy's health at the start.")
    home: Point | None = key(None, "The centre of its leash circle. By default, where it starts.")
    velocity: Point = key((0.0, 0.0), "The velocity of a passive enemy, in px/s.")
    follows: Whole | None = number(None, 0, 1_000_000, "", "Its home moves with the enemy that has this id.")
    home_ground: Name | None = key(
        None, "The enemy has this effect while its target is inside its leash circle.", refers="effects"
    )


class Step(Entry):
    tick: Whole = number(REQUIRED, 1, limits.SCENARIO_TICKS, "", "When the step runs. Ticks count from 1.")
    player: Whole | None = number(None, 0, limits.PLAYERS, "", "The id of the player who acts.")
    enemy: Whole | None = number(None, 0, 1_000_000, "", "The id of the enemy that the step changes.")
    move: Point | None = key(None, "The player walks in this direction until the next move.")
    cast: Point | None = key(None, "The player casts once, aiming at this point.")
    dash: Point | None = key(None, "The player dashes in this direction.")
    wand: tuple[Name, ...] | None = key(
        None, "The player's new cards.", most=limits.WAND_CARDS, refers="spells"
    )
    damage: Number | None = number(None, 0, 1e15, "hp", "Damage to the enemy, dealt by a player.")
    effect: Name | None = key(None, "An effect on the enemy, applied by a player.", refers="effects")
    knockback: Point | None = key(None, "Pushes the enemy by [x, y] pixels in total.")
    kill: bool | None = key(None, "Kills the enemy.")
    velocity: Point | None = key(None, "A passive enemy's new velocity, in px/s.")
    home: Point | None = key(None, "Moves the enemy's home.")
    leash: Number | None = number(None, 0, 1e5, "px", "Sets this enemy's leash length.")
    spawn: EnemyEntry | None = key(None, "Adds an enemy.")

    @model_validator(mode="after")
    def _says_who_does_what(self) -> Self:
        given = {name for name, value in self if value is not None}
        for subject, orders in (("player", PLAYER_ORDERS), ("enemy", ENEMY_ORDERS)):
            if subject not in given and (order := next((o for o in orders if o in given), None)):
                raise ValueError(f'"{order}" needs the key "{subject}" beside it')
        if given.isdisjoint(known := (*PLAYER_ORDERS, *ENEMY_ORDERS, "spawn")):
            raise ValueError(f"a step needs one of: {', '.join(known)}")
        return self


class Caption(Entry):
    on: Literal[
        "start", "hit", "head_on", "bounce", "heal", "leash_break", "home", "kill", "intercept",
        "grow", "block", "flag_taken", "flag_dropped", "flag_home",
    ] | None = key(None, "The event that shows the caption.")  # fmt: skip
    tick: Whole | None = number(None, 1, limits.SCENARIO_TICKS, "", "The tick that shows the caption.")
    text: str = key(REQUIRED, "The caption's text.", most=200)

    @model_validator(mode="after")
    def _says_when(self) -> Self:
        if self.on is None and self.tick is None:
            raise ValueError(_('a caption needs "on" or "tick"'))
        return self


class Scenario(Entry):
    title: str = key("", "The title shown in demos and lessons.", most=200)
    ticks: Whole = number(REQUIRED, 0, limits.SCENARIO_TICKS, "ticks", "Length, at 60 ticks a second.")
    seed: Whole = number(0, -(2**63), 2**64 - 1, "", "The seed for random numbers.")
    arena: Name = key("void", "An id from arenas.json.", refers="arenas")
    look: Name | None = key(None, "A look to use in place of the arena's own.", refers="looks")
    walls: tuple[Wall, ...] = key((), "Extra rectangles: [x, y, width, height].", most=limits.WALLS)
    players: tuple[PlayerEntry, ...] = key((), "The players. Ids count from 0.", most=limits.PLAYERS)
    enemies: tuple[EnemyEntry, ...] = key((), "The enemies. Ids count from 0.", most=limits.SCENARIO_ENEMIES)
    flags: tuple[Flag, ...] = key((), "The flags. Ids count from 0.", most=limits.FLAGS)
    script: tuple[Step, ...] = key((), "Timed steps, in order within a tick.", most=limits.SCENARIO_STEPS)
    whole_paths: bool = key(False, "In a demo, bullet trails stay instead of fading.")
    captions: tuple[Caption, ...] = key((), "Texts shown during a demo.", most=256)
    goal: Goal | None = key(None, "A goal makes the scenario a lesson.")
