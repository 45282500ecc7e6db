from game.content.saved import BackgroundWriter
from game.net.client.session import Tokens
from game.net.protocol.join_codes import LOOPBACK, Address, JoinCode


def test_the_eight_newest_tokens_of_a_room_are_kept():
    writer = BackgroundWriter()
    tokens = Tokens(JoinCode(Address(LOOPBACK, 9), bytes(32), bytes(16)), writer)
    for number in (*range(10), 9):
        tokens.keep(f"{number:032x}")
    writer.finish()
    assert tokens.held == [f"{number:032x}" for number in range(9, 1, -1)]
