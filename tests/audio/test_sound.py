"""Which effects a fight plays, from where, and how loud."""

from dataclasses import replace
from functools import cache

import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.audio.cues import COIN_TICKS, GoldChimes, cues_of
from game.audio.effects import Rank
from game.audio.music import MUSIC_PEAK
from game.audio.sound import Sound
from game.content.media import shipped_names
from game.render.effects import coins
from game.sim.core import events as e
from game.sim.io.snapshot import BattleStatus, Phase
from game.view import Camera
from tests.render.flights import BEAM_TICK, EVERY_FLIGHT, FLIGHTS
from tests.render.pictures import film, only_events, until
from tests.scenes import content_with, dummy

CAMERA = Camera(0, 0)
NAMES = sorted(shipped_names("sounds"))


@cache
def shot_with(element):
    content = content_with(spells={"probe": {"type": 0, "element_tags": [element]}})
    player = {"at": [100, 100], "wand": ["probe"]}
    script = [{"tick": 1, "player": 0, "cast": [400, 100]}]
    return film(content, ticks=40, players=[player], enemies=[dummy(250, 100)], script=script)


def with_events(*groups):
    """Each group is a count, a type, and the fields to set."""
    tables = []
    for count, type_, fields in groups:
        tables.append(table := np.zeros(count, e.EVENT))
        for name, value in {"type": type_, "player": -1, **fields}.items():
            table[name] = value
    return replace(shot_with("fire")[-1], events=np.concatenate(tables))


def playing(sound):
    """Returns the volume of each effect, as SDL has it on its channel."""
    voices = sound.effects.voices.items()
    return {voice.name: pygame.mixer.Channel(number).get_sound().get_volume() for number, voice in voices}


def test_a_beam_and_its_ricochet_each_play_a_sound():
    sound, reel = Sound(), only_events(film(FLIGHTS, **EVERY_FLIGHT), e.BEAM, e.RICOCHET)
    sound.hear(reel[BEAM_TICK], 0, CAMERA)
    assert set(playing(sound)) == {"beam", "ricochet"} and 0 < sound.effects.loudest() <= 1


@pytest.mark.parametrize(("element", "ending"), [("fire", "_fire"), ("frost", "_frost"), ("cheese", "")])
def test_a_cast_and_its_hit_sound_of_their_element(element, ending):
    names = {cue.name for snapshot in shot_with(element) for cue in cues_of(snapshot, 0, CAMERA)}
    assert names == {f"cast{ending}", f"hit{ending}"}


@pytest.mark.parametrize(("camera_x", "sign"), [(-300, 1), (700, -1)])
def test_a_hit_comes_from_its_side_of_the_view(camera_x, sign, monkeypatch):
    sides = []

    class Channel(pygame.mixer.Channel):
        def set_volume(self, left, right):
            sides.append(right - left)

    monkeypatch.setattr(pygame.mixer, "Channel", Channel)
    Sound().hear(until(shot_with("fire"), e.HIT)[-1], 0, Camera(camera_x, 0))
    assert 0.3 < sign * sides[0] < 0.8


def test_an_effect_waits_for_its_gap_and_never_repeats_its_pitch():
    effects, lengths = Sound().effects, []
    for _ in range(8):
        effects.play("hit")
        effects.update(0.01)
        effects.play("hit")
        (voice,) = effects.voices.values()
        lengths.append(voice.clip.seconds)
        effects.update(1)
    assert np.diff(lengths).all() and len(set(lengths)) >= 3


def test_200_hits_a_tick_are_quiet_and_the_signals_get_through():
    sound, crowd = Sound(), [(200, type_, {}) for type_ in (e.HIT, e.KILL, e.BLAST, e.BOUNCE, e.REACTION)]
    for _ in range(60):
        sound.update(1 / 60, "")
        sound.hear(with_events(*crowd), 0, CAMERA)
    assert 0.3 < sound.effects.loudest() <= 0.6 and len(sound.effects.voices) <= 10
    far = {"x": 3000}
    sound.hear(with_events(*crowd, (1, e.WINDUP, far)), 0, CAMERA)
    assert playing(sound)["windup"] == 1
    sound.effects.play("block")
    assert playing(sound)["block"] < 0.6
    sound.hear(with_events(*crowd, (1, e.HURT, {"player": 0})), 0, CAMERA)
    assert playing(sound)["hurt"] > 0.75
    sound.hear(with_events(*crowd, (1, e.KILL, {"flag": True, **far})), 0, CAMERA)
    heard = playing(sound)
    assert heard["intercept"] > 0.65 and heard["hurt"] > 0.2 and heard["hit_fire"] < 0.1


def test_every_signal_can_play_at_once_whatever_was_playing_before():
    effects = Sound().effects
    for name in NAMES:
        effects.play(name)
    signals = {number: voice for number, voice in effects.voices.items() if voice.rank != Rank.CROWD}
    assert {"hurt", "windup", "slam", "intercept"} <= {voice.name for voice in signals.values()}
    assert all(voice.clip.sound.get_volume() > 0 for voice in signals.values())
    assert 0.5 < effects.loudest() <= 1 - MUSIC_PEAK
    Sound()
    assert not pygame.mixer.get_busy()


def test_no_order_of_effects_can_clip():
    effects = Sound().effects

    @given(st.lists(st.tuples(st.sampled_from(NAMES), st.sampled_from([0, 0.02, 0.2])), max_size=30))
    def check(steps):
        for name, seconds in steps:
            effects.update(seconds)
            effects.play(name)
            assert effects.loudest() <= 1 - MUSIC_PEAK

    check()


def test_a_boss_dies_with_its_own_sound_and_the_fanfare_waits_for_it():
    sound, snapshot = Sound(), with_events((30, e.KILL, {}), (1, e.KILL, {"detail": 1, "x": 500}))
    look = snapshot.scenery.looks[0]
    sound.hear(replace(snapshot, scenery=snapshot.scenery._replace(looks=(look, look))), 0, CAMERA)
    assert set(playing(sound)) == {"kill"}
    looks = (look, look._replace(boss=True))
    sound.hear(replace(snapshot, scenery=snapshot.scenery._replace(looks=looks)), 0, CAMERA)
    sound.play("victory")
    sound.update(1, "")
    assert set(playing(sound)) == {"boss_death"}
    sound.update(1.5, "")
    assert "victory" in playing(sound)


def test_gold_rings_when_its_coins_arrive_and_only_for_a_kill_that_paid():
    chimes, kill, nothing = GoldChimes(), with_events((1, e.KILL, {})), with_events((0, e.KILL, {}))

    def at(tick):
        battle = BattleStatus(Phase.RUNNING, False, 4 * (tick >= 10), 0, 0, False, (), False, 0)
        return replace(kill if tick in (2, 10) else nothing, tick=tick, battle=battle)

    assert [tick - 10 - COIN_TICKS for tick in range(100) if chimes.rings(at(tick))] == [0, 5]
    assert COIN_TICKS == coins._POP_TICKS + coins._FLIGHT_TICKS
