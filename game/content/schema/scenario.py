"""A scenario: one scene and its script."""

from typing import Literal, Self

from pydantic import model_validator

from game import limits
from game.content.schema.campaign import Flag
from game.content.schema.keys import REQUIRED, Entry, Name, Number, Point, Wall, Whole, key, number
from game.i18n import _

PLAYER_ORDERS = ("move", "cast", "dash", "wand")
ENEMY_ORDERS = ("damage", "effect", "knockback", "kill", "velocity", "home", "leash")

Milestone = Literal["leash_break", "home", "kill", "intercept"]


class PlayerEntry(Entry):
    at: Point = key(REQUIRED, "Where it starts: [x, y].")
    wand: tuple[Name, ...] | None = key(None, "Card ids.", most=limits.WAND_CARDS, refers="spells")
    invulnerable: bool = key(False, "It takes no damage.")
    infinite_mana: bool = key(False, "Its casts are free.")
    relics: tuple[Name, ...] = key((), "Relic ids.", most=limits.RELICS, refers="relics")


class EnemyEntry(Entry):
    kind: Name = key(REQUIRED, "An id from enemies.json.", refers="enemies")
    at: Point = key(REQUIRED, "Where it starts: [x, y].")
    hp: Number | None = number(None, 0.001, 1e15, "hp", "Its current health.")
    home: Point | None = key(None, "The centre of its leash; by default, where it starts.")
    velocity: Point = key((0.0, 0.0), "How a dummy moves, in px/s.")
    follows: Whole | None = number(None, 0, 1_000_000, "", "The id of the enemy that is its home.")
    home_ground: Name | None = key(
        None, "It has this effect while its target stands inside its ring.", refers="effects"
    )


class Step(Entry):
    tick: Whole = number(REQUIRED, 1, limits.SCENARIO_TICKS, "", "When it applies. Ticks count from 1.")
    player: Whole | None = number(None, 0, limits.PLAYERS, "", "The player who acts.")
    enemy: Whole | None = number(None, 0, 1_000_000, "", "The enemy acted on.")
    move: Point | None = key(None, "The player holds this direction until the next move.")
    cast: Point | None = key(None, "The player starts one cast at this point.")
    dash: Point | None = key(None, "The player dashes in this direction.")
    wand: tuple[Name, ...] | None = key(
        None, "The player's new cards.", most=limits.WAND_CARDS, refers="spells"
    )
    damage: Number | None = number(None, 0, 1e15, "hp", "Hurts the enemy; a player is the source.")
    effect: Name | None = key(None, "Applied to the enemy; a player is the source.", refers="effects")
    knockback: Point | None = key(None, "Pushes the enemy this many pixels in all.")
    kill: bool | None = key(None, "Kills the enemy.")
    velocity: Point | None = key(None, "A dummy's new velocity.")
    home: Point | None = key(None, "Moves the enemy's home.")
    leash: Number | None = number(None, 0, 1e5, "px", "The length of that one enemy's leash.")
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


class Goal(Entry):
    """Makes a scenario a lesson, to be passed before its ticks run out."""

    task: str = key(REQUIRED, "What to do, shown throughout.", most=400)
    then: str = key("", "Shown instead while an enemy returns.", most=400)
    passes: Milestone = key(REQUIRED, "The event that passes it.")
    moral: str = key("", "Shown on passing. The health regained is shown beside it.", most=400)
    fails: tuple[Milestone, ...] = key((), "Events that fail it.", most=4)
    hint: str = key("", "Shown on failing.", most=400)
    retreat: Point | None = key(None, 'Offers a "Retreat!" button that walks the player here.')


class Caption(Entry):
    on: Literal[
        "start", "hit", "head_on", "bounce", "heal", "leash_break", "home", "kill", "intercept",
        "grow", "block", "flag_taken", "flag_dropped", "flag_home",
    ] | None = key(None, "The event that brings it up.")  # fmt: skip
    tick: Whole | None = number(None, 1, limits.SCENARIO_TICKS, "", "Or the tick at which it comes up.")
    text: str = key(REQUIRED, "What it says.", most=200)

    @model_validator(mode="after")
    def _says_when(self) -> Self:
        if self.on is None and self.tick is None:
            raise ValueError(_('a caption needs "on" or "tick"'))
        return self


class Scenario(Entry):
    title: str = key("", "Shown in demos and lessons.", most=200)
    ticks: Whole = number(REQUIRED, 0, limits.SCENARIO_TICKS, "ticks", "How long it runs, at 60 a second.")
    seed: Whole = number(0, -(2**63), 2**64 - 1, "", "Seeds the world's generator.")
    arena: Name = key("void", "An id from arenas.json.", refers="arenas")
    walls: tuple[Wall, ...] = key((), "Extra rectangles: [x, y, width, height].", most=limits.WALLS)
    players: tuple[PlayerEntry, ...] = key((), "They get ids from 0.", most=limits.PLAYERS)
    enemies: tuple[EnemyEntry, ...] = key((), "They get ids from 0.", most=limits.SCENARIO_ENEMIES)
    flags: tuple[Flag, ...] = key((), "They get ids from 0.", most=limits.FLAGS)
    script: tuple[Step, ...] = key((), "Steps of one tick apply in order.", most=limits.SCENARIO_STEPS)
    whole_paths: bool = key(False, "In a demo, arcs stay instead of fading.")
    captions: tuple[Caption, ...] = key((), "Shown in a demo.", most=256)
    goal: Goal | None = key(None, "Makes it a lesson.")
