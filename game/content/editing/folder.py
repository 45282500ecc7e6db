"""The data files of one folder, as the designer found them, and saving them back."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from game.content.catalog import FILES
from game.content.editing.patch import patched
from game.content.folders import data_files
from game.content.jsontext import JsonText
from game.errors import FileFaultsError, RunError
from game.i18n import _, ngettext
from game.storage import claim_name, write_atomically

_NEW_FILE = b"{}\n"


class Change(NamedTuple):
    name: str
    path: Path
    text: JsonText
    doubt: str  # What saving would lose, if anything.


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        present = data_files(path) if path.is_dir() else {}
        self._paths = {name: present.get(name, path / f"{name}.json") for name in FILES}
        self._found = {name: JsonText.read(file) for name, file in self._paths.items() if file.exists()}

    def values(self) -> dict[str, dict[str, Any]]:
        return {name: self._found[name].value if name in self._found else {} for name in FILES}

    def is_stale(self) -> bool:
        try:
            on_disk = {name: path.read_bytes() for name, path in self._paths.items() if path.exists()}
        except OSError:
            return True
        return on_disk != {name: text.raw for name, text in self._found.items()}

    def plan(self, values: Mapping[str, dict[str, Any]]) -> list[Change]:
        """What saving would write. Raises `RunError` if a file could not be replaced safely."""
        changes = []
        for name, path in self._paths.items():
            before = self._found.get(name) or JsonText(str(path), _NEW_FILE)
            if (data := patched(before, values[name])) == before.raw:
                continue
            try:
                after, on_disk = JsonText(str(path), data), path.read_bytes() if path.exists() else None
            except (OSError, FileFaultsError) as error:
                raise RunError(_("{path} is left as it is: {cause}").format(path=path, cause=error)) from None
            doubt = ""
            if on_disk is not None and (name not in self._found or on_disk != before.raw):
                doubt = _("{file} changed on disk after it was opened here.").format(file=path.name)
            elif lost := (Counter(before.comments()) - Counter(after.comments())).total():
                doubt = ngettext(
                    "{file} would lose {count} comment.", "{file} would lose {count} comments.", lost
                ).format(file=path.name, count=lost)
            changes.append(Change(name, path, after, doubt))
        return changes

    def write(self, change: Change) -> Path | None:
        """Returns the copy that was kept of the old file, if there was a doubt."""
        copy = None
        if change.doubt and change.path.exists():
            copy = claim_name(self.path, change.path.name, ".bak")
            try:
                write_atomically(copy, change.path.read_bytes())  # As it is now: the question took time.
            except OSError as error:
                raise RunError(
                    _("{path} is left as it is: {cause}").format(path=change.path, cause=error.strerror)
                ) from None
        write_atomically(change.path, change.text.raw)
        self._found[change.name] = change.text
        return copy
