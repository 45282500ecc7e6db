"""A bot that plays in a room of a server."""

import sys
import time
from dataclasses import replace
from typing import Any

from game.bots.fighter import Fighter, Idler
from game.bots.pilot import REACTION_TICKS, Pilot
from game.bots.policies import POLICIES
from game.bots.shopper import Shopper
from game.bots.tactics import TACTICS
from game.bots.worth_cache import worth_of
from game.errors import BadInputError, RunError
from game.net.client.match import OnlineMatch
from game.net.client.session import PlayerSession
from game.sim.core.maths import TICK_RATE
from game.sim.io.input import Input

_INPUT_FAILURES = ("wrong_code", "other_server", "other_version", "no_such_host")


class OnlineBot:
    """Shops, fights and is always ready. It stops at the end of the first run that it takes part in."""

    def __init__(self, session: PlayerSession, policy: str, tactic: str, start: str | None = None) -> None:
        self.session = session
        self.outcome = ""
        self._policy, self._tactic, self._start = POLICIES[policy], TACTICS[tactic], start
        self._answered: tuple[int, int] | None = None  # The last visit and turn that it was ready for.
        self._fighting: tuple[OnlineMatch, Fighter] | None = None
        self._has_played = self._has_warned = False
        self._input, self._decided_at = Input(), -REACTION_TICKS

    def play(self, seconds: float | None = None) -> None:
        """Plays in real time. Raises `BadInputError` or `RunError` if the connection fails."""
        last = began = time.perf_counter()
        while not self.outcome and (seconds is None or last - began < seconds):
            time.sleep(max(last + 1 / TICK_RATE - time.perf_counter(), 0))
            now = time.perf_counter()
            self.frame(now - last)
            last = now
            connection = self.session.connection
            if connection.failure:
                error = BadInputError if connection.failure in _INPUT_FAILURES else RunError
                raise error(connection.trouble)
            if connection.is_interrupted and not self._has_warned:
                print(f"the connection to {connection.address} was lost; trying again", file=sys.stderr)
            self._has_warned = connection.is_interrupted
        if self.session.party is None:
            raise RunError(f"no answer from {self.session.connection.address} in {seconds:g} s")

    def frame(self, seconds: float) -> None:
        session = self.session
        session.update()
        if not (party := session.party):
            return
        self._has_played |= party.phase != "lobby"
        turn = (session.join_count, party.turn)
        if session.match:
            self._fight(session.match, party.wave, seconds)
        elif party.phase == "lobby" and self._has_played:
            self.outcome = party.outcome or "ended"
        elif party.phase != "fight" and session.connection.is_joined and self._answered != turn:
            self._answered = turn
            preference, _still_from, appraiser, rerolls = self._policy
            if party.phase == "lobby":
                session.choose(self._start)
            elif preference and session.run:
                content = session.run.content
                rating = appraiser(content, worth_of(content), preference)
                Shopper(session.run, session.seat, rating, rerolls).visit()
            session.set_ready(True)

    def to_data(self) -> dict[str, Any]:
        session = self.session
        wave = session.party.wave if session.party else 0
        more = {"wave": wave, "outcome": self.outcome, "bytes_down": session.connection.bytes_down}
        return {"seat": session.seat, **vars(session.stats), **more}

    def _fight(self, match: OnlineMatch, wave: int, seconds: float) -> None:
        if not self._fighting or self._fighting[0] is not match:
            still = self._policy.still_from is not None and wave >= self._policy.still_from
            self._fighting = (match, Idler(match.seat) if still else Pilot(match, self._tactic))
            self._decided_at = -REACTION_TICKS
        for snapshot in match.poll(seconds):
            if not 0 <= snapshot.tick - self._decided_at < REACTION_TICKS:
                self._input, self._decided_at = self._fighting[1].decide(snapshot), snapshot.tick
                match.send(self._input)
            elif self._input.dash:
                self._input = replace(self._input, dash=False)
                match.send(self._input)
