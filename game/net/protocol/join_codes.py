"""A join code: where the server is, which certificate it must show, and a room's secret."""

import base64
import re
import struct
import zlib
from hashlib import sha256
from ipaddress import ip_address
from typing import NamedTuple
from unicodedata import normalize

import ifaddr

from game.errors import BadInputError, printable
from game.i18n import _

SECRET_BYTES = 16
LOOPBACK = "127.0.0.1"
_PLAY, _WATCH = "forge-", "watch-"
_FIXED = struct.Struct(f"<H32s{SECRET_BYTES}s")  # The address follows, and then two bytes of a checksum.
_LONGEST = 400  # Characters of pasted text that are read.


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @staticmethod
    def read(text: str) -> "Address":
        tidy = normalize("NFKC", text[:_LONGEST]).strip()
        found = re.fullmatch(r"\[?([\w.:-]{1,253}?)\]?:([0-9]{1,5})", tidy)
        if not found or not 0 < int(found[2]) < 2**16:
            words = _('"{text}" should be an address and a port, such as 192.168.1.20:47800')
            raise BadInputError(words.format(text=printable(text[:80])))
        return Address(found[1], int(found[2]))


class JoinCode(NamedTuple):
    address: Address
    fingerprint: bytes  # The SHA-256 of the certificate.
    secret: bytes
    watches: bool = False

    def __str__(self) -> str:
        prefix = _WATCH if self.watches else _PLAY
        body = _FIXED.pack(self.address.port, self.fingerprint, self.secret)
        body += ip_address(self.address.host).packed
        return prefix + base64.b32encode(body + _checksum(prefix, body)).decode().rstrip("=").lower()

    @property
    def room(self) -> str:
        """An id for the room that is safe to store: the secret cannot be recovered from it."""
        return sha256(self.fingerprint + self.secret).hexdigest()[:24]

    @staticmethod
    def read(text: str) -> "JoinCode":
        """Parses a code. Envelope case, full-width digits, quotes and line breaks make no difference."""
        tidy = re.sub(r"[^a-z0-9-]", "", normalize("NFKC", text[:_LONGEST]).lower())
        prefix, digits = tidy[: len(_PLAY)], tidy[len(_PLAY) :]
        if prefix not in (_PLAY, _WATCH):
            raise BadInputError(_('that is not a code: one begins with "forge-" or "watch-"'))
        try:
            data = base64.b32decode(digits.upper() + "=" * (-len(digits) % 8))
            body, check = data[:-2], data[-2:]
            port, fingerprint, secret = _FIXED.unpack_from(body)
            address = Address(str(ip_address(body[_FIXED.size :])), port)
            code = JoinCode(address, fingerprint, secret, watches=prefix == _WATCH)
            if check == _checksum(prefix, body) and str(code) == tidy:
                return code
        except (ValueError, struct.error):
            pass
        raise BadInputError(_("that code is cut short or mistyped; copy the whole of it again"))


def _checksum(prefix: str, body: bytes) -> bytes:
    return zlib.crc32(prefix.encode() + body).to_bytes(4, "little")[:2]


def network_addresses() -> list[str]:
    """Returns this machine's IPv4 addresses that other machines could reach. It sends nothing."""
    found = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips if isinstance(each.ip, str))
    return [
        ip for ip in dict.fromkeys(found) if not (ip_address(ip).is_loopback or ip_address(ip).is_link_local)
    ]
