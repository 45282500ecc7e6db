"""Opens the game on data that never changes: `tests/frozen/`, with this folder's `data/` laid over it."""

from pathlib import Path

from game.content.catalog import Loader
from tests.driver import SIZE, Driver, window
from tests.pictures.compare import assert_looks_like
from tests.scenes import FROZEN

DATA = Path(__file__).parent / "data"
SMALL, LARGE = (800, 450), (1920, 1080)


def _load():
    loader = Loader()
    loader.add_folder(FROZEN)
    loader.add_folder(DATA)
    return loader.finish()


CONTENT = _load()


class Tour(Driver):
    def __init__(self, size=SIZE, content=CONTENT, **options):
        window().resize(size)  # The pointer starts in the middle, so the last test's size must not remain.
        super().__init__(content, size=size, **options)
        self.app.surface.fill("black")  # A dialog would show the last test's frame behind it.

    def shows(self, name):
        """Compares the latest frame with a reference picture."""
        __tracebackhide__ = True
        if self.app.screens.guard.strength:  # A screen that opened by itself is dark for a moment.
            self.app.screens.guard.screen_changed()
            self.app.frame(0)
        assert_looks_like(name, self.app.surface)

    def wait(self, updates, seconds=1 / 60):
        """Updates the top screen many times and draws it once, because drawing takes most of the time."""
        for _ in range(updates):
            self.top.update(seconds)
        self.app.frame(0)
