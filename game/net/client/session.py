"""A client's stay in a room, as a player or as a watcher."""

from abc import ABC, abstractmethod
from typing import Annotated

from pydantic import Field

from game.campaign.run import Run
from game.campaign.shop import RefusedError, ShopCommand
from game.campaign.state import RunState
from game.content.catalog import Content
from game.content.saved import BackgroundWriter, Saved, SharedFile
from game.errors import BadInputError
from game.i18n import _
from game.net import clock
from game.net.client.connection import Connection
from game.net.client.match import NetStats, OnlineMatch
from game.net.client.watching import WatchedMatch
from game.net.protocol import limits
from game.net.protocol import messages as m
from game.net.protocol.datagrams import Ticks, WatcherCamera
from game.net.protocol.join_codes import Address, JoinCode
from game.net.protocol.link import BadMessageError
from game.net.protocol.messages import Token
from game.net.protocol.watcher_frames import FrameReader
from game.sim.world import RULES_VERSION
from game.storage import user_folder

_ROOMS_KEPT = 32
_CAMERA_INTERVAL = 0.1  # Seconds between two reports of a watcher's camera.
_CAMERA_RANGE = 30_000  # Pixels. The position must fit in 16 bits.


class SeatTokens(Saved):
    rooms: dict[str, Annotated[list[Token], Field(max_length=limits.TOKENS)]] = Field(default={})


class Tokens:
    """The seat tokens with which a restarted game gets its seat back. All local copies share one file."""

    def __init__(self, code: JoinCode, writer: BackgroundWriter) -> None:
        self._file, self._room = SharedFile(user_folder("seats.json"), SeatTokens, writer), code.room

    @property
    def held(self) -> list[str]:
        return self._file.value.rooms.get(self._room, [])

    def keep(self, token: str) -> None:
        def add(tokens: SeatTokens) -> None:
            held = dict.fromkeys((token, *tokens.rooms.pop(self._room, ())))
            others = list(tokens.rooms.items())[1 - _ROOMS_KEPT :]
            tokens.rooms = dict(others) | {self._room: list(held)[: limits.TOKENS]}

        if token not in self.held:
            self._file.change(add)


class Session(ABC):
    """Call `update` on every frame, and then read the attributes."""

    def __init__(self, code: JoinCode, address: Address | None, name: str, tokens: list[str]) -> None:
        secret, name = code.secret.hex(), m.tidy_name(name)
        hello = m.Hello(protocol=m.PROTOCOL, rules=RULES_VERSION, secret=secret, name=name, tokens=tokens)
        self.connection = Connection(code, address, hello, clock.now())
        self.party: m.Party | None = None

    def update(self) -> None:
        messages, datagrams = self.connection.poll(clock.now())
        try:
            for message in messages:
                self._handle_message(message)
            for datagram in datagrams:
                self._handle_datagram(datagram)
        except BadMessageError as error:
            self.connection.fail("nonsense", str(error))

    def close(self) -> None:
        self.connection.close(clock.now())

    @abstractmethod
    def _handle_message(self, message: m.FromServer | bytes) -> None: ...

    @abstractmethod
    def _handle_datagram(self, datagram: bytes) -> None: ...


class RemoteRun(Run):
    """Applies a shop command locally at once, and sends it to the server, which has the last word."""

    def __init__(self, content: Content, state: RunState, connection: Connection) -> None:
        super().__init__(content, state)
        self._connection = connection
        self.commands_sent = 0

    def apply(self, seat: int, command: ShopCommand) -> None:
        if not self._connection.is_joined:
            raise RefusedError(_("the server cannot be reached just now"))
        super().apply(seat, command)
        self._connection.send(m.Deal.of(command))
        self.commands_sent += 1


class PlayerSession(Session):
    """Outside the lobby, `run` is set. In a fight, `match` is set once the world has arrived."""

    def __init__(self, code: JoinCode, address: Address | None, name: str, writer: BackgroundWriter) -> None:
        self._tokens = Tokens(code, writer)
        super().__init__(code, address, name, self._tokens.held)
        self.content: Content | None = None
        self.run: RemoteRun | None = None
        self.match: OnlineMatch | None = None
        self.seat = 0
        self.stats = NetStats()
        self.join_count = 0  # Counts `Welcome` messages. After a new one, the client must repeat its choices.

    def choose(self, start: str | None = None, difficulty: str | None = None) -> None:
        self.connection.send(m.Choose(start=start, difficulty=difficulty))

    def set_ready(self, ready: bool) -> None:
        if self.party:
            self.connection.send(m.Ready(turn=self.party.turn, ready=ready))

    def answer_go_on(self, yes: bool) -> None:
        if self.party and self.party.can_go_on:
            self.connection.send(m.GoOn(turn=self.party.turn, yes=yes))

    def _handle_message(self, message: m.FromServer | bytes) -> None:
        match message:
            case m.Welcome(token=str(token), content=dict(data)):
                self._handle_welcome(token, data)
            case m.Party(seat=int(seat)) if self.content:
                self._handle_party(message, seat, self.content)
            case m.Kickoff() if self.content and self.party and self.party.phase == "fight":
                if self.match:
                    self.match.load_world(message.world)
                else:
                    self.match = OnlineMatch(self.content, self.seat, message, self.connection, self.stats)
            case m.Goodbye():
                pass
            case _:
                raise BadMessageError("a message came out of turn")

    def _handle_datagram(self, datagram: bytes) -> None:
        ticks = Ticks.read(datagram)
        if self.match:
            self.match.receive(ticks)

    def _handle_welcome(self, token: str, data: dict[str, object]) -> None:
        self._tokens.keep(token)
        self.join_count += 1
        if self.run:
            self.run.commands_sent = 0
        if self.content is None or self.content.to_data() != data:
            try:
                self.content = Content.from_data(data, "its data")
            except BadInputError as error:
                raise BadMessageError(str(error).partition("\n")[0][:300]) from None
            self.party = self.run = self.match = None

    def _handle_party(self, party: m.Party, seat: int, content: Content) -> None:
        if party.run and not content.waves:
            raise BadMessageError("its data has no waves")
        if party.run and self.run:
            state = Run(content, party.run).state
            is_behind = party.phase == "shop" and party.deals < self.run.commands_sent
            if is_behind and seat == self.seat < len(state.seats):
                # Some of our commands have not reached the server yet, so keep our version of our seat.
                state.seats[seat : seat + 1] = self.run.state.seats[seat : seat + 1]
            self.run.state = state
        elif party.run:
            self.run = RemoteRun(content, party.run, self.connection)
        if party.phase != "lobby" and not (self.run and len(self.run.state.seats) == len(party.members)):
            raise BadMessageError("it miscounts the seats")
        if self.run:  # So that the shop shows the next wave as the server would begin it now.
            self.run.players_present = sum(member.here for member in party.members)
        if self.match and (party.phase != "fight" or party.turn != self.match.turn):
            self.match = None
        self.party, self.seat = party, seat


class WatcherSession(Session):
    """Set `camera`, and the server sends the part of the fight that is near it."""

    def __init__(self, code: JoinCode, address: Address | None) -> None:
        super().__init__(code, address, "", [])
        self.match: WatchedMatch | None = None
        self.camera = (0.0, 0.0)
        self.frames_received = 0  # Since the last `Welcome`.
        self._reader: FrameReader | None = None
        self._turn, self._camera_sent_at = 0, 0.0

    def update(self) -> None:
        if (now := clock.now()) - self._camera_sent_at >= _CAMERA_INTERVAL:
            self._camera_sent_at = now
            x, y = (round(min(max(value, -_CAMERA_RANGE), _CAMERA_RANGE)) for value in self.camera)
            self.connection.send_datagram(WatcherCamera(self.frames_received, x, y).packed())
        super().update()

    def _handle_message(self, message: m.FromServer | bytes) -> None:
        match message:
            case bytes() if self._reader:
                snapshot = self._reader.read(message)
                self.frames_received += 1
                if self.match:
                    self.match.add(snapshot)
                else:
                    self.match = WatchedMatch(snapshot)
            case m.Welcome():
                self.frames_received, self._reader = 0, None
            case m.Party():
                self.party = message
                if message.turn != self._turn:
                    self.match = None
            case m.Scene():
                self._reader = FrameReader(message)
                if message.turn != self._turn:
                    self.match, self._turn = None, message.turn
            case m.Goodbye():
                pass
            case _:
                raise BadMessageError("a message came out of turn")

    def _handle_datagram(self, datagram: bytes) -> None:
        raise BadMessageError("a datagram came out of turn")
