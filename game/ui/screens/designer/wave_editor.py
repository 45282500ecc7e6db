"""Making a wave: what comes when, where its camps and flags stand, and how it plays."""

from collections.abc import Iterator
from functools import partial

from pygame import Rect

from game.content.editing.document import Document
from game.content.jsontext import KeyPath
from game.content.schema.campaign import Arena
from game.content.schema.keys import Point
from game.gfx import palette
from game.gfx.layout import columns, cut_top, rows
from game.i18n import _
from game.ui.kit.widgets import Choice
from game.ui.screens.designer.board import Drag
from game.ui.screens.designer.bot_trial import BotTrial
from game.ui.screens.designer.editor import BAR, GAP, Editor, a_kind, bare_ground
from game.ui.screens.designer.timeline import Timeline
from game.ui.screens.run.trial import WaveTrial
from game.ui.services.services import Services

_GROUP, _GROUP_GAP, _BUDGET = 5, 8, 800


class WaveEditor(Editor):
    table = "waves"

    def __init__(self, services: Services, document: Document, id_: str) -> None:
        super().__init__(services, document, id_)
        self._timeline = Timeline(self)
        self.trial: BotTrial | None = None

    @property
    def _arena(self) -> Arena:
        return self.document.content.arenas[self.model.arena]

    def update(self, seconds: float) -> None:
        if self.trial and self.trial.content is not self.document.content:
            self.stop()

    def stop(self) -> None:
        if self.trial:
            self.trial.stop()
        self.trial = None

    def draw(self, area: Rect) -> None:
        ui = self.ui
        bar, area = cut_top(area, BAR, GAP)
        timeline, below = rows(area, (11, 9), GAP)
        ground, beside = columns(below, (3, 2), GAP)
        ui.buttons(bar, self._additions(), size=13)
        self._timeline.draw(timeline)
        self._draw_ground(ground)
        play, beside = cut_top(beside, 36, GAP)
        bots, beside = cut_top(beside, 30, GAP)
        ui.button(play, "Play this wave", _("Play this wave"), self._play, main=True)
        is_busy = self.trial and self.trial.is_running
        ui.button(bots, "Try with bots", _("Try with bots"), None if is_busy else self._try)
        if self.trial:
            ui.paint.paragraph(self.trial.words(), beside, 14, palette.DIM if is_busy else palette.GOLD)
        else:
            words = _("Both begin with a wand bought with the gold of the waves before this one.")
            ui.paint.paragraph(words, beside, 12)

    def _additions(self) -> list[Choice]:
        wave, arena = self.model, self._arena
        time = round(max((group.time + _GROUP_GAP for group in wave.hunters), default=0))
        group = {"kind": a_kind(self.document, leashed=False), "count": _GROUP, "time": time}
        site = (
            {}
            if len(arena.camps) > len(wave.camps)
            else {"at": [round(arena.width / 4), round(arena.height / 2)]}
        )
        flag = {"at": [round(arena.width / 2), round(arena.height / 3)]}
        return [
            Choice("add group", _("+ Group"), partial(self.add, "hunters", group)),
            Choice("add budget", _("+ Budget"), None if wave.budget else self._add_budget),
            Choice(
                "add camp",
                _("+ Camp"),
                partial(self.add, "camps", {"kind": a_kind(self.document, leashed=True), **site}),
            ),
            Choice("add flag", _("+ Flag"), partial(self.add, "flags", flag)),
            Choice(
                "add objective",
                _("+ Objective"),
                partial(self.add, "objectives", {"kind": "survive", "time": 30}),
            ),
        ]

    def _add_budget(self) -> None:
        pool = list(self.model.pool) or [a_kind(self.document, leashed=False)]
        self.change((), self.written | {"budget": _BUDGET, "pool": pool})
        self.choose(())

    def _placed(self) -> Iterator[tuple[KeyPath, Point, float]]:
        """Each camp and flag with its leash. One that the seed will place is shown on one of its sites."""
        sites, kinds = iter(self._arena.camps), self.document.content.enemies
        for n, camp in enumerate(self.model.camps):
            if at := camp.at or next(sites, None):
                yield ("camps", n), at, kinds[camp.kind].tether
        for n, flag in enumerate(self.model.flags):
            yield ("flags", n), flag.at, flag.leash

    def _draw_ground(self, area: Rect) -> None:
        board, paint, content = self.board, self.ui.paint, self.document.content
        with board.showing(area, bare_ground(content, self.model.arena), self._press, self._remove_at):
            for site in self._arena.camps:
                paint.circle(board.to_units(site), 3, palette.DIM)
            for part, at, leash in self._placed():
                is_camp = part[0] == "camps"
                board.ring(at, leash, palette.LEASH if is_camp else palette.FLAG)
                sprite = content.enemies[self.model.camps[part[1]].kind].sprite if is_camp else "flag"
                paint.picture(sprite, Rect(board.to_units(at), (0, 0)).inflate(22, 22))
                if part == self.part:
                    board.halo(at)

    def _press(self, at: Point) -> Drag | None:
        for part, place, _leash in self._placed():
            if self.board.is_near(place, at):
                return self.moving(part, (*part, "at"), place, at)
        self.choose(())
        return None

    def _remove_at(self, at: Point) -> None:
        if part := next(
            (part for part, place, _leash in self._placed() if self.board.is_near(place, at)), None
        ):
            self.remove(part)

    def _play(self) -> None:
        self.services.screens.open(WaveTrial(self.services, self.document.content, self.id))

    def _try(self) -> None:
        self.trial = BotTrial(self.document.content, self.id)
