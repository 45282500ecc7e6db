"""A mod's own pictures and sounds. They are found by listing its folders, so no name reaches outside one."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from game import limits
from game.content.jsontext import KeyPath
from game.content.schema.keys import plain_key
from game.errors import Fault, suggestion
from game.i18n import _
from game.storage import shipped

ENDINGS = {"sprites": (".svg", ".png"), "icons": (".svg", ".png"), "sounds": (".wav", ".ogg")}
STAND_IN = "stand_in"
# By table: the key that names a picture, and of which kind.
PICTURE_KEYS = {
    "enemies": ("sprite", "sprites"),
    **dict.fromkeys(("spells", "effects", "relics"), ("glyph", "icons")),
}
_SUGGESTIONS = 12


class MediaFile(NamedTuple):
    path: Path
    stamp: tuple[int, int]  # Changes when the file does.


@dataclass
class Media:
    """A later folder's file takes the place of an earlier one's, and of a shipped one of that name."""

    folders: list[Path] = field(default_factory=list)
    files: dict[tuple[str, str], MediaFile] = field(default_factory=dict)  # By kind and name.
    faults: list[Fault] = field(default_factory=list)  # Files that are left out, and names with no file.
    warnings: list[Fault] = field(default_factory=list)

    @staticmethod
    def of(folders: Iterable[Path]) -> "Media":
        media = Media()
        for folder in folders:
            media.add_folder(folder)
        return media

    def names(self, kind: str) -> list[str]:
        """The mods' own come first."""
        own = [name for each, name in self.files if each == kind]
        return list(dict.fromkeys((*own, *sorted(shipped_names(kind)))))

    def add_folder(self, folder: Path) -> None:
        self.folders.append(folder)
        for kind, inner in media_folders(folder):
            paths, names = _files_in(inner), set[str]()
            if len(paths) > limits.MEDIA_FILES:
                cause = _("holds more than the limit of {most:,} files").format(most=limits.MEDIA_FILES)
                self.faults.append(Fault(str(inner), cause))
            for path in paths[: limits.MEDIA_FILES]:
                self._add_file(folder, kind, path, names)

    def missing(self, tables: Mapping[str, Mapping[str, Any]]) -> Iterator[tuple[str, KeyPath, str]]:
        """The table, the place in it and the cause, for each name of a picture that there is not."""
        known, count = {kind: set(self.names(kind)) for kind in ENDINGS}, 0
        for table, (key, kind) in PICTURE_KEYS.items():
            for id_, entry in tables[table].items():
                if (name := getattr(entry, key, None)) is not None and name not in known[kind]:
                    hint = suggestion(name, known[kind]) if (count := count + 1) <= _SUGGESTIONS else ""
                    if "." in name or "/" in name or "\\" in name:
                        hint = _("; give a file's name with no folder and no ending")
                    words = _('there is no "{name}" in {kind}/, so a stand-in is drawn{hint}')
                    yield table, (id_, key), words.format(name=name, kind=kind, hint=hint)

    def _add_file(self, folder: Path, kind: str, path: Path, names: set[str]) -> None:
        name = plain_key(path.stem)
        if path.suffix.lower() not in ENDINGS[kind]:
            words = _("not read: it should end in {endings}").format(endings=" / ".join(ENDINGS[kind]))
            self.warnings.append(Fault(str(path), words))
        elif not path.resolve().is_relative_to(folder.resolve()):
            self.faults.append(Fault(str(path), _("is a link to a file outside its folder")))
        elif cause := size_fault(path):
            self.faults.append(Fault(str(path), cause))
        elif name in names:
            self.warnings.append(Fault(str(path), _("not read: another file there has the same name")))
        else:
            names.add(name)
            with suppress(OSError):
                facts = path.stat()
                self.files[kind, name] = MediaFile(path, (facts.st_mtime_ns, facts.st_size))
            if kind == "sounds" and name not in shipped_names(kind):
                hint = suggestion(name, shipped_names(kind))
                words = _("is never played: a sound takes the place of the game's own of that name{hint}")
                self.warnings.append(Fault(str(path), words.format(hint=hint)))


@cache
def shipped_names(kind: str) -> frozenset[str]:
    return frozenset(path.stem for path in shipped("assets", kind).iterdir() if path.suffix in ENDINGS[kind])


def media_folders(folder: Path) -> list[tuple[str, Path]]:
    """Each with its kind, in any letter case."""
    with suppress(OSError):
        return [
            (p.name.lower(), p) for p in sorted(folder.iterdir()) if p.name.lower() in ENDINGS and p.is_dir()
        ]
    return []


def size_fault(path: Path) -> str:
    most = limits.MEDIA_BYTES[path.suffix.lower()]
    try:
        size = path.stat().st_size
    except OSError as error:
        return _("cannot be read: {cause}").format(cause=error.strerror)
    return _("is larger than the limit of {most:,} kB").format(most=most >> 10) if size > most else ""


def _files_in(folder: Path) -> list[Path]:
    litter = ("thumbs.db", "desktop.ini")
    with suppress(OSError):
        paths = sorted(path for path in folder.iterdir() if path.is_file())
        return [path for path in paths if not path.name.startswith(".") and path.name.lower() not in litter]
    return []
