"""A visit to a room, as a player or as a watcher."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable

from game.campaign.run import Run
from game.campaign.shop import RefusedError, ShopCommand
from game.campaign.state import RunState
from game.content.catalog import Content
from game.content.saved import BackgroundWriter
from game.errors import BadInputError
from game.i18n import _
from game.net.client.connection import Connection
from game.net.client.match import OnlineMatch, Tally
from game.net.client.tokens import Tokens
from game.net.client.watching import WatchedMatch
from game.net.protocol import messages as m
from game.net.protocol.datagrams import Look, Ticks
from game.net.protocol.join_codes import Address, JoinCode
from game.net.protocol.link import BadMessageError
from game.net.protocol.watcher_frames import GlimpseReader
from game.sim.world import RULES_VERSION

_LOOK_GAP = 0.1


class Session(ABC):
    """Call `update` on every frame, and read the rest."""

    def __init__(self, code: JoinCode, address: Address | None, name: str, tokens: list[str]) -> None:
        hello = m.Hello(
            protocol=m.PROTOCOL,
            rules=RULES_VERSION,
            secret=code.secret.hex(),
            name=m.tidy_name(name),
            tokens=tokens,
        )
        self.clock: Callable[[], float] = time.perf_counter
        self.connection = Connection(code, address, hello, self.clock())
        self.party: m.Party | None = None

    def update(self) -> None:
        said, datagrams = self.connection.poll(self.clock())
        try:
            for message in said:
                self._take(message)
            for datagram in datagrams:
                self._take_datagram(datagram)
        except BadMessageError as error:
            self.connection.fail("nonsense", str(error))

    def close(self) -> None:
        self.connection.close(self.clock())

    @abstractmethod
    def _take(self, message: m.FromServer | bytes) -> None: ...

    @abstractmethod
    def _take_datagram(self, datagram: bytes) -> None: ...


class RemoteRun(Run):
    """A deal shows at once, and is then the server's to make or to refuse."""

    def __init__(self, content: Content, state: RunState, connection: Connection) -> None:
        super().__init__(content, state)
        self._connection = connection
        self.deals = 0

    def apply(self, seat: int, command: ShopCommand) -> None:
        if not self._connection.is_in:
            raise RefusedError(_("the server cannot be reached just now"))
        super().apply(seat, command)
        self._connection.send(m.Deal.of(command))
        self.deals += 1


class PlayerSession(Session):
    """While the party's phase is not the lobby, there is a `run`. In a fight there is soon a `match`."""

    def __init__(self, code: JoinCode, address: Address | None, name: str, writer: BackgroundWriter) -> None:
        self._tokens = Tokens(code, writer)
        super().__init__(code, address, name, self._tokens.held)
        self.content: Content | None = None
        self.run: RemoteRun | None = None
        self.match: OnlineMatch | None = None
        self.seat = 0
        self.tally = Tally()
        self.visits = 0  # How often it has been welcomed. What was said on an earlier connection is void.

    def choose(self, start: str | None = None, difficulty: str | None = None) -> None:
        self.connection.send(m.Choose(start=start, difficulty=difficulty))

    def set_ready(self, ready: bool) -> None:
        if self.party:
            self.connection.send(m.Ready(turn=self.party.turn, ready=ready))

    def _take(self, message: m.FromServer | bytes) -> None:
        match message:
            case m.Welcome(token=str(token), content=dict(data)):
                self._welcome(token, data)
            case m.Party(seat=int(seat)) if self.content:
                self._take_party(message, seat, self.content)
            case m.Kickoff() if self.content and self.party and self.party.phase == "fight":
                if self.match:
                    self.match.adopt(message.world)
                else:
                    self.match = OnlineMatch(
                        self.content,
                        self.seat,
                        message.turn,
                        message.world,
                        self.connection,
                        self.tally,
                        self.clock,
                    )
            case m.Goodbye():
                pass
            case _:
                raise BadMessageError("a message came out of turn")

    def _take_datagram(self, datagram: bytes) -> None:
        ticks = Ticks.read(datagram)
        if self.match:
            self.match.hear(ticks)

    def _welcome(self, token: str, data: dict[str, object]) -> None:
        self._tokens.keep(token)
        self.visits += 1
        if self.run:
            self.run.deals = 0
        if self.content is None or self.content.to_data() != data:
            try:
                self.content = Content.from_data(data, "its data")
            except BadInputError as error:
                raise BadMessageError(str(error).partition("\n")[0][:300]) from None
            self.party = self.run = self.match = None

    def _take_party(self, party: m.Party, seat: int, content: Content) -> None:
        if party.run and not content.waves:
            raise BadMessageError("its data has no waves")
        if party.run and self.run:
            state = Run(content, party.run).state
            if (
                party.deals < self.run.deals
                and party.phase == "shop"
                and seat == self.seat < len(state.seats)
            ):
                state.seats[seat : seat + 1] = self.run.state.seats[
                    seat : seat + 1
                ]  # Those are on their way.
            self.run.state = state
        elif party.run:
            self.run = RemoteRun(content, party.run, self.connection)
        if party.phase != "lobby" and not (self.run and len(self.run.state.seats) == len(party.members)):
            raise BadMessageError("it miscounts the seats")
        if self.match and (party.phase != "fight" or party.turn != self.match.turn):
            self.match = None
        self.party, self.seat = party, seat


class WatcherSession(Session):
    """Set `camera`, and it is sent what lies round that."""

    def __init__(self, code: JoinCode, address: Address | None) -> None:
        super().__init__(code, address, "", [])
        self.match: WatchedMatch | None = None
        self.camera = (0.0, 0.0)
        self.glimpses = 0  # On this connection.
        self._reader: GlimpseReader | None = None
        self._turn, self._looked_at = 0, 0.0

    def update(self) -> None:
        if (now := self.clock()) - self._looked_at >= _LOOK_GAP:
            self._looked_at = now
            x, y = (round(min(max(value, -30_000), 30_000)) for value in self.camera)
            self.connection.post(Look(self.glimpses, x, y).packed())
        super().update()

    def _take(self, message: m.FromServer | bytes) -> None:
        match message:
            case bytes() if self._reader:
                snapshot, self.glimpses = self._reader.read(message), self.glimpses + 1
                if self.match:
                    self.match.add(snapshot)
                else:
                    self.match = WatchedMatch(snapshot)
            case m.Welcome():
                self.glimpses, self._reader = 0, None
            case m.Party():
                self.party = message
                if message.turn != self._turn:
                    self.match = None
            case m.Scene():
                self._reader = GlimpseReader(message)
                if message.turn != self._turn:
                    self.match, self._turn = None, message.turn
            case m.Goodbye():
                pass
            case _:
                raise BadMessageError("a message came out of turn")

    def _take_datagram(self, datagram: bytes) -> None:
        raise BadMessageError("a datagram came out of turn")
