"""What the top bar shows during a wave: the clock and goals, a camp's health, and one line of advice."""

from typing import NamedTuple, assert_never

import numpy as np
from pygame import Rect

from game.gfx import palette
from game.gfx.layout import centre, cut_left, line_up, pad, rows
from game.gfx.painter import Painter
from game.gfx.palette import Colour
from game.i18n import _, ngettext
from game.render.hud.bars import BRASS, DARK_BRASS
from game.render.hud.gauges import Trail, draw_enemy_gauge
from game.sim.core.columns import INVADED, RETURNING
from game.sim.core.maths import TICK_RATE
from game.sim.core.pool import Record
from game.sim.io.looks import Look
from game.sim.io.snapshot import BattleStatus, Snapshot
from game.ui.services.capture import clock_time

_CLOCK_WIDTH = 72
_HURRY_TICKS = 10 * TICK_RATE  # With less time left, the clock is orange.
_STOP_SPACING, _MOST_STOPS = 26, 20


class Message(NamedTuple):
    words: str
    colour: Colour


def must_clear(battle: BattleStatus) -> bool:
    return any(kind != "survive" for kind, _left in battle.goals)


def clock_and_goals(battle: BattleStatus) -> tuple[int, list[str]]:
    """Returns the ticks on the clock, and a phrase for what remains of each goal.

    The clock shows the time until the camps leave. If the wave ends sooner, it shows the time to survive.
    """
    longest = max((left for kind, left in battle.goals if kind == "survive"), default=0)
    shows_limit = must_clear(battle) or longest > battle.ticks_left
    round_up, goals = TICK_RATE - 1, []  # So that 0:00 means that the goal is met.
    for kind, left in battle.goals:
        match kind:
            case "clear":
                goals.append(ngettext("{count} enemy left", "{count} enemies left", left).format(count=left))
            case "survive" if shows_limit:
                goals.append(_("Survive {time}").format(time=clock_time(left + round_up)))
            case "survive":
                goals.append(_("Stay alive."))
            case "boss" if not left:
                goals.append(_("Boss defeated"))
            case "boss":
                goals.append(_("Defeat the boss") if left < 2 else _("Defeat every boss"))
            case _:
                assert_never(kind)
    return battle.ticks_left if shows_limit else longest + round_up, goals


def wave_title(number: int, count: int) -> str:
    """`count` is 0 in an endless run."""
    words = _("Wave {number} of {count}") if count else _("Endless wave {number}")
    return words.format(number=number, count=count)


def draw_status(paint: Painter, block: Rect, battle: BattleStatus, title: str) -> None:
    """Draws the clock, and beside it the title and the goal. A second goal takes the title's place."""
    ticks, goals = clock_and_goals(battle)
    face, beside = cut_left(pad(block, 0, 4), _CLOCK_WIDTH, gap=8)
    colour = palette.DANGER if battle.overtime else palette.WARNING if ticks < _HURRY_TICKS else palette.TEXT
    paint.plate(face, palette.VOID, BRASS if colour == palette.TEXT else colour, corner=7, border=2)
    time = clock_time(ticks)
    paint.text(
        time, face, paint.size_to_fit(time, face.width - 10, 25, 10, True), colour, "center", bold=True
    )
    lines = zip([title, *goals][-2:], rows(beside, 2), (palette.GOLD, palette.TEXT), strict=False)
    for words, row, ink in lines:
        paint.text(words, row, paint.size_to_fit(words, row.width, 15, 10, bold=True), ink, bold=True)


def draw_camp_or_journey(
    paint: Painter, row: Rect, snapshot: Snapshot, trail: Trail, wave: tuple[int, int]
) -> None:
    """Draws the health of the `featured_enemy`, if there is one. `wave` is (number, count of waves)."""
    if (enemy := featured_enemy(snapshot)) is None:
        _draw_journey(paint, row, *wave)
        return
    before = trail.follow(int(enemy["id"]), enemy["hp"] / enemy["max_hp"], snapshot.tick)
    draw_enemy_gauge(paint, row, enemy, snapshot.scenery.looks[enemy["kind"]], before)


def _draw_journey(paint: Painter, row: Rect, number: int, count: int) -> None:
    """Draws the run as a road with a stop for each wave. A longer run shows the stops around this wave."""
    last = count or number + _MOST_STOPS  # An endless road has no crown in sight.
    first = max(min(number - _MOST_STOPS // 2, last - _MOST_STOPS + 1), 1)
    waves = range(first, min(first + _MOST_STOPS, last + 1))
    if number not in waves:
        return
    stops = line_up(row, [_STOP_SPACING] * len(waves), align="center")
    paint.lines((stops[0].center, stops[-1].center), palette.RAISED, 2)
    paint.lines((stops[0].center, stops[number - first].center), BRASS, 2)
    for wave, stop in zip(waves, stops, strict=True):
        if wave == number:
            paint.circle(stop.center, 9, DARK_BRASS)
        colour = palette.GOLD if wave == number else BRASS if wave < number else palette.EDGE
        if wave == count:
            paint.circle(stop.center, 10, palette.VOID)
            paint.icon("crown", centre(stop, 17, 17), colour)
        else:
            paint.circle(stop.center, 6 if wave == number else 4, colour)


def featured_enemy(snapshot: Snapshot) -> Record | None:
    """Returns the enemy for the top bar: a boss, or else the most wounded camp enemy that fights."""
    enemies = snapshot.enemies
    bosses = np.array([look.boss for look in snapshot.scenery.looks], bool)[enemies["kind"]]
    fighting = (enemies["target"] >= 0) | (enemies["tags"] & RETURNING != 0)
    shown = enemies[bosses if bosses.any() else (enemies["camp"] >= 0) & (enemies["leash"] > 0) & fighting]
    return shown[np.argmin(shown["hp"] / shown["max_hp"])] if len(shown) else None


def camp_advice(enemy: Record, look: Look, coached: bool) -> str:
    """Returns a tip for fighting a camp's enemy. The basic tips appear only if `coached` is set."""
    if enemy["tags"] & INVADED:
        return _("It is stronger on its own ground. Step out of the ring, and draw it after you.")
    if not enemy["tags"] & RETURNING:
        if enemy["target"] < 0 or not enemy["leash"]:
            return ""
        if look.shield:
            return _("Its shield faces you. Arc your bolts round it, or meet it on its way home.")
        return _("Draw it over the blue line, then cut it off.") if coached else ""
    if look.growth and enemy["leash"] < look.longest:
        return _("Cut it off! If it gets home, its territory grows.")
    if look.stone_back:
        return _("Its back is stone. Get between it and its home.")
    return _("Get between it and its home: head-on hits count double!") if coached else ""


def draw_message(paint: Painter, line: Rect, message: Message) -> None:
    size = paint.size_to_fit(message.words, line.width, 15, 11, bold=True)
    paint.text(message.words, line, size, message.colour, "center", bold=True)
