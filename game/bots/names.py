"""The names of the bots and tactics. The command line imports them without loading any kernel."""

from collections.abc import Sequence

from game.errors import BadInputError, suggestion

POLICY_NAMES = ("idle", "skilled", "homing", "straight", "explosive", "turret")
TACTIC_NAMES = ("head-off", "circle", "trail", "let-go", "snipe", "finish")
DEFAULT_TACTIC = TACTIC_NAMES[0]


def _check(name: str, known: Sequence[str], what: str) -> None:
    if name not in known:
        nearest = suggestion(name, known) or "."
        raise BadInputError(f"there is no {what} {name[:80]!r}{nearest} The {what}s: {', '.join(known)}")


def check_names(policy: str, tactic: str = DEFAULT_TACTIC) -> None:
    """Raises `BadInputError` for an unknown name, and suggests the nearest known one."""
    _check(policy, POLICY_NAMES, "bot")
    _check(tactic, TACTIC_NAMES, "tactic")
