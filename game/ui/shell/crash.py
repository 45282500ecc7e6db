"""What is left behind if the game crashes."""

import traceback

from game.errors import RunError
from game.recording.history import History, write_clip
from game.recording.writer import SUFFIX
from game.storage import replacing, write_atomically
from game.ui.services.capture import claim
from game.version import __version__


def report_crash(error: Exception, history: History) -> RunError:
    words = [f"the game crashed ({error!r}). Your saved run is whole."]
    try:
        report = claim("crash", ".txt")
        write_atomically(
            report,
            f"Spellforge {__version__}\n{''.join(traceback.format_exception(error))}".encode(
                errors="replace"
            ),
        )
        words.append(f"the details are in {report}")
        if reels := history.reels():
            path = claim("crash", SUFFIX)
            with replacing(path) as scratch, scratch.open("wb") as file:
                write_clip(reels, file)
            words.append(f"the last ten seconds are in {path}; `replay --verify` runs them again")
    except RunError as failure:
        words.append(str(failure))
    return RunError("\n".join(words))
