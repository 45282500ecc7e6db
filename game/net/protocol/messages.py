"""All that is said on the stream, as JSON, with the shape and the range of each value."""

from dataclasses import fields
from functools import cache
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, TypeAdapter, model_validator

from game.campaign.shop import ShopCommand
from game.campaign.state import MOST_SEATS, RunState
from game.content.schema.ranges import Name
from game.net.protocol import limits
from game.net.protocol.link import BadMessageError, framed
from game.recording.facts import StoredScenery, TableName, first_fault
from game.spells.editing import CardPlace

PROTOCOL = 1  # Raise it with any change here or in `datagrams` and `glimpses`. `Hello` and `Goodbye` stay.

Reason = Literal[
    "wrong_code", "other_version", "full", "begun", "seat_in_use", "misbehaved", "crashed", "stopped"
]  # fmt: skip
Phase = Literal["lobby", "shop", "fight"]


def tidy_name(name: str) -> str:
    """The nearest name that a server takes."""
    return " ".join("".join(c if c.isprintable() else " " for c in name).split())[
        : limits.NAME_LENGTH
    ].strip()


def _is_tidy(name: str) -> str:
    if name != tidy_name(name):
        raise ValueError("it should be short and printable")
    return name


PlayerName = Annotated[str, Field(max_length=limits.NAME_LENGTH), AfterValidator(_is_tidy)]
Token = Annotated[str, Field(pattern="^[0-9a-f]{32}$")]
_Number = Annotated[int, Field(ge=0, lt=2**31)]
_Slot = Annotated[int, Field(ge=0, le=64)]
_Place = tuple[Literal["wand", "bag"], _Slot]
_DEALS = {kind.__name__: kind for kind in get_args(ShopCommand)}


class _Message(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, defer_build=True)


class Hello(_Message):
    """A client's first words. Other keys are passed over, so that a later version is told why not."""

    model_config = ConfigDict(extra="ignore")
    type: Literal["hello"] = "hello"
    protocol: _Number
    rules: _Number
    secret: Token
    name: PlayerName = ""
    tokens: list[Token] = Field(default=[], max_length=limits.TOKENS)
    returning: bool = False  # It held the token's seat a moment ago, and wants no other.


class Choose(_Message):
    """In the lobby. Only the first player who is there sets the difficulty."""

    type: Literal["choose"] = "choose"
    start: Name | None = None
    difficulty: Name | None = None


class Ready(_Message):
    type: Literal["ready"] = "ready"
    turn: _Number  # So that one that comes late does not count for the next shop.
    ready: bool


class Deal(_Message):
    """A shop's command, always for the sender's own seat. Its fields go by their names there."""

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
        if self.name not in _DEALS:
            raise ValueError("there is no such deal")
        return self

    @staticmethod
    def of(command: ShopCommand) -> "Deal":
        return Deal(name=type(command).__name__, **vars(command))

    def command(self) -> ShopCommand:
        places = {"place": self.place, "source": self.source, "to": self.to}
        values = vars(self) | {name: place and CardPlace(*place) for name, place in places.items()}
        kind = _DEALS[self.name]
        command: ShopCommand = kind(**{field.name: values[field.name] for field in fields(kind)})
        return command


class Resync(_Message):
    """Its hash differed, and it wants the world again."""

    type: Literal["resync"] = "resync"


class Bye(_Message):
    type: Literal["bye"] = "bye"


class Welcome(_Message):
    """A watcher gets neither a token nor the data."""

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
    """How the room stands. `members` go by seat."""

    type: Literal["party"] = "party"
    phase: Phase
    turn: _Number  # Counts the changes of phase.
    members: list[Member] = Field(max_length=MOST_SEATS)
    needed: Annotated[int, Field(ge=1, le=MOST_SEATS)] | None  # Ready seats to start. None: all who are here.
    difficulty: Name
    wave: _Number = 0
    waves: _Number = 0
    outcome: Literal["", "won", "lost"] = ""  # Of the last run.
    seat: Annotated[int, Field(ge=0)] | None = None
    run: RunState | None = None  # Only to players, and only when it has changed.
    deals: _Number = 0  # How many of this connection's it has seen.

    @model_validator(mode="after")
    def _has_that_seat(self) -> Self:
        if self.seat is not None and self.seat >= len(self.members):
            raise ValueError("there is no such seat")
        return self


class Kickoff(_Message):
    """The world of the fight under way."""

    type: Literal["kickoff"] = "kickoff"
    turn: _Number
    world: dict[str, Any]


class Scene(_Message):
    """For a watcher: what the glimpses after it are drawn on, and each table's columns with their steps."""

    type: Literal["scene"] = "scene"
    turn: _Number
    stage: StoredScenery  # The stored name of `Snapshot.scenery`.
    columns: dict[
        TableName,
        Annotated[
            list[tuple[Name, Annotated[int, Field(ge=1, le=2**20)]]], Field(min_length=1, max_length=64)
        ],
    ]


class Goodbye(_Message):
    model_config = ConfigDict(extra="ignore")
    type: Literal["goodbye"] = "goodbye"
    reason: Reason


FromClient = Hello | Choose | Ready | Deal | Resync | Bye
FromServer = Welcome | Party | Kickoff | Scene | Goodbye


@cache
def _adapter(union: Any) -> TypeAdapter[Any]:
    return TypeAdapter(Annotated[union, Field(discriminator="type")])


def _read(union: Any, body: bytes) -> Any:
    try:
        return _adapter(union).validate_json(body)
    except ValueError as error:
        raise BadMessageError(first_fault(error)) from None


def from_client(body: bytes) -> FromClient:
    message: FromClient = _read(FromClient, body)
    return message


def from_server(body: bytes) -> FromServer:
    message: FromServer = _read(FromServer, body)
    return message


def packed(message: FromClient | FromServer) -> bytes:
    return framed(message.model_dump_json().encode())
