"""What a wand does: its cast tree, its mana budget, and a live preview. The shop and the sandbox share it."""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from pygame import Rect

from game.content.catalog import Content
from game.dps.pace import pace_of
from game.gfx.layout import cut_bottom, cut_left, cut_right
from game.sim.io.commands import AddPlayer
from game.spells.evaluator import usable_part
from game.ui.kit.frame_budget import run_for
from game.ui.kit.widgets import Scroll, Widgets
from game.ui.screens.wand.cast_tree import draw_cast_tree
from game.ui.screens.wand.damage_meter import DamageMeter
from game.ui.screens.wand.mana_budget import draw_mana_budget
from game.ui.screens.wand.preview import Preview
from game.ui.services.live import Outputs

_HURRIED, _LEISURELY = (
    0.008,
    0.0035,
)  # Seconds of a frame for measuring: while it is awaited, and later.
_WIDE = 3.5  # In an area with at least this aspect, the three panels stand side by side.
_BUDGET_WIDTH = 216


class Trial(NamedTuple):
    """A player as a purchase would leave them, and a few words that name the purchase."""

    player: AddPlayer
    title: str


class Inspector:
    """Shows one player's wand, and measures it again whenever the wand or the data changes."""

    def __init__(self, ui: Widgets, outputs: Outputs, content: Content, player: AddPlayer) -> None:
        self._ui, self._outputs = ui, outputs
        self._scroll = Scroll()
        self.meter = DamageMeter(content)
        self.tree_panel = Rect()  # Changed in place, so a tip made earlier in the frame sees it.
        self._held, self._title = player, ""
        self._show(player)

    def update(
        self,
        seconds: float,
        content: Content,
        player: AddPlayer,
        trial: Trial | None = None,
        more_work: Iterable[None] = (),
        is_urgent: bool = False,
    ) -> None:
        """Shows `trial` in place of `player`, if given. `more_work` gets the time that measuring leaves.

        `is_urgent` says that the player is waiting for `more_work`.
        """
        self._held, (shown, self._title) = player, trial or (player, "")
        if is_reloaded := content is not self.meter.content:
            self.meter = DamageMeter(content)
        if is_reloaded or shown != self._shown:
            self._show(shown)
        self.preview.run(seconds)
        zone, meter = self._ui.zones.at_pointer(), self.meter
        for_tip = meter.measure_still(shown) if zone and zone.id == "Preview" else ()
        is_awaited = is_urgent or None in (meter.score(player), meter.score(shown)) or bool(for_tip)
        steps = chain(meter.measure(player), meter.measure(shown), more_work, for_tip)
        run_for(_HURRIED if is_awaited else _LEISURELY, steps)

    def draw(self, area: Rect, gap: int = 8) -> None:
        ui, content = self._ui, self.meter.content
        if area.width >= _WIDE * area.height:
            tree, rest = cut_left(area, area.width * 29 // 100, gap)
            budget, preview = cut_left(rest, _BUDGET_WIDTH, gap)
        else:
            preview, rest = cut_bottom(area, area.height * 11 // 20, gap)
            budget, tree = cut_right(rest, _BUDGET_WIDTH + 60, gap)
        self.tree_panel.update(tree)
        draw_cast_tree(ui, tree, self._scroll, content, self.wand, self._pace.power)
        draw_mana_budget(ui, budget, self._pace)
        self.preview.draw(ui, preview, self._held, self._title, self._outputs.profile.settings.flashes)

    def _show(self, player: AddPlayer) -> None:
        content, self._shown = self.meter.content, player
        self.wand = usable_part(player.wand or (), content, player.relics)
        self._pace = pace_of(content, player, self.wand)
        self.preview = Preview(self.meter, player)
