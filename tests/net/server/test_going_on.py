"""After a win, the party decides whether the run goes on into endless waves."""

import pytest

from game.net.protocol import messages as m
from game.net.server.envelopes import Kind
from game.net.server.seating import Holder, SavedRoom
from tests.campaign.endless import ENDLESS, won_run
from tests.net.server.test_room import Harness

NEWCOMER = m.Hello(protocol=1, rules=1, secret="0" * 32)


@pytest.fixture
def party(monkeypatch):
    """A room that a server has read from its store, just after a win."""
    monkeypatch.setattr("tests.net.server.test_room.CONTENT", ENDLESS)
    holders = [Holder(name="", token=f"{link:032x}") for link in range(2)]
    return Harness(saved=SavedRoom(holders=holders, run=won_run(players=2).state)).tick()


def answer(party, link, yes):
    party.say(link, m.GoOn(turn=party.room._turn, yes=yes))
    party.tick(6)


def stored(party):
    return SavedRoom.model_validate_json(party.sent(Kind.SAVE, 0)[-1])


def test_the_run_goes_on_when_all_agree_and_resumes_from_the_store(party):
    answer(party, 0, yes=True)
    assert stored(party).run.outcome == "won"
    answer(party, 1, yes=True)
    resumed = Harness(saved=stored(party)).go_on()
    assert resumed.room.run.state.won_after == 2 and resumed.world.battle.plan.vigour == 1.1


def test_one_no_ends_the_run_and_a_yes_does_not_begin_another(party):
    answer(party, 0, yes=True)
    answer(party, 1, yes=False)
    answer(party, 1, yes=True)
    party.go_on([1]).tick(6)
    assert stored(party).run is None
    party.go_on([0]).tick(6)
    assert stored(party).run.waves_cleared == 0


def test_the_others_go_on_without_a_player_who_left(party):
    party.say(1, m.Bye())
    answer(party, 0, yes=True)
    assert stored(party).run.won_after == 2


def test_a_newcomer_gets_the_room_only_once_the_winners_have_left(party):
    party.say(1, m.Bye())
    party.give(Kind.PLAYER_JOINED, 2, NEWCOMER)
    assert party.tick(6).sent(Kind.DROP, 2) == ["begun"]
    party.say(0, m.Bye())
    party.give(Kind.PLAYER_JOINED, 3, NEWCOMER)
    assert party.tick(6).room.links == [3] and stored(party).run is None
