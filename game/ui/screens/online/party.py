"""Draws the party's members: in the lobby, in the shop and during a fight."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.content.catalog import Content, name_of
from game.gfx import palette
from game.gfx.layout import centre, columns, cut_left, cut_right, cut_top, pad, rows, stack
from game.gfx.painter import Painter
from game.gfx.palette import Colour
from game.i18n import _, pgettext
from game.net.protocol.messages import Member, Party
from game.render.hud import panels
from game.render.hud.fading import fading, things_to_see
from game.render.renderer import Renderer
from game.render.world import seats
from game.sim.core.columns import ABSENT
from game.sim.io.snapshot import Snapshot
from game.ui.kit.widgets import Widgets
from game.view import Camera

_BADGE_RADIUS, _ROW_HEIGHT, _PANEL_WIDTH = 10, 34, 190  # In layout units.


def name_at(party: Party, seat: int) -> str:
    name = party.members[seat].name if seat < len(party.members) else ""
    return name or _("Player {number}").format(number=seat + 1)


def _status(member: Member) -> tuple[str, Colour]:
    if not member.here:
        return _("Away"), palette.WARNING
    return (pgettext("status", "Ready"), palette.HEAL) if member.ready else (_("Not ready"), palette.DIM)


def _ping(member: Member) -> str:
    return pgettext("ping", "{time} ms").format(time=min(member.ping_ms, 9999)) if member.here else ""


def _draw_badge(paint: Painter, row: Rect, party: Party, seat: int) -> Rect:
    """Draws the seat's badge at the left of `row`, and returns the rest of the row."""
    badge, rest = cut_left(row, 3 * _BADGE_RADIUS, gap=4)
    seats.draw_badge(paint, seat, badge.center, _BADGE_RADIUS, own=seat == party.seat)
    return rest


def draw_members(ui: Widgets, panel: Rect, party: Party, content: Content | None) -> None:
    """Draws the lobby's list of seats. `content` is None for a watcher, who is not sent the data."""
    paint, places = ui.paint, max(party.needed or 4, len(party.members))
    for seat, row in enumerate(rows(ui.panel(panel, _("Party")), 4, gap=4)[:places]):
        paint.plate(row, palette.RAISED if seat < len(party.members) else palette.VOID, None, corner=6)
        if seat >= len(party.members):
            paint.text(_("An empty seat"), row, 14, palette.FAINT, "center")
            continue
        member, inside = party.members[seat], _draw_badge(paint, pad(row, 8, 2), party, seat)
        (status, ping), (name, start) = (rows(part, 2) for part in cut_right(inside, 96))
        paint.text(name_at(party, seat), name, 15, bold=True)
        paint.text(name_of(content.starts, member.start) if content else "", start, 12, palette.DIM)
        words, colour = _status(member)
        paint.text(words, status, 14, colour, "right", bold=member.ready)
        paint.text(_ping(member), ping, 12, palette.DIM, "right")


def draw_readiness(paint: Painter, strip: Rect, party: Party) -> None:
    for seat, (member, cell) in enumerate(zip(party.members, columns(strip, 4, gap=4), strict=False)):
        (words, colour), inside = _status(member), _draw_badge(paint, cell, party, seat)
        name, status = rows(inside, 2)
        paint.text(name_at(party, seat), name, 12, bold=True)
        paint.text(words, status, 11, colour)


def draw_fighters(
    ui: Widgets,
    room: Rect,
    party: Party,
    snapshot: Snapshot,
    camera: Camera,
    pick: Callable[[int], object] | None = None,
) -> None:
    """Draws each player's health at the top left of `room`. A click on a row calls `pick` with its seat."""
    paint, players = ui.paint, snapshot.players[: len(party.members)]
    panel = cut_left(cut_top(pad(room, panels.MARGIN, 6), _ROW_HEIGHT * len(players) + 8)[0], _PANEL_WIDTH)[0]
    with fading(paint, panel, things_to_see(snapshot, camera.lens(paint.surface.size))):
        paint.plate(panel, opacity=0.85)
        for seat, row in enumerate(stack(pad(panel, 6, 4), [_ROW_HEIGHT] * len(players))):
            player, (words, bar) = players[seat], rows(_draw_badge(paint, row, party, seat), (3, 2))
            note, colour = _ping(party.members[seat]), palette.DIM
            if player["hp"] <= 0:
                note, colour = _("Away") if player["tags"] & ABSENT else _("Fallen"), palette.WARNING
            beside, name = cut_right(words, paint.width(note, 11) + 2, gap=4)
            paint.text(name_at(party, seat), name, 13, bold=True)
            paint.text(note, beside, 11, colour, "right")
            if player["hp"] > 0:
                paint.meter(centre(bar, height=8), player["hp"] / max(player["max_hp"], 1e-9), palette.HEALTH)
            else:
                paint.meter(centre(bar, height=8), player["revival"], palette.HEAL)
            if pick:
                ui.zone(row, f"follow {seat}", click=partial(pick, seat))


def draw_names(paint: Painter, renderer: Renderer, party: Party, camera: Camera, share: float) -> None:
    """Draws the other players' names above them. A name that would overlap another is left out."""
    lens, taken = camera.lens(paint.area.size), list[Rect]()
    for player in seats.present(renderer.snapshot, -1):
        seat = int(player["id"])
        x, y = lens.to_screen(*renderer.player_at(seat, share))
        if seat != party.seat and abs(x) + abs(y) < 1e5:
            name, above = name_at(party, seat), 1.65 * player["radius"] * lens.zoom + 28
            box = Rect(0, 0, paint.width(name, 13), 16).move_to(midbottom=(x, y - above))
            if paint.area.contains(box) and box.collidelist(taken) < 0:
                taken.append(box)
                paint.text_at(name, box.midbottom, 13, palette.seat_colour(seat), "midbottom", outline=True)
