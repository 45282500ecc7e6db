"""The one text field that is being typed in. pygame_gui gives it a caret, selection and the clipboard."""

from collections.abc import Callable
from typing import Any

import pygame

from game.render import palette
from game.render.text import font_path

_LONGEST = 2000


def _theme() -> dict[str, Any]:
    colours = {
        "dark_bg": palette.VOID,
        "normal_text": palette.TEXT,
        "normal_border": palette.GOLD,
        "selected_bg": palette.HOVER,
        "text_cursor": palette.GOLD,
    }
    return {
        "text_entry_line": {
            "font": {"name": "entry", "size": "14", "regular_path": str(font_path("NotoSansSC-Regular.otf"))},
            "colours": {name: f"#{palette.packed(colour):06x}" for name, colour in colours.items()},
            "misc": {"border_width": "1", "shadow_width": "0", "padding": "7,1"},
        }
    }


class TextEntry:
    """Takes the keyboard from `begin` to `end`, and reports the text as it changes."""

    def __init__(self) -> None:
        self.field_id = ""  # Empty while nothing is being edited.
        self._manager: Any = None
        self._line: Any = None
        self._on_change: Callable[[str], object] | None = None
        self._on_done: Callable[[str], object] | None = None
        self._composing = self._before = self._original = ""
        self._passes_keys = False

    def begin(
        self,
        field_id: str,
        rect: pygame.Rect,
        text: str,
        on_change: Callable[[str], object] | None,
        on_done: Callable[[str], object] | None,
        passes_keys: bool = False,
    ) -> None:
        """With `passes_keys`, the Enter or Esc that ends the typing also reaches the screen."""
        import pygame_gui  # A fifth of a second, and needed only for typing.

        self.end()
        self._manager = self._manager or pygame_gui.UIManager(rect.bottomright, _theme(), False)
        self._manager.set_window_resolution((rect.right + 1, rect.bottom + 1))
        self._original, text = text, "".join(c if c.isprintable() else " " for c in text)
        self._line = pygame_gui.elements.UITextEntryLine(rect, self._manager, initial_text=text)
        self._line.set_text_length_limit(_LONGEST)
        self._manager.set_focus_set(self._line)
        self._line.edit_position, self._line.select_range = len(text), [0, len(text)]
        self.field_id, self._on_change, self._on_done = field_id, on_change, on_done
        self._before, self._passes_keys = text, passes_keys
        pygame.key.start_text_input()
        pygame.key.set_text_input_rect(rect)
        pygame.key.set_repeat(400, 30)

    def end(self) -> None:
        if self.field_id:
            text, self.field_id, self._composing = self._text(), "", ""
            self._line.kill()
            pygame.key.stop_text_input()
            pygame.key.set_repeat()
            if self._on_done:
                self._on_done(text)

    def handle(self, event: pygame.Event) -> bool:
        """True if the field took the event."""
        if not self.field_id:
            return False
        if event.type == pygame.TEXTEDITING:
            self._composing = event.text
            return True
        if event.type == pygame.MOUSEWHEEL or (
            event.type == pygame.MOUSEBUTTONDOWN and not self._line.rect.collidepoint(event.pos)
        ):
            self.end()
            return False
        if event.type == pygame.KEYDOWN and not self._composing:
            if event.key == pygame.K_ESCAPE:
                self._line.set_text(self._before)
                if self._on_change:
                    self._on_change(self._original)
            if event.key in (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_ESCAPE):
                self.end()
                return not self._passes_keys
            shortcut = event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META) and event.key in (
                pygame.K_s,
                pygame.K_z,
                pygame.K_y,
            )
            if shortcut or event.key == pygame.K_TAB or pygame.K_F1 <= event.key <= pygame.K_F12:
                self.end()
                return False
        before = self._line.get_text()
        if event.type == pygame.TEXTINPUT:
            self._composing = ""
        self._manager.process_events(event)
        if self._on_change and self._line.get_text() != before:
            self._on_change(self._text())
        return event.type in (pygame.KEYDOWN, pygame.TEXTINPUT, pygame.MOUSEBUTTONDOWN)

    def _text(self) -> str:
        """The line cannot hold a line break or a control character, but looking at one must not lose it."""
        typed: str = self._line.get_text()
        return self._original if typed == self._before else typed

    def draw(self, surface: pygame.Surface) -> str:
        """Returns what an input method is composing."""
        if self.field_id:
            self._manager.update(1 / 60)
            self._manager.draw_ui(surface)
        return self._composing
