"""arenas.json, waves.json and rules.json."""

from typing import Literal

from game import limits
from game.content.schema.keys import REQUIRED, Entry, Name, Named, Number, Point, Wall, Whole, key, number

ObjectiveKind = Literal["clear", "survive"]


class Arena(Named):
    width: Number = number(REQUIRED, 256, limits.ARENA_SIDE, "px", "Its width.")
    height: Number = number(REQUIRED, 256, limits.ARENA_SIDE, "px", "Its height.")
    walls: tuple[Wall, ...] = key((), "Rectangles: [x, y, width, height].", most=limits.WALLS)
    camps: tuple[Point, ...] = key((), "Places where a wave may put a camp.", most=64)


class Group(Entry):
    kind: Name = key(REQUIRED, "Which enemy.", refers="enemies")
    count: Whole = number(1, 1, 500, "enemies", "How many.")
    time: Number = number(0, 0, 3600, "s", "When their warnings appear, from the start of the fight.")
    elite: Name | None = key(None, "Makes them elites, which keep this effect.", refers="effects")


class Camp(Entry):
    kind: Name = key(REQUIRED, "Which enemy guards it.", refers="enemies")
    count: Whole = number(1, 1, 8, "enemies", "How many.")
    required: bool = key(False, "It never withdraws, so the wave ends only when it is dead.")
    or_kinds: tuple[Name, ...] = key(
        (), "The seed picks among the kind above and these.", most=16, refers="enemies", yields=True
    )
    at: Point | None = key(None, "Its place. By default the seed picks one of the arena's.")
    velocity: Point = key((0.0, 0.0), "How a passive one, such as a caravan, moves.")
    escorts: tuple[Name, ...] = key((), "Enemies whose home is its first body.", most=8, refers="enemies")


class Flag(Entry):
    at: Point = key(REQUIRED, "Its home: [x, y].")
    leash: Number = number(250, 1, 1e5, "px", "Carried past this distance from home, it drops and returns.")
    return_speed: Number = number(160, 1, 5000, "px/s", "Its pace on the way home.")
    effects: tuple[Name, ...] = key((), "Its carrier has these.", most=16, refers="effects")


class Objective(Entry):
    kind: ObjectiveKind = key(REQUIRED, "Leave no enemy alive, or stay alive for a time.")
    time: Number = number(60, 0, 3600, "s", "How long, from the start of the fight.", only="survive")


class Wave(Named):
    order: Whole = number(REQUIRED, 1, 1000, "", "Waves are fought in this order.")
    arena: Name = key(REQUIRED, "Where it is fought.", refers="arenas")
    hunters: tuple[Group, ...] = key((), "Groups that appear around the player.", most=64)
    budget: Number = number(0, 0, 1e7, "hp", "The seed draws more hunters, with this much unscaled health.")
    pool: tuple[Name, ...] = key(
        (), "The kinds that it draws. Repeat one for more of it.", most=64, refers="enemies", yields=True
    )
    groups: Whole = number(6, 1, 64, "groups", "How many share the budget.")
    span: Number = number(40, 0, 3600, "s", "The time over which they come.")
    elites: Whole = number(0, 0, 64, "enemies", "How many elites come with them.")
    elite_effects: tuple[Name, ...] = key(
        (), "Each elite keeps one of these.", most=16, refers="effects", yields=True
    )
    camps: tuple[Camp, ...] = key((), "Each guards a card.", most=8)
    home_ground: Name | None = key(
        None, "A camp's guard has this effect while its target stands inside its ring.", refers="effects"
    )
    flags: tuple[Flag, ...] = key((), "Each can be carried within its leash.", most=limits.FLAGS)
    objectives: tuple[Objective, ...] = key(
        (), "Meeting them all wins it. With none, it is to be cleared.", most=8
    )
    hunter_health: Number = number(1, 0.01, 1e4, "×", "Multiplies the hunters' health.")
    hunter_pace: Number = number(1, 0.01, 10, "×", "Multiplies the hunters' speed.")
    camp_health: Number = number(1, 0.01, 1e4, "×", "Multiplies the camps' health.")
    camp_healing: Number = number(1, 0, 1e4, "×", "Multiplies what they heal on a return.")
    power: Number = number(1, 0, 1e3, "×", "Multiplies all enemies' damage.")
    reward: Whole = number(0, 0, 100_000, "gold", "Paid for surviving it.")
    bounty: Number = number(1, 0, 100, "×", "Multiplies the gold for kills.")
    time_limit: Number = number(
        70, 1, 3600, "s", "Then camps withdraw, and overtime begins for what is left."
    )


class PlayerRules(Entry):
    hp: Number = number(REQUIRED, 1, 1e9, "hp", "Full health.")
    radius: Number = number(REQUIRED, 1, 200, "px", "The size of the body.")
    speed: Number = number(REQUIRED, 0, 5000, "px/s", "Walking speed.")
    mana: Number = number(REQUIRED, 0, 1e9, "mana", "Full mana.")
    mana_regen: Number = number(REQUIRED, 0, 1e9, "mana/s", "Mana regained.")
    cast: Name = key(REQUIRED, "The ability that the mouse uses.", refers="abilities")
    dash: Name = key(REQUIRED, "The ability that the dash key uses.", refers="abilities")
    when_hurt: tuple[Name, ...] = key(REQUIRED, "Effects gained by a blow.", most=16, refers="effects")


class WandRules(Entry):
    cards: tuple[Name, ...] = key(REQUIRED, "The starting wand.", most=12, refers="spells")
    casts_per_second: Number = number(REQUIRED, 0.01, 60, "/s", "With one action and no other wait.")
    extra_action_wait: Number = number(REQUIRED, 0, 60, "s", "For each top-level action after the first.")
    least_wait: Number = number(REQUIRED, 0, 60, "s", "No card brings the wait below this.")


class ProjectileRules(Entry):
    """What an action has where its `meta` is silent."""

    speed: Number = number(REQUIRED, 0, 1e7, "px/s", "Flight speed.")
    damage: Number = number(REQUIRED, 0, 1e9, "hp", "Damage of a hit.")
    radius: Number = number(REQUIRED, 0, 2000, "px", "Size.")
    lifetime: Number = number(REQUIRED, 0, 3600, "s", "Flight time.")
    homing_range: Number = number(REQUIRED, 0, 1e6, "px", "How far homing looks.")
    bounce_range: Number = number(REQUIRED, 0, 1e6, "px", "How far a bounce reaches.")
    trigger_time: Number = number(REQUIRED, 0, 3600, "s", "When a timer trigger fires.")


class BattleRules(Entry):
    prepare: Number = number(REQUIRED, 0, 60, "s", "The countdown before a fight.")
    settle: Number = number(REQUIRED, 0, 60, "s", "The pause after it.")
    start_effects: tuple[Name, ...] = key(
        REQUIRED, "Given to players at the start.", most=16, refers="effects"
    )
    spawn_warning: Number = number(REQUIRED, 0, 10, "s", "How long a mark shows before an enemy appears.")
    spawn_distance: Number = number(
        REQUIRED, 0, 5000, "px", "The least distance from a player to such a mark."
    )
    touch_interval: Number = number(REQUIRED, 0, 60, "s", "Between two touches by one enemy.")
    knockback_time: Number = number(REQUIRED, 0.01, 10, "s", "How long a push takes.")
    interception_bonus: Number = number(REQUIRED, 0, 100, "×", "Extra gold, as a share of the enemy's own.")
    overtime_enemy: Name = key(REQUIRED, "What overtime sends.", refers="enemies")
    overtime_burn: Number = number(
        REQUIRED, 0.001, 1, "", "Share of full health that its first group costs; then twice that, and so on."
    )
    overtime_interval: Number = number(
        REQUIRED, 1, 600, "s", "Between its groups, each tougher than the last."
    )
    elite_health: Number = number(4, 0.01, 1000, "×", "Multiplies an elite's health.")
    elite_gold: Whole = number(0, 0, 100_000, "gold", "Added for killing one.")


class CampRules(Entry):
    """The defaults are those of recordings made before these rules."""

    fight_as_one: bool = key(False, "Hurt one leashed enemy, and all that share its home take up the fight.")
    shrug_off: bool = key(False, "A chasing one takes no harm from a player beyond its reach and its ring.")
    shoves_intercept: bool = key(True, "A return that a player's knockback forced can be intercepted.")


class PartyRules(Entry):
    """With the defaults a wave is the same for any party, and the fallen stay down."""

    crowd: Number = number(0, 0, 10, "", "Each further player adds this share of hunters.")
    hunter_health: Number = number(0, 0, 10, "", "Each further player adds this share of their health.")
    camp_health: Number = number(0, 0, 10, "", "Each further player adds this share of the camps' health.")
    revive_time: Number = number(0, 0, 600, "s", "Beside a fallen player, to revive them. 0 turns it off.")
    revive_reach: Number = number(70, 1, 2000, "px", "How near that is.")
    revive_health: Number = number(0.5, 0.01, 1, "", "The share of health that they rise with.")


class ShopRules(Entry):
    gold: Whole = number(REQUIRED, 0, 1_000_000, "gold", "At the start of a run.")
    offers: Whole = number(REQUIRED, 1, 6, "cards", "On the shelf at once.")
    reroll_cost: Whole = number(REQUIRED, 0, 100_000, "gold", "The first reroll of a visit.")
    reroll_step: Whole = number(REQUIRED, 0, 100_000, "gold", "Added for each reroll after it.")
    sell_share: Number = number(REQUIRED, 0, 1, "", "The share of its price that a card sells for.")
    slots: Whole = number(REQUIRED, 1, 12, "slots", "In the wand at the start.")
    most_slots: Whole = number(REQUIRED, 1, 12, "slots", "The most that the shop sells up to.")
    bag: Whole = number(REQUIRED, 1, 12, "cards", "How many spare cards fit in the bag.")
    slot_cost: Whole = number(REQUIRED, 0, 100_000, "gold", "The first extra slot.")
    mana_cost: Whole = number(REQUIRED, 0, 100_000, "gold", "The first step of mana.")
    regen_cost: Whole = number(REQUIRED, 0, 100_000, "gold", "The first step of regeneration.")
    upgrade_step: Whole = number(REQUIRED, 0, 100_000, "gold", "Added to an upgrade's price each time.")
    mana_gain: Number = number(REQUIRED, 0, 1e6, "mana", "What a step of mana adds.")
    regen_gain: Number = number(REQUIRED, 0, 1e6, "mana/s", "What a step of regeneration adds.")
    health_cost: Whole = number(0, 0, 100_000, "gold", "The first step of health.")
    health_gain: Number = number(0, 0, 1e6, "hp", "What a step of health adds. At 0 none is sold.")
    power_cost: Whole = number(0, 0, 100_000, "gold", "The first step of damage.")
    power_gain: Number = number(0, 0, 100, "", "The share that a step of damage adds. At 0 none is sold.")
    first_offers: tuple[Name, ...] = key(
        (), "Always on the first shelf of a run.", most=6, refers="spells", yields=True
    )
    relic_choices: Whole = number(0, 0, 4, "relics", "Offered after an interception. 0 turns relics off.")
    relics_sold: Whole = number(0, 0, 64, "relics", "A player who has fewer can buy such a choice.")
    relic_cost: Whole = number(0, 0, 100_000, "gold", "Its price, with no relic yet.")
    relic_step: Whole = number(0, 0, 100_000, "gold", "Added for each relic owned.")


class Rules(Entry):
    player: PlayerRules = key(REQUIRED, "The player.")
    wand: WandRules = key(REQUIRED, "Casting.")
    projectile: ProjectileRules = key(REQUIRED, "Defaults for actions.")
    battle: BattleRules = key(REQUIRED, "A fight.")
    camps: CampRules = key(CampRules.model_construct(), "Leashed enemies.")
    party: PartyRules = key(PartyRules.model_construct(), "Several players.")
    shop: ShopRules = key(REQUIRED, "The shop between waves.")
