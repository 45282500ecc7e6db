"""Reads and checks scenarios. It imports no kernels, so the `check` command starts quickly."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from game import limits
from game.content.catalog import Content
from game.content.checking import Checker, Reference, Report
from game.content.jsontext import JsonText, KeyPath, describe_place
from game.content.schema.keys import Entry, keys_of
from game.content.schema.scenario import EnemyEntry, PlayerEntry, Scenario, Step
from game.content.warnings import Warnings, in_a_wall, outside, walls_outside
from game.errors import Fault, FileFaultsError
from game.spells.evaluator import WandRefusedError, evaluate

Tables = Mapping[str, Mapping[str, object]]


def read_scenario(path: Path, content: Content) -> tuple[Scenario, list[Fault]]:
    """Returns the scenario and its warnings. Raises `FileFaultsError` with every fault in the file."""
    report = Report()
    scenario = read_scenarios([path], content, content.tables(), report).get(path)
    report.raise_faults()
    assert scenario
    return scenario, report.warnings


def check_scenario(value: Any, content: Content, name: str = "the scenario") -> tuple[Scenario, list[Fault]]:
    """Does what `read_scenario` does, for a scenario given as plain data."""
    checker = Checker(lambda place, cause: Fault(name, cause, describe_place(place)), Report())
    scenario = _scenario_in(value, content, content.tables(), checker)
    checker.report.raise_faults()
    assert scenario
    return scenario, checker.report.warnings


def read_scenarios(
    paths: Iterable[Path], content: Content, known: Tables, report: Report
) -> dict[Path, Scenario]:
    """Returns the valid scenarios. `known` holds the ids that they may use, even ids of faulty entries."""
    valid = {}
    for path in paths:
        try:
            text = JsonText.read(path)
        except FileFaultsError as error:
            report.faults += error.faults
            continue
        checker = Checker(text.fault, Report(list(text.repeats()), report.warnings))
        if scenario := _scenario_in(text.value, content, known, checker):
            valid[path] = scenario
        report.faults += checker.report.faults
    return valid


def _scenario_in(value: Any, content: Content, known: Tables, checker: Checker) -> Scenario | None:
    tidied = checker.tidy(Scenario, value)
    scenario = checker.validate(Scenario, tidied)
    if not isinstance(tidied, dict):
        return None
    if "arena" not in tidied:
        checker.references.append(Reference(("arena",), "arenas", keys_of(Scenario)["arena"].default))
    checker.resolve(known)
    scene = scenario or _valid_parts(tidied)
    _check_places_and_wands(scene, content, checker)
    _check_ids(scene, tidied, checker)
    if ("enemies",) not in checker.overlong:
        _check_escorts(scene, checker)
    if scenario is None or checker.report.faults:
        return None
    goal, players = scenario.goal, scenario.players
    if goal and goal.wand and players and sorted(goal.wand) != sorted(_cards_of(players[0], content)):
        checker.warn(
            ("goal", "wand"), "should hold the same cards as the wand of player 0, who only moves them"
        )
    for place, cause in _warnings_in(scenario, content):
        checker.warn(place, cause)
    return scenario


def _cards_of(player: PlayerEntry, content: Content) -> Sequence[str]:
    return content.rules.wand.cards if player.wand is None else player.wand


def _valid_parts(tidied: dict[str, Any]) -> Scenario:
    """Replaces each faulty entry with a harmless placeholder, so that the rest can still be checked."""

    def valid(key: str, placeholder: Entry) -> Iterator[Entry]:
        for item in tidied[key] if isinstance(tidied.get(key), list) else ():
            try:
                yield type(placeholder).model_validate(item)
            except ValidationError:
                yield placeholder

    enemy = EnemyEntry(kind="any", at=(0, 0))
    placeholders = {"players": PlayerEntry(at=(0, 0)), "enemies": enemy, "script": Step(tick=1, spawn=enemy)}
    parts: dict[str, Any] = {key: tuple(valid(key, placeholder)) for key, placeholder in placeholders.items()}
    return Scenario.model_construct(
        ticks=limits.SCENARIO_TICKS, arena=str(tidied.get("arena", "void")), **parts
    )


def _enemies(scenario: Scenario) -> Iterator[tuple[KeyPath, EnemyEntry]]:
    for index, entry in enumerate(scenario.enemies):
        yield ("enemies", index), entry
    for index, step in enumerate(scenario.script):
        if step.spawn:
            yield ("script", index, "spawn"), step.spawn


def _points(scenario: Scenario) -> Iterator[tuple[KeyPath, Sequence[float]]]:
    """Yields every position at which the scenario places a player, an enemy, a home or a flag."""
    for index, player in enumerate(scenario.players):
        yield ("players", index, "at"), player.at
    for place, entry in _enemies(scenario):
        yield (*place, "at"), entry.at
        if entry.home:
            yield (*place, "home"), entry.home
    for index, flag in enumerate(scenario.flags):
        yield ("flags", index, "at"), flag.at
    for index, step in enumerate(scenario.script):
        if step.home:
            yield ("script", index, "home"), step.home


def _check_places_and_wands(scenario: Scenario, content: Content, checker: Checker) -> None:
    if arena := content.arenas.get(scenario.arena):
        for place, point in _points(scenario):
            if cause := outside(point, arena):
                checker.fault(place, cause)
    wands = [(("players", index, "wand"), player.wand) for index, player in enumerate(scenario.players)]
    wands += [(("script", index, "wand"), step.wand) for index, step in enumerate(scenario.script)]
    for place, cards in wands:
        if cards and all(card in content.spells for card in cards):
            try:
                evaluate(cards, content)
            except WandRefusedError as refusal:
                checker.fault(place, str(refusal))


def _check_ids(scenario: Scenario, tidied: dict[str, Any], checker: Checker) -> None:
    """Checks the ids that the script uses. A list that was refused has no known length, so it is skipped."""
    for who, key in (("player", "players"), ("enemy", "enemies")):
        if (key,) in checker.overlong or not isinstance(tidied.get(key, []), list):
            continue
        count = len(getattr(scenario, key))
        for index, step in sorted(enumerate(scenario.script), key=lambda pair: pair[1].tick):
            if (id_ := getattr(step, who)) is not None and id_ >= count:
                cause = f"there is no {who} {id_} by tick {step.tick}; ids count from 0"
                checker.fault(("script", index, who), cause)
            if step.spawn and who == "enemy":
                count += 1


def _check_escorts(scenario: Scenario, checker: Checker) -> None:
    """An enemy of the opening scene may follow any other of them. A later one may follow any earlier one."""
    opening = len(scenario.enemies)
    spawns = sorted(enumerate(scenario.script), key=lambda pair: pair[1].tick)
    entries: list[tuple[KeyPath, EnemyEntry]] = [(("enemies", n), e) for n, e in enumerate(scenario.enemies)]
    entries += [(("script", index, "spawn"), step.spawn) for index, step in spawns if step.spawn]
    for id_, (place, entry) in enumerate(entries):
        if entry.follows == id_:
            checker.fault((*place, "follows"), f"is its own id, {id_}; ids count from 0")
        elif entry.follows is not None and entry.follows >= max(id_, opening):
            checker.fault((*place, "follows"), f"there is no enemy {entry.follows} by then; ids count from 0")


def _warnings_in(scenario: Scenario, content: Content) -> Warnings:
    if arena := content.arenas.get(scenario.arena):
        walls = (*arena.walls, *scenario.walls)
        for place, point in _points(scenario):
            if cause := in_a_wall(point, walls):
                yield place, cause
        yield from walls_outside(scenario.walls, arena)
    for place, entry in _enemies(scenario):
        if any(entry.velocity) and (kind := content.enemies.get(entry.kind)) and not kind.passive:
            yield (*place, "velocity"), f'moves only a passive enemy, and "{entry.kind}" is not one'
        if (
            entry.follows is not None
            and (kind := content.enemies.get(entry.kind))
            and not kind.starting_leash
        ):
            yield (*place, "follows"), f'moves only a leashed enemy\'s home, and "{entry.kind}" has no leash'
    for index, step in enumerate(scenario.script):
        if step.tick > scenario.ticks:
            yield ("script", index, "tick"), f"comes after the last tick, {scenario.ticks}"
