"""The wave editor: it sets when enemies come and where camps and flags stand, and tries the wave out."""

import threading
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from pygame import Rect

from game.bots.wave_build import try_wave
from game.bots.worth_cache import share_worth, worth_of
from game.campaign.run import waves_in_order
from game.content.catalog import Content
from game.content.editing.document import Document
from game.content.jsontext import KeyPath
from game.content.schema.campaign import Arena
from game.content.schema.keys import Point
from game.errors import BadInputError, RunError
from game.experiments.results.statistics import share
from game.gfx import palette
from game.gfx.layout import columns, cut_top, rows
from game.i18n import _
from game.ui.kit.widgets import Choice
from game.ui.screens.designer.board import Drag
from game.ui.screens.designer.editor import BAR, GAP, Editor, bare_ground, default_enemy
from game.ui.screens.designer.timeline import Timeline
from game.ui.screens.run.single_wave import single_wave
from game.ui.services.services import Services
from game.workers import SentContent, Workers

TRIALS = 40
_GROUP_SIZE, _GROUP_GAP_SECONDS, _BUDGET_HEALTH = 5, 8, 800  # The values of a new group and a new budget.


class BotTrial:
    """Bots play a wave in other processes, on seeds from 0, with the wands that `play --wave` gives."""

    def __init__(self, content: Content, wave_id: str, measured: Content) -> None:
        """The bots shop by the worth of `measured`."""
        self.content, self._measured = content, measured
        self.results: list[tuple[bool, float]] = []
        self._failure, self._stopped = "", threading.Event()
        self._thread = threading.Thread(target=self._run, args=(wave_id,), name="bots", daemon=True)
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    def stop(self) -> None:
        self._stopped.set()

    def summary(self) -> str:
        if not (results := list(self.results)):
            return self._failure or _("The bots are starting…")
        won, count = sum(won for won, _damage in results), len(results)
        rate = share(won, count)
        summary = _(
            "Bots won {won} of {count}: {rate:.0%} ({low:.0%} to {high:.0%}), and lost {harm:.0f} health."
        )
        harm = sum(harm for _won, harm in results) / count
        return summary.format(
            won=won, count=count, rate=rate.mean, low=max(rate.low or 0, 0), high=rate.high, harm=harm
        )

    def _run(self, wave_id: str) -> None:
        sent = SentContent(self.content)
        try:
            with Workers() as workers:
                worth = worth_of(self._measured, workers)
                jobs = ((sent, worth, wave_id, seed) for seed in range(TRIALS))
                for _index, result in workers.map(try_wave, jobs):
                    if self._stopped.is_set():
                        break
                    self.results.append(result)
        except (BadInputError, RunError) as error:
            self._failure = str(error)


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
        if self.trial and self.trial.content is not self.document.played:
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
        place, beside = cut_top(beside, 18, GAP)
        waves = waves_in_order(self.document.content)
        title = _("Wave {number} of {count}").format(number=waves.index(self.id) + 1, count=len(waves))
        ui.paint.text(title, place, 14, bold=True)
        play, beside = cut_top(beside, 36, GAP)
        bots, beside = cut_top(beside, 30, GAP)
        ui.button(play, "Play this wave", _("Play this wave"), self._play, main=True)
        is_busy = self.trial and self.trial.is_running
        ui.button(bots, "Try with bots", _("Try with bots"), None if is_busy else self._try_with_bots)
        if self.trial:
            ui.paint.paragraph(self.trial.summary(), beside, 14, palette.DIM if is_busy else palette.GOLD)
        else:
            words = _("Both begin with a wand bought with the gold of the waves before this one.")
            ui.paint.paragraph(words, beside, 12)

    def _additions(self) -> list[Choice]:
        wave, arena = self.model, self._arena
        time = round(max((group.time + _GROUP_GAP_SECONDS for group in wave.hunters), default=0))
        group = {"kind": default_enemy(self.document, leashed=False), "count": _GROUP_SIZE, "time": time}
        camp: dict[str, object] = {"kind": default_enemy(self.document, leashed=True)}
        if len(arena.camps) <= len(wave.camps):  # No camp site is free, so the camp needs its own position.
            camp["at"] = [round(arena.width / 4), round(arena.height / 2)]
        flag = {"at": [round(arena.width / 2), round(arena.height / 3)]}
        objective = {"kind": "survive", "time": 30}
        return [
            Choice("add group", _("+ Group"), partial(self.add, "hunters", group)),
            Choice("add budget", _("+ Budget"), None if wave.budget else self._add_budget),
            Choice("add camp", _("+ Camp"), partial(self.add, "camps", camp)),
            Choice("add flag", _("+ Flag"), partial(self.add, "flags", flag)),
            Choice("add objective", _("+ Objective"), partial(self.add, "objectives", objective)),
        ]

    def _add_budget(self) -> None:
        pool = list(self.model.pool) or [default_enemy(self.document, leashed=False)]
        self.change((), self.raw_entry | {"budget": _BUDGET_HEALTH, "pool": pool})
        self.choose(())

    def _placed(self) -> Iterator[tuple[KeyPath, Point, float]]:
        """Yields (key path, position, leash) for each camp and flag. A camp with no position gets a site."""
        sites, kinds = iter(self._arena.camps), self.document.content.enemies
        for n, camp in enumerate(self.model.camps):
            if at := camp.at or next(sites, None):
                yield ("camps", n), at, kinds[camp.kind].starting_leash
        for n, flag in enumerate(self.model.flags):
            yield ("flags", n), flag.at, flag.leash

    def _draw_ground(self, area: Rect) -> None:
        board, paint, content = self.board, self.ui.paint, self.document.content
        with board.showing(
            area, bare_ground(content, self.model.arena, self.model.look), self._press, self._remove_at
        ):
            for site in self._arena.camps:
                paint.circle(board.to_units(site), 3, palette.DIM)
            for part, at, leash in self._placed():
                is_camp = part[0] == "camps"
                board.ring(at, leash, palette.LEASH if is_camp else palette.FLAG)
                sprite = content.enemies[self.model.camps[part[1]].kind].sprite if is_camp else "flag"
                board.picture(sprite, at, 22)
                if part == self.part:
                    board.halo(at)

    def _press(self, at: Point) -> Drag | None:
        for part, place, _leash in self._placed():
            if self.board.is_near(place, at):
                return self.moving(part, (*part, "at"), place, at)
        self.choose(())
        return None

    def _remove_at(self, at: Point) -> None:
        if near := [part for part, place, _leash in self._placed() if self.board.is_near(place, at)]:
            self.remove(near[0])

    def _play(self) -> None:
        # Bots shop by the worth of the saved data, so that an edit needs no measuring.
        content = share_worth(replace(self.document.played), self.services.content)
        self.services.screens.open(single_wave(self.services, content, self.id))

    def _try_with_bots(self) -> None:
        self.trial = BotTrial(self.document.played, self.id, self.services.content)
