"""Draws the party's members: in the lobby, in the shop and during a fight."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.content.catalog import Content, name_of
from game.gfx import palette
from game.gfx.layout import columns, cut_left, cut_right, cut_top, pad, rows
from game.gfx.painter import Painter
from game.gfx.palette import Colour
from game.i18n import _, pgettext
from game.net.protocol.messages import Member, Party
from game.render.effects.words import Rank, Word, lettering
from game.render.hud import bars
from game.render.hud.gauges import draw_gauge, draw_revival
from game.render.renderer import Renderer
from game.render.world import seats, wizards
from game.sim.core.columns import ABSENT
from game.sim.io.snapshot import Snapshot
from game.ui.kit.widgets import Widgets
from game.view import Camera

_BADGE_RADIUS, _FIGHTER_WIDTH = 10, 142  # In layout units.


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


def _draw_name(paint: Painter, name: str, box: Rect, colour: Colour = palette.TEXT) -> None:
    paint.text(name, box, paint.size_to_fit(name, box.width, 12, 9, bold=True), colour, bold=True)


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
        _draw_name(paint, name_at(party, seat), name)
        paint.text(words, status, 11, colour)


def fighters_width(party: Party) -> int:
    return _FIGHTER_WIDTH * ((len(party.members) + 1) // 2)


def draw_fighters(
    ui: Widgets, place: Rect, party: Party, snapshot: Snapshot, pick: Callable[[int], object] | None = None
) -> None:
    """Draws each player's health in two rows. A click on a player calls `pick` with the seat."""
    paint, players = ui.paint, snapshot.players[: len(party.members)]
    cells = [
        cell for column in columns(place, (len(players) + 1) // 2, gap=6) for cell in rows(column, 2, gap=2)
    ]
    for seat, (player, cell) in enumerate(zip(players, cells, strict=False)):
        badge, rest = cut_left(cell, cell.height, gap=3)
        words, gauge = cut_top(rest, rest.height - 7)
        note, colour = _ping(party.members[seat]), palette.DIM
        if player["tags"] & ABSENT:
            note, colour = _("Away"), palette.WARNING
        elif player["hp"] <= 0:
            note, colour = _("Fallen"), palette.WARNING
            draw_revival(paint, gauge, player["revival"])
        else:
            draw_gauge(paint, gauge, player["hp"] / max(player["max_hp"], 1e-9), palette.HEALTH)
        if player["hp"] > 0 or player["tags"] & ABSENT:
            seats.draw_badge(paint, seat, badge.center, 8, own=seat == party.seat)
        else:
            paint.icon("skull", badge, palette.seat_colour(seat), 0.9)
        name, line = name_at(party, seat), words.inflate(0, 4).move(0, -1)
        beside, before_note = cut_right(line, paint.width(note, 11) + 2, gap=4)
        if paint.width(name, 12, bold=True) <= before_note.width:  # A long name takes the note's place.
            paint.text(note, beside, 11, colour, "right")
        _draw_name(paint, name, line, palette.TEXT if player["hp"] > 0 else palette.DIM)
        if pick:
            ui.zone(cell, f"follow {seat}", click=partial(pick, seat))


def name_tags(paint: Painter, renderer: Renderer, party: Party, camera: Camera, share: float) -> list[Word]:
    """Returns the other players' names, to float above them. Like numbers, they give way to all else."""
    lens, tags = camera.lens(bars.arena_surface(paint).size), []
    for player in seats.present(renderer.snapshot, -1):
        if (seat := int(player["id"])) != party.seat:
            x, y = lens.to_screen(*renderer.player_at(seat, share))
            above = wizards.TOP * player["radius"] * lens.zoom + 26 * paint.scale
            image = lettering(name := name_at(party, seat), paint.px(13), palette.seat_colour(seat))
            tags.append(Word(Rank.NUMBER, (name,), image, (x, y - above)))
    return tags
