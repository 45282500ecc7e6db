"""What is kept for the person at this machine: settings, results and the run in progress."""

from collections.abc import Callable

from game.campaign.state import Achievements, RunState
from game.content.saved import BackgroundWriter, SavedFile
from game.storage import user_folder
from game.ui.settings import Settings


class Profile:
    """Reads the three files once, and writes each change in the background."""

    def __init__(self, writer: BackgroundWriter, apply_settings: Callable[[Settings], None]) -> None:
        """`apply_settings` is called now, and again after every change."""
        self._settings_file = SavedFile(user_folder("settings.json"), Settings, writer)
        self.saved_run = SavedFile(user_folder("run.json"), RunState, writer)
        self._records_file = SavedFile(user_folder("records.json"), Achievements, writer)
        self.settings = self._settings_file.value or Settings()
        self.records = self._records_file.value or Achievements()
        self._apply_settings = apply_settings
        apply_settings(self.settings)

    def change_settings(self, **changes: object) -> None:
        self.settings = self.settings.model_copy(update=changes)
        self._apply_settings(self.settings)
        self._settings_file.write(self.settings)

    def save_records(self) -> None:
        self._records_file.write(self.records)
