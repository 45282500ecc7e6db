"""Opens the screens of a run in order, and saves the run between them."""

from functools import partial

from game.campaign.run import Run
from game.campaign.setup import seed_or_fresh, steps_above_normal
from game.campaign.state import NORMAL, RunState
from game.errors import BadInputError
from game.i18n import _, pgettext
from game.match.wave import WaveMatch
from game.ui.kit.screen import Screen
from game.ui.screens.play.battle import BattleScreen
from game.ui.screens.run.records import announce_record
from game.ui.screens.run.results import Results
from game.ui.screens.run.setup import SetupScreen
from game.ui.screens.run.shop import ShopScreen
from game.ui.services.services import Services


class RunFlow:
    """Owns the `Run`, and shows its shops, battles and results to the player in one seat."""

    def __init__(self, services: Services, seat: int = 0) -> None:
        self._services, self._seat = services, seat
        self._screen: Screen | None = None
        self._is_best = self._has_new_record = False

    def set_up(self, seed: int | None = None) -> None:
        """Asks for a start and a difficulty, if there is a choice, and then starts a new run."""
        services = self._services

        def begin(start: str | None, difficulty: str) -> None:
            services.when_compiled(partial(self.start, seed, start=start, difficulty=difficulty))

        if len(services.content.starts) > 1 or len(services.content.difficulties) > 1:
            services.screens.open(SetupScreen(services, begin))
        else:
            begin(None, NORMAL)

    def start(
        self,
        seed: int | None = None,
        saved: RunState | None = None,
        start: str | None = None,
        difficulty: str = NORMAL,
    ) -> None:
        content, seed = self._services.content, seed_or_fresh(seed)
        try:
            self._run = Run(content, saved) if saved else Run.begin(content, seed, 1, start, difficulty)
        except BadInputError as refusal:
            self._services.notices.refuse(str(refusal))
            return
        if shelved := self._run.state.seats[self._seat].shelved:
            words = _("Kept aside until they are in the data again: {cards}")
            self._services.notices.say(words.format(cards=pgettext("list", ", ").join(shelved)), trouble=True)
        self._save()
        self._between_waves()

    def _show(self, screen: Screen) -> None:
        if self._screen:
            self._services.screens.close(self._screen)
        self._screen = screen
        self._services.screens.open(screen)

    def _save(self) -> None:
        profile, state = self._services.profile, self._run.state
        if state.won_after:  # The win is already among the results.
            self._has_new_record = profile.add_progress(state, self._seat)
        elif state.outcome:
            self._has_new_record = False
            harder = steps_above_normal(self._run.content, state.difficulty)
            self._is_best = profile.add_result(state, self._seat, harder)
        profile.saved_run.write(None if state.outcome else state)

    def _between_waves(self) -> None:
        run = self._run
        if run.state.outcome:
            start = run.state.seats[self._seat].start or None
            again = partial(self.start, run.state.seed, start=start, difficulty=run.state.difficulty)
            self._show(
                Results(self._services, run, self._seat, self._is_best, self.set_up, again, self._go_on)
            )
        else:
            shop = ShopScreen(self._services, run, self._seat, self._fight)
            self._show(shop)
            shop.offer_relics()
            if self._has_new_record:
                self._has_new_record = False
                announce_record(self._services, run.state)

    def _go_on(self) -> None:
        self._run.go_on()
        self._is_best = False
        self._save()
        self._between_waves()

    def _fight(self) -> None:
        match, briefing = WaveMatch(self._run, self._seat), self._run.briefing(self._seat)
        self._save()  # The save now says "in a wave", so leaving the game in any way counts as a retry.
        battle = BattleScreen(
            self._services, match, briefing, on_settled=self._save, on_finished=self._between_waves
        )
        self._show(battle)
