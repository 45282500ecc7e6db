"""Saves a clip, or exports a recording, in a process of its own so that encoding never stalls play."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from game.errors import BadInputError, RunError
from game.export.files import export
from game.i18n import set_language
from game.recording.history import Reel, reels_from_data, reels_to_data, write_clip
from game.recording.reader import Recording
from game.sim.core.maths import TICK_RATE
from game.storage import own_process, replacing


def _run(module: str, arguments: Sequence[str] = (), job: str = "") -> None:
    command, environment = own_process(module)
    done = subprocess.run(
        [*command, *arguments], input=job, env=environment, capture_output=True, encoding="utf-8", check=False
    )
    if done.returncode:
        raise RunError(
            (done.stderr.strip() or "the encoder stopped").splitlines()[-1].removeprefix("spellforge: ")
        )


def save_clip(reels: Sequence[Reel], recording: Path, gif: Path, language: str) -> None:
    """Blocks until it is done: call it on a thread."""
    job = {
        "history": reels_to_data(reels),
        "recording": str(recording),
        "gif": str(gif),
        "language": language,
    }
    _run(__name__, job=json.dumps(job))


def save_export(recording: Path, span: range | None, out: Path, language: str) -> None:
    """Likewise, for a recording that exists: those frames of it, or all."""
    part = [f"--from={span.start / TICK_RATE}", f"--to={span.stop / TICK_RATE}"] if span else []
    _run("game", ["replay", str(recording.resolve()), f"--out={out}", f"--language={language}", *part])


def _work() -> int:
    if hasattr(os, "nice"):
        os.nice(10)
    job = json.load(sys.stdin)
    set_language(job["language"])
    try:
        with replacing(Path(job["recording"])) as scratch, scratch.open("wb") as file:
            write_clip(reels_from_data(job["history"]), file)
        recording = Recording(Path(job["recording"]))
        export(recording, range(recording.count), Path(job["gif"]))
    except (BadInputError, RunError) as error:
        print(f"\n{error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(_work())
