"""arenas.json, waves.json and rules.json."""

from typing import Literal

from game import limits
from game.content.schema.keys import REQUIRED, Entry, Name, Named, Number, Point, Wall, Whole, key, number
from game.content.schema.spell import WEAVE_PERIOD

ObjectiveKind = Literal["clear", "survive", "boss"]


class Arena(Named):
    width: Number = number(REQUIRED, 256, limits.ARENA_SIDE, "px", "The arena's width.")
    height: Number = number(REQUIRED, 256, limits.ARENA_SIDE, "px", "The arena's height.")
    look: Name | None = key(None, "Its floor, walls and light. By default, a plain floor.", refers="looks")
    walls: tuple[Wall, ...] = key((), "Rectangles: [x, y, width, height].", most=limits.WALLS)
    camps: tuple[Point, ...] = key((), "Places where a wave may put a camp.", most=64)


class Group(Entry):
    kind: Name = key(REQUIRED, "The kind of enemy in this group.", refers="enemies")
    count: Whole = number(1, 1, 500, "enemies", "The number of enemies in this group.")
    time: Number = number(0, 0, 3600, "s", "When the spawn warnings appear, from the fight's start.")
    elite: Name | None = key(None, "Makes the enemies elites, with this permanent effect.", refers="effects")


class Camp(Entry):
    kind: Name = key(REQUIRED, "The kind of enemy that guards the camp.", refers="enemies")
    count: Whole = number(1, 1, 8, "enemies", "The number of guards.")
    required: bool = key(False, "The camp stays past the time limit, and must be killed to clear the wave.")
    or_kinds: tuple[Name, ...] = key(
        (), "Other kinds that may be picked at random instead.", most=16, refers="enemies", drops_removed=True
    )
    at: Point | None = key(None, "The camp's position. By default, a random camp place of the arena.")
    velocity: Point = key((0.0, 0.0), "Velocity of a passive guard, such as a caravan, in px/s.")
    escorts: tuple[Name, ...] = key(
        (), "Extra enemies whose home moves with the camp's first guard.", most=8, refers="enemies"
    )


class Flag(Entry):
    at: Point = key(REQUIRED, "The flag's home: [x, y].")
    leash: Number = number(250, 1, 1e5, "px", "The flag drops and returns if carried this far from home.")
    return_speed: Number = number(160, 1, 5000, "px/s", "The flag's speed on the way home.")
    effects: tuple[Name, ...] = key((), "Effects on the flag's carrier.", most=16, refers="effects")


class Objective(Entry):
    kind: ObjectiveKind = key(
        REQUIRED, "What to do: kill every enemy, stay alive for a time, or kill the boss."
    )
    time: Number = number(60, 0, 3600, "s", "How long the players must stay alive.", only="survive")


class Wave(Named):
    order: Whole = number(REQUIRED, 1, 1000, "", "Waves are fought in this order.")
    arena: Name = key(REQUIRED, "The arena for this wave.", refers="arenas")
    look: Name | None = key(None, "A look to use in place of the arena's own.", refers="looks")
    hunters: tuple[Group, ...] = key((), "Groups of enemies that spawn around the players.", most=64)
    budget: Number = number(0, 0, 1e7, "hp", "Total base health of extra, randomly picked hunters.")
    pool: tuple[Name, ...] = key(
        (), "Enemies that the budget buys. Repeats get more.", most=64, refers="enemies", drops_removed=True
    )
    groups: Whole = number(6, 1, 64, "groups", "How many groups the budget is split into.")
    span: Number = number(40, 0, 3600, "s", "The time over which the budget's groups spawn.")
    elites: Whole = number(0, 0, 64, "enemies", "How many elites are picked from the pool.")
    elite_effects: tuple[Name, ...] = key(
        (), "Each elite gets one of these effects for life.", most=16, refers="effects", drops_removed=True
    )
    camps: tuple[Camp, ...] = key((), "Camps. Each gives a card when it is cleared.", most=8)
    home_ground: Name | None = key(
        None, "A camp guard has this effect while its target is inside its leash circle.", refers="effects"
    )
    flags: tuple[Flag, ...] = key((), "Flags that players can carry.", most=limits.FLAGS)
    objectives: tuple[Objective, ...] = key(
        (), "Goals that must all be met to win. By default: kill every enemy.", most=8
    )
    hunter_health: Number = number(1, 0.01, 1e4, "×", "Multiplies the hunters' health.")
    hunter_pace: Number = number(1, 0.01, 10, "×", "Multiplies the hunters' speed.")
    camp_health: Number = number(1, 0.01, 1e4, "×", "Multiplies the camp guards' health.")
    camp_healing: Number = number(1, 0, 1e4, "×", "Multiplies the guards' healing on a return.")
    camp_pace: Number = number(1, 0.01, 10, "×", "Multiplies the guards' speed, except on a return.")
    power: Number = number(1, 0, 1e3, "×", "Multiplies all enemies' damage.")
    reward: Whole = number(0, 0, 100_000, "gold", "Gold for winning the wave.")
    bounty: Number = number(1, 0, 100, "×", "Multiplies the gold for kills.")
    time_limit: Number = number(
        70, 1, 3600, "s", "After this time, camps that are not required leave, and overtime begins."
    )


class PlayerRules(Entry):
    hp: Number = number(REQUIRED, 1, 1e9, "hp", "Maximum health.")
    radius: Number = number(REQUIRED, 1, 200, "px", "The radius of a player's body.")
    speed: Number = number(REQUIRED, 0, 5000, "px/s", "Walking speed.")
    mana: Number = number(REQUIRED, 0, 1e9, "mana", "Maximum mana.")
    mana_regen: Number = number(REQUIRED, 0, 1e9, "mana/s", "Mana regained per second.")
    cast: Name = key(REQUIRED, "The ability that the mouse uses.", refers="abilities")
    dash: Name = key(REQUIRED, "The ability that the dash key uses.", refers="abilities")
    when_hurt: tuple[Name, ...] = key(REQUIRED, "Effects on a player who is hit.", most=16, refers="effects")


class WandRules(Entry):
    cards: tuple[Name, ...] = key(REQUIRED, "The starting wand.", most=12, refers="spells")
    casts_per_second: Number = number(REQUIRED, 0.01, 60, "/s", "Cast rate of a one-action wand.")
    extra_action_wait: Number = number(
        REQUIRED, 0, 60, "s", "Wait added by each action after the first, except inside a branch."
    )
    least_wait: Number = number(REQUIRED, 0, 60, "s", "The shortest possible wait between casts.")


class ProjectileRules(Entry):
    """Default values for the keys that an action card's `meta` does not set."""

    speed: Number = number(REQUIRED, 0, 1e7, "px/s", "Flight speed.")
    damage: Number = number(REQUIRED, 0, 1e9, "hp", "Damage of a hit.")
    radius: Number = number(REQUIRED, 0, 2000, "px", "The bullet's radius.")
    lifetime: Number = number(REQUIRED, 0, 3600, "s", "Flight time.")
    homing_range: Number = number(REQUIRED, 0, 1e6, "px", "How far homing looks for a target.")
    bounce_range: Number = number(REQUIRED, 0, 1e6, "px", "How far a bounce reaches.")
    trigger_time: Number = number(REQUIRED, 0, 3600, "s", "The delay of a timer trigger.")
    weave_period: Number = number(WEAVE_PERIOD, 0, 60, "s", "The time of one whole swing, to both sides.")


class BattleRules(Entry):
    prepare: Number = number(REQUIRED, 0, 60, "s", "The countdown before a fight.")
    settle: Number = number(REQUIRED, 0, 60, "s", "The pause after a fight.")
    start_effects: tuple[Name, ...] = key(
        REQUIRED, "Effects on players at a fight's start and on revival.", most=16, refers="effects"
    )
    spawn_warning: Number = number(REQUIRED, 0, 10, "s", "How long a warning shows before a spawn.")
    spawn_distance: Number = number(
        REQUIRED, 0, 5000, "px", "The least distance between a player and a spawn warning."
    )
    touch_interval: Number = number(REQUIRED, 0, 60, "s", "Time between one enemy's contact hits.")
    knockback_time: Number = number(REQUIRED, 0.01, 10, "s", "How long a knockback lasts.")
    interception_bonus: Number = number(
        REQUIRED, 0, 100, "×", "Extra gold for an interception, as a multiple of the enemy's gold."
    )
    overtime_enemy: Name = key(REQUIRED, "The enemy that spawns in overtime.", refers="enemies")
    overtime_burn: Number = number(
        REQUIRED,
        0.001,
        1,
        "",
        "Players lose this fraction of full health, times the overtime group's number.",
    )
    overtime_interval: Number = number(
        REQUIRED, 1, 600, "s", "Time between overtime's enemy groups. Each is tougher than the last."
    )
    boss_entrance: Number = number(2.5, 0, 10, "s", "Everyone stands still this long when a camp has a boss.")
    boss_death: Number = number(2.2, 0, 10, "s", "Added to the pause after a fight that a boss's death ends.")
    elite_health: Number = number(4, 0.01, 1000, "×", "Multiplies an elite's health.")
    elite_gold: Whole = number(0, 0, 100_000, "gold", "Extra gold for killing an elite.")


class CampRules(Entry):
    """Rules for leashed enemies. The defaults let recordings that lack these keys replay unchanged."""

    fight_as_one: bool = key(False, "If one leashed enemy is hurt, all with the same home attack too.")
    shrug_off: bool = key(False, "Players outside both its leash and its range cannot hurt a chasing enemy.")
    shoves_intercept: bool = key(True, "Interceptions count even if knockback caused the return.")


class PartyRules(Entry):
    """Rules for co-op. By default, waves do not grow with the party, and nobody can be revived."""

    crowd: Number = number(0, 0, 10, "", "Fraction of hunters added per extra player.")
    hunter_health: Number = number(0, 0, 10, "", "Fraction of hunter health added per extra player.")
    camp_health: Number = number(0, 0, 10, "", "Fraction of camp health added per extra player.")
    revive_time: Number = number(0, 0, 600, "s", "Time to revive a teammate. 0 turns reviving off.")
    revive_reach: Number = number(70, 1, 2000, "px", "How near a player must stand to revive.")
    revive_health: Number = number(0.5, 0.01, 1, "", "Fraction of full health after a revive.")


class ShopRules(Entry):
    gold: Whole = number(REQUIRED, 0, 1_000_000, "gold", "Gold at the start of a run.")
    offers: Whole = number(REQUIRED, 1, 6, "cards", "How many cards are for sale at once.")
    reroll_cost: Whole = number(REQUIRED, 0, 100_000, "gold", "Price of a visit's first reroll.")
    reroll_step: Whole = number(REQUIRED, 0, 100_000, "gold", "Price increase after each reroll.")
    sell_share: Number = number(REQUIRED, 0, 1, "", "The fraction of its price that a card sells for.")
    slots: Whole = number(REQUIRED, 1, 12, "slots", "Wand slots at the start of a run.")
    most_slots: Whole = number(REQUIRED, 1, 12, "slots", "The most slots that a wand can have.")
    bag: Whole = number(REQUIRED, 1, 12, "cards", "How many spare cards fit in the bag.")
    slot_cost: Whole = number(REQUIRED, 0, 100_000, "gold", "Price of the first extra wand slot.")
    mana_cost: Whole = number(REQUIRED, 0, 100_000, "gold", "Price of the first mana upgrade.")
    regen_cost: Whole = number(REQUIRED, 0, 100_000, "gold", "Price of the first mana regen upgrade.")
    upgrade_step: Whole = number(REQUIRED, 0, 100_000, "gold", "Price increase after each upgrade.")
    mana_gain: Number = number(REQUIRED, 0, 1e6, "mana", "Maximum mana added per upgrade.")
    regen_gain: Number = number(REQUIRED, 0, 1e6, "mana/s", "Mana regen added per upgrade.")
    health_cost: Whole = number(0, 0, 100_000, "gold", "Price of the first health upgrade.")
    health_gain: Number = number(0, 0, 1e6, "hp", "Health added per upgrade. At 0 none is sold.")
    power_cost: Whole = number(0, 0, 100_000, "gold", "Price of the first damage upgrade.")
    power_gain: Number = number(0, 0, 100, "", "Damage fraction added per upgrade. At 0 none is sold.")
    first_offers: tuple[Name, ...] = key(
        (), "Cards that a run's first shop always offers.", most=6, refers="spells", drops_removed=True
    )
    relic_choices: Whole = number(0, 0, 4, "relics", "Relics to choose from. 0 turns relics off.")
    relic_for_any_camp: bool = key(False, "Any looted camp earns a relic, even with no interception.")
    relics_sold: Whole = number(0, 0, 64, "relics", "A player can buy relics until owning this many.")
    relic_cost: Whole = number(0, 0, 100_000, "gold", "A relic's price for a player who owns none.")
    relic_step: Whole = number(0, 0, 100_000, "gold", "Price increase for each relic owned.")
    uncommon_odds: Number = number(1, 0, 100, "×", "An uncommon card's first odds, against a common card's.")
    uncommon_step: Number = number(0, 0, 100, "", "Added to an uncommon card's odds with each wave.")
    rare_odds: Number = number(1, 0, 100, "×", "A rare card's first odds, against a common card's.")
    rare_step: Number = number(0, 0, 100, "", "Added to a rare card's odds with each wave.")
    most_odds: Number = number(1, 0, 100, "×", "A card's odds stop rising here.")


class EndlessRules(Entry):
    """Rules for going on after the last wave. By default, a run cannot go on."""

    waves: Whole = number(0, 0, limits.ENDLESS_WAVES, "waves", "The most endless waves. 0 turns them off.")
    reused: Whole = number(6, 1, 1000, "waves", "How many of the last waves without a boss take turns.")
    boss_every: Whole = number(5, 0, 1000, "waves", "One wave in this many has a boss. At 0 none has.")
    health: Number = number(1.1, 1, 10, "×", "Multiplies the enemies' health and healing with each wave.")
    power: Number = number(1.05, 1, 10, "×", "Multiplies the enemies' damage with each wave.")
    crowd: Number = number(1, 1, 10, "×", "Multiplies the number of hunters with each wave.")
    most_crowd: Number = number(2, 1, 100, "×", "The number of hunters stops growing at this multiple.")
    elites: Number = number(0, 0, 64, "enemies", "Elites added with each wave.")
    reward: Whole = number(0, 0, 100_000, "gold", "Added to the gold for winning with each wave.")
    gold: Whole = number(0, 0, 100_000, "gold", "Gold that each player gets for going on.")


class Rules(Entry):
    player: PlayerRules = key(REQUIRED, "The player's stats and abilities.")
    wand: WandRules = key(REQUIRED, "The starting wand and the cast rate.")
    projectile: ProjectileRules = key(REQUIRED, "Default stats of an action card's bullet.")
    battle: BattleRules = key(REQUIRED, "Timing, spawning, overtime and elites.")
    camps: CampRules = key(CampRules.model_construct(), "Rules for leashed enemies.")
    party: PartyRules = key(PartyRules.model_construct(), "Rules for fights with several players.")
    shop: ShopRules = key(REQUIRED, "The shop between waves.")
    endless: EndlessRules = key(EndlessRules.model_construct(), "Ever harder waves after the last one.")
