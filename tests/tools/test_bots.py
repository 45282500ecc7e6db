import json

from game.campaign.run import Run
from game.cli import main
from game.tools.bot.balance import TACTICS, dodger_hit_rate, duel
from game.tools.bot.policies import play_run
from tests.scenes import CONTENT, FROZEN, SPARK


def test_the_idle_bot_loses_and_its_run_repeats(capsys):
    for _ in range(2):
        assert main(["simulate", "--bot", "idle", "--seed", "3", "--json", "--data", str(FROZEN)]) == 0
    first, second = map(json.loads, capsys.readouterr().out.splitlines())
    assert first == second and first["won"] is False and {"wave", "ticks", "hash"} < set(first)


def test_the_skilled_bot_shops_intercepts_and_gets_far():
    result = play_run(CONTENT, "skilled", 0).to_data()
    assert result["wave"] >= 7 and result["interceptions"] > 0 and len(result["wand"]) > 4


def test_the_hit_rate_against_a_dodger_rises_with_each_homing_card():
    rates = [dodger_hit_rate(CONTENT, cards, 1, 60) for cards in range(4)]
    assert rates == sorted(set(rates)) and rates[1] < 0.3 and rates[3] > 0.9


def test_heading_a_guardian_off_is_the_quickest_kill():
    run = Run.begin(CONTENT, 0)
    run.state.seats[0].wand = ["modifier_speed", SPARK]
    seconds = {name: duel(run, tactic, 0.3).seconds for name, tactic in TACTICS.items()}
    assert min(seconds, key=seconds.get) == "head-off"
