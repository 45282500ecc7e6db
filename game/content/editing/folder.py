"""Reads the data files and scenes of the folder that the designer edits, and saves them back."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from game.content.catalog import FILES
from game.content.editing.patch import patched
from game.content.folders import data_files, survey
from game.content.jsontext import JsonText
from game.errors import FileFaultsError, RunError
from game.i18n import _, ngettext
from game.storage import claim_name, retry_if_held, write_atomically, write_failure

SCENES = "scenes"  # A table name, like the names of the data files. Each of its entries is a separate file.
_NEW_FILE = b"{}\n"
_BAD_FILE_NAME = re.compile(
    r'[\\/:*?"<>|]|^[.]|[. ]$|^(con|prn|aux|nul|com[0-9]|lpt[0-9])([.]|$)', re.IGNORECASE
)
_Key = tuple[str, str]  # (name, "") for a data file, or (SCENES, id) for a scene.


class Change(NamedTuple):
    key: _Key
    path: Path
    text: JsonText | None  # None deletes a scene's file.
    warning: str  # A warning about what saving would lose, or "".


def _left_unchanged(path: Path, cause: object) -> RunError:
    return RunError(_("{path} is left as it is: {cause}").format(path=path, cause=cause))


class DataFolder:
    def __init__(self, path: Path, is_scene: Callable[[Any], bool] | None = None) -> None:
        """Skips any scenario that cannot be read or that `is_scene` rejects. Such a file is never changed."""
        self.path = path
        present = data_files(path) if path.is_dir() else {}
        self._paths = {(name, ""): present.get(name, path / f"{name}.json") for name in FILES}
        self._texts = {key: JsonText.read(file) for key, file in self._paths.items() if file.exists()}
        self._scenarios = self._list_scenarios() if is_scene else []
        named = (inner for inner in path.glob("*") if inner.name.lower() == "scenarios")
        self._scenes_folder = next(named, path / "scenarios")
        for file in self._scenarios:
            with suppress(FileFaultsError):
                text, key = JsonText.read(file), (SCENES, file.stem)
                if key in self._paths:
                    key = (SCENES, file.relative_to(path).with_suffix("").as_posix())
                if is_scene and is_scene(text.value):
                    self._paths[key], self._texts[key] = file, text

    def values(self) -> dict[str, dict[str, Any]]:
        files: dict[str, dict[str, Any]] = {name: {} for name in FILES}
        files |= {name: text.value for (name, _id), text in self._texts.items() if name != SCENES}
        scenes = {id_: text.value for (name, id_), text in self._texts.items() if name == SCENES}
        return files | {SCENES: scenes}

    def scene_name_problem(self, id_: str) -> str:
        if _BAD_FILE_NAME.search(id_):
            return _("a scene is saved under its id, so that must do as a file's name on any system")
        unread = (file for file in self._scenarios if file not in self._paths.values())
        if any(file.stem.casefold() == id_.casefold() for file in unread):
            return _("a scenario of that name is in the folder, but has faults; the check command lists them")
        return ""

    def is_stale(self) -> bool:
        try:
            on_disk = {key: path.read_bytes() for key, path in self._paths.items() if path.exists()}
            new_scenes = set(self._list_scenarios()) - {*self._scenarios, *self._paths.values()}
        except (OSError, FileFaultsError):
            return True
        return bool(new_scenes) or on_disk != {key: text.raw for key, text in self._texts.items()}

    def plan(self, values: Mapping[str, dict[str, Any]]) -> list[Change]:
        """Returns the changes that saving would make. Raises `RunError` if a file is unsafe to replace."""
        scenes = values[SCENES]
        gone = [key for key in self._texts if key[0] == SCENES and key[1] not in scenes]
        changes = [Change(key, self._paths[key], None, "") for key in gone]
        wanted = {(name, ""): values[name] for name in FILES}
        wanted |= {(SCENES, id_): scene for id_, scene in scenes.items()}
        return changes + [change for key, value in wanted.items() if (change := self._change(key, value))]

    def write(self, change: Change) -> Path | None:
        """Applies one change. If it has a warning or is a deletion, makes a backup and returns its path."""
        backup = None
        if (change.warning or change.text is None) and change.path.exists():
            backup = claim_name(change.path.parent, change.path.name, ".bak")
            try:
                write_atomically(backup, change.path.read_bytes())  # Read again: it may have changed.
            except OSError as error:
                raise _left_unchanged(change.path, error.strerror) from None
        if change.text is None:
            try:
                retry_if_held(lambda: change.path.unlink(missing_ok=True))
            except OSError as error:
                raise write_failure(change.path, error) from None
            del self._texts[change.key]
        else:
            write_atomically(change.path, change.text.raw)
            self._paths[change.key], self._texts[change.key] = change.path, change.text
        return backup

    def _list_scenarios(self) -> list[Path]:
        return survey(self.path).scenarios if self.path.is_dir() else []

    def _change(self, key: _Key, value: dict[str, Any]) -> Change | None:
        path = self._paths.get(key) or self._scenes_folder / f"{key[1]}.json"
        before = self._texts.get(key) or JsonText(str(path), _NEW_FILE)
        if (data := patched(before, value)) == before.raw:
            return None
        try:
            after, on_disk = JsonText(str(path), data), path.read_bytes() if path.exists() else None
        except (OSError, FileFaultsError) as error:
            raise _left_unchanged(path, error) from None
        warning = ""
        if on_disk is not None and (key not in self._texts or on_disk != before.raw):
            warning = _("{file} changed on disk after it was opened here.").format(file=path.name)
        elif lost := (Counter(before.comments()) - Counter(after.comments())).total():
            warning = ngettext(
                "{file} would lose {count} comment.", "{file} would lose {count} comments.", lost
            ).format(file=path.name, count=lost)
        return Change(key, path, after, warning)
