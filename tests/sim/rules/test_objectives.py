from game.sim.io import commands as c
from game.sim.world import World
from tests.scenes import content_with

SURVIVE, CLEAR = {"kind": "survive", "time": 3}, {"kind": "clear"}
BEGAN = 120


def fought(objectives, commands=None, players=1):
    """The snapshot of the tick on which it ended, or of the 600th."""
    wave = {"order": 1, "arena": "void", "camps": [{"kind": "dummy"}], "objectives": objectives, "reward": 9}
    setup = [*[c.AddPlayer((2000, 2000))] * players, c.BeginBattle("it")]
    world = World(content_with(waves={"it": wave}), (4096, 4096), setup=setup)
    while not world.battle.is_over and world.tick < 600:
        world.step((commands or {}).get(world.tick + 1, ()))
    return world.snapshot()


def test_with_no_objective_a_wave_is_to_be_cleared():
    assert fought([]).battle.goals == (("clear", 1),)
    end = fought([], {200: [c.Kill(0)]})
    assert (end.tick, end.battle.won) == (200, True)


def test_surviving_wins_a_wave_and_what_is_left_withdraws():
    end = fought([SURVIVE])
    assert (end.tick, end.battle.won, end.battle.gold, len(end.enemies)) == (BEGAN + 180, True, 9, 0)
    assert fought([SURVIVE], {150: [c.Kill(0)]}).tick == BEGAN + 180


def test_every_objective_must_be_met():
    assert fought([SURVIVE, CLEAR]).battle.goals == (("survive", 0), ("clear", 1))
    assert fought([SURVIVE, CLEAR], {400: [c.Kill(0)]}).tick == 400


def test_a_wave_is_lost_only_when_the_last_player_is_gone_for_good():
    end = fought([], {150: [c.Leave(0, True)], 200: [c.Leave(1)], 250: [c.Leave(1, True)]}, players=2)
    assert (end.tick, end.battle.won) == (250, False)
