"""The network code's one clock. Always write `clock.now()` and `clock.sleep()`, so tests can replace them."""

import time

now = time.perf_counter  # `time.monotonic` moves in steps of 15.6 ms on Windows, which is almost a tick.
sleep = time.sleep
