import pytest

from game.content.catalog import load_content
from game.ui.screens.designer.screen import Designer
from tests.driver import Driver


@pytest.fixture
def mod(tmp_path):
    (tmp_path / "mod").mkdir()
    return tmp_path / "mod"


@pytest.fixture
def game(mod):
    """The designer, open on an empty folder."""
    driver = Driver(load_content(), data=mod)
    driver.open(Designer)
    yield driver
    driver.app.finish()
