import json
from dataclasses import replace
from math import dist

import pytest

from game.bench import whole_run
from game.bots import policies
from game.bots.appraisal import Appraiser, FiringAppraiser
from game.bots.fighter import play_tick
from game.bots.names import POLICY_NAMES, TACTIC_NAMES
from game.bots.pilot import Pilot
from game.bots.policies import POLICIES, play_run
from game.bots.shopper import Shopper
from game.bots.tactics import TACTICS
from game.bots.worth_cache import worth_of
from game.campaign.run import Run
from game.campaign.shop import UPGRADES
from game.cli import main
from game.jit import decorators
from game.match.local import LocalMatch
from game.sim.core.events import HIT, HURT, KILL, LEASH_BREAK, SHRUG
from game.sim.io import commands as c
from game.sim.rules.arrivals import camp_guard
from game.sim.world import World
from game.tools.bot import balance
from tests.scenes import CAMPS, CONTENT, FROZEN, SPARK, content_with

ONE_WAVE = replace(CONTENT, waves={"wave_01": CONTENT.waves["wave_01"]})


@pytest.fixture(autouse=True)
def no_type_checks(monkeypatch):
    """Checking the types of every call would be most of a run's time."""
    monkeypatch.setattr(decorators, "TRUST_TYPES", True)


def simulate(*words):
    return main(["simulate", "--data", str(FROZEN), *words])


def events_of(world, tactic, ticks):
    """Lets a pilot play each seat, and returns the type, player and enemy of every event."""
    match, events = LocalMatch(world), []
    pilots = [Pilot(match, TACTICS[tactic], seat) for seat in world.players.ids]
    for _ in range(ticks):
        play_tick(match, *pilots)
        events += zip(*(world.events[name].tolist() for name in ("type", "player", "enemy")), strict=True)
    return events


def test_every_name_has_its_bot_or_tactic():
    assert (tuple(POLICIES), tuple(TACTICS)) == (POLICY_NAMES, TACTIC_NAMES)


def test_the_idle_bot_loses_and_its_run_repeats(capsys):
    for _ in range(2):
        assert simulate("--bot", "idle", "--seed", "3", "--json") == 0
    first, second = map(json.loads, capsys.readouterr().out.splitlines())
    assert first == second and first["won"] is False and {"wave", "ticks", "hash"} < set(first)
    assert first["gold_unspent"] == CONTENT.rules.shop.gold + first["gold_earned"]


def test_the_skilled_bot_shops_intercepts_and_gets_far():
    result = play_run(CONTENT, "skilled", 0).to_data()
    assert result["wave"] >= 7 and result["interceptions"] > 0 and len(result["wand"]) > 4


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--bot", "turet"], 'did you mean "turret"'),
        (["--bot", "idle", "--tactic", "headoff"], 'did you mean "head-off"'),
        (["some.json", "--players", "2"], "need --bot"),
    ],
)
def test_a_wrong_name_or_a_stray_flag_is_refused(words, message, capsys):
    assert simulate(*words) == 2
    assert message in capsys.readouterr().err


def test_the_flags_choose_the_tactic_and_the_party(capsys, monkeypatch):
    monkeypatch.setattr("game.cli.simulate.read_content", lambda args: ONE_WAVE)
    for words in ([], ["--tactic", "head-off"], ["--tactic", "circle"], ["--players", "2"]):
        assert simulate("--bot", "skilled", "--json", *words) == 0
    plain, named, circling, party = map(json.loads, capsys.readouterr().out.splitlines())
    assert plain == named and len({plain["hash"], circling["hash"], party["hash"]}) == 3


def fight_guardian(tactic, content, wand):
    """Returns the ticks until a lone guardian dies, whether it turned, and whether it was intercepted."""
    guard = camp_guard(content.waves["wave_01"], "guardian", (2000, 2000), (2000, 2000), 0)
    setup = [c.AddPlayer((2382, 2118), wand), guard]
    match = LocalMatch(World(content, (4000, 4000), setup=setup))
    pilot, seen = Pilot(match, TACTICS[tactic]), set()
    while match.world.enemies.pool.count:
        assert match.tick < 90 * 60
        play_tick(match, pilot)
        seen.update(match.world.events[["type", "flag"]].tolist())
    return match.tick, (LEASH_BREAK, False) in seen, (KILL, True) in seen


def test_each_tactic_does_what_its_name_says_and_heading_off_is_the_quickest():
    fights = {name: fight_guardian(name, CAMPS, ("modifier_damage", SPARK)) for name in TACTICS}
    assert min(fights, key=fights.get) == "head-off" and fights["trail"] < fights["let-go"]
    assert [name for name, (_, _, intercepted) in fights.items() if intercepted] == ["head-off"]
    assert [name for name, (_, turned, _) in fights.items() if not turned] == ["circle"]


def test_heading_off_holds_fire_on_a_weak_enemy_until_it_can_intercept():
    weak = content_with(enemies={"guardian": CONTENT.enemies["guardian"].model_dump() | {"hp": 200}})
    assert fight_guardian("trail", weak, (SPARK,))[1:] == (False, False)
    assert fight_guardian("head-off", weak, (SPARK,))[1:] == (True, True)


def test_finishing_is_sniping_until_the_enemy_is_weak():
    def first_seconds(tactic, damage):
        guard = c.Spawn("guardian", (2000, 2000), vigour=10, healing=0.0, home=(1740, 2000))
        world = World(CAMPS, (4000, 4000), setup=[c.AddPlayer((2300, 2000)), guard, c.Damage(0, damage, 0)])
        events_of(world, tactic, 90)
        return world.players.position(0)

    assert first_seconds("finish", 3600) == first_seconds("snipe", 3600) != first_seconds("head-off", 3600)
    assert first_seconds("finish", 4000) == first_seconds("head-off", 4000)


def test_a_sniper_stays_near_enough_for_its_hits_to_count():
    data = CAMPS.to_data()
    data["abilities"]["guardian_volley"]["range"] = 260
    content = type(CAMPS).from_data(data)
    guard = c.Spawn("guardian", (2000, 2000), pace=0.0, home=(1900, 2000))
    world = World(content, (4000, 4000), setup=[c.AddPlayer((2210, 2000), invulnerable=True), guard])
    types = [type_ for type_, _, _ in events_of(world, "snipe", 300)]
    assert types.count(HIT) > 3 * types.count(SHRUG)  # A dodge can take it out of reach for a moment.


def test_a_bot_walks_out_of_a_volley_that_is_being_wound_up():
    setup = [c.AddPlayer((2200, 2000)), c.Spawn("guardian", (2000, 2000), vigour=100)]
    events = events_of(World(CONTENT, (4000, 4000), setup=setup), "trail", 480)
    assert HURT not in [type_ for type_, _, _ in events]


def test_a_bot_shoots_the_hunter_that_it_can_see_before_a_nearer_one_behind_a_wall():
    setup = [c.AddPlayer((1000, 1000)), c.Spawn("dummy", (1150, 1000)), c.Spawn("dummy", (780, 1000))]
    events = events_of(World(CONTENT, (2000, 2000), [(1060, 0, 30, 2000)], setup=setup), "head-off", 90)
    assert {enemy for type_, _, enemy in events if type_ == HIT} == {1}


def test_a_party_takes_on_one_camp_together_and_stands_apart():
    setup = [c.AddPlayer((1800, 2000)), c.AddPlayer((2300, 2000))]
    setup += [c.Spawn("guardian", (x, 2000), vigour=100) for x in (1400, 2800)]
    world = World(CONTENT, (4000, 4000), setup=setup)
    events = events_of(world, "head-off", 400)
    assert dist(world.players.position(0), world.players.position(1)) > 40
    assert {(player, enemy) for type_, player, enemy in events if type_ == HIT} == {(0, 0), (1, 0)}


def test_the_turret_moves_until_the_seventh_wave_and_never_in_it(monkeypatch):
    brief = CONTENT.waves["wave_01"].model_copy(
        update={"camps": (), "hunters": CONTENT.waves["wave_01"].hunters[:1]}
    )
    waves = {f"wave_{n}": brief.model_copy(update={"order": n}) for n in range(1, 9)}
    content = replace(CONTENT, waves=waves, spells={SPARK: CONTENT.spells[SPARK]})
    places = {}

    def watched(match, *fighters, hurry):
        play_tick(match, *fighters, hurry=hurry)
        places.setdefault(match, set()).add(match.world.players.position(0))

    monkeypatch.setattr(policies, "play_tick", watched)
    play_run(content, "turret", 0)
    assert [len(seen) > 1 for seen in places.values()] == [True] * 6 + [False] * 2


@pytest.mark.parametrize(
    ("appraiser", "bought"), [(Appraiser, "modifier_damage"), (FiringAppraiser, "venom")]
)
def test_firing_a_wand_finds_a_strong_card_that_was_never_measured(appraiser, bought):
    venom = {"type": 1, "meta": {"effects": ["venom"], "shop_cost": 24}}
    content = content_with(spells={"venom": venom}, effects={"venom": {"duration": 0, "damage": 100}})
    run = Run.begin(content, 0)
    seat = run.state.seats[0]
    seat.gold, seat.offers, seat.upgrades = 24, ["venom", "modifier_damage"], dict.fromkeys(UPGRADES, 3)
    Shopper(run, 0, appraiser(content, worth_of(CONTENT)), rerolls=0).visit()
    assert run.state.seats[0].wand == [bought, SPARK]


def test_the_balance_tables_describe_the_runs_of_their_seeds(capsys, monkeypatch):
    brief = CONTENT.waves["wave_01"].model_copy(update={"camps": ()})
    content = replace(CONTENT, waves={"wave_01": brief})
    monkeypatch.setattr(balance, "load_content", lambda: content)
    assert balance.main(["--runs", "2", "--seed", "5", "--jobs", "1"]) == 0
    said, runs = capsys.readouterr().out, [play_run(content, "skilled", seed) for seed in (5, 6)]
    assert said.endswith(f"| {sum(max(run.crowds[0]) for run in runs) / 2:.0f} |\n")
    card, wands = runs[0].to_data()["wand"][0], [run.to_data()["wand"] for run in runs]
    assert "won 2 of 2" in said and f"`{card}` {sum(card in wand for wand in wands) / 2:.0%}" in said


@pytest.mark.parametrize(("mana", "seeds"), [(5, "none"), (5000, "7")], ids=["it fires", "it cannot fire"])
def test_the_table_of_losses_names_the_seeds_in_which_the_bot_hit_nothing(mana, seeds, capsys, monkeypatch):
    long = {"camps": (), "time_limit": 20, "hunter_health": 100, "power": 0.1}
    spark = content_with(spells={"spark_bolt": {"type": 0, "meta": {"mana_cost": mana}}}).spells["spark_bolt"]
    waves = {"wave_01": CONTENT.waves["wave_01"].model_copy(update=long)}
    content = replace(CONTENT, waves=waves, spells={"spark_bolt": spark})
    monkeypatch.setattr(balance, "load_content", lambda: content)
    assert balance.main(["losses", "--runs", "1", "--seed", "7", "--jobs", "1"]) == 0
    said = f"Losses: 1 in wave 1.\n\nSeeds lost in a wave with no hit for 15 s: {seeds}.\n"
    assert capsys.readouterr().out == said


@pytest.mark.parametrize(("word", "status", "said"), [("--help", 0, "losses"), ("crwds", 2, '"crowds"?')])
def test_balance_answers_help_and_a_wrong_table_at_once(word, status, said, capsys):
    with pytest.raises(SystemExit) as stop:
        balance.main([word])
    assert stop.value.code == status and said in "".join(capsys.readouterr())


def test_the_bench_of_runs_counts_the_ticks_that_they_played(capsys, monkeypatch):
    monkeypatch.setattr("game.cli.simulate.read_content", lambda args: ONE_WAVE)
    monkeypatch.setattr(whole_run, "RUNS", 1)
    assert main(["bench", "--scene", "run", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["ticks"] == play_run(ONE_WAVE, "skilled", 0).to_data()["ticks"]
    assert main(["bench", "--scene", "run", "--draw"]) == 2


def shop_with(content, most_ratings):
    """Visits the last shop. It fails instead of hanging if the bot asks for too many ratings."""

    class Counting(Appraiser):
        ratings = 0

        def best(self, rows, mana):
            self.ratings += 1
            assert self.ratings < most_ratings
            return super().best(rows, mana)

    run = Run.begin(content, 1)
    run.state.waves_cleared, run.state.seats[0].gold = len(run.wave_ids) - 1, 50
    Shopper(run, 0, Counting(content, worth_of(content)), 0).visit()
    return run.state.seats[0]


def test_a_bot_leaves_a_shop_whose_upgrades_are_free():
    rules = CONTENT.to_data()["rules"]["shop"] | {"upgrade_step": 0, "health_cost": 0, "health_gain": 10}
    assert 50 < shop_with(content_with(rules={"shop": rules}), 5000).upgrades["health"] <= 100


def test_a_bot_stops_rearranging_a_wand_that_is_worth_less_than_nothing():
    content = content_with(
        effects={"frail": {"duration": 1, "damage_taken_mult": 10}},
        spells={SPARK: {"type": 0, "meta": {"caster_effects": ["frail"]}}},
        rules={
            "wand": CONTENT.to_data()["rules"]["wand"] | {"cards": [SPARK, SPARK], "extra_action_wait": 10}
        },
    )
    assert shop_with(content, 5000).wand
