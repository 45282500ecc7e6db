"""The workers of a Dask cluster. Dask itself runs a task again when its worker dies."""

import logging
import pickle
import sys
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from typing import Any

from game.errors import BadInputError, RunError, printable
from game.workers.sent import code_version

_CONNECT_SECONDS, _WORKER_SECONDS = 5, 30
_LEAST_JOBS = 4  # Tasks are kept queued for workers that join later.


def _other_version(worker: str, theirs: object) -> BadInputError:
    runs = f"runs Spellforge {theirs}" if isinstance(theirs, str) else "cannot import this Spellforge"
    advice = 'On every machine, run pip install ".[cluster]" in the same checkout'
    return BadInputError(printable(f"{worker} {runs}, and this is {code_version()}. {advice}"))


class _OtherVersionError(Exception):
    """Its argument is the worker's version."""


def _run(version: str, call: bytes) -> Any:
    if code_version() != version:  # This worker joined after the versions were checked.
        raise _OtherVersionError(code_version())
    function, task = pickle.loads(call)
    return function(task)


class _Call:
    """Runs a task when it is unpickled. A scheduler passes on only bytes, and so needs no Spellforge."""

    def __init__(self, function: Callable[[Any], Any], task: object) -> None:
        self._call = pickle.dumps((function, task))

    def __reduce__(self) -> tuple[Any, ...]:
        return _run, (code_version(), self._call)


class Cluster:
    """A connection to a scheduler that has workers, all with this version of the code."""

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise RunError('a scheduler needs Dask: pip install ".[cluster]" in a checkout') from None
        self._name = f"the scheduler at {printable(address[:200])}"
        self._killed_worker = distributed.KilledWorker
        self._empty_since: float | None = None
        self._client: Any = None
        # Dask logs a traceback for each lost connection. Those failures are reported here in a sentence.
        self._log = logging.getLogger("distributed")
        self._log_level = self._log.level
        self._log.setLevel(logging.CRITICAL + 1)
        try:
            self._connect(address)
            self.jobs = max(self._wait_for_threads(), _LEAST_JOBS)
            self._check_versions()
        except BaseException:
            self.close()
            raise

    def submit(self, function: Callable[[Any], Any], task: object) -> Future[Any]:
        # Not `client.get_executor`, which fails if a worker dies between finishing a task and sending it.
        call = pickle.dumps(_Call(function, task))
        future: Future[Any] = self._ask(self._client.submit, pickle.loads, call, pure=False)
        return future

    def raise_unless_retried(self, error: BaseException, failures: int) -> None:
        """Raises the error that the user should see. Dask has already tried a lost task again."""
        if isinstance(error, _OtherVersionError | ImportError):
            raise _other_version("a worker", None if isinstance(error, ImportError) else str(error)) from None
        if isinstance(error, self._killed_worker):
            raise RunError(f"several workers of {self._name} died while they ran one task") from error
        if isinstance(error, CancelledError | OSError) or self._client.status != "running":
            raise self._lost() from error
        raise error

    def check_alive(self) -> int:
        """Returns the number of the workers' threads. Raises `RunError` if there have been none for long."""
        if threads := sum(self._ask(self._client.nthreads).values()):
            self._empty_since = None
        elif self._empty_since is None:
            self._empty_since = time.monotonic()
            print(f"{self._name} has no workers; waiting {_WORKER_SECONDS} s for one", file=sys.stderr)
        elif time.monotonic() - self._empty_since > _WORKER_SECONDS:
            raise RunError(f"{self._name} has had no workers for {_WORKER_SECONDS} s")
        return int(threads)

    def close(self) -> None:
        try:
            if self._client:
                self._client.close()
        finally:
            self._log.setLevel(self._log_level)

    def _connect(self, address: str) -> None:
        from distributed import Client

        try:
            self._client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (ValueError, OverflowError, AssertionError) as error:
            cause = f"not an address such as tcp://HOST:8786 ({str(error)[:200]})"
            raise BadInputError(printable(f"{address[:200]}: {cause}")) from None
        except (OSError, RuntimeError, TypeError):
            raise RunError(printable(f"no Dask scheduler answers at {address[:200]}")) from None

    def _check_versions(self) -> None:
        for worker, version in self._ask(self._client.run, code_version, on_error="return").items():
            if version != code_version():
                raise _other_version(f"the worker at {worker}", version)

    def _wait_for_threads(self) -> int:
        while not (threads := self.check_alive()):
            time.sleep(0.1)
        return threads

    def _ask(self, method: Callable[..., Any], *arguments: object, **options: object) -> Any:
        """Calls a method of the client. Once the scheduler is gone, Dask raises errors of many types."""
        try:
            return method(*arguments, **options)
        except Exception as error:
            if isinstance(error, CancelledError | OSError) or self._client.status != "running":
                raise self._lost() from error
            raise

    def _lost(self) -> RunError:
        return RunError(f"the connection to {self._name} was lost")
