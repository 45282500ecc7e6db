"""One wave by itself, with a fitting wand. It saves nothing, and counts in no results."""

from game.bots.wave_build import outfitted
from game.campaign.setup import seed_or_fresh
from game.content.catalog import Content
from game.i18n import _
from game.match.wave import WaveMatch
from game.ui.kit.menu import Menu
from game.ui.kit.widgets import Choice
from game.ui.screens.play.battle import BattleScreen
from game.ui.screens.run.results import fighting_time, killer_words
from game.ui.services.services import Services


class WaveTrial(BattleScreen):
    def __init__(self, services: Services, content: Content, wave_id: str, seed: int | None = None) -> None:
        """With no seed, each try has another."""
        self._again = (services, content, wave_id, seed)
        self.run = outfitted(content, wave_id, seed_or_fresh(seed))
        super().__init__(services, WaveMatch(self.run, 0), self.run.briefing(0), on_finished=self._conclude)

    def escape(self) -> None:
        self.screens.open(
            Menu(self.screens, _("Paused"), "", [Choice("Resume", _("Resume"), None), *self._ways_on()])
        )

    def _ways_on(self) -> list[Choice]:
        return [
            Choice("Try again", _("Try again"), lambda: self.screens.replace(self, WaveTrial(*self._again))),
            Choice("Leave", _("Leave"), self.close),
        ]

    def _conclude(self) -> None:
        state = self.run.state
        words = _("{time} of fighting, {kills:,} kills, {harm:,.0f} health lost").format(
            time=fighting_time(state.figures), kills=state.figures.kills, harm=state.figures.damage_taken
        )
        if cause := state.seats[0].killed_by:
            words = f"{killer_words(cause, self.run.content)}\n{words}"
        title = _("Defeat") if state.outcome == "lost" else _("Wave cleared")
        self.screens.open(Menu(self.screens, title, words, self._ways_on(), escapable=False))
