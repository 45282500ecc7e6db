"""One party's room: a lobby, then shops and fights in turn. It is an actor, and knows no socket or disk."""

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
from game.net.protocol.datagrams import Inputs, Look
from game.net.protocol.link import BadMessageError
from game.net.server.audience import Audience
from game.net.server.authority import Authority
from game.net.server.filming import Filming
from game.net.server.mail import Kind, Outbox, RoomSettings
from game.net.server.table import Chair, SavedRoom, Table

_GRACE = 10.0  # Seconds for which a shop waits for someone who has dropped.
_NEWS_GAP, _PINGS_GAP = 0.05, 2.0  # The least and the most seconds between two `Party` messages.
_RESYNC_GAP = 2.0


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
        """`welcome` holds the content as plain data, made once for all rooms."""
        self._content, self._welcome, self._settings, self._outbox = content, welcome, settings, outbox
        self._table = Table(saved.holders, max(settings.players or MOST_SEATS, len(saved.holders)), now)
        self._audience, self.filming = Audience(outbox), Filming(settings.record, outbox.room)
        self._difficulty = saved.difficulty if saved.difficulty in content.difficulties else NORMAL
        self.run = Run(content, saved.run) if saved.run else None
        self.authority: Authority | None = None
        self._phase: m.Phase = "shop" if self.run else "lobby"
        self._turn = secrets.randbelow(2**30)  # So that a client never takes a restarted room's for its own.
        self._told_at, self._has_news, self._is_saved = -inf, False, True
        self._calls = 0

    @property
    def links(self) -> list[int]:
        seated = [chair.link for chair in self._table.chairs if chair.link is not None]
        return [*seated, *self._audience.watchers]

    def receive(self, kind: int, link: int, body: object, now: float) -> None:
        seat = self._table.seat_of(link)
        try:
            if kind == Kind.POSTED and isinstance(body, bytes):
                self._take_datagram(link, seat, body, now)
            elif kind == Kind.SAID and isinstance(body, bytes):
                self._take_message(link, seat, m.from_client(body), now)
            elif kind == Kind.PING and isinstance(body, int) and seat is not None:
                self._table.chairs[seat].ping_ms = body
            elif kind == Kind.JOINED and isinstance(body, m.Hello):
                self._seat(link, body)
            elif kind == Kind.WATCHES:
                self._admit_watcher(link)
            elif kind == Kind.LEFT:
                self._part_with(link, now)
        except BadMessageError:
            self._part_with(link, now)
            self._outbox.put(Kind.DROP, link, "misbehaved")

    def tick(self, now: float) -> None:
        self._calls += 1
        if self.authority:
            self._fight_on(self.authority, now)
        elif self._all_are_ready(now):
            if self._phase == "lobby":
                self._begin_run()
            else:
                self._begin_wave(now)
        if now - self._told_at >= (_NEWS_GAP if self._has_news else _PINGS_GAP):
            self._tell_all(now)
        if self.authority:
            self._send_the_fight(self.authority, now)

    def save(self) -> None:
        if not self._is_saved:
            run = self.run.state if self.run and self._phase != "lobby" else None
            holders = [chair.holder for chair in self._table.chairs]
            saved = SavedRoom(holders=holders, difficulty=self._difficulty, run=run)
            self._outbox.put(Kind.SAVE, 0, saved.model_dump_json())
            self._is_saved = True

    def _seat(self, link: int, hello: m.Hello) -> None:
        seat = self._table.sit(link, hello, is_open=self._phase == "lobby")
        if isinstance(seat, str):
            self._outbox.put(Kind.DROP, link, seat)
            return
        chair = self._table.chairs[seat]
        if chair.holder.start not in self._content.starts:
            chair.holder.start = default_start(self._content)
        chair.world_due = -inf
        self._send(link, self._welcome.model_copy(update={"token": chair.holder.token}))
        self._has_news, self._is_saved = True, False

    def _admit_watcher(self, link: int) -> None:
        if len(self._audience.watchers) >= limits.WATCHERS:
            self._outbox.put(Kind.DROP, link, "full")
        else:
            self._audience.admit(link)
            self._send(link, m.Welcome())
            self._has_news = True

    def _part_with(self, link: int, now: float) -> None:
        self._audience.watchers.pop(link, None)
        if (seat := self._table.seat_of(link)) is not None:
            self._table.rise(seat, now)
            self._has_news = True

    def _take_datagram(self, link: int, seat: int | None, data: bytes, now: float) -> None:
        if link in self._audience.watchers:
            self._audience.hear(link, Look.read(data))
        elif seat is not None:
            inputs = Inputs.read(data)
            if self.authority:
                self.authority.hear(seat, inputs, now)

    def _take_message(self, link: int, seat: int | None, message: m.FromClient, now: float) -> None:
        if isinstance(message, m.Bye):
            self._part_with(link, -inf)  # Nobody waits for one who has said so.
            self._outbox.put(Kind.DROP, link, "stopped")
            return
        if seat is None or isinstance(message, m.Hello):
            raise BadMessageError("it may not say that")
        chair = self._table.chairs[seat]
        match message:
            case m.Choose():
                self._choose(chair, message)
            case m.Ready():
                chair.ready = message.ready and message.turn == self._turn and self._phase != "fight"
            case m.Deal():
                self._deal(seat, chair, message)
            case m.Resync():
                chair.world_due = max(now, chair.world_sent + _RESYNC_GAP)
            case _:
                assert_never(message)
        self._has_news = True

    def _choose(self, chair: Chair, choice: m.Choose) -> None:
        if self._phase != "lobby":
            return
        if choice.start and choice.start in self._content.starts:
            chair.holder.start = choice.start
        is_first = chair is self._table.taken()[0]
        if is_first and choice.difficulty and choice.difficulty in self._content.difficulties:
            self._difficulty = choice.difficulty

    def _deal(self, seat: int, chair: Chair, deal: m.Deal) -> None:
        """A refusal needs no words: the client tried it first, and is sent the run as it truly is."""
        chair.deals, chair.lacks_run = chair.deals + 1, True
        if self.run and self._phase == "shop":
            with suppress(BadInputError):
                self.run.apply(seat, deal.command())
                self._is_saved = False

    def _all_are_ready(self, now: float) -> bool:
        taken = self._table.taken()
        if not taken or not all(chair.ready for chair in taken):
            return False
        if self._phase == "lobby":
            return len(taken) >= (self._settings.players or 1)
        return all(chair.link is not None or now - chair.left_at > _GRACE for chair in self._table.chairs)

    def _begin_run(self) -> None:
        self._table.close_up()
        seed = seed_or_fresh(self._settings.seed)
        starts = [chair.holder.start or None for chair in self._table.chairs]
        self.run = Run.begin_with(self._content, seed, starts, self._difficulty)
        self._enter("shop")

    def _begin_wave(self, now: float) -> None:
        assert self.run
        self._enter("fight")
        self.authority = Authority(self.run, self._turn, now)
        self.filming.before_wave(self.authority.world)

    def _fight_on(self, authority: Authority, now: float) -> None:
        connected = {seat for seat, chair in enumerate(self._table.chairs) if chair.link is not None}
        if (commands := authority.next_commands(connected, now)) is None:
            return
        authority.step(commands)
        self.filming.after_tick(authority.world, commands)
        self._audience.after_tick(authority.world, self._turn)
        if authority.fight.finished:
            assert self.run
            self.authority = None
            self._enter("lobby" if self.run.state.outcome else "shop")
            if self.run.state.outcome:
                self.filming.end()

    def _enter(self, phase: m.Phase) -> None:
        self._phase, self._turn = phase, self._turn + 1
        for chair in self._table.chairs:
            chair.ready, chair.lacks_run, chair.world_due = False, True, -inf
        self._told_at, self._is_saved = -inf, False

    def _tell_all(self, now: float) -> None:
        self._told_at, self._has_news = now, False
        self.save()
        run, chairs = self.run, self._table.chairs
        members = [
            m.Member(
                name=c.holder.name,
                start=c.holder.start,
                here=c.link is not None,
                ready=c.ready,
                ping_ms=c.ping_ms,
            )
            for c in chairs
        ]
        party = m.Party(
            phase=self._phase,
            turn=self._turn,
            members=members,
            needed=self._settings.players,
            difficulty=self._difficulty,
            wave=run.wave_number if run else 0,
            waves=len(self._content.waves),
            outcome=run.state.outcome if run and self._phase == "lobby" else "",
        )
        for link in self._audience.watchers:
            self._send(link, party)
        for seat, chair in enumerate(chairs):
            if chair.link is not None:
                state, chair.lacks_run = run.state if run and chair.lacks_run else None, False
                self._send(
                    chair.link, party.model_copy(update={"seat": seat, "run": state, "deals": chair.deals})
                )

    def _send_the_fight(self, authority: Authority, now: float) -> None:
        if (self._calls + self._outbox.room) % 2:  # Thirty times a second, and not every room at once.
            return
        kickoff, checksum = b"", authority.world.checksum()
        for seat, chair in enumerate(self._table.chairs):
            if chair.link is None or chair.lacks_run:
                continue
            if now >= chair.world_due:
                chair.world_due, chair.world_sent = inf, now
                kickoff = kickoff or m.packed(m.Kickoff(turn=self._turn, world=authority.world.save()))
                authority.start_afresh(seat)
                self._outbox.put(Kind.SEND, chair.link, kickoff)
            self._outbox.put(Kind.POST, chair.link, authority.news_for(seat, checksum))

    def _send(self, link: int, message: m.FromServer) -> None:
        self._outbox.put(Kind.SEND, link, m.packed(message))
