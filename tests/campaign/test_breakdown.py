import pytest

from game.campaign.breakdown import breakdown
from game.campaign.run import Run
from game.campaign.state import RunState
from game.match.wave import WaveMatch
from game.sim.io.input import Input
from tests.scenes import content_with, kin


def action(damage, **meta):
    return {"type": 0, "meta": {"damage": damage, "radius": 20} | meta}


WAVE = {"order": 1, "arena": "void", "objectives": [{"kind": "survive", "time": 1}]}
CONTENT = content_with(
    spells={
        "seven": action(7),
        "carrier": action(1000, trigger="hit"),
        "weaver": action(0.5, weave=2, copies=1),
        "torch": action(0, effects=["sting"]),
    },
    effects={"sting": {"damage": 3}},
    abilities={
        "boom": {"kind": "slam", "damage": 11, "radius": 500},
        "darts": {"kind": "volley", "damage": 13, "radius": 20},
    },
    relics={"drum": {"on": "cast", "ability": "boom"}, "quiver": {"on": "cast", "ability": "darts"}},
    enemies={"post": kin("dummy", hp=1e6, radius=60)},
    waves={"wave_01": WAVE | {"camps": [{"kind": "post", "at": [2200, 2048]}]}},
)


def after_one_cast(*wands, relics=(), run=None):
    run = run or Run.begin(CONTENT, 1, len(wands))
    for seat, wand in zip(run.state.seats, wands, strict=True):
        seat.wand, seat.relics = wand, list(relics)
    run.state.waves_cleared = 0
    match = WaveMatch(run, 0)
    while not match.fight.settled:
        for seat in range(len(wands)):
            match.send_for(seat, Input(aim=(2200, 2048), cast=match.tick == 0))
        match.step()
    return run


def test_each_card_relic_and_effect_gets_its_own_damage():
    run = after_one_cast(["seven", "carrier", "weaver", "torch", "seven"], relics=["drum", "quiver"])
    assert [tuple(share) for share in breakdown(run, 0)] == [
        ("spells", "carrier", 1000),
        ("spells", "seven", 14),
        ("relics", "quiver", 13),
        ("relics", "drum", 11),
        ("effects", "sting", 3),
        ("spells", "weaver", 1),
        ("spells", "torch", 0),
    ]
    assert run.state.figures.damage_dealt == 1042


def test_each_seat_has_its_own_damage():
    run = after_one_cast(["seven"], ["carrier", "seven", "seven"])
    assert [[share.damage for share in breakdown(run, seat)] for seat in (0, 1)] == [[7], [1000, 14]]


def test_a_sold_card_keeps_its_row_across_a_save():
    saved = after_one_cast(["seven"]).state.model_dump_json()
    run = after_one_cast(["weaver"], run=Run(CONTENT, RunState.model_validate_json(saved)))
    assert [(share.id, share.damage) for share in breakdown(run, 0)] == [("seven", 7), ("weaver", 1)]


@pytest.mark.parametrize("earlier", [0.0, 0.6, 250.3])
def test_the_rounded_rows_add_up_to_the_total_even_in_a_run_saved_without_sources(earlier):
    run = Run.begin(CONTENT, 1)
    run.state.seats[0].dealt = {"spells": {"seven": 1.4, "torch": 1.4, "gone": 1.4}}
    run.state.figures.damage_dealt = 4.2 + earlier
    shares = breakdown(run, 0)
    assert sum(share.damage for share in shares) == round(4.2 + earlier)
    assert (shares[-1].table == "other") == (earlier > 1)


def test_a_saved_run_whose_damage_could_not_be_added_up_is_refused():
    saved = Run.begin(CONTENT, 1).state.model_dump()
    saved["seats"][0]["dealt"] = {"spells": {"seven": 1e308, "torch": 1e308}}
    with pytest.raises(ValueError, match=r"dealt\.spells\.seven"):
        RunState.model_validate(saved)
