"""Makes and edits scenarios for the designer: from a snapshot, and by recording a player's input."""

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

Written = dict[str, Any]  # A scenario or a part of one, as the JSON data in its file.

SCENE_TICKS = 8 * TICK_RATE
_COMMANDS: dict[str, type[c.Move | c.Dash | c.Cast]] = {"move": c.Move, "dash": c.Dash, "cast": c.Cast}
_INPUT_KEYS = tuple(_COMMANDS)
_RESPONSES = {events.CAST, events.DASH, events.WINDUP, events.NO_MANA, events.SLAM, events.VOLLEY}


def _rounded(at: Iterable[float]) -> list[int]:
    return [round(value) for value in at]


def scene_of(snapshot: Snapshot, content: Content, setting: Scenario) -> Written:
    """Returns the snapshot's players and enemies as a scenario, with the ground and flags of `setting`."""
    players = [
        {"at": _rounded((player["x"], player["y"])), "wand": list(loadout.wand.cards)}
        | {key: True for key in ("invulnerable", "infinite_mana") if getattr(loadout, key)}
        | ({"relics": list(loadout.relics)} if loadout.relics else {})
        for player, loadout in zip(snapshot.players, snapshot.loadouts, strict=True)
    ]
    enemies = []
    for enemy in snapshot.enemies:
        kind = snapshot.scenery.looks[enemy["kind"]].id
        entry: Written = {"kind": kind, "at": _rounded((enemy["x"], enemy["y"]))}
        if enemy["hp"] != content.enemies[kind].hp:
            entry["hp"] = max(round(float(enemy["hp"]), 1), 0.1)
        if enemy["leash"]:
            entry["home"] = _rounded((enemy["home_x"], enemy["home_y"]))
        if content.enemies[kind].passive and (enemy["vx"] or enemy["vy"]):
            entry["velocity"] = _rounded((enemy["vx"], enemy["vy"]))
        enemies.append(entry)
    ground = setting.model_dump(
        mode="json", include={"look", "walls", "flags"}, exclude_defaults=True, warnings=False
    )
    return {"ticks": SCENE_TICKS, "arena": setting.arena, **ground, "players": players, "enemies": enemies}


def _is_input_of(step: Step, player: int) -> bool:
    return step.player == player and any(getattr(step, key) is not None for key in _INPUT_KEYS)


def _without_input(scene: Scenario, written: Written, player: int) -> list[Written]:
    """Returns the script without that player's moves, casts and dashes. A step's other keys stay."""
    script = []
    for step, text in zip(scene.script, value_at(written, ("script",)) or (), strict=True):
        if _is_input_of(step, player):
            for key in _INPUT_KEYS:
                text = with_value(text, (key,), ABSENT)
            if {name for name, value in step if value is not None} <= {"tick", "player", *_INPUT_KEYS}:
                continue
        script.append(text)
    return script


def without_actor(scene: Scenario, written: Written, table: str, number: int) -> Written:
    """Removes a player or an enemy and its steps, and lowers the later ids by one."""
    who = {"players": "player", "enemies": "enemy"}[table]

    def renumbered(text: Written, key: str, id_: int | None) -> Written:
        if id_ is None or id_ < number:
            return text
        moved: Written = with_value(text, (key,), ABSENT if id_ == number else id_ - 1)
        return moved

    script = []
    for step, text in zip(scene.script, value_at(written, ("script",)) or (), strict=True):
        if step.spawn and who == "enemy":
            spawn = renumbered(value_at(text, ("spawn",)), "follows", step.spawn.follows)
            text = with_value(text, ("spawn",), spawn)
        if getattr(step, who) != number:
            script.append(renumbered(text, who, getattr(step, who)))
        elif step.spawn:  # The spawn stays, or every later id would change.
            script.append({"tick": step.tick, "spawn": value_at(text, ("spawn",))})
    for index, enemy in enumerate(scene.enemies if who == "enemy" else ()):
        place = ("enemies", index)
        written = with_value(written, place, renumbered(value_at(written, place), "follows", enemy.follows))
    changed: Written = with_value(with_value(written, (table, number), ABSENT), ("script",), script or ABSENT)
    return changed


class InputRecorder:
    """Records one player's input as script steps, while the rest of the scenario plays.

    The input is rounded to steps before the world gets it, so the script replays exactly what happened.
    """

    def __init__(self, scene: Scenario, written: Written, player: int, content: Content) -> None:
        self._player, self._others = player, _without_input(scene, written, player)
        kept = tuple(
            step.model_copy(update=dict.fromkeys(_INPUT_KEYS)) if _is_input_of(step, player) else step
            for step in scene.script
        )
        self._runner = ScenarioRunner(scene.model_copy(update={"script": kept}), content)
        self.world = self._runner.world
        self.input = Input()
        self._steps: list[Written] = []
        self._move, self._pressed = [0, 0], dict[str, list[int]]()

    def next_commands(self) -> list[c.Command]:
        given, (x, y), pressed = self.input, self.world.players.position(self._player), dict[str, list[int]]()
        aim = given.aim or (x + 1, y)
        if (move := _rounded(given.move)) != self._move:
            pressed["move"] = self._move = move
        if given.dash:
            pressed["dash"] = (
                move if any(move) else _rounded(100 * part for part in unit(aim[0] - x, aim[1] - y))
            )
        if given.cast:
            pressed["cast"] = _rounded(aim)
        self._pressed = pressed
        own = (_COMMANDS[key](self._player, (dx, dy)) for key, (dx, dy) in pressed.items())
        return [*self._runner.next_commands(), *own]

    def after_tick(self) -> None:
        """Records the tick's input. A press that had no effect, as during a cooldown, is left out."""
        own = set(self.world.events["type"][self.world.events["player"] == self._player].tolist())
        had_effect = bool(own & _RESPONSES)
        if step := {key: at for key, at in self._pressed.items() if key == "move" or had_effect}:
            self._steps.append({"tick": self.world.tick, "player": self._player, **step})

    def script(self) -> list[Written]:
        """Returns the whole script. If the recording stopped early, a last step stops the player."""
        is_walking = any(self._move) and self.world.tick < self._runner.scenario.ticks
        stop = [{"tick": self.world.tick + 1, "player": self._player, "move": [0, 0]}] * is_walking
        return sorted((*self._others, *self._steps, *stop), key=lambda step: float(value_at(step, ("tick",))))
