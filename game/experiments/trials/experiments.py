"""Names an experiment: a name and its flags, from the command line, from Python or from a file."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from game.content.catalog import Content
from game.errors import BadInputError, printable, suggestion
from game.experiments.trials.base import Experiment, Values
from game.experiments.trials.duel import Duels
from game.experiments.trials.flags import EXPERIMENT_NAMES, FLAGS, checked_value
from game.experiments.trials.runs import Runs
from game.experiments.trials.scenarios import Scenarios
from game.experiments.trials.waves import Camps, Waves
from game.scenario.checks import check_scenario, read_scenario

__all__ = ["KINDS", "Duels", "Experiment", "Runs", "Scenarios", "Values", "experiment_for", "with_flags"]

KINDS: dict[str, type[Experiment]] = {each.kind: each for each in (Duels, Runs, Waves, Camps, Scenarios)}


def experiment_for(
    name: str | Path | dict[str, Any], content: Content, flags: Mapping[str, Any], folder: Path = Path()
) -> Experiment:
    """`name` is one of `EXPERIMENT_NAMES`, a scenario's data, or a scenario's path from `folder`.

    This checks the names and types of the flags. `Experiment.check` then checks their values.
    """
    if name in EXPERIMENT_NAMES:
        return with_flags(KINDS[str(name)](), flags)
    if isinstance(name, dict):
        label, scenario = "the scenario", check_scenario(name, content)[0]
    elif isinstance(name, str | Path) and (folder / name).exists():
        label, scenario = str(folder / name), read_scenario(folder / name, content)[0]
    else:
        cause = f"an experiment is {', '.join(EXPERIMENT_NAMES)} or a scenario file"
        raise BadInputError(printable(f"{str(name)[:200]}: {cause}{suggestion(str(name), EXPERIMENT_NAMES)}"))
    return with_flags(Scenarios(name=label, data=scenario.model_dump_json(exclude_unset=True)), flags)


def with_flags(experiment: Experiment, flags: Mapping[str, Any]) -> Experiment:
    """Returns a copy with those flags changed. A flag of None counts as not given."""
    given = {}
    for name, value in flags.items():
        if name not in FLAGS:
            raise BadInputError(printable(f'there is no flag "{name[:80]}"{suggestion(name, FLAGS)}'))
        if value is None:
            continue
        if experiment.kind not in FLAGS[name].experiments:
            owners = " or ".join(f"`{each}`" for each in FLAGS[name].experiments)
            raise BadInputError(f"{name} belongs to {owners}, not to a {experiment.kind}")
        given[name] = checked_value(name, value)
    return replace(experiment, **given)
