"""The tokens of this machine's seats, kept so that a game that was closed gets its seat back."""

from typing import Annotated

from pydantic import Field

from game.content.saved import BackgroundWriter, Saved, SharedFile
from game.net.protocol import limits
from game.net.protocol.join_codes import JoinCode
from game.net.protocol.messages import Token
from game.storage import user_folder

_ROOMS_KEPT = 32


class SeatTokens(Saved):
    rooms: dict[str, Annotated[list[Token], Field(max_length=limits.TOKENS)]] = Field(default={})


class Tokens:
    """Every copy of the game on this machine adds to the one file."""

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
