"""The `check` command, which validates files and lists those that it read. It runs no kernels."""

import os
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

from game.cli.inputs import read_content, warn
from game.content.catalog import FILES, TABLES, Content, Loader, load_content, loader_for
from game.content.changes import parse_settings
from game.content.folders import SCENARIO, Survey, data_files, holds_expectations, json_files_under, kind_of
from game.content.jsontext import JsonText
from game.content.media import Media
from game.content.schema.scenario import Scenario
from game.errors import BadInputError, Fault, FileFaultsError, printable
from game.scenario.checks import read_scenarios
from game.storage import shipped

_MOST_UNREAD_LISTED = 40
_MEDIA = {"sprites": "a sprite", "icons": "an icon", "props": "a prop", "sounds": "a sound", "music": "music"}


def check(args: Namespace) -> None:
    file = args.path if args.path and not args.path.is_dir() else None
    if file and file.stem.lower() not in FILES and holds_expectations(file):
        _check_expectations(file, read_content(args))
        return
    folders = [*args.data, *([args.path] if args.path and not file else [])]
    loader = loader_for(folders, parse_settings(args.set))
    asked = {folder.resolve() for folder in folders} or (set() if file else {shipped("data").resolve()})
    surveys = {folder: found for folder, found in loader.surveys.items() if folder.resolve() in asked}
    kind, beside = _add_file(loader, file) if file else ("", [])

    paths = [path for found in surveys.values() for path in found.scenarios]
    if file and kind == SCENARIO:
        paths = [*(path for path in paths if path.resolve() != file.resolve()), file]
    scenarios = read_scenarios(paths, _valid_content(loader), loader.tables, loader.report)
    loader.report.faults += [*loader.media.faults, *_media_faults(loader.media)]
    loader.report.raise_faults()

    warn(loader.report.warnings, len(loader.report.warnings))
    read = {path: _describe_changes(changes) for path, changes in loader.changes.items()}
    read |= {path.resolve(): _describe_scenario(scenario) for path, scenario in scenarios.items()}
    read |= {file.path.resolve(): _MEDIA[kind] for (kind, _name), file in loader.media.files.items()}
    lines: list[str] = []
    for folder, found in surveys.items():
        name = str(folder) if folders else "the shipped data"
        lines += _describe_folder(name, folder, found, read, loader.media)
    if file:
        lines.append(f"{file}: ok ({'' if kind == SCENARIO else f'as {kind}: '}{read[file.resolve()]})")
        lines += [f"  {path.name}, beside it: {read[path.resolve()]}" for path in beside]
    print("\n".join(map(printable, lines)))


def _check_expectations(file: Path, content: Content) -> None:
    from game.experiments.expect.reading import read_expectations

    expectations, warnings = read_expectations(file, content)
    warn(warnings, len(warnings))
    slow = sum(each.slow for each in expectations)
    print(printable(f"{file}: ok (as expectations: {len(expectations) - slow} quick, {slow} slow)"))


def _media_faults(media: Media) -> Iterator[Fault]:
    """Loads each sound and picture as the game would, and yields a fault for each that fails."""
    if not media.files:
        return
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    from game.audio.files import check_music, read_sound
    from game.gfx import art

    for (kind, _name), (path, _stamp) in media.files.items():
        try:
            if kind == "sounds":
                read_sound(path)
            elif kind == "music":
                check_music(path)
            else:
                art.check_picture(path)
        except BadInputError as error:
            yield Fault(str(path), str(error))


def _add_file(loader: Loader, path: Path) -> tuple[str, list[Path]]:
    """Loads a file, and the data files beside it that it may refer to. Returns its kind and their paths."""
    kind = path.stem.lower()
    if kind not in FILES:
        value = JsonText.read(path).value
        kind = kind_of(path.name, value)
        if not kind and isinstance(value, dict) and any(isinstance(item, dict) for item in value.values()):
            raise FileFaultsError(Fault(str(path), "its keys are those of no data file, and of no scenario"))
        if kind in ("", SCENARIO):
            return SCENARIO, []
    if path.name.lower() != f"{kind}.json":
        cause = f'checked as {kind}; the game reads it only under the name "{kind}.json"'
        loader.report.warnings.insert(0, Fault(str(path), cause))
    loaded = {each.resolve() for found in loader.surveys.values() for each in found.data.values()}
    beside = {
        name: each
        for name, each in data_files(path.parent).items()
        if name != kind and each.resolve() not in loaded
    }
    for name, each in beside.items():
        loader.add_file(name, each)
    if path.resolve() not in loaded:
        loader.add_file(kind, path)
    return kind, list(beside.values())


def _valid_content(loader: Loader) -> Content:
    """Returns the entries that are valid, for checking scenarios. Any faults stay in the loader's report."""
    try:
        return loader.finish()
    except FileFaultsError:
        tables = {
            name: {id_: entry for id_, entry in loader.tables.get(name, {}).items() if entry}
            for name in TABLES
        }
        return Content(**tables, rules=load_content().rules, warnings=(), media=loader.media)


def _describe_changes(changes: Counter[str]) -> str:
    return ", ".join(f"{count} {change}" for change, count in changes.items()) or "no entries"


def _describe_scenario(scenario: Scenario) -> str:
    return f"a scenario of {scenario.ticks} ticks"


def _describe_folder(
    name: str, folder: Path, found: Survey, read: Mapping[Path, str], media: Media
) -> Iterator[str]:
    own = [path for path, _stamp in media.files.values() if path.parent.parent == folder]
    files = [*found.data.values(), *found.scenarios, *own]
    count = f"{len(files)} file{'s' * (len(files) != 1)} read"
    if found.data or own:
        yield f"{name}: ok ({count})"
    else:
        yield f"{name}: no data file ({f'{count}, with no fault' if files else 'nothing read'})"
    for path in files:
        yield f"  {path.relative_to(folder)}: {read[path.resolve()]}"
    unread = [
        str(path.relative_to(folder))
        for path in json_files_under(folder)
        if path.resolve() not in read and not holds_expectations(path)
    ]
    if unread:
        more = f" and {len(unread) - _MOST_UNREAD_LISTED} more" if len(unread) > _MOST_UNREAD_LISTED else ""
        yield f"  not read: {', '.join(unread[:_MOST_UNREAD_LISTED])}{more}"
