"""The health of the camp that is in the fight, and what to do about it."""

import numpy as np
from pygame import Rect

from game.gfx import palette
from game.gfx.layout import centre, cut_bottom, cut_left, cut_top, pad
from game.gfx.painter import Painter
from game.i18n import _, shipped_text
from game.render.hud import panels
from game.sim.core.columns import INVADED, RETURNING
from game.sim.core.pool import Record
from game.sim.io.looks import Look
from game.sim.io.snapshot import Snapshot

_WIDTH = 400


def advice(enemy: Record, look: Look, coached: bool) -> str:
    """A plain guardian is explained only while the player is `coached`. Every other rule always is."""
    if enemy["tags"] & INVADED:
        return _("It is stronger on its own ground. Step out of the ring, and draw it after you.")
    if not enemy["tags"] & RETURNING and look.shield:
        return _("Its shield faces you. Arc your bolts round it, or meet it on its way home.")
    if not enemy["tags"] & RETURNING:
        return _("Draw it over the blue line, then cut it off.") if coached else ""
    if look.growth and enemy["leash"] < look.longest:
        return _("Cut it off! If it gets home, its territory grows.")
    if look.stone_back:
        return _("Its back is stone. Get between it and its home.")
    return _("Get between it and its home: head-on hits count double!") if coached else ""


def draw_camp_bar(paint: Painter, snapshot: Snapshot, room: Rect, coached: bool) -> None:
    """At the top of `room`, with the advice at its foot."""
    enemies = snapshot.enemies
    fighting = (enemies["target"] >= 0) | (enemies["tags"] & RETURNING != 0)
    engaged = enemies[(enemies["camp"] >= 0) & (enemies["leash"] > 0) & fighting]
    if not len(engaged):
        return
    enemy = engaged[np.argmin(engaged["hp"] / engaged["max_hp"])]
    look, row = snapshot.scenery.looks[enemy["kind"]], cut_top(room, 22)[0]
    bar = centre(row, _WIDTH, 12)
    colour = palette.LEASH if enemy["tags"] & RETURNING else palette.ENEMY_HEALTH
    paint.meter(bar, enemy["hp"] / enemy["max_hp"], colour)
    for share in look.phases:
        x = bar.left + 2 + share * pad(bar, 2).width
        paint.lines(((x, bar.top - 2), (x, bar.bottom + 1)), palette.WARNING, 2)
    beside = cut_left(row, bar.left - row.left - panels.GAP)[0]
    paint.text(shipped_text(look.name), beside, 14, align="right", outline=True)
    above_complaint = cut_bottom(room, room.bottom - panels.vitals_place(paint.area).top, gap=30)[1]
    box = cut_bottom(above_complaint, 26)[0]
    paint.text(advice(enemy, look, coached), box, 17, palette.LEASH, "center", bold=True, outline=True)
