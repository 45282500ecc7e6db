"""The scene editor: it places players and enemies, records their parts, adds captions and exports a film."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from pygame import Rect

from game.content.editing.document import Document
from game.content.editing.folder import SCENES
from game.content.editing.values import ABSENT
from game.content.jsontext import KeyPath
from game.content.schema.keys import Point
from game.content.schema.scenario import Scenario
from game.errors import FileFaultsError
from game.gfx import palette
from game.gfx.layout import columns, cut_bottom, cut_left, cut_right, cut_top, pad
from game.i18n import _
from game.recording.framing import framing
from game.render.world import seats
from game.scenario.checks import check_scenario
from game.scenario.staging import InputRecorder, without_actor
from game.sim.core.maths import TICK_RATE
from game.ui.kit.widgets import Choice
from game.ui.screens.designer.acting import Acting
from game.ui.screens.designer.board import NO_SEAT, Drag
from game.ui.screens.designer.editor import BAR, GAP, Editor, default_enemy
from game.ui.screens.designer.scene_player import ScenePlayer
from game.ui.screens.designer.walls import new_wall, outline_selected_wall, reshape_wall, wall_at
from game.ui.services.services import Services

_LEAST_SPAN = 1100.0


class SceneEditor(Editor):
    table = SCENES

    def __init__(self, services: Services, document: Document, id_: str) -> None:
        super().__init__(services, document, id_)
        self.player = ScenePlayer(self.model, document.played)
        self._checked: tuple[object, object, str, bool] = (None, None, "", True)
        snapshot = self.player.renderer.snapshot
        camera = framing([snapshot], aspect=1.3)
        if not (len(snapshot.players) or len(snapshot.enemies)):
            camera = camera._replace(x=snapshot.scenery.width / 2, y=snapshot.scenery.height / 2, span=0)
        self.board.camera = camera._replace(span=max(camera.span, _LEAST_SPAN))

    def update(self, seconds: float) -> None:
        self.player.update(seconds, self.model, self.document.played)

    def remove(self, part: KeyPath) -> None:
        match part:
            case ("players" | "enemies" as table, int(number)):
                self.change((), without_actor(self.model, self.raw_entry, table, number))
                self.choose(())
            case _:
                super().remove(part)

    def warning(self) -> str:
        return self._check()[0]

    def draw(self, area: Rect) -> None:
        player = self.player
        bar, area = cut_top(area, BAR, GAP)
        actions, area = cut_bottom(area, 32, GAP)
        track, area = cut_bottom(area, 40, GAP)
        bodies = (("players", _("+ Player")), ("enemies", _("+ Enemy")))
        self.draw_tools(bar, (("", _("Move")), *bodies, ("flags", _("+ Flag")), ("walls", _("+ Wall"))))
        notes = replace(player.notes, title="", scale_bar=False, seat=NO_SEAT)
        share = player.clock.share if player.is_playing else 1.0
        with self.board.showing(area, player.renderer, self._press, self._remove_at, notes, share):
            self._draw_selection()
        self._draw_track(track)
        self._draw_actions(actions)

    def _check(self) -> tuple[str, bool]:
        """Returns the first error or warning that the `check` command would give, and whether it passes."""
        scene, content = self.model, self.document.content
        if (self._checked[0] is not scene or self._checked[1] is not content) and not self.ui.zones.pressed:
            try:
                messages, is_valid = check_scenario(self.raw_entry, content, "")[1], True
            except FileFaultsError as error:
                messages, is_valid = list(error.faults), False
            self._checked = (scene, content, str(messages[0]) if messages else "", is_valid)
        return self._checked[2:]

    def _placed(self) -> Iterator[tuple[KeyPath, Point, float]]:
        """Yields each flag, enemy and player as (key path, position, radius). The topmost comes last."""
        scene: Scenario = self.model
        kinds, player_radius = self.document.content.enemies, self.document.content.rules.player.radius
        yield from ((("flags", n), flag.at, 0.0) for n, flag in enumerate(scene.flags))
        yield from ((("enemies", n), e.at, kinds[e.kind].radius) for n, e in enumerate(scene.enemies))
        yield from ((("players", n), p.at, player_radius) for n, p in enumerate(scene.players))

    def _part_at(self, at: Point) -> tuple[KeyPath, Point] | None:
        near = [
            (part, place) for part, place, radius in self._placed() if self.board.is_near(place, at, radius)
        ]
        return near[-1] if near else None

    def _draw_selection(self) -> None:
        outline_selected_wall(self)
        if self.player.target_tick == 0:
            for part, at, radius in self._placed():
                if part == self.part:
                    self.board.halo(at, radius)
            if len(self.model.players) == 1:  # With several, the renderer numbers them.
                x, y = self.board.to_units(self.model.players[0].at)
                seats.draw_badge(self.ui.paint, 0, (x, y - 24), 9)

    def _press(self, at: Point) -> Drag | None:
        """Positions belong to the scene's first tick, so a press on a body rewinds the scene to that tick."""
        if self.tool == "walls":
            return new_wall(self, at)
        if self.tool and not self._part_at(at):
            self._place(at)
        if found := self._part_at(at):
            self.player.go_to(0)
            return self.moving(found[0], (*found[0], "at"), found[1], at)
        if wall := wall_at(self, at):
            return reshape_wall(self, int(wall[1]), at)
        self.choose(())
        return None

    def _place(self, at: Point) -> None:
        entry: dict[str, object] = {"at": self.board.snap(at)}
        if self.tool == "enemies":
            last = self.model.enemies[-1].kind if self.model.enemies else default_enemy(self.document)
            entry = {"kind": last, **entry}
        self.add(self.tool, entry)

    def _remove_at(self, at: Point) -> None:
        if found := self._part_at(at):
            self.remove(found[0])
        elif wall := wall_at(self, at):
            self.remove(wall)

    def _draw_track(self, row: Rect) -> None:
        """Draws the scrubber and a marker for each caption. Captions triggered by events go at the end."""
        ui, player, ticks = self.ui, self.player, max(self.model.ticks, 1)
        button, row = cut_left(row, 70, GAP)
        clock, track = cut_right(row, 52, GAP)
        markers, slider = cut_top(track, 18)
        label = _("Pause") if player.is_playing else _("Play")
        ui.button(pad(button, 0, 4), "Play", label, player.toggle, size=14)
        ui.slider(slider, "scrub", player.target_tick, (0, ticks, 1), player.go_to)
        time = _("{seconds:.1f} s").format(seconds=player.target_tick / TICK_RATE)
        ui.paint.text(time, clock, 13, align="right")
        line, untimed = pad(markers, 8, 0), 0
        for n, caption in enumerate(self.model.captions):
            x = line.left + line.width * min((caption.tick or 0) / ticks, 1)
            if caption.tick is None and caption.on != "start":
                x, untimed = line.right - 18 * untimed, untimed + 1
            marker, part = Rect(0, 0, 16, 16).move_to(center=(x, line.centery)), ("captions", n)
            fill, ink = (palette.GOLD, palette.VOID) if part == self.part else (palette.RAISED, palette.GOLD)
            ui.paint.plate(marker, fill, palette.GOLD, corner=3)
            for y in (marker.centery - 2, marker.centery + 2):
                ui.paint.lines(((marker.left + 4, y), (marker.right - 5, y)), ink)
            show, remove = partial(self._show_caption, n), partial(self.remove, part)
            ui.zone(marker, f"caption {n}", click=show, other=remove, tip=ui.plain_tip(caption.text))

    def _show_caption(self, number: int) -> None:
        self.choose(("captions", number))
        self.player.go_to(self.model.captions[number].tick or 0)

    def _draw_actions(self, row: Rect) -> None:
        scene, can_run = self.model, self._check()[1] and self.model.ticks > 0
        seat = int(self.part[1]) if self.part[:1] == ("players",) else self._next_to_act()
        act = partial(self._act, seat) if can_run and scene.players else None
        choices = [
            Choice("Act", _("Act player {number}").format(number=seat + 1), act),
            Choice("add caption", _("+ Caption"), self._add_caption),
            Choice("Lesson", _("Lesson"), self._show_goal),
        ]
        others, film = columns(row, (3, 1), GAP)
        self.ui.buttons(others, choices)
        shoot = partial(self.services.capture.film, scene, self.document.played)
        self.ui.button(film, "Film", _("Film"), shoot if can_run else None, main=True)

    def _next_to_act(self) -> int:
        acted = {step.player for step in self.model.script}
        return next((seat for seat in range(len(self.model.players)) if seat not in acted), 0)

    def _act(self, seat: int) -> None:
        def keep(script: list[object]) -> None:
            self.change(("script",), script or ABSENT)
            self.choose(())
            self.player.go_to(0)

        part = partial(InputRecorder, self.model, self.raw_entry, seat, self.document.played)
        self.services.screens.open(Acting(self.services, part, seat, self.model.ticks, keep))

    def _add_caption(self) -> None:
        self.player.go_to(tick := max(self.player.target_tick, 1))
        self.add("captions", {"text": _("Your caption"), "tick": tick})

    def _show_goal(self) -> None:
        if self.model.goal is None:
            self.change(("goal",), {"task": _("Kill an enemy before the time is up."), "passes": "kill"})
        self.choose(("goal",))
