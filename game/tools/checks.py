"""Reads scenarios and data for `check`, and for everything that runs them. It needs no kernels."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from game.content.checking import Checker, Report
from game.content.jsontext import JsonText, Place
from game.content.library import FILES, Content, layered
from game.content.schema.keys import keys_of
from game.content.schema.scenario import EnemyEntry, Scenario
from game.errors import Fault, FileFaultsError
from game.spells.evaluator import WandRefusedError, evaluate


def read_scenario(path: Path, content: Content) -> tuple[Scenario, list[Fault]]:
    """The scenario and any warnings. Raises `FileFaultsError` with everything that is wrong."""
    text = JsonText.read(path)
    checker = Checker(text.fault, Report(list(text.repeats())))
    _refuse_if_huge(text)
    scenario = checker.build(Scenario, text.value)
    checker.resolve(content.tables())
    if scenario:
        _check_scene(scenario, content, checker)
    checker.report.raise_faults()
    assert scenario
    return scenario, checker.report.warnings


def _refuse_if_huge(text: JsonText) -> None:
    """Before the entries are read one by one, so that the refusal is quick."""
    for name, value in text.value.items() if isinstance(text.value, dict) else ():
        info = keys_of(Scenario).get(name)
        if info and info.most and isinstance(value, list) and len(value) > info.most:
            raise FileFaultsError(Fault(text.name, f"has more than the limit of {info.most:,} items", name))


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
        place: Place = ("script", index)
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


def _kind_of_file(path: Path) -> str:
    """A data file's name, or "scenario". A copy such as `spells (2).json` is known by what it holds."""
    if (stem := path.stem.lower()) in FILES:
        return stem
    value: Any = JsonText.read(path).value
    entries = [v for k, v in value.items() if k != "$schema"] if isinstance(value, dict) else []
    if entries and all(entry is None or isinstance(entry, dict) for entry in entries):
        return next((name for name in FILES if name in stem), "spells")
    return "scenario"


def check(path: Path | None, folders: Sequence[Path]) -> tuple[str, list[Fault]]:
    """What was found to be sound, and the warnings. Raises `FileFaultsError` with every fault."""
    if path is None or path.is_dir():
        content = layered([*folders, *filter(None, [path])]).finish()
        counts = ", ".join(f"{len(table)} {name}" for name, table in content.tables().items())
        return counts, [*content.warnings, *(_check_scenarios(path / "scenarios", content) if path else ())]
    loader, kind = layered(folders), _kind_of_file(path)
    if kind == "scenario":
        content = loader.finish()
        scenario, warnings = read_scenario(path, content)
        return f"a scenario of {scenario.ticks} ticks", [*content.warnings, *warnings]
    if path.stem.lower() in FILES:  # It may refer to entries in the files beside it.
        for sibling in (name for name in FILES if name != kind and (path.parent / f"{name}.json").is_file()):
            loader.add_file(sibling, path.parent / f"{sibling}.json")
    loader.add_file(kind, path)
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
