"""How far one fixed build gets through a run and its endless waves, with no shopping."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from game.bots.policies import fight_wave
from game.campaign.run import Run
from game.campaign.state import NORMAL
from game.content.catalog import Content
from game.match.wave import WaveMatch


def _fight_skilled(match: WaveMatch) -> Iterable[object]:
    return fight_wave(match, "skilled", hurry=0)


def waves_survived(
    content: Content,
    seed: int,
    cards: Sequence[str],
    relics: Sequence[str] = (),
    upgrades: Mapping[str, int] | None = None,
    *,
    difficulty: str = NORMAL,
    first_wave: int | None = None,
    fight: Callable[[WaveMatch], Iterable[object]] = _fight_skilled,
) -> int:
    """Returns how many waves in a row the build clears. It has no start, and so no start's relic.

    `first_wave` is by default the first endless wave. An earlier one also tells weak builds apart.
    `fight` plays a wave until `match.fight.settled`, and may yield as it goes.
    """
    run = Run.begin(content, seed, difficulty=difficulty)
    state, seat, last = run.state, run.state.seats[0], len(run.wave_ids)
    seat.start, seat.wand, seat.relics, seat.upgrades = "", list(cards), list(relics), dict(upgrades or {})
    state.waves_cleared = skipped = last if first_wave is None else first_wave - 1
    if skipped >= last:
        state.won_after = last
        state.outcome = "won" if skipped >= run.last_wave else ""
    while not state.outcome:
        for _ in fight(WaveMatch(run, 0)):
            pass
        if run.can_go_on:
            run.go_on()
    return state.waves_cleared - skipped
