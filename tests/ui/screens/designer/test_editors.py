"""What the buttons of the wave and scene editors add, and when a scene can be acted or filmed."""

import pytest
from pygame import Rect

from game.content.editing.document import Document
from game.ui.screens.designer.saving import folders_to_design
from game.ui.screens.designer.scene_editor import SceneEditor
from game.ui.screens.designer.wave_editor import BotTrial, WaveEditor
from tests.ui.fit import texts
from tests.ui.parts import show


@pytest.fixture
def edit(small, mod):
    """Shows only an editor, on a new entry in an arena with one camp site."""

    def open_editor(kind, **entry):
        game, document = small(), Document(*folders_to_design([mod]))
        document.create("arenas", "a", {"width": 2400, "height": 1800, "camps": [[1800, 1200]]})
        document.create(kind.table, "one", {"arena": "a", **entry})
        editor = kind(game.services, document, "one")
        show(game, lambda ui: editor.draw(Rect(0, 0, 480, 400)))
        return game, editor

    return open_editor


def test_a_waves_new_parts_start_at_sensible_times_and_places(edit):
    game, editor = edit(WaveEditor, order=2)
    game.click("add group", "add group", "add camp", "add camp", "add flag", "add budget")
    wave, kinds = editor.model, editor.document.content.enemies
    assert [(group.time, group.count) for group in wave.hunters] == [(0, 5), (8, 5)]
    assert [part.at for part in (*wave.camps, *wave.flags)] == [None, (600, 900), (1200, 600)]
    assert kinds[wave.camps[0].kind].leash and not kinds[wave.hunters[0].kind].leash
    assert wave.budget == 800 and not game.zone("add budget").click
    game.click(game.app.ui.paint.to_pixels(editor.board.to_units((1800, 1200))), "lane hunters.0", button=3)
    assert [camp.at for camp in editor.model.camps] == [(600, 900)]
    assert [group.time for group in editor.model.hunters] == [8]


def test_the_bots_summary_gives_the_share_won_and_the_mean_health_lost(monkeypatch):
    monkeypatch.setattr(BotTrial, "_run", lambda trial, wave_id: None)
    trial = BotTrial(None, "", None)
    assert trial.summary() == "The bots are starting…"
    trial.results += [(True, 10), (True, 20), (True, 30), (False, 100)]
    assert trial.summary() == "Bots won 3 of 4: 75% (22% to 99%), and lost 40 health."


def test_a_caption_is_added_at_the_shown_tick_and_its_marker_returns_there(edit):
    game, editor = edit(SceneEditor, ticks=120)
    assert not game.zone("Act").click and game.zone("Film").click
    game.click("add caption", "scrub", "add caption")
    assert [caption.tick for caption in editor.model.captions] == [1, pytest.approx(60, abs=1)]
    assert game.place("caption 1")[0] == pytest.approx(game.place("scrub")[0], abs=2)
    game.click("caption 0")
    assert (editor.part, editor.player.target_tick) == (("captions", 0), 1)
    game.click("caption 0", button=3)
    assert len(editor.model.captions) == 1 and editor.part == ()


def test_the_next_player_with_no_part_is_offered_and_a_take_ends_with_the_scene(edit):
    players, script = [{"at": [900, 900]}, {"at": [1200, 900]}], [{"tick": 1, "player": 0, "cast": [0, 0]}]
    game, editor = edit(SceneEditor, ticks=8, players=players, script=script)
    assert "Act player 2" in texts(game)
    game.click("Act")
    game.ticks(12)
    assert game.top.area.live.snapshot.tick == 0
    game.hold("d")
    game.ticks(12)
    game.press("escape")
    assert game.ids()[1:] == ["Keep", "Again", "Discard"]
    game.click("Keep")
    assert {step.player for step in editor.model.script} == {0, 1}
