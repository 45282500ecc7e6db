"""The panel in which a wand fires at a runner and at a crowd, side by side, with the damage that it does."""

from pygame import Rect

from game.content.catalog import Content
from game.dps.drills import COURSES, STAND, WALL_DISTANCE, Course, Drill
from game.dps.firing import DamageTest
from game.gfx import palette
from game.gfx.layout import columns, cut_bottom, cut_left, cut_right, cut_top, pad
from game.gfx.painter import Painter
from game.gfx.text import figure
from game.i18n import N_, _
from game.match.local import LocalMatch
from game.render.renderer import Renderer
from game.sim.io.commands import AddPlayer
from game.ui.kit.widgets import Widgets
from game.ui.screens.wand.damage_meter import DamageMeter, change_colour, damage_change, damage_figure
from game.view import Camera, View

_NAMES = (N_("One runner"), N_("A crowd"))  # For each of `COURSES`.
_BEHIND, _BEYOND, _ASIDE = 90.0, 22.0, 112.0  # The px shown behind the wizard, of the wall, and to each side.
_RING_MARGIN = 16.0
_DETAIL = 0.75  # The scenes are small, so their lines and figures are smaller than in a fight.
_HEAD, _CAPTION = 30, 24


class _Loop:
    """Plays one drill again and again. It is silent, and is never recorded."""

    def __init__(self, content: Content, player: AddPlayer, course: Course) -> None:
        self._setup = content, player, course
        self._start()

    def run(self, seconds: float) -> None:
        if self.drill.done:
            self._start()
        for snapshot in self._match.poll(seconds):
            self._renderer.feed(snapshot)

    def draw(self, paint: Painter, box: Rect, flashes: bool) -> None:
        volley = self.drill.world.players.casters[0].wand.volley
        ring = max((shot.orbit for _angle, shot in volley), default=0) + _RING_MARGIN
        (x, y), aside = STAND, max(_ASIDE, ring)
        left, right = x - max(_BEHIND, ring), x + max(WALL_DISTANCE + _BEYOND, ring)
        camera = Camera.framing(left, y - aside, right, y + aside, box.width / max(box.height, 1))
        self._renderer.flashes = flashes
        with paint.inset(box) as picture:
            self._renderer.draw(picture, View(camera), self._match.share, scale=paint.scale * _DETAIL)

    def _start(self) -> None:
        self.drill = Drill(*self._setup)
        self._match = LocalMatch(self.drill.world, script=self.drill.next_commands)
        self._renderer = Renderer(self._match.snapshot)


class Preview:
    """Shows one player's wand, and compares it with the wand that they hold."""

    def __init__(self, meter: DamageMeter, player: AddPlayer) -> None:
        self._meter, self._player = meter, player
        self.loops = [_Loop(meter.content, player, course) for course in COURSES]

    def run(self, seconds: float) -> None:
        for loop in self.loops:
            loop.run(seconds)

    def draw(self, ui: Widgets, panel: Rect, held: AddPlayer, title: str, flashes: bool) -> None:
        """`title` says what is being tried, or is empty for the wand that is held."""
        paint, is_trial = ui.paint, self._player != held
        paint.plate(panel, edge=palette.GOLD if title else palette.EDGE)
        head, body = cut_top(pad(panel, 6, 3), _HEAD)
        new, old = self._meter.score(self._player), self._meter.score(held) if is_trial else None
        words, ink = _("measuring…"), palette.FAINT
        if new:
            amount = damage_change(old.overall, new.overall) if old else damage_figure(new.overall)
            words = _("{amount} damage a second").format(amount=amount)
            ink = change_colour(old.overall, new.overall) if old else palette.GOLD
        size = paint.size_to_fit(words, head.width * 3 // 5, 18, least=11, bold=True)
        total, name = cut_right(pad(head, 6, 0), paint.width(words, size, bold=True), gap=8)
        paint.text(words, total, size, ink, "right", bold=True)
        if title:
            paint.text(title, name, paint.size_to_fit(title, name.width, 14, 10, True), bold=True)
        else:
            ui.heading(_("Preview"), name)
        for number, box in enumerate(columns(body, len(self.loops), gap=6)):
            caption, scene = cut_bottom(box, _CAPTION)
            self.loops[number].draw(paint, scene, flashes)
            paint.plate(scene, None, palette.VOID, corner=0, border=2)
            label = paint.text(_(_NAMES[number]), pad(caption, 6, 0), 13, palette.DIM)
            if new:
                words = damage_change(old[number], new[number]) if old else damage_figure(new[number])
                ink = change_colour(old[number], new[number]) if old else palette.TEXT
                rest = cut_left(pad(caption, 6, 0), label.width, gap=6)[1]
                paint.text(words, rest, 14, ink, "right", bold=True)
        ui.zone(panel, "Preview", tip=ui.plain_tip(self._explanation()))

    def _explanation(self) -> str:
        test = self._meter.still_result(self._player)
        about = _(
            "The wizard aims straight at the nearest dummy, and has no mana saved up. "
            "The large figure is the average of the two drills."
        )
        return "\n".join((about, _("If the dummies stand still:"), *(damage_words(test) if test else "…")))


def damage_words(test: DamageTest) -> tuple[str, str]:
    """Returns two lines about the damage to dummies that stand still."""
    distance = figure(test.distance)
    if test.on_target:
        main = _("{amount} damage a second at {distance} px")
        rest = _("Its best range  ·  {amount} on all three dummies").format(amount=damage_figure(test.on_all))
        return main.format(amount=damage_figure(test.on_target), distance=distance), rest
    if test.opening_damage:
        main = _("{amount} damage at {distance} px")
        rest = _("in its first 10 s, and none in the next 10")
        return main.format(amount=damage_figure(test.opening_damage), distance=distance), rest
    return _("No damage"), _("in 20 s, at any range")
