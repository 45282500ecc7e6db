"""Draws a wave's slow pictures before the wave starts, so that none of its frames has to wait for them.

This only fills caches. A frame looks the same whether all, some or none of the work was done.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import product

from game.content.catalog import Content
from game.content.schema.campaign import Wave
from game.gfx import art, figures, fonts
from game.gfx.painter import Painter
from game.match.camera import SPANS
from game.render.ground.layer import prepare_ground
from game.render.hud import bars
from game.render.world import wizards
from game.render.world.poses import POSES
from game.sim.io.decor import decor_of

_LETTERING = (11, 32)  # The sizes of floating words, in design units. A font is slow at each new size.
_MOST_FONTS = 40
_CLOSE_UPS = (760.0, 1000.0)  # Widths of the view during a boss's entrance.


def prepare_wave(paint: Painter, content: Content, wave: Wave, seats: int) -> Iterator[None]:
    """Does a few milliseconds of work in each step. `paint` covers the whole screen."""
    arena, size = content.arenas[wave.arena], bars.arena_surface(paint).size
    ground: Iterator[None] = iter(())
    if decor := decor_of(content.looks.get(wave.look or arena.look or "")):
        ground = prepare_ground(decor, arena.width, arena.height, arena.walls, size)
    bodies = _prepare_bodies(content, wave, seats, size[0])
    for _step in ground:
        next(bodies, None)  # Those are drawn on another thread, so they can go on at the same time.
        yield
    for pixels in range(*map(paint.px, _LETTERING))[:_MOST_FONTS]:
        fonts.width_of("0", pixels, True)
        yield
    yield from bodies


def _prepare_bodies(content: Content, wave: Wave, seats: int, screen_width: int) -> Iterator[None]:
    kinds = [content.enemies[id_] for id_ in _kinds_in(content, wave)]
    radius = content.rules.player.radius * wizards.UPRIGHT_SIZE
    bodies = [(wizards.sprite_of(seat), radius) for seat in range(seats)]
    bodies += [(kind.sprite, kind.radius) for kind in kinds]
    jobs = [*product(SPANS[:1], bodies)]
    if any(kind.boss for kind in kinds):
        jobs += product((*_CLOSE_UPS, *SPANS[1:]), bodies)
        for kind in kinds:
            sprites = (figures.in_phase(kind.sprite, 2 + number) for number in range(len(kind.phases)))
            jobs += product(SPANS, [(sprite, kind.radius) for sprite in sprites])
    for span, (sprite, radius) in jobs:
        size = figures.frame_size(radius * screen_width / span)
        yield from art.in_background(partial(figures.prepare, sprite, size, POSES))


def _kinds_in(content: Content, wave: Wave) -> Iterable[str]:
    """Returns the ids of the wave's enemies, and of those that they summon."""
    kinds = [kind for camp in wave.camps for kind in (camp.kind, *camp.escorts)]
    kinds += [group.kind for group in wave.hunters]
    enemies = (content.enemies[kind] for kind in kinds)
    abilities = (content.abilities[id_] for enemy in enemies for id_ in (*enemy.abilities, *enemy.phases))
    return dict.fromkeys([*kinds, *(ability.summons for ability in abilities if ability.summons)])
