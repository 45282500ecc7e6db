"""Every message on the reliable stream, as JSON, with the type and the range of each value.

A `turn` numbers a room's phases (lobby, shop, fight), so that a late message is not applied to the next one.
"""

from dataclasses import fields
from functools import cache
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter, model_validator

from game.campaign.shop import ShopCommand
from game.campaign.state import MOST_SEATS, RunState
from game.content.schema.ranges import Name
from game.net.protocol import limits
from game.net.protocol.link import BadMessageError, encode_for_stream
from game.recording.schema import StoredScenery, TableName, describe_first_error
from game.spells.editing import CardPlace

# Raise this with any change here, in `datagrams` or in `watcher_frames`. Never change `Hello` or `Goodbye`.
PROTOCOL = 4

Reason = Literal[
    "wrong_code", "other_version", "full", "begun", "seat_in_use", "misbehaved", "crashed", "stopped",
    "closed",
]  # fmt: skip
Phase = Literal["lobby", "shop", "fight"]


def tidy_name(name: str) -> str:
    """Returns the closest name that a server accepts: short, printable and with single spaces."""
    words = "".join(c if c.isprintable() else " " for c in name).split()
    return " ".join(words)[: limits.NAME_LENGTH].strip()


def _is_tidy(name: str) -> str:
    if name != tidy_name(name):
        raise ValueError("it should be short and printable")
    return name


PlayerName = Annotated[str, Field(max_length=limits.NAME_LENGTH), AfterValidator(_is_tidy)]
Token = Annotated[str, Field(pattern="^[0-9a-f]{32}$")]
_Number = Annotated[int, Field(ge=0, lt=2**31)]
_Slot = Annotated[int, Field(ge=0, le=64)]
_Place = tuple[Literal["wand", "bag"], _Slot]
_Column = tuple[Name, Annotated[int, Field(ge=1, le=2**20)]]  # Its name, and its steps per unit.
_SHOP_COMMANDS = {kind.__name__: kind for kind in get_args(ShopCommand)}


class _Message(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, defer_build=True)


class Hello(_Message):
    """A client's first message. Unknown keys are ignored, so a later version can be told why it fails."""

    model_config = ConfigDict(extra="ignore")
    type: Literal["hello"] = "hello"
    protocol: _Number
    rules: _Number
    secret: Token
    name: PlayerName = ""
    tokens: list[Token] = Field(default=[], max_length=limits.TOKENS)
    returning: bool = False  # The client is reconnecting, and accepts only its token's seat.


class Choose(_Message):
    """A choice in the lobby. Only the first connected player may set the difficulty."""

    type: Literal["choose"] = "choose"
    start: Name | None = None
    difficulty: Name | None = None


class Ready(_Message):
    type: Literal["ready"] = "ready"
    turn: _Number
    ready: bool


class GoOn(_Message):
    """A player's answer after a win. The run goes on once all say yes, and one no ends it."""

    type: Literal["go_on"] = "go_on"
    turn: _Number
    yes: bool


class Deal(_Message):
    """A `ShopCommand` for the sender's own seat. `name` is its class, and the other keys are its fields."""

    type: Literal["deal"] = "deal"
    name: Name
    offer: _Slot = 0
    place: _Place = ("bag", 0)
    source: _Place = ("bag", 0)
    to: _Place | None = None
    wand: tuple[Name, ...] = Field(default=(), max_length=64)
    kind: Name = ""

    @model_validator(mode="after")
    def _is_known(self) -> Self:
        if self.name not in _SHOP_COMMANDS:
            raise ValueError("there is no such deal")
        return self

    @staticmethod
    def of(command: ShopCommand) -> "Deal":
        return Deal(name=type(command).__name__, **vars(command))

    def command(self) -> ShopCommand:
        places = {"place": self.place, "source": self.source, "to": self.to}
        values = vars(self) | {name: place and CardPlace(*place) for name, place in places.items()}
        kind = _SHOP_COMMANDS[self.name]
        command: ShopCommand = kind(**{field.name: values[field.name] for field in fields(kind)})
        return command


class Resync(_Message):
    """The client's checksum differed from the server's, so it asks for the whole world again."""

    type: Literal["resync"] = "resync"


class Bye(_Message):
    type: Literal["bye"] = "bye"


class Welcome(_Message):
    """The answer to an accepted `Hello`. A watcher gets neither a token nor the game's data."""

    type: Literal["welcome"] = "welcome"
    token: Token | None = None
    content: dict[str, Any] | None = None


class Member(_Message):
    name: PlayerName
    start: Name
    here: bool
    ready: bool
    ping_ms: _Number


class Party(_Message):
    """The state of the room. `members` is indexed by seat."""

    type: Literal["party"] = "party"
    phase: Phase
    turn: _Number
    members: list[Member] = Field(max_length=MOST_SEATS)
    needed: Annotated[int, Field(ge=1, le=MOST_SEATS)] | None  # Ready players to start; None means all.
    difficulty: Name
    wave: _Number = 0
    waves: _Number = 0  # It is 0 in an endless run.
    outcome: Literal["", "won", "lost"] = ""  # Of the last run.
    can_go_on: bool = False  # The last run waits for each `GoOn`. Who has said yes is shown as ready.
    seat: Annotated[int, Field(ge=0)] | None = None
    run: RunState | None = None  # Sent only to players, and only when it has changed.
    deals: _Number = 0  # How many `Deal` messages the server has received on this connection.

    @model_validator(mode="after")
    def _has_that_seat(self) -> Self:
        if self.seat is not None and self.seat >= len(self.members):
            raise ValueError("there is no such seat")
        return self


class Kickoff(_Message):
    """The saved world of the current fight, from which a player starts to simulate."""

    type: Literal["kickoff"] = "kickoff"
    turn: _Number
    world: dict[str, Any]


class Scene(_Message):
    """For a watcher: the scenery of the frames that follow, and each table's columns with their precision."""

    type: Literal["scene"] = "scene"
    turn: _Number
    stage: StoredScenery  # The stored name of `Snapshot.scenery`.
    columns: dict[TableName, Annotated[list[_Column], Field(min_length=1, max_length=64)]]


class Goodbye(_Message):
    model_config = ConfigDict(extra="ignore")
    type: Literal["goodbye"] = "goodbye"
    reason: Reason


FromClient = Hello | Choose | Ready | GoOn | Deal | Resync | Bye
FromServer = Welcome | Party | Kickoff | Scene | Goodbye


@cache
def _adapter(union: Any) -> TypeAdapter[Any]:
    return TypeAdapter(Annotated[union, Field(discriminator="type")])


def _read(union: Any, body: bytes) -> Any:
    try:
        return _adapter(union).validate_json(body)
    except ValueError as error:
        raise BadMessageError(describe_first_error(error)) from None


def from_client(body: bytes) -> FromClient:
    message: FromClient = _read(FromClient, body)
    return message


def from_server(body: bytes) -> FromServer:
    message: FromServer = _read(FromServer, body)
    return message


def packed(message: FromClient | FromServer) -> bytes:
    return encode_for_stream(message.model_dump_json().encode())
