"""The local player's saved files: the settings, the results and the run in progress."""

from collections.abc import Callable

from game.campaign.state import Achievements, RunState
from game.content.saved import BackgroundWriter, SaveSlot, SharedFile
from game.storage import user_folder
from game.ui.services.settings import Settings


class Profile:
    """Reads the three files once, and writes each change in the background."""

    def __init__(self, writer: BackgroundWriter, apply_settings: Callable[[Settings], None]) -> None:
        """`apply_settings` is called now, and again after every change."""
        self.writer = writer
        self._settings_file = SharedFile(user_folder("settings.json"), Settings, writer)
        self.settings = self._settings_file.value
        self._apply_settings = apply_settings
        apply_settings(self.settings)  # First, so that errors in the next two files are translated.
        self.saved_run = SaveSlot(user_folder("run.json"), RunState, writer)
        self._records_file = SharedFile(user_folder("records.json"), Achievements, writer)
        self.records = self._records_file.value

    def change_settings(self, **changes: object) -> None:
        def edit(settings: Settings) -> None:
            for name, value in changes.items():
                setattr(settings, name, value)

        self._settings_file.change(edit)
        self._apply_settings(self.settings)

    def add_result(self, state: RunState, seat: int, harder: int = 0) -> bool:
        """Adds a finished run to the results. Returns True if it is the best run so far."""
        finished = state.model_copy(deep=True)
        return self._records_file.change(lambda records: records.add(finished, seat, harder))

    def add_progress(self, state: RunState, seat: int) -> bool:
        """Notes how far a run has come. Returns True if that is a record for its start and difficulty."""
        so_far = state.model_copy(deep=True)
        return self._records_file.change(lambda records: records.add_progress(so_far, seat))

    def pass_lesson(self, name: str) -> None:
        self._records_file.change(lambda records: records.pass_lesson(name))
