"""Every decoder returns what was encoded, and raises only `BadMessageError` for any other bytes."""

import json
import shutil
import zlib
from contextlib import suppress
from dataclasses import replace
from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.bench.scenes import LateBattle
from game.campaign.fight import Fight
from game.campaign.run import Run
from game.campaign.shop import Arrange, Buy, BuyRelics, MoveCard, Sell, Upgrade
from game.content.saved import BackgroundWriter
from game.errors import BadInputError
from game.net.client.session import PlayerSession, Tokens
from game.net.protocol import messages as m
from game.net.protocol.datagrams import Inputs, Ticks, WatcherCamera
from game.net.protocol.inputs import Controls, read_rows, write_row
from game.net.protocol.join_codes import Address, JoinCode, network_addresses
from game.net.protocol.link import BadMessageError, StreamDecoder, encode_for_stream
from game.net.protocol.watcher_frames import FrameReader, FrameWriter, scene_message
from game.render.raster.pixels import new_surface
from game.render.renderer import Renderer
from game.spells.editing import CardPlace
from game.view import Camera, View
from tests.scenes import CONTENT, TESTS

CODE = JoinCode(Address("127.0.0.1", 9), bytes(range(32)), bytes(range(16)))
tilts, aims = st.integers(-128, 127), st.integers(-32767, 32767) | st.integers(0, 200)
keys = st.builds(Controls, st.integers(0, 31), tilts, tilts, aims, aims)


def write_rows(rows):
    return b"".join(map(write_row, rows, (None, *rows)))


@cache
def frames():
    scene, snapshots = LateBattle(CONTENT, 1), []
    for tick in range(330):
        scene.world.step(scene.next_commands())
        if tick >= 300 and tick % 3 == 0:
            snapshots.append(scene.world.snapshot())
    writer, scenery = FrameWriter(), snapshots[-1].scenery
    return (
        scene_message(0, scenery),
        snapshots,
        [zlib.decompress(writer.write(each)[4:]) for each in snapshots],
    )


def samples():
    row = (Controls(31, 1, -1, 500, 600), Controls(1))
    party = m.Party(
        phase="lobby", turn=1, members=[], needed=2, difficulty="", run=Run.begin(CONTENT, 1).state
    )
    return {
        Inputs.read: Inputs(1, 2, 3, 4.0, list(row)).packed(),
        Ticks.read: Ticks(1, 2, 3, 4, 5.0, 6, []).head() + write_rows([row, row[::-1]]),
        WatcherCamera.read: WatcherCamera(1, 2, 3).packed(),
        m.from_client: m.Deal.of(Buy(1, CardPlace("bag", 2))).model_dump_json().encode(),
        m.from_server: party.model_dump_json().encode(),
        lambda data: StreamDecoder(1000).feed(data): encode_for_stream(b"{}") * 2,
    }


SAMPLES = samples()
edits = st.lists(st.tuples(st.integers(0, 10**6), st.integers(0, 255)), min_size=1, max_size=4)


def edited(data, changes):
    data = bytearray(data)
    for place, byte in changes:
        data[place % len(data)] = byte
    return bytes(data)


@settings(max_examples=5 * settings.default.max_examples)
@given(st.binary(max_size=1200), edits, st.integers(0, 80))
def test_random_and_edited_bytes_raise_only_the_one_error(noise, changes, cut):
    for decode, sample in SAMPLES.items():
        assert decode(sample)
        for data in (noise, sample[:cut] + noise, edited(sample, changes), sample[:cut]):
            with suppress(BadMessageError):
                decode(data)


@settings(max_examples=3 * settings.default.max_examples)
@given(edits, st.binary(max_size=200))
def test_an_edited_frame_is_refused_or_safe_to_draw(changes, noise):
    scene, _, bodies = frames()
    for body in (edited(bodies[0], changes), edited(bodies[0][:99], changes) + bodies[0][99:], noise):
        with suppress(BadMessageError):
            snapshot = FrameReader(scene).read(body)
            assert (snapshot.enemies["kind"] < len(snapshot.scenery.looks)).all()
            Renderer(snapshot).draw(new_surface((64, 36)), View(Camera(1000, 1000)))


def test_frames_decode_to_an_eighth_of_a_pixel_and_later_ones_are_smaller():
    scene, snapshots, bodies = frames()
    reader = FrameReader(m.from_server(scene.model_dump_json().encode()))
    for true, body in zip(snapshots, bodies, strict=True):
        read = reader.read(body)
        assert (read.tick, read.battle) == (true.tick, true.battle)
        for name in ("players", "enemies", "bullets"):
            assert getattr(read, name)["id"].tolist() == getattr(true, name)["id"].tolist() != []
            assert np.abs(getattr(read, name)["x"] - getattr(true, name)["x"]).max() <= 1 / 16
    assert len(zlib.compress(bodies[-1])) < 0.8 * len(zlib.compress(bodies[0]))


@given(st.lists(st.tuples(keys, keys, keys), max_size=20))
def test_inputs_come_back_as_they_were(rows):
    assert read_rows(write_rows(rows), 0, 3) == rows
    assert Ticks.last_tick(Ticks(1, 3, 10, 0, 0.0, 0, []).head() + write_rows(rows)) == 9 + len(rows)


@pytest.mark.parametrize(
    "command",
    [
        Buy(1),
        Sell(CardPlace("wand", 1)),
        MoveCard(CardPlace("bag", 0), CardPlace("wand", 2)),
        Arrange(("a", "b")),
        Upgrade("slot"),
        BuyRelics(),
    ],
)
def test_a_shop_command_comes_back_as_it_was(command):
    assert m.from_client(m.Deal.of(command).model_dump_json().encode()).command() == command


@pytest.mark.parametrize(
    "code", [CODE, CODE._replace(watches=True), CODE._replace(address=Address("::1", 65535))]
)
def test_a_code_reads_however_a_chat_has_mangled_it(code):
    text = str(code)
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in text)
    for mangled in (text, text.upper(), f'"{text[:40]}\r\n{text[40:]}".', f"\ufeff {wide}。"):
        assert JoinCode.read(mangled) == code


# The default is the same letters, but Hypothesis takes two seconds to list them.
ANY_LETTER = st.characters(exclude_categories=["Cs"])


@given(st.integers(0, len(str(CODE)) - 1), st.sampled_from("abcxyz0189"), st.text(ANY_LETTER, max_size=120))
def test_a_mistyped_code_is_never_taken_for_another(place, letter, noise):
    text = str(CODE)
    for wrong in {text[:place] + letter + text[place + 1 :], text[:place], noise, f"forge-{noise}"} - {text}:
        with pytest.raises(BadInputError):
            JoinCode.read(wrong)


def test_the_machines_addresses_come_from_its_interfaces(monkeypatch):
    ips = ["127.0.0.1", "192.168.1.20", ("fe80::1", 0, 0), "169.254.3.3", "192.168.1.20"]
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=ip) for ip in ips])
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [adapter])
    monkeypatch.setattr("socket.socket", None)
    assert network_addresses() == ["192.168.1.20"]


def told(*messages):
    """Returns a client that has received these messages from a faked server. Its socket is never used."""
    session = PlayerSession(CODE, None, "", BackgroundWriter())
    session.connection.poll = lambda now: (
        [m.from_server(each.model_dump_json().encode()) for each in messages],
        [],
    )
    session.update()
    session.close()
    return session


def test_a_client_checks_a_servers_data_run_and_world():
    run, data = Run.begin(CONTENT, 1), CONTENT.to_data()
    welcome, world = m.Welcome(token="0" * 32, content=data), Fight(run).world.save()
    member = m.Member(name="", start="", here=True, ready=False, ping_ms=0)
    party = m.Party(phase="fight", turn=1, members=[member], needed=1, difficulty="", seat=0, run=run.state)
    assert told(welcome, party, m.Kickoff(turn=1, world=world)).match
    unsound = json.loads(json.dumps(world))
    unsound["enemies"]["kinds"] = []
    for messages, cause in (
        ([m.Welcome(token="0" * 32, content=data | {"enemies": {"x": {"hp": -1}}})], "hp"),
        ([party], "out of turn"),
        ([welcome, party.model_copy(update={"members": [member] * 2})], "miscounts"),
        ([welcome, party, m.Kickoff(turn=1, world=unsound)], "of no kind"),
        ([welcome, party, m.Kickoff(turn=1, world=LateBattle(CONTENT, 1).world.save())], "no wave"),
        ([m.Welcome(token="0" * 32, content=replace(CONTENT, waves={}).to_data()), party], "no waves"),
    ):
        assert cause in told(*messages).connection.trouble


def test_first_format_tokens_open_whole(home):
    home.mkdir()
    shutil.copy(TESTS / "stored" / "1" / "seats.json", home)
    assert Tokens(CODE, BackgroundWriter()).held == ["0123456789abcdef" * 2]
