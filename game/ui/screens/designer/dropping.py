"""A file that is dropped on the designer."""

from pathlib import Path

import pygame

from game.audio.files import read_sound
from game.content.editing.adding import add_media
from game.content.editing.document import Document
from game.content.media import ENDINGS, PICTURE_KEYS, Media, shipped_names, size_fault
from game.content.schema.keys import plain_key
from game.errors import BadInputError, RunError
from game.gfx import art
from game.i18n import _
from game.ui.services.services import Services


def take_dropped(services: Services, document: Document, table: str, id_: str, path: Path) -> None:
    """A picture becomes the open entry's own, if it is of a kind that has one."""
    key, kind = PICTURE_KEYS.get(table, ("", "sprites"))
    kind = "sounds" if path.suffix.lower() in ENDINGS["sounds"] else kind
    try:
        _check(path, kind)
        name = add_media(path, document.folder.path, kind, Media.of(document.folders))
    except (BadInputError, RunError, OSError, pygame.error) as error:
        services.notices.refuse(f"{path.name}: {error}")
        return
    services.use_media(Media.of(document.folders))
    if key and id_ and kind != "sounds":
        document.end_edit()
        document.set_value(table, id_, (key,), name)
        document.end_edit()
    services.notices.say(_('Added to {kind}/ as "{name}"').format(kind=kind, name=name))


def _check(path: Path, kind: str) -> None:
    if path.suffix.lower() not in ENDINGS[kind] or not path.is_file():
        raise BadInputError(_("drop an SVG or a PNG for a picture, or a WAV or an Ogg for a sound"))
    if cause := size_fault(path):
        raise BadInputError(cause)
    if kind != "sounds":
        art.check_picture(path)
    elif plain_key(path.stem) in shipped_names(kind):
        read_sound(path)
    else:
        names = ", ".join(sorted(shipped_names(kind)))
        raise BadInputError(_("name it after the sound that it replaces: {names}").format(names=names))
