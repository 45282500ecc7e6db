import pytest

from game.errors import BadInputError
from game.net.protocol.join_codes import Address


@pytest.mark.parametrize(
    ("typed", "address", "shown"),
    [
        (" 127.0.0.1：65535 ", ("127.0.0.1", 65535), "127.0.0.1:65535"),
        ("[::1]:1", ("::1", 1), "[::1]:1"),
    ],
)
def test_an_address_is_read_as_typed_and_shown_plainly(typed, address, shown):
    assert Address.read(typed) == address and str(Address.read(typed)) == shown


@pytest.mark.parametrize("typed", ["127.0.0.1", "127.0.0.1:0", "127.0.0.1:65536", ":80"])
def test_an_address_needs_a_host_and_a_port_in_range(typed):
    with pytest.raises(BadInputError, match="should be an address and a port"):
        Address.read(typed)
