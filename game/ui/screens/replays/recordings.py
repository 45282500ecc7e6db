"""Lists the recordings in the captures folder, to play or export them."""

from datetime import datetime
from functools import partial
from importlib.util import find_spec

import pygame
from pygame import Rect

from game.errors import BadInputError, printable
from game.export.files import GIF_SECONDS
from game.gfx import palette
from game.gfx.layout import centre, columns, cut_bottom, cut_left, cut_right, cut_top, pad, rows
from game.i18n import _, ngettext, pgettext
from game.recording.reader import Recording
from game.recording.writer import SUFFIX
from game.sim.core.maths import TICK_RATE
from game.storage import user_folder
from game.ui.kit.widgets import Choice, Scroll
from game.ui.screens.common.forge_backdrop import draw_forge
from game.ui.screens.replays.recording_index import Entry, RecordingIndex, Summary, describe_fault
from game.ui.screens.replays.replay import Replay
from game.ui.services.capture import clock_time
from game.ui.services.services import GameScreen, Services

_ROW_HEIGHT, _GAP = 52, 12


class Recordings(GameScreen):
    """Shows a row for each recording, newest first."""

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.index = RecordingIndex(user_folder("captures"))
        self._scroll = Scroll()
        self._in_view: list[Entry] = []

    def handle(self, event: pygame.Event, action: str) -> None:
        if event.type == pygame.KEYDOWN and event.key in (pygame.K_PAGEUP, pygame.K_PAGEDOWN):
            self._scroll.first += len(self._in_view) * (1 if event.key == pygame.K_PAGEDOWN else -1)
        else:
            super().handle(event, action)

    def update(self, seconds: float) -> None:
        self.index.update(seconds, self._in_view)

    def draw(self, surface: pygame.Surface) -> None:
        ui, paint, entries = self.ui, self.ui.paint, self.index.entries
        draw_forge(self.ui.paint)
        header, body = cut_top(centre(pad(ui.area, 16), 1040), 42, _GAP)
        footer, body = cut_bottom(body, 24, 6)
        back, header = cut_right(header, 140, _GAP)
        title, header = cut_left(header, paint.width(_("Recordings"), 28, bold=True), 2 * _GAP)
        paint.text(_("Recordings"), title, 28, palette.GOLD, bold=True)
        paint.text(self._counts_text(), header, 14, palette.DIM)
        paint.text(printable(str(self.index.folder)), footer, 13, palette.DIM)
        room = ui.panel(body)
        self._in_view = []
        if entries:
            for number, row in ui.rows(room, self._scroll, len(entries), _ROW_HEIGHT):
                self._in_view.append(entries[number])
                self._draw_row(entries[number], pad(row, 0, 2))
        elif entries is not None:
            paint.paragraph(self._empty_text(), centre(room, 640, 90), 16, centred=True)
        ui.button(back, "Back", _("Back"), self.escape)

    def _counts_text(self) -> str:
        count, exporting = len(self.index.entries or ()), self.services.capture.exporting
        parts = [ngettext("{count:,} recording", "{count:,} recordings", count).format(count=count)]
        if exporting:
            words = ngettext("exporting {count} file…", "exporting {count} files…", exporting)
            parts.append(words.format(count=exporting))
        return "  ·  ".join(parts)

    def _empty_text(self) -> str:
        name = self.services.settings.key_name
        advice = _(
            "Nothing here yet. While you play, {record} records and {clip} saves the last ten seconds."
        )
        return self.index.fault or advice.format(record=name("record"), clip=name("clip"))

    def _draw_row(self, entry: Entry, row: Rect) -> None:
        ui, paint, summary = self.ui, self.ui.paint, self.index.summary(entry)
        paint.plate(row, palette.VOID, None, 0.55, corner=6)
        about, rest = columns(pad(row, 10, 3), (2, 3), _GAP)
        date, name = rows(about, 2)
        paint.text(_date(entry.saved_at), date, 15)
        paint.text(printable(entry.name.removesuffix(SUFFIX)), name, 13, palette.DIM)
        if summary is None:
            paint.text("…", rest, 15, palette.DIM)
        elif summary.fault:
            fault = describe_fault(summary.fault, self.index.folder / entry.name)
            height = paint.height(fault, 14, rest.width)
            paint.paragraph(fault, centre(rest, height=height), 14, palette.WARNING)
            ui.zone(row, f"fault {entry.name}", tip=ui.plain_tip(fault))
        else:
            buttons, length = cut_right(rest, 380, _GAP)
            time = clock_time(max(summary.frames, TICK_RATE))
            paint.text(_("{time}, cut off").format(time=time) if summary.cut_off else time, length)
            self._draw_buttons(entry, summary, centre(buttons, height=32))

    def _draw_buttons(self, entry: Entry, summary: Summary, box: Rect) -> None:
        ui = self.ui
        play, box = cut_left(box, 90, _GAP)
        start = partial(self.services.when_compiled, partial(self._play, entry))
        ui.button(play, f"play {entry.name}", pgettext("replay", "Play"), start, main=True)
        label, box = cut_left(box, 70, 8)
        ui.paint.text(_("Export"), label, 14, palette.DIM, "right")
        exports = (
            ("GIF", partial(self._export_gif, entry, summary.frames), _("A small moving picture that loops")),
            ("MP4", partial(self._export_mp4, entry), _("A video of the whole recording")),
            ("PNG", partial(self._export, entry, ".png"), _("The last frame, with every path drawn")),
        )
        for (kind, action, tip), place in zip(exports, columns(box, len(exports), 6), strict=True):
            ui.button(place, f"{kind} {entry.name}", kind, action, tip=tip, size=14)

    def _play(self, entry: Entry) -> None:
        path = self.index.folder / entry.name

        def refuse(error: BadInputError) -> None:
            self.index.set_fault(entry, str(error))
            self.services.notices.say(describe_fault(str(error), path), trouble=True)

        try:
            self.screens.open(Replay(self.services, Recording(path), on_damage=refuse))
        except BadInputError as error:
            refuse(error)

    def _export_gif(self, entry: Entry, frames: int) -> None:
        most = GIF_SECONDS * TICK_RATE
        if frames <= most:
            self._export(entry, ".gif")
            return
        export = partial(self._export, entry, ".gif")
        first, last = partial(export, range(most)), partial(export, range(frames - most, frames))
        choices = [
            Choice("Last", _("The last {count} s").format(count=GIF_SECONDS), last),
            Choice("First", _("The first {count} s").format(count=GIF_SECONDS), first),
            Choice("Whole", _("All of it, as MP4"), partial(self._export_mp4, entry)),
            Choice("Cancel", _("Cancel"), None),
        ]
        words = _(
            "A GIF holds at most {count} s. While a recording plays, {clip} saves the ten seconds just shown."
        )
        words = words.format(count=GIF_SECONDS, clip=self.services.settings.key_name("clip"))
        self.open_menu(_("Too long for a GIF"), words, choices)

    def _export_mp4(self, entry: Entry) -> None:
        if find_spec("av"):
            self._export(entry, ".mp4")
        else:
            words = _("MP4 needs PyAV, which is not installed (pip install av). GIF and PNG work without it.")
            self.services.notices.say(words, trouble=True)

    def _export(self, entry: Entry, suffix: str, span: range | None = None) -> None:
        export = partial(self.services.capture.export, self.index.folder / entry.name, suffix, span)
        self.services.when_compiled(export)  # Otherwise the export process would compile the kernels too.


def _date(seconds: float) -> str:
    try:
        return f"{datetime.fromtimestamp(seconds):%Y-%m-%d  %H:%M}"
    except (OSError, OverflowError, ValueError):  # Windows has no dates before 1970.
        return "?"
