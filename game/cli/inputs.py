"""What the commands share: reading the data and scenarios, and printing warnings about them."""

import sys
from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

from game.content.catalog import Content, loader_for
from game.content.changes import parse_settings
from game.content.checking import Report
from game.content.folders import has_files
from game.content.schema.scenario import Scenario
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


def data_flags(args: Namespace) -> list[str]:
    """Returns the flags that load the same data, for a command that repeats a trial."""
    return [*(f"--data={each}" for each in args.data), *(f"--set={each}" for each in args.set)]


@in_english()
def read_content(args: Namespace, window: bool = False) -> Content:
    """Loads the data. Only a window also loads the user's data folder, so that scripts are repeatable."""
    own = [user_folder("data")] if window and has_files(user_folder("data")) else []
    loader = loader_for([*own, *args.data], parse_settings(args.set))
    content = loader.finish()
    # Skip the scenario that is about to run, because its faults are reported when it is read.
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


def explain_first_wait() -> None:
    """Tells a user at a terminal that the kernels are about to compile, if most are not in the cache."""
    import game.sim.world  # noqa: F401 (The import registers the kernels in KERNELS.)
    from game.jit.decorators import KERNELS, count_cached

    if sys.stderr.isatty() and count_cached() < len(KERNELS) // 2:
        print("compiling the kernels for this machine; later runs start at once", file=sys.stderr)
