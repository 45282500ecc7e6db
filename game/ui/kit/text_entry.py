"""The text field that has the keyboard. It works in real pixels, and draws text exactly as a label does."""

from bisect import bisect_left
from collections.abc import Callable

import pygame
from pygame import Rect

from game.gfx import fonts, palette
from game.gfx.line_breaks import printable
from game.gfx.text import top_of_line
from game.ui.kit.notices import Notices
from game.ui.kit.typed_line import TypedLine, is_shortcut

_TEXT_SIZE, _MARGIN, _CORNER = 14, 8, 4  # In design units.
_MAX_VISIBLE = 300  # More characters than the widest field shows.
_DOUBLE_CLICK_MS = 400
_IME_KEY_FRAMES = 3  # For this long after a composition is emptied, the key that emptied it may still arrive.
_KEY_REPEAT_MS = (400, 30)  # The delay before a held key repeats, and the interval between repeats.
_ENDING_KEYS = (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_ESCAPE)
_SCREEN_SHORTCUTS = (pygame.K_s, pygame.K_z, pygame.K_y)


class TextEntry:
    """Takes the keyboard from `begin` to `end`, and reports the text as it changes."""

    def __init__(self, notices: Notices) -> None:
        self._notices = notices
        self.field_id = ""  # Empty while nothing is being edited.
        self.rect = Rect()
        self._line = TypedLine("")
        self._on_change: Callable[[str], object] | None = None
        self._on_done: Callable[[str], object] | None = None
        self._original = ""
        self.in_dialog = False
        self._ending_key: int | None = None  # The key that ended the typing, while it is still down.
        self._composing, self._composing_caret = "", 0  # Text that the input method (IME) has not committed.
        self._ime_key_frames = 0  # Counts down from `_IME_KEY_FRAMES`.
        self._first = 0  # The first character in view.
        self._scale = 1.0
        self._dragging = False
        self._last_click: tuple[int, int] | None = None  # Its time, and the index of the character.

    def begin(
        self,
        field_id: str,
        rect: Rect,
        text: str,
        on_change: Callable[[str], object] | None,
        on_done: Callable[[str], object] | None,
        in_dialog: bool = False,
    ) -> None:
        """With `in_dialog`, Enter, Esc, Up and Down end the typing and also reach the screen."""
        self.end()
        self.field_id, self.rect, self._on_change, self._on_done = field_id, rect, on_change, on_done
        self._line, self._original, self.in_dialog = TypedLine(text), text, in_dialog
        self._first, self._ime_key_frames, self._dragging, self._last_click = 0, 0, False, None
        pygame.key.start_text_input()
        pygame.key.set_repeat(*_KEY_REPEAT_MS)

    def end(self) -> None:
        if self.field_id:
            self.field_id = self._composing = ""
            pygame.key.stop_text_input()
            pygame.key.set_repeat()
            if self._on_done:
                self._on_done(self._text())

    def handle(self, event: pygame.Event) -> bool:
        """Returns True if the field took the event."""
        if event.type in (pygame.KEYDOWN, pygame.KEYUP) and event.key == self._ending_key:
            if event.type == pygame.KEYDOWN:  # pygame repeats a held key once more after `end`.
                return True
            self._ending_key = None
        if not self.field_id:
            return False
        before, taken = self._line.text, True
        if event.type == pygame.TEXTEDITING:
            if self._composing and not event.text:
                self._ime_key_frames = _IME_KEY_FRAMES
            self._composing, self._composing_caret = printable(event.text), event.start
        elif event.type == pygame.TEXTINPUT:
            self._composing, self._ime_key_frames = "", 0
            self._line.insert(event.text)
        elif event.type == pygame.KEYDOWN:
            taken = self._handle_key(event)
            if not self.field_id:
                self._ending_key = event.key
        elif event.type == pygame.KEYUP:
            self._ime_key_frames, taken = 0, False
        else:
            taken = self._handle_pointer(event)
        if self.field_id and self._on_change and self._line.text != before:
            self._on_change(self._text())
        return taken

    def draw(self, surface: pygame.Surface, scale: float) -> None:
        """`scale` is the number of real pixels in a design unit."""
        if not self.field_id:
            return
        self._scale, self._ime_key_frames = scale, max(self._ime_key_frames - 1, 0)
        stroke, corner = max(int(scale), 1), round(_CORNER * scale)
        pygame.draw.rect(surface, palette.VOID, self.rect, border_radius=corner)
        pygame.draw.rect(surface, palette.GOLD, self.rect, stroke, corner)
        shown, caret = self._line.text, self._line.caret
        start, end = self._line.selection
        if self._composing:  # The composition is shown in place of the selection, which it will replace.
            shown = shown[:start] + self._composing + shown[end:]
            caret = start + min(self._composing_caret, len(self._composing))
            end = start + len(self._composing)
        self._scroll_to(shown, caret)
        room, clip = self._room, surface.get_clip()
        surface.set_clip(room.inflate(2 * stroke, 0).clip(clip))
        highlight = Rect(self._x_of(shown, start), room.top, 0, room.height)
        highlight.width = self._x_of(shown, end) - highlight.left
        if self._composing:
            pygame.draw.rect(
                surface, palette.GOLD, (highlight.left, room.bottom - stroke, highlight.width, stroke)
            )
        else:
            pygame.draw.rect(surface, palette.HOVER, highlight)
        words = fonts.render(shown[self._first : self._first + _MAX_VISIBLE], self._size, palette.TEXT)
        surface.blit(words, (room.left, top_of_line(self.rect.centery, self._size)))
        pygame.draw.rect(surface, palette.GOLD, (self._x_of(shown, caret), room.top, stroke, room.height))
        surface.set_clip(clip)

    def _handle_key(self, event: pygame.Event) -> bool:
        # An input method may also send the key that it used, before or after that key's change. Ignore it.
        if self._composing:
            return True
        if self._ime_key_frames and event.key in (pygame.K_BACKSPACE, pygame.K_DELETE, pygame.K_ESCAPE):
            self._ime_key_frames = 0
            return True
        if event.key == pygame.K_ESCAPE:
            self._line = TypedLine(self._original)
            if self._on_change:
                self._on_change(self._original)
        if event.key in _ENDING_KEYS or (self.in_dialog and event.key in (pygame.K_UP, pygame.K_DOWN)):
            self.end()
            return not self.in_dialog
        for_the_screen = is_shortcut(event) and event.key in _SCREEN_SHORTCUTS
        if for_the_screen or event.key == pygame.K_TAB or pygame.K_F1 <= event.key <= pygame.K_F12:
            self.end()
            return False
        self._line.press(event, self._notices)
        return True

    def _handle_pointer(self, event: pygame.Event) -> bool:
        pressed = event.type == pygame.MOUSEBUTTONDOWN
        if event.type == pygame.MOUSEWHEEL or (pressed and not self.rect.collidepoint(event.pos)):
            self.end()
            return False
        if pressed and event.button == pygame.BUTTON_LEFT and not self._composing:
            now, index, last = pygame.time.get_ticks(), self._index_at(event.pos[0]), self._last_click
            self._line.move_to(index)
            self._dragging, self._last_click = True, (now, index)
            if last and last[1] == index and now - last[0] < _DOUBLE_CLICK_MS:
                self._line.select_word()
                self._dragging = False
        elif event.type == pygame.MOUSEMOTION and self._dragging:
            self._line.move_to(self._index_at(event.pos[0]), selecting=True)
        elif event.type == pygame.MOUSEBUTTONUP:
            self._dragging = False
        return pressed

    def _text(self) -> str:
        """Returns the original text if it was not edited, since the line drops its control characters."""
        return self._original if self._line.text == printable(self._original) else self._line.text

    @property
    def _size(self) -> int:
        return int(_TEXT_SIZE * self._scale + 0.5)

    @property
    def _room(self) -> Rect:
        return self.rect.inflate(-2 * round(_MARGIN * self._scale), -round(_MARGIN * self._scale))

    def _x_of(self, shown: str, index: int) -> int:
        return self._room.left + fonts.width_of(shown[self._first : index][:_MAX_VISIBLE], self._size)

    def _index_at(self, x: int) -> int:
        """Returns the caret position nearest to `x`. Left of the field, goes one back so a drag scrolls."""
        text = self._line.text
        if x < self.rect.left:
            return max(self._first - 1, 0)
        middles = range(self._first, len(text))
        return self._first + bisect_left(
            middles, x, key=lambda index: (self._x_of(text, index) + self._x_of(text, index + 1)) // 2
        )

    def _scroll_to(self, shown: str, caret: int) -> None:
        """Scrolls as little as possible to show the caret, and never leaves spare room at the right."""

        def first_to_show(end: int) -> int:
            starts, room = range(max(end - _MAX_VISIBLE, 0), end), self._room.width
            fits = bisect_left(starts, True, key=lambda n: fonts.width_of(shown[n:end], self._size) <= room)
            return starts.start + fits

        self._first = max(min(self._first, caret, first_to_show(len(shown))), first_to_show(caret))
