"""Lists the ways to get one card into a wand, as shop commands. A server needs no other command for them."""

from collections.abc import Iterator
from typing import NamedTuple

from game.campaign import shop
from game.campaign.state import Seat
from game.content.catalog import Content
from game.errors import BadInputError
from game.spells.editing import CardPlace, natural_slot
from game.spells.rows import Row, Rows


class Swap(NamedTuple):
    """Commands that bring a card into the wand, and the wand that they leave."""

    commands: tuple[shop.ShopCommand, ...]
    wand: Row
    slot: int  # Where the new card ends up.
    replaced: int | None = None  # The slot, in the old wand, of the card that makes room.
    sells: bool = False  # The bag is full, so that card is sold.


def card_at(seat: Seat, place: CardPlace) -> str:
    """The offered card or the card in the bag, or "" if there is none."""
    row = seat.offers if place.row == "offer" else seat.bag
    return row[place.slot] if place.slot < len(row) else ""


def plain_move(source: CardPlace, to: CardPlace | None = None) -> shop.ShopCommand:
    return shop.Buy(source.slot, to) if source.row == "offer" else shop.MoveCard(source, to)


def swaps_for(content: Content, seat: Seat, source: CardPlace) -> Iterator[Swap]:
    """A wand with a free slot has one way: the card goes where it has an effect.

    In a full wand it may replace any card. It then stays in that slot, or moves to where it has an effect.
    Of the wands that cast the same, only the first is given.
    """
    card, wand, rules = card_at(seat, source), tuple(seat.wand), shop.Shop(content, seat)
    if len(wand) < rules.room("wand"):
        slot = natural_slot(wand, card, content)
        yield Swap((plain_move(source),), (*wand[:slot], card, *wand[slot:]), slot)
        return
    sells = source.row == "offer" and len(seat.bag) >= rules.room("bag")
    rows, seen = Rows(content), set[tuple[Row, str]]()
    for out, old in enumerate(wand):
        rest, place = wand[:out] + wand[out + 1 :], CardPlace("wand", out)
        for slot in dict.fromkeys((out, natural_slot(rest, card, content))):
            new, to = (*rest[:slot], card, *rest[slot:]), CardPlace("wand", slot)
            if old == card or (key := (rows.tidy(new), old)) in seen:
                continue
            seen.add(key)
            commands: tuple[shop.ShopCommand, ...] = (plain_move(source, place),)
            if sells:
                commands = (shop.Sell(place), plain_move(source, to))
            elif slot != out:
                commands += (shop.MoveCard(place, to),)
            yield Swap(commands, new, slot, out, sells)


def refusal_of(
    content: Content, seat: Seat, commands: tuple[shop.ShopCommand, ...], *, ignore_price: bool = False
) -> BadInputError | None:
    """Tries the commands on a copy of the seat, so that a swap is either made whole or not begun."""
    draft = seat.model_copy(deep=True)
    rules = shop.Shop(content, draft)
    if ignore_price:
        draft.gold = sum(rules.price(card) for card in draft.offers if card)
    try:
        for command in commands:
            rules.apply(command)
    except BadInputError as refusal:
        return refusal
    return None
