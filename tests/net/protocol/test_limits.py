"""The limits that docs/online.md states."""

import pytest

from game.net.protocol import limits
from game.net.protocol import messages as m
from game.net.protocol.link import BadMessageError, StreamDecoder, encode_for_stream


def spent(bucket, now):
    return sum(bucket.spend(now) for _ in range(3000))


@pytest.mark.parametrize(
    ("rate", "stated"),
    [
        (limits.FROM_CLIENT.messages, 40),
        (limits.FROM_CLIENT.datagrams, 120),
        (limits.FROM_SERVER.messages, 120),
        (limits.FROM_SERVER.datagrams, 240),
        (limits.JOINS_A_SECOND, 4),
    ],
)
def test_a_burst_is_ten_seconds_of_the_rate_however_long_the_pause(rate, stated):
    bucket = limits.TokenBucket(rate, 100.0)
    assert [spent(bucket, now) for now in (100, 100.5, 500)] == [10 * stated, stated / 2, 10 * stated]


def test_a_client_may_send_eight_kilobytes_in_one_message_and_no_more():
    decoder = StreamDecoder(limits.FROM_CLIENT.message_bytes)
    stream = encode_for_stream(b"a" * 8191) + encode_for_stream(b"b")
    assert [body for byte in stream for body in decoder.feed(bytes([byte]))] == [b"a" * 8191, b"b"]
    with pytest.raises(BadMessageError, match="too long"):
        decoder.feed(encode_for_stream(b"a" * 8193))


def test_a_name_is_twenty_printable_characters():
    assert (m.tidy_name(" a\n\0 b "), m.tidy_name("归" * 21)) == ("a b", "归" * 20)
    with pytest.raises(ValueError, match="short and printable"):
        m.Hello(protocol=1, rules=1, secret="0" * 32, name="a\nb")


def test_a_party_message_cannot_give_a_seat_that_it_does_not_list():
    with pytest.raises(ValueError, match="no such seat"):
        m.Party(phase="lobby", turn=0, members=[], needed=None, difficulty="", seat=0)
