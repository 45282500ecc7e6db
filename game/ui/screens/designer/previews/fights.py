"""The previews that need a fight: of an ability, a relic, a start, a difficulty or the rules."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from weakref import WeakKeyDictionary

from game.bots.pilot import REACTION_TICKS, Pilot
from game.content.catalog import Content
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
from game.ui.screens.designer.previews.entries import PICTURE_SHAPE, Preview
from game.view import Camera, Notes, View

_SIZE = (1250.0, 1000.0)
_USER = "its user"
_ABILITY_SECONDS, _SKIRMISH_SECONDS = 8, 25
_UNKILLABLE = 1e9
_HUNTERS = 10


def _count_events(world: World, into: Counter[str]) -> None:
    for event in describe(world.events):
        into[event["type"]] += 1
        if event["type"] in ("hit", "damage", "hurt"):
            into["taken" if event["type"] == "hurt" else "dealt"] += event["damage"]


class AbilityPreview(Preview):
    """An enemy with only this ability attacks a player who stands still. The player uses a "cast" ability."""

    def __init__(self, content: Content, id_: str) -> None:
        self._id, self._ability = id_, (ability := content.abilities[id_])
        self._is_cast = ability.kind == "cast"
        self._gap = min(max(0.8 * (ability.reach or ability.range), 70), 420) if ability.reach else 260
        user = Enemy(
            sprite="guardian", hp=_UNKILLABLE, radius=22, speed=0, abilities=() if self._is_cast else (id_,)
        )
        rules = content.rules
        if self._is_cast:
            rules = rules.model_copy(update={"player": rules.player.model_copy(update={"cast": id_})})
        x, y = (side / 2 for side in _SIZE)
        share = max((ability.above_health + ability.below_health) / 2, 1e-6)  # Health that allows its use.
        setup: list[c.Command] = [
            c.AddPlayer((x - self._gap / 2, y), extra_health=_UNKILLABLE),
            c.Spawn(_USER, (x + self._gap / 2, y), _UNKILLABLE * (1 if ability.below_health == 1 else share)),
        ]
        self._fire = c.Play(0, Input(aim=(x + self._gap / 2, y), cast=self._is_cast or ability.is_reflex))
        reach = self._gap / 2 + (ability.radius if ability.kind == "slam" else 0) + 90
        view = View(Camera(x, y, max(2 * reach * PICTURE_SHAPE, 480)), Notes(scale_bar=True))
        content = replace(content, enemies={**content.enemies, _USER: user}, rules=rules)
        super().__init__(content, setup, {}, view, _ABILITY_SECONDS * TICK_RATE, _SIZE)

    def commands(self, world: World) -> list[c.Command]:
        return [self._fire]

    def measure(self) -> Iterator[None]:
        world, totals, starts = self.world(), Counter[str](), set[int]()
        while world.tick < self.ticks:
            world.step(self.commands(world))
            _count_events(world, totals)
            if user := (world.players if self._is_cast else world.enemies).actors.get(0):
                starts.add(user.ready_at.get(self._id, 0))
            yield
        self.facts = {
            _("Uses in {seconds} s").format(seconds=_ABILITY_SECONDS): str(len(starts - {0})),
            _("Time to react"): _("{seconds:.2f} s").format(seconds=self._ability.windup),
            _("Distance"): _("{distance} px").format(distance=round(self._gap)),
        }
        if self._is_cast:
            self.facts[_("Damage dealt")] = figure(round(totals["dealt"]))
        else:
            self.facts[_("Damage to one who stands still")] = figure(round(totals["taken"]))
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
