"""One party's room: a lobby, then shops and fights in turn. It only receives and sends envelopes."""

import secrets
from contextlib import suppress
from math import inf
from typing import assert_never

from game.campaign.run import Run
from game.campaign.setup import default_start, seed_or_fresh
from game.campaign.state import MOST_SEATS, NORMAL
from game.content.catalog import Content
from game.errors import BadInputError
from game.net.protocol import limits
from game.net.protocol import messages as m
from game.net.protocol.datagrams import Inputs, WatcherCamera
from game.net.protocol.link import BadMessageError
from game.net.server.authority import Authority
from game.net.server.envelopes import Kind, Outbox, RoomSettings
from game.net.server.recorder import RoomRecorder
from game.net.server.seating import SavedRoom, Seating, Slot
from game.net.server.watchers import Watchers

_RECONNECT_WAIT = 10.0  # Seconds that the next wave waits for a player who has lost the connection.
_PARTY_SOON, _PARTY_LATER = 0.05, 2.0  # Seconds between `Party` messages: after a change, and with none.
_RESYNC_INTERVAL = 2.0  # The least seconds between two copies of the world for one player.


class Room:
    """Call `tick` sixty times a second."""

    def __init__(
        self,
        content: Content,
        welcome: m.Welcome,
        settings: RoomSettings,
        saved: SavedRoom,
        outbox: Outbox,
        now: float,
    ) -> None:
        """`welcome` holds the content as plain data. It is built once and shared by all rooms."""
        self._content, self._welcome, self._settings, self._outbox = content, welcome, settings, outbox
        self._seating = Seating(saved.holders, max(settings.players or MOST_SEATS, len(saved.holders)), now)
        self._watchers, self.recorder = Watchers(outbox), RoomRecorder(settings.record, outbox.room)
        self._difficulty = saved.difficulty if saved.difficulty in content.difficulties else NORMAL
        self.run = Run(content, saved.run) if saved.run else None
        self.authority: Authority | None = None
        self._phase: m.Phase = "shop" if self.run and not self.run.state.outcome else "lobby"
        self._can_go_on = bool(self.run and self.run.can_go_on)  # In the lobby, until the party has decided.
        self._turn = secrets.randbelow(2**30)  # Random, so that a restarted room does not repeat a turn.
        self._party_sent_at, self._has_changed, self._is_saved = -inf, False, True
        self._ticks = 0

    @property
    def links(self) -> list[int]:
        seated = [slot.link for slot in self._seating.slots if slot.link is not None]
        return [*seated, *self._watchers.by_link]

    def receive(self, kind: int, link: int, body: object, now: float) -> None:
        seat = self._seating.seat_of(link)
        try:
            if kind == Kind.DATAGRAM and isinstance(body, bytes):
                self._handle_datagram(link, seat, body, now)
            elif kind == Kind.MESSAGE and isinstance(body, bytes):
                self._handle_message(link, seat, m.from_client(body), now)
            elif kind == Kind.PING and isinstance(body, int) and seat is not None:
                self._seating.slots[seat].ping_ms = body
            elif kind == Kind.PLAYER_JOINED and isinstance(body, m.Hello):
                self._add_player(link, body)
            elif kind == Kind.WATCHER_JOINED:
                self._add_watcher(link)
            elif kind == Kind.LEFT:
                self._remove_client(link, now)
        except BadMessageError:
            self._remove_client(link, now)
            self._outbox.put(Kind.DROP, link, "misbehaved")

    def tick(self, now: float) -> None:
        self._ticks += 1
        if self.authority:
            self._step_fight(self.authority, now)
        elif self._all_are_ready(now):
            if self._can_go_on:
                self._go_on()
            elif self._phase == "lobby":
                self._begin_run()
            else:
                self._begin_wave(now)
        if now - self._party_sent_at >= (_PARTY_SOON if self._has_changed else _PARTY_LATER):
            self._send_party(now)
        if self.authority:
            self._send_ticks(self.authority, now)

    def save(self) -> None:
        if not self._is_saved:
            run = self.run.state if self.run and (self._phase != "lobby" or self._can_go_on) else None
            holders = [slot.holder for slot in self._seating.slots]
            saved = SavedRoom(holders=holders, difficulty=self._difficulty, run=run)
            self._outbox.put(Kind.SAVE, 0, saved.model_dump_json())
            self._is_saved = True

    def _add_player(self, link: int, hello: m.Hello) -> None:
        is_deciding = self._can_go_on and bool(self._seating.occupied())
        seat = self._seating.join(link, hello, is_open=self._phase == "lobby" and not is_deciding)
        if isinstance(seat, str):
            self._outbox.put(Kind.DROP, link, seat)
            return
        slot = self._seating.slots[seat]
        if slot.holder.token not in hello.tokens:  # A newcomer takes a room that the winners have left.
            self._end_for_good()
        if slot.holder.start not in self._content.starts:
            slot.holder.start = default_start(self._content)
        slot.world_due = -inf
        self._send(link, self._welcome.model_copy(update={"token": slot.holder.token}))
        self._has_changed, self._is_saved = True, False

    def _add_watcher(self, link: int) -> None:
        if len(self._watchers.by_link) >= limits.WATCHERS:
            self._outbox.put(Kind.DROP, link, "full")
        else:
            self._watchers.add(link)
            self._send(link, m.Welcome())
            self._has_changed = True

    def _remove_client(self, link: int, now: float) -> None:
        self._watchers.by_link.pop(link, None)
        if (seat := self._seating.seat_of(link)) is not None:
            self._seating.leave(seat, now)
            self._has_changed = True

    def _handle_datagram(self, link: int, seat: int | None, data: bytes, now: float) -> None:
        if link in self._watchers.by_link:
            self._watchers.set_camera(link, WatcherCamera.read(data))
        elif seat is not None and self.authority:
            self.authority.receive(seat, Inputs.read(data, self.authority.newest_input(seat)), now)
        elif seat is not None:
            Inputs.read(data)  # Outside a fight, inputs are only checked.

    def _handle_message(self, link: int, seat: int | None, message: m.FromClient, now: float) -> None:
        if isinstance(message, m.Bye):
            self._remove_client(link, -inf)  # The next wave does not wait for a player who chose to leave.
            self._outbox.put(Kind.DROP, link, "stopped")
            return
        if seat is None or isinstance(message, m.Hello):
            raise BadMessageError("it may not say that")
        slot = self._seating.slots[seat]
        match message:
            case m.Choose():
                self._choose(slot, message)
            case m.Ready():
                if message.turn == self._turn:  # To be ready for a new run is to say no to going on.
                    self._end_for_good()
                slot.ready = message.ready and message.turn == self._turn and self._phase != "fight"
            case m.GoOn():
                self._answer(slot, message)
            case m.Deal():
                self._apply_shop_command(seat, slot, message)
            case m.Resync():
                slot.world_due = max(now, slot.world_sent + _RESYNC_INTERVAL)
            case _:
                assert_never(message)
        self._has_changed = True

    def _choose(self, slot: Slot, choice: m.Choose) -> None:
        if self._phase != "lobby":
            return
        if choice.start and choice.start in self._content.starts:
            slot.holder.start = choice.start
        is_first = slot is self._seating.occupied()[0]
        if is_first and choice.difficulty and choice.difficulty in self._content.difficulties:
            self._difficulty = choice.difficulty

    def _answer(self, slot: Slot, answer: m.GoOn) -> None:
        if self._can_go_on and answer.turn == self._turn:
            slot.ready = answer.yes
            if not answer.yes:
                self._end_for_good()

    def _end_for_good(self) -> None:
        """Gives up the choice to go on. A yes to that does not make a player ready for a new run."""
        if self._can_go_on:
            self._can_go_on, self._is_saved = False, False
            for slot in self._seating.slots:
                slot.ready = False

    def _go_on(self) -> None:
        assert self.run
        self.run.go_on()
        self._enter_phase("shop")

    def _apply_shop_command(self, seat: int, slot: Slot, deal: m.Deal) -> None:
        """A refusal is not reported: the client checked the command first, and is sent the true run."""
        slot.commands_received, slot.lacks_run = slot.commands_received + 1, True
        if self.run and self._phase == "shop":
            with suppress(BadInputError):
                self.run.apply(seat, deal.command())
                self._is_saved = False

    def _all_are_ready(self, now: float) -> bool:
        present = self._seating.occupied()
        if not present or not all(slot.ready for slot in present):
            return False
        if self._phase == "lobby" and not self._can_go_on:
            return len(present) >= (self._settings.players or 1)
        absent = (slot for slot in self._seating.slots if slot.link is None)
        return all(now - slot.left_at > _RECONNECT_WAIT for slot in absent)

    def _begin_run(self) -> None:
        self._seating.remove_empty()
        seed = seed_or_fresh(self._settings.seed)
        starts = [slot.holder.start or None for slot in self._seating.slots]
        self.run = Run.begin_with(self._content, seed, starts, self._difficulty)
        self._enter_phase("shop")

    def _begin_wave(self, now: float) -> None:
        assert self.run
        self._enter_phase("fight")
        self.run.players_present = len(self._seating.occupied())
        self.authority = Authority(self.run, self._turn, now)
        self.recorder.before_wave(self.authority.world)

    def _step_fight(self, authority: Authority, now: float) -> None:
        connected = {seat for seat, slot in enumerate(self._seating.slots) if slot.link is not None}
        quitters = {seat for seat, slot in enumerate(self._seating.slots) if slot.has_quit}
        if (commands := authority.next_commands(connected, quitters, now)) is None:
            return
        authority.step(commands)
        self.recorder.after_tick(authority.world, commands)
        self._watchers.after_tick(authority.world, self._turn)
        if authority.fight.finished:
            assert self.run
            self.authority = None
            self._enter_phase("lobby" if self.run.state.outcome else "shop")
            if self.run.state.outcome:
                self.recorder.end()

    def _enter_phase(self, phase: m.Phase) -> None:
        self._phase, self._turn = phase, self._turn + 1
        self._can_go_on = bool(self.run and self.run.can_go_on)
        for slot in self._seating.slots:
            slot.ready, slot.lacks_run, slot.world_due = False, True, -inf
        self._party_sent_at, self._is_saved = -inf, False

    def _send_party(self, now: float) -> None:
        self._party_sent_at, self._has_changed = now, False
        self.save()
        run, slots = self.run, self._seating.slots
        party = m.Party(
            phase=self._phase,
            turn=self._turn,
            members=[slot.as_member() for slot in slots],
            needed=self._settings.players,
            difficulty=self._difficulty,
            wave=run.wave_number if run else 0,
            waves=run.wave_count if run else len(self._content.waves),
            can_go_on=self._can_go_on,
            outcome=run.state.outcome if run and self._phase == "lobby" else "",
        )
        for link in self._watchers.by_link:
            self._send(link, party)
        for seat, slot in enumerate(slots):
            if slot.link is not None:
                state, slot.lacks_run = run.state if run and slot.lacks_run else None, False
                own = {"seat": seat, "run": state, "deals": slot.commands_received}
                self._send(slot.link, party.model_copy(update=own))

    def _send_ticks(self, authority: Authority, now: float) -> None:
        if (self._ticks + self._outbox.room) % 2:  # Send on every second tick; half of the rooms on each.
            return
        kickoff, checksum = b"", authority.world.checksum()
        for seat, slot in enumerate(self._seating.slots):
            if slot.link is None or slot.lacks_run:
                continue
            if now >= slot.world_due:
                slot.world_due, slot.world_sent = inf, now
                kickoff = kickoff or m.packed(m.Kickoff(turn=self._turn, world=authority.world.save()))
                authority.reset_seat(seat)
                self._outbox.put(Kind.SEND_MESSAGE, slot.link, kickoff)
            self._outbox.put(Kind.SEND_DATAGRAM, slot.link, authority.datagram_for(seat, checksum))

    def _send(self, link: int, message: m.FromServer) -> None:
        self._outbox.put(Kind.SEND_MESSAGE, link, m.packed(message))
