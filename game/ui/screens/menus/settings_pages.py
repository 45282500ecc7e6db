"""The pages of the settings for the gamepad and for the colour of danger."""

from functools import partial

from pygame import Rect, Vector2

from game.gfx import palette, sprites
from game.gfx.layout import centre, columns, cut_bottom, cut_left, cut_top, pad, rows, stack
from game.gfx.painter import Painter
from game.i18n import N_, _, pgettext
from game.ui.kit import prompts
from game.ui.kit.gamepad import Stick
from game.ui.kit.keys import Pad
from game.ui.services.services import Services
from game.ui.services.settings import DEAD_ZONES

_DIAL, _GAP = 76, 14
_DANGER_CHOICES = {
    "red": (N_("Red"), N_("Best for most eyes, and for tritanopia.")),
    "yellow": (N_("Yellow"), N_("For protanopia and deuteranopia, where red looks dim or brown.")),
}
_ELEMENTS_SHOWN = ("spark", "fire", "frost", "arcane", "earth")


def draw_gamepad_page(services: Services, room: Rect) -> None:
    ui, gamepad = services.screens.ui, services.gamepad
    status, sticks, controls = stack(room, (24, _DIAL, room.height - 24 - _DIAL - 2 * _GAP), _GAP)
    words = gamepad.name or _("No gamepad is connected. You can plug one in at any time.")
    ui.paint.text(words, status, 15, palette.HEAL if gamepad.name else palette.DIM)
    left, right = columns(sticks, 2, gap=24)
    _draw_stick(services, left, "move_dead_zone", _("Dead zone for moving"), gamepad.left)
    _draw_stick(services, right, "aim_dead_zone", _("Dead zone for aiming"), gamepad.right)
    for (heading, hints), column in zip(_controls().items(), columns(controls, 2, gap=24), strict=True):
        title, *places = stack(column, [26] * (len(hints) + 1), gap=4)
        ui.heading(heading, title)
        for hint, place in zip(hints, places, strict=True):
            ui.key_hints([hint], place)


def _controls() -> dict[str, list[tuple[str, str]]]:
    def names(*buttons: Pad) -> str:
        return " / ".join(map(prompts.name, buttons))

    return {
        _("In a fight"): [
            (pgettext("gamepad", "Left stick"), pgettext("hint", "move")),
            (pgettext("gamepad", "Right stick"), pgettext("hint", "aim")),
            (names(Pad.RT, Pad.RB), pgettext("hint", "cast")),
            (names(Pad.LT, Pad.LB, Pad.A), pgettext("hint", "dash")),
            (names(Pad.Y), pgettext("hint", "move on")),
            (names(Pad.START), pgettext("hint", "pause")),
            (pgettext("gamepad", "D-pad"), pgettext("hint", "choose a button on the screen")),
        ],
        _("In menus and the shop"): [
            (pgettext("gamepad", "D-pad"), pgettext("shop", "choose")),
            (names(Pad.A), pgettext("hint", "press, buy or move")),
            (names(Pad.B), pgettext("hint", "go back")),
            (names(Pad.X), pgettext("shop", "sell or lock")),
            (names(Pad.Y), pgettext("shop", "reroll")),
            (names(Pad.LB, Pad.RB), pgettext("shop", "reorder")),
            (names(Pad.START), pgettext("hint", "press the main button")),
        ],
    }


def _draw_stick(services: Services, room: Rect, setting: str, label: str, stick: Stick) -> None:
    """Draws a dead zone's slider, beside a dial that shows the stick. Its dot is grey inside the zone."""
    ui, value = services.screens.ui, getattr(services.settings, setting)
    dial, beside = cut_left(room, _DIAL, _GAP)
    reach = _DIAL / 2 - 5
    ui.paint.circle(dial.center, reach + 5, palette.VOID)
    ui.paint.circle(dial.center, reach * value, palette.HOVER)
    dot = dial.center + (Vector2(stick.raw).clamp_magnitude(1) if any(stick.raw) else Vector2()) * reach
    ui.paint.circle(dot, 4, palette.GOLD if stick.tilt else palette.DIM)
    heading, slider = rows(pad(beside, 0, 8), 2)
    ui.heading(f"{label}  {value:.0%}", heading)

    def change(share: float) -> None:
        services.profile.change_settings(**{setting: share})

    ui.slider(slider, setting, value, DEAD_ZONES, change)


def draw_colour_page(services: Services, room: Rect) -> None:
    ui = services.screens.ui
    heading, room = cut_top(room, 24, gap=4)
    ui.heading(_("The colour of what can hurt you"), heading)
    choices, sample = cut_top(room, 2 * 64 + 8, _GAP)
    for (id_, (label, words)), row in zip(_DANGER_CHOICES.items(), rows(choices, 2, gap=8), strict=True):
        choose = partial(services.profile.change_settings, danger_colour=id_)
        ui.button(row, f"danger {id_}", "", choose, on=id_ == services.settings.danger_colour)
        swatch, beside = cut_left(pad(row, 12, 8), 40, _GAP)
        ui.paint.circle(swatch.center, 16, palette.DANGER_COLOURS[id_])
        name, advice = rows(beside, 2)
        ui.paint.text(_(label), name, 18, bold=True)
        ui.paint.text(_(words), advice, 14)
    ui.paint.plate(sample := cut_top(sample, 150)[0], palette.GRID)
    captions, pictures = cut_bottom(pad(sample, 12, 8), 24)
    for caption, place in zip((_("Hurts you"), _("Your bolts")), columns(captions, 2), strict=True):
        ui.paint.text(caption, place, 14, align="center")
    _draw_sample(ui.paint, *columns(pictures, 2))


def _draw_sample(paint: Painter, hostile: Rect, own: Rect) -> None:
    warning, bullet, missile = columns(centre(hostile, 240), (2, 1, 1))
    paint.circle(warning.center, 28, palette.mix(palette.GRID, palette.DANGER, 0.22))
    paint.circle(warning.center, 44, palette.DANGER, 2.5)
    size = paint.px(7)
    for image, place in ((sprites.hostile_bullet(size), bullet), (sprites.missile(paint.px(10), 0), missile)):
        sprites.blit_centred(paint.surface, image, *paint.to_pixels(place.center))
    for name, place in zip(_ELEMENTS_SHOWN, columns(centre(own, 220), len(_ELEMENTS_SHOWN)), strict=True):
        colour, head = palette.element_colour(name), Vector2(place.center) + Vector2(8, -20)
        paint.lines((head + Vector2(-16, 48), head), palette.mix(palette.GRID, colour, 0.7), 2)
        paint.circle(head, 6, colour)
