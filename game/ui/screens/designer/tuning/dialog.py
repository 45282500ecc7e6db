"""The dialog in which the user sets a goal for one number, watches the search, and takes its value."""

from collections.abc import Callable
from functools import partial
from math import sin

import pygame
from pygame import Rect

from game.content.catalog import Content
from game.content.jsontext import KeyPath
from game.content.schema.keys import KeyInfo, plain_key
from game.errors import BadInputError
from game.experiments.tune.problem import Problem, make_problem, value_in
from game.experiments.tune.report import number_text
from game.gfx import palette
from game.gfx.layout import centre, columns, cut_bottom, cut_left, cut_top, pad
from game.i18n import _
from game.ui.kit.keys import is_enter
from game.ui.kit.screen import Screen, ScreenStack, dim
from game.ui.kit.widgets import Choice
from game.ui.kit.zones import Action
from game.ui.screens.designer.tuning.job import TuningJob, details, headline
from game.ui.screens.designer.tuning.suggestions import Aim, Suggestion, default_bounds, suggestions

_WIDTH, _HEIGHT, _ROW, _GAP, _LABEL, _NUMBER = 780, 470, 30, 8, 110, 110


class TuningDialog(Screen):
    """`place` begins with the table and the id. Nothing changes until the user has `apply` take the value."""

    see_through = True

    def __init__(
        self,
        screens: ScreenStack,
        content: Content,
        place: KeyPath,
        info: KeyInfo,
        apply: Callable[[float], object],
    ) -> None:
        super().__init__(screens)
        self._content, self._path, self._info, self._apply = content, ".".join(map(str, place)), info, apply
        self._now, self._suggestions = value_in(content, place), suggestions(content, place)
        self._texts = dict(
            zip(("Low", "High"), map(number_text, default_bounds(info, self._now)), strict=True)
        )
        self.job: TuningJob | None = None
        self._fault, self._seconds = "", 0.0
        self._choose(self._suggestions[0])

    @property
    def _is_running(self) -> bool:
        return self.job is not None and self.job.thread.is_alive()

    def handle(self, event: pygame.Event, action: str) -> None:
        if not is_enter(event):
            super().handle(event, action)
        elif not self._is_running:
            self._use() if self.job and self.job.solution else self._start()

    def update(self, seconds: float) -> None:
        self._seconds += seconds

    def after_closing(self) -> None:
        self._forget()

    def draw(self, surface: pygame.Surface) -> None:
        ui, paint, info = self.ui, self.ui.paint, self._info
        dim(surface)
        room = pad(ui.panel(centre(ui.area, _WIDTH, _HEIGHT)), 10)
        title, room = cut_top(room, 32)
        paint.text(
            _("Tune: {key}").format(key=info.translate(info.label)), title, 22, palette.GOLD, bold=True
        )
        line, room = cut_top(room, 22, 12)
        paint.text(
            _("Say what should happen, and trials find the value that does it."), line, 14, palette.DIM
        )
        box, room = self._labelled(room, _("Experiment"), gap=2)
        choices = [Choice(each.id, each.label, partial(self._choose, each)) for each in self._suggestions]
        ui.buttons(box, choices, on=self._suggestion.id, size=13)
        box, room = self._labelled(room, "", gap=2)
        paint.text(self._suggestion.description, box, 13, palette.DIM)
        box, room = self._labelled(room, _("Measure"))
        choices = [
            Choice(aim.measure, _(aim.label), partial(self._aim_at, aim)) for aim in self._suggestion.aims
        ]
        ui.chips(box, choices, lit=[self._aim.measure])
        box, room = self._labelled(room, _("Goal"))
        paint.text(self._aim.unit and _(self._aim.unit), self._field(box, "Goal"), 14)
        box, room = self._labelled(room, _("Bounds"), gap=14)
        dash, box = cut_left(self._field(box, "Low"), 10, _GAP)
        paint.text("–", dash, 14, align="center")
        now = _("not set") if self._now is None else number_text(self._now)
        words = _("{unit}  (now: {value})").format(unit=info.translate(info.unit), value=now)
        paint.text(words.strip(), self._field(box, "High"), 14)
        buttons, status = cut_bottom(room, 38, 12)
        paint.plate(status, palette.VOID)
        self._draw_status(pad(status, 14, 10))
        self._draw_buttons(buttons)

    def _labelled(self, room: Rect, label: str, gap: int = _GAP) -> tuple[Rect, Rect]:
        """Draws a row's label. Returns the rest of the row, and the room below it."""
        row, room = cut_top(room, _ROW, gap)
        place, box = cut_left(row, _LABEL)
        self.ui.paint.text(label, place, 15, bold=True)
        return box, room

    def _field(self, box: Rect, id_: str) -> Rect:
        place, rest = cut_left(box, _NUMBER, _GAP)
        self.ui.field(place, id_, self._texts[id_], on_change=partial(self._set_text, id_))
        return rest

    def _draw_status(self, box: Rect) -> None:
        paint, job = self.ui.paint, self.job
        top, below = cut_top(box, 28, 4)
        if fault := self._fault or (job and job.failure):
            paint.paragraph(fault, box, 14, palette.WARNING)
        elif job and job.solution:
            colour = palette.GOLD if job.solution.reached else palette.WARNING
            paint.text(headline(job.solution), top, 17, colour, bold=True)
            paint.paragraph(details(job.solution, _(self._aim.label)), below, 14, palette.TEXT)
        elif job:  # The number of trials is not known ahead, so a moving mark takes the place of a meter.
            paint.text(job.progress(), top, 16)
            track = centre(below, height=6)
            paint.plate(track, palette.HOVER, None, corner=3)
            mark = centre(track, track.width // 5).move(round(0.4 * track.width * sin(2 * self._seconds)), 0)
            paint.plate(mark, palette.GOLD, None, corner=3)
        else:
            paint.paragraph(_("Nothing changes until you use the value, and Undo takes it back."), box, 14)

    def _draw_buttons(self, row: Rect) -> None:
        solution = self.job and self.job.solution
        find, use, close = columns(row, 3, _GAP)
        if self._is_running and not solution:
            self.ui.button(find, "Stop", _("Stop"), self._forget)
        else:
            self.ui.button(find, "Find", _("Find the value"), self._start, main=not solution)
        action: Action | None = self._use if solution else None
        self.ui.button(use, "Use", _("Use this value"), action, main=bool(solution))
        self.ui.button(close, "Cancel", _("Cancel"), self.escape)

    def _choose(self, suggestion: Suggestion) -> None:
        self._suggestion = suggestion
        self._aim_at(suggestion.aims[0])

    def _aim_at(self, aim: Aim) -> None:
        self._aim, self._texts["Goal"] = aim, number_text(aim.goal)
        self._forget()

    def _set_text(self, id_: str, text: str) -> None:
        if text != self._texts[id_]:
            self._texts[id_] = text
            self._forget()

    def _forget(self) -> None:
        """Stops the search and drops its result, which no longer answers what the dialog shows."""
        if self.job:
            self.job.stop()
        self.job, self._fault = None, ""

    def _number(self, id_: str, label: str) -> float:
        try:
            return float(plain_key(self._texts[id_]).rstrip("%"))
        except ValueError:
            cause = _("should be a number, such as 4.5")
            raise BadInputError(_("{field}: {cause}").format(field=label, cause=cause)) from None

    def _problem(self) -> Problem:
        goal = self._number("Goal", _("Goal"))
        low, high = (self._number(id_, _("Bounds")) for id_ in ("Low", "High"))
        if not low < high:
            raise BadInputError(_("The first bound should be below the second."))
        experiment, name, scale = (
            self._suggestion.experiment,
            self._aim.measure,
            100 if self._aim.unit == "%" else 1,
        )
        measure = next(each for each in experiment.measures_for(self._content) if each.name == name)
        least, most = measure.low * scale, min(measure.high * scale, 1e6)
        if not least <= goal <= most:
            raise BadInputError(
                _("The goal should be from {low:,.0f} to {high:,.0f}.").format(low=least, high=most)
            )
        return make_problem(experiment, self._content, {self._path: (low, high)}, {name: goal / scale})

    def _start(self) -> None:
        self.ui.entry.end()
        self._forget()
        try:
            self.job = TuningJob(self._problem())
        except BadInputError as refusal:
            self._fault = str(refusal).splitlines()[0]

    def _use(self) -> None:
        assert self.job and self.job.solution
        (value,) = self.job.solution.fresh.values
        self.close()
        self._apply(value)
