"""Says what an offered relic would do for the wand that a player holds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from game.content.catalog import Content, name_of
from game.gfx import palette
from game.gfx.palette import Colour
from game.i18n import _
from game.sim.io.commands import AddPlayer
from game.spells.evaluator import usable_part
from game.ui.screens.wand.damage_meter import DamageMeter, damage_change, is_gain


class RelicWorth:
    """Measures each relic in the preview's drills. Nobody dashes, dies or is hurt in those."""

    def __init__(self, meter: DamageMeter, player: AddPlayer) -> None:
        self._meter, self._player = meter, player

    def measure(self, relics: Sequence[str]) -> Iterator[None]:
        for player in (self._player, *map(self._with, relics)):
            yield from self._meter.measure(player)

    def verdict(self, relic: str) -> tuple[str, Colour]:
        if missing := _missing_effect(self._meter.content, self._player, relic):
            return _("Your wand does not apply {effect}").format(effect=missing), palette.WARNING
        before, after = self._meter.score(self._player), self._meter.score(self._with(relic))
        if before is None or after is None:
            return _("measuring…"), palette.FAINT
        if is_gain(before.overall, after.overall):
            amount = damage_change(before.overall, after.overall)
            return _("{amount} damage a second").format(amount=amount), palette.HEAL
        return _("Its worth depends on the fight"), palette.DIM

    def _with(self, relic: str) -> AddPlayer:
        return replace(self._player, relics=(*self._player.relics, relic))


def _missing_effect(content: Content, player: AddPlayer, relic: str) -> str:
    """If the relic needs a tag that the wand never gives an enemy, returns the name of an effect with it."""
    needed = set(content.relics[relic].enemy_tags)
    fitting = [id_ for id_, effect in content.effects.items() if needed.intersection(effect.tags)]
    if not fitting:
        return ""
    wand = usable_part(player.wand or (), content, player.relics)
    applied = {id_ for _depth, node in wand.nodes() if node.shot for id_ in node.shot.effects}
    return "" if applied.intersection(fitting) else name_of(content.effects, fitting[0])
