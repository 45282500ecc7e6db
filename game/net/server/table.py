"""Who sits where in a room, and all of a room that outlives its server."""

import secrets
from dataclasses import dataclass
from hmac import compare_digest
from math import inf
from typing import Literal, Self

from pydantic import BaseModel, Field, model_validator

from game.campaign.state import MOST_SEATS, NORMAL, RunState
from game.content.schema.ranges import Name
from game.net.protocol.messages import Hello, PlayerName, Reason, Token


class Holder(BaseModel):
    """Whoever shows the token may have the seat, while nobody is in it."""

    name: PlayerName
    token: Token
    start: Name = ""


class SavedRoom(BaseModel):
    version: Literal[1] = 1
    holders: list[Holder] = Field(default=[], max_length=MOST_SEATS)
    difficulty: Name = NORMAL
    run: RunState | None = None  # One that is under way.

    @model_validator(mode="after")
    def _has_a_holder_for_each_seat(self) -> Self:
        if self.run and len(self.run.seats) != len(self.holders):
            raise ValueError("its seats are miscounted")
        return self


@dataclass
class Chair:
    holder: Holder
    left_at: float = -inf
    link: int | None = None
    ready: bool = False
    ping_ms: int = 0
    deals: int = 0  # On this connection, like the two below.
    lacks_run: bool = True
    world_due: float = inf  # When to send it the fight's world.
    world_sent: float = -inf


class Table:
    """A chair's place is its seat."""

    def __init__(self, holders: list[Holder], most: int, now: float) -> None:
        self.chairs = [Chair(holder, left_at=now) for holder in holders]
        self._most = most

    def taken(self) -> list[Chair]:
        return [chair for chair in self.chairs if chair.link is not None]

    def seat_of(self, link: int) -> int | None:
        return next((seat for seat, chair in enumerate(self.chairs) if chair.link == link), None)

    def sit(self, link: int, hello: Hello, is_open: bool) -> int | Reason:
        """Its own seat if that is empty, or else a new one while the room `is_open`."""
        own = [
            seat
            for seat, chair in enumerate(self.chairs)
            if any(compare_digest(token, chair.holder.token) for token in hello.tokens)
        ]
        empty = [seat for seat, chair in enumerate(self.chairs) if chair.link is None]
        if free := [seat for seat in own if seat in empty]:
            # Two copies on one machine share their tokens, and are told apart by name.
            seat = max(free, key=lambda seat: self.chairs[seat].holder.name == hello.name)
            holder = self.chairs[seat].holder.model_copy(update={"name": hello.name})
        elif own and (hello.returning or not is_open):
            return "seat_in_use"
        elif len(self.taken()) >= self._most:
            return "full"
        elif not is_open:
            return "begun"
        else:
            seat = len(self.chairs) if len(self.chairs) < self._most else empty[0]
            holder = Holder(name=hello.name, token=secrets.token_hex(16))
        self.chairs[seat : seat + 1] = [Chair(holder, link=link)]
        return seat

    def rise(self, seat: int, now: float) -> None:
        self.chairs[seat] = Chair(self.chairs[seat].holder, left_at=now)

    def close_up(self) -> None:
        """A run begins with those who are there."""
        self.chairs = self.taken()
