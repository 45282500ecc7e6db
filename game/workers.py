"""Runs many independent tasks: in this process, on this machine's cores, or on a Dask cluster.

A task carries all that it needs, its data included, so where it runs cannot change its result.
"""

import hashlib
import json
import os
import signal
import threading
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import ExitStack
from functools import cache, lru_cache, partial
from itertools import islice
from pathlib import Path
from queue import SimpleQueue
from typing import Any, Self, TypeVar

from game.content.catalog import Content
from game.errors import BadInputError, RunError, printable
from game.version import __version__

T = TypeVar("T")
R = TypeVar("R")

# The packages whose code decides a trial's result.
_RESULT_PACKAGES = ("bots", "campaign", "content", "dps", "experiments", "match", "scenario", "sim", "spells")
_QUEUED = 4  # The number of tasks submitted ahead for each worker.
_CONNECT_SECONDS, _WORKER_SECONDS = 5, 30


class SentContent:
    """Content that is sent with a task as compressed JSON. A worker unpacks the same content only once."""

    def __init__(self, content: Content) -> None:
        self._content: Content | None = content
        self.packed = zlib.compress(json.dumps(content.to_data()).encode())

    def __getstate__(self) -> dict[str, Any]:
        return {"_content": None, "packed": self.packed}

    @property
    def content(self) -> Content:
        return self._content or _unpacked(self.packed)


@lru_cache(maxsize=8)
def _unpacked(packed: bytes) -> Content:
    return Content.from_data(json.loads(zlib.decompress(packed)))


@cache
def code_version() -> str:
    """Returns the version and a digest of the source, because two checkouts of a version can differ."""
    package, digest = Path(__file__).parent, hashlib.sha256()
    paths = (path for name in _RESULT_PACKAGES for path in (package / name).rglob("*.py"))
    for path in sorted(paths, key=lambda path: path.parts):
        digest.update(path.read_text(encoding="utf-8").encode())
    return f"{__version__}+{digest.hexdigest()[:8]}"


def _other_version(worker: str, theirs: object, ours: str) -> BadInputError:
    runs = f"runs Spellforge {theirs}" if isinstance(theirs, str) else "has no Spellforge that can do this"
    return BadInputError(printable(f"{worker} {runs}, and this is {ours}. Install the same on every machine"))


def _on_a_cluster(version: str, function: Callable[[T], R], task: T) -> R:
    if code_version() != version:  # This worker joined after `_connect` checked the versions.
        raise _other_version("a worker", code_version(), version)
    return function(task)


def _start_worker(parent: int) -> None:
    """Makes a worker ignore Ctrl+C, which its parent handles, and exit if the parent is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    if os.name != "nt":  # On Windows the parent's id never changes; the pool's idle timeout ends the worker.
        threading.Thread(target=watch, daemon=True).start()


class Workers:
    """A pool of workers, to be used in a `with` statement. By default there is one job for each core."""

    def __init__(self, jobs: int | None = None, scheduler: str | None = None) -> None:
        if jobs is not None and scheduler:
            raise BadInputError("give either jobs or a scheduler: a cluster's workers are its jobs")
        if jobs is not None and jobs < 1:
            raise BadInputError(f"jobs should be at least 1, but is {jobs}")
        self._jobs, self._scheduler = jobs, scheduler
        self._submit: Callable[..., Future[Any]] | None = None
        self._lost_worker_errors: tuple[type[BaseException], ...] = ()
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        try:
            if self._scheduler:
                self._connect(self._scheduler)
            elif self._jobs != 1:
                self._start_pool()
        except BaseException:
            self._cleanup.close()
            raise
        return self

    def __exit__(self, *error: object) -> None:
        self._cleanup.close()

    def map(self, function: Callable[[T], R], tasks: Iterable[T]) -> Iterator[tuple[int, R]]:
        """Yields each task's index and result, in the order in which the tasks finish."""
        waiting = enumerate(tasks)
        if self._submit is None:
            yield from ((index, function(task)) for index, task in waiting)
            return
        if self._scheduler:
            function = partial(_on_a_cluster, code_version(), function)
        running, finished = dict[Future[R], int](), SimpleQueue[Future[R]]()
        while True:
            try:
                for index, task in islice(waiting, _QUEUED * (self._jobs or 1) - len(running)):
                    running[future := self._submit(function, task)] = index
                    future.add_done_callback(finished.put)
                if not running:
                    return
                result = (future := finished.get()).result()
            except self._lost_worker_errors as error:
                raise RunError(f"the workers were lost ({type(error).__name__})") from error
            yield running.pop(future), result

    def _start_pool(self) -> None:
        # Unlike the standard pool, loky does not import the main script again, so that needs no guard.
        import loky

        self._jobs = self._jobs or loky.cpu_count()
        if self._jobs > 1:
            pool = loky.ProcessPoolExecutor(
                self._jobs, timeout=60, initializer=_start_worker, initargs=(os.getpid(),)
            )
            self._cleanup.callback(pool.shutdown, kill_workers=True)
            self._submit, self._lost_worker_errors = pool.submit, (loky.BrokenProcessPool,)

    def _connect(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise RunError('a scheduler needs Dask: pip install ".[cluster]" in a checkout') from None
        try:
            client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except ValueError as error:
            raise BadInputError(
                printable(f"{address}: not an address such as tcp://HOST:8786 ({error})")
            ) from None
        except OSError:
            raise RunError(printable(f"no Dask scheduler answers at {address}")) from None
        self._cleanup.callback(client.close)
        try:
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError:
            raise RunError(f"the scheduler at {address} has no workers") from None
        for worker, version in client.run(code_version, on_error="return").items():
            if version != code_version():
                raise _other_version(f"the worker at {worker}", version, code_version())
        self._jobs = max(sum(client.nthreads().values()), 4)  # Keep tasks queued for workers that join later.
        # Not `client.get_executor`, which fails if a worker dies between finishing a task and sending it.
        self._submit = partial(client.submit, pure=False)
        self._lost_worker_errors = (distributed.KilledWorker, CancelledError, OSError)
