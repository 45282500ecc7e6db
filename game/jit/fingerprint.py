"""Describes everything that decides a kernel's machine code, so that the cache can tell when it is stale.

Numba copies into the machine code every helper and constant that a kernel uses. So the description follows
the kernel's bytecode to all of them, in any file. Comments, docstrings and line numbers are not part of it.
"""

import dis
import hashlib
import inspect
from collections.abc import Callable, Iterator
from functools import cache
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np
from numba.core.types.containers import BaseNamedTuple, BaseTuple

from game.jit.references import Reference

_PLAIN_VALUES = (type(None), type(...), bool, int, float, complex, str, bytes, np.generic, np.dtype)
_LIBRARIES = ("numba", "numpy")


def digest_of(description: object) -> str:
    return hashlib.sha256(ascii(description).encode()).hexdigest()[:16]


def fingerprint(function: Callable[..., Any]) -> str:
    """Changes whenever the function, a helper that it calls or a constant that they read changes."""
    return digest_of(_describe(function, set()))


def describe_type(numba_type: Any) -> object:
    """Like `str`, but with the names of a named tuple's fields, which `str` leaves out."""
    if isinstance(numba_type, Reference):
        return "reference", describe_type(numba_type.target)
    if isinstance(numba_type, BaseNamedTuple):
        return _describe(numba_type.instance_class, set()), [describe_type(each) for each in numba_type]
    if isinstance(numba_type, tuple | BaseTuple):
        return [describe_type(each) for each in numba_type]
    return str(numba_type)


def _describe(value: Any, seen: set[Any]) -> object:
    """Raises `TypeError` for a value that it does not know, since to skip one would run stale code."""
    if callable(value):
        value = inspect.unwrap(value)
    if isinstance(value, _PLAIN_VALUES):
        return repr(value)
    if isinstance(value, tuple):
        return _describe(type(value), seen), [_describe(each, seen) for each in value]
    if isinstance(value, frozenset):
        return sorted(map(repr, value))
    if isinstance(value, np.ndarray):
        return repr(value.dtype), value.shape, value.tobytes()
    if isinstance(value, type) and hasattr(value, "_fields"):
        return value.__module__, value.__name__, vars(value)["_fields"], repr(vars(value)["_field_defaults"])
    if isinstance(value, CodeType):
        return _describe_code(value, seen)
    if isinstance(value, FunctionType) and value.__module__.partition(".")[0] not in _LIBRARIES:
        return _describe_function(value, seen)
    if isinstance(value, ModuleType) or callable(value):  # A library's. Its version names the cache's folder.
        return getattr(value, "__module__", ""), value.__name__
    raise TypeError(f"a kernel reads {value!r}, and the cache cannot tell when such a value changes")


def _describe_function(function: FunctionType, seen: set[Any]) -> object:
    if function in seen:
        return function.__module__, function.__qualname__
    seen.add(function)
    captured = tuple(cell.cell_contents for cell in function.__closure__ or ())
    used = tuple(_globals_read(function.__code__, function.__globals__))
    parts = (function.__code__, function.__defaults__, captured, used)
    return function.__module__, function.__qualname__, _describe(parts, seen)


@cache
def _instructions(code: CodeType) -> tuple[dis.Instruction, ...]:
    return tuple(dis.get_instructions(code))


def _describe_code(code: CodeType, seen: set[Any]) -> object:
    """Constants are given by value, since a docstring moves their places in the function's table."""
    steps = [(step.opname, _describe(step.argval, seen)) for step in _instructions(code)]
    return code.co_varnames, code.co_argcount, steps


def _globals_read(code: CodeType, namespace: dict[str, Any]) -> Iterator[object]:
    """The value of each global name in the code, and of each `module.name`."""
    value = None
    for step in _instructions(code):
        if step.opname == "LOAD_GLOBAL" and step.argval in namespace:
            yield (value := namespace[step.argval])
        elif step.opname in ("LOAD_ATTR", "LOAD_METHOD") and isinstance(value, ModuleType):
            yield (value := getattr(value, step.argval))
        elif step.opname != "EXTENDED_ARG":
            value = None
        if isinstance(step.argval, CodeType):
            yield from _globals_read(step.argval, namespace)
