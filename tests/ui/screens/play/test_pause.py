from game.campaign.run import Run
from game.match.wave import WaveMatch
from game.ui.screens.play.battle import BattleScreen
from tests.scenes import content_with
from tests.ui.fit import assert_fits, texts


def test_a_runs_pause_menu_says_what_each_held_relic_does(small):
    content = content_with(relics={"charm": {"display_name": "Charm", "description": "It hums."}})
    run, game = Run.begin(content, 7), small(content)
    run.state.seats[0].relics = ["charm"]
    battle = game.open(BattleScreen, WaveMatch(run, 0), run.briefing(0))
    game.press("escape")
    assert {"Charm", "It hums."} <= set(texts(game))
    assert_fits(game)
    game.click("Resume")
    assert game.top is battle
