"""Which player has which seat in a room, and the part of a room that is saved."""

import secrets
from dataclasses import dataclass
from hmac import compare_digest
from math import inf
from typing import Literal, Self

from pydantic import BaseModel, Field, model_validator

from game.campaign.state import MOST_SEATS, NORMAL, RunState
from game.content.schema.ranges import Name
from game.net.protocol.messages import Hello, Member, PlayerName, Reason, Token


class Holder(BaseModel):
    """The owner of a seat. Any client that shows the token may take the seat while it is empty."""

    name: PlayerName
    token: Token
    start: Name = ""  # The id in starts.json of the starting wand and relics that the player chose.


class SavedRoom(BaseModel):
    version: Literal[1] = 1
    holders: list[Holder] = Field(default=[], max_length=MOST_SEATS)
    difficulty: Name = NORMAL
    run: RunState | None = None  # None in the lobby.

    @model_validator(mode="after")
    def _has_a_holder_for_each_seat(self) -> Self:
        if self.run and len(self.run.seats) != len(self.holders):
            raise ValueError("its seats are miscounted")
        return self


@dataclass
class Slot:
    holder: Holder
    left_at: float = -inf
    link: int | None = None  # The id of the player's connection, or None while the player is away.
    ready: bool = False
    ping_ms: int = 0
    commands_received: int = 0  # Shop commands on this link.
    lacks_run: bool = True  # The client has not been sent the latest state of the run.
    world_due: float = inf  # When to send the fight's world to the client.
    world_sent: float = -inf

    @property
    def has_quit(self) -> bool:
        """Whether the player chose to leave, instead of losing the connection."""
        return self.link is None and self.left_at == -inf

    def as_member(self) -> Member:
        name, start, here = self.holder.name, self.holder.start, self.link is not None
        return Member(name=name, start=start, here=here, ready=self.ready, ping_ms=self.ping_ms)


class Seating:
    """The index of a slot is its seat number."""

    def __init__(self, holders: list[Holder], most: int, now: float) -> None:
        self.slots = [Slot(holder, left_at=now) for holder in holders]
        self._most = most

    def occupied(self) -> list[Slot]:
        return [slot for slot in self.slots if slot.link is not None]

    def seat_of(self, link: int) -> int | None:
        for seat, slot in enumerate(self.slots):
            if slot.link == link:
                return seat
        return None

    def join(self, link: int, hello: Hello, is_open: bool) -> int | Reason:
        """Returns the client's old seat if it is empty, a new seat if the room `is_open`, or a refusal."""
        own = [
            seat
            for seat, slot in enumerate(self.slots)
            if any(compare_digest(token, slot.holder.token) for token in hello.tokens)
        ]
        empty = [seat for seat, slot in enumerate(self.slots) if slot.link is None]
        if free := [seat for seat in own if seat in empty]:
            # Two games running on one computer share their tokens, so prefer the seat with the same name.
            seat = max(free, key=lambda seat: self.slots[seat].holder.name == hello.name)
            holder = self.slots[seat].holder.model_copy(update={"name": hello.name})
        elif own and (hello.returning or not is_open):
            return "seat_in_use"
        elif len(self.occupied()) >= self._most:
            return "full"
        elif not is_open:
            return "begun"
        else:
            seat = len(self.slots) if len(self.slots) < self._most else empty[0]
            holder = Holder(name=hello.name, token=secrets.token_hex(16))
        self.slots[seat : seat + 1] = [Slot(holder, link=link)]
        return seat

    def leave(self, seat: int, now: float) -> None:
        self.slots[seat] = Slot(self.slots[seat].holder, left_at=now)

    def remove_empty(self) -> None:
        """Removes the empty slots, since a run begins with only the connected players."""
        self.slots = self.occupied()
