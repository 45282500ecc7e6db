"""Puts the advice for a card into words, and decides what a click on the card does."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from game.campaign.run import Run
from game.campaign.shop import ShopCommand
from game.content.catalog import Content, name_of
from game.content.idle_flight import Idle
from game.content.schema.combat import STUNNED
from game.dps.drills import Score
from game.dps.pace import pace_of
from game.gfx import palette
from game.gfx.palette import Colour
from game.gfx.text import figure
from game.i18n import N_, _
from game.sim.io.commands import AddPlayer
from game.spells.editing import CardPlace, Flaw, flaws_of
from game.spells.evaluator import usable_part
from game.ui.kit import prompts
from game.ui.screens.run.advisor import Advice
from game.ui.screens.run.swaps import Swap, card_at, plain_move
from game.ui.screens.wand.damage_meter import DamageMeter, change_colour, damage_change, is_gain
from game.ui.screens.wand.wand_row import flaw_advice

_AGAINST = (N_("only against a runner"), N_("only against a crowd"))
_CLEAR_GAIN = 1.15
_evaluated = lru_cache(maxsize=32)(usable_part)  # Each offer asks for two wands on every frame.


class Forecast(NamedTuple):
    """What a click on a card does, and the text that says so."""

    commands: tuple[ShopCommand, ...]
    caption: str  # Where the card goes.
    headline: str
    colour: Colour = palette.DIM
    change: str = ""
    note: str = ""  # A line under the headline.
    details: str = ""  # For the tooltip.
    swap: Swap | None = None  # The swap that the figures are for.
    is_made: bool = False  # Whether a click makes that swap. If not, the card goes to the bag.
    refund: int = 0  # The gold for the card that the swap sells.


def forecast_of(run: Run, seat: int, source: CardPlace, advice: Advice, meter: DamageMeter) -> Forecast:
    content, owned, now = run.content, run.state.seats[seat], run.player(seat)
    plain, has_room = (plain_move(source),), len(owned.wand) < run.shop(seat).room("wand")
    bag_is_full = len(owned.bag) >= run.shop(seat).room("bag")
    unswapped = _("The bag is full") if bag_is_full else _("Goes to the bag")
    if has_room:
        unswapped = _("Goes into the wand")
    if advice.is_complete and advice.best is None:
        details = _("Refused: {reason}").format(reason=advice.refusal) if advice.refusal else ""
        return Forecast(plain, unswapped, _("No room"), palette.WARNING, details=details)
    swap, before, after = advice.best, meter.score(now), advice.score
    if swap is None or before is None:
        return Forecast(plain, unswapped, _("measuring…"), palette.FAINT)

    then, (old, new, against) = replace(now, wand=swap.wand), _telling_figures(before, after)
    is_made = has_room or source.row == "bag" or is_gain(old, new)
    caption, refund, lines = unswapped, 0, [_figures(before, after)]
    casts = _casts_change(content, now, then)
    note = casts and _("Casts a second: {change}").format(change=casts)
    lines += [note] if note else []
    note = against or note
    if swap.replaced is not None:
        name = name_of(content.spells, replaced := owned.wand[swap.replaced])
        if not is_made:
            note = _("if it replaced {card}").format(card=name)
            lines.insert(
                0, _("No swap that was tried adds damage. The best one replaces {card}.").format(card=name)
            )
        elif swap.sells:
            caption, refund = _("Sells {card}").format(card=name), run.shop(seat).resale(replaced)
            words = prompts.wording(
                _("The bag is full, so a click sells {card} for {gold} gold."),
                _("The bag is full, so {A} sells {card} for {gold} gold."),
            )
            lines.insert(0, words.format(card=name, gold=refund))
        else:
            caption = _("Replaces {card}").format(card=name)
            words = prompts.wording(
                _("Click: swap it for {card}, which goes to the bag."),
                _("{A}: swap it for {card}, which goes to the bag."),
            )
            lines.insert(0, words.format(card=name))
    card = card_at(owned, source)
    lines += _cautions(content, card, "" if swap.replaced is None else owned.wand[swap.replaced])
    if content.spells[card].meta.homing and is_gain(old, new):
        lines.append(_("Homing gains less in most waves than here."))
    if _hinders(content, card) and is_made and not is_gain(old, new):
        note = _("and it holds enemies off")
    commands, colour = swap.commands if is_made else plain, change_colour(old, new)
    if flaw := flaws_in(swap.wand, content, now.relics).get(swap.slot):
        lines.append(flaw_advice(flaw, name_of(content.spells, card)))
    headline, change = (
        damage_change(old, new),
        f"{new / old - 1:+.0%}" if old and colour != palette.DIM else "",
    )
    if flaw and flaw is not Flaw.EMPTY_CARRIER and not is_gain(old, new):
        headline, colour, change = _("No effect"), palette.WARNING, ""
    if not is_made:
        colour = palette.DIM
    return Forecast(
        commands, caption, headline, colour, change, note, "\n".join(lines), swap, is_made, refund
    )


def _hinders(content: Content, card: str) -> bool:
    """Whether the card slows, stuns or pushes enemies."""
    meta = content.spells[card].meta
    effects = (content.effects[id_] for id_ in meta.effects)
    return bool(meta.knockback) or any(each.speed_mult < 1 or STUNNED in each.tags for each in effects)


def _cautions(content: Content, new: str, old: str) -> list[str]:
    """Says where the figures mislead, for the card that comes in and the card, if any, that goes out."""
    cards = [card for card in (new, old) if card in content.spells]
    words = _("Not counted: {card} also holds enemies off.")
    return [words.format(card=name_of(content.spells, card)) for card in cards if _hinders(content, card)]


@lru_cache(maxsize=32)
def flaws_in(cards: tuple[str, ...], content: Content, relics: tuple[str, ...]) -> dict[int, Flaw | Idle]:
    return flaws_of(_evaluated(cards, content, relics), content)


def _telling_figures(before: Score, after: Score) -> tuple[float, float, str]:
    """Returns the overall damage, before and after. If that hardly changes, it may return one drill's.

    The third value then names that drill. So a card that trades one for the other is not called useless.
    """
    if change_colour(before.overall, after.overall) == palette.DIM:
        for old, new, words in zip(before, after, _AGAINST, strict=True):
            if new > old * _CLEAR_GAIN:
                return old, new, _(words)
    return before.overall, after.overall, ""


def _figures(before: Score, after: Score) -> str:
    return _("One runner: {runner}  ·  A crowd: {crowd}").format(
        runner=damage_change(before.runner, after.runner), crowd=damage_change(before.crowd, after.crowd)
    )


@lru_cache(maxsize=32)
def _casts_change(content: Content, *players: AddPlayer) -> str:
    """Returns the casts a second in a long fight, before and after, or "" if they stay the same."""
    wands = (_evaluated(each.wand or (), content, each.relics) for each in players)
    old, new = (
        figure(round(pace_of(content, player, wand).steady_rate, 1))
        for player, wand in zip(players, wands, strict=True)
    )
    return f"{old} → {new}" if old != new else ""
