"""The outcomes as text for a person, as JSON for a script, and as JUnit XML for a CI."""

import json
import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from math import inf
from typing import Any
from xml.etree import ElementTree

from game.content.changes import as_written
from game.content.jsontext import KeyPath
from game.errors import printable
from game.experiments.expect.verdicts import TRIALS_TO_TRUST_AGREEMENT, Expectation, Outcome
from game.experiments.results.tables import aligned
from game.experiments.runner import Point
from game.experiments.trials.flags import FLAGS, VARIABLE_FLAGS

_SLOW = "slow, so it runs only under --all or --only"


def as_data(outcomes: Sequence[Outcome]) -> list[dict[str, Any]]:
    return [
        {"id": each.expectation.id, "verdict": each.verdict, **each.estimate._asdict()}
        | {"trials": len(each.seeds), "confidence": 1.0 if each.is_exact else each.confidence}
        for each in outcomes
    ]


def _figure(expectation: Expectation, value: float, digits: int = 4) -> str:
    is_share, is_difference = expectation.measure.is_share, len(expectation.points) > 1
    number = float(f"{value * (100 if is_share else 1):.{digits}g}")
    return f"{number:{'+' * is_difference}z,.15g}" + (" points" if is_difference else "%") * is_share


def _meant(expectation: Expectation) -> str:
    low, high = (_figure(expectation, bound, 12) for bound in (expectation.at_least, expectation.at_most))
    what = "difference in " * (len(expectation.points) > 1) + expectation.measure.name
    if expectation.at_most == inf:
        return f"{what} at least {low}"
    return f"{what} at most {high}" if expectation.at_least == -inf else f"{what} from {low} to {high}"


def _measured(outcome: Outcome, digits: int = 3) -> str:
    mean, low, high = (
        None if value is None else _figure(outcome.expectation, value, digits) for value in outcome.estimate
    )
    if mean is None:
        return "no trial had a value"
    if outcome.is_exact:
        text = f"{mean} (the same for any seed)"
    elif low is None:
        text = mean
    else:
        is_point = outcome.estimate.low == outcome.estimate.high
        text = f"{mean} (no trial differed)" if is_point else f"{mean} ({low} to {high})"
    name = outcome.expectation.measure.name
    counts = {
        "left out": len(outcome.seeds) - len(outcome.values),
        "cut short": sum(sample.cut_short(name) for sample in outcome.samples),
    }
    return ", ".join([text, *(f"{count:,} {what}" for what, count in counts.items() if count)])


def _why_undecided(outcome: Outcome) -> str:
    expectation = outcome.expectation
    for sample in outcome.samples:
        for seed, error in sample.failures.items():
            return f"the trial with seed {seed} ended in an error: {error}"
    if outcome.may_hide_a_rare_event:
        least = TRIALS_TO_TRUST_AGREEMENT
        return f'chance takes part, so a rare event may be unseen; raise "trials" until {least} have a value'
    if not outcome.values:
        return "what it measures never happened"
    is_plain_share = expectation.measure.is_share and len(expectation.points) == 1
    if is_plain_share and (expectation.at_least == 1 or expectation.at_most == 0):
        return "no number of random trials proves always or never; use a bound such as 0.99 or 0.01"
    return 'the interval reaches across a bound; raise "trials", or move the bound'


def _value_at(point: Point, place: KeyPath) -> Any:
    value: Any = point.content().parts()
    for key in place:
        value = value[key] if isinstance(value, dict | tuple) else getattr(value, str(key))  # type: ignore[index]
    return as_written(value)


def _setting(place: KeyPath, value: Any) -> str:
    return f"{'.'.join(map(str, place))}={json.dumps(value, ensure_ascii=False)}"


def _one_sweep(ours: Point, baseline: Point) -> list[str] | None:
    """Returns the words for a sweep of both points, or None unless a single `--vary` tells them apart."""
    one, other = ours.experiment, baseline.experiment
    if one.kind != other.kind or (one.kind == "scenario" and one != other):
        return None
    flags = [name for name in FLAGS if getattr(one, name, None) != getattr(other, name, None)]
    changes = [each for each in ours.changes if each in baseline.changes]
    places = {place for place, _value in (*ours.changes, *baseline.changes)} - dict(changes).keys()
    if len(flags) + len(places) != 1:
        return None
    if flags:
        name, values = flags[0], [getattr(each, flags[0]) for each in (other, one)]
        can_vary = name in VARIABLE_FLAGS and not any(each is None or "," in str(each) for each in values)
    else:
        place = places.pop()
        name, values = ".".join(map(str, place)), [_value_at(each, place) for each in (baseline, ours)]
        can_vary = all(type(each) in (int, float) for each in values) and values[0] != values[1]
    if not can_vary:
        return None
    settings = [f"--set={_setting(*change)}" for change in changes]
    return [*one.arguments, *settings, f"--vary={name}={values[0]},{values[1]}"]


def _commands(outcome: Outcome, data_flags: Sequence[str]) -> Iterator[str]:
    """Yields the sweep that plays the same trials, or a sweep for each side of a difference."""
    points = outcome.expectation.points
    sweeps = [[*p.experiment.arguments, *(f"--set={_setting(*each)}" for each in p.changes)] for p in points]
    if len(points) > 1 and (both := _one_sweep(*points)):
        sweeps = [both]
    for words in sweeps:
        trials = [f"--seed={outcome.seeds.start}", f"--trials={len(outcome.seeds)}"]
        # The command line's --set comes first, because an entry's own is applied after it.
        yield shlex.join(["spellforge", "sweep", *data_flags, *words, *trials])


def _explanation(outcome: Outcome, data_flags: Sequence[str]) -> list[str]:
    expectation, is_interval = outcome.expectation, outcome.estimate.low != outcome.estimate.high
    level = f", with {outcome.confidence:.1%} confidence" if is_interval else ""
    lines = [
        expectation.description,
        f"meant: {_meant(expectation)}",
        f"measured: {_measured(outcome, digits=4 if is_interval else 10)}{level}",
        f"trials: {len(outcome.seeds):,}",
        f"undecided: {_why_undecided(outcome)}" if outcome.verdict == "undecided" else "",
        *(f"repeat it: {command}" for command in _commands(outcome, data_flags)),
    ]
    return [printable(line) for line in lines if line]


def tally(outcomes: Sequence[Outcome]) -> str:
    counts = Counter(each.verdict for each in outcomes)
    return f"holds: {counts['holds']}, fails: {counts['fails']}, undecided: {counts['undecided']}"


def as_text(outcomes: Sequence[Outcome], skipped: Sequence[Expectation], data_flags: Sequence[str]) -> str:
    rows = [
        [each.verdict, each.expectation.id, _meant(each.expectation), _measured(each), f"{len(each.seeds):,}"]
        for each in outcomes
    ]
    parts = [aligned([["verdict", "id", "meant", "measured", "trials"], *rows])] if rows else []
    for each in outcomes:
        if each.verdict != "holds":
            parts.append(
                "\n  ".join([f"{each.expectation.id}: {each.verdict}", *_explanation(each, data_flags)])
            )
    slow = f"; slow and not run: {len(skipped)} (--all runs them)" if skipped else ""
    return "\n\n".join([*parts, tally(outcomes) + slow])


def as_junit(
    name: str, outcomes: Sequence[Outcome], skipped: Sequence[Expectation], data_flags: Sequence[str]
) -> bytes:
    """An undecided expectation is a failure. `printable` removes the characters that XML cannot hold."""
    name, failures = printable(name), sum(each.verdict != "holds" for each in outcomes)
    counts = {
        "tests": len(outcomes) + len(skipped),
        "failures": failures,
        "errors": 0,
        "skipped": len(skipped),
    }
    totals = {key: str(count) for key, count in counts.items()}
    root = ElementTree.Element("testsuites", totals)
    suite = ElementTree.SubElement(root, "testsuite", totals, name=name)
    for each in outcomes:
        case = ElementTree.SubElement(suite, "testcase", classname=name, name=each.expectation.id)
        if each.verdict == "holds":
            detail = ElementTree.SubElement(case, "system-out")
        else:
            message = f"{each.verdict}: meant {_meant(each.expectation)}, measured {_measured(each)}"
            detail = ElementTree.SubElement(case, "failure", type=each.verdict, message=message)
        detail.text = "\n".join(_explanation(each, data_flags))
    for expectation in skipped:
        case = ElementTree.SubElement(suite, "testcase", classname=name, name=expectation.id)
        ElementTree.SubElement(case, "skipped", message=_SLOW)
    ElementTree.indent(root)
    xml: bytes = ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)
    return xml + b"\n"
