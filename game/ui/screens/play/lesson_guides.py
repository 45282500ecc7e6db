"""What a lesson shows besides the fight: its texts, the place to stand, and the movable cards."""

from collections.abc import Callable, Sequence
from math import pi, sin

from pygame import Rect, Vector2

from game.content.catalog import Content, name_of
from game.content.schema.goal import Goal
from game.gfx import palette
from game.gfx.layout import centre, cut_bottom, cut_left, cut_top, line_up, pad, span
from game.gfx.painter import Painter
from game.gfx.palette import Colour
from game.i18n import _, pgettext, shipped_text
from game.spells.editing import CardPlace, flaws_of
from game.spells.evaluator import Wand
from game.ui.kit import prompts
from game.ui.kit.keys import Pad
from game.ui.kit.widgets import Widgets
from game.ui.screens.wand.wand_row import CardRow, draw_dragged_card

_TEXT_SIZES, _TALLEST_TEXT, _NOTE_HEIGHT, _PADDING = (18, 16, 14, 12), 52, 26, 6
_PLACE_RADIUS, _ARROW_STEP, _ARROWHEAD, _ARROW_SPEED = 34, 44, 13, 1.2  # The speed is in units a tick.
_CARD, _CARD_GAP, _NAME_HEIGHT, _ARC_HEIGHT, _WIDEST_ROW = 64, 6, 18, 26, 400


def instruction_layout(paint: Painter, goal: Goal, width: int) -> tuple[int, int]:
    """Returns the text size and the band's height. Both suit every instruction, so the band never jumps."""
    texts = [shipped_text(text) for text in (goal.task, goal.then, goal.ready)]
    for size in _TEXT_SIZES:
        height = max(paint.height(text, size, width) for text in texts)
        if height <= _TALLEST_TEXT:
            break
    return size, height + _NOTE_HEIGHT + 3 * _PADDING


def draw_instruction(paint: Painter, box: Rect, size: int, words: str, note: str, is_advice: bool) -> None:
    """Draws the instruction, and under it one line: advice, which is loud, or a quiet note."""
    line, above = cut_bottom(pad(box, 0, _PADDING), _NOTE_HEIGHT, _PADDING)
    paint.paragraph(words, centre(above, height=paint.height(words, size, box.width)), size, palette.TEXT)
    size = paint.size_to_fit(note, line.width - 20, 16 if is_advice else 14, 10, bold=is_advice)
    if is_advice:
        plate = cut_left(line, paint.width(note, size, bold=True) + 20)[0]
        paint.plate(plate, palette.WARNING, None, corner=6)
        paint.text(note, plate, size, palette.VOID, "center", bold=True)
    else:
        paint.text(note, line, size, palette.DIM)


def draw_place_to_stand(paint: Painter, player: Vector2, place: Vector2, tick: int, room: Rect) -> None:
    """Marks a place on the floor. Arrows lead there from the player, even if it is off screen."""
    way, colour = place - player, palette.HEAL
    has_arrived = way.length() < _PLACE_RADIUS
    if pad(room, _PLACE_RADIUS).collidepoint(place):
        for angle in range(0, 360, 45):
            dash = [place + Vector2(_PLACE_RADIUS, 0).rotate(angle + tick / 2 + turn) for turn in (0, 13, 26)]
            _draw_outlined(paint, dash, colour, 1.5 if has_arrived else 3)
    first = _PLACE_RADIUS + round(tick * _ARROW_SPEED) % _ARROW_STEP
    for along in range(first, min(round(way.length()) - _PLACE_RADIUS, room.width), _ARROW_STEP):
        if pad(room, _ARROWHEAD).collidepoint(tip := player + way.normalize() * along):
            _draw_arrowhead(paint, tip, way, colour)


def next_move(cards: Sequence[str], wanted: Sequence[str]) -> tuple[int, int] | None:
    """Returns the slot of a card and the slot to move it to, to bring `cards` nearer to `wanted`."""
    for to, (card, right_card) in enumerate(zip(cards, wanted, strict=False)):
        if card != right_card:
            return (cards.index(right_card, to), to) if right_card in cards[to:] else None
    return None


def draw_movable_wand(
    ui: Widgets,
    content: Content,
    wand: Wand,
    shown_move: tuple[int, int] | None,
    set_cards: Callable[[Sequence[str]], object],
    tick: int,
) -> None:
    """Draws the wand at the bottom, large enough to drag. An arrow shows `shown_move`, from slot to slot."""
    paint, cards = ui.paint, wand.cards

    def move(source: CardPlace, to: CardPlace) -> None:
        moved = list(cards)
        moved.insert(to.slot, moved.pop(source.slot))
        set_cards(moved)

    def move_left(place: CardPlace) -> None:
        move(place, CardPlace(place.row, max(place.slot - 1, 0)))

    side = max(min(_CARD, _WIDEST_ROW // max(len(cards), 1) - _CARD_GAP), 14)
    width = span([side] * len(cards), _CARD_GAP)
    panel = centre(cut_bottom(pad(ui.area, 12), side + _NAME_HEIGHT + 16)[0], width + 24)
    row, names = cut_top(ui.panel(panel, opacity=0.92), side)
    if shown_move:
        paint.plate(panel, None, palette.mix(palette.GOLD, palette.EDGE, 0.4 + 0.4 * sin(tick / 8)), border=3)
    footer = prompts.wording(
        _("Drag it, or click to move it one place to the left."),
        _("Press {A} to move it one place to the left."),
    )
    CardRow(
        "wand",
        cards,
        len(cards),
        move=move,
        click=move_left,
        discard=move_left,
        footer=lambda card: footer,
        flaws=flaws_of(wand, content),
    ).draw(ui, content, row)
    labels = line_up(names, [side] * len(cards), _CARD_GAP)
    for card, label in zip(cards, labels, strict=True):
        name = name_of(content.spells, card)
        paint.text(name, label, paint.size_to_fit(name, side, 12, 10), palette.DIM, "center")
    if shown_move:
        _draw_arc(paint, *(Vector2(labels[slot].centerx, panel.top - 4) for slot in shown_move))
    if prompts.is_for_pad():
        hints = [
            (pgettext("gamepad", "D-pad"), pgettext("shop", "choose")),
            (prompts.name(Pad.A), pgettext("hint", "move the card")),
        ]
        ui.key_hints(hints, Rect(panel.right + 12, panel.bottom - 24, ui.key_hints_width(hints), 24))
    draw_dragged_card(ui, content)


def _draw_arc(paint: Painter, start: Vector2, end: Vector2) -> None:
    points = [start.lerp(end, n / 12) - (0, _ARC_HEIGHT * sin(pi * n / 12)) for n in range(13)]
    _draw_outlined(paint, points, palette.GOLD, 4)
    _draw_arrowhead(paint, end, end - points[-3], palette.GOLD)


def _draw_arrowhead(paint: Painter, tip: Vector2, way: Vector2, colour: Colour) -> None:
    back = -way.normalize() * _ARROWHEAD
    _draw_outlined(paint, (tip + back.rotate(40), tip, tip + back.rotate(-40)), colour, 3.5)


def _draw_outlined(paint: Painter, points: Sequence[Vector2], colour: Colour, width: float) -> None:
    paint.lines(points, palette.VOID, width + 3)
    paint.lines(points, colour, width)
