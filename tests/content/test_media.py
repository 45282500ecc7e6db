"""A mod's own pictures, sounds and lessons."""

import os
import shutil
import struct
import sys
import wave
import zlib

import pygame
import pytest
from PIL import Image

from game.audio.files import open_mixer, read_sound
from game.cli import main
from game.content.catalog import load_content
from game.gfx import art, figures, sprites
from game.ui.screens.designer.screen import Designer
from game.ui.screens.play.lesson_list import LessonList
from game.ui.screens.sandbox.sandbox import Sandbox
from tests.driver import Driver
from tests.scenes import TESTS, save_json
from tests.ui.fit import assert_fits
from tests.ui.screens.designer.steps import reloaded

EXAMPLE = TESTS.parent / "docs" / "example-mod"
RED, GREEN = (255, 0, 0, 255), (0, 255, 0, 255)
SVG = '<svg width="8" height="8"><path d="M0 0H8V8H0" fill="red"/></svg>'


@pytest.fixture
def mod(tmp_path):
    save_json(tmp_path / "mod" / "enemies.json", {"blob": {"sprite": "Blob"}})
    (tmp_path / "mod" / "Sprites").mkdir()
    return tmp_path / "mod"


def png(path, colour=RED, size=(8, 8)):
    Image.new("RGBA", size, colour).save(path, "PNG")


def wav(path, seconds):
    path.parent.mkdir(exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 1, 8000, 0, "NONE", ""))
        file.writeframes(b"\x90" * int(8000 * seconds))


def middle_of_guardian():
    image, left, top = figures.creature("guardian", 58, 0, figures.Pose(), figures.PLAIN)
    return image.get_at((-left, -top))


def drawn(name="blob"):
    return pygame.image.tobytes(sprites.picture(name, 16), "RGBA")


def vast_png(path):
    png(path)
    data = bytearray(path.read_bytes())
    data[16:24] = struct.pack(">II", 60_000, 60_000)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    path.write_bytes(data)


def linked(path):
    if os.name == "nt":
        pytest.skip("making a link needs a privilege on Windows, and Wine makes none")
    png(outside := path.parents[2] / "outside.png")
    path.symlink_to(outside)


@pytest.mark.parametrize("bom", ["", "\ufeff"])
def test_an_svg_is_found_in_any_letter_case_with_or_without_a_bom(mod, bom):
    (mod / "Sprites" / "BLOB.SVG").write_text(f'{bom}<?xml version="1.0"?>\r\n{SVG}', encoding="utf-8")
    art.use(load_content(mod).media)
    assert sprites.picture("blob", 16).get_at((8, 8)) == RED and main(["check", str(mod)]) == 0


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("blub.png", png, 'no "blob" in sprites/, so a stand-in is drawn; did you mean "blub"'),
        ("blob.png", lambda path: path.write_bytes(b"\x89PNG\r\n\x1a\n junk"), "blob.png: is damaged"),
        ("blob.png", lambda path: Image.new("RGB", (8, 8)).save(path, "JPEG"), "is not the PNG"),
        ("blob.svg", lambda path: path.write_text("not a picture"), "blob.svg: is damaged"),
        (
            "blob.svg",
            lambda path: path.write_text(SVG + " " * 2**19),
            "blob.svg: is larger than the limit of 512 kB",
        ),
        ("blob.png", lambda path: png(path, size=(5000, 1)), "limit of 4,096 px a side"),
        ("blob.png", vast_png, "limit of 4,096 px a side"),
        ("blob.png", linked, "blob.png: is a link to a file outside its folder"),
    ],
)
def test_check_names_a_bad_picture_and_the_game_draws_a_stand_in(mod, capsys, name, make, cause):
    make(mod / "Sprites" / name)
    assert main(["check", str(mod)]) == 2 and cause in capsys.readouterr().err
    art.use(load_content(mod).media)
    assert drawn() == drawn("stand_in") != drawn("hunter")


@pytest.mark.parametrize("name", ["../outside", "../../icons/gem", "/tmp/outside", "a\0b"])
def test_a_name_never_reaches_outside_its_folder(mod, name):
    png(mod / "outside.png")
    save_json(mod / "enemies.json", {"blob": {"sprite": name}})
    content = load_content(mod)
    art.use(content.media)
    assert drawn(content.enemies["blob"].sprite) == drawn("stand_in") and "stand-in" in str(
        content.warnings[0]
    )


def test_a_recording_plays_with_stand_ins_without_its_mod_and_with_the_art_beside_it(mod, tmp_path):
    png(mod / "Sprites" / "blob.png", GREEN)
    scene = save_json(tmp_path / "scene.json", {"ticks": 2, "enemies": [{"kind": "blob", "at": [500, 500]}]})
    assert (
        main(["simulate", str(scene), "--data", str(mod), "--record", str(film := tmp_path / "a.sfrec")]) == 0
    )
    for data, is_green in (([], False), (["--data", str(mod)], True)):
        assert main(["replay", str(film), "--out", str(tmp_path / "a.png"), *data]) == 0
        with Image.open(tmp_path / "a.png") as image:
            assert (image.getpixel((640, 360)) == GREEN[:3]) == is_green


def test_pictures_and_sounds_reload_while_the_game_runs(mod):
    png(mod / "Sprites" / "guardian.png")
    game = Driver(load_content(mod), data=mod)
    game.open(Sandbox)
    assert middle_of_guardian() == RED
    png(mod / "Sprites" / "guardian.png", GREEN, (9, 9))
    wav(mod / "sounds" / "Hit.WAV", 3)
    reloaded(game)
    assert middle_of_guardian() == GREEN
    assert game.app.sound.effects.clip("hit").seconds == pytest.approx(3, abs=0.1)
    assert game.app.sound.effects.clip("hit_fire").seconds == pytest.approx(3, abs=0.1)


def test_a_bad_sound_is_named_and_the_games_own_is_played(mod, capsys):
    png(mod / "Sprites" / "blob.png")
    wav(mod / "sounds" / "hit.wav", 30)
    (mod / "sounds" / "kill.ogg").write_bytes(b"OggS junk")
    assert main(["check", str(mod)]) == 2
    said = capsys.readouterr().err
    assert "hit.wav: should last" in said and "kill.ogg: cannot be played: " in said
    assert Driver(load_content(mod)).app.sound.effects.clip("hit").seconds < 2


def test_a_sound_that_sdl_does_not_support_gets_sdls_cause_and_is_not_called_damaged(mod, capsys):
    wav(path := mod / "sounds" / "hit.wav", 1)
    data = bytearray(path.read_bytes())
    data[20:22] = struct.pack("<H", 0x31)  # The format tag of GSM.
    path.write_bytes(data)
    (mod / "sounds" / "kill.wav").write_text("no sound")
    with pytest.raises(pygame.error) as refusal:
        open_mixer()
        pygame.mixer.Sound(path)
    assert main(["check", str(mod)]) == 2
    said = capsys.readouterr().err
    assert f"hit.wav: cannot be played: {refusal.value}" in said and "kill.wav: is damaged" in said


def test_a_good_sound_is_accepted_with_no_audio_device(tmp_path, monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    wav(tmp_path / "hit.wav", 1)
    assert read_sound(tmp_path / "hit.wav").get_length() == pytest.approx(1, abs=0.1)
    assert os.environ["SDL_AUDIODRIVER"] == "none-such"


def test_a_costly_svg_is_refused_and_waited_for_only_once_and_others_are_still_drawn(
    mod, capsys, monkeypatch
):
    dashes = '<path d="M0 0L1e12 8" stroke="red" stroke-dasharray="1 1"/>'
    (mod / "Sprites" / "blob.svg").write_text(SVG.replace("<path", f"{dashes}<path"))
    (mod / "Sprites" / "plain.svg").write_text(SVG)
    assert main(["check", str(mod)]) == 2
    said = capsys.readouterr().err
    assert "blob.svg: takes more than 2 s or 300 MB to draw" in said and "plain.svg" not in said
    art.use(load_content(mod).media)
    assert sprites.picture("plain", 16).get_at((8, 8)) == RED
    monkeypatch.setattr(art, "draw_svg", None)
    assert drawn() == drawn("stand_in")


def test_a_dropped_picture_replaces_no_other_and_a_bad_one_is_refused(mod, tmp_path):
    png(mod / "Sprites" / "blob.png")
    game = Driver(data=mod)
    document = game.open(Designer).document
    png(tmp_path / "bolt.png", GREEN)
    (tmp_path / "bad.svg").write_text("no")
    for name in ("bolt.png", "bolt.png", "bad.svg", "absent.png"):
        game.send(pygame.DROPFILE, file=str(tmp_path / name))
    assert [path.name for path in (mod / "icons").iterdir()] == ["bolt-2.png"]
    assert document.content.spells["spark_bolt"].glyph == "bolt-2" and "bad.svg: is damaged" in game.notices()


def test_a_mods_lessons_are_listed_played_and_followed_as_they_change(tmp_path):
    mod = shutil.copytree(EXAMPLE, tmp_path / "mod")
    game = Driver(load_content(mod), data=mod, size=(800, 450))
    lessons = game.open(LessonList)
    assert "pull" not in game.ids()
    assert_fits(game)
    shutil.copy(mod / "scenarios" / "two_lanterns.json", mod / "scenarios" / "more.json")
    reloaded(game)
    assert list(lessons._lessons)[5:] == ["more", "two_lanterns"]
    lessons._scroll.first = 5
    game.app.frame(0)
    game.click("more")
    assert [look.sprite for look in game.top.area.live.snapshot.scenery.looks] == ["lantern"]


def test_the_example_mod_checks_with_no_warning_and_a_wrong_wave_is_named(capsys):
    assert main(["check", str(EXAMPLE)]) == 0 and capsys.readouterr().err == ""
    assert main(["play", "--data", str(EXAMPLE), "--wave", "lantern"]) == 2
    assert 'did you mean "lanterns"' in capsys.readouterr().err


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow only Unicode in file names")
def test_a_good_picture_and_sound_load_from_a_path_that_is_not_utf8(mod):
    (mod / "Sprites" / "blob.svg").write_text(SVG)
    wav(mod / "sounds" / "hit.wav", 1)
    mod = mod.rename(mod.with_name("caf\udce9"))
    assert main(["check", str(mod)]) == 0
    art.use(load_content(mod).media)
    assert sprites.picture("blob", 16).get_at((8, 8)) == RED
