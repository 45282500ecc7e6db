"""The server's socket and standard input, which behave differently on Windows."""

import socket
import subprocess
import sys
from unittest.mock import Mock, call

import pytest

from game.net.protocol.join_codes import LOOPBACK
from game.net.server.server import _listen
from tests.scenes import TESTS


def test_waiting_for_a_packet_does_not_consume_it(net, monkeypatch):
    server, arrived = net.serve(5), []
    monkeypatch.setattr(server._gateway, "_client_for", lambda packet, *_rest: arrived.append(packet[0]))
    with socket.socket(type=socket.SOCK_DGRAM) as sender:
        sender.bind((LOOPBACK, 0))
        for number in range(50):
            sender.sendto(bytes([number]), server.address)
            server._wait_and_step()
    assert arrived == list(range(50))


@pytest.mark.parametrize(("host", "takes_both"), [("::", True), ("::1", False), (LOOPBACK, False)])
def test_a_server_on_every_ipv6_address_also_takes_ipv4_as_its_codes_say(monkeypatch, host, takes_both):
    listener = Mock()
    monkeypatch.setattr(socket, "socket", lambda *_kind: listener)
    _listen(host, [47800])
    *before, last = listener.method_calls
    assert last == call.bind((host, 47800))
    assert (call.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0) in before) == takes_both


SERVER_WHOSE_CHILD_READS = """
import subprocess, sys
from game.cli import main
from game.net.server.server import Server

def start_a_child(_server):
    script = "import os, stat; raise SystemExit(7 if stat.S_ISCHR(os.fstat(0).st_mode) else 8)"
    raise SystemExit(subprocess.call([sys.executable, "-S", "-c", script]))

Server.__enter__ = start_a_child
main(["serve", "--port", "0", "--until-eof"])
"""


def test_a_servers_children_inherit_the_null_device_and_not_the_pipe_that_a_thread_reads():
    words = [sys.executable, "-c", SERVER_WHOSE_CHILD_READS]
    with subprocess.Popen(words, cwd=TESTS.parent, stdin=subprocess.PIPE) as server:
        assert server.wait() == 7
