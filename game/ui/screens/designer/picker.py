"""The dialog for a key whose value comes from a list: other entries, tags, pictures or fixed choices."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import pygame
from pygame import Rect

from game.content.catalog import Content, name_of
from game.content.editing.values import ABSENT
from game.content.schema.combat import BUILT_IN_TAGS
from game.content.schema.keys import KeyInfo, Named
from game.errors import BadInputError
from game.gfx import art, palette
from game.gfx.layout import centre, columns, cut_bottom, cut_left, cut_right, cut_top, pad
from game.i18n import _, pgettext
from game.ui.kit.keys import is_enter
from game.ui.kit.screen import Screen, ScreenStack, dim
from game.ui.kit.widgets import Scroll
from game.ui.screens.common.search import Search
from game.ui.screens.designer.badges import draw_badge

_ROW, _GAP = 34, 8
_FREE_TEXT = ("tags", "elements")  # The user may invent new names for these.


def options_for(info: KeyInfo, content: Content) -> Mapping[str, Named]:
    if info.refers:
        return content.tables()[info.refers]
    if info.choices:
        return {choice: Named(display_name=info.translate(choice)) for choice in info.choices}
    if info.picks == "tags":
        names = [*BUILT_IN_TAGS, *(tag for effect in content.effects.values() for tag in effect.tags)]
    elif info.picks == "elements":
        names = sorted({spell.element for spell in content.spells.values()} - {""})
    else:
        names = art.in_use().names(info.picks)
    return dict.fromkeys(names, Named())


def picked_words(value: Any, info: KeyInfo, content: Content) -> str:
    """Returns the names that a field shows for `value`. A repeated name is shown once, with a count."""
    options = options_for(info, content) if info.refers or info.choices else {}
    names = Counter(name_of(options, str(id_).strip()) for id_ in (value if info.many else (value,)))
    return pgettext("list", ", ").join(
        name if count == 1 else f"{name} ×{count}" for name, count in names.items()
    )


class Picker(Screen):
    """Each click calls `apply` at once. If that raises `BadInputError`, the picker shows the reason."""

    see_through = True

    def __init__(
        self,
        screens: ScreenStack,
        title: str,
        info: KeyInfo,
        content: Content,
        value: Any,
        apply: Callable[[Any], object],
    ) -> None:
        super().__init__(screens)
        self._title, self._info, self._apply = title, info, apply
        self._options = options_for(info, content)
        self.chosen: list[str] = list(value or ()) if info.many else [value] if value else []
        self._search, self._scroll, self._fault = Search(), Scroll(), ""

    def handle(self, event: pygame.Event, action: str) -> None:
        if event.type == pygame.DROPFILE:  # The advice invites a drop, which the designer beneath takes.
            self.close()
            if designer := self.screens.top:
                designer.handle(event, action)
        elif not is_enter(event):
            super().handle(event, action)
        elif not self._search.words.strip():
            self.close()
        elif best := self._best():
            self._pick(best)
            self._search = Search()

    def draw(self, surface: pygame.Surface) -> None:
        ui, info = self.ui, self._info
        dim(surface)
        inside = pad(ui.panel(centre(pad(ui.area, 16), 720 if info.many else 460, 560)), 6)
        title, inside = cut_top(inside, 34, _GAP)
        buttons, inside = cut_bottom(inside, 36, _GAP)
        ui.paint.text(self._title, title, 22, palette.GOLD, bold=True)
        if note := self._fault or self._advice():
            foot, inside = cut_bottom(inside, ui.paint.height(note, 13, inside.width), _GAP)
            ui.paint.paragraph(note, foot, 13, palette.WARNING if self._fault else palette.DIM)
        if info.many:
            inside, chosen = columns(inside, 2, 2 * _GAP)
            self._draw_chosen(chosen)
        self._draw_options(inside)
        done, clear = columns(buttons, 2, _GAP)
        ui.button(done, "Done", _("Done"), self.close, main=True)
        ui.button(clear, "Default", _("Back to the default"), None if info.required else self._clear)

    def _advice(self) -> str:
        if self._info.picks in ("sprites", "icons", "props"):
            return _("To add your own, drop an SVG or a PNG on the designer.")
        return _("To coin another, type it in the search.") if self._info.picks in _FREE_TEXT else ""

    def _best(self) -> str:
        """Returns the option that Enter picks. Where a name may be invented, that is the typed name."""
        if self._info.picks in _FREE_TEXT:
            return self._search.words.strip()
        return self._search.best(self._options)

    def _draw_options(self, area: Rect) -> None:
        search, area = cut_top(area, 28, _GAP)
        self._search.draw(self.ui, search, in_dialog=True)
        found, typed = self._search.matches(self._options), self._search.words.strip()
        if self._info.picks in _FREE_TEXT and typed and typed not in self._options:
            found = [*found, typed]
        for index, row in self.ui.rows(area, self._search.scroll, len(found), _ROW):
            id_ = found[index]
            if id_ == self._best():
                self.ui.paint.plate(pad(row, 0, 1), palette.RAISED, None, corner=6)
            self._draw_row(row, f"pick {id_}", id_, partial(self._pick, id_), lit=id_ in self.chosen)

    def _draw_chosen(self, area: Rect) -> None:
        heading, area = cut_top(area, 28, _GAP)
        self.ui.heading(_("Chosen, in order  ·  click to take out"), heading)
        for index, row in self.ui.rows(area, self._scroll, len(self.chosen), _ROW):
            rest = self.chosen[:index] + self.chosen[index + 1 :]
            self._draw_row(row, f"chosen {index}", self.chosen[index], partial(self._set, rest), lit=False)

    def _draw_row(self, row: Rect, zone: str, id_: str, click: Callable[[], object], lit: bool) -> None:
        ui, picks = self.ui, self._info.picks
        if lit or ui.zones.is_hot(row):
            ui.paint.plate(pad(row, 0, 1), palette.RAISED, palette.GOLD if lit else None, corner=6)
        badge, place = cut_left(pad(row, 4), _ROW - 8, gap=7)
        if picks in ("sprites", "props"):
            ui.paint.picture(id_, badge, picks)
        elif picks == "icons":
            ui.paint.icon(id_, badge, palette.TEXT, 0.85)
        else:
            place = draw_badge(ui.paint, pad(row, 4), self._options.get(id_))
        if (name := name_of(self._options, id_)) != id_:
            beside, place = cut_right(place, min(ui.paint.width(id_, 12) + 6, place.width // 2))
            ui.paint.text(id_, beside, ui.paint.size_to_fit(id_, beside.width, 12, 9), palette.DIM)
        ui.paint.text(name, place, 15, palette.GOLD if lit else palette.TEXT)
        ui.zone(row, zone, click=click)

    def _pick(self, id_: str) -> None:
        if self._set([*self.chosen, id_] if self._info.many else [id_]) and not self._info.many:
            self.close()

    def _clear(self) -> None:
        if self._set(None):
            self.close()

    def _set(self, chosen: list[str] | None) -> bool:
        try:
            self._apply(ABSENT if chosen is None else chosen if self._info.many else chosen[0])
        except BadInputError as refusal:
            self._fault = str(refusal).splitlines()[0]
            return False
        self.chosen, self._fault = chosen or [], ""
        return True
