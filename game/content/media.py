"""A mod's pictures, sounds and music. Names are looked up in a listing, so none can lead outside the mod."""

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

ENDINGS = {
    "sprites": (".svg", ".png"),
    "icons": (".svg", ".png"),
    "props": (".svg", ".png"),
    "sounds": (".wav", ".ogg"),
    "music": (".ogg",),
}
STAND_IN = "stand_in"
# For each table: the key that names its picture, and the kind of picture.
PICTURE_KEYS = {
    "enemies": ("sprite", "sprites"),
    **dict.fromkeys(("spells", "effects", "relics"), ("glyph", "icons")),
}
_PROP_KEYS = ("lamp", "centrepiece", "props", "outside_props")  # Of a look.
_MOST_SUGGESTIONS = 12


class MediaFile(NamedTuple):
    path: Path
    stamp: tuple[int, int]  # Changes when the file does.


@dataclass
class Media:
    """The media of all mods. A later folder's file replaces an earlier or shipped file of the same name."""

    folders: list[Path] = field(default_factory=list)
    files: dict[tuple[str, str], MediaFile] = field(default_factory=dict)  # By kind and name.
    faults: list[Fault] = field(default_factory=list)  # Rejected files, and names that have no file.
    warnings: list[Fault] = field(default_factory=list)

    @staticmethod
    def of(folders: Iterable[Path]) -> "Media":
        media = Media()
        for folder in folders:
            media.add_folder(folder)
        return media

    def names(self, kind: str) -> list[str]:
        """Returns every name of this kind: the mods' names first, then the shipped ones."""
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
        """Yields the table, the place and a message for each entry that names a missing picture."""
        known, count = {kind: set(self.names(kind)) for kind in ENDINGS}, 0
        for table, place, kind, name in _named_pictures(tables):
            if name not in known[kind]:
                hint = suggestion(name, known[kind]) if (count := count + 1) <= _MOST_SUGGESTIONS else ""
                if "." in name or "/" in name or "\\" in name:
                    hint = _("; give a file's name with no folder and no ending")
                message = _('there is no "{name}" in {kind}/, so a stand-in is drawn{hint}')
                yield table, place, message.format(name=name, kind=kind, hint=hint)

    def _add_file(self, folder: Path, kind: str, path: Path, names: set[str]) -> None:
        name = plain_key(path.stem)
        if path.suffix.lower() not in ENDINGS[kind]:
            message = _("not read: it should end in {endings}").format(endings=" / ".join(ENDINGS[kind]))
            self.warnings.append(Fault(str(path), message))
        elif not path.resolve().is_relative_to(folder.resolve()):
            self.faults.append(Fault(str(path), _("is a link to a file outside its folder")))
        elif cause := size_fault(path, kind):
            self.faults.append(Fault(str(path), cause))
        elif name in names:
            self.warnings.append(Fault(str(path), _("not read: another file there has the same name")))
        else:
            names.add(name)
            with suppress(OSError):
                stat = path.stat()
                self.files[kind, name] = MediaFile(path, (stat.st_mtime_ns, stat.st_size))
            if kind == "sounds" and name not in shipped_names(kind):
                hint = suggestion(name, shipped_names(kind))
                message = _("is never played: a sound takes the place of the game's own of that name{hint}")
                self.warnings.append(Fault(str(path), message.format(hint=hint)))
            elif kind == "music" and name not in shipped_names(kind):
                message = _("is never played: name it after the piece that it replaces: {names}")
                pieces = ", ".join(sorted(shipped_names(kind)))
                self.warnings.append(Fault(str(path), message.format(names=pieces)))


def _named_pictures(tables: Mapping[str, Mapping[str, Any]]) -> Iterator[tuple[str, KeyPath, str, str]]:
    """Yields the table, the place, the kind and the name of every picture that the data names."""
    for table, (key, kind) in (*PICTURE_KEYS.items(), *(("looks", (key, "props")) for key in _PROP_KEYS)):
        for id_, entry in tables[table].items():
            if isinstance(value := getattr(entry, key, None), tuple):
                yield from ((table, (id_, key, index), kind, name) for index, name in enumerate(value))
            elif value is not None:
                yield table, (id_, key), kind, value


@cache
def shipped_names(kind: str) -> frozenset[str]:
    return frozenset(path.stem for path in shipped("assets", kind).iterdir() if path.suffix in ENDINGS[kind])


def media_folders(folder: Path) -> list[tuple[str, Path]]:
    """Returns the kind and the path of each media folder inside `folder`, ignoring letter case."""
    with suppress(OSError):
        named = ((path.name.lower(), path) for path in sorted(folder.iterdir()))
        return [(kind, path) for kind, path in named if kind in ENDINGS and path.is_dir()]
    return []


def size_fault(path: Path, kind: str = "") -> str:
    most = limits.MUSIC_BYTES if kind == "music" else limits.MEDIA_BYTES[path.suffix.lower()]
    try:
        size = path.stat().st_size
    except OSError as error:
        return _("cannot be read: {cause}").format(cause=error.strerror)
    return _("is larger than the limit of {most:,} kB").format(most=most >> 10) if size > most else ""


def _files_in(folder: Path) -> list[Path]:
    system_files = ("thumbs.db", "desktop.ini")
    with suppress(OSError):
        paths = sorted(path for path in folder.iterdir() if path.is_file() and not path.name.startswith("."))
        return [path for path in paths if path.name.lower() not in system_files]
    return []
