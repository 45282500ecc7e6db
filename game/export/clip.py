"""Saves a clip, exports a recording or films a scene, in a process of its own so that play never stalls.

Each function blocks until the export is done, so call it on a thread.
"""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from game.content.catalog import Content
from game.content.media import Media
from game.content.schema.scenario import Scenario
from game.errors import BadInputError, RunError
from game.export.files import export
from game.export.film import Film
from game.gfx import art
from game.i18n import language, set_language
from game.recording.history import Segment, segments_from_data, segments_to_data, write_clip
from game.recording.reader import Recording
from game.recording.scene_film import scenario_film
from game.storage import replacing, subprocess_command


def _run(out: Path, **job: Any) -> None:
    command, environment = subprocess_command(__name__)
    job |= {"out": str(out), "language": language(), "media": list(map(str, art.in_use().folders))}
    done = subprocess.run(
        command, input=json.dumps(job), env=environment, capture_output=True, encoding="utf-8", check=False
    )
    if done.returncode:
        raise RunError((done.stderr.strip() or "the encoder stopped").splitlines()[-1])


def save_clip(segments: Sequence[Segment], recording: Path, gif: Path) -> None:
    _run(gif, history=segments_to_data(segments), recording=str(recording))


def save_export(recording: Path, span: range | None, out: Path) -> None:
    """Exports the frames in `span` of a recording, or all frames if `span` is None."""
    _run(out, recording=str(recording), span=span and (span.start, span.stop))


def save_film(scenario: Scenario, content: Content, out: Path) -> None:
    _run(out, scenario=scenario.model_dump(mode="json", warnings=False), content=content.to_data())


def _film_of(job: dict[str, Any]) -> Film:
    if "scenario" in job:
        return scenario_film(Scenario.model_validate(job["scenario"]), Content.from_data(job["content"]))
    if "history" in job:
        with replacing(Path(job["recording"])) as scratch, scratch.open("wb") as file:
            write_clip(segments_from_data(job["history"]), file)
    return Recording(Path(job["recording"]))


def _work() -> int:
    if hasattr(os, "nice"):
        os.nice(10)
    job = json.load(sys.stdin)
    set_language(job["language"])
    art.use(Media.of(map(Path, job["media"])))
    try:
        film = _film_of(job)
        export(film, range(film.count)[slice(*job.get("span") or (None,))], Path(job["out"]))
    except (BadInputError, RunError) as error:
        print(f"\n{error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(_work())
