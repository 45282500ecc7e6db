"""The words that stay above a camp's enemy or a flag, and the places that all words keep clear of."""

from collections.abc import Iterable, Iterator

from pygame import Rect

from game.gfx import palette
from game.gfx.palette import Colour
from game.i18n import _, pgettext
from game.render.effects.words import Rank, Word, lettering
from game.render.world import flags, wizards
from game.render.world.actors import HEAD_TOP
from game.render.world.camps import CHEST_OFFSET, CHEST_SIZE
from game.sim.core.columns import AT_HOME, CARRIED, INVADED, RETURNING, SHOVED
from game.sim.core.pool import Floats
from game.sim.io.snapshot import Snapshot
from game.view import Lens

_MOST_HINTS, _MOST_CHESTS = 16, 16
_ABOVE_HEALTH_BAR = 15  # In design units.
_PLAYER_HALF_WIDTH = 2.0  # In radii.
_PLAYER_BAR, _PLAYER_BADGE = 14, 24  # In design units: below a player, and above one who is in a party.


def _hint(words: str, colour: Colour, at: tuple[float, float], scale: float, size: int = 15) -> Word:
    return Word(Rank.HINT, (words,), lettering(words, max(round(size * scale), 1), colour), at)


def _state_of(tags: int, stone_back: bool) -> tuple[str, Colour]:
    if not tags & RETURNING:
        return _("Home ground"), palette.DANGER
    if tags & SHOVED:
        return _("Shoved: no interception"), palette.LEASH_HINT
    return _("Returning: hit it head-on") if stone_back else _("Returning"), palette.LEASH_HINT


def camp_hints(snapshot: Snapshot, at: Floats, radii: Floats, scale: float) -> Iterator[Word]:
    """Yields a hint above each returning or invaded enemy. Enemies of one home say the same thing once."""
    said = set[tuple[str, float, float]]()
    for i in (snapshot.enemies["tags"] & (RETURNING | INVADED)).nonzero()[0][:_MOST_HINTS].tolist():
        enemy = snapshot.enemies[i]
        words, colour = _state_of(enemy["tags"], snapshot.scenery.looks[enemy["kind"]].stone_back)
        if (key := (words, enemy["home_x"], enemy["home_y"])) not in said:
            said.add(key)
            yield _hint(
                words, colour, (at[0, i], at[1, i] - HEAD_TOP * radii[i] - _ABOVE_HEALTH_BAR * scale), scale
            )


def flag_hints(snapshot: Snapshot, lens: Lens, share: float) -> Iterator[Word]:
    for flag in snapshot.flags[:_MOST_HINTS]:
        if flag["state"] != CARRIED:
            words = _("Touch to carry") if flag["state"] == AT_HOME else pgettext("flag", "Returning")
            x, y = flags.flying_at(flag, share)
            yield _hint(words, palette.FLAG, lens.to_screen(x, y - flags.SIZE), lens.scale, size=14)


def kept_clear(snapshot: Snapshot, players: Iterable[tuple[float, float, float]], lens: Lens) -> list[Rect]:
    """Returns the pixels of each player and chest. `players` gives their x, y and radius in the world."""
    badge = _PLAYER_BADGE if len(snapshot.players) > 1 else 0
    enemies = snapshot.enemies
    rows = (enemies["camp"] >= 0).nonzero()[0][:_MOST_CHESTS].tolist()
    homes = {(enemies["home_x"].item(i), enemies["home_y"].item(i)) for i in rows if enemies["leash"].item(i)}
    boxes = []
    for x, y, radius in players:
        (left, top), size = lens.to_screen(x - _PLAYER_HALF_WIDTH * radius, y), radius * lens.zoom
        above, below = (
            wizards.TOP * size + badge * lens.scale,
            wizards.BOTTOM * size + _PLAYER_BAR * lens.scale,
        )
        boxes.append((left, top - above, 2 * _PLAYER_HALF_WIDTH * size, above + below))
    for x, y in homes:
        corner = lens.to_screen(x - CHEST_SIZE / 2, y - CHEST_OFFSET - CHEST_SIZE / 2)
        boxes.append((*corner, CHEST_SIZE * lens.zoom, CHEST_SIZE * lens.zoom))
    return [Rect(box) for box in boxes if sum(map(abs, box)) < 1e5]
