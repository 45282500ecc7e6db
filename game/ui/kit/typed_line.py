"""A line of text with a caret and a selection, and the keys that edit it."""

import re

import pygame
from uniseg.graphemecluster import grapheme_cluster_boundaries

from game.gfx.line_breaks import printable
from game.ui.kit.clipboard import copy_text, pasted_text
from game.ui.kit.notices import Notices

_MAX_LENGTH = 2000
_MAX_GRAPHEME = 16  # The most code points in one letter with its accents.
_WORD_BEHIND = re.compile(r"\W*\w*")
_WORD_AHEAD = re.compile(r"\w*\W*")


def is_shortcut(event: pygame.Event) -> bool:
    """Returns True if Ctrl or Command is held. AltGr types letters, but Windows reports it as Ctrl+Alt."""
    return bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META)) and not event.mod & pygame.KMOD_ALT


class TypedLine:
    """The text between `anchor` and `caret` is selected. At first the whole line is selected."""

    def __init__(self, text: str) -> None:
        self.text = printable(text)
        self.anchor, self.caret = 0, len(self.text)

    @property
    def selection(self) -> tuple[int, int]:
        return min(self.anchor, self.caret), max(self.anchor, self.caret)

    def move_to(self, index: int, selecting: bool = False) -> None:
        self.caret = index
        if not selecting:
            self.anchor = index

    def select_word(self) -> None:
        for word in re.finditer(r"\w+", self.text):
            if word.start() <= self.caret <= word.end():
                self.anchor, self.caret = word.span()
                return

    def insert(self, typed: str) -> None:
        """Replaces the selection with `typed`."""
        start, end = self.selection
        room = max(_MAX_LENGTH - len(self.text) + end - start, 0)
        typed = printable(typed[:room])
        self.text = self.text[:start] + typed + self.text[end:]
        self.move_to(start + len(typed))

    def press(self, event: pygame.Event, notices: Notices) -> None:
        """Edits the line. If the clipboard fails, `notices` says why."""
        selecting = bool(event.mod & pygame.KMOD_SHIFT)
        by_word = bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_ALT))
        start, end = self.selection
        if event.key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            if start == end:
                self.caret = self._next_position(event.key == pygame.K_DELETE, by_word)
            self.insert("")
        elif event.key in (pygame.K_LEFT, pygame.K_RIGHT):
            ahead = event.key == pygame.K_RIGHT
            if event.mod & pygame.KMOD_META:
                self.move_to(len(self.text) if ahead else 0, selecting)
            elif start < end and not selecting:
                self.move_to(end if ahead else start)
            else:
                self.move_to(self._next_position(ahead, by_word), selecting)
        elif event.key in (pygame.K_HOME, pygame.K_END):
            self.move_to(len(self.text) if event.key == pygame.K_END else 0, selecting)
        elif is_shortcut(event):
            self._shortcut(event.key, notices)

    def _shortcut(self, key: int, notices: Notices) -> None:
        start, end = self.selection
        if key == pygame.K_a:
            self.anchor, self.caret = 0, len(self.text)
        elif key in (pygame.K_c, pygame.K_x) and start < end:
            if copy_text(notices, self.text[start:end]) and key == pygame.K_x:
                self.insert("")
        elif key == pygame.K_v and (pasted := (pasted_text(notices) or "").strip("\r\n")):
            self.insert(pasted)

    def _next_position(self, ahead: bool, by_word: bool) -> int:
        """Returns the position one letter (with its accents) or one word away from the caret."""
        before, after = self.text[: self.caret], self.text[self.caret :]
        if not (after if ahead else before):
            return self.caret
        if by_word:
            word = _WORD_AHEAD.match(after) if ahead else _WORD_BEHIND.match(before[::-1])
            assert word  # Both patterns match an empty text.
            return self.caret + (word.end() if ahead else -word.end())
        if ahead:
            return self.caret + list(grapheme_cluster_boundaries(after[:_MAX_GRAPHEME]))[1]
        *_others, start, end = grapheme_cluster_boundaries(before[-_MAX_GRAPHEME:])
        return self.caret - (end - start)
