"""Runs a server in a child process, for a player who hosts from the game's window."""

import json
import subprocess
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from game.net.protocol.join_codes import JoinCode
from game.storage import subprocess_command


class HostedServer:
    """The server saves and stops when its standard input closes, so it never outlives the game."""

    def __init__(self, host: str, data: Sequence[Path], changes: Mapping[str, str], fresh: bool) -> None:
        self.codes: tuple[JoinCode, JoinCode] | None = None  # The code to play, and the code to watch.
        self.failure = ""
        command, environment = subprocess_command("game")
        command += ("serve", "--bind", host, "--port", "0", "--json", "--until-eof", *["--fresh"] * fresh)
        command += (f"--data={folder}" for folder in data)
        command += (f"--set={path}={value}" for path, value in changes.items())
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(
            command, env=environment, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, encoding="utf-8"
        )
        self._reader = threading.Thread(target=self._read, name="hosting", daemon=True)
        self._reader.start()

    def stop(self) -> None:
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()

    def wait(self) -> None:
        self._reader.join()

    def _read(self) -> None:
        assert self._process.stdout
        last = ""
        with self._process.stdout as output:
            for last in output:
                if last.startswith('{"address"'):
                    room = json.loads(last)["rooms"][0]
                    self.codes = (JoinCode.read(room["code"]), JoinCode.read(room["watch_code"]))
        if status := self._process.wait():
            self.failure = last.strip().removeprefix("spellforge: ") if status > 0 else f"signal {-status}"
