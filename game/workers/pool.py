"""Worker processes on this machine."""

import gc
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from typing import Any, cast

import loky  # Unlike the standard pool, loky does not import the main script again, so that needs no guard.

from game.errors import RunError
from game.limits import ONE_THREAD

_MOST_LOSSES = 5  # A task that is lost this often is probably what kills its worker.
_freeze_once = cache(gc.freeze)


def core_count() -> int:
    return int(loky.cpu_count())


def _start_worker(parent: int) -> None:
    """Makes a worker ignore Ctrl+C, which its parent handles, and exit if the parent is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        if sys.platform == "win32":  # There the parent's id never changes.
            import _winapi

            with suppress(OSError):  # The parent is already gone.
                handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, parent)
                _winapi.WaitForSingleObject(handle, _winapi.INFINITE)
        else:
            while os.getppid() == parent:
                time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _run(function: Callable[[Any], Any], task: object) -> Any:
    result = function(task)
    _freeze_once()  # The first task has loaded the game. Later garbage collections skip all of that.
    return result


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """Makes the processes that start in this block ignore Ctrl+C even before `_start_worker` has run.

    This process gets such a Ctrl+C after the block, except on Windows, where it is lost.
    """
    with ExitStack() as later, ExitStack() as stack:
        if sys.platform == "win32":
            import ctypes

            ignore = ctypes.windll.kernel32.SetConsoleCtrlHandler
            stack.callback(ignore, None, False)
            ignore(None, True)
        else:
            from multiprocessing import resource_tracker

            resource_tracker.ensure_running()  # Starting it later would unblock the signal.
            if threading.current_thread() is threading.main_thread():  # Another thread may take the signal.
                usual = signal.signal(
                    signal.SIGINT, lambda *_: later.callback(signal.raise_signal, signal.SIGINT)
                )
                stack.callback(signal.signal, signal.SIGINT, usual)
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        yield


class Pool:
    """When one of its processes dies, loky ends the others and fails every task. So a new pool is started."""

    def __init__(self, jobs: int) -> None:
        self.jobs = jobs
        self._executor: Any = None

    def submit(self, function: Callable[[Any], Any], task: object) -> Future[Any]:
        if self._executor:
            with suppress(loky.BrokenProcessPool):
                return cast("Future[Any]", self._executor.submit(_run, function, task))
            self.close()
        self._executor = loky.ProcessPoolExecutor(
            self.jobs, timeout=60, initializer=_start_worker, initargs=(os.getpid(),), env=ONE_THREAD
        )
        with _ctrl_c_held_back():  # The first task starts the processes.
            return cast("Future[Any]", self._executor.submit(_run, function, task))

    def raise_unless_retried(self, error: BaseException, failures: int) -> None:
        """Returns if a task that has now failed so many times should run again. Otherwise it raises."""
        if not isinstance(error, loky.BrokenProcessPool):
            raise error
        if failures >= _MOST_LOSSES:
            raise RunError(
                f"a worker died {failures} times while one task was waiting or running. "
                "If memory is short, try fewer --jobs"
            ) from error

    def check_alive(self) -> None:
        """Does nothing, because a lost process fails its tasks at once."""

    def close(self) -> None:
        if self._executor:
            self._executor.shutdown(kill_workers=True)
