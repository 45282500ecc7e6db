"""How a key is declared, and what the checker and the designer learn from that."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from game import limits
from game.i18n import _, pgettext


def plain_key(key: str) -> str:
    return unicodedata.normalize("NFKC", key).strip().lower()


def _number(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError(_("should be a number, not true or false"))
    return value.strip() if isinstance(value, str) else value


def _colour(value: str) -> str:
    if not re.fullmatch(r"#[0-9a-fA-F]{6}", value.strip()):
        raise ValueError(_("should be a colour such as #ff8e34"))
    return value.strip()


Number = Annotated[float, BeforeValidator(_number)]
Whole = Annotated[int, BeforeValidator(_number)]
Coordinate = Annotated[float, Field(ge=-1e6, le=1e6), BeforeValidator(_number)]
Length = Annotated[float, Field(gt=0, le=1e6), BeforeValidator(_number)]
Point = tuple[Coordinate, Coordinate]
Wall = tuple[Coordinate, Coordinate, Length, Length]
Name = Annotated[str, Field(min_length=1, max_length=limits.ID_LENGTH)]
Colour = Annotated[str, AfterValidator(_colour)]

# A file's name without its ending, in any letter case. It is only ever looked up, never made into a path.
Picture = Annotated[Name, AfterValidator(plain_key)]
Picked = Literal["", "tags", "elements", "sprites", "icons", "props"]

REQUIRED: Any = ...


class Entry(BaseModel):
    """An object in a data file. Unknown keys are kept."""

    model_config = ConfigDict(extra="allow", frozen=True, allow_inf_nan=False, defer_build=True)


def number(default: Any, low: float, high: float, unit: str, help: str, *, only: str = "") -> Any:
    """Declares a numeric key. `only` lists the kinds of entry that it matters to, if not all."""
    notes: dict[str, Any] = {"minimum": low, "maximum": high, "unit": unit, "only": only}
    return Field(default, ge=low, le=high, description=help, json_schema_extra=notes)


def key(
    default: Any,
    help: str,
    *,
    most: int | None = None,
    refers: str = "",
    only: str = "",
    drops_removed: bool = False,
    lenient: bool = False,
    picks: Picked = "",
) -> Any:
    """Declares a key that is not a number.

    `refers` names the table, such as "effects", whose ids the key holds. Loading checks that they exist.
    `picks` names a list that is not a table, such as "icons", from which the designer offers values.
    If a mod removes an entry, a list with `drops_removed` just loses that id, instead of being a fault.
    If a `lenient` key has a value that is none of its choices, it gets a warning and its default.
    """
    notes: dict[str, Any] = {"most": most, "refers": refers, "only": only, "picks": picks}
    notes |= {"drops_removed": drops_removed, "lenient": lenient}
    return Field(default, max_length=most, description=help, json_schema_extra=notes)


class Named(Entry):
    display_name: str = key("", "The name that players see. The id stands in for an empty one.", most=200)
    description: str = key("", "A line or two about it.", most=2000)


@dataclass(frozen=True)
class KeyInfo:
    name: str
    context: str  # Such as "Effect.spread": the gettext context of its label, help, unit and choices.
    kind: type  # The type of one value: float, int, bool, str, tuple (a point or a wall) or an Entry class.
    many: bool  # Whether the key holds a list of such values.
    choices: tuple[str, ...]
    required: bool
    default: Any
    help: str
    unit: str
    low: float | None
    high: float | None
    most: int | None  # The most items in a list, or characters in a text.
    refers: str
    only: tuple[str, ...]
    drops_removed: bool
    lenient: bool
    picks: Picked

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").capitalize()

    def translate(self, words: str) -> str:
        """Translates this key's label, help, unit or one of its choices.

        Each key has its own translations, because "Spread" may be an angle or a radius, and "hp" may be
        health or damage.
        """
        return pgettext(self.context, words)


def _unwrap(annotation: Any) -> Any:
    while get_origin(annotation) in (Annotated, Union, UnionType):
        annotation = get_args(annotation)[0]
    return annotation


@cache
def keys_of(model: type[Entry]) -> dict[str, KeyInfo]:
    found = {}
    for name, field in model.model_fields.items():
        kind = _unwrap(field.annotation)
        many = get_origin(kind) is tuple and get_args(kind)[-1] is ...
        if many:
            kind = _unwrap(get_args(kind)[0])
        choices = get_args(kind) if get_origin(kind) is Literal else ()
        notes: Any = field.json_schema_extra
        owner = next(base for base in model.__mro__[::-1] if name in getattr(base, "model_fields", ()))
        found[name] = KeyInfo(
            name=name,
            context=f"{owner.__name__}.{name}",
            kind=str if choices else get_origin(kind) or kind,
            many=many,
            choices=choices,
            required=field.is_required(),
            default=None if field.is_required() else field.default,
            help=field.description or "",
            unit=notes.get("unit", ""),
            low=notes.get("minimum"),
            high=notes.get("maximum"),
            most=notes.get("most"),
            refers=notes.get("refers", ""),
            only=tuple(notes["only"].split()),
            drops_removed=notes.get("drops_removed", False),
            lenient=notes.get("lenient", False),
            picks=notes.get("picks", ""),
        )
    return found
