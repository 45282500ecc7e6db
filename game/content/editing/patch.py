"""Rewrites a JSON file to hold a new value, touching only the text of what changed."""

import json
import re
from difflib import SequenceMatcher
from typing import Any

from game.content.jsontext import JsonText, Member, blank_comments

_STEP = "  "


def _same(old: Any, new: Any) -> bool:
    """Python takes 1, 1.0 and true to be equal; a file does not."""
    return old is new or (old == new and json.dumps(old) == json.dumps(new))


def _is_table(value: Any) -> bool:
    """A list of walls, groups or steps."""
    return isinstance(value, list) and bool(value) and all(isinstance(item, dict | list) for item in value)


def _alike(old: Any, new: Any) -> bool:
    both = isinstance(old, dict) and isinstance(new, dict)
    return both and 2 * sum(key in old and old[key] == value for key, value in new.items()) >= len(new) > 0


def _sources(old: dict[str, Any], new: dict[str, Any]) -> dict[str, str]:
    """The old key for each new one. A like entry in the place of one that is gone is that one, renamed."""
    following = dict(zip([None, *old], old, strict=False))
    sources: dict[str, str] = {}
    last: str | None = None
    for key, value in new.items():
        gone = following.get(last)
        renamed = key not in old and gone is not None and gone not in new and _alike(old[gone], value)
        sources[key] = gone if renamed and gone is not None else key
        last = sources[key] if sources[key] in old else last
    return sources


class _Patcher:
    def __init__(self, file: JsonText) -> None:
        self._file, self._text = file, file.text
        self._newline = "\r\n" if "\r\n" in file.text else "\n"

    def value(self, start: int, end: int, old: Any, new: Any) -> str:
        if _same(old, new):
            return self._text[start:end]
        if isinstance(old, dict) and isinstance(new, dict) and old:
            return self._object(start, end, old, new)
        if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
            parts, at = [], start
            for item, before, after in zip(self._file.members(start), old, new, strict=True):
                parts += [self._text[at : item.start], self.value(item.start, item.end, before, after)]
                at = item.end
            return "".join(parts) + self._text[at:end]
        if isinstance(old, list) and isinstance(new, list) and old and new:
            return self._list(start, end, old, new)
        if _is_table(new) and (
            line := re.search(r"\n([ \t]*)[^\n]*\Z", self._text[max(start - 200, 0) : start])
        ):
            return self._fresh(new, line[1])
        return self._fresh(new, "" if start == self._file.root else None, levels=2)

    def _fresh(self, value: Any, indent: str | None, levels: int = 1) -> str:
        """New text. With an indent, a table and the outer `levels` of objects get a line for each member."""
        if indent is not None and _is_table(value):
            items = (f"{self._newline}{indent}{_STEP}{self._fresh(item, None)}" for item in value)
            return "[" + ",".join(items) + self._newline + indent + "]"
        if indent is None or not levels or not isinstance(value, dict) or not value:
            return json.dumps(value, ensure_ascii=False)
        inner = self._newline + indent + _STEP
        members = (
            f"{inner}{self._fresh(k, None)}: {self._fresh(v, indent + _STEP, levels - 1)}"
            for k, v in value.items()
        )
        return "{" + ",".join(members) + self._newline + indent + "}"

    def _list(self, start: int, end: int, old: list[Any], new: list[Any]) -> str:
        """One of another length. Each item that stays keeps its text, and the comments before it."""
        members = self._file.members(start)
        ends = [start + 1, *(member.end for member in members)]
        leads = [
            self._without_comma(after, member.start) for after, member in zip(ends, members, strict=False)
        ]
        own_line = re.search(r"\r?\n[ \t]*\Z", leads[-1])
        usual = own_line[0] if own_line else " "
        before, after = ([json.dumps(item) for item in items] for items in (old, new))
        blocks = SequenceMatcher(None, before, after).get_matching_blocks()
        sources = {block.b + n: block.a + n for block in blocks for n in range(block.size)}
        parts = []
        for number, item in enumerate(new):
            source = sources.get(number)
            lead = leads[source] if source is not None and leads[source].strip() else usual
            body = (
                self._fresh(item, None)
                if source is None
                else self._text[members[source].start : members[source].end]
            )
            parts.append(("" if number == 0 and lead == " " else lead) + body)
        return "[" + ",".join(parts) + self._without_comma(ends[-1], end - 1) + "]"

    def _without_comma(self, start: int, end: int) -> str:
        """The space and comments between two members."""
        gap = self._text[start:end]
        comma = blank_comments(gap).find(",")
        return gap if comma < 0 else gap[:comma] + gap[comma + 1 :]

    def _object(self, start: int, end: int, old: dict[str, Any], new: dict[str, Any]) -> str:
        members = self._file.members(start)
        ends = [start + 1, *(member.end for member in members)]
        leads = {m.key: self._without_comma(after, m.start) for after, m in zip(ends, members, strict=False)}
        by_key: dict[str | int, Member] = {member.key: member for member in members}
        own_line = re.search(r"\r?\n([ \t]*)\Z", leads[members[-1].key])
        usual_lead, indent = (own_line[0], own_line[1]) if own_line else (" ", None)
        tail = self._without_comma(ends[-1], end - 1)
        remarks = tail.rstrip() if own_line else ""  # Comments after the last member stay with it.
        sources = _sources(old, new)
        last_kept = max((n for n, source in enumerate(sources.values()) if source in old), default=-1)
        parts = []
        for number, (key, source) in enumerate(sources.items()):
            if source in old:
                member, lead = by_key[source], leads[source]
                name = (
                    self._text[member.start : member.value_start]
                    if key == source
                    else f"{self._fresh(key, None)}: "
                )
                body = name + self.value(member.value_start, member.end, old[source], new[key])
            else:
                lead, body = usual_lead, f"{self._fresh(key, None)}: {self._fresh(new[key], indent)}"
                if number == last_kept + 1 and remarks:
                    lead, tail = remarks + lead, tail[len(remarks) :]
            if not lead.strip() and (number == 0 or source == members[0].key):
                lead = re.split(r"\S", leads[members[0].key][::-1])[0][::-1] if number == 0 else usual_lead
            parts.append(lead + body)
        trailing = "," if parts and "," in blank_comments(self._text[ends[-1] : end - 1]) else ""
        return "{" + ",".join(parts) + trailing + tail + "}"


def patched(file: JsonText, value: dict[str, Any]) -> bytes:
    """The file's new bytes, in its own encoding."""
    end = len(file.bare.rstrip())
    body = _Patcher(file).value(file.root, end, file.value, value)
    return file.bom + (file.text[: file.root] + body + file.text[end:]).encode(file.encoding)
