"""The `serve` and `join` commands."""

import json
import os
import signal
import sys
import threading
from argparse import Namespace
from contextlib import suppress
from functools import partial
from pathlib import Path

from game.bots.names import DEFAULT_TACTIC, check_names
from game.cli.inputs import explain_first_wait, read_content, warn
from game.errors import BadInputError
from game.net.protocol.join_codes import Address, JoinCode


def serve(args: Namespace) -> None:
    content = read_content(args)
    if args.record and args.record.exists() and not args.record.is_dir():
        raise BadInputError(f"{args.record}: --record needs a folder")
    from game.net.server.envelopes import RoomSettings
    from game.net.server.server import Server

    explain_first_wait()
    settings = RoomSettings(args.players, args.seed, args.record)
    address = Address(args.bind, args.port)
    server = Server(content, address, settings, rooms=args.rooms, workers=args.workers, fresh=args.fresh)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: server.stopping.set())
    if args.until_eof:
        threading.Thread(target=_stop_at_eof, args=(_take_input(), server.stopping), daemon=True).start()
    with server:
        rooms = [{"code": str(code), "watch_code": str(watch_code)} for code, watch_code in server.codes]
        if args.json:
            print(json.dumps({"address": str(server.address), "rooms": rooms}))
        else:
            print(f"Listening on {server.address}, by UDP. Ctrl+C saves and stops.")
            for place, room in enumerate(rooms, 1):
                print(f"\nRoom {place}\n  to play:  {room['code']}\n  to watch: {room['watch_code']}")
        sys.stdout.flush()
        server.run()


def _take_input() -> int:
    """Returns a private descriptor of standard input, and puts the null device in its place.

    On Windows, a process hangs as it starts if it inherits an input on which a thread is blocked.
    """
    private = os.dup(0)
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    return private


def _stop_at_eof(descriptor: int, stopping: threading.Event) -> None:
    with suppress(OSError):
        while os.read(descriptor, 1024):
            pass
    stopping.set()


def join(args: Namespace) -> None:
    if args.set:
        if args.bot is not None:  # A window reads the data later, with the user's own folder.
            read_content(args)
        warn(["a room has its server's data, so --set does not change it"])
    code, address = JoinCode.read(args.code), None if args.address is None else Address.read(args.address)
    if args.bot is not None:
        _join_as_bot(args, code, address)
        return
    if args.json or {args.seconds, args.tactic, args.start} != {None}:
        raise BadInputError("--seconds, --json, --tactic and --start need --bot POLICY")
    from game.ui.shell.window import open_window

    content = read_content(args, window=True)
    window = open_window(args.language)
    from game.ui.screens.online.entering import enter
    from game.ui.shell.app import run_app

    run_app(window, content, args, partial(enter, code=code, address=address, name=args.name))


def _join_as_bot(args: Namespace, code: JoinCode, address: Address | None) -> None:
    tactic = DEFAULT_TACTIC if args.tactic is None else args.tactic
    check_names(args.bot, tactic)
    if code.watches:
        raise BadInputError("a watch code only watches: a bot needs the room's other code")
    from game.bots.online import OnlineBot
    from game.bots.warmup import warm_up_pilot
    from game.content.saved import BackgroundWriter
    from game.match.warmup import warm_up_simulation
    from game.net.client.session import PlayerSession
    from game.scenario.summary import as_json, as_table

    explain_first_wait()
    warm_up_simulation()
    warm_up_pilot()
    writer = BackgroundWriter()
    bot = OnlineBot(PlayerSession(code, address, args.name or args.bot, writer), args.bot, tactic, args.start)
    bot.session.connection.keep_alive_in_background()  # The first shop may have to measure the room's data.
    try:
        bot.play(args.seconds)
    finally:
        bot.session.close()
        writer.finish()
    print(as_json(bot.to_data()) if args.json else as_table(bot.to_data()))
