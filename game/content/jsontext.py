"""Parses JSON as people save it: with a BOM, in UTF-16, with comments and trailing commas.

Comments and trailing commas are replaced by spaces, and the result (`JsonText.bare`) goes to the standard
parser. So every offset still matches the file, for line numbers and for saving, and large files are fast.
"""

import codecs
import json
import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from game import limits
from game.content.hints import syntax_hint
from game.content.schema.keys import plain_key
from game.errors import Fault, FileFaultsError
from game.i18n import _

KeyPath = tuple[str | int, ...]

_STRING = r'"(?:[^"\\\n]++|\\.)*+"'
# Code fences and unusual spaces count as comments, because they come along with text copied from the web.
_ODD_SPACES = "\xa0\u3000\u200b\ufeff"
_COMMENT = rf"(?://|```)[^\r\n]*+|/\*.*?(?:\*/|\Z)|[{_ODD_SPACES}]+"
# Each match skips the text to keep, including strings, and captures the next thing to replace by spaces.
_UP_TO_COMMENT = re.compile(rf'(?:[^"/`{_ODD_SPACES}]++|{_STRING})*+(?:({_COMMENT})|.|\Z)', re.DOTALL)
_UP_TO_LAST_COMMA = re.compile(rf'(?:[^",]++|{_STRING}|,(?!\s*+[\]}}]))*+(?:(,)|.|\Z)', re.DOTALL)
_SPACE = re.compile(r"[\s,:]*")
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


class Member(NamedTuple):
    """The offsets in the text of one member of an object, or one item of a list."""

    key: str | int
    start: int
    value_start: int
    end: int


def describe_place(place: KeyPath) -> str:
    parts = (f"[{part}]" if isinstance(part, int) else f".{part[: limits.ID_LENGTH]}" for part in place)
    return "".join(parts).removeprefix(".")


def _blank(match: re.Match[str]) -> str:
    return match[0][: -len(match[1])] + re.sub(r"[^\r\n]", " ", match[1]) if match[1] else match[0]


def blank_comments(text: str) -> str:
    return _UP_TO_COMMENT.sub(_blank, text)


class JsonText:
    """One file's bytes, text and value. Raises `FileFaultsError` if it is not readable JSON."""

    def __init__(self, name: str, raw: bytes) -> None:
        self.name = name
        self.raw = raw
        if len(raw) > limits.FILE_BYTES:
            raise self._error(_("larger than the limit of {most} MB").format(most=limits.FILE_BYTES >> 20))
        unmarked = (b"", json.detect_encoding(raw))
        self.bom, self.encoding = next((pair for pair in _BOMS if raw.startswith(pair[0])), unmarked)
        self.text = self._decode()
        if self.text.count(",") > limits.FILE_VALUES:
            cause = _("holds more than the limit of {most:,} values")
            raise self._error(cause.format(most=limits.FILE_VALUES))
        if self.text.count("{") > limits.FILE_OBJECTS:
            cause = _("holds more than the limit of {most:,} objects")
            raise self._error(cause.format(most=limits.FILE_OBJECTS))
        self.bare = self.text
        self._members: dict[int, list[Member]] = {}
        self._indexes: dict[int, dict[str | int, Member]] = {}
        self._has_repeats = False
        self.value = self._parse()
        if isinstance(self.value, dict) and len(self.value) > limits.ENTRIES + ("$schema" in self.value):
            raise self._error(_("has more than the limit of {most:,} entries").format(most=limits.ENTRIES))
        self._check_nesting()

    @classmethod
    def read(cls, path: Path) -> "JsonText":
        try:
            with path.open("rb") as file:
                return cls(str(path), file.read(limits.FILE_BYTES + 1))
        except OSError as error:
            cause = _("cannot be read: {cause}").format(cause=error.strerror)
            raise FileFaultsError(Fault(str(path), cause)) from None

    def fault(self, place: KeyPath, cause: str) -> Fault:
        """Returns a fault at `place`. If the file lacks that key, the line is that of its nearest parent."""
        offset = start = self.root
        for part in place:
            found = self._index(start).get(part) if self.bare[start] in "[{" else None
            if found is None:
                break
            offset, start = found.start, found.value_start
        return Fault(self.name, cause, describe_place(place), self._line(offset))

    def repeats(self, start: int | None = None, place: KeyPath = ()) -> Iterator[Fault]:
        """Yields a fault for each key that appears twice in one object."""
        start = self.root if start is None else start
        if not self._has_repeats or self.bare[start] not in "[{":
            return
        first: dict[str | int, Member] = {}
        for member in self.members(start):
            here = (*place, member.key)
            if first.setdefault(member.key, member) is not member:
                first_line = self._line(first[member.key].start)
                cause = _("repeated; it first stands on line {line}").format(line=first_line)
                yield Fault(self.name, cause, describe_place(here), self._line(member.start))
            yield from self.repeats(member.value_start, here)

    @property
    def root(self) -> int:
        return self._skip(0)

    def members(self, start: int) -> list[Member]:
        """The members of the object or list that opens at offset `start`."""
        if start not in self._members:
            found: list[Member] = []
            scan = json.JSONDecoder().raw_decode
            at = self._skip(start + 1)
            while self.bare[at] not in "]}":
                key, value_start = len(found), at
                if self.bare[start] == "{":
                    key, key_end = scan(self.bare, at)
                    value_start = self._skip(key_end)
                found.append(Member(key, at, value_start, scan(self.bare, value_start)[1]))
                at = self._skip(found[-1].end)
            self._members[start] = found
        return self._members[start]

    def comments(self) -> list[str]:
        return [comment for comment in _UP_TO_COMMENT.findall(self.text) if comment]

    def _index(self, start: int) -> dict[str | int, Member]:
        if start not in self._indexes:
            members = self.members(start)
            loose = {plain_key(member.key): member for member in members if isinstance(member.key, str)}
            self._indexes[start] = {**loose, **{member.key: member for member in members}}  # type: ignore[dict-item]
        return self._indexes[start]

    @cached_property
    def _line_ends(self) -> list[int]:
        return [match.end() - 1 for match in re.finditer(r"\r\n?|\n", self.text)]

    def _line(self, offset: int) -> int:
        return bisect_left(self._line_ends, offset) + 1

    def _skip(self, offset: int) -> int:
        match = _SPACE.match(self.bare, offset)
        assert match
        return match.end()

    def _error(self, cause: str, line: int | None = None) -> FileFaultsError:
        return FileFaultsError(Fault(self.name, cause, line=line))

    def _too_deep(self) -> FileFaultsError:
        return self._error(_("nested more than {most} levels deep").format(most=limits.NESTING))

    def _decode(self) -> str:
        body = self.raw[len(self.bom) :]
        try:
            return body.decode(self.encoding)
        except UnicodeDecodeError as error:
            line = body.count(b"\n", 0, error.start) + 1
            if error.end == len(body) and error.reason.startswith(("unexpected end", "truncated")):
                raise self._error(_("the file is cut off in the middle of a character"), line) from None
            raise self._error(_("unreadable encoding; save the file as UTF-8"), line) from None

    def _object(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        value = dict(pairs)
        self._has_repeats |= len(value) < len(pairs)
        return value

    def _parse(self) -> Any:
        try:
            try:
                return json.loads(self.bare, object_pairs_hook=self._object)
            except json.JSONDecodeError:
                self.bare = blank_comments(self.text)
                if re.search(r",\s*+[\]}]", self.bare):
                    self.bare = _UP_TO_LAST_COMMA.sub(_blank, self.bare)
                return json.loads(self.bare, object_pairs_hook=self._object)
        except json.JSONDecodeError as error:
            raise self._error(self._explain(error), self._line(error.pos)) from None
        except RecursionError:
            raise self._too_deep() from None
        except ValueError:
            raise self._error(_("holds a number with thousands of digits")) from None

    def _explain(self, error: json.JSONDecodeError) -> str:
        rest = self.bare[error.pos :].strip()
        if not self.bare.strip():
            return _("the file is empty; it should hold a JSON object, such as {}")
        hint = syntax_hint(self.bare, error.pos)
        if not hint and error.msg != "Extra data" and not (rest.endswith(("}", "]")) or "\n" in rest):
            return _("the file is cut off: it ends before its last bracket closes")
        cause = error.msg.removesuffix(" at").lower()
        message = _("not valid JSON: {cause} at {text!r}{hint}")
        return message.format(cause=cause, text=rest.splitlines()[0][:24], hint=hint)

    def _check_nesting(self) -> None:
        level = [self.value]
        for _depth in range(limits.NESTING + 1):
            level = [value for value in level if isinstance(value, dict | list)]
            if not level:
                return
            level = [v for value in level for v in (value.values() if isinstance(value, dict) else value)]
        raise self._too_deep()
