"""The title, and the screens and overlays that need no fight."""

import os
import shutil
import time
from pathlib import Path

import pygame

from game.recording.reader import Recording
from game.ui.screens.replays.recordings import Recordings
from game.ui.screens.replays.replay import Replay
from game.ui.shell.title import Title
from tests.pictures.tour import SMALL
from tests.scenes import TESTS

STORED = TESTS / "stored" / "1"


def test_the_title_and_the_settings_look_right(tour, home):
    shutil.copytree(STORED / "home", home)
    game = tour()
    game.open(Title)
    game.wait(5, 0.2)
    game.point("Lab")
    game.shows("title")
    game.click("Run")
    game.press("down")
    game.shows("title-question")
    game.click("Keep it", "Settings", "key cast")
    game.shows("settings")


def test_the_first_start_looks_right(tour, monkeypatch):
    monkeypatch.setattr("game.ui.services.kernels.KernelLoader.progress", 0.4)
    game = tour(size=SMALL, language="zh_CN")
    game.app.kernels.ready, game.app.kernels.compiling = False, True
    game.open(Title)
    game.shows("title-compiling-zh")
    game.click("Sandbox")
    game.wait(1, 0.5)
    game.shows("loading-zh")


def test_the_recordings_and_the_overlays_look_right(tour, monkeypatch):
    monkeypatch.setattr("game.ui.screens.replays.recordings.user_folder", Path)
    monkeypatch.setattr("game.ui.screens.replays.recordings.GIF_SECONDS", 1)
    game = tour()

    def list_them():
        screen = game.open(Recordings)
        for _job in ("scan", "read"):
            screen.index._job.result()
            game.wait(0)
            game.wait(1, 0)
        screen.index._job.result()
        game.wait(0)

    list_them()
    game.app.notices.lasting_error = "A lasting error\nwith two lines"
    game.app.notices.say("A notice")
    game.app.notices.refuse("a reason")
    game.app.timings.shown = True
    game.app.timings.samples.clear()
    game.app.timings.samples.update(frame=[0.002, 0.003, 0.009], bullets=[0.001], interval=[0.02])
    game.wait(0)
    game.shows("overlays")
    game = tour()
    whole = (STORED / "play.sfrec").read_bytes()
    Path("captures").mkdir()
    for day, (name, data) in enumerate({"empty": b"", "cut": whole[:-5], "whole": whole}.items(), 1):
        path, noon = Path("captures", f"{name}.sfrec"), time.mktime((2025, 3, day, 12, 0, 0, 0, 0, -1))
        path.write_bytes(data)
        os.utime(path, (noon, noon))
    list_them()
    game.point("PNG cut.sfrec")
    game.shows("recordings")
    game.click("GIF whole.sfrec")
    game.shows("recordings-too-long")


def test_a_replay_looks_right(tour):
    game = tour()
    game.open(Replay, Recording(STORED / "wave.sfrec"))
    game.click("Seek", "Step")
    game.press("down")
    game.shows("replay")


def test_the_forms_for_going_online_look_right(tour, monkeypatch):
    monkeypatch.setattr("game.ui.screens.online.entering.network_addresses", lambda: ["127.0.0.2"])
    monkeypatch.setattr("game.ui.screens.online.entering.has_a_run", lambda host: True)
    game = tour()
    game.open(Title)
    game.click("Host", "name")
    game.send(pygame.TEXTINPUT, text="Lin 小林")
    game.press("left", "left", mod=pygame.KMOD_SHIFT)
    game.shows("host")
    game.click("Back", "Join")
    game.type_in("code", "forge-abc")
    game.click("Go")
    game.shows("join")
