"""The players' relics that wait for an occasion, in the form that is quickest for the rules to read."""

from collections.abc import Iterable
from dataclasses import dataclass

from game.content.catalog import Content
from game.content.schema.builds import Occasion, Relic
from game.sim.core import events

# A head-on hit is also the occasion "head_on". A kill and an interception come from a request, not an event.
OCCASIONS: dict[int, Occasion] = {
    events.CAST: "cast",
    events.DASH: "dash",
    events.HURT: "hurt",
    events.NO_MANA: "no_mana",
    events.HIT: "hit",
    events.LEASH_BREAK: "leash_break",
}
_EVENT_BITS = {occasion: 1 << type_ for type_, occasion in OCCASIONS.items()} | {"head_on": 1 << events.HIT}


@dataclass(slots=True)
class Listener:
    owner: int  # A player.
    place: int  # Among that player's relics.
    id: str
    relic: Relic
    occasion: Occasion
    copies: int  # How many of this relic the player holds. They share one count.


class Listeners(dict[str, list[Listener]]):
    """The listeners of each occasion that has any. `events` has a bit for each type that they can hear."""

    def __init__(self, content: Content, relics_by_player: Iterable[tuple[str, ...]]) -> None:
        self.events = 0
        for owner, held in enumerate(relics_by_player):
            for place, id_ in enumerate(held):
                if (relic := content.relics.get(id_)) and relic.on:
                    listener = Listener(owner, place, id_, relic, relic.on, held.count(id_))
                    self.setdefault(relic.on, []).append(listener)
                    self.events |= _EVENT_BITS.get(relic.on, 0)
