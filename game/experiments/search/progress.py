"""The progress bar of a search."""

from collections.abc import Iterator
from contextlib import contextmanager

from tqdm import tqdm


class Progress:
    """Shows the current step and a count of the work done, such as "wands tried", on standard error."""

    def __init__(self, steps: int, counted: str, hidden: bool) -> None:
        layout = "{percentage:3.0f}%|{bar:20}| {elapsed} {desc}{postfix}"
        self.bar = tqdm(
            total=steps, bar_format=layout, leave=False, delay=1, mininterval=0.5, miniters=0, disable=hidden
        )
        self._counted, self._count = counted, 0

    def add(self, count: int) -> None:
        self._count += count
        self.bar.set_postfix_str(f"{self._count:,} {self._counted}", refresh=False)
        self.bar.update(0)

    @contextmanager
    def step(self, doing: str) -> Iterator[None]:
        self.bar.set_description_str(doing, refresh=False)
        yield
        self.bar.update()
