"""Saves a clip as a recording and a GIF, in a process of its own so that encoding never stalls play."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from game.errors import BadInputError, RunError
from game.export.files import export
from game.recording.history import Reel, reels_from_data, reels_to_data, write_clip
from game.recording.reader import Recording
from game.storage import own_process, replacing


def _run(module: str, arguments: Sequence[str] = (), job: str = "") -> None:
    command, environment = own_process(module)
    done = subprocess.run(
        [*command, *arguments], input=job, env=environment, capture_output=True, encoding="utf-8", check=False
    )
    if done.returncode:
        raise RunError((done.stderr.strip() or "the encoder stopped").splitlines()[-1])


def save_clip(reels: Sequence[Reel], recording: Path, gif: Path) -> None:
    """Blocks until it is done: call it on a thread."""
    _run(
        __name__,
        job=json.dumps({"history": reels_to_data(reels), "recording": str(recording), "gif": str(gif)}),
    )


def save_part(recording: Path, start: float, end: float, gif: Path) -> None:
    """Likewise, for some seconds of a recording that exists."""
    _run(
        "game",
        ["replay", str(recording.resolve()), "--out", str(gif), "--from", str(start), "--to", str(end)],
    )


def _work() -> int:
    if hasattr(os, "nice"):
        os.nice(10)
    job = json.load(sys.stdin)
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
