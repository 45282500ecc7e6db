"""The banners, signs and sounds with which a wave begins and ends."""

from dataclasses import replace
from unittest.mock import Mock, patch

import pytest

from game.campaign.run import Briefing
from game.sim.io.snapshot import BattleStatus, Phase
from game.ui.screens.play.battle import BattleScreen
from tests.scenes import CONTENT, perform
from tests.ui.fit import texts

BRIEFING = Briefing(1, 2, "Name", 30, (), has_escorts=False, relic_at_stake=False)
STATUS = BattleStatus(Phase.PREPARE, False, 7, 0, 3600, False, (("clear", 1),), False, 0)


def fight(game, briefing, status, **scenario):
    """Opens a battle whose match gives the same snapshot in every frame."""
    snapshot = replace(perform(players=[{"at": [900, 900]}], **scenario).world.snapshot(), battle=status)
    match = Mock(snapshot=snapshot, poll=lambda seconds: [snapshot], seat=0, share=1.0, content=CONTENT)
    game.open(BattleScreen, match, briefing)
    return texts(game)


@pytest.mark.parametrize(
    ("wave", "won", "sound"), [(1, True, "wave_clear"), (2, True, "victory"), (2, False, "defeat")]
)
def test_each_ending_sounds_once_and_only_a_win_shows_its_reward(small, calls, wave, won, sound):
    sounds = calls((game := small()).services.sound, "play")
    shown = fight(game, BRIEFING._replace(wave_number=wave), STATUS._replace(phase=Phase.FINISHED, won=won))
    assert sounds == [("wave_start",), (sound,)]
    assert ("+7 gold" in shown) == won and {"37", f"Wave {wave} of 2"} <= set(shown)


@pytest.mark.parametrize("special", [False, True])
def test_the_opening_banner_explains_escorts_and_flags_only_if_the_wave_has_them(small, special):
    briefing, flags = BRIEFING._replace(has_escorts=special), [{"at": [800, 800]}] * special
    shown = fight(small(), briefing, STATUS, flags=flags)
    lines = [
        words[:12] for words in shown[shown.index("Name") + 1 : shown.index("1:00")] if "Touch" not in words
    ]
    assert lines == ["Defeat every", *["The escorts'", "The flag str"] * special]


@pytest.mark.parametrize(("at_stake", "interceptions"), [(True, 0), (False, 1), (True, 1)])
def test_a_relic_is_announced_only_if_one_is_at_stake_and_was_earned(small, at_stake, interceptions):
    briefing = BRIEFING._replace(relic_at_stake=at_stake)
    shown = fight(small(), briefing, STATUS._replace(interceptions=interceptions))
    assert ("Relic earned" in shown) == bool(at_stake and interceptions)


def test_no_opening_banner_follows_the_entrance_of_a_boss(small):
    game = small()
    assert "Name" in fight(game, BRIEFING, STATUS)
    with patch("game.ui.screens.play.battle.entrance_in", return_value=Mock()):
        game.app.frame(0)
    assert "Name" not in texts(game)
