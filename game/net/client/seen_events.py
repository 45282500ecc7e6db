"""After a rewind the same things happen again. Each must still be seen and heard just once."""

from collections import defaultdict, deque

from game.sim.core.events import END
from game.sim.core.pool import Records

_Key = tuple[int, int, int]  # A type, an enemy and a player. Not a bullet, whose id a rewind may change.
_SLACK = 20  # Ticks by which a rewind may move what is still the same event.


class Echoes:
    def __init__(self) -> None:
        self._shown = deque[tuple[int, list[_Key]]]()  # On ticks that may yet be undone.
        self._undone = defaultdict[_Key, list[int]](list)  # Shown, and not yet happened again.

    def rewind(self, tick: int) -> None:
        """All after that tick is undone."""
        while self._shown and self._shown[-1][0] > tick:
            when, keys = self._shown.pop()
            for key in keys:
                self._undone[key].append(when)

    def settle(self, tick: int) -> None:
        """Nothing up to that tick will be undone."""
        while self._shown and self._shown[0][0] <= tick:
            self._shown.popleft()
        if tick % _SLACK == 0:
            recent = {
                key: times for key, times in self._undone.items() if times and max(times) > tick - _SLACK
            }
            self._undone = defaultdict(list, recent)

    def news(self, tick: int, events: Records) -> list[int]:
        """The rows of those that have not been shown. A bullet's end only closes its arc, and is none."""
        keys, rows = [], []
        for row, (type_, _detail, _bullet, enemy, player, *_rest) in enumerate(events.tolist()):
            if type_ != END:
                keys.append(key := (type_, enemy, player))
                times = self._undone.get(key, [])
                echoed = next((when for when in reversed(times) if abs(when - tick) <= _SLACK), None)
                if echoed is None:
                    rows.append(row)
                else:
                    times.remove(echoed)
        self._shown.append((tick, keys))
        return rows
