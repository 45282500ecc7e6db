"""Copying a picture or a sound into a mod's folder."""

import re
from itertools import count
from pathlib import Path

from game.content.media import Media, media_folders
from game.content.schema.keys import plain_key
from game.errors import RunError
from game.i18n import _
from game.storage import write_atomically

_LONGEST_NAME = 60


def add_media(source: Path, folder: Path, kind: str, media: Media) -> str:
    """Copies the file and returns its name. A picture gets an unused name; a sound keeps its own name."""
    try:
        data = source.read_bytes()
    except OSError as error:
        raise RunError(_("cannot be read: {cause}").format(cause=error.strerror)) from None
    inner = dict(media_folders(folder)).get(kind, folder / kind)
    stem = re.sub(r"[^\w-]+", "_", plain_key(source.stem))[:_LONGEST_NAME].strip("_") or kind
    existing = {plain_key(path.stem): path for path in inner.glob("*") if path.is_file()}
    for name in (stem if number == 1 else f"{stem}-{number}" for number in count(1)):
        old = existing.get(name)
        if old and old.stat().st_size == len(data) and old.read_bytes() == data:
            break
        if kind == "sounds" and old:
            raise RunError(_("{path} is there already, and is left as it is").format(path=old))
        # A sound is played only if it has the name of a shipped sound, so it cannot be renamed.
        if kind == "sounds" or (not old and name not in media.names(kind)):
            write_atomically(inner / f"{name}{source.suffix.lower()}", data)
            break
    return name
