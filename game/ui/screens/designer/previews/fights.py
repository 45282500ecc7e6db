"""The previews that need a fight: of an ability, a relic, a start, a difficulty or the rules."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from weakref import WeakKeyDictionary

from game.bots.pilot import REACTION_TICKS, Pilot
from game.content.catalog import Content
from game.content.idle_keys import users_of_abilities
from game.content.schema.builds import Difficulty
from game.content.schema.combat import Enemy
from game.gfx.text import figure
from game.i18n import _
from game.match.local import LocalMatch
from game.sim.core.events import describe
from game.sim.core.maths import TICK_RATE
from game.sim.io import commands as c
from game.sim.io.input import Input
from game.sim.world import World
from game.spells.shot import volley_shot
from game.ui.screens.designer.previews.entries import PICTURE_SHAPE, Preview
from game.ui.screens.designer.previews.flight import Trails, framing, has_own_scene
from game.view import Camera, Notes, View

_SIZE = (1250.0, 1000.0)
_USER = "its user"
_ABILITY_SECONDS, _SKIRMISH_SECONDS = 8, 25
_UNKILLABLE = 1e9
_HUNTERS = 10
_PACE_TICKS = 80  # A player who paces turns round this often.
_VOLLEY_TICKS = 2 * TICK_RATE  # A player fires a volley this often. A relic's has no cooldown of its own.
_WIDE_AIM = 0.7  # How far a player aims beside the enemy, as a share of the distance to it.
_ROOM_MARGIN, _WALL = 130.0, 20.0  # px.


def _count_events(world: World, into: Counter[str]) -> None:
    for event in describe(world.events):
        into[event["type"]] += 1
        if event["type"] in ("hit", "damage", "hurt"):
            into["taken" if event["type"] == "hurt" else "dealt"] += event["damage"]


def _room(centre: c.Point, width: float, height: float) -> list[tuple[float, float, float, float]]:
    """Four walls around a floor of this size."""
    left, top = centre[0] - width / 2, centre[1] - height / 2
    across = [(left - _WALL, y, width + 2 * _WALL, _WALL) for y in (top - _WALL, top + height)]
    return across + [(x, top, _WALL, height) for x in (left - _WALL, left + width)]


class AbilityPreview(Preview):
    """An enemy with only this ability attacks a player who stands still.

    The player uses a "cast" ability, and a volley that no enemy has. A volley's flight is made to show:
    the player paces about or aims wide, and a ricochet gets a room.
    """

    def __init__(self, content: Content, id_: str) -> None:
        self._id, self._ability = id_, (ability := content.abilities[id_])
        places = users_of_abilities(content.tables(), content.rules).get(id_, set())
        is_volley = ability.kind == "volley"
        self._by_player = ability.kind == "cast" or (
            is_volley and bool(places) and places <= {"player", "relic"}
        )
        shot = volley_shot(ability, ability.damage, content.rules.projectile, by_enemy=not self._by_player)
        turns = is_volley and bool(shot.homing or shot.curve or shot.ricochet) and not shot.orbit
        self._shot = shot if turns or (is_volley and has_own_scene(shot)) else None  # If its paths are drawn.
        self._paces = not self._by_player and (turns or (is_volley and shot.turn_back > 0))
        self._gap = min(max(0.8 * (ability.reach or ability.range), 70), 420) if ability.reach else 260
        if is_volley and shot.orbit and not shot.turn_back:
            self._gap = ability.reach
        user = Enemy(
            sprite="guardian", hp=_UNKILLABLE, radius=22, speed=0, abilities=() if self._by_player else (id_,)
        )
        rules = content.rules
        if self._by_player:
            rules = rules.model_copy(update={"player": rules.player.model_copy(update={"cast": id_})})
        x, y = (side / 2 for side in _SIZE)
        share = max((ability.above_health + ability.below_health) / 2, 1e-6)  # Health that allows its use.
        setup: list[c.Command] = [
            c.AddPlayer((x - self._gap / 2, y), extra_health=_UNKILLABLE),
            c.Spawn(_USER, (x + self._gap / 2, y), _UNKILLABLE * (1 if ability.below_health == 1 else share)),
        ]
        self._bodies = [(x - self._gap / 2, y), (x + self._gap / 2, y)]
        beside = _WIDE_AIM * self._gap if turns and self._by_player else 0.0
        self._input = Input(aim=(x + self._gap / 2, y - beside), cast=self._by_player or ability.is_reflex)
        reach = self._gap / 2 + (ability.radius if ability.kind == "slam" else 0) + 90
        view = View(Camera(x, y, max(2 * reach * PICTURE_SHAPE, 480)), Notes(scale_bar=True))
        content = replace(content, enemies={**content.enemies, _USER: user}, rules=rules)
        super().__init__(content, setup, {}, view, _ABILITY_SECONDS * TICK_RATE, _SIZE)
        if is_volley and shot.ricochet and not shot.orbit:
            self._walls = _room((x, y), self._gap + 2 * _ROOM_MARGIN, 2 * _ROOM_MARGIN)

    def commands(self, world: World) -> list[c.Command]:
        input_ = self._input
        if self._paces:
            goes_down = (world.tick + _PACE_TICKS // 2) // _PACE_TICKS % 2 == 0
            input_ = replace(input_, move=(0.0, 1.0 if goes_down else -1.0))
        elif self._by_player and self._ability.kind == "volley":
            input_ = replace(input_, cast=world.tick % _VOLLEY_TICKS == 0)
        return [c.Play(0, input_)]

    def measure(self) -> Iterator[None]:
        world, totals, starts = self.world(), Counter[str](), set[int]()
        trails = Trails()
        while world.tick < self.ticks:
            world.step(self.commands(world))
            _count_events(world, totals)
            if self._shot:
                trails.follow(world)
            if user := (world.players if self._by_player else world.enemies).actors.get(0):
                starts.add(user.ready_at.get(self._id, 0))
            yield
        if self._shot:
            ability = self._ability
            self.paths = trails.paths()[: (ability.count + (ability.meta.copies or 0)) * ability.bursts]
            caster = self._bodies[0 if self._by_player else 1]
            self.view = self.view._replace(camera=framing(self._shot, caster, self.paths, self._bodies))
            self.needs_restart = True
        self.facts = {
            _("Uses in {seconds} s").format(seconds=_ABILITY_SECONDS): str(len(starts - {0})),
            _("Time to react"): _("{seconds:.2f} s").format(seconds=self._ability.windup),
            _("Distance"): _("{distance} px").format(distance=round(self._gap)),
        }
        if self._by_player:
            self.facts[_("Damage dealt")] = figure(round(totals["dealt"]))
            return
        name = _("Damage to one who paces") if self._paces else _("Damage to one who stands still")
        self.facts[name] = figure(round(totals["taken"]))
        if self._ability.reach and self._ability.damage and self._ability.windup < REACTION_TICKS / TICK_RATE:
            words = _("With a wind-up under a quarter of a second, a player gets no fair warning.")
            self.advice.append(words)


class SkirmishPreview(Preview):
    """A bot fights a camp and some hunters. If `plain` is given, that player is measured for comparison."""

    def __init__(
        self,
        content: Content,
        player: c.AddPlayer,
        plain: c.AddPlayer | None = None,
        difficulty: Difficulty | None = None,
    ) -> None:
        (width, height), kinds = _SIZE, content.enemies
        guard = next((id_ for id_, kind in kinds.items() if kind.starting_leash), "")
        hunter, scale = content.rules.battle.overtime_enemy, difficulty or Difficulty()
        # The guard outlasts the fight, so the damage depends on the wand and not on when the fight ends.
        vigour = 1 if any(content.relics[id_].on == "intercept" for id_ in player.relics) else 1000
        self._foes = [
            c.Spawn(guard, (0.68 * width, height / 2), vigour=vigour * scale.health, power=scale.power)
        ]
        script: dict[int, c.Command] = {
            TICK_RATE + 40 * n: c.Spawn(
                hunter, (40, 40 + n % 2 * (height - 80)), vigour=scale.health, power=scale.power
            )
            for n in range(round(_HUNTERS * min(scale.budget, 3)))
        }
        self._player, self._plain = player, plain
        self._pilots = WeakKeyDictionary[World, tuple[Pilot, Input]]()
        view = View(Camera(width / 2, height / 2, width))
        super().__init__(content, self._scene(player), script, view, _SKIRMISH_SECONDS * TICK_RATE, _SIZE)

    def commands(self, world: World) -> list[c.Command]:
        pilot, input_ = self._pilots.get(world) or (Pilot(LocalMatch(world)), Input())
        decides_now = world.tick % REACTION_TICKS == 0
        input_ = pilot.decide(world.snapshot()) if decides_now else replace(input_, dash=False)
        self._pilots[world] = (pilot, input_)
        return [*super().commands(world), c.Play(0, input_)]

    def measure(self) -> Iterator[None]:
        results = []
        for player in filter(None, (self._player, self._plain)):
            world, totals = World(self._content, _SIZE, setup=self._scene(player)), Counter[str]()
            last_spawn = max(self._script, default=0)
            while world.tick < self.ticks and (world.enemies.ids or world.tick < last_spawn):
                world.step(self.commands(world))
                _count_events(world, totals)
                yield
            seconds = world.tick / TICK_RATE
            results.append((totals["relic"], totals["dealt"] / max(seconds, 1), totals["taken"]))
        (relic_triggers, *ours), *plain = results
        if self._player.relics:
            self.facts[_("Times a relic went off")] = str(relic_triggers)
        for place, name in enumerate((_("Damage a second"), _("Damage taken"))):
            words = _("{value} (without: {other})") if plain else "{value}"
            self.facts[name] = words.format(
                value=figure(round(ours[place])), other=figure(round(results[-1][place + 1]))
            )
        self.facts[_("Measured over")] = _("one fight by a bot")

    def _scene(self, player: c.AddPlayer) -> list[c.Command]:
        return [replace(player, at=(0.25 * _SIZE[0], _SIZE[1] / 2)), *self._foes]
