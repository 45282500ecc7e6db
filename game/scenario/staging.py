"""Making scenarios without typing them: from what is on screen, and by acting a part."""

from collections.abc import Iterable
from typing import Any

from game.content.catalog import Content
from game.content.editing.values import ABSENT, value_at, with_value
from game.content.schema.scenario import Scenario, Step
from game.scenario.runner import ScenarioRunner
from game.sim.core import events
from game.sim.core.maths import TICK_RATE, unit
from game.sim.io import commands as c
from game.sim.io.input import Input
from game.sim.io.snapshot import Snapshot

Written = dict[str, Any]  # As it stands in a file.

SCENE_TICKS = 8 * TICK_RATE
_COMMANDS: dict[str, type[c.Move | c.Dash | c.Cast]] = {"move": c.Move, "dash": c.Dash, "cast": c.Cast}
_ACTED = tuple(_COMMANDS)


def whole(at: Iterable[float]) -> list[int]:
    return [round(value) for value in at]


def scene_of(snapshot: Snapshot, content: Content, setting: Scenario) -> Written:
    """The bodies as they stand, with the ground and flags of `setting`. Bolts and effects are not kept."""
    players = [
        {"at": whole((player["x"], player["y"])), "wand": list(loadout.wand.cards)}
        | {key: True for key in ("invulnerable", "infinite_mana") if getattr(loadout, key)}
        | ({"relics": list(loadout.relics)} if loadout.relics else {})
        for player, loadout in zip(snapshot.players, snapshot.loadouts, strict=True)
    ]
    enemies = []
    for enemy in snapshot.enemies:
        kind = snapshot.scenery.looks[enemy["kind"]].id
        entry: Written = {"kind": kind, "at": whole((enemy["x"], enemy["y"]))}
        if enemy["hp"] != content.enemies[kind].hp:
            entry["hp"] = max(round(float(enemy["hp"]), 1), 0.1)
        if enemy["leash"]:
            entry["home"] = whole((enemy["home_x"], enemy["home_y"]))
        if content.enemies[kind].passive and (enemy["vx"] or enemy["vy"]):
            entry["velocity"] = whole((enemy["vx"], enemy["vy"]))
        enemies.append(entry)
    ground = setting.model_dump(
        mode="json", include={"walls", "flags"}, exclude_defaults=True, warnings=False
    )
    return {"ticks": SCENE_TICKS, "arena": setting.arena, **ground, "players": players, "enemies": enemies}


def _is_acted(step: Step, player: int) -> bool:
    return step.player == player and any(getattr(step, order) is not None for order in _ACTED)


def without_part(scene: Scenario, written: Written, player: int) -> list[Written]:
    """The script but for that player's moves, casts and dashes. What else a step does stays."""
    script = []
    for step, text in zip(scene.script, value_at(written, ("script",)) or (), strict=True):
        if _is_acted(step, player):
            for order in _ACTED:
                text = with_value(text, (order,), ABSENT)
            if {name for name, value in step if value is not None} <= {"tick", "player", *_ACTED}:
                continue
        script.append(text)
    return script


def without_body(scene: Scenario, written: Written, table: str, number: int) -> Written:
    """A player or an enemy goes with its steps, and the ids after it move down."""
    who = {"players": "player", "enemies": "enemy"}[table]

    def renumbered(text: Written, key: str, id_: int | None) -> Written:
        if id_ is None or id_ < number:
            return text
        moved: Written = with_value(text, (key,), ABSENT if id_ == number else id_ - 1)
        return moved

    script = []
    for step, text in zip(scene.script, value_at(written, ("script",)) or (), strict=True):
        if step.spawn and who == "enemy":
            text = with_value(
                text, ("spawn",), renumbered(value_at(text, ("spawn",)), "follows", step.spawn.follows)
            )
        if getattr(step, who) != number:
            script.append(renumbered(text, who, getattr(step, who)))
        elif step.spawn:  # Or every later id would change.
            script.append({"tick": step.tick, "spawn": value_at(text, ("spawn",))})
    for index, enemy in enumerate(scene.enemies if who == "enemy" else ()):
        place = ("enemies", index)
        written = with_value(written, place, renumbered(value_at(written, place), "follows", enemy.follows))
    changed: Written = with_value(with_value(written, (table, number), ABSENT), ("script",), script or ABSENT)
    return changed


class Part:
    """One player's part, acted while the rest of a scene replays.

    The input is turned into steps before it is obeyed, so the scene replays just as it was acted.
    """

    def __init__(self, scene: Scenario, written: Written, player: int, content: Content) -> None:
        self._player, self._others = player, without_part(scene, written, player)
        kept = tuple(
            step.model_copy(update=dict.fromkeys(_ACTED)) if _is_acted(step, player) else step
            for step in scene.script
        )
        self._runner = ScenarioRunner(scene.model_copy(update={"script": kept}), content)
        self.world = self._runner.world
        self.input = Input()
        self._steps: list[Written] = []
        self._move, self._tried = [0, 0], dict[str, list[int]]()

    def next_commands(self) -> list[c.Command]:
        given, (x, y), tried = self.input, self.world.players.position(self._player), dict[str, list[int]]()
        aim = given.aim or (x + 1, y)
        if (move := whole(given.move)) != self._move:
            tried["move"] = self._move = move
        if given.dash:
            tried["dash"] = move if any(move) else whole(100 * part for part in unit(aim[0] - x, aim[1] - y))
        if given.cast:
            tried["cast"] = whole(aim)
        self._tried = tried
        own = (_COMMANDS[order](self._player, (dx, dy)) for order, (dx, dy) in tried.items())
        return [*self._runner.next_commands(), *own]

    def after_tick(self) -> None:
        """A press that came to nothing, as in a cooldown, is left out of the script."""
        own = set(self.world.events["type"][self.world.events["player"] == self._player].tolist())
        answered = bool(
            own & {events.CAST, events.DASH, events.WINDUP, events.NO_MANA, events.SLAM, events.VOLLEY}
        )
        if step := {order: at for order, at in self._tried.items() if order == "move" or answered}:
            self._steps.append({"tick": self.world.tick, "player": self._player, **step})

    def script(self) -> list[Written]:
        """The scene's whole script. A part that was cut short ends standing still."""
        is_walking = any(self._move) and self.world.tick < self._runner.scenario.ticks
        stop = [{"tick": self.world.tick + 1, "player": self._player, "move": [0, 0]}] * is_walking
        return sorted((*self._others, *self._steps, *stop), key=lambda step: float(value_at(step, ("tick",))))
