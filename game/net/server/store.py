"""What a server keeps in SQLite: its certificate, its rooms' secrets, and each run as of its last shop."""

import secrets
import sqlite3
import ssl
import sys
import threading
from contextlib import closing, suppress
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from game.errors import BadInputError
from game.net.protocol.join_codes import SECRET_BYTES, Address
from game.net.server.seating import SavedRoom
from game.recording.schema import describe_first_error
from game.storage import user_folder, write_failure

_FORMAT = 1
_BATCH_SECONDS = 0.2
_TABLES = (
    "CREATE TABLE server (certificate BLOB, key BLOB, players INTEGER)",
    "CREATE TABLE rooms (number INTEGER PRIMARY KEY, secret BLOB, watch_secret BLOB, state TEXT)",
)


class Identity(NamedTuple):
    """A self-signed certificate and its key, both as PEM. A join code holds the certificate's fingerprint."""

    certificate: bytes
    key: bytes

    @property
    def fingerprint(self) -> bytes:
        return sha256(ssl.PEM_cert_to_DER_cert(self.certificate.decode())).digest()

    def check(self) -> None:
        try:
            key = serialization.load_pem_private_key(self.key, None)
            if x509.load_pem_x509_certificate(self.certificate).public_key() == key.public_key():
                return
        except (ValueError, TypeError):
            pass
        raise ValueError("its certificate is damaged")

    @staticmethod
    def new() -> "Identity":
        key = ec.generate_private_key(ec.SECP256R1())
        name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Spellforge")])
        certificate = x509.CertificateBuilder(
            issuer_name=name,
            subject_name=name,
            public_key=key.public_key(),
            serial_number=x509.random_serial_number(),
            not_valid_before=datetime(2020, 1, 1, tzinfo=UTC),
            not_valid_after=datetime(2120, 1, 1, tzinfo=UTC),
        ).sign(key, hashes.SHA256())
        pem, form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
        private = key.private_bytes(pem, form, serialization.NoEncryption())
        return Identity(certificate.public_bytes(pem), private)


class StoredRoom(NamedTuple):
    secret: bytes
    watch_secret: bytes
    state: str  # A `SavedRoom` as JSON.


def _prefix(host: str) -> str:
    return f"{host.replace(':', '_')}-"


def path_of(address: Address) -> Path:
    """Only one server can bind an address, so two servers never share a file."""
    return user_folder("servers", f"{_prefix(address.host)}{address.port}.sqlite")


def ports_used(host: str, players: int | None) -> list[int]:
    """Returns the ports of earlier servers with this host and number of players, the latest first."""
    found = []
    for path in user_folder("servers").glob(f"{_prefix(host)}*.sqlite"):
        with suppress(OSError, ValueError, sqlite3.Error), closing(sqlite3.connect(path)) as database:
            if database.execute("SELECT players FROM server").fetchone() == (players,):
                found.append((path.stat().st_mtime_ns, int(path.stem.rpartition("-")[2])))
    return [port for _, port in sorted(found, reverse=True) if 0 < port < 2**16]


def has_a_run(host: str) -> bool:
    """Returns whether a server on `host`, with port 0 and no set number of players, would resume a run."""
    for port in ports_used(host, None)[:1]:
        path = path_of(Address(host, port))
        with suppress(ValueError, sqlite3.Error), closing(sqlite3.connect(path)) as database:
            states = database.execute("SELECT state FROM rooms")
            return any(SavedRoom.model_validate_json(state).run for (state,) in states)
    return False


class Store:
    """Reads everything when it is opened. A background thread writes changed rooms in batches."""

    def __init__(self, path: Path, rooms: int, players: int | None, fresh: bool = False) -> None:
        self._path = path
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)  # It holds the key and the secrets.
        except OSError as error:
            raise write_failure(path, error) from error
        try:
            with closing(sqlite3.connect(path)) as database, database:
                database.execute("BEGIN")
                self.identity = self._read_identity(database, players)
                if fresh:
                    database.execute("DELETE FROM rooms")
                self.rooms = [self._read_room(database, number) for number in range(rooms)]
        except (sqlite3.Error, ValueError, TypeError, AttributeError) as error:
            cause = describe_first_error(error) if isinstance(error, ValueError) else error
            raise BadInputError(
                f"{path}: cannot be read ({cause}). It is left as it is: move it away, or take another --port"
            ) from None
        self._changed: dict[int, str] = {}
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._write_batches, name="store", daemon=True)
        self._thread.start()

    def put(self, number: int, state: str) -> None:
        self.rooms[number] = self.rooms[number]._replace(state=state)
        self._changed[number] = state

    def close(self) -> None:
        self._closing.set()
        self._thread.join()

    @staticmethod
    def _read_identity(database: sqlite3.Connection, players: int | None) -> Identity:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > _FORMAT:
            raise ValueError("a newer Spellforge wrote it")
        if version == 0:
            for statement in (*_TABLES, f"PRAGMA user_version = {_FORMAT}"):
                database.execute(statement)
            database.execute("INSERT INTO server VALUES (?, ?, NULL)", Identity.new())
        identity = Identity(*database.execute("SELECT certificate, key FROM server").fetchone())
        identity.check()
        database.execute("UPDATE server SET players = ?", (players,))
        return identity

    @staticmethod
    def _read_room(database: sqlite3.Connection, number: int) -> StoredRoom:
        secret, watch_secret = secrets.token_bytes(SECRET_BYTES), secrets.token_bytes(SECRET_BYTES)
        new = (number, secret, watch_secret, SavedRoom().model_dump_json())
        database.execute("INSERT OR IGNORE INTO rooms VALUES (?, ?, ?, ?)", new)
        query = "SELECT secret, watch_secret, state FROM rooms WHERE number = ?"
        room = StoredRoom(*database.execute(query, (number,)).fetchone())
        if not all(isinstance(each, bytes) and len(each) == SECRET_BYTES for each in room[:2]):
            raise ValueError(f"room {number + 1} has no secret")
        try:
            SavedRoom.model_validate_json(room.state)
        except ValueError as error:
            raise ValueError(f"room {number + 1}: {describe_first_error(error)}") from None
        return room

    def _write_batches(self) -> None:
        unsaved, complained, is_last = dict[int, str](), False, False
        while not is_last:
            is_last = self._closing.wait(_BATCH_SECONDS)
            unsaved |= {number: self._changed.pop(number) for number in list(self._changed)}
            if not unsaved:
                continue
            try:
                with closing(sqlite3.connect(self._path)) as database, database:
                    rows = [(state, number) for number, state in unsaved.items()]
                    database.executemany("UPDATE rooms SET state = ? WHERE number = ?", rows)
                unsaved, complained = {}, False
            except sqlite3.Error as error:  # The next batch tries again.
                if not complained:
                    print(f"spellforge: could not write {self._path}: {error}", file=sys.stderr)
                complained = True
