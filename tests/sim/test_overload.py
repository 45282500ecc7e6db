"""No data can make a tick endless. Work is counted in calls of the rules, and never timed."""

from collections import Counter
from contextlib import contextmanager

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from game import limits
from game.bots.appraisal import Appraiser
from game.bots.shopper import Shopper
from game.bots.worth_cache import worth_of
from game.campaign.run import Run
from game.match.local import LocalMatch
from game.sim.core import events
from game.sim.io import commands as c
from game.sim.rules import effects, relics, spawning
from game.sim.world import World
from tests.scenes import CONTENT, SPARK, content_with

STEPS = 100
ENDLESS = content_with(
    enemies={"blob": {"hp": 1, "on_death": ["split"]}},
    abilities={"split": {"kind": "summon", "summons": "blob"}},
    effects={"rot": {"damage": 5, "duration": 1, "spread": 300, "spread_on": "death"}},
)


@contextmanager
def counted(most, *functions):
    """Lowers the limit on steps, and fails as soon as the functions have been called `most` times in all."""
    calls = Counter()

    def counting(name, function):
        def call(*arguments, **more):
            calls[name] += 1
            assert calls.total() < most
            return function(*arguments, **more)

        return call

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "STAGE_STEPS", STEPS)
        for owner, name in functions:
            patch.setattr(owner, name, counting(name, getattr(owner, name)))
        yield calls


def tick_work(most):
    return counted(
        most, (effects, "_apply_one"), (effects, "spread"), (spawning, "spawn"), (relics, "trigger")
    )


def endless():
    blobs = [c.Spawn("blob", (1300, y)) for y in (1000, 1050)]
    world = World(ENDLESS, (2000, 2000), setup=[c.AddPlayer((100, 100)), *blobs])
    world.step([c.ApplyEffect(0, "rot")])
    return world


def count(world, type_):
    return int((world.events["type"] == type_).sum())


def test_deaths_that_never_end_go_on_from_tick_to_tick_and_the_player_still_acts():
    with tick_work(3 * STEPS) as calls:
        world = endless()
        for _ in range(10):
            calls.clear()
            world.step([c.Dash(0, (1, 0))])
            assert count(world, events.KILL) and count(world, events.OVERLOAD) == 1
            assert (world.snapshot().enemies["hp"] > 0).all()
        assert "dashing" in world.players.actor(0).effects
        world.step([c.Clear()])
        assert (world.enemies.pool.count, count(world, events.OVERLOAD)) == (0, 0)


def test_a_frame_runs_only_one_overloaded_tick():
    with tick_work(100 * STEPS):
        assert len(list(LocalMatch(endless()).poll(0.2))) == 1


def test_work_that_waits_is_all_done_in_the_end():
    """A blast hits a crowd with a long chain of effects, a pulse kills, and relics count the hits."""
    links = {f"link{n}": {"damage": 1, "then": [f"link{(n + 1) % 30}"]} for n in range(30)}
    content = content_with(
        effects=links | {"doom": {"duration": 0.5, "period": 0.5, "damage": 70}, "sip": {"damage": 1}},
        spells={
            "bomb": {"type": 0, "meta": {"blast": 900, "damage": 0, "lifetime": 0.01, "effects": ["link0"]}}
        },
        relics={"tally": {"on": "hit", "every": 150, "ability": "boom"}},
        abilities={"boom": {"kind": "slam", "radius": 2000, "damage": 2}},
        enemies={"post": {"hp": 101.5, "passive": True}},
    )
    posts = [c.Spawn("post", (300 + 2 * n, 500), effects=("doom",)) for n in range(150)]
    with tick_work(5 * STEPS) as calls:
        world = World(
            content, (2000, 2000), setup=[c.AddPlayer((500, 300), ("bomb",), relics=("tally",)), *posts]
        )
        world.enemies.pool.columns.hp[:150] = 1000
        seen = Counter()
        for tick in range(1, 59):
            calls.clear()
            world.step([c.Cast(0, (0, 0))] if tick == 1 else [])
            seen.update(world.events["type"].tolist())
        assert seen[events.OVERLOAD] > 30 and not world.backlog.waiting
        assert set(world.snapshot().enemies["hp"]) == {1000 - 30 - 70 - 2}
        for tick in range(3):
            calls.clear()
            world.step([c.Kill(id_) for id_ in range(150)] if tick == 0 else [])
        assert (world.battle.score.kills, world.enemies.pool.count) == (150, 0)


def test_a_huge_wave_arrives_whole_over_several_ticks():
    wave = {"order": 99, "arena": next(iter(CONTENT.arenas)), "hunters": [{"kind": "dummy", "count": 30}] * 8}
    with tick_work(STEPS) as calls:
        setup = [c.AddPlayer((500, 500)), c.BeginBattle("huge")]
        world = World(content_with(waves={"huge": wave}), (2000, 2000), setup=setup)
        for _ in range(300):
            calls.clear()
            world.step()
    assert world.enemies.pool.count == 240


def test_a_saved_world_whose_waiting_death_is_of_a_living_enemy_is_refused():
    with tick_work(3 * STEPS):
        world = endless()
    saved = world.save()
    living = int(world.snapshot().enemies["id"][0])
    saved["backlog"].append({"kind": "death", "enemy": living, "killer": -1, "intercepted": False})
    with pytest.raises(ValueError, match="dead enemy"):
        World.restore(ENDLESS, saved)


IDS = ("a", "b", "c")
ID, SOME = st.sampled_from(IDS), st.lists(st.sampled_from(IDS), min_size=1, max_size=3)


def one_of(*values):
    return st.sampled_from(values)


def table(**keys):
    return st.fixed_dictionaries(dict.fromkeys(IDS, st.fixed_dictionaries(keys)))


TANGLED = st.fixed_dictionaries(
    {
        "enemies": table(hp=one_of(1, 30, 1e6), on_death=SOME, abilities=SOME, phases=SOME),
        "abilities": table(
            kind=one_of("summon", "summon", "slam", "volley", "cast"),
            summons=ID,
            count=one_of(1, 3),
            radius=st.just(300),
            bursts=one_of(1, 3),
            windup=one_of(0, 0.02),
            effects=SOME,
            hit_effects=SOME,
        ),
        "effects": table(
            damage=one_of(5, 0, 50),
            duration=one_of(1, 0, 0.02),
            period=one_of(0, 0.01),
            spread=one_of(300, 0),
            spread_on=one_of("death", "start", "pulse"),
            stacking=one_of("refresh", "stack"),
            max_stacks=st.just(3),
            tags=SOME,
            reacts_to=SOME,
            reaction=SOME,
            then=SOME,
        ),
        "relics": table(on=one_of("kill", "hit", "cast"), ability=ID, enemy_effects=SOME, effects=SOME),
    }
)


@settings(phases=[Phase.generate])  # Shrinking such a mod takes minutes.
@given(TANGLED)
def test_a_tick_of_any_tangled_mod_ends_and_what_waits_survives_saving_and_rewinding(tables):
    content = content_with(**tables)
    enemies = [c.Spawn(IDS[n % 3], (400 + 20 * n, 300)) for n in range(6)]
    setup = [c.AddPlayer((380, 300), (SPARK,), True, True, relics=IDS), *enemies]

    def commands(tick):
        return [c.Cast(0, (500, 300)), c.ApplyEffect(tick % 6, IDS[tick % 3], 0)]

    with tick_work(5 * STEPS) as calls:
        world, rewound = (World(content, (900, 700), setup=setup) for _ in range(2))
        for tick in range(12):
            copies = []
            if tick % 4 == 3:
                rewound.become(world)
                copies = [rewound, World.restore(content, world.save())]
            for each in (world, *copies):
                calls.clear()
                each.step(commands(tick))
            assert count(world, events.OVERLOAD) or not world.backlog.jobs
            assert all(each.hash() == world.hash() for each in copies)


PRICES = ("reroll_cost", "reroll_step", "slot_cost", "mana_cost", "regen_cost", "health_cost", "power_cost")


@given(
    st.fixed_dictionaries(
        dict.fromkeys((*PRICES, "upgrade_step", "relic_cost", "relic_step"), one_of(0, 1))
        | {"gold": one_of(0, 1_000_000), "sell_share": one_of(1, 0), "power_gain": one_of(100, 0)}
    )
)
def test_a_bot_leaves_the_shop_whatever_the_prices(prices):
    shop = CONTENT.to_data()["rules"]["shop"] | prices | {"offers": 1, "slots": 1, "most_slots": 2}
    run = Run.begin(content_with(rules={"shop": shop}), 1)
    with counted(400, (Run, "apply")) as calls:
        Shopper(run, 0, Appraiser(run.content, worth_of(run.content)), 2).visit()
    assert calls["apply"] and run.state.seats[0].gold >= 0
