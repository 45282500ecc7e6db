"""A boss's great moments: its entrance, each change of phase, and its death.

The entrance is drawn from the snapshot alone. The others begin with an event. A boss that arrives in the
middle of a fight gets a shock wave and its name at the edge, because the fight does not stop for it.
"""

from cmath import rect
from collections.abc import Iterator
from functools import lru_cache
from math import inf, tau
from typing import NamedTuple

import numpy as np
import pygame

from game.gfx import figures, palette
from game.gfx.palette import Colour
from game.i18n import _, pgettext, shipped_text
from game.render.effects.boss_death import BURST_TICKS, DEATH_TICKS, BossDeath
from game.render.effects.deaths import colour_of
from game.render.effects.particles import MOST_SHAKE, Particles
from game.render.effects.words import Rank, Word, ribbon
from game.render.raster import shapes
from game.render.world.auras import aura_colour
from game.sim.core import events
from game.sim.core.pool import Record
from game.sim.io.bosses import Entrance, arriving_bosses, entrance_in
from game.sim.io.snapshot import Snapshot
from game.view import Lens

_NAME_SIZE, _BANNER_SIZE, _DEFEAT_SIZE, _EDGE_GAP = 46, 26, 40, 8  # In design units.
_BANNER_TICKS, _SLIDE_TICKS, _CHANGE_TICKS = 150, 10, 40
_DEFEAT_TICKS = (BURST_TICKS + 24, DEATH_TICKS + 40)  # From when and until when a boss's defeat is announced.
_ROARS = (0.12, 0.2, 0.28)  # When each ring of the entrance's roar starts, as shares of the entrance.
_SPOTLIGHT, _DARKNESS = 2.6, 165  # In the boss's radii, and from 0 to 255.
_SPIKES, _MOST_DEATHS, _MOST_POPS = 18, 4, 120
_SHOCK_WAVE = np.array(
    [rect(0.86 if n % 2 else 1.0, tau * n / (2 * _SPIKES)) for n in range(2 * _SPIKES + 1)]
)


class _Change(NamedTuple):
    """The moment at which an enemy begins a phase, or a boss arrives in the middle of a fight."""

    at: tuple[float, float]
    radius: float
    colour: Colour
    banner: str
    born: int
    is_low: bool  # The banner stands at the bottom edge, because the enemy is above the players.
    lines: tuple[str, ...] = ()  # Under the banner.


class BossScenes:
    def __init__(self, particles: Particles) -> None:
        self._particles = particles
        self._entrance: Entrance | None = None
        self._change: _Change | None = None
        self._deaths: dict[int, tuple[str, BossDeath]] = {}  # By enemy id, with the boss's name.

    def feed(self, before: Snapshot, snapshot: Snapshot) -> None:
        looks, tick, shake = snapshot.scenery.looks, snapshot.tick, self._particles.ground_shake
        if not any(look.boss or look.phases for look in looks):
            return
        last_entrance, self._entrance = self._entrance, entrance_in(snapshot)
        if last_entrance and not self._entrance:
            _veil.cache_clear()
        if self._entrance and _ROARS[0] <= self._entrance.progress <= _ROARS[-1]:
            shake.start(MOST_SHAKE / 2, tick)
        types = snapshot.events["type"]
        for row in (types == events.PHASE).nonzero()[0][:1].tolist():
            self._begin_phase(snapshot.events[row], snapshot)
        for boss in arriving_bosses(snapshot)[:1] if events.SPAWN in types else ():
            self._announce(boss, snapshot)
            shake.start(MOST_SHAKE, tick)
        kills = (types == events.KILL).nonzero()[0].tolist()
        for row in [row for row in kills if looks[snapshot.events["detail"].item(row)].boss][:_MOST_DEATHS]:
            self._begin_death(snapshot.events[row], before, snapshot)
        for id_, (_name, death) in list(self._deaths.items()):
            age = tick - death.born
            if (
                not 0 <= age < _DEFEAT_TICKS[1] or id_ in snapshot.enemies["id"]
            ):  # A rollback can undo a kill.
                del self._deaths[id_]
            elif age <= BURST_TICKS + 12:
                shake.start(MOST_SHAKE if age >= BURST_TICKS else MOST_SHAKE / 4, tick)

    def _begin_phase(self, event: Record, snapshot: Snapshot) -> None:
        for enemy in snapshot.enemies[snapshot.enemies["id"] == event["enemy"]]:
            look, begun = snapshot.scenery.looks[enemy["kind"]], int(event["detail"]) - 1
            banner = look.banners[begun - 1] if 0 < begun <= len(look.banners) else ""
            at, colour = (float(event["x"]), float(event["y"])), aura_colour(look, begun) or palette.WARNING
            self._change = _Change(at, look.radius, colour, banner, snapshot.tick, _is_above(enemy, snapshot))

    def _announce(self, boss: Record, snapshot: Snapshot) -> None:
        look, at = snapshot.scenery.looks[boss["kind"]], (float(boss["x"]), float(boss["y"]))
        is_low, lines = _is_above(boss, snapshot), (look.title,) if look.title else ()
        self._change = _Change(at, look.radius, palette.GOLD, look.name, snapshot.tick, is_low, lines)

    def _begin_death(self, event: Record, before: Snapshot, snapshot: Snapshot) -> None:
        look, id_ = snapshot.scenery.looks[event["detail"]], int(event["enemy"])
        begun = int(before.enemies["phase"][before.enemies["id"] == id_].max(initial=0))
        sprite = figures.in_phase(look.sprite, min(begun, len(look.phases)) + 1)
        colour = aura_colour(look, begun) or colour_of(look.sprite)
        death = BossDeath(float(event["x"]), float(event["y"]), look.radius, sprite, colour, snapshot.tick)
        if len(self._deaths) < _MOST_DEATHS:
            self._deaths.setdefault(id_, (look.name, death))
        if not snapshot.bullets[
            "hostile"
        ].any():  # The bullets that vanish with it turn into harmless sparks.
            for x, y in before.bullets[["x", "y"]][before.bullets["hostile"] != 0][:_MOST_POPS].tolist():
                self._particles.sparks.burst((x, y), palette.GOLD, snapshot.tick, count=5, reach=36, life=36)

    def draw(
        self, surface: pygame.Surface, snapshot: Snapshot, lens: Lens, now: float, flashes: bool
    ) -> None:
        if entrance := self._entrance:
            _draw_entrance(surface, entrance, snapshot, lens)
        if self._change and 0 <= (age := now + 1 - self._change.born) < _CHANGE_TICKS:
            _draw_change(surface, self._change, lens, age / _CHANGE_TICKS)
        for _name, death in self._deaths.values():
            death.draw(surface, lens, now, flashes)

    def with_banners(
        self, words: list[Word], size: tuple[int, int], snapshot: Snapshot, lens: Lens, now: float
    ) -> list[Word]:
        """Adds the banners to the other words. Those give way to a death that has ended the fight."""
        if self._deaths and not len(snapshot.enemies):
            age = now - max(death.born for _name, death in self._deaths.values())
            left = _fade(age, -inf, BURST_TICKS - _SLIDE_TICKS, _SLIDE_TICKS)
            words = [
                word if word.rank == Rank.BANNER else word._replace(opacity=word.opacity * left)
                for word in words
                if word.rank == Rank.BANNER or (word.rank == Rank.HEADLINE and left)
            ]
        return [*self._banners(size, snapshot, lens, now), *words]

    def _banners(self, size: tuple[int, int], snapshot: Snapshot, lens: Lens, now: float) -> Iterator[Word]:
        """Yields the banners. While the fight goes on, one stands only at the edge of the picture."""
        middle, gap = size[0] / 2, _EDGE_GAP * lens.scale
        if entrance := self._entrance:
            look = snapshot.scenery.looks[entrance.boss["kind"]]
            name, title = shipped_text(look.name), (shipped_text(look.title),) if look.title else ()
            image = _fitted(name, _NAME_SIZE * lens.scale, palette.GOLD, size[0], title)
            shown = _fade(entrance.progress, _ROARS[0], 1.0, 0.07)
            yield Word(Rank.BANNER, (name, *title), image, (middle, size[1] * (0.96 - 0.06 * shown)), shown)
        if (
            (change := self._change)
            and len(snapshot.enemies)
            and 0 <= (age := now + 1 - change.born) < _BANNER_TICKS
        ):
            says = shipped_text(change.banner) or _("It grows fiercer!")
            lines = tuple(map(shipped_text, change.lines))
            image = _fitted(says, _BANNER_SIZE * lens.scale, change.colour, size[0], lines)
            at = (middle, size[1] - gap if change.is_low else gap + image.height)
            yield Word(Rank.BANNER, (says, *lines), image, at, _fade(age, 0, _BANNER_TICKS, _SLIDE_TICKS))
        for name, death in list(self._deaths.values())[-1:]:
            if shown := _fade(now - death.born, *_DEFEAT_TICKS, _SLIDE_TICKS):
                says = _("{boss} defeated!").format(boss=shipped_text(name))
                gold = snapshot.battle.gold if snapshot.battle and snapshot.battle.won else 0
                lines = (pgettext("reward", "+{gold} gold").format(gold=gold),) if gold else ()
                height, y = (_BANNER_SIZE, gap) if len(snapshot.enemies) else (_DEFEAT_SIZE, 0.9 * size[1])
                image = _fitted(says, height * lens.scale, palette.GOLD, size[0], lines)
                yield Word(Rank.BANNER, (says, *lines), image, (middle, y), shown)


def _is_above(enemy: Record, snapshot: Snapshot) -> bool:
    return bool(len(snapshot.players) and enemy["y"] < snapshot.players["y"].mean())


def _fade(time: float, start: float, end: float, ramp: float) -> float:
    return min(max(min(time - start, end - time) / ramp, 0.0), 1.0)


def _fitted(
    words: str, size: float, colour: Colour, width: int, lines: tuple[str, ...] = ()
) -> pygame.Surface:
    """Returns a ribbon. One that would be wider than the picture is made smaller."""
    image = ribbon(words[:200], max(round(size), 2), colour, tuple(line[:200] for line in lines))
    return (
        image if image.width <= width else pygame.transform.smoothscale_by(image, 0.98 * width / image.width)
    )


@lru_cache(maxsize=1)
def _veil(size: tuple[int, int]) -> pygame.Surface:
    """Returns a surface to draw on. It is kept, because a fresh one of the screen's size is slow."""
    return pygame.Surface(size, pygame.SRCALPHA)


def _draw_entrance(surface: pygame.Surface, entrance: Entrance, snapshot: Snapshot, lens: Lens) -> None:
    """The arena is dark but for a spotlight, in which the boss roars. At the end the light opens out."""
    boss, progress = entrance
    look, at = snapshot.scenery.looks[boss["kind"]], lens.to_screen(boss["x"], boss["y"])
    radius, opening = look.radius * lens.zoom, max(progress - 0.85, 0.0) / 0.15
    if max(radius, abs(at[0]), abs(at[1])) > 4 * surface.width:
        return
    lit = _SPOTLIGHT * radius * (1.4 - 0.4 * min(progress / _ROARS[0], 1.0)) + surface.width * opening**2
    veil, darkness = _veil(surface.size), _DARKNESS * (1 - opening)
    veil.fill((*palette.VOID, round(darkness)))
    for step in range(12):
        ink, width = (*palette.VOID, round(darkness * (11 - step) / 12)), round(lit / 24) + 3
        pygame.draw.circle(veil, ink, at, lit * (1.3 - step / 24), width if step < 11 else 0)
    surface.blit(veil)
    for start in _ROARS:
        if 0 < (left := 1 - (progress - start) / 0.3) <= 1:
            reach = radius * (1.2 + 8 * (1 - left**2))
            shapes.ring(surface, at, reach, colour_of(look.sprite), 1 + 7 * left, left, scale=lens.scale)


def _draw_change(surface: pygame.Surface, change: _Change, lens: Lens, share: float) -> None:
    """A jagged shock wave spreads from the enemy. It is one line, since loose spikes look like bullets."""
    at, radius, left = lens.to_screen(*change.at), change.radius * lens.zoom, 1 - share
    if max(radius, abs(at[0]), abs(at[1])) > 4 * surface.width:
        return
    reach = radius * (1.4 + 5 * (1 - left**3))
    corners = complex(*at) + reach * _SHOCK_WAVE
    ends = np.column_stack((corners.real, corners.imag))
    pieces = np.hstack((ends[:-1], ends[1:]))
    for colour, width in ((change.colour, 14), (palette.mix(change.colour, palette.WHITE, 0.7), 5)):
        shapes.lines(surface, pieces, colour, width * left, min(2 * left, 1.0), scale=lens.scale)
    shapes.ring(surface, at, 0.7 * reach, change.colour, 1 + 5 * left, left, scale=lens.scale)
