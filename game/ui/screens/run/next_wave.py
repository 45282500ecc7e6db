"""The shop's line about the wave to come."""

from collections import Counter

from pygame import Rect

from game.campaign.run import Run
from game.content.catalog import name_of
from game.gfx import palette
from game.gfx.layout import cut_left
from game.i18n import _, shipped_text
from game.ui.kit.widgets import Widgets


def draw_next_wave(ui: Widgets, box: Rect, run: Run) -> None:
    """Its name, and as many kinds of its enemies as there is room for."""
    paint, wave = ui.paint, run.wave
    words = _("Next: wave {number} of {count}  ·  {name}").format(
        number=run.wave_number, count=len(run.wave_ids), name=shipped_text(wave.display_name)
    )
    title = paint.text(words, cut_left(box, box.width // 2)[0], 16, bold=True)
    box = cut_left(box, title.width, gap=16)[1]
    counts = Counter[str]()
    for camp in wave.camps:
        counts[camp.kind] += camp.count
        counts.update(camp.escorts)
    for group in wave.hunters:
        counts[group.kind] += group.count
    for kind, count in counts.items():
        enemy, times = run.content.enemies[kind], f"×{count}"
        width = box.height + 2 + paint.width(times, 14)
        if width > box.width:
            break
        place, box = cut_left(box, width, gap=7)
        face, number = cut_left(place, place.height, gap=2)
        paint.picture(enemy.sprite, face)
        paint.text(times, number, 14, palette.DIM)
        about = f"{name_of(run.content.enemies, kind)}\n{shipped_text(enemy.description)}"
        ui.zone(place, tip=ui.plain_tip(about.strip()))
