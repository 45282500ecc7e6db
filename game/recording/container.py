"""The recording file: a signature, a version, and compressed chunks that each stand alone.

A chunk's header has its own checksum, so a reader can tell a file that was cut off from a damaged file.
"""

import struct
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

from game.errors import BadInputError

SIGNATURE = b"\x89Spellforge\r\n\x1a\n"
VERSION = 3
START, TRACK, END = b"STRT", b"TRAK", b"DONE"
MOST_BYTES = 64 * 2**20  # Of one chunk, packed or not.
MOST_FRAMES = 60

_VERSION = struct.Struct("<H")
_HEADER = struct.Struct("<4sIIII")  # Kind, frames, packed size, size, checksum of the packed bytes.
_CHECKSUM = struct.Struct("<I")


class DamagedError(BadInputError):
    """The recording is not cut off, but holds data that the game never writes."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"{path}: the recording is damaged: {cause}")


class Chunk(NamedTuple):
    """A chunk's header, with the offset of its bytes in the file."""

    kind: bytes
    frames: int
    offset: int
    packed_size: int
    size: int
    checksum: int


def preamble() -> bytes:
    return SIGNATURE + _VERSION.pack(VERSION)


def pack(kind: bytes, body: bytes, frames: int = 0) -> bytes:
    """Returns a compressed chunk with its header. Raises `ValueError` if it is too large for `scan`."""
    if len(body) > MOST_BYTES or len(packed := zlib.compress(body)) > MOST_BYTES:
        raise ValueError(f"it is over the limit of {MOST_BYTES >> 20} MB for one chunk")
    header = _HEADER.pack(kind, frames, len(packed), len(body), zlib.crc32(packed))
    return header + _CHECKSUM.pack(zlib.crc32(header)) + packed


def scan(file: BinaryIO, path: Path) -> Iterator[Chunk]:
    """Yields each complete chunk after checking its checksum. Stops quietly if the file is cut off."""
    opening = file.read(len(preamble()))
    if not opening.startswith(SIGNATURE[: len(opening)]):
        raise BadInputError(f"{path}: not a Spellforge recording")
    if len(opening) < len(preamble()):
        return
    if (version := _VERSION.unpack(opening[len(SIGNATURE) :])[0]) > VERSION:
        raise BadInputError(
            f"{path}: a newer Spellforge made this recording (format {version}, not {VERSION})"
        )
    if version < 1:
        raise DamagedError(path, "it has no format version")
    while len(header := file.read(_HEADER.size + _CHECKSUM.size)) == _HEADER.size + _CHECKSUM.size:
        if not any(header) and not any(file.read(2**20)):
            return  # A power cut can leave zeros where the last write should be.
        kind, frames, packed_size, size, checksum = _HEADER.unpack_from(header)
        chunk = Chunk(kind, frames, file.tell(), packed_size, size, checksum)
        intact = _CHECKSUM.pack(zlib.crc32(header[: _HEADER.size])) == header[_HEADER.size :]
        if not intact or max(packed_size, size) > MOST_BYTES or frames > MOST_FRAMES:
            raise DamagedError(path, f"a bad chunk header before byte {chunk.offset}")
        packed = file.read(packed_size)
        if len(packed) < packed_size:
            return
        if zlib.crc32(packed) != checksum:
            raise DamagedError(path, f"the chunk at byte {chunk.offset} fails its checksum")
        yield chunk


def unpack(file: BinaryIO, chunk: Chunk) -> bytes:
    """Decompresses a chunk. It stops at the declared size, so that a file cannot exhaust memory."""
    file.seek(chunk.offset)
    body = zlib.decompressobj().decompress(file.read(chunk.packed_size), chunk.size + 1)
    if len(body) != chunk.size:
        raise ValueError("it is not the size that it declares")
    return body
