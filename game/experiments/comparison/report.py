"""Words a comparison, as text and as JSON."""

import json
from math import isfinite
from textwrap import fill
from typing import Any

from game.errors import printable
from game.experiments.comparison.comparing import Comparison
from game.experiments.comparison.differences import IN_PIXELS, Difference
from game.experiments.comparison.hints import hint_for
from game.experiments.comparison.reading import BODY_KEYS

SINGULAR = {"players": "player", "enemies": "enemy", "bullets": "bullet", "flags": "flag"}
_MOST_LISTED = 5


def _shown(value: Any) -> str:
    if isinstance(value, float):
        return f"{round(value, 4):.10g}" if isfinite(value) else "not a finite number"
    return printable(json.dumps(value, ensure_ascii=False)[:60])


def _only_in(side: str, group: str, ids: set[int]) -> str:
    listed = ", ".join(f"{id_:.12g}" for id_ in sorted(ids)[:_MOST_LISTED])
    more = f" and {len(ids) - _MOST_LISTED:,} more" if len(ids) > _MOST_LISTED else ""
    return f"only the {side} has {SINGULAR[group] if len(ids) == 1 else group} {listed}{more}"


def sentence(difference: Difference) -> str:
    group, member, key, ours, theirs = difference
    if group in SINGULAR and key is None:
        sides = (("game", set(ours) - set(theirs)), ("trace", set(theirs) - set(ours)))
        return ", and ".join(_only_in(side, group, ids) for side, ids in sides if ids)
    subject = group
    if group in SINGULAR:
        subject = f"{key} of {SINGULAR[group]} {member}"
    elif group == "events":
        subject = f'{key} of a "{member}" event' if key else f'the number of "{member}" events'
    text = f"{subject} is {_shown(ours)} in the game, and {_shown(theirs)} in the trace"
    if key in IN_PIXELS and isfinite(theirs):
        text += f" ({abs(ours - theirs):.3g} {'px/s' if key in ('vx', 'vy') else 'px'} apart)"
    return text


def _compared(result: Comparison) -> dict[str, list[str]]:
    return {
        group: [key for key in BODY_KEYS.get(group, ()) if key in keys]
        for group, keys in result.compared.items()
    }


def as_text(result: Comparison, scenario_ticks: int, skipped_lines: int) -> str:
    """The verdict, and then what it rests on, because a trace that gives little also proves little."""
    lines = [f"The trace matches the game, within {result.tolerance:g} px."]
    if first := result.first:
        lines = [f"The trace first differs on tick {first.line.tick} (line {first.line.number}):"]
        lines += [f"  {sentence(each)}" for each in first.differences[:_MOST_LISTED]]
        if len(first.differences) > _MOST_LISTED:
            lines.append(f"  and {len(first.differences) - _MOST_LISTED:,} more")
        if first.agreed and first.agreed.tick < first.line.tick - 1:
            lines.append(f"It last agrees on tick {first.agreed.tick}, and leaves out the ticks between.")
        if hint := hint_for(first):
            lines.append(fill(f"Hint: {hint}", 100))
    given = (f"{group} ({', '.join(keys)})" if keys else group for group, keys in _compared(result).items())
    lines.append(f"Ticks given: {result.ticks:,}, up to tick {result.last_tick:,} of {scenario_ticks:,}.")
    lines.append(fill(f"Values given: {'; '.join(given)}.", 100))
    if skipped_lines:
        lines.append(f"Other lines skipped: {skipped_lines:,}.")
    return "\n".join(lines)


def as_data(result: Comparison, scenario_ticks: int, skipped_lines: int) -> dict[str, Any]:
    data = None
    if first := result.first:
        found = first.differences[0]
        data = {"tick": first.line.tick, "what": found.what, "ours": found.ours, "theirs": found.theirs}
        data |= {"line": first.line.number, "hint": hint_for(first) or None}
    return {
        "matches": first is None,
        "ticks": result.ticks,
        "first": data,
        "scenario_ticks": scenario_ticks,
        "compared": _compared(result),
        "skipped_lines": skipped_lines,
    }
