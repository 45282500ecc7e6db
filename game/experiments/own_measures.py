"""The measures that a user's script adds to an experiment, as functions of a trial's snapshots."""

import dis
import hashlib
import pickle
from collections.abc import Iterator, Mapping
from functools import partial
from numbers import Number
from types import CellType, CodeType, FunctionType
from typing import Any

from game.errors import BadInputError, printable
from game.experiments.trials.measures import Measure, MeasureFunction

_DEEPEST = 3  # How far `digest` follows one function to the functions that it calls.


class OwnMeasures:
    """Travels to a worker with the code of its functions, so lambdas and a script's functions work there."""

    def __init__(self, functions: Mapping[str, MeasureFunction] | None = None) -> None:
        if not isinstance(functions, Mapping | None):
            raise BadInputError("measures should be a dict from each name to its function")
        for name, function in (functions or {}).items():
            if not isinstance(name, str) or not name or not callable(function):
                cause = "should be a name, with a function of a trial's snapshots"
                raise BadInputError(printable(f"measures: {repr(name)[:80]} {cause}"))
        self.measures = tuple(Measure(name, name) for name in functions or {})
        self._functions: list[MeasureFunction] | None = list((functions or {}).values())
        self._packed = b"" if functions else pickle.dumps([])

    def __getstate__(self) -> dict[str, Any]:
        return {"measures": self.measures, "_functions": None, "_packed": self.pack()}

    def functions(self) -> list[MeasureFunction]:
        if self._functions is None:  # This is a worker. If it lacks a module, the trial fails and says so.
            self._functions = pickle.loads(self._packed)
        return self._functions

    def pack(self) -> bytes:
        """Returns the functions as bytes. Raises `BadInputError` if one cannot be sent to another process."""
        if self._packed:
            return self._packed
        import cloudpickle

        try:
            self._packed = cloudpickle.dumps(self._functions)
        except Exception as error:
            cause = f"a function cannot be sent to other processes ({str(error)[:200]}); try jobs=1"
            raise BadInputError(printable(f"measures: {cause}")) from None
        return self._packed

    def digest(self) -> str:
        """Changes when a function does, so that a stopped sweep does not go on with another measure."""
        text = "\n".join(_describe(tuple(self.functions())))
        return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def _describe(value: Any, depth: int = _DEEPEST) -> Iterator[str]:
    """Yields the code of a function and the constants that it uses. Any other object gives only its type.

    That includes a list or a dict, because it may collect results, and so change from one sweep to the next.
    """
    parts: list[Any] = []
    if isinstance(value, str | bytes | Number | None):
        yield repr(value)
    elif isinstance(value, frozenset):
        yield from sorted("".join(_describe(each, depth)) for each in value)
    elif isinstance(value, tuple):
        parts = list(value)
    elif isinstance(value, CodeType):
        parts = [value.co_code, value.co_names, *value.co_consts]
    elif isinstance(value, partial):
        parts = [value.func, value.args, *value.keywords.items()]
    elif isinstance(value, FunctionType) and depth:
        depth -= 1
        parts = [value.__code__, value.__defaults__, *(value.__kwdefaults__ or {}).items()]
        parts += [cell.cell_contents for cell in value.__closure__ or () if not _is_empty(cell)]
        parts += [value.__globals__.get(name) for name in _global_names(value.__code__)]
    else:
        yield type(value).__qualname__
    for part in parts:
        yield from _describe(part, depth)


def _is_empty(cell: CellType) -> bool:
    try:
        _ = cell.cell_contents
    except ValueError:
        return True
    return False


def _global_names(code: CodeType) -> Iterator[str]:
    yield from (each.argval for each in dis.get_instructions(code) if each.opname == "LOAD_GLOBAL")
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _global_names(constant)
