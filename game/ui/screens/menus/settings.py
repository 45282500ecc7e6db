"""The screen for changing settings and the bindings of keys and mouse buttons."""

from functools import partial

import pygame
from pygame import Rect

from game.gfx import palette
from game.gfx.layout import centre, columns, cut_bottom, cut_right, cut_top, pad, rows, stack
from game.i18n import LANGUAGES, N_, _, language, set_language
from game.ui.kit import keys, prompts
from game.ui.kit.screen import dim
from game.ui.kit.widgets import Choice
from game.ui.screens.menus.settings_pages import draw_colour_page, draw_gamepad_page
from game.ui.services.services import GameScreen, Services
from game.ui.services.settings import ACTIONS

_SWITCHES = {
    "fullscreen": N_("Fullscreen"),
    "shake": N_("Screen shake"),
    "flashes": N_("Flashes"),
    "auto_fire": N_("Auto-fire"),
}
_PAGES = {"keys": N_("Keys and mouse buttons"), "gamepad": N_("Gamepad"), "colours": N_("Colours")}
_HEIGHTS = (540, 720, 1080, 1440)
# Only these may be bound to the left button. Otherwise a double click would bind it by mistake.
_LEFT_BUTTON_ACTIONS = ("cast", "dash")
_HEADING_HEIGHT, _ROW_HEIGHT, _GAP = 22, 32, 14


class SettingsScreen(GameScreen):
    """Applies and saves each change at once."""

    see_through = True

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._rebinding = ""  # The action that is waiting for a new key.
        self._page = "gamepad" if prompts.is_for_pad() else "keys"

    def handle(self, event: pygame.Event, action: str) -> None:
        code = keys.pressed(event)
        if not self._rebinding or code is None:
            super().handle(event, action)
        elif code == keys.LEFT_BUTTON or (event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE):
            self._await_key("")
        else:
            self._bind(code, keys.key_label(event))

    def draw(self, surface: pygame.Surface) -> None:
        ui = self.ui
        dim(surface)
        panel = centre(pad(ui.area, 10), 1040, 580)
        title, body = cut_top(pad(ui.panel(panel), 14, 10), 40, gap=10)
        # "Done" is far from the title screen's "Quit", so that a double click cannot close the game.
        done, title = cut_right(title, 140, _GAP)
        ui.paint.text(_("Settings"), title, 28, palette.GOLD, bold=True)
        options, page = columns(body, (3, 7), gap=32)
        self._draw_options(options)
        self._draw_page(page)
        ui.button(done, "Done", _("Done"), self.escape, main=True, size=17)

    def _draw_options(self, room: Rect) -> None:
        ui, settings = self.ui, self.services.settings
        section = _HEADING_HEIGHT + _ROW_HEIGHT
        languages, volume, size, switches = stack(room, (section, section, section + 44, room.height), gap=18)
        choices = [Choice(code, name, partial(self._set_language, code)) for code, name in LANGUAGES.items()]
        ui.buttons(self._draw_heading(languages, _("Language")), choices, on=language())
        self._draw_volumes(volume)
        row, advice = cut_top(self._draw_heading(size, _("Draw at most")), _ROW_HEIGHT, gap=4)
        choices = [Choice(f"{n}p", f"{n}p", partial(self._change, "most_height", n)) for n in _HEIGHTS]
        ui.buttons(row, choices, on=f"{settings.most_height}p")
        ui.paint.paragraph(_("Smaller is softer, but quicker on a slow machine."), advice, 13)
        places = stack(switches, [_ROW_HEIGHT] * len(_SWITCHES))
        for (name, label), place in zip(_SWITCHES.items(), places, strict=True):
            ui.checkbox(place, name, _(label), getattr(settings, name), partial(self._change, name))

    def _draw_volumes(self, room: Rect) -> None:
        settings, steps = self.services.settings, (0, 1, 0.05)
        effects, music = columns(room, 2, gap=_GAP)
        effects = self._draw_heading(effects, _("Sounds  {share:.0%}").format(share=settings.volume))
        self.ui.slider(effects, "Volume", settings.volume, steps, self._set_volume)
        music = self._draw_heading(music, _("Music  {share:.0%}").format(share=settings.music_volume))
        self.ui.slider(music, "Music", settings.music_volume, steps, partial(self._change, "music_volume"))

    def _draw_page(self, room: Rect) -> None:
        tabs, room = cut_top(room, _ROW_HEIGHT, gap=10)
        choices = [
            Choice(f"page {id_}", _(name), partial(self._turn_to, id_)) for id_, name in _PAGES.items()
        ]
        self.ui.buttons(tabs, choices, on=f"page {self._page}")
        if self._page == "gamepad":
            draw_gamepad_page(self.services, room)
        elif self._page == "colours":
            draw_colour_page(self.services, room)
        else:
            self._draw_bindings(room)

    def _turn_to(self, page: str) -> None:
        self._await_key("")
        self._page = page

    def _draw_bindings(self, room: Rect) -> None:
        ui = self.ui
        foot, grid = cut_bottom(room, 42, _GAP)
        height = (len(ACTIONS) + 1) // 2
        cells = [cell for column in columns(grid, 2, gap=24) for cell in rows(column, height, gap=6)]
        for (action, binding), cell in zip(ACTIONS.items(), cells, strict=False):
            label, button = columns(cell, 2)
            waiting = action == self._rebinding
            words = _("press one…") if waiting else self.services.settings.key_name(action)
            ui.paint.text(_(binding.label), label)
            ui.button(button, f"key {action}", words, partial(self._click_binding, action), on=waiting)
        reset, advice = cut_right(foot, ui.button_width(_("Reset keys")), _GAP)
        colour = palette.GOLD if self._rebinding else palette.DIM
        words = self._advice()
        ui.paint.paragraph(words, centre(advice, height=ui.paint.height(words, 13, advice.width)), 13, colour)
        ui.button(reset, "Reset keys", _("Reset keys"), partial(self._change, "keys", {}))

    def _advice(self) -> str:
        if self._rebinding in _LEFT_BUTTON_ACTIONS:
            return _("Press a key or a mouse button. For the left button, click it again. Esc cancels.")
        if self._rebinding:
            return _("Press a key or a mouse button. Esc cancels.")
        return _(
            "Click one to change it. While they are free, the arrows also move and the right button "
            "also dashes. Alt+Enter always switches fullscreen."
        )

    def _draw_heading(self, box: Rect, heading: str) -> Rect:
        """Draws a heading at the top of `box`, and returns the area below it."""
        strip, rest = cut_top(box, _HEADING_HEIGHT)
        self.ui.heading(heading, strip)
        return rest

    def _click_binding(self, action: str) -> None:
        if action != self._rebinding:
            self._await_key(action)
        elif action in _LEFT_BUTTON_ACTIONS:
            self._bind(keys.LEFT_BUTTON, "")
        else:
            self._await_key("")

    def _await_key(self, action: str) -> None:
        self._rebinding, self.wants_raw_keys = action, bool(action)

    def _bind(self, code: int, cap: str) -> None:
        self._change("keys", self.services.settings.keys_after_binding(self._rebinding, code, cap))

    def _change(self, name: str, value: object) -> None:
        self._await_key("")
        self.services.profile.change_settings(**{name: value})

    def _set_language(self, code: str) -> None:
        set_language(code)  # The player's choice overrides --language.
        self._change("language", code)

    def _set_volume(self, volume: float) -> None:
        if volume != self.services.settings.volume:
            self._change("volume", volume)
            self.services.sound.play("hit")
