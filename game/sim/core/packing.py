"""Converts arrays and their rows to bytes or text, and back."""

import base64
import struct
from collections.abc import Container
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import PlainValidator


def packer_of(table: np.dtype[Any], only: Container[str] | None = None) -> struct.Struct:
    """Returns what reads and writes a row as bytes, several times as quickly as NumPy does with tuples.

    With `only`, it skips the other fields. The fields keep the table's order.
    """
    fields = [(table[name], only is None or name in only) for name in table.names or ()]
    packer = struct.Struct("".join(kind.char if is_used else f"{kind.itemsize}x" for kind, is_used in fields))
    assert packer.size == table.itemsize
    return packer


def empty_records(count: int, table: np.dtype[Any]) -> NDArray[Any]:
    """As `np.empty`, which is several times slower for a table with many fields."""
    return np.frombuffer(np.empty(count * table.itemsize, np.uint8), table)


def pack(array: NDArray[np.int64]) -> dict[str, Any]:
    return {"$shape": list(array.shape), "$bits": base64.b64encode(array.astype("<i8").tobytes()).decode()}


def unpack(packed: Any) -> NDArray[np.int64]:
    try:
        bits = np.frombuffer(base64.b64decode(packed["$bits"]), "<i8")
        return bits.astype(np.int64).reshape(packed["$shape"])
    except (TypeError, LookupError) as error:
        raise ValueError("it is not a packed array") from error


Packed = Annotated[Any, PlainValidator(unpack)]
