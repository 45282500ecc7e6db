import json

from game.cli import main
from game.recording.reader import Recording
from tests.scenes import CONTENT, save_json


def test_a_bots_recording_holds_every_wave_verifies_and_changes_nothing(tmp_path, capsys, frozen_base):
    brief = {
        "arena": "court",
        "objectives": [{"kind": "survive", "time": 0.5}],
        "camps": [{"kind": "guardian"}],
    }
    waves = dict.fromkeys(CONTENT.waves) | {"one": brief | {"order": 1}, "two": brief | {"order": 2}}
    folder, file = save_json(tmp_path / "mod" / "waves.json", waves).parent, tmp_path / "run.sfrec"
    words = [
        "simulate",
        "--bot",
        "skilled",
        "--json",
        "--data",
        str(folder),
        "--set",
        "rules.battle.prepare=0",
    ]
    assert main(words) == 0
    plain = json.loads(capsys.readouterr().out)
    assert main([*words, "--record", str(file)]) == 0 and json.loads(capsys.readouterr().out) == plain
    assert plain["wave"] == 2 and Recording(file).count == plain["ticks"]
    assert main(["replay", str(file), "--verify"]) == 0
