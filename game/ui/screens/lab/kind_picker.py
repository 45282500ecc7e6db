"""Asks which kind of enemy the lab should shoot at."""

from collections.abc import Callable, Mapping
from functools import partial

import pygame

from game.content.catalog import name_of
from game.content.schema.combat import Enemy
from game.gfx import palette
from game.gfx.layout import centre, cut_bottom, cut_left, cut_top, pad
from game.i18n import _, shipped_text
from game.ui.kit.screen import Screen, ScreenStack, dim
from game.ui.screens.common.search import Search


class KindPicker(Screen):
    """A searchable list. A click chooses, and closes it."""

    see_through = True

    def __init__(
        self, screens: ScreenStack, kinds: Mapping[str, Enemy], choose: Callable[[str], object]
    ) -> None:
        super().__init__(screens)
        self._kinds, self._choose, self._search = kinds, choose, Search()

    def draw(self, surface: pygame.Surface) -> None:
        ui = self.ui
        dim(surface)
        search, rest = cut_top(ui.panel(centre(ui.area, 340, 430), _("Choose the target")), 28, gap=8)
        cancel, rest = cut_bottom(rest, 32, gap=8)
        self._search.draw(ui, search)
        found = self._search.matches(self._kinds)
        for index, row in ui.rows(rest, self._search.scroll, len(found), 38):
            id_ = found[index]
            if ui.zones.is_hot(row):
                ui.paint.plate(row, palette.RAISED, None, corner=6)
            picture, name = cut_left(pad(row, 4), 30, gap=10)
            ui.paint.picture(self._kinds[id_].sprite, picture)
            ui.paint.text(name_of(self._kinds, id_), name)
            tip = ui.plain_tip(shipped_text(self._kinds[id_].description))
            ui.zone(row, f"kind {id_}", click=partial(self._pick, id_), tip=tip)
        ui.button(cancel, "Cancel", _("Cancel"), self.close)

    def _pick(self, id_: str) -> None:
        self.close()
        self._choose(id_)
