"""Reads scenarios and data for `check`, and for everything that runs them. It needs no kernels."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from game.content import limits
from game.content.catalog import FILES, Content, data_files, layered
from game.content.checking import Checker, Report
from game.content.jsontext import JsonText, KeyPath, plain_key
from game.content.schema.keys import Entry
from game.content.schema.scenario import EnemyEntry, PlayerEntry, Scenario, Step
from game.errors import Fault, FileFaultsError
from game.spells.evaluator import WandRefusedError, evaluate


def read_scenario(path: Path, content: Content) -> tuple[Scenario, list[Fault]]:
    """The scenario and any warnings. Raises `FileFaultsError` with everything that is wrong."""
    return _scenario_in(JsonText.read(path), content)


def _scenario_in(text: JsonText, content: Content) -> tuple[Scenario, list[Fault]]:
    checker = Checker(text.fault, Report(list(text.repeats())))
    tidied = checker.tidy(Scenario, text.value)
    scenario = checker.validate(Scenario, tidied)
    checker.resolve(content.tables())
    if scenario or isinstance(tidied, dict):
        _check_scene(scenario or _sound_parts(tidied), content, checker)
    checker.report.raise_faults()
    assert scenario
    return scenario, checker.report.warnings


def _sound_parts(tidied: dict[str, Any]) -> Scenario:
    """The scenario with harmless stand-ins for its faulty entries, so that the rest can be checked."""

    def sound(key: str, stand_in: Entry) -> Iterator[Entry]:
        for item in tidied[key] if isinstance(tidied.get(key), list) else ():
            try:
                yield type(stand_in).model_validate(item)
            except ValidationError:
                yield stand_in

    enemy = EnemyEntry(kind="any", at=(0, 0))
    stand_ins = {"players": PlayerEntry(at=(0, 0)), "enemies": enemy, "script": Step(tick=1, spawn=enemy)}
    parts: dict[str, Any] = {key: tuple(sound(key, stand_in)) for key, stand_in in stand_ins.items()}
    return Scenario.model_construct(
        ticks=limits.SCENARIO_TICKS, arena=str(tidied.get("arena", "void")), **parts
    )


def _check_scene(scenario: Scenario, content: Content, checker: Checker) -> None:
    arena = content.arenas.get(scenario.arena)
    if arena is None and "arena" not in scenario.model_fields_set:
        checker.fault(("arena",), f'there is no "{scenario.arena}" in arenas.json')

    def inside(point: Sequence[float] | None, *place: str | int) -> None:
        if arena and point and not (0 <= point[0] <= arena.width and 0 <= point[1] <= arena.height):
            checker.fault(place, f"lies outside the arena, which is {arena.width:g} × {arena.height:g}")

    def enemy(entry: EnemyEntry, *place: str | int) -> None:
        inside(entry.at, *place, "at")
        inside(entry.home, *place, "home")

    def wand(cards: Sequence[str] | None, *place: str | int) -> None:
        try:
            evaluate([card for card in cards or () if card in content.spells], content)
        except WandRefusedError as refusal:
            checker.fault(place, str(refusal))

    for index, player in enumerate(scenario.players):
        inside(player.at, "players", index, "at")
        wand(player.wand, "players", index, "wand")
    for index, entry in enumerate(scenario.enemies):
        enemy(entry, "enemies", index)
    counts = {"player": len(scenario.players), "enemy": len(scenario.enemies)}
    for index, step in sorted(enumerate(scenario.script), key=lambda pair: pair[1].tick):
        place: KeyPath = ("script", index)
        for who, count in counts.items():
            if (id_ := getattr(step, who)) is not None and id_ >= count:
                checker.fault((*place, who), f"there is no {who} {id_} by tick {step.tick}; ids count from 0")
        if step.wand:
            wand(step.wand, *place, "wand")
        inside(step.home, *place, "home")
        if step.spawn:
            enemy(step.spawn, *place, "spawn")
            counts["enemy"] += 1
        if step.tick > scenario.ticks:
            checker.warn((*place, "tick"), f"comes after the last tick, {scenario.ticks}")


def _kind_by_content(stem: str, value: Any) -> str:
    """A data file's name, or "scenario", for a file such as `spells (2).json`."""
    entries = {plain_key(key): entry for key, entry in value.items()} if isinstance(value, dict) else {}
    named = next((name for name in FILES if name in stem), "")
    keyed_by_id = named or any(isinstance(entry, dict) for entry in entries.values())
    return (
        named or "spells"
        if keyed_by_id and entries.keys().isdisjoint(("ticks", "players", "script"))
        else "scenario"
    )


def check(path: Path | None, folders: Sequence[Path]) -> tuple[str, list[Fault]]:
    """What was found to be sound, and the warnings. Raises `FileFaultsError` with every fault."""
    if path is None or path.is_dir():
        content = layered([*folders, *filter(None, [path])]).finish()
        counts = ", ".join(f"{len(table)} {name}" for name, table in content.tables().items())
        return counts, [*content.warnings, *(_check_scenarios(path / "scenarios", content) if path else ())]
    loader, kind = layered(folders), path.stem.lower()
    if kind in FILES:  # It may refer to entries in the files beside it.
        for name, sibling in data_files(path.parent).items():
            if name != kind:
                loader.add_file(name, sibling)
        loader.add_file(kind, path)
    else:
        text = JsonText.read(path)
        if (kind := _kind_by_content(kind, text.value)) == "scenario":
            content = loader.finish()
            scenario, warnings = _scenario_in(text, content)
            return f"a scenario of {scenario.ticks} ticks", [*content.warnings, *warnings]
        loader.add_text(kind, text)
    content = loader.finish()
    return "rules" if kind == "rules" else f"{len(content.tables()[kind])} {kind} in all", list(
        content.warnings
    )


def _check_scenarios(folder: Path, content: Content) -> list[Fault]:
    report = Report()
    for path in sorted(folder.glob("*.json")):
        try:
            report.warnings += read_scenario(path, content)[1]
        except FileFaultsError as error:
            report.faults += error.faults
    report.raise_faults()
    return report.warnings
