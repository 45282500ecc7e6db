"""Plays a single wave with a wand that suits it. Nothing is saved, and no result is recorded."""

import threading
import time

from game.bots.wave_build import equipped_run
from game.bots.worth_cache import known_worth, worth_of
from game.campaign.setup import seed_or_fresh
from game.content.catalog import Content
from game.i18n import _
from game.match.wave import WaveMatch
from game.ui.kit.screen import Screen
from game.ui.kit.widgets import Choice
from game.ui.screens.play.battle import BattleScreen
from game.ui.screens.run.results import cause_of_death
from game.ui.services.capture import clock_time
from game.ui.services.kernels import LoadingScreen
from game.ui.services.services import Services

_HALF_WAY = 4.0  # The meter is only an estimate: it is half full after this many seconds.


def single_wave(services: Services, content: Content, wave_id: str, seed: int | None = None) -> Screen:
    """Returns the fight, or first a loading screen if the bot that buys the wand must measure this data."""
    if known_worth(content):
        return SingleWaveScreen(services, content, wave_id, seed)

    def begin() -> None:
        services.screens.open(SingleWaveScreen(services, content, wave_id, seed))

    return LoadingScreen(services.screens, _Measuring(content), begin)


class _Measuring:
    """Measures the data's worth in other processes. If the player leaves, it goes on and fills the cache."""

    def __init__(self, content: Content) -> None:
        self.why = _(
            "A bot is trying out the cards and relics. This is needed once for each version of the data."
        )
        self._began, self._failure = time.monotonic(), list[Exception]()
        self._thread = threading.Thread(target=self._run, args=(content,), name="worth", daemon=True)
        self._thread.start()

    def _run(self, content: Content) -> None:
        try:
            worth_of(content)
        except Exception as error:
            self._failure.append(error)

    @property
    def ready(self) -> bool:
        """Raises any exception that stopped the measuring."""
        is_done = not self._thread.is_alive()
        if self._failure:
            raise self._failure[0]
        return is_done

    @property
    def progress(self) -> float:
        seconds = time.monotonic() - self._began
        return seconds / (seconds + _HALF_WAY)


class SingleWaveScreen(BattleScreen):
    def __init__(self, services: Services, content: Content, wave_id: str, seed: int | None = None) -> None:
        """If `seed` is None, a new one is drawn. Every try has that seed, and so the same wand and wave."""
        seed = seed_or_fresh(seed)
        self._arguments = (services, content, wave_id, seed)
        self.run = equipped_run(content, wave_id, seed)
        super().__init__(services, WaveMatch(self.run, 0), self.run.briefing(0), on_finished=self._finish)

    def escape(self) -> None:
        self.open_pause_menu(*self._exit_choices())

    def _exit_choices(self) -> list[Choice]:
        again = Choice("Try again", _("Try again"), self._restart)
        return [again, Choice("Leave", _("Leave"), self.close)]

    def _restart(self) -> None:
        self.screens.replace(self, SingleWaveScreen(*self._arguments))

    def _finish(self) -> None:
        state = self.run.state
        words = _("{time} of fighting, {kills:,} kills, {harm:,.0f} health lost").format(
            time=clock_time(state.figures.ticks), kills=state.figures.kills, harm=state.figures.damage_taken
        )
        if cause := state.seats[0].killed_by:
            words = f"{cause_of_death(cause, self.run.content)}\n{words}"
        title = _("Defeat") if state.outcome == "lost" else _("Wave cleared")
        self.open_menu(title, words, self._exit_choices(), escapable=False)
