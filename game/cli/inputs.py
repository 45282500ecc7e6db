"""What the commands share: reading the data and a scenario, and warning of what is doubtful in them."""

import sys
from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

from game.content.catalog import Content, layered
from game.content.checking import Report
from game.content.folders import holds_anything
from game.content.schema.scenario import Scenario
from game.errors import BadInputError, printable, suggestion
from game.i18n import in_english
from game.scenario.checks import read_scenario, read_scenarios
from game.storage import user_folder

_WARNINGS_SHOWN = 20


def warn(warnings: Iterable[object], most: int = _WARNINGS_SHOWN) -> None:
    every = list(warnings)
    for warning in every[:most]:
        print(f"warning: {warning}", file=sys.stderr)
    if len(every) > most:
        print(f"warning: and {len(every) - most} more; `check` lists them all", file=sys.stderr)


@in_english()
def read_content(args: Namespace, window: bool = False) -> Content:
    """Only the window reads the user's own data, so that scripts repeat."""
    own = [user_folder("data")] if window and holds_anything(user_folder("data")) else []
    loader = layered([*own, *args.data])
    content = loader.finish()
    # The scenario that is about to run speaks for itself.
    running = Path(getattr(args, "scenario", None) or getattr(args, "scene", "")).resolve()
    _shipped, *given = loader.surveys.values()
    others = (path for found in given for path in found.scenarios if path.resolve() != running)
    report = Report()
    read_scenarios(others, content, content.tables(), report)
    warn([*content.warnings, *report.faults])
    return content


@in_english()
def read_checked_scenario(path: Path, content: Content) -> Scenario:
    scenario, warnings = read_scenario(path, content)
    warn(warnings)
    return scenario


def check_wave(content: Content, id_: str) -> None:
    if id_ not in content.waves:
        raise BadInputError(printable(f'there is no wave "{id_[:80]}"{suggestion(id_, content.waves)}'))


def explain_first_wait() -> None:
    import game.sim.world  # noqa: F401 (It defines the kernels that are counted.)
    from game.jit.decorators import KERNELS, count_cached

    if sys.stderr.isatty() and count_cached() < len(KERNELS) // 2:
        print("compiling the kernels for this machine; later runs start at once", file=sys.stderr)
