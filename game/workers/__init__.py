"""Runs many independent tasks: in this process, on this machine's cores, or on a Dask cluster.

A task carries all that it needs, its data included, so where it runs and how often cannot change its result.
`Workers` keeps a few tasks queued on a `Pool` or a `Cluster`, which have the same methods.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from itertools import islice
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Self, TypeVar

from game.errors import BadInputError
from game.workers.cluster import Cluster
from game.workers.sent import SentContent, code_version

if TYPE_CHECKING:
    from game.workers.pool import Pool

__all__ = ["SentContent", "Workers", "code_version"]

T = TypeVar("T")
R = TypeVar("R")

_QUEUED = 4  # The number of tasks submitted ahead for each worker.
_CHECK_SECONDS = 1.0  # After so long with no result, the workers are checked.


class Workers:
    """A pool of workers, to be used in a `with` statement. By default there is one job for each core."""

    def __init__(self, jobs: int | None = None, scheduler: str | None = None) -> None:
        if jobs is not None and scheduler:
            raise BadInputError("give either jobs or a scheduler: a cluster's workers are its jobs")
        if jobs is not None and jobs < 1:
            raise BadInputError(f"jobs should be at least 1, but is {jobs}")
        self._jobs, self._scheduler = jobs, scheduler
        self._runner: Pool | Cluster | None = None

    def __enter__(self) -> Self:
        if self._scheduler:
            self._runner = Cluster(self._scheduler)
        elif self._jobs != 1:
            from game.workers.pool import Pool, core_count  # A late import, because loky's is slow.

            jobs = self._jobs or core_count()
            self._runner = Pool(jobs) if jobs > 1 else None
        return self

    def __exit__(self, *error: object) -> None:
        if self._runner:
            self._runner.close()

    def results(self, function: Callable[[T], R], tasks: Iterable[T]) -> list[R]:
        """Returns the results in the order of the tasks."""
        return [result for _index, result in sorted(self.map(function, tasks), key=lambda pair: pair[0])]

    def map(self, function: Callable[[T], R], tasks: Iterable[T]) -> Iterator[tuple[int, R]]:
        """Yields each task's index and result, in the order in which the tasks finish."""
        waiting, runner = enumerate(tasks), self._runner
        if runner is None:
            yield from ((index, function(task)) for index, task in waiting)
            return
        running, finished, failures = (
            dict[Future[R], tuple[int, T]](),
            SimpleQueue[Future[R]](),
            Counter[int](),
        )

        def submit(index: int, task: T) -> None:
            running[future := runner.submit(function, task)] = index, task
            future.add_done_callback(finished.put)

        while True:
            for index, task in islice(waiting, _QUEUED * runner.jobs - len(running)):
                submit(index, task)
            if not running:
                return
            try:
                future = finished.get(timeout=_CHECK_SECONDS)
            except Empty:
                runner.check_alive()
                continue
            index, task = running.pop(future)
            try:
                result = future.result()
            except Exception as error:
                failures[index] += 1
                runner.raise_unless_retried(error, failures[index])
                submit(index, task)
            else:
                yield index, result
