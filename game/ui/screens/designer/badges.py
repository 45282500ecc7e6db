"""The small picture before an entry's name."""

from pygame import Rect

from game.content.schema.builds import Relic
from game.content.schema.combat import Effect, Enemy
from game.content.schema.spell import Spell
from game.gfx import palette
from game.gfx.layout import cut_left
from game.gfx.painter import Painter
from game.render.hud.cards import draw_card, draw_relic
from game.sim.io.looks import status_icon_of


def draw_badge(paint: Painter, row: Rect, entry: object) -> Rect:
    """Draws the entry's picture, if its kind has one, at the left of `row`. Returns the rest of `row`."""
    badge, rest = cut_left(row, row.height, gap=7)
    match entry:
        case Spell():
            draw_card(paint, badge, entry)
        case Enemy():
            paint.picture(entry.sprite, badge)
        case Relic():
            draw_relic(paint, badge, entry)
        case Effect():
            if mark := status_icon_of(entry):
                paint.icon(mark.glyph, badge, palette.unpacked(mark.colour), 0.75)
        case _:
            return cut_left(row, 5)[1]
    return rest
