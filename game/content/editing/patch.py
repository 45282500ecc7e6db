"""Rewrites a JSON file to hold a new value, touching only the text of what changed."""

import json
import re
from difflib import SequenceMatcher
from typing import Any

from game.content.jsontext import JsonText, Member, blank_comments

_INDENT = "  "


def _same(old: Any, new: Any) -> bool:
    """Compares as JSON does. In Python 1, 1.0 and True are equal, but in a file they differ."""
    return old is new or (old == new and json.dumps(old) == json.dumps(new))


def _is_table(value: Any) -> bool:
    """Whether the value is a list of objects or lists, such as walls, groups or steps."""
    return isinstance(value, list) and bool(value) and all(isinstance(item, dict | list) for item in value)


def _are_similar(old: Any, new: Any) -> bool:
    """Whether both are objects, and at least half of the new one's members are unchanged."""
    both = isinstance(old, dict) and isinstance(new, dict)
    return both and 2 * sum(key in old and old[key] == value for key, value in new.items()) >= len(new) > 0


def _old_keys(old: dict[str, Any], new: dict[str, Any]) -> dict[str, str]:
    """Maps each new key to its old key. A similar entry in the place of a removed one counts as a rename."""
    following = dict(zip([None, *old], old, strict=False))
    sources: dict[str, str] = {}
    last: str | None = None
    for key, value in new.items():
        gone = following.get(last)
        renamed = key not in old and gone is not None and gone not in new and _are_similar(old[gone], value)
        sources[key] = gone if renamed and gone is not None else key
        last = sources[key] if sources[key] in old else last
    return sources


def _without_comma(gap: str) -> str:
    comma = blank_comments(gap).find(",")
    return gap if comma < 0 else gap[:comma] + gap[comma + 1 :]


class _Patcher:
    def __init__(self, file: JsonText) -> None:
        self._file, self._text = file, file.text
        self._newline = "\r\n" if "\r\n" in file.text else "\n"

    def value(self, start: int, end: int, old: Any, new: Any) -> str:
        """Returns the text for `new`, reusing what it can of the text of `old`, from `start` to `end`."""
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
        if _is_table(new):
            text_before = self._text[max(start - 200, 0) : start]
            if line := re.search(r"\n([ \t]*)[^\n]*\Z", text_before):
                return self._new_text(new, line[1])
        return self._new_text(new, "" if start == self._file.root else None, levels=2)

    def _new_text(self, value: Any, indent: str | None, levels: int = 1) -> str:
        """Formats a value. With `indent`, tables and the outer `levels` of objects span several lines."""
        if indent is not None and _is_table(value):
            items = (f"{self._newline}{indent}{_INDENT}{self._new_text(item, None)}" for item in value)
            return "[" + ",".join(items) + self._newline + indent + "]"
        if indent is None or not levels or not isinstance(value, dict) or not value:
            return json.dumps(value, ensure_ascii=False)
        inner = self._newline + indent + _INDENT
        members = (
            f"{inner}{self._new_text(k, None)}: {self._new_text(v, indent + _INDENT, levels - 1)}"
            for k, v in value.items()
        )
        return "{" + ",".join(members) + self._newline + indent + "}"

    def _list(self, start: int, end: int, old: list[Any], new: list[Any]) -> str:
        """Patches a list whose length changed. An item that stays keeps its text and its comments."""
        members = self._file.members(start)
        *leads, tail = self._gaps(start, end)
        own_line = re.search(r"\r?\n[ \t]*\Z", leads[-1])
        usual = own_line[0] if own_line else " "
        before, after = ([json.dumps(item) for item in items] for items in (old, new))
        blocks = SequenceMatcher(None, before, after).get_matching_blocks()
        sources = {block.b + n: block.a + n for block in blocks for n in range(block.size)}
        parts = []
        for number, item in enumerate(new):
            source = sources.get(number)
            lead = leads[source] if source is not None and leads[source].strip() else usual
            old_text = "" if source is None else self._text[members[source].start : members[source].end]
            body = old_text or self._new_text(item, None)
            parts.append(("" if number == 0 and lead == " " else lead) + body)
        return "[" + ",".join(parts) + tail + "]"

    def _gaps(self, start: int, end: int) -> list[str]:
        """Returns the spaces and comments before each member and after the last one, without the commas."""
        members = self._file.members(start)
        starts, ends = [start + 1, *(m.end for m in members)], [*(m.start for m in members), end - 1]
        return [_without_comma(self._text[first:last]) for first, last in zip(starts, ends, strict=True)]

    def _object(self, start: int, end: int, old: dict[str, Any], new: dict[str, Any]) -> str:
        members = self._file.members(start)
        *gaps, tail = self._gaps(start, end)
        leads = {member.key: gap for member, gap in zip(members, gaps, strict=True)}
        by_key: dict[str | int, Member] = {member.key: member for member in members}
        own_line = re.search(r"\r?\n([ \t]*)\Z", leads[members[-1].key])
        usual_lead, indent = (own_line[0], own_line[1]) if own_line else (" ", None)
        end_comments = tail.rstrip() if own_line else ""  # These stay with the last member.
        sources = _old_keys(old, new)
        last_kept = max((n for n, source in enumerate(sources.values()) if source in old), default=-1)
        parts = []
        for number, (key, source) in enumerate(sources.items()):
            if source in old:
                member, lead = by_key[source], leads[source]
                old_name = self._text[member.start : member.value_start]
                name = old_name if key == source else f"{self._new_text(key, None)}: "
                body = name + self.value(member.value_start, member.end, old[source], new[key])
            else:
                lead, body = usual_lead, f"{self._new_text(key, None)}: {self._new_text(new[key], indent)}"
                if number == last_kept + 1 and end_comments:
                    lead, tail = end_comments + lead, tail[len(end_comments) :]
            if not lead.strip() and (number == 0 or source == members[0].key):
                lead = re.split(r"\S", leads[members[0].key][::-1])[0][::-1] if number == 0 else usual_lead
            parts.append(lead + body)
        trailing = "," if parts and "," in blank_comments(self._text[members[-1].end : end - 1]) else ""
        return "{" + ",".join(parts) + trailing + tail + "}"


def patched(file: JsonText, value: dict[str, Any]) -> bytes:
    """Returns the bytes of the file with `value` in it, in the file's original encoding."""
    end = len(file.bare.rstrip())
    body = _Patcher(file).value(file.root, end, file.value, value)
    return file.bom + (file.text[: file.root] + body + file.text[end:]).encode(file.encoding)
