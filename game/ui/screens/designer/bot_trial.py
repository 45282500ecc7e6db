"""Bots try a wave in other processes, while the window goes on."""

import threading

from game.bots.wave_build import try_wave
from game.content.catalog import Content
from game.errors import BadInputError, RunError
from game.experiments.results.statistics import share
from game.i18n import _
from game.workers import SentContent, Workers

TRIALS = 40


class BotTrial:
    """On seeds from 0, each with the wand that `play --wave` would give."""

    def __init__(self, content: Content, wave_id: str) -> None:
        self.content = content
        self.results: list[tuple[bool, float]] = []
        self._failure, self._stopped = "", threading.Event()
        self._thread = threading.Thread(target=self._run, args=(wave_id,), name="bots", daemon=True)
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    def stop(self) -> None:
        self._stopped.set()

    def words(self) -> str:
        if not (results := list(self.results)):
            return self._failure or _("The bots are starting…")
        won, count = sum(won for won, _harm in results), len(results)
        rate = share(won, count)
        words = _(
            "Bots won {won} of {count}: {rate:.0%} ({low:.0%} to {high:.0%}), and lost {harm:.0f} health."
        )
        harm = sum(harm for _won, harm in results) / count
        return words.format(
            won=won, count=count, rate=rate.mean, low=max(rate.low or 0, 0), high=rate.high, harm=harm
        )

    def _run(self, wave_id: str) -> None:
        sent = SentContent(self.content)
        try:
            with Workers() as workers:
                for _index, result in workers.map(
                    try_wave, ((sent, wave_id, seed) for seed in range(TRIALS))
                ):
                    if self._stopped.is_set():
                        break
                    self.results.append(result)
        except (BadInputError, RunError) as error:
            self._failure = str(error)
