"""What a wave changes in a fight, and what it pays."""

from math import dist

from game.sim.io.commands import BeginBattle
from tests.scenes import content_with, events, perform

HOME = [1000, 1000]
START = 121  # The tick at which the fight begins, after two seconds to prepare.


def fight(wave, ticks, player, script=()):
    """A wave with one guardian's camp: its trace and its score."""
    content = content_with(
        arenas={"glade": {"width": 4096, "height": 4096, "camps": [HOME]}},
        waves={"raid": {"order": 99, "arena": "glade", "camps": [{"kind": "guardian"}]} | wave},
    )
    runner = perform(content, ticks=ticks, players=[{"at": player}], script=script)
    runner.world.step([BeginBattle("raid")])
    lines = [runner.world.snapshot().to_dict() for _ in runner.play()]
    return lines, runner.world.battle.score


def test_a_wave_multiplies_what_its_camps_heal():
    script = [{"tick": 2, "enemy": 0, "damage": 500}, {"tick": 2, "enemy": 0, "home": [1000, 1260]}]
    lines, _ = fight({"camp_healing": 1.5}, 400, [3000, 3000], script)
    assert {event["amount"] for event in events(lines, "heal")} == {45, 90}


def test_a_wave_multiplies_the_speed_of_a_chase_but_not_of_a_return():
    def speed(script):
        lines, _ = fight({"camp_pace": 1.5}, 30, [1500, 1000], script)
        before, after = (line["enemies"][0] for line in lines[-2:])
        return round(60 * dist((before["x"], before["y"]), (after["x"], after["y"])))

    assert (speed([]), speed([{"tick": 2, "enemy": 0, "home": [1000, 1300]}])) == (45, 40)


def test_a_wave_multiplies_the_damage_of_abilities():
    lines, _ = fight({"power": 2}, 400, [1125, 1000])
    assert 2 * 22 in {event["damage"] for event in events(lines, "hurt")}


def test_a_player_is_protected_at_the_start_of_a_fight():
    lines, _ = fight({}, START + 120, [1030, 1000])
    hurts = [event["tick"] for event in events(lines, "hurt") if event["tick"] >= START]
    assert hurts[0] >= START + 90


def test_a_lost_wave_pays_no_reward():
    lines, score = fight({"reward": 100, "power": 100}, START + 2, [1030, 1000])
    assert (lines[-1]["players"][0]["hp"], score.won, score.paid) == (0, False, 0)


def test_a_required_camp_stays_when_time_is_up():
    camps = [{"kind": "guardian", "required": True}, {"kind": "guardian"}]
    lines, _ = fight({"camps": camps, "time_limit": 1}, START + 62, [3000, 3000])
    assert [enemy["id"] for enemy in lines[-1]["enemies"]] == [0]


def test_two_groups_with_the_same_time_both_come_when_the_first_is_sent_early():
    hunters = [{"kind": kind, "time": 30} for kind in ("hunter", "swarmer")]
    lines, _ = fight({"camps": [], "hunters": hunters}, START + 70, [2000, 2000])
    assert len(lines[-1]["enemies"]) == 2
