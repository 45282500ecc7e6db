"""Who gets into a room, and what the others are told."""

import json
import pkgutil
import random
import socket
from types import SimpleNamespace

import pytest

from game.cli import main
from game.net.client.session import WatcherSession
from game.net.protocol import limits
from game.net.protocol import messages as m
from game.net.protocol.datagrams import Inputs
from game.net.protocol.inputs import IDLE
from game.net.protocol.join_codes import Address
from game.net.protocol.link import encode_for_stream
from tests.net.network import player


@pytest.fixture
def server(net):
    return net.serve(5, players=2)


def seated(net, code, name="", through=None):
    session = player(code, name, through)
    net.run([session], lambda: session.party)
    return session


def refusal(net, session, others=()):
    net.run([session, *others], lambda: session.connection.failure)
    assert session.party is None, "it learnt something of the room"
    return session.connection.failure


def test_the_servers_data_comes_with_the_seat(net, server):
    session = seated(net, server.codes[0][0], "  小林\x1b[2J <b>%s{0}" + "x" * 40)
    assert list(session.content.waves) == ["short_1"]
    assert session.party.members[0].name == "小林 [2J <b>%s{0}xxxxx"


def test_a_wrong_secret_learns_nothing(net, server):
    assert refusal(net, player(server.codes[0][0]._replace(secret=bytes(16)))) == "wrong_code"


def test_a_server_with_another_certificate_is_never_told_the_secret(net, server, monkeypatch):
    said = []
    monkeypatch.setattr("game.net.protocol.link.Link.send", lambda _link, data: said.append(data))
    assert refusal(net, player(server.codes[0][0]._replace(fingerprint=bytes(32)))) == "other_server"
    assert said == []


@pytest.mark.parametrize(
    "constant", ["game.net.client.session.RULES_VERSION", "game.net.protocol.messages.PROTOCOL"]
)
def test_a_client_of_another_version_is_told_why_it_is_refused(net, server, monkeypatch, constant):
    own = pkgutil.resolve_name(constant)
    monkeypatch.setattr(constant, 999)
    session = player(server.codes[0][0])
    monkeypatch.setattr(constant, own)  # The client has made its `Hello`, and the server shares the constant.
    assert refusal(net, session) == "other_version" and "another version" in session.connection.trouble


def test_two_copies_on_one_machine_take_two_seats_and_a_third_is_told_that_it_is_full(net, server):
    code = server.codes[0][0]
    first = seated(net, code)
    first._tokens._file._writer.finish()
    second = player(code)
    assert second._tokens.held == first._tokens.held != []
    net.run([first, second], lambda: second.party)
    assert (first.seat, second.seat, first.connection.is_joined) == (0, 1, True)
    assert refusal(net, player(code), [first, second]) == "full"


def test_a_watch_code_takes_no_seat_even_when_passed_off_as_the_other(net, server):
    code, watch_code = server.codes[0]
    assert refusal(net, player(watch_code._replace(watches=False))) == "nonsense"
    assert len(seated(net, code).party.members) == 1


@pytest.mark.parametrize("as_datagram", [False, True])
def test_a_watcher_who_tries_to_play_is_dropped(net, server, as_datagram):
    watcher = WatcherSession(server.codes[0][1], None)
    net.run([watcher], lambda: watcher.party)
    if as_datagram:
        watcher.connection.send_datagram(Inputs(watcher.party.turn, 0, 1, 1.0, [IDLE]).packed())
    else:
        watcher.connection.send(m.Ready(turn=watcher.party.turn, ready=True))
    net.run([watcher], lambda: watcher.connection.failure)
    assert watcher.connection.failure == "misbehaved"


def flood_of_datagrams(link):
    for _ in range(200):
        link.send_datagram(Inputs(0, 0, 1, 1.0, []).packed())


BAD_TRAFFIC = {
    "too long": lambda link: link.send((10**9).to_bytes(4, "little")),
    "a bomb": lambda link: link.send(encode_for_stream(b" " * 10**6)),
    "nested": lambda link: link.send(encode_for_stream(b"[" * 5000)),
    "not packed": lambda link: link.send(b"\x04\0\0\0junk"),
    "another's deal": lambda link: link.send(
        encode_for_stream(b'{"type": "deal", "name": "Reroll", "seat": 0}')
    ),
    "gold": lambda link: link.send(encode_for_stream(b'{"type": "deal", "name": "Buy", "offer": -1}')),
    "too many messages": lambda link: link.send(m.packed(m.Resync()) * 200),
    "too many datagrams": flood_of_datagrams,
    "a strange datagram": lambda link: link.send_datagram(b"\x63"),
    "another stream": lambda link: link.quic.send_stream_data(4, b"x"),
}


@pytest.mark.parametrize("kind", BAD_TRAFFIC)
def test_bad_traffic_drops_its_sender_and_nobody_else(net, server, kind):
    code = server.codes[0][0]
    honest, faulty = seated(net, code), seated(net, code)

    def misbehave():
        if faulty.connection.is_joined:
            BAD_TRAFFIC[kind](faulty.connection._link)
        return faulty.connection.failure or faulty.join_count > 1

    net.run([honest, faulty], misbehave)
    faulty.close()
    net.run([honest], lambda: [member.here for member in honest.party.members] == [True, False])
    assert honest.connection.is_joined and honest.join_count == 1


def test_noise_and_mangled_packets_disturb_nobody(net, server):
    code = server.codes[0][0]
    proxy = net.proxy(server.address, 0, 0)
    honest = seated(net, code, through=proxy)
    send_noise(code.address, proxy.seen)
    honest.set_ready(True)
    net.run([honest], lambda: honest.party.members[honest.seat].ready)
    assert honest.join_count == 1
    assert not any(code.secret in packet or code.secret.hex().encode() in packet for packet in proxy.seen)


def send_noise(address, overheard):
    seeded = random.Random(5)
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as noisy:
        noisy.bind(("127.0.0.1", 0))
        for number in range(600):
            packet = bytearray(
                seeded.choice(overheard) if number % 2 else seeded.randbytes(seeded.randrange(1400))
            )
            if packet:
                packet[seeded.randrange(len(packet))] = seeded.randrange(256)
            noisy.sendto(packet, address)


def test_a_room_takes_only_so_many_watchers(net, server):
    watch_code = server.codes[0][1]
    watchers = [WatcherSession(watch_code, None) for _ in range(limits.WATCHERS + 1)]
    net.run(watchers, lambda: all(each.party or each.connection.failure for each in watchers))
    assert [each.connection.failure for each in watchers if not each.party] == ["full"]


def test_a_silent_server_is_reported_within_ten_seconds(net, server):
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as deaf:
        deaf.bind(("127.0.0.1", 0))
        session = player(server.codes[0][0]._replace(address=Address(*deaf.getsockname())))
        net.run([session], seconds=9)
    assert session.connection.trouble.startswith("no answer from 127.0.0.1:")


def test_the_command_lets_a_bot_in_and_names_what_is_wrong_with_a_code(net, server, capsys, monkeypatch):
    code, watch_code = server.codes[0]
    monkeypatch.setattr(
        "game.bots.online.time", SimpleNamespace(perf_counter=lambda: net.now, sleep=net.frame)
    )
    assert main(["join", str(code).upper(), "--bot", "idle", "--seconds", "2", "--json"]) == 0
    assert (
        json.loads(capsys.readouterr().out).items()
        >= {"seat": 0, "ticks": 0, "checks": 0, "desyncs": 0}.items()
    )
    for words, cause in (
        ([str(code)[:-3]], "cut short"),
        (["hello"], "not a code"),
        ([str(watch_code)], "only watches"),
        ([str(code._replace(secret=bytes(16)))], "no room with that code"),
        ([str(code), "--address", "127.0.0.1"], "an address and a port"),
    ):
        assert main(["join", *words, "--bot", "idle"]) == 2
        assert cause in capsys.readouterr().err
