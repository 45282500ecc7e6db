"""What is chosen before a run: its seed, a start for each seat, and the difficulty."""

import random
from collections.abc import Mapping

from game.campaign.state import NORMAL, Seat
from game.content.catalog import Content
from game.content.schema.builds import Difficulty, Start
from game.errors import BadInputError, printable, suggestion

SEEDS = random.Random()  # The source of seeds for runs that are given none. Tests seed it.


def seed_or_fresh(seed: int | None) -> int:
    """Returns `seed`, or a new one that is short enough to read out to a friend."""
    return SEEDS.randrange(10**6) if seed is None else seed


def in_order(table: Mapping[str, Start] | Mapping[str, Difficulty]) -> list[str]:
    return sorted(table, key=lambda id_: table[id_].order)


def default_start(content: Content) -> str:
    """Returns the id of the first start, or "" if the data has no starts."""
    return next(iter(in_order(content.starts)), "")


def check_setup(content: Content, start: str | None, difficulty: str) -> None:
    """Raises `BadInputError` for an unknown start or difficulty, and suggests the closest name."""
    for what, name, known in (
        ("start", start, in_order(content.starts)),
        ("difficulty", None if difficulty == NORMAL else difficulty, in_order(content.difficulties)),
    ):
        if name is not None and name not in known:
            hint = suggestion(name, known) or f"; try {', '.join(known[:16]) or 'leaving it out'}"
            raise BadInputError(printable(f'there is no {what} "{name[:80]}"{hint}'))


def starting_cards(content: Content, start: str) -> tuple[str, ...]:
    cards = content.starts[start].cards if start in content.starts else None
    return content.rules.wand.cards if cards is None else cards


def relics_of(content: Content, seat: Seat) -> tuple[str, ...]:
    """Returns the start's relics, then the seat's own. Relics missing from the data are left out."""
    innate = content.starts[seat.start].relics if seat.start in content.starts else ()
    return tuple(id_ for id_ in dict.fromkeys((*innate, *seat.relics)) if id_ in content.relics)


def steps_above_normal(content: Content, difficulty: str) -> int:
    known = content.difficulties
    return known[difficulty].order - known[NORMAL].order if difficulty in known and NORMAL in known else 0
