"""What a wand does: its cast tree, its mana budget, and a live preview. The shop and the sandbox share it."""

from collections.abc import Sequence

from pygame import Rect

from game.content.catalog import Content
from game.dps.firing import RANGES, STAND, DamageTest
from game.gfx import palette
from game.gfx.layout import columns, cut_bottom, cut_left, pad, rows
from game.gfx.text import figure
from game.i18n import _
from game.match.local import LocalMatch
from game.sim.io.commands import AddPlayer
from game.spells.evaluator import usable_part
from game.ui.kit.widgets import Scroll, Widgets
from game.ui.screens.wand.cast_tree import draw_cast_tree
from game.ui.screens.wand.damage_meter import DamageMeter, damage_figure
from game.ui.screens.wand.mana_budget import draw_mana_budget
from game.ui.services.live import LiveMatch, Outputs
from game.view import Camera, View

_WIDE = 3.5  # In an area with at least this aspect, the three panels stand side by side.
_BUDGET_WIDTH, _BUDGET_HEIGHT, _CAPTION_HEIGHT = 236, 156, 50


class Inspector:
    """Shows one player's wand, and measures it again whenever the wand or the data changes."""

    def __init__(self, ui: Widgets, outputs: Outputs, content: Content, player: AddPlayer) -> None:
        self._ui, self._outputs = ui, outputs
        self._scroll = Scroll()
        self.meter = DamageMeter()
        self._load(content, player)

    def update(
        self, seconds: float, content: Content, player: AddPlayer, others: Sequence[AddPlayer] = ()
    ) -> None:
        """After `player`, the meter measures `others`, such as the wands that a purchase would give."""
        if player != self._player or content is not self._content:
            self._load(content, player)
        self._live.run(seconds)
        self.meter.work(content, [player, *others])
        if (test := self.meter.result(player)) and test.distance != self._distance:
            self._show_at(test.distance)

    def draw(self, area: Rect, gap: int = 8) -> None:
        if area.width >= _WIDE * area.height:
            tree, rest = cut_left(area, area.width * 36 // 100, gap)
            budget, preview = cut_left(rest, _BUDGET_WIDTH, gap)
        else:
            tree, rest = columns(area, (9, 11), gap)
            budget, preview = cut_bottom(rest, _BUDGET_HEIGHT, gap)
        draw_cast_tree(self._ui, tree, self._scroll, self._content, self.wand)
        draw_mana_budget(self._ui, budget, self._content, self._player, self.wand)
        self._draw_preview(preview)

    def _load(self, content: Content, player: AddPlayer) -> None:
        self._player, self._content = player, content
        self.wand = usable_part(player.wand or (), content, player.relics)
        self._show_at(RANGES[0])

    def _show_at(self, distance: float) -> None:
        self._distance = distance
        scene = DamageTest(self._content, self._player, distance)
        camera = Camera(STAND[0] + distance / 2 + 25, STAND[1] - 25, 580)
        self._live = LiveMatch(self._outputs, LocalMatch.of(scene), View(camera), quiet=True)

    def _draw_preview(self, panel: Rect) -> None:
        ui, paint = self._ui, self._ui.paint
        caption, scene = cut_bottom(panel, _CAPTION_HEIGHT)
        with paint.inset(scene) as picture:
            self._live.draw(picture, scale=paint.scale)
        paint.fill(caption, palette.PANEL)
        paint.plate(panel, None, corner=0)
        ui.heading(_("Preview"), ui.title_bar(panel))
        test = self.meter.result(self._player)
        main, rest = damage_words(test) if test else (_("measuring…"), "")
        upper, lower = rows(pad(caption, 12, 4), (4, 3))
        size = paint.size_to_fit(main, upper.width, 19, 13, bold=True)
        paint.text(main, upper, size, palette.GOLD, bold=True)
        paint.text(rest, lower, 13, palette.DIM)


def damage_words(test: DamageTest) -> tuple[str, str]:
    """Returns the preview's headline and the line under it."""
    distance = figure(test.distance)
    if test.on_target:
        main = _("{amount} damage a second at {distance} px")
        rest = _("Its best range  ·  {amount} on all three dummies").format(amount=damage_figure(test.on_all))
        return main.format(amount=damage_figure(test.on_target), distance=distance), rest
    if test.opening_damage:
        main = _("{amount} damage at {distance} px")
        rest = _("in its first 10 s, and none in the next 10")
        return main.format(amount=damage_figure(test.opening_damage), distance=distance), rest
    return _("No damage"), _("in 20 s, at any range")
