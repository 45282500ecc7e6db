import json

import pytest

from game.bots.policies import play_run
from game.bots.survival import waves_survived
from game.campaign.endless import wave_at_depth
from game.campaign.run import Run, waves_in_order
from game.campaign.shop import RefusedError
from game.campaign.state import Achievements, RunState
from game.cli import main
from game.content.schema.campaign import Wave
from game.match.wave import WaveMatch
from game.sim.rules.endless import grow
from game.sim.world import World
from tests.campaign.endless import ENDLESS, decide, endless_content, won_run
from tests.scenes import HOMING, SPARK, TESTS, kin, save_json

BOSS = {"camps": [{"kind": "king"}], "objectives": [{"kind": "boss"}]}


def campaign(*waves, **rules):
    listed = {f"w{n}": {"order": n, "arena": "court", **wave} for n, wave in enumerate(waves, 1)}
    return endless_content(listed, {"king": kin("guardian", boss=True)}, **rules)


def test_going_on_opens_a_shop_and_a_later_fall_is_still_a_win():
    run = won_run(players=2)
    gold = run.state.seats[1].gold
    run.go_on()
    assert (run.state.outcome, run.wave_number, run.state.seats[1].gold) == ("", 3, gold + 40)
    decide(run)
    run = Run(ENDLESS, RunState.model_validate_json(run.state.model_dump_json()))
    assert run.wave.power == pytest.approx(1.05**2)
    decide(run, won=False)
    assert (run.state.outcome, run.state.waves_cleared, run.wave_number) == ("won", 3, 4)
    with pytest.raises(RefusedError):
        run.go_on()


def test_a_lost_run_cannot_go_on_nor_one_whose_data_has_no_endless_waves():
    lost = Run.begin(ENDLESS, 1)
    decide(lost, won=False)
    assert not lost.can_go_on and not won_run(endless_content(waves=0)).can_go_on


def test_the_last_endless_wave_ends_the_run():
    run = won_run(endless_content(waves=2))
    run.go_on()
    decide(run)
    decide(run)
    assert (run.state.outcome, run.state.waves_cleared, run.wave_number) == ("won", 4, 4)


@pytest.mark.parametrize(
    ("waves", "expected"),
    [
        (({}, {}, BOSS, {}, BOSS), "w2 w4 w3 w2 w4 w5 w2 w4 w3"),
        (({}, {}), "w1 w2 w1 w2 w1 w2 w1 w2 w1"),
        ((BOSS,), " ".join(["w1"] * 9)),
    ],
)
def test_the_last_ordinary_waves_and_the_bosses_take_turns(waves, expected):
    content = campaign(*waves, reused=2, boss_every=3)
    ids = waves_in_order(content)
    assert [wave_at_depth(content, ids, depth) for depth in range(1, 10)] == expected.split()


def test_an_early_wave_is_raised_to_the_hardest_and_a_last_boss_pays_like_the_others():
    hard = {"hunter_health": 3, "power": 2, "budget": 900, "pool": ["hunter"], "reward": 7}
    early = {"camp_health": 2, "budget": 100, "pool": ["swarmer"]}
    content = campaign(early, hard, BOSS | {"bounty": 0}, health=2, power=1.5, crowd=2, most_crowd=3)
    wave, boss = (grow(content, content.waves[id_], 2) for id_ in ("w1", "w3"))
    assert (wave.hunter_health, wave.camp_health, wave.power, wave.budget) == (12, 24, 4.5, 2700)
    assert (wave.pool, boss.reward, boss.bounty) == (("swarmer",), 7, 1)


def test_the_steepest_growth_stays_within_every_limit_at_the_greatest_depth():
    steep = {"health": 10, "power": 10, "crowd": 10, "most_crowd": 100, "elites": 64, "reward": 100_000}
    wave = {
        "hunter_health": 0.01,
        "budget": 1e7,
        "pool": ["hunter"],
        "hunters": [{"kind": "hunter", "count": 9}],
    }
    content = campaign(wave | BOSS, waves=1000, **steep)
    Wave.model_validate(grow(content, content.waves["w1"], 1000).model_dump())
    run = Run.begin(content, 1, players=4)
    run.state.won_after, run.state.waves_cleared = 1, 1000
    match = WaveMatch(run, 0)
    match.step()
    assert World.restore(content, match.world.save()).hash() == match.world.hash()


def test_up_to_the_win_a_bot_plays_the_same_with_endless_waves_on_or_off():
    on, off = (play_run(endless_content(waves=waves), "skilled", 3) for waves in (2, 0))
    farther = play_run(on.run.content, "skilled", 3, endless=True)
    assert on.to_data() == off.to_data() and farther.crowds[:2] == on.crowds
    assert [farther.to_data()[key] for key in ("won", "wave", "endless_waves")] == [True, 4, 2]


def test_a_fixed_build_that_cannot_fire_survives_fewer_waves():
    content = endless_content(waves=2, power=10)
    assert [waves_survived(content, 1, wand) for wand in ([HOMING], [HOMING, SPARK])] == [0, 2]
    assert waves_survived(content, 1, [HOMING, SPARK], first_wave=2) == 3


def test_simulate_records_an_endless_run_that_verifies(tmp_path, capsys, frozen_base):
    data, film = endless_content(waves=1).to_data(), str(tmp_path / "run.sfrec")
    flags = ["simulate", "--bot", "skilled", "--endless", "--json"]
    assert main(flags) == 2 and "rules.endless.waves is 0" in capsys.readouterr().err
    frozen_waves = json.loads((TESTS / "frozen" / "waves.json").read_text())
    save_json(tmp_path / "mod" / "waves.json", dict.fromkeys(frozen_waves) | {"one": data["waves"]["one"]})
    save_json(tmp_path / "mod" / "rules.json", data["rules"])
    assert main([*flags, "--data", str(tmp_path / "mod"), "--record", film]) == 0
    assert json.loads(capsys.readouterr().out)["endless_waves"] == 1
    assert main(["replay", film, "--verify"]) == 0


def test_each_start_difficulty_and_kind_of_party_has_its_own_record():
    records, state, party = Achievements(), Run.begin(ENDLESS, 1).state, Run.begin(ENDLESS, 2, 2).state
    news = []
    for run, difficulty, waves in (
        (state, "normal", 5),
        (state, "normal", 5),
        (state, "hard", 2),
        (party, "normal", 3),
    ):
        run.difficulty, run.waves_cleared = difficulty, waves
        news.append(records.add_progress(run, 0))
    found = (records.record("", "normal"), records.record("", "hard"), records.record("", "normal", True))
    assert (news, [each.waves_cleared for each in found]) == ([True, False, True, True], [5, 2, 3])


def test_an_older_result_stays_a_record_after_it_leaves_the_best_runs():
    records = Achievements.model_validate_json((TESTS / "stored" / "2" / "home" / "records.json").read_text())
    old, better = records.best[0], Run.begin(ENDLESS, 1).state
    better.outcome, better.waves_cleared = "won", 99
    for _ in range(10):
        records.add(better, 0)
    assert old not in records.best
    assert records.record(old.start, old.difficulty).waves_cleared == old.waves_cleared
