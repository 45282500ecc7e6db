"""The banner in the shop that announces the next wave: its place in the run, its name and its enemies."""

from collections import Counter
from math import sin

from pygame import Rect

from game.campaign.run import Run
from game.content.catalog import name_of
from game.content.schema.campaign import Wave
from game.gfx import palette
from game.gfx.layout import centre, cut_bottom, cut_left, line_up, pad
from game.gfx.painter import Painter
from game.i18n import _, pgettext, shipped_text
from game.ui.kit.widgets import Widgets

_PIP, _MOST_PIPS = 13, 16
_FIRST_ENTRY, _ENTRY_GAP, _ENTRY_SECONDS = 0.15, 0.08, 0.25  # The portraits hop, one after another.


def draw_next_wave(ui: Widgets, box: Rect, run: Run, age: float) -> None:
    """Draws as many kinds of enemy as fit, bosses and new kinds first. `age` is the shop's, in seconds."""
    paint, wave = ui.paint, run.wave
    bosses = {camp.kind for camp in wave.camps if camp.required}
    accent = palette.WARNING if bosses else palette.GOLD
    paint.plate(box, palette.mix(palette.PANEL, accent, 0.1), palette.mix(palette.PANEL, accent, 0.5))
    box = pad(box, 10, 3)
    words = _("Next: wave {number} of {count}  ·  {name}")
    if not run.wave_count:
        words = _("Next: endless wave {number}  ·  {name}")
    words = words.format(number=run.wave_number, count=run.wave_count, name=shipped_text(wave.display_name))
    size = paint.size_to_fit(words, box.width * 2 // 5, 17, least=12, bold=True)
    title, box = cut_left(box, min(paint.width(words, size, bold=True), box.width // 2), gap=14)
    road, title = cut_bottom(title, 11)
    paint.text(words, title, size, accent, bold=True)
    _draw_road(paint, road, run, age)
    earlier = (run.content.waves[id_] for id_ in run.wave_ids[: run.wave_number - 1])
    known, counts = {kind for each in earlier for kind in _possible_kinds(each)}, _counts(wave)
    tags = {kind: pgettext("enemy", "New") for kind in counts if known and kind not in known} | dict.fromkeys(
        bosses, _("Boss")
    )
    for number, kind in enumerate(sorted(counts, key=lambda kind: (kind not in bosses, kind not in tags))):
        enemy, times, tag = run.content.enemies[kind], f"×{counts[kind]}", tags.get(kind, "")
        width = box.height + 1 + max(paint.width(times, 13), paint.width(tag, 11, bold=True))
        if width > box.width:
            break
        place, box = cut_left(box, width, gap=7)
        face, label = cut_left(place, place.height, gap=1)
        entry = (age - _FIRST_ENTRY - number * _ENTRY_GAP) / _ENTRY_SECONDS
        paint.picture(enemy.sprite, face.move(0, -round(36 * entry * (1 - entry)) if 0 < entry < 1 else 0))
        if tag:
            label, above = cut_bottom(label, label.height // 2)
            paint.text(tag, above, 11, accent, bold=True)
        paint.text(times, label, 13, palette.DIM)
        about = f"{name_of(run.content.enemies, kind)}\n{shipped_text(enemy.description)}"
        ui.zone(place, f"enemy {kind}", tip=ui.plain_tip(about.strip()), stop=True)


def _draw_road(paint: Painter, box: Rect, run: Run, age: float) -> None:
    """A dot for each wave, or a skull for a boss. A long run shows only the stretch around the next wave."""
    first = max(min(run.wave_number - _MOST_PIPS // 2, run.last_wave - _MOST_PIPS), 0)
    ids = [run.wave_id(before + 1) for before in range(first, min(first + _MOST_PIPS, run.last_wave))]
    for number, (id_, place) in enumerate(
        zip(ids, line_up(box, [_PIP] * len(ids), 2), strict=True), first + 1
    ):
        ink = palette.GOLD if number < run.wave_number else palette.FAINT
        if is_next := number == run.wave_number:
            ink = palette.WHITE
        if any(camp.required for camp in run.content.waves[id_].camps):
            paint.icon("skull", centre(place, _PIP).inflate(2, 2), ink)
        else:
            paint.circle(place.center, 4 + 0.6 * sin(4 * age) if is_next else 3, ink)


def _counts(wave: Wave) -> Counter[str]:
    counts = Counter[str]()
    for camp in wave.camps:
        counts[camp.kind] += camp.count
        counts.update(camp.escorts)
    for group in wave.hunters:
        counts[group.kind] += group.count
    return counts


def _possible_kinds(wave: Wave) -> set[str]:
    return {*_counts(wave), *wave.pool, *(kind for camp in wave.camps for kind in camp.or_kinds)}
