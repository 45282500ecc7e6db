import pytest

from game.campaign.fight import Fight
from game.campaign.run import Run
from game.campaign.setup import steps_above_normal
from game.campaign.state import Achievements, Figures, Seat
from game.sim.core.maths import Generator
from game.sim.io import commands as c
from tests.scenes import CONTENT, SPARK, content_with


def finished(seed, outcome, waves, **figures):
    state = Run.begin(CONTENT, seed).state
    state.outcome, state.waves_cleared, state.figures = outcome, waves, Figures(**figures)
    return state


def test_faster_wins_rank_first_and_defeats_rank_by_waves_and_then_kills():
    records = Achievements()
    runs = [
        finished(0, "lost", 3, kills=5),
        finished(1, "lost", 3, kills=9, ticks=999),
        finished(2, "lost", 2, kills=99),
        finished(3, "won", 10, ticks=900, kills=99),
        finished(4, "won", 10, ticks=800),
    ]
    assert [records.add(state, 0) for state in runs] == [True, True, False, True, True]
    assert [(each.seed, each.won) for each in records.best] == [(n, n > 2) for n in (4, 3, 1, 0, 2)]


def test_every_run_is_counted_and_the_ten_best_are_kept():
    records = Achievements()
    for waves in range(12):
        records.add(finished(1, "lost", waves), 0)
    assert records.runs == 12 and [each.waves_cleared for each in records.best] == list(range(11, 1, -1))


def test_a_lesson_passed_twice_is_listed_once():
    records = Achievements()
    for name in "aba":
        records.pass_lesson(name)
    assert records.lessons_passed == ["a", "b"]


def test_a_difficulty_ranks_by_its_steps_above_normal():
    content = content_with(difficulties={"easy": {"order": 1}, "normal": {"order": 2}, "hard": {"order": 4}})
    assert [steps_above_normal(content, name) for name in ("easy", "normal", "hard", "gone")] == [-1, 0, 2, 0]


@pytest.mark.parametrize(
    ("most", "too_many"),
    [
        ({"bag": [SPARK] * 1998, "shelved": ["x"]}, {"bag": [SPARK] * 1998, "shelved": ["x", "y"]}),
        ({"upgrades": {"slot": 32}}, {"upgrades": {"slot": 33}}),
    ],
)
def test_a_saved_seat_that_owns_too_much_is_refused(most, too_many):
    saved = Run.begin(CONTENT, 1).state.seats[0].model_dump()
    assert Seat.model_validate(saved | most).wand == [SPARK]
    with pytest.raises(ValueError, match="at most"):
        Seat.model_validate(saved | too_many)


def test_a_wave_adds_its_deeds_to_the_figures_and_only_an_unfinished_one_is_a_retry():
    wave = {"order": 1, "arena": "court", "camps": [{"kind": "guardian", "at": [480, 400]}], "reward": 10}
    run = Run.begin(content_with(waves={"wave_01": wave}), 1)
    run.state.seats[0].rerolls = 2
    Fight(run)
    fight = Fight(run)
    assert fight.world.players.position(0) == (1200, 800)
    while not fight.settled:
        fight.world.step([c.Damage(0, 600, 0)] if fight.world.tick == 130 else [])
        fight.after_tick()
    seat, ticks = run.state.seats[0], fight.world.tick
    assert run.state.figures == Figures(
        ticks=ticks, kills=1, camps_looted=1, gold_earned=seat.gold - 20, damage_dealt=600, retries=1
    )
    assert (seat.rerolls, seat.killed_by, len(seat.loot), run.state.in_a_wave) == (0, None, 1, False)


def test_a_seed_keeps_its_waves_and_each_wave_has_another():
    run = Run.begin(CONTENT, 1)
    first = run.wave_seed
    run.state.waves_cleared = 3
    assert (first, run.wave_seed) == (Generator(1).bits() + 1, Generator(1).bits() + 4)


def test_a_party_starts_on_a_ring_round_the_centre_with_the_first_seat_on_the_left():
    players = Fight(Run.begin(CONTENT, 1, players=4)).world.players
    places = [value for seat in range(4) for value in players.position(seat)]
    assert places == pytest.approx([1151, 800, 1200, 751, 1249, 800, 1200, 849])


def test_a_saved_seat_may_have_bought_32_slots_and_is_told_that_limit():
    seat = Run.begin(CONTENT, 0).state.seats[0].model_dump()
    assert Seat.model_validate(seat | {"upgrades": {"slot": 32}}).upgrades == {"slot": 32}
    with pytest.raises(ValueError, match="at most 32 slots"):
        Seat.model_validate(seat | {"upgrades": {"slot": 33}})
