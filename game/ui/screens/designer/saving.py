"""Saving the designer's document, and exporting one of its tables."""

import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from game.content.editing.document import Document
from game.content.editing.folder import Change
from game.errors import RunError
from game.i18n import _
from game.storage import claim_name, in_checkout, shipped, user_folder, write_atomically
from game.ui.kit.menu import Menu
from game.ui.kit.widgets import Choice
from game.ui.kit.zones import Action
from game.ui.services.services import Services


def folders_to_design(data: Sequence[Path]) -> tuple[Path, list[Path]]:
    """Returns the folder that the designer saves to, and the user's folders that load before it."""
    own = user_folder("data")
    if data:
        return data[-1], [*([own] if own.is_dir() else []), *data[:-1]]
    return shipped("data") if in_checkout() else own, []


def save(services: Services, document: Document, then: Action | None = None) -> None:
    """Saves, and then calls `then`. Asks first if saving would lose comments or another editor's changes."""
    try:
        changes = document.plan_save()
    except RunError as error:
        _report_failure(services, error)
        return
    write = partial(_write, services, document, changes, then)
    if warnings := " ".join(change.warning for change in changes if change.warning):
        choices = [
            Choice("Cancel", _("Cancel"), None),
            Choice("Keep a copy and save", _("Keep a copy and save"), write),
        ]
        services.screens.open(Menu(services.screens, _("Save over it?"), warnings, choices))
    else:
        write()


def ask_to_export(services: Services, document: Document, table: str) -> None:
    export = partial(_export, services, document, table)
    choices = [
        Choice("Own", _("Only this folder's entries"), partial(export, with_base=False)),
        Choice("Merged", _("Merged with the shipped ones"), partial(export, with_base=True)),
        Choice("Cancel", _("Cancel"), None),
    ]
    words = _(
        "One plain JSON file, with no comment and no null, and with every key that the game does not know."
    )
    services.screens.open(
        Menu(services.screens, _("Export {table}.json").format(table=table), words, choices)
    )


def _export(services: Services, document: Document, table: str, with_base: bool) -> None:
    text = json.dumps(document.exported(table, with_base), indent=2, ensure_ascii=False)
    try:
        path = claim_name(user_folder("exports"), table, ".json")
        write_atomically(path, f"{text}\n".encode())
    except RunError as error:
        _report_failure(services, error)
    else:
        services.notices.say(_("Exported to {path}").format(path=path))


def _write(services: Services, document: Document, changes: list[Change], then: Action | None) -> None:
    try:
        copies = document.save(changes)
    except RunError as error:
        _report_failure(services, error)
        return
    words = [_("Saved {path}").format(path=change.path) for change in changes if change.text]
    words += (_("The old file is kept as {path}").format(path=copy) for copy in copies)
    services.notices.say("\n".join(words) or _("Nothing has changed"))
    if then:
        then()


def _report_failure(services: Services, error: RunError) -> None:
    services.notices.say(_("Not saved: {cause}").format(cause=error), trouble=True)
