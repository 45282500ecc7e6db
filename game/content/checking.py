"""Validates a file's values against their schema, and collects every fault instead of only the first."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from pydantic import ValidationError

from game import limits
from game.content.hints import DECIMAL_COMMA, key_hint, name_hint, number_hint
from game.content.jsontext import KeyPath
from game.content.schema.keys import Entry, KeyInfo, keys_of, plain_key
from game.errors import Fault, FileFaultsError, printable, suggestion
from game.i18n import N_, _, language

E = TypeVar("E", bound=Entry)
Locate = Callable[[KeyPath, str], Fault]

# The search for a similar name is slow. More bad references than this usually share one cause.
_MOST_SUGGESTIONS = 12
_CAUSES = {
    "missing": N_("is missing"),
    "float_parsing": N_("should be a number, such as 4.5"),
    "float_type": N_("should be a number"),
    "int_parsing": N_("should be a whole number"),
    "int_type": N_("should be a whole number"),
    "int_from_float": N_("should be a whole number"),
    "finite_number": N_("should be a finite number"),
    "string_type": N_("should be text in quotes"),
    "tuple_type": N_("should be a list in square brackets"),
    "model_type": N_("should be an object in braces"),
    "bool_parsing": N_("should be true or false"),
    "bool_type": N_("should be true or false"),
    "greater_than": N_("should be above {gt:,.10g}"),
    "greater_than_equal": N_("should be at least {ge:,.10g}"),
    "less_than_equal": N_("should be at most {le:,.10g}"),
    "literal_error": N_("should be {expected}"),
    "too_long": N_("has more than the limit of {max_length:,} items"),
    "string_too_short": N_("should not be empty"),
    "string_too_long": N_("is longer than the limit of {max_length:,} characters"),
    "value_error": "{error}",
}


class Reference(NamedTuple):
    place: KeyPath
    table: str
    id: str
    drops_removed: bool = False  # If a mod removes the entry, its list loses the id with no fault.


@lru_cache(maxsize=256)
def _unknown_key_warning(model: type[Entry], name: str, _language: str) -> str:
    return _("unknown key, kept but not used{hint}").format(hint=key_hint(name, model))


def _cause(error: Mapping[str, Any]) -> str:
    template = _CAUSES.get(error["type"])
    cause: str = _(template).format(**error.get("ctx", {})) if template else error["msg"]
    if error["type"] == "literal_error":  # Pydantic lists the choices in English.
        cause = cause.replace("' or '", _("' or '"))
    given = error["input"]
    if error["type"] == "too_long" and all(isinstance(item, int | float) for item in given):
        return _("should be {wanted} numbers, but is {given}{hint}").format(
            wanted=error["ctx"]["max_length"], given=len(given), hint=_(DECIMAL_COMMA)
        )
    if error["type"] in ("missing", "value_error", "too_long", "string_too_long"):
        return cause
    hint = number_hint(given) if error["type"] in ("float_parsing", "int_parsing") else ""
    if error["loc"] == ("type",):
        hint = _("; 0 is an action, 1 a modifier and 2 a circuit")
    return _("{cause}, but is {given}{hint}").format(
        cause=cause, given=json.dumps(given, ensure_ascii=False)[:40], hint=hint
    )


def _is_a_choice(value: Any, info: KeyInfo) -> bool:
    return isinstance(value, str) and plain_key(value) in info.choices


def _without_keys(value: Any, places: list[KeyPath]) -> Any:
    if not places or not isinstance(value, dict):
        return value
    inner = {key: [place[1:] for place in places if place[0] == key] for key in value}
    return {key: _without_keys(item, inner[key]) for key, item in value.items() if () not in inner[key]}


@dataclass
class Report:
    faults: list[Fault] = field(default_factory=list)
    warnings: list[Fault] = field(default_factory=list)

    def raise_faults(self) -> None:
        if self.faults:
            faults = sorted(self.faults, key=lambda fault: (fault.file, fault.line or 0))
            # Warnings are shown too, because a misspelt key often causes a fault near it.
            raise FileFaultsError(*faults, *self.warnings[:_MOST_SUGGESTIONS])


class Checker:
    """Checks the entries of one file."""

    def __init__(self, locate: Locate, report: Report, strict: bool = False) -> None:
        """If `strict`, a wrong value is a fault even for a lenient key."""
        self.locate = locate
        self.report = report
        self._strict = strict
        self.references: list[Reference] = []
        self.overlong: set[KeyPath] = set()  # Lists that were too long, and were replaced by empty ones.

    def fault(self, place: KeyPath, cause: str) -> None:
        self.report.faults.append(self.locate(place, cause))

    def warn(self, place: KeyPath, cause: str) -> None:
        self.report.warnings.append(self.locate(place, cause))

    def build(self, model: type[E], value: Any, place: KeyPath = ()) -> E | None:
        return self.validate(model, self.tidy(model, value, place), place)

    def validate(self, model: type[E], tidied: Any, place: KeyPath = ()) -> E | None:
        try:
            return model.model_validate(tidied)
        except ValidationError as errors:
            found = errors.errors(include_url=False)
        if all(error["loc"] and not any(isinstance(part, int) for part in error["loc"]) for error in found):
            # Pydantic checks across keys only if every key is valid, so retry without the bad keys.
            try:
                model.model_validate(_without_keys(tidied, [error["loc"] for error in found]))
            except ValidationError as errors:
                left_out = {str(error["loc"][-1]) for error in found}  # Ignore errors about these keys.
                found += [
                    error
                    for error in errors.errors()
                    if error["type"] == "value_error" and left_out.isdisjoint(error["msg"].split())
                ]
        for error in found:
            self.fault((*place, *error["loc"]), _cause(error))
        return None

    def tidy(self, model: type[Entry], value: Any, place: KeyPath = ()) -> Any:
        """Returns a copy with known keys in their standard spelling. Records references and unknown keys."""
        if not isinstance(value, dict):
            return value
        known = keys_of(model)
        tidied: dict[str, Any] = {}
        for spelling, item in value.items():
            info = known.get(spelling) or known.get(plain_key(spelling))
            if info is None:
                tidied[spelling] = item
                self._note_unknown(model, item, (*place, spelling))
            elif info.name in tidied:
                cause = _('repeats the key "{key}" in another spelling')
                self.fault((*place, spelling), cause.format(key=info.name))
            elif info.lenient and not self._strict and item is not None and not _is_a_choice(item, info):
                self._note_no_choice(info, item, (*place, info.name))
            elif isinstance(item, int | float):  # Most values are numbers, and those need no tidying.
                tidied[info.name] = item
            elif item is not None:
                tidied[info.name] = self._tidy_key(info, item, (*place, info.name))
        return tidied

    def resolve(self, tables: Mapping[str, Mapping[str, object]]) -> None:
        """Reports a fault for each recorded reference to an id that does not exist."""
        broken = (ref for ref in self.references if ref.table in tables and ref.id not in tables[ref.table])
        for number, (place, table, name, _drops_removed) in enumerate(broken):
            hint = name_hint(name) or (suggestion(name, tables[table]) if number < _MOST_SUGGESTIONS else "")
            cause = _('there is no "{id}" in {table}.json{hint}')
            self.fault(place, cause.format(id=name[:80], table=table, hint=hint))

    def _note_unknown(self, model: type[Entry], value: Any, place: KeyPath) -> None:
        try:
            json.dumps([place[-1], value], allow_nan=False, ensure_ascii=False).encode()
        except UnicodeError:
            self.fault(place, _("holds half of a surrogate pair, which is not text"))
        except ValueError:
            self.fault(place, _("holds NaN or infinity"))
        if place != ("$schema",):
            self.warn(place, _unknown_key_warning(model, str(place[-1]), language()))

    def _note_no_choice(self, info: KeyInfo, value: Any, place: KeyPath) -> None:
        cause = _('{given} is none of {choices}, so it counts as "{default}"')
        given = printable(json.dumps(value, ensure_ascii=False)[:40])
        self.warn(place, cause.format(given=given, choices=", ".join(info.choices), default=info.default))

    def _tidy_key(self, info: KeyInfo, value: Any, place: KeyPath) -> Any:
        if not info.many:
            return self._tidy_one(info, value, place)
        if not isinstance(value, list | tuple):
            return value
        if info.most and len(value) > info.most:  # Checked first, so that a huge list fails quickly.
            self.fault(place, _(_CAUSES["too_long"]).format(max_length=info.most))
            self.overlong.add(place)
            return []
        if info.kind is tuple and value and all(isinstance(item, int | float) for item in value):
            cause = _("should be a list of lists, such as [{example}]")
            self.fault(place, cause.format(example=json.dumps(value[:4])))
            return []
        return [self._tidy_one(info, item, (*place, index)) for index, item in enumerate(value)]

    def _tidy_one(self, info: KeyInfo, value: Any, place: KeyPath) -> Any:
        if issubclass(info.kind, Entry):
            return self.tidy(info.kind, value, place)
        if isinstance(value, str):
            if info.choices or info.kind is bool:
                return plain_key(value)
            if info.refers and len(value.strip()) in range(1, limits.ID_LENGTH + 1):
                self.references.append(Reference(place, info.refers, value.strip(), info.drops_removed))
            if info.refers:
                return value.strip()
        return value


def fileless_checker() -> Checker:
    """Returns a checker for a value that is in no file. Its faults have only a cause."""
    return Checker(lambda place, cause: Fault("", cause), Report())


def references_in(model: type[Entry], value: Any) -> list[Reference]:
    checker = fileless_checker()
    checker.tidy(model, value)
    return checker.references
