"""The panel that shows what a wand casts, and which modifiers reach each projectile."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from pygame import Rect

from game.content.catalog import Content, name_of
from game.gfx import palette
from game.gfx.layout import centre, cut_left, cut_top, rows
from game.gfx.painter import Painter
from game.i18n import N_, _, language, pgettext
from game.render.hud.cards import draw_card, draw_warning, effect_words, trigger_words
from game.spells.editing import Flaw, flaws_of
from game.spells.evaluator import Node, Wand
from game.spells.idle import idle_in
from game.ui.kit.widgets import Scroll, Widgets
from game.ui.screens.wand.phrases import SEPARATOR, wrap_phrases
from game.ui.screens.wand.plain_words import damage_phrase, shot_traits, together_words
from game.ui.screens.wand.shot_words import flight_facts, wasted_keys
from game.ui.screens.wand.wand_row import flaw_advice

_ROW, _FACE, _INDENT, _BADGE = 37, 30, 18, 20
_LEAST_WIDTH = 210  # Indents shrink so that even the deepest row is this wide.
_FLAWS = {
    Flaw.IDLE: N_("does nothing: no projectile follows it"),
    Flaw.EMPTY_CARRIER: N_("carries nothing"),
    Flaw.LONE_BRANCH: N_("has only one spell to cast"),
}


class _Row(NamedTuple):
    """A projectile, a circuit, or a modifier that does nothing."""

    depth: int
    card: str
    is_idle: bool
    modifiers: Counter[str]
    facts: list[str]
    about: str  # For the tooltip.
    has_flaw: bool
    is_warning: bool


def draw_cast_tree(
    ui: Widgets, panel: Rect, scroll: Scroll, content: Content, wand: Wand, power: float = 1.0
) -> None:
    """A row has as many plain words as fit, and its tooltip has the numbers. `power` multiplies damage."""
    paint, area = ui.paint, ui.panel(panel, _("Cast tree"))
    entries = _rows_of(content, wand, power, language())
    if not entries:
        paint.text(_("The wand is empty."), cut_top(area, 24)[0], 14, palette.WARNING)
    depths = [entry.depth for entry in entries]
    indent = min(_INDENT, max(area.width - _LEAST_WIDTH, 0) // max([*depths, 1]))
    for index, row in ui.rows(area, scroll, len(entries), _ROW):
        entry = entries[index]
        face, beside = cut_left(cut_left(row, entry.depth * indent)[1], _FACE, gap=8)
        face = centre(face, height=_FACE)
        _draw_lines(paint, row, face, indent, depths[index:])
        draw_card(paint, face, content.spells[entry.card], faded=entry.is_idle)
        upper, lower = rows(centre(beside, height=_ROW - 2), 2)
        name = paint.text(name_of(content.spells, entry.card), upper, 14, bold=True)
        _draw_modifiers(paint, cut_left(upper, name.width, gap=6)[1], content, entry.modifiers)
        if entry.has_flaw:
            draw_warning(paint, face)
        ink = palette.WARNING if entry.is_warning else palette.DIM
        paint.text(wrap_phrases(paint, entry.facts, 12, lower.width)[0], lower, 12, ink)
        ui.zone(row, tip=ui.plain_tip(entry.about))


@lru_cache(maxsize=2)  # Finding the words takes longer than drawing them.
def _rows_of(content: Content, wand: Wand, power: float, _language: str) -> list[_Row]:
    entries: list[tuple[int, int, Node | None]] = [
        (depth, node.slot, node) for depth, node in wand.nodes() if node.volley
    ]
    entries += [(0, slot, None) for slot in wand.idle]
    flaws, found = flaws_of(wand, content), []
    for depth, slot, node in entries:
        card, flaw = wand.cards[slot], flaws.get(slot)
        modifiers = Counter(wand.cards[each] for each in (node.modifiers if node and node.shot else ()))
        facts = _plain_facts(node, content, power) if node else []
        about = SEPARATOR.join(_exact_facts(node, content, power)) if node else ""
        wasted = wasted_keys(node, wand, content) if node else {}
        if wasted:
            facts.insert(0, _("unused: {keys}").format(keys=pgettext("list", ", ").join(wasted).lower()))
            about = "\n".join((about, *(flaw_advice(reason, label) for label, reason in wasted.items())))
        if isinstance(flaw, Flaw):
            facts, about = [_(_FLAWS[flaw]), *facts], f"{about}\n{flaw_advice(flaw, card)}".strip()
        has_flaw, is_warning = isinstance(flaw, Flaw), bool(flaw or wasted)
        found.append(_Row(depth, card, node is None, modifiers, facts, about, has_flaw, is_warning))
    return found


def _draw_lines(paint: Painter, row: Rect, face: Rect, indent: int, depths: list[int]) -> None:
    """Draws one row's part of the lines. `depths` are those of this row and of all the rows below it."""
    depth, below = depths[0], depths[1:]

    def x_of(level: int) -> int:
        return row.left + level * indent - indent // 2

    if depth:
        paint.lines(((x_of(depth), row.top), (x_of(depth), face.centery), face.midleft), palette.DIM, 2)
    for level in range(1, depth + 2):
        if next((later for later in below if later <= level), 0) == level:  # A later row hangs on this line.
            top = face.bottom if level > depth else row.top
            paint.lines(((x_of(level), top), (x_of(level), row.bottom)), palette.DIM, 2)


def _draw_modifiers(paint: Painter, box: Rect, content: Content, counts: Counter[str]) -> None:
    """Draws a small card for each modifier. Those that do not fit are shown as a count, such as "+3"."""
    for shown, (card, count) in enumerate(counts.items()):
        times, left_out = f"×{count}" if count > 1 else "", len(counts) - shown
        width = _BADGE + paint.width(times, 12)
        kept_free = paint.width(f"+{left_out - 1}", 12) + 2 if left_out > 1 else 0
        if width + kept_free > box.width:
            paint.text(f"+{left_out}", box, 12, palette.DIM)
            return
        place, box = cut_left(box, width, gap=2)
        badge, number = cut_left(place, _BADGE)
        draw_card(paint, centre(badge, height=_BADGE), content.spells[card])
        paint.text(times, number, 12, palette.DIM)


def _plain_facts(node: Node, content: Content, power: float) -> list[str]:
    if node.shot is None:
        return [together_words(len(node.children))]
    return [damage_phrase(node.shot.damage * power, len(node.volley)), *shot_traits(node.shot, content)]


def _exact_facts(node: Node, content: Content, power: float) -> list[str]:
    if (shot := node.shot) is None:
        return _plain_facts(node, content, power)
    facts = [damage_phrase(shot.damage * power, len(node.volley))]
    if shot.trigger and shot.payload:
        facts.append(trigger_words(shot.trigger))
    facts += flight_facts(shot)
    if shot.bounce:
        facts.append(_("bounce {count}").format(count=shot.bounce))
    if shot.pierce:
        facts.append(_("pierce {count}").format(count=shot.pierce))
    facts += [effect_words(content.effects, effect) for effect in shot.effects]
    if "speed" not in idle_in(shot):
        facts.append(_("{speed} px/s").format(speed=f"{shot.speed:,.0f}"))
    return facts
