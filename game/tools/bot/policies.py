"""The bots, and the loop that lets one play a run."""

from dataclasses import dataclass, field
from typing import Any

from game.campaign.run import Run
from game.campaign.state import RunState
from game.content.catalog import Content
from game.content.schema.spell import Spell
from game.errors import BadInputError, suggestion
from game.match.wave import WaveMatch
from game.scenario.summary import as_table
from game.tools.bot.fighter import Idler, play_tick
from game.tools.bot.pilot import Pilot
from game.tools.bot.shopper import Shopper, Taste

_SEAT = 0  # A bot's run is a party of one.


def _homing(spell: Spell) -> float:
    return 0.0 if spell.meta.blast else 1.5 if spell.meta.homing else 1.0


def _straight(spell: Spell) -> float:
    return 0.0 if spell.meta.homing or spell.meta.blast else 1.0


def _explosive(spell: Spell) -> float:
    return 0.0 if spell.meta.homing else 1.5 if spell.meta.blast else 1.0


# All but `idle` fight alike, and differ in what they buy.
POLICIES: dict[str, Taste | None] = {
    "idle": None,
    "skilled": lambda spell: 1.0,
    "homing": _homing,
    "straight": _straight,
    "explosive": _explosive,
}


@dataclass
class Playthrough:
    """A bot's whole run, with the last world's hash and the state before each wave."""

    run: Run
    hash: str = ""
    before_waves: list[RunState] = field(default_factory=list)

    def to_data(self) -> dict[str, Any]:
        state = self.run.state
        summary = {"won": state.outcome == "won", "wave": self.run.wave_number, "hash": self.hash}
        return summary | {"seed": state.seed, "wand": state.seats[_SEAT].wand} | state.figures.model_dump()

    def text(self) -> str:
        return as_table(self.to_data() | {"wand": " ".join(self.run.state.seats[_SEAT].wand)})


def play_run(content: Content, policy: str, seed: int) -> Playthrough:
    if policy not in POLICIES:
        raise BadInputError(
            f"there is no bot {policy!r}{suggestion(policy, POLICIES) or '.'} The bots: {', '.join(POLICIES)}"
        )
    played, taste = Playthrough(Run.begin(content, seed)), POLICIES[policy]
    run = played.run
    while not run.state.outcome:
        if taste:
            Shopper(run, _SEAT, taste).visit()
        played.before_waves.append(run.state.model_copy(deep=True))
        match = WaveMatch(run, _SEAT)
        fighter = Pilot(match) if taste else Idler(_SEAT)
        while not match.fight.settled:
            play_tick(match, fighter)
        played.hash = match.world.hash()
    return played
