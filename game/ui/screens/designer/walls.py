"""Drawing, dragging and resizing the `walls` of an arena or a scene."""

from game.content.editing.values import value_at
from game.content.jsontext import KeyPath
from game.content.schema.keys import Point
from game.gfx import palette
from game.ui.screens.designer.board import Drag
from game.ui.screens.designer.editor import Editor

_THINNEST = 10


def _wall(left: float, top: float, right: float, bottom: float) -> list[float]:
    width, height = (max(abs(side), _THINNEST) for side in (right - left, bottom - top))
    return [int(n) if n == int(n) else n for n in (min(left, right), min(top, bottom), width, height)]


def wall_at(editor: Editor, at: Point) -> KeyPath:
    """Returns the key path of the wall at `at`. Of several, prefers the selected one, then the last."""
    grip = editor.board.reach / 2
    walls: list[KeyPath] = [
        ("walls", n)
        for n, (x, y, width, height) in enumerate(editor.model.walls)
        if x - grip <= at[0] <= x + width + grip and y - grip <= at[1] <= y + height + grip
    ]
    return editor.part if editor.part in walls else walls[-1] if walls else ()


def outline_selected_wall(editor: Editor) -> None:
    match editor.part:
        case ("walls", int(index)):
            x, y, width, height = editor.model.walls[index]
            box = editor.board.box(x, y, x + width, y + height)
            editor.ui.paint.plate(box.inflate(2, 2), None, palette.GOLD, corner=0, border=2)
            corners = (box.topleft, box.topright, box.bottomleft, box.bottomright)
            for corner in corners if editor.tool != "walls" else ():
                editor.ui.paint.circle(corner, 4, palette.GOLD)


def new_wall(editor: Editor, grabbed: Point) -> Drag:
    walls, start = value_at(editor.raw_entry, ("walls",)) or [], editor.board.snap(grabbed)
    editor.choose(("walls", len(walls)))
    return editor.once_moved(
        grabbed, editor.dragging(("walls",), lambda at: [*walls, _wall(*start, *editor.board.snap(at))])
    )


def reshape_wall(editor: Editor, index: int, grabbed: Point) -> Drag:
    """Returns a drag that resizes a wall grabbed by an edge or a corner, or else moves the wall."""
    x, y, width, height = editor.model.walls[index]
    board, edges = editor.board, (x, y, x + width, y + height)
    grips = (min(board.reach, width / 4), min(board.reach, height / 4))
    outward = (-1, -1, 1, 1)
    edge_is_grabbed = [outward[n] * (grabbed[n % 2] - edges[n]) >= -grips[n % 2] for n in range(4)]

    def reshaped(at: Point) -> list[float]:
        if any(edge_is_grabbed):
            to = board.snap(at)
            return _wall(*(to[n % 2] if edge_is_grabbed[n] else edges[n] for n in range(4)))
        left, top = board.snap((x + at[0] - grabbed[0], y + at[1] - grabbed[1]))
        return _wall(left, top, left + width, top + height)

    editor.choose(("walls", index))
    return editor.once_moved(grabbed, editor.dragging(("walls", index), reshaped))
