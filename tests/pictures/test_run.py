"""A run, from its setup to its results."""

from dataclasses import replace

from game.campaign.run import Run
from game.match.wave import WaveMatch
from game.sim.io import commands as c
from game.sim.io.cause import Cause
from game.ui.screens.play.battle import BattleScreen
from game.ui.screens.run.flow import RunFlow
from game.ui.screens.run.results import Results
from game.ui.screens.run.shop import ShopScreen
from tests.campaign.endless import ENDLESS
from tests.pictures.tour import CONTENT, LARGE, SMALL
from tests.scenes import BOUNCE, HOMING, SPARK


def run_with(cleared=0, **owned):
    run = Run.begin(CONTENT, 7, start="pyromancer", difficulty="hard")
    run.state.waves_cleared = cleared
    for name, value in owned.items():
        setattr(run.state.seats[0], name, value)
    return run


def fight(game, run):
    match = WaveMatch(run, 0)
    game.open(BattleScreen, match, run.briefing(0))
    return match


def test_the_setup_looks_right(tour):
    game = tour()
    RunFlow(game.services).set_up()
    game.wait(0)
    game.click("start duelist", "difficulty hard")
    game.shows("setup")


def test_the_shop_looks_right(tour, monkeypatch):
    monkeypatch.setattr("game.ui.kit.frame_budget.clock", lambda: 0.0)  # One frame measures every offer.
    offers = [HOMING, "", BOUNCE, "modifier_twin"]
    run = run_with(1, gold=25, offers=offers, bag=["lance", "modifier_speed"], relics=["orrery"])
    game = tour()
    game.open(ShopScreen, run, 0, print)
    game.click("lock 2")
    game.point("offer 0")
    game.wait(40)
    game.shows("shop")
    game.point("wand 0")
    game.shows("shop-wand-tip")
    game.mouse_down("bag 1")
    game.point("wand 2")
    game.shows("shop-dragging")


def test_a_small_shop_and_its_dialogs_look_right(tour, monkeypatch):
    run = run_with(gold=200, wand=[HOMING] * 4, loot=["lance"], bag=["lance"])
    game = tour(size=SMALL, language="zh_CN")
    game.open(ShopScreen, run, 0, print)
    game.press("down", "right")
    game.shows("shop-zh")
    monkeypatch.setattr("game.ui.kit.frame_budget.clock", lambda: 0.0)  # One frame measures every relic.
    game.click("Relic")
    game.point("relic 1")
    game.shows("relic-choice-zh")
    game.click("relic 1", "Fight!")
    game.shows("shop-cannot-fire-zh")


def test_a_battle_looks_right(tour):
    game = tour()
    match = fight(game, run_with(wand=[HOMING, "frost_bolt"], relics=["riposte", "orrery"]))
    game.point((900, 200))
    game.wait(10, 0.21)
    x, y = game.top.area.position
    match.command(c.Spawn("warden", (x + 330, y - 90), hp=700, home=(x + 800, y), camp=1))
    game.mouse_down((900, 200))
    game.press("space")
    game.wait(9, 0.023)
    game.shows("battle")
    game.press("escape")
    game.shows("pause")


def test_a_waves_opening_looks_right(tour):
    game = tour(size=LARGE)
    fight(game, run_with(1, wand=[HOMING] * 14 + [SPARK]))
    game.mouse_down((900, 200))
    game.wait(3, 0.11)
    game.shows("battle-opening")


def test_the_late_states_of_a_battle_look_right(tour):
    game = tour(size=SMALL)
    match = fight(game, run_with(wand=[HOMING]))
    x, y = game.top.area.position
    match.command(c.Spawn("usurper", (x + 200, y), hp=300, camp=1, home_ground="home_ground"))
    match.command(c.Spawn("hunter", (x - 1000, y + 300)))
    game.wait(2)
    renderer = game.top.area.live.renderer
    status = match.snapshot.battle._replace(
        phase=1, gold=37, overtime=True, can_move_on=True, interceptions=1
    )
    for name, battle in (("overtime", status), ("cleared", status._replace(phase=2, won=True))):
        renderer.snapshot = replace(renderer.snapshot, battle=battle)
        game.wait(0)
        game.shows(f"battle-{name}")


def test_the_results_look_right(tour):
    run = run_with(4, wand=[HOMING, BOUNCE, SPARK], relics=["orrery"])
    run.state.seats[0].killed_by, figures = Cause("guardian", "guardian_slam"), run.state.figures
    figures.ticks, figures.damage_dealt, figures.kills, figures.interceptions = 20_000, 12_345, 178, 3
    for outcome, options in (("lost", {}), ("won", {"size": SMALL, "language": "zh_CN"})):
        game, run.state.outcome = tour(**options), outcome
        game.open(Results, run, 0, outcome == "won", print, print)
        game.shows(f"results-{outcome}")


def test_rarity_and_the_endless_screens_look_right(tour, monkeypatch):
    monkeypatch.setattr("game.ui.kit.frame_budget.clock", lambda: 0.0)  # One frame measures every offer.
    rarities = {HOMING: "uncommon", "lance": "rare"}
    spells = {id_: CONTENT.spells[id_].model_copy(update={"rarity": to}) for id_, to in rarities.items()}
    content = replace(CONTENT, spells={**CONTENT.spells, **spells}, rules=ENDLESS.rules)
    state = run_with(12, gold=25, offers=[HOMING, "lance", BOUNCE], locked=[1]).state
    state.won_after, game = 10, tour(size=SMALL, content=content)
    game.services.profile.add_progress(state, 0)
    game.open(ShopScreen, Run(content, state), 0, print)
    game.wait(1)
    game.shows("shop-endless")
    state.outcome, state.seats[0].killed_by = "won", Cause("guardian", "guardian_slam")
    game.open(Results, Run(content, state), 0, False, print, print)
    game.shows("results-endless")
