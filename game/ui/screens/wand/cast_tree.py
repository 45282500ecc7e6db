"""The panel that shows what a wand casts, and which modifiers reach each projectile."""

from collections import Counter

from pygame import Rect

from game.content.catalog import Content, name_of
from game.gfx import palette
from game.gfx.layout import centre, cut_left, cut_top, rows
from game.gfx.painter import Painter
from game.gfx.text import figure
from game.i18n import N_, _, ngettext
from game.render.hud.cards import draw_card, draw_warning, effect_words, trigger_words
from game.spells.editing import Flaw, flaws_of
from game.spells.evaluator import Node, Wand
from game.ui.kit.widgets import Scroll, Widgets
from game.ui.screens.wand.phrases import SEPARATOR, wrap_phrases
from game.ui.screens.wand.wand_row import FLAW_ADVICE

_ROW, _FACE, _INDENT, _BADGE = 42, 32, 18, 20
_LEAST_WIDTH = 210  # Indents shrink so that even the deepest row is this wide.
_FLAWS = {
    Flaw.IDLE: N_("does nothing: no projectile follows it"),
    Flaw.EMPTY_CARRIER: N_("carries nothing"),
    Flaw.LONE_BRANCH: N_("has only one branch"),
}


def draw_cast_tree(ui: Widgets, panel: Rect, scroll: Scroll, content: Content, wand: Wand) -> None:
    """Each row shows as many of its numbers as fit, and its tooltip shows all of them."""
    paint, area, flaws = ui.paint, ui.panel(panel, _("Cast tree")), flaws_of(wand, content)
    entries: list[tuple[int, int, Node | None]] = [
        (depth, node.slot, node) for depth, node in wand.nodes() if node.volley
    ]
    entries += [(0, slot, None) for slot in wand.idle]
    if not entries:
        paint.text(_("The wand is empty."), cut_top(area, 24)[0], 14, palette.WARNING)
    deepest = max((depth for depth, _slot, _node in entries), default=0)
    indent = min(_INDENT, max(area.width - _LEAST_WIDTH, 0) // max(deepest, 1))
    for index, row in ui.rows(area, scroll, len(entries), _ROW):
        depth, slot, node = entries[index]
        card, flaw = wand.cards[slot], flaws.get(slot)
        face, beside = cut_left(cut_left(row, depth * indent)[1], _FACE, gap=8)
        face = centre(face, height=_FACE)
        if depth:
            x = face.left - indent // 2
            paint.lines(((x, row.top - 4), (x, face.centery), face.midleft), palette.DIM, 2)
        draw_card(paint, face, content.spells[card], faded=node is None)
        upper, lower = rows(centre(beside, height=_ROW - 2), 2)
        name = paint.text(name_of(content.spells, card), upper, 14, bold=True)
        if node and node.shot:
            modifiers = Counter(wand.cards[modifier] for modifier in node.modifiers)
            _draw_modifiers(paint, cut_left(upper, name.width, gap=6)[1], content, modifiers)
        facts = _facts(node, content) if node else []
        about = SEPARATOR.join(facts)
        if flaw:
            draw_warning(paint, face)
            facts, about = [_(_FLAWS[flaw]), *facts], f"{about}\n{_(FLAW_ADVICE[flaw])}".strip()
        ink = palette.WARNING if flaw else palette.DIM
        paint.text(wrap_phrases(paint, facts, 12, lower.width)[0], lower, 12, ink)
        ui.zone(row, tip=ui.plain_tip(about))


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


def _facts(node: Node, content: Content) -> list[str]:
    if (shot := node.shot) is None:
        count = len(node.children)
        return [ngettext("casts {count} branch", "casts {count} branches at once", count).format(count=count)]
    copies = f"{len(node.volley)} × " if len(node.volley) > 1 else ""
    facts = [_("{amount} damage").format(amount=copies + figure(round(shot.damage, 1)))]
    if shot.trigger and shot.payload:
        facts.append(trigger_words(shot.trigger))
    if shot.turn_radius is not None:
        facts.append(_("turn radius {radius} px").format(radius=f"{shot.turn_radius:,.0f}"))
    if shot.bounce:
        facts.append(_("bounce {count}").format(count=shot.bounce))
    if shot.pierce:
        facts.append(_("pierce {count}").format(count=shot.pierce))
    facts += [effect_words(content.effects, effect) for effect in shot.effects]
    return [*facts, _("{speed} px/s").format(speed=f"{shot.speed:,.0f}")]
