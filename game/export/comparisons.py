"""One scene on two versions of the data, to be shown side by side at one scale."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Any, NamedTuple

from game.content.catalog import Content
from game.content.schema.scenario import Scenario
from game.export.demos import turn_radius
from game.export.differences import differences
from game.export.film import Film, SideBySide
from game.gfx.text import figure
from game.i18n import _
from game.lab.turning import Outcome, default_turn_rate, plain_shot
from game.recording.framing import framing
from game.recording.scene_film import scenario_film
from game.recording.track import Frame
from game.sim.core.events import DAMAGE, HEAL, HIT, KILL
from game.view import ASPECT, Camera

_MOST_LINES = 4


class _Label(NamedTuple):
    title: str
    changes: tuple[str, ...] = ()  # Lines of the caption.


class _Side:
    """Wraps a film with another title and camera. Its caption can show running totals of hits and damage."""

    def __init__(self, film: Film, label: _Label, camera: Camera, tallied: range | None = None) -> None:
        """`tallied` is the range of frames whose events are counted. Without it there are no totals."""
        self.count = film.count
        self._film, self._label, self._camera, self._tallied = film, label, camera, tallied

    def frames(self, first: int = 0) -> Iterator[Frame]:
        begin = min(first, self._tallied.start) if self._tallied else first
        return islice(self._frames(begin), first - begin, None)

    def _frames(self, begin: int) -> Iterator[Frame]:
        hits, kills, damage, healed = 0, 0, 0.0, 0.0
        for index, frame in enumerate(self._film.frames(begin), begin):
            counted = frame.snapshot.events[: None if index in (self._tallied or ()) else 0]
            types, amounts = counted["type"], counted["amount"]
            hits, kills = hits + int((types == HIT).sum()), kills + int((types == KILL).sum())
            damage += float(amounts[(types == HIT) | (types == DAMAGE)].sum())
            healed += float(amounts[types == HEAL].sum())
            tally = _("hits {hits}  ·  damage {damage}  ·  healed {healed}  ·  kills {kills}").format(
                hits=hits, damage=figure(damage), healed=figure(healed), kills=kills
            )
            caption = "\n".join([*self._label.changes, *([tally] if self._tallied else [])])
            notes = replace(frame.view.notes, title=self._label.title, caption=caption)
            yield frame._replace(view=frame.view._replace(camera=self._camera, notes=notes))


def _labels(contents: Sequence[Content], folder: str, in_the_scene: Container[str]) -> tuple[_Label, _Label]:
    """`folder` is "" if only values were changed. A single such change is the title of its side."""
    lines, unchanged = differences(contents[0], contents[1], in_the_scene), _Label(_("As it is"))
    if not lines:
        return unchanged, _Label(_("Nothing differs"))
    if len(lines) == 1 and not folder:
        return unchanged, _Label(lines[0])
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 1 :] = [_("and {count} more changes").format(count=len(lines) - _MOST_LINES + 1)]
    title = _("With {folder}").format(folder=folder) if folder else _("Changed")
    return unchanged, _Label(title, tuple(lines))


def _names_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _names_in(item)


def compare_scenario(
    scenario: Scenario, contents: Sequence[Content], folder: str, shown: range
) -> SideBySide:
    films = [scenario_film(scenario, content, shown=shown) for content in contents]
    frames = chain.from_iterable(islice(film.frames(shown.start), len(shown)) for film in films)
    camera = framing((frame.snapshot for frame in frames), ASPECT / 2)
    labels = _labels(contents, folder, {*_names_in(scenario.model_dump(mode="json", warnings=False))})
    return SideBySide(*(_Side(film, label, camera, shown) for film, label in zip(films, labels, strict=True)))


def compare_turns(
    contents: Sequence[Content], folder: str, rates: Sequence[float] | None, speed: float | None
) -> tuple[SideBySide, list[list[Outcome]]]:
    """The default speed and rates are those of each side's starting bolt, with 1 and 2 homing cards."""
    made = [
        turn_radius(
            each,
            rates or (default_turn_rate(each), 2 * default_turn_rate(each)),
            speed or max(plain_shot(each).speed, 1.0),
        )
        for each in contents
    ]
    count = max(film.count for film, _outcomes in made)
    span = max(film.view.camera.span for film, _outcomes in made)
    sides = []
    labels = _labels(contents, folder, contents[0].rules.wand.cards)
    for (film, _outcomes), label in zip(made, labels, strict=True):
        film.count = count
        # A full picture has room for the legend on the left. Half a picture has that room at the top.
        camera = Camera(film.view.camera.x + 0.1 * span, film.view.camera.y - 0.04 * span, 0.66 * span)
        sides.append(_Side(film, label, camera))
    return SideBySide(*sides), [outcomes for _film, outcomes in made]
