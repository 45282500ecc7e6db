"""Python runs this first in each process that a test starts, because `conftest.py` puts it on PYTHONPATH.

Such a process lives for a second or two, and would spend a third of that on searching for garbage.
"""

import atexit
import gc

gc.set_threshold(100_000)
atexit.register(gc.freeze)
