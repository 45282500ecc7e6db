from game.net.server.recorder import RoomRecorder
from tests.scenes import perform


def record(recorder, waves):
    for _ in range(waves):
        world = perform().world
        recorder.before_wave(world)
        world.step([])
        recorder.after_tick(world, [])


def test_each_run_has_one_recording_named_after_its_room(tmp_path):
    recorder = RoomRecorder(tmp_path / "runs", 2)
    for _run in range(2):
        record(recorder, waves=2)
        recorder.end()
    recorder.finish()
    assert [path.name[:7] for path in (tmp_path / "runs").iterdir()] == ["room-3-"] * 2


def test_a_folder_that_cannot_be_written_is_reported_and_the_game_goes_on(tmp_path, capsys):
    (tmp_path / "file").touch()
    record(RoomRecorder(tmp_path / "file" / "runs", 0), waves=1)
    assert capsys.readouterr().err.startswith("spellforge: ")
