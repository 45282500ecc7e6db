"""What a wand does: its cast tree, its mana budget, and a live preview. The shop and the sandbox share it."""

from collections import Counter
from time import perf_counter

import pygame
from pygame import Rect

from game.content.catalog import Content, name_of
from game.match.local import LocalMatch
from game.recording.view import Camera, View
from game.render import palette, shapes
from game.render.cards import draw_card
from game.render.raster import new_surface
from game.render.text import figure, write, write_wrapped
from game.sim.commands import AddPlayer
from game.sim.core.maths import TICK_RATE, ticks
from game.spells.evaluator import Node, Wand, usable_part
from game.tools.measure.damage import RANGES, STAND, BestRange, DamageTest
from game.ui.kit.widgets import Scroll, Widgets
from game.ui.live import Live, Outputs

_SECONDS_A_FRAME = 0.006
_WHEN = {"hit": "on hit", "expire": "at its end", "timer": "on a timer"}
_ROW, _INDENT = 44, 18


class Inspector:
    """Shows one player's wand, and measures it again whenever the wand or the data changes."""

    def __init__(self, ui: Widgets, outputs: Outputs, content: Content, player: AddPlayer) -> None:
        self._ui, self._outputs = ui, outputs
        self._scroll = Scroll()
        self._picture = new_surface((1, 1))
        self._load(content, player)

    def update(self, seconds: float, content: Content, player: AddPlayer) -> None:
        if player != self._player or content is not self._content:
            self._load(content, player)
        self._live.run(seconds)
        until = perf_counter() + _SECONDS_A_FRAME
        while not self.test.done and perf_counter() < until:
            self.test.step()
        if self.test.done and self.test.best.distance != self._distance:
            self._show_at(self.test.best.distance)

    def draw(self, surface: pygame.Surface, area: Rect) -> None:
        tree = Rect(area.left, area.top, area.width * 0.35, area.height)
        budget = Rect(tree.right + 8, area.top, 232, area.height)
        self._draw_tree(surface, tree)
        self._draw_budget(surface, budget)
        self._draw_preview(
            surface, Rect(budget.right + 8, area.top, area.right - budget.right - 8, area.height)
        )

    def _load(self, content: Content, player: AddPlayer) -> None:
        self._player, self._content = player, content
        self.wand = usable_part(player.wand or (), content)
        self.test = BestRange(content, player)
        self._show_at(RANGES[0])

    def _show_at(self, distance: float) -> None:
        self._distance = distance
        scene = DamageTest(self._content, self._player, distance)
        camera = Camera(STAND[0] + distance / 2 + 25, STAND[1] + 5, 580)
        self._live = Live(self._outputs, LocalMatch.of(scene), View(camera), quiet=True)

    def _draw_tree(self, surface: pygame.Surface, panel: Rect) -> None:
        ui, wand, spells = self._ui, self.wand, self._content.spells
        ui.panel(panel, "Cast tree")
        nodes = [(depth, node) for depth, node in wand.nodes() if node.volley]
        rows = ui.rows(
            Rect(panel.left + 12, panel.top + 34, panel.width - 18, panel.height - 40),
            self._scroll,
            len(nodes) + len(wand.idle),
            _ROW,
        )
        for index, row in rows:
            depth, node = nodes[index] if index < len(nodes) else (0, None)
            card = wand.cards[node.slot if node else wand.idle[index - len(nodes)]]
            box = Rect(row.left + depth * _INDENT, row.top + 5, 32, 32)
            if depth:
                corner = ((box.left - 10, row.top - 5), (box.left - 10, box.centery), box.midleft)
                pygame.draw.lines(surface, palette.DIM, False, corner, 2)
            draw_card(ui.paint, box, spells[card], faded=node is None)
            name = write(
                surface, name_of(spells, card), (box.right + 8, row.top + 12), 14, bold=True, width=130
            )
            words, colour = (
                (_describe(node), palette.DIM)
                if node
                else ("does nothing: no projectile follows it", palette.WARNING)
            )
            write(surface, words, (box.right + 8, row.top + 32), 12, colour, width=row.right - box.right - 10)
            ui.zone(row, tip=ui.plain_tip(words))
            x = name.right + 6
            for modifier, count in (
                Counter(wand.cards[slot] for slot in node.modifiers).items() if node and node.shot else ()
            ):
                if x < row.right - 40:
                    draw_card(ui.paint, Rect(x, row.top + 1, 22, 22), spells[modifier])
                    x = (
                        write(surface, f"×{count}", (x + 23, row.top + 12), 12, palette.DIM).right + 3
                        if count > 1
                        else x + 24
                    )
        if not rows:
            write(surface, "The wand is empty.", (panel.left + 14, panel.top + 50), 14, palette.WARNING)

    def _draw_budget(self, surface: pygame.Surface, panel: Rect) -> None:
        wand, player, rules = self.wand, self._player, self._content.rules.player
        pool, regen = rules.mana + player.extra_mana, rules.mana_regen + player.extra_regen
        rate = TICK_RATE / max(ticks(wand.wait), 1)
        drain = wand.mana_cost * rate
        self._ui.panel(panel, "Mana budget")
        rows = {
            "A cast costs": wand.mana_cost,
            "Casts a second": rate,
            "Spent a second": drain,
            "Regained a second": regen,
            "Mana held": pool,
        }
        for number, (name, value) in enumerate(rows.items()):
            write(surface, name, (panel.left + 14, panel.top + 48 + 24 * number), 14, palette.DIM)
            write(
                surface,
                figure(round(value, 1)),
                (panel.right - 14, panel.top + 48 + 24 * number),
                14,
                anchor="midright",
                bold=True,
            )
        sustained = drain <= regen + 1e-9
        colour = palette.MANA if sustained else palette.WARNING
        shapes.meter(
            surface,
            Rect(panel.left + 14, panel.top + 168, panel.width - 28, 14),
            drain / max(regen, 1e-9),
            colour,
        )
        verdict = _verdict(wand, pool, regen, drain)
        write_wrapped(
            surface,
            verdict,
            Rect(panel.left + 14, panel.top + 192, panel.width - 28, panel.height - 198),
            14,
            palette.TEXT if sustained else colour,
        )

    def _draw_preview(self, surface: pygame.Surface, panel: Rect) -> None:
        if self._picture.size != panel.size:
            self._picture = new_surface(panel.size)
        self._live.draw(self._picture)
        surface.blit(self._picture, panel)
        for strip in (Rect(panel.topleft, (84, 34)), Rect(panel.left, panel.bottom - 62, panel.width, 62)):
            shapes.plate(surface, strip, palette.VOID, None, 0.8, 0)
        pygame.draw.rect(surface, palette.EDGE, panel, 1)
        self._ui.heading("Preview", self._ui.title_bar(panel))
        main, rest = damage_words(self.test.best) if self.test.done else ("measuring…", "")
        write(surface, main, (panel.left + 14, panel.bottom - 42), 20, palette.GOLD, bold=True, outline=True)
        write(surface, rest, (panel.left + 14, panel.bottom - 18), 13, palette.DIM, outline=True)


def damage_words(test: DamageTest) -> tuple[str, str]:
    """The preview's headline, and the line under it."""
    place = f"at {figure(test.distance)} px"
    if test.on_target:
        on_all = f"{_amount(test.on_all)} on all three dummies"
        return f"{_amount(test.on_target)} damage a second {place}", f"Its best range  ·  {on_all}"
    if test.opening:
        return f"{_amount(test.opening)} damage {place}", "in its first 10 s, and none in the next 10"
    return "No damage", "in 20 s, at any range"


def _amount(damage: float) -> str:
    """Never rounded down to 0."""
    return figure(round(damage)) if damage >= 10 else f"{damage:.2g}"


def _verdict(wand: Wand, pool: float, regen: float, drain: float) -> str:
    if wand.mana_cost > pool:
        return "It never fires: one cast costs more mana than you can hold."
    if drain <= regen + 1e-9:
        return "You can fire it without pause."
    return f"Dry in {pool / (drain - regen):.1f} s, then {regen / wand.mana_cost:.1f} casts a second."


def _describe(node: Node) -> str:
    if (shot := node.shot) is None:
        return f"casts {len(node.children)} {'branches at once' if len(node.children) > 1 else 'branch'}"
    copies = f"{len(node.volley)} × " if len(node.volley) > 1 else ""
    parts = [f"{copies}{figure(round(shot.damage, 1))} damage"]
    if shot.trigger:
        parts.append(f"{_WHEN[shot.trigger]} casts the next")
    if shot.turn_radius is not None:
        parts.append(f"turn radius {shot.turn_radius:,.0f} px")
    parts += [
        f"{name} {count}" for name, count in (("bounce", shot.bounce), ("pierce", shot.pierce)) if count
    ]
    return ", ".join((*parts, *shot.effects, f"{shot.speed:,.0f} px/s"))
