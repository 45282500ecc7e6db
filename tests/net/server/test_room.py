"""A room's rules, on a clock of the test's own."""

import zlib
from dataclasses import replace

import pytest

from game.campaign.shop import Buy, Reroll, Upgrade
from game.content.catalog import load_content
from game.net.protocol import messages as m
from game.net.protocol.datagrams import Inputs, Ticks, WatcherCamera
from game.net.protocol.inputs import IDLE, Controls
from game.net.protocol.watcher_frames import FRAME_TAG
from game.net.server.envelopes import Kind, RoomSettings
from game.net.server.seating import Holder, SavedRoom
from game.net.server.worker import Rooms
from game.sim.core import events
from game.sim.dispatch import dispatch
from game.sim.io import commands as c
from game.sim.io.input import Input
from tests.net.network import late_wave

CONTENT = load_content()
CHARGE = Controls.of(Input(move=(1, 0), aim=(0, 0), cast=True, dash=True))


class Harness:
    """Seat n of each room is on connection 10 × room + n."""

    def __init__(self, players=2, rooms=1, saved=None):
        saved, self.now, self.envelopes = (saved or SavedRoom()).model_dump_json(), 100.0, []
        self.all = Rooms(CONTENT, RoomSettings(players, seed=3), dict.fromkeys(range(rooms), saved), self.now)
        self.links = [10 * room + seat for room in range(rooms) for seat in range(players)]
        for link in self.links:
            hello = m.Hello(protocol=1, rules=1, secret="0" * 32, tokens=[f"{link:032x}"])
            self.give(Kind.PLAYER_JOINED, link, hello)

    @property
    def room(self):
        return self.all.rooms[0]

    @property
    def world(self):
        return self.room.authority.world

    def give(self, kind, link, body=None):
        self.all.deliver([(kind, link // 10, link, body)], self.now)

    def say(self, link, message):
        self.give(Kind.MESSAGE, link, message.model_dump_json().encode())

    def press(self, link, *keys, lag=0):
        room = self.all.rooms[link // 10]
        if room.authority:
            tick = room.authority.world.tick
            self.give(
                Kind.DATAGRAM,
                link,
                Inputs(room._turn, max(tick - lag, 0), tick + 1, self.now, list(keys)).packed(),
            )

    def tick(self, count=1, speaking=None):
        for _ in range(count):
            for link in self.links if speaking is None else speaking:
                self.press(link, IDLE)
            self.now += 1 / 60
            self.all.tick(self.now)
            self.envelopes += self.all.take_envelopes()
        return self

    def go_on(self, links=None):
        for link in links or self.links:
            self.say(link, m.Ready(turn=self.all.rooms[link // 10]._turn, ready=True))
        return self.tick()

    def sent(self, kind, link):
        return [body for each, _, to, body in self.envelopes if (each, to) == (kind, link)]


def fighting(**more):
    return Harness(**more).go_on().go_on().tick(2)


def test_no_flood_of_inputs_buys_speed_cooldown_or_mana():
    def played(flood):
        harness, deeds = fighting(), []
        for _ in range(200):
            for _ in range(flood):
                harness.press(0, *[CHARGE._replace(move_x=127 if flood == 1 else -128)] * min(flood, 60))
            harness.tick(speaking=[1])
            deeds += harness.world.events["type"][harness.world.events["player"] == 0].tolist()
            speeds.append(abs(harness.world.players.bodies.move_x[0]))
        return deeds.count(events.CAST), deeds.count(events.DASH), harness.world.players.casters[0].mana

    speeds = []
    honest = played(1)
    assert played(20) == honest and honest[0] > 10 and honest[1] > 1
    assert max(speeds) == 1


def test_a_late_input_is_replaced_by_the_last_and_a_silent_seat_lets_go():
    harness = fighting()
    harness.press(0, Controls.of(Input(move=(0, 1))))
    places = [harness.tick(speaking=[1]).world.players.position(0)[1] for _ in range(45)]
    assert places[20] - places[0] == pytest.approx(20 * CONTENT.rules.player.speed / 60)
    assert places[-1] == places[-10]


def test_the_fight_stands_still_only_while_nobody_who_could_win_it_is_there():
    harness = fighting().tick(130)
    tick = harness.tick(60, speaking=[]).world.tick
    assert harness.tick(600, speaking=[]).world.tick == tick
    assert harness.tick(90, speaking=[1]).world.tick == tick + 90
    assert not harness.world.battle.is_over


def stranded():
    """Seat 1 is at full health and has been silent for 1.5 s when seat 0 falls."""
    harness = fighting().tick(200).tick(90, speaking=[0])
    harness.world.players.drain(0, 1e9)
    return harness


def test_a_fallen_player_waits_for_a_teammate_who_has_stalled():
    harness = stranded()
    tick = harness.world.tick
    assert harness.tick(90, speaking=[0]).world.tick == tick
    assert harness.tick(30).world.players.alive() == [1] and not harness.world.battle.is_over


def test_a_fall_in_the_middle_of_a_tick_does_not_lose_the_run_while_a_teammate_is_away():
    harness = fighting().tick(200).tick(90, speaking=[0])
    harness.world.players.bodies.hp[0] = 0.01
    dispatch(harness.world, c.Spawn("swarmer", harness.world.players.position(0)))
    assert harness.tick(90, speaking=[0]).world.players.alive() == [] and not harness.room.run.state.outcome
    assert harness.tick(5).world.players.alive() == [1]


def test_the_wait_for_a_teammate_ends_after_thirty_seconds():
    harness = stranded().tick(29 * 60, speaking=[0])
    assert harness.room.run.state.outcome == ""
    assert harness.tick(62, speaking=[0]).room.run.state.outcome == "lost"


def test_nobody_waits_for_a_teammate_who_chose_to_leave():
    harness = stranded()
    harness.say(1, m.Bye())
    assert harness.tick(2, speaking=[0]).room.run.state.outcome == "lost"


def test_a_wave_is_scaled_for_those_who_are_there_as_it_begins():
    harness = Harness(players=4).go_on()
    for link in (1, 2, 3):
        harness.say(link, m.Bye())
    plan = harness.go_on([0]).world.battle.plan
    assert plan == fighting(players=1).world.battle.plan != fighting(players=4).world.battle.plan


def test_the_server_checks_a_shop_command_and_changes_only_the_senders_seat():
    harness = Harness().go_on()
    before = harness.room.run.state.model_copy(deep=True)
    for _ in range(30):
        for command in (Reroll(), Buy(0), Upgrade("power"), Upgrade("free gold")):
            harness.say(1, m.Deal.of(command))
    mine, theirs = harness.room.run.state.seats[1], harness.room.run.state.seats[0]
    assert theirs == before.seats[0] and 0 <= mine.gold < before.seats[1].gold and mine.upgrades == {}


def test_nothing_is_sold_during_a_fight():
    harness = fighting()
    before = harness.room.run.state.model_copy(deep=True)
    harness.say(0, m.Deal.of(Reroll()))
    assert harness.room.run.state == before


def test_a_wave_waits_until_all_are_ready_and_ten_seconds_for_a_dropped_player():
    harness = Harness().go_on()
    stale = harness.room._turn - 1
    harness.say(1, m.Ready(turn=stale, ready=True))
    assert not harness.go_on([0]).tick(30).room.authority
    harness.give(Kind.LEFT, 1)
    assert not harness.tick(9 * 60).room.authority
    assert harness.tick(2 * 60).room.authority


def test_each_seat_has_its_own_start_and_only_the_first_sets_the_difficulty():
    harness = Harness()
    harness.say(0, m.Choose(start="no such", difficulty="easy"))
    harness.say(1, m.Choose(start="duelist", difficulty="hard"))
    state = harness.go_on().room.run.state
    assert ([seat.start for seat in state.seats], state.difficulty) == (["apprentice", "duelist"], "easy")


def test_asking_for_the_world_over_and_over_gets_it_only_now_and_then():
    harness = fighting()
    for _ in range(300):
        harness.say(0, m.Resync())
        harness.tick()
    assert (
        sum(b'"kickoff"' in zlib.decompress(frame[4:]) for frame in harness.sent(Kind.SEND_MESSAGE, 0)) == 3
    )


def test_a_seat_whose_fresh_world_came_late_is_sent_the_ticks_since():
    harness = fighting().tick(60)
    tick = harness.world.tick
    harness.press(0, lag=40)
    news = min(
        map(Ticks.read, harness.tick(8, speaking=[1]).sent(Kind.SEND_DATAGRAM, 0)[-4:]), key=lambda n: n.first
    )
    assert news.first == tick - 39 and len(news.rows) > 40


@pytest.mark.parametrize(("lost", "longest_wait"), [(1, 0), (2, 0), (3, 3), (12, 3)])
@pytest.mark.parametrize("phase", range(4))
def test_two_lost_datagrams_cost_nothing_and_a_longer_gap_is_soon_mended(lost, longest_wait, phase):
    harness = fighting().tick(60 + 2 * phase)
    last = Ticks.read(harness.sent(Kind.SEND_DATAGRAM, 0)[-1])
    known, harness.envelopes = last.first + len(last.rows) - 1, []
    for _ in range(2 * (lost + longest_wait + 1)):
        harness.press(0, IDLE, lag=harness.world.tick - known + 10)
        harness.tick(speaking=[1])
    arrived = map(Ticks.read, harness.sent(Kind.SEND_DATAGRAM, 0)[lost:])
    assert any(news.first <= known + 1 and news.checksum for news in arrived)


def test_a_player_who_rejoins_is_not_sent_its_old_clock():
    harness = fighting().tick(10)
    token = harness.room._seating.slots[0].holder.token
    assert Ticks.read(harness.sent(Kind.SEND_DATAGRAM, 0)[-1]).stamp
    harness.give(Kind.LEFT, 0)
    harness.give(Kind.PLAYER_JOINED, 5, m.Hello(protocol=1, rules=1, secret="0" * 32, tokens=[token]))
    assert {
        Ticks.read(each).stamp for each in harness.tick(10, speaking=[1]).sent(Kind.SEND_DATAGRAM, 5)
    } == {0}


def test_one_rooms_crash_sends_it_back_to_its_shop_and_ends_no_other(capsys):
    harness = fighting(rooms=2).tick(10)
    other = harness.all.rooms[1].authority.world
    tick, harness.world.bullets = other.tick, None
    harness.tick(5)
    assert (harness.sent(Kind.DROP, 0), harness.sent(Kind.DROP, 10), other.tick) == (
        ["crashed"],
        [],
        tick + 5,
    )
    assert harness.room.authority is None and len(harness.room.run.state.seats) == 2
    assert "room 1 crashed" in capsys.readouterr().err


@pytest.fixture(scope="module")
def late():
    return late_wave()


def late_harness(late):
    holders = [Holder(name="", token=f"{seat:032x}") for seat in range(4)]
    return Harness(4, saved=SavedRoom(holders=holders, run=late.state)).go_on()


def test_what_a_player_is_sent_is_small_whatever_the_number_of_bullets(late):
    def sizes(bullets):
        harness = late_harness(late)
        shot = replace(
            harness.world.players.casters[0].wand.volley[0][1], speed=0.0, lifetime=99.0, damage=0.0
        )
        dispatch(harness.world, c.Launch(shot, [(30.0, 30.0, 1.0, 0.0)] * bullets))
        for row in late.rows[:120]:
            for seat, keys in enumerate(row):
                harness.press(seat, keys, lag=14)
            harness.tick(speaking=[])
        assert Ticks.read(harness.sent(Kind.SEND_DATAGRAM, 0)[-1]).rows[-1] in late.rows[118:120]
        return [len(datagram) for datagram in harness.sent(Kind.SEND_DATAGRAM, 0)]

    assert sizes(3000) == sizes(1) and sum(sizes(1)[-30:]) < 5_000


def test_a_watcher_with_the_crowd_out_of_view_is_sent_under_a_quarter(late):
    harness = late_harness(late)
    for link in (7, 8):
        harness.give(Kind.WATCHER_JOINED, link)
    for tick, row in enumerate(late.rows):
        for seat, keys in enumerate(row):
            harness.press(seat, keys)
        if tick == len(late.rows) - 120:
            harness.envelopes.clear()
        if tick >= len(late.rows) - 130:
            (x, y), terrain = harness.world.players.position(0), harness.world.terrain
            far = (
                0 if x > terrain.width / 2 else terrain.width,
                0 if y > terrain.height / 2 else terrain.height,
            )
            for link, at in ((7, (x, y)), (8, far)):
                harness.give(Kind.DATAGRAM, link, WatcherCamera(2**20, *map(round, at)).packed())
        harness.tick(speaking=[])
    near, far = (
        [f for f in harness.sent(Kind.SEND_MESSAGE, link) if zlib.decompress(f[4:])[:1] == FRAME_TAG]
        for link in (7, 8)
    )
    assert len(near) == len(far) == 40
    assert sum(map(len, far)) < sum(map(len, near)) / 4


def test_nothing_piles_up_for_a_watcher_who_does_not_keep_up():
    harness = fighting()
    harness.give(Kind.WATCHER_JOINED, 7)
    harness.give(Kind.DATAGRAM, 7, WatcherCamera(0, 0, 0).packed())
    frames = harness.tick(600).sent(Kind.SEND_MESSAGE, 7)
    assert sum(zlib.decompress(frame[4:])[:1] == FRAME_TAG for frame in frames) == 20
