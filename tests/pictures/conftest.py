import pytest

from tests.pictures.lettering import SteadyFont, forget_drawn_text
from tests.pictures.tour import DATA, Tour


@pytest.fixture(autouse=True, scope="module")
def steady_lettering():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("game.gfx.fonts._font", SteadyFont)
        forget_drawn_text()
        yield
    forget_drawn_text()


@pytest.fixture
def tour(frozen_base, monkeypatch, tmp_path):
    """Starts a `Tour`. It runs in an empty folder, so a screen can be given a short, relative path."""
    monkeypatch.setattr("game.scenario.shipped.shipped", lambda _data, *parts: DATA.joinpath(*parts))
    monkeypatch.chdir(tmp_path)
    started = []

    def start(**options):
        started.append(Tour(**options))
        return started[-1]

    yield start
    for game in started:
        game.app.finish()
