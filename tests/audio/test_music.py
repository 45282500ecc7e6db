"""Which piece plays, how it changes, and a mod's own music."""

import json
import shutil
import struct
from dataclasses import replace

import numpy as np
import pygame
import pytest

from game.audio.danger import danger_of
from game.audio.files import check_music
from game.audio.sound import Sound
from game.campaign.run import Run
from game.cli import main
from game.content.media import Media
from game.match.wave import WaveMatch
from game.storage import shipped
from game.ui.screens.menus.settings import SettingsScreen
from game.ui.screens.play.battle import BattleScreen
from game.ui.screens.run.shop import ShopScreen
from game.ui.shell.soundtrack import piece_for
from game.view import Camera
from tests.audio.test_sound import shot_with
from tests.driver import Driver
from tests.scenes import CONTENT, TESTS

BOSS = shipped("assets", "music", "boss.ogg").read_bytes()


def run(sound, seconds, piece, snapshot=None):
    """Returns the stream's volume after each tenth of a second."""
    volumes = []
    for _ in range(round(10 * seconds)):
        if snapshot:
            sound.hear(snapshot, 0, Camera(0, 0))
        sound.update(0.1, piece)
        volumes.append(pygame.mixer.music.get_volume())
    return volumes


def layers():
    return [pygame.mixer.Channel(number).get_sound().get_volume() for number in (0, 1)]


def hunted_by(count):
    snapshot = shot_with("fire")[0]
    enemies = np.repeat(snapshot.enemies, count)
    enemies["target"] = 0
    return replace(snapshot, enemies=enemies)


def lasting(seconds):
    """The boss's piece, with another length written in its last page."""
    at = BOSS.rindex(b"OggS") + 6
    return BOSS[:at] + struct.pack("<q", seconds * 44_100) + BOSS[at + 8 :]


def mod_with(folder, name, data):
    (folder / "Music").mkdir(exist_ok=True)
    (folder / "Music" / name).write_bytes(data)
    return folder


def test_one_piece_fades_out_before_the_next_fades_in():
    sound = Sound()
    full = run(sound, 2, "title")[-1]
    volumes = run(sound, 2, "shop")
    assert sound.music.piece == "shop" and pygame.mixer.music.get_busy()
    assert min(volumes) == 0 and volumes[-1] == full > 0.2
    assert np.abs(np.diff([full, *volumes])).max() < full / 4
    run(sound, 1, "")
    assert not pygame.mixer.music.get_busy()


def test_layers_join_as_the_danger_rises_and_leave_in_a_pause():
    sound = Sound()
    full = run(sound, 2, "fight", hunted_by(0))[-1]
    assert layers() == [0, 0]
    run(sound, 3, "fight", hunted_by(5))
    assert layers() == [full, 0]
    run(sound, 3, "fight", hunted_by(20))
    assert layers() == [full, full]
    run(sound, 20, "fight")
    assert layers() == [0, 0] and sound.music.piece == "fight"


def test_wounds_are_a_danger_and_a_sleeping_enemy_is_none():
    calm = shot_with("fire")[0]
    players = calm.players.copy()
    players["hp"] /= 4
    assert danger_of(calm, 0) == 0 and danger_of(replace(calm, players=players), 0) > 0.4


def test_a_boss_has_its_own_piece_and_an_interception_ducks_it():
    sound, snapshot = Sound(), hunted_by(1)
    looks = tuple(look._replace(boss=True) for look in snapshot.scenery.looks)
    boss = replace(snapshot, scenery=snapshot.scenery._replace(looks=looks))
    full = run(sound, 2, "fight", boss)[-1]
    assert sound.music.piece == "boss" and layers()[0] == full
    sound.play("intercept")
    volumes = run(sound, 3, "fight", boss)
    assert volumes[1] < full / 3 and volumes[-1] == full


def test_a_menu_keeps_the_piece_of_the_screen_below(game):
    run_, screens = Run.begin(CONTENT, 1), game.app.screens
    pieces = [piece_for(screens)]
    screens.open(ShopScreen(game.services, run_, 0, lambda: None))
    pieces.append(piece_for(screens))
    screens.open(BattleScreen(game.services, WaveMatch(run_, 0), run_.briefing(0)))
    game.open(SettingsScreen)
    for _ in range(5):
        game.app.frame(0)
    assert [*pieces, game.app.sound.music.piece] == ["title", "shop", "fight"]


@pytest.mark.parametrize("volume", [0, 0.25])
def test_the_one_volume_of_older_settings_holds_for_the_music_too(home, volume):
    stored = json.loads((TESTS / "stored" / "2" / "home" / "settings.json").read_bytes())
    home.mkdir()
    (home / "settings.json").write_text(json.dumps(stored | {"volume": volume}))
    app = Driver().app
    assert run(app.sound, 2, "title")[-1] == pytest.approx(0.22 * volume, abs=0.01)
    assert pygame.mixer.music.get_busy() == bool(volume)
    app.profile.change_settings(volume=1)
    app.finish()
    assert Driver().services.settings.music_volume == volume


def test_a_mods_piece_is_streamed_without_the_games_layers_and_may_be_deleted(tmp_path):
    sound = Sound()
    run(sound, 2, "fight")
    sound.use(Media.of([mod_with(tmp_path, "Fight.OGG", BOSS)]))
    calm = run(sound, 2, "fight")[-1]
    shutil.rmtree(tmp_path / "Music")
    assert pygame.mixer.music.get_busy() and not pygame.mixer.Channel(0).get_busy()
    assert run(sound, 3, "fight", hunted_by(20))[-1] > 1.3 * calm
    sound.close()


def test_a_piece_in_opus_passes_the_check_and_is_played(tmp_path):
    mod = mod_with(tmp_path, "fight.ogg", (TESTS / "audio" / "opus-tone.ogg").read_bytes())
    assert check_music(mod / "Music" / "fight.ogg") == pytest.approx(2, abs=0.02)
    (sound := Sound()).use(Media.of([mod]))
    run(sound, 1, "fight")
    assert pygame.mixer.music.get_busy() and not pygame.mixer.Channel(0).get_busy()  # So no shipped layer.
    sound.close()


def test_ten_minutes_and_20_megabytes_are_allowed(tmp_path):
    assert check_music(mod_with(tmp_path, "title.ogg", lasting(600)) / "Music" / "title.ogg") == 600
    media = Media.of([mod_with(tmp_path, "title.ogg", bytes(20 * 2**20))])
    assert ("music", "title") in media.files and not media.faults


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"ID3 an MP3", "is damaged, or is not the OGG"),
        (b"OggS", "is cut off"),
        (BOSS[:100_000], "is cut off"),
        (BOSS[:-9], "is cut off"),
        (BOSS[:100_000] + bytes(70_000) + BOSS[170_000:], "is damaged near byte 10"),
        (BOSS.replace(b"\x01vorbis", b"\x80theora"), "should hold Vorbis or Opus"),
        (BOSS.replace(b"\x05vorbis", b"\x05broken"), "cannot be played"),
        (lasting(901), "lasts 901.0 s, but should last from 1 to 900 s"),
    ],
    ids=range(8),
)
def test_a_bad_piece_is_named_and_the_games_own_plays(tmp_path, capsys, frozen_base, data, cause):
    assert main(["check", str(mod_with(tmp_path, "fight.ogg", data))]) == 2
    assert f"fight.ogg: {cause}" in capsys.readouterr().err
    (sound := Sound()).use(Media.of([tmp_path]))
    run(sound, 1, "fight")
    assert pygame.mixer.music.get_busy() and pygame.mixer.Channel(0).get_busy()


def test_a_piece_with_an_unknown_name_gets_the_list_of_names(tmp_path):
    (warning,) = Media.of([mod_with(tmp_path, "battle.ogg", BOSS)]).warnings
    assert warning.cause.endswith("boss, fight, shop, title")
