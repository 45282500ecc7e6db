"""Which piece of music each screen asks for."""

from game.ui.kit.screen import Screen, ScreenStack
from game.ui.screens.designer.screen import Designer
from game.ui.screens.lab.screen import Lab
from game.ui.screens.online.watch import WatchScreen
from game.ui.screens.replays.replay import Replay
from game.ui.screens.run.results import Results
from game.ui.screens.run.shop import ShopScreen

# The lab and the designer are for long work, so they are silent.
_PIECES: dict[type[Screen], str] = {
    ShopScreen: "shop", Results: "title", Replay: "fight", WatchScreen: "fight", Lab: "", Designer: "",
}  # fmt: skip


def piece_for(screens: ScreenStack) -> str:
    """The highest screen that has a piece decides, so a menu keeps the music of the screen below it."""
    for screen in reversed(list(screens)):
        if screen.is_a_fight:
            return "fight"
        for kind in type(screen).__mro__:
            if kind in _PIECES:
                return _PIECES[kind]
    return "title"
