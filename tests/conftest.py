# ruff: noqa: E402
import compileall
import gc
import os
import sys
from itertools import count
from pathlib import Path

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
gc.disable()  # The imports create a million objects that stay alive, so collecting would waste time.
sys.dont_write_bytecode = False  # Lets pytest keep the test files whose assertions it has rewritten.

# Tests start many processes, and these settings make each start quicker.
_TESTS = Path(__file__).parent
os.environ["OPENBLAS_NUM_THREADS"] = "1"
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, (str(_TESTS / "startup"), os.getenv("PYTHONPATH"))))
# Measuring takes seconds for each version of the data, so bots shop by one stored result in all of them.
os.environ["SPELLFORGE_WORTH"] = str(_TESTS / "bots" / "worth.json")
compileall.compile_dir(_TESTS.parent / "game", quiet=2)  # This works even with PYTHONDONTWRITEBYTECODE.

import pytest
from hypothesis import HealthCheck, settings

from game import i18n
from game.campaign.setup import SEEDS
from game.content.media import Media
from game.gfx import art
from game.jit import decorators
from tests.driver import Driver
from tests.scenes import FROZEN

decorators.TRUST_TYPES = False
os.fsync = lambda descriptor: None  # No test cuts the power, and nearly every test saves a file.

settings.register_profile(
    "quick",
    max_examples=20,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("long", settings.get_profile("quick"), max_examples=1500)
settings.load_profile("long" if os.environ.get("SPELLFORGE_SOAK") else "quick")


@pytest.fixture(autouse=True)
def types_checked_again():
    """An earlier test may have trusted the types of the kernels' arguments."""
    decorators.check_next_calls()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees or touches the real user's folder."""
    monkeypatch.setenv("SPELLFORGE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def english(monkeypatch):
    """Every test starts in English and with the game's own art, whatever the machine and the test before."""
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("LANG", "en_US.UTF-8")
    yield
    i18n.set_language("en")
    art.use(Media())
    art.use_danger_colour("red")


@pytest.fixture(autouse=True)
def seeded():
    """A run that is given no seed has the same one each time."""
    SEEDS.seed(0)


@pytest.fixture(autouse=True)
def steady_clock(monkeypatch):
    """Each step of a slow job seems to take 3 ms, so a frame always does the same work."""
    monkeypatch.setattr("game.ui.kit.frame_budget.clock", count(0, 0.003).__next__)


@pytest.fixture
def frozen_base(monkeypatch):
    """Folders are laid over the frozen data, so that a key added to `data/` is not one that they drop."""
    monkeypatch.setattr("game.content.folders.shipped", lambda name: FROZEN)


@pytest.fixture
def game():
    driver = Driver()
    yield driver
    driver.app.finish()


def pytest_collection_finish():
    gc.freeze()
    gc.set_threshold(20_000)
    gc.enable()


def pytest_xdist_setupnodes():
    """Fills a cold kernel cache once, before the workers start, so that they do not each compile it all."""
    from game.warmup.compilers import Compilers

    Compilers().wait()
    pytest_collection_finish()  # This process collects no tests, so pytest never calls that here.
