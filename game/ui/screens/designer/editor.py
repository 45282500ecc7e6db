"""The base of the arena, wave and scene editors, whose entries have parts such as walls or camps."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any, ClassVar

from pygame import Rect

from game.content.catalog import Content
from game.content.editing.document import Document
from game.content.editing.values import ABSENT, value_at
from game.content.jsontext import KeyPath
from game.content.schema.keys import Point
from game.errors import BadInputError
from game.render.renderer import Renderer
from game.sim.world import World
from game.ui.kit.widgets import Choice
from game.ui.screens.designer.board import Board, Drag
from game.ui.services.services import Services

GAP, BAR = 6, 28


@lru_cache(maxsize=2)
def bare_ground(content: Content, arena_id: str, look: str | None = None) -> Renderer:
    arena = content.arenas[arena_id]
    world = World(content, (arena.width, arena.height), arena.walls, look=look or arena.look)
    return Renderer(world.snapshot())


def default_enemy(document: Document, leashed: bool | None = None) -> str:
    """Returns the enemy for a new part: the folder's newest suitable one, or else the first suitable one."""
    kinds = document.content.enemies
    suited = [id_ for id_, kind in kinds.items() if not kind.passive and leashed in (None, bool(kind.leash))]
    return [*reversed([id_ for id_ in suited if document.is_new_entry("enemies", id_)]), *suited, *kinds][0]


class Editor:
    """Edits one entry, and remembers which part is selected. Each opened entry gets a new editor."""

    table: ClassVar[str]

    def __init__(self, services: Services, document: Document, id_: str) -> None:
        self.services, self.document, self.id = services, document, id_
        self.ui = services.screens.ui
        self.board = Board(self.ui, document.end_edit)
        self.tool = ""  # The key of the list to which a press on empty ground adds; "" is the Move tool.
        self._part: KeyPath = ()

    @property
    def part(self) -> KeyPath:
        """The selected part's key path. It is empty if none is selected, or if an undo removed the part."""
        value = getattr(self.model, str(self._part[0])) if self._part else None
        is_there = value and (len(self._part) == 1 or int(self._part[1]) < len(value))
        return self._part if is_there else ()

    @property
    def model(self) -> Any:
        return self.document.models(self.table)[self.id]

    @property
    def raw_entry(self) -> dict[str, Any]:
        return self.document.entry(self.table, self.id)

    def choose(self, part: KeyPath) -> None:
        self._part = part

    def remove(self, part: KeyPath) -> None:
        self.change(part, ABSENT)
        self._part = ()

    def update(self, seconds: float) -> None:
        """Called every frame while the editor's tab is shown."""

    def stop(self) -> None:
        """Called when the editor is no longer shown."""

    def draw(self, area: Rect) -> None:
        raise NotImplementedError

    def warning(self) -> str:
        """Returns a problem with the entry that the general content warnings do not report, if any."""
        return ""

    def change(self, place: KeyPath, value: Any) -> None:
        """Sets a value as one undo step. If the value is refused, shows the reason."""
        self.document.end_edit()
        try:
            self.document.set_value(self.table, self.id, place, value)
        except BadInputError as refusal:
            self.services.notices.refuse(str(refusal).splitlines()[0])
        self.document.end_edit()

    def add(self, key: str, item: Any) -> None:
        items = value_at(self.raw_entry, (key,)) or []
        self.change((key,), [*items, item])
        self._part = (key, len(items))

    def dragging(self, place: KeyPath, value_for: Callable[[Point], Any]) -> Drag:
        """Returns a drag that sets the value at `place`, as one undo step. Refused values are skipped."""

        def drag(at: Point) -> None:
            with suppress(BadInputError):
                self.document.set_value(self.table, self.id, place, value_for(at))

        return drag

    def moving(self, part: KeyPath, place: KeyPath, start: Point, grabbed: Point) -> Drag:
        """Selects `part`, and returns a drag that moves its point at `place`. A click alone moves nothing."""
        self._part = part
        drag = self.dragging(
            place, lambda at: self.board.snap((start[0] + at[0] - grabbed[0], start[1] + at[1] - grabbed[1]))
        )
        return self.once_moved(grabbed, drag)

    def once_moved(self, grabbed: Point, drag: Drag) -> Drag:
        """Wraps `drag` so that it starts only after the pointer has moved a little from `grabbed`."""
        has_moved = False

        def follow(at: Point) -> None:
            nonlocal has_moved
            has_moved |= max(abs(at[0] - grabbed[0]), abs(at[1] - grabbed[1])) > self.board.reach / 3
            if has_moved:
                drag(at)

        return follow

    def draw_tools(self, bar: Rect, tools: Sequence[tuple[str, str]]) -> None:
        choices = [
            Choice(f"tool {tool}".strip(), label, partial(setattr, self, "tool", tool))
            for tool, label in tools
        ]
        self.ui.buttons(bar, choices, on=f"tool {self.tool}".strip())
