import pytest

from tests.driver import Driver
from tests.scenes import CONTENT


@pytest.fixture
def small():
    """Makes drivers with the smallest stage, which is the quickest to draw, and closes them afterwards."""
    made = []

    def make(content=CONTENT, data=None):
        made.append(Driver(content, data, size=(800, 450)))
        return made[-1]

    yield make
    for game in made:
        game.app.finish()


@pytest.fixture
def calls(monkeypatch):
    """`calls(owner, name)` returns a list that gets the positional arguments of each later call."""

    def watch(owner, name):
        real, seen = getattr(owner, name), []

        def record(*arguments, **more):
            seen.append(arguments[1:] if isinstance(owner, type) else arguments)
            return real(*arguments, **more)

        monkeypatch.setattr(owner, name, record)
        return seen

    return watch
