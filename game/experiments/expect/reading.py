"""Reads a file of expectations. It collects the faults of every entry, each with its line and key."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from math import inf
from pathlib import Path
from typing import Any, NamedTuple

from game import limits
from game.content.catalog import Content
from game.content.changes import Change, read_changes
from game.content.checking import Checker, Report
from game.content.jsontext import JsonText, KeyPath
from game.content.paths import with_changes
from game.content.schema.keys import plain_key
from game.errors import BadInputError, Fault, FileFaultsError, printable, suggestion
from game.experiments.expect.keys import ENTRY_KEYS, SIDE_KEYS, Intention
from game.experiments.expect.verdicts import Expectation
from game.experiments.runner import Point
from game.experiments.trials.base import require_one_of
from game.experiments.trials.experiments import Experiment, experiment_for, with_flags
from game.experiments.trials.flags import EXPERIMENT_NAMES, FLAGS
from game.experiments.trials.measures import Measure
from game.workers import SentContent

MOST_EXPECTATIONS = 1_000


class _Given(NamedTuple):
    value: Any
    place: KeyPath


def read_expectations(path: Path, content: Content) -> tuple[list[Expectation], list[Fault]]:
    """Returns the expectations and the warnings about them. Raises `BadInputError` if any is wrong."""
    text = JsonText.read(path)
    entries = text.value if isinstance(text.value, dict) else {}
    entries = {id_: entry for id_, entry in entries.items() if id_ != "$schema"}
    if not 0 < len(entries) <= MOST_EXPECTATIONS:
        cause = f"should be an object with 1 to {MOST_EXPECTATIONS:,} expectations, each under its id"
        raise FileFaultsError(text.fault((), cause))
    reader, expectations = _Reader(text, path.parent, content), []
    for id_, entry in entries.items():
        with suppress(_BadEntryError):
            expectations.append(reader.expectation(id_, entry))
    reader.report.faults += text.repeats()
    reader.report.raise_faults()
    return expectations, reader.report.warnings


def selected(expectations: Sequence[Expectation], only: Sequence[str], with_slow: bool) -> list[Expectation]:
    """Returns the expectations that `--only` and `--all` ask for, in the order of the file."""
    for id_ in only:
        require_one_of("expectation", id_, [each.id for each in expectations])
    return [each for each in expectations if (each.id in only if only else with_slow or not each.slow)]


class _BadEntryError(Exception):
    """Ends the reading of one entry. Its faults are already in the report."""


class _Reader:
    def __init__(self, text: JsonText, folder: Path, content: Content) -> None:
        self.report = Report()
        self._checker, self._folder = Checker(text.fault, self.report), folder
        self._base = SentContent(content)
        self._points: dict[str, Point] = {}  # Entries with the same experiment share its trials.

    def expectation(self, id_: str, entry: Any) -> Expectation:
        if not 0 < len(id_) <= limits.ID_LENGTH or not id_.isprintable():
            raise self._refuse((id_,), f"an id should be 1 to {limits.ID_LENGTH} printable characters")
        keys = self._keys(entry, (id_,), ENTRY_KEYS)
        own = {name: value for name, (value, _) in keys.items() if name not in (*SIDE_KEYS, "minus")}
        intention = self._checker.build(Intention, own, (id_,))
        points = [self._point(keys, (id_,))]
        if (minus := keys.get("minus")) and minus.value is not None:
            points.append(self._point(keys | self._keys(*minus, SIDE_KEYS), minus.place))
            if points[0] is points[1]:
                raise self._refuse(minus.place, "changes nothing, so the difference would always be 0")
        if intention is None:
            raise _BadEntryError
        with self._faults_at((id_, "measure")):
            for point in points:
                measures = {each.name: each for each in point.experiment.measures}
                require_one_of("measure", name := plain_key(intention.measure), measures)
        bounds = self._bounds(intention, measures[name], len(points) > 1, id_)
        description = " ".join(intention.description.split())
        return Expectation(
            id_, tuple(points), measures[name], *bounds, description, intention.trials, intention.slow
        )

    def _refuse(self, place: KeyPath, cause: str) -> _BadEntryError:
        self._checker.fault(place, cause)
        return _BadEntryError()

    @contextmanager
    def _faults_at(self, place: KeyPath) -> Iterator[None]:
        try:
            yield
        except BadInputError as error:
            for line in str(error).splitlines():
                self._checker.fault(place, line)
            raise _BadEntryError from None

    def _keys(self, value: Any, place: KeyPath, known: Sequence[str]) -> dict[str, _Given]:
        """An unknown key is a fault, because a misspelt bound that is ignored would let anything pass."""
        if not isinstance(value, dict):
            raise self._refuse(place, "should be an object in braces")
        keys: dict[str, _Given] = {}
        for spelling, item in value.items():
            name, here = plain_key(spelling), (*place, spelling)
            if name not in known:
                hint = suggestion(name, known) or f"; the keys here are {', '.join(known)}"
                raise self._refuse(here, f"unknown key{hint}")
            if name in keys:
                raise self._refuse(here, f'repeats the key "{name}" in another spelling')
            keys[name] = _Given(item, here)
        return keys

    def _bounds(self, given: Intention, measure: Measure, is_minus: bool, id_: str) -> tuple[float, float]:
        if given.at_least is None and given.at_most is None:
            raise self._refuse((id_,), 'needs "at_least", "at_most" or both')
        at_least = -inf if given.at_least is None else given.at_least
        at_most = inf if given.at_most is None else given.at_most
        if at_least > at_most:
            raise self._refuse((id_, "at_least"), f"is above at_most, which is {at_most:g}")
        if measure.is_share:
            for name, bound in (("at_least", given.at_least), ("at_most", given.at_most)):
                if bound is not None and not (least := -int(is_minus)) <= bound <= 1:
                    cause = f"should be from {least} to 1, since {measure.name} is a share: 20% is 0.2"
                    raise self._refuse((id_, name), cause)
        elif not is_minus and at_most < measure.low:
            cause = f'{measure.name} is never below {measure.low:g}; for a difference, add "minus"'
            raise self._refuse((id_, "at_most"), cause)
        return at_least, at_most

    def _point(self, keys: Mapping[str, _Given], place: KeyPath) -> Point:
        changes = self._changes(*keys.get("set", (None, place)))
        content = with_changes(self._base.content, changes)
        named = keys.get("experiment", _Given(None, (*place, "experiment")))
        experiment = bare = self._experiment(named.value, named.place, content)
        flags = {name: keys[name] for name in FLAGS if name in keys}
        for name, (value, here) in flags.items():
            with self._faults_at(here):
                experiment = with_flags(experiment, {name: value})
        if cause := _fault_of(experiment, content):
            name = _flag_to_blame(experiment, bare, list(flags), content)
            raise self._refuse(flags[name].place if name else place, cause)
        cards = experiment.cards(content)
        for card in dict.fromkeys(where[1] for where, _value in changes if where[0] == "spells"):
            if cards is not None and card not in cards:
                self._checker.warn(keys["set"].place, f'the card "{card}" takes no part in this experiment')
        same = repr((experiment, sorted(map(repr, changes))))
        return self._points.setdefault(same, Point(experiment, self._base, changes))

    def _changes(self, given: Any, place: KeyPath) -> tuple[Change, ...]:
        if not isinstance(given, dict | None):
            raise self._refuse(place, 'should be an object, such as {"enemies.guardian.leash": 350}')
        content = self._base.content
        try:
            changes = read_changes(given or {}, content.parts())
            with_changes(content, changes)
        except FileFaultsError as error:
            for fault in error.faults:
                self._checker.fault((*place, fault.place), fault.cause)
            raise _BadEntryError from None
        return tuple(changes)

    def _experiment(self, name: Any, place: KeyPath, content: Content) -> Experiment:
        if not isinstance(name, str) or not name.strip():
            wanted = f"{', '.join(EXPERIMENT_NAMES)} or the path of a scenario"
            raise self._refuse(place, f"{'is missing; it ' * (name is None)}should be {wanted}")
        name = plain_key(name) if plain_key(name) in EXPERIMENT_NAMES else name.strip()
        with self._faults_at(place):
            try:  # A path that was written on Windows must also work in a CI on Linux.
                return experiment_for(name.replace("\\", "/"), content, {}, self._folder)
            except OSError as error:
                raise BadInputError(printable(f"{name[:80]}: {error.strerror}")) from None


def _fault_of(experiment: Experiment, content: Content) -> str:
    try:
        experiment.check(content)
    except BadInputError as error:
        return "; ".join(str(error).splitlines())
    return ""


def _flag_to_blame(experiment: Experiment, bare: Experiment, flags: list[str], content: Content) -> str:
    """Returns the flag without which the experiment's fault is gone, or else is another, or else ""."""
    fault = _fault_of(experiment, content)
    without = {
        name: _fault_of(replace(experiment, **{name: getattr(bare, name)}), content)
        for name in reversed(flags)  # The wave comes last, because without it there is always another fault.
        if hasattr(bare, name)
    }
    suspects = [name for name, other in without.items() if other != fault]
    return min(suspects, key=lambda name: bool(without[name]), default="")
