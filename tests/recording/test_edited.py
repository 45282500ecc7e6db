"""Recordings whose checksums are right and whose values are not."""

import json
import os
import random
import zlib
from functools import cache

import numpy as np
import pygame
import pytest

from game.cli import main
from game.errors import BadInputError, RunError
from game.export.film import FilmPlayer
from game.recording import container
from game.recording.reader import Recording
from game.recording.verify import verify
from game.render.raster.pixels import new_surface
from game.ui.screens.replays.replay import Replay
from game.view import LAYERS, Circle, Heat, Notes
from tests.edits import edit_somewhere
from tests.scenes import TESTS

STORED = sorted((TESTS / "stored").glob("*/*.sfrec"))
PARTY = TESTS / "stored" / "2" / "party.sfrec"
WHOLE_NUMBERS = (
    0,
    1,
    -1,
    -3,
    2,
    63,
    64,
    999,
    10**5,
    -(10**5),
    2**31,
    2**32,
    7 * 10**10,
    2**58,
    -(2**58),
    2**62,
)
NOTES = Notes(
    "Title", "Caption", (((1, 2, 3), "one"),), (Circle(900, 900, 50, (1, 2, 3), "it", True),),
    Heat(800, 800, 5, 4, bytes((0, 1, 128, 255))), scale_bar=True, hud=True,
)  # fmt: skip


@cache
def _bodies(path, kind):
    data, chunks = path.read_bytes(), [chunk for chunk in Recording(path).chunks if chunk.kind == kind]
    return [zlib.decompress(data[c.offset : c.offset + c.packed_size]) for c in chunks]


class Forgery:
    """A recording's first world and one of its tracks, taken apart down to the numbers."""

    def __init__(self, path, number):
        self.start, body = (
            json.loads(_bodies(path, container.START)[0]),
            _bodies(path, container.TRACK)[number],
        )
        offset = 4 + int.from_bytes(body[:4], "little")
        self.facts, self.columns = json.loads(body[4:offset]), {}
        self.frames = len(self.facts["ticks"])
        for table, layout in self.facts["tables"].items():
            for column in layout["columns"]:
                (name, _, width), rows = column, layout["rows"]
                planes = np.zeros((rows, 8), np.uint8)
                planes[:, :width] = np.frombuffer(body, np.uint8, rows * width, offset).reshape(width, rows).T
                offset += rows * width
                folded = planes.view("<u8").ravel().astype(np.int64)
                self.columns[table, name] = np.cumsum((folded >> 1) ^ -(folded & 1))
                column[2] = 8

    def save(self, path):
        text = json.dumps(self.facts).encode()
        body = len(text).to_bytes(4, "little") + text
        for values in self.columns.values():
            deltas = np.diff(values, prepend=0)
            body += ((deltas << 1) ^ (deltas >> 63)).view(np.uint8).reshape(-1, 8).T.tobytes()
        path.write_bytes(
            container.preamble()
            + container.pack(container.START, json.dumps(self.start).encode())
            + container.pack(container.TRACK, body, self.frames)
        )
        return path


def _edit(forgery, chance):
    forgery.facts["styles"][0]["notes"] = NOTES.to_data()
    forgery.facts["cameras"] = [
        [*forgery.facts["cameras"][0][:2], chance.choice((1, 1280, 1280, 1e8))]
    ] * forgery.frames
    if chance.random() < 0.4:
        edit_somewhere(chance.choice((forgery.facts, forgery.facts["styles"], forgery.start)), chance)
    else:
        for _ in range(chance.randint(1, 3)):
            values = chance.choice([values for values in forgery.columns.values() if len(values)])
            values[chance.choice((slice(None), chance.randrange(len(values))))] = chance.choice(WHOLE_NUMBERS)


@pytest.mark.parametrize("path", STORED, ids=lambda path: path.name)
def test_an_edited_recording_is_refused_or_is_drawn_and_verified_without_a_crash(path, tmp_path):
    surface, refused, count = new_surface((480, 270)), 0, 1000 if os.environ.get("SPELLFORGE_SOAK") else 16
    for seed in range(count):
        chance = random.Random(f"{path.name} {seed}")
        forgery = Forgery(path, chance.choice((0, 0, -1)))
        _edit(forgery, chance)
        try:
            recording = Recording(forgery.save(tmp_path / "x.sfrec"))
            projector = FilmPlayer(recording, 0)
            for index in range(0, recording.count, 19):
                projector.advance_to(index)
                projector.draw(surface, 0.5, frozenset(LAYERS))
            verify(recording)
        except BadInputError:
            refused += 1
        except RunError as error:
            assert "differs" in str(error), seed
    assert 0 < refused < count


def _set(table, column, value):
    return lambda forgery: forgery.columns[table, column].fill(value)


@pytest.mark.parametrize(
    ("spoil", "place"),
    [
        (lambda it: it.facts["tables"]["bullets"].update(rows=10**10), "tables.bullets.rows"),
        (
            lambda it: it.facts["tables"]["enemies"]["columns"][6].__setitem__(1, np.nan),
            "enemies.columns.6.1",
        ),
        (lambda it: it.facts["stage"][3][0].__setitem__(2, "x" * 81), "stage.3.0.2"),
        (lambda it: it.facts["stage"].__setitem__(3, []), "enemies.kind"),
        (lambda it: it.facts["cameras"].pop(), "cameras"),
        (lambda it: it.facts["styles"][0]["notes"].update(heat=[0, 0, 9, 4, "00"]), "whole rows"),
        (lambda it: it.start["world"].update(tick=-1), "world.tick"),
        (_set("players", "id", 1), "players.id"),
        (_set("enemies", "id", 5), "enemies.id"),
        (_set("enemies", "x", 2**60), "enemies.x"),
        (_set("events", "type", 2**32), "events.type"),
        (_set("events", "frame", 60), "events.frame"),
    ],
)
def test_a_wrong_value_gets_exit_2_and_its_place_from_every_command(tmp_path, capsys, spoil, place):
    forgery = Forgery(PARTY, 0)
    spoil(forgery)
    path = str(forgery.save(tmp_path / "x.sfrec"))
    for words in (["--verify"], ["--out", str(tmp_path / "x.png")]):
        assert main(["replay", path, *words]) == 2
        said = capsys.readouterr().err
        assert "is damaged" in said and place in said


def test_a_wrong_value_that_the_window_meets_in_mid_play_is_a_refusal_and_not_a_crash(game, tmp_path):
    forgery = Forgery(PARTY, 0)
    sound = forgery.save(tmp_path / "x.sfrec").read_bytes()
    forgery.columns["enemies", "kind"].fill(999)
    spoilt = forgery.save(tmp_path / "x.sfrec").read_bytes()
    (tmp_path / "x.sfrec").write_bytes(sound + spoilt[spoilt.index(container.TRACK) :])
    game.open(Replay, Recording(tmp_path / "x.sfrec"))
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_END, scancode=pygame.KSCAN_END, mod=0))
    with pytest.raises(BadInputError, match=r"damaged: enemies\.kind"):
        game.app.run()
