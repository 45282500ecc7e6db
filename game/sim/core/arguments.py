"""The arguments of the tick's kernel, which are kept from one call to the next."""

from typing import Any


class KeptArguments:
    """Code that replaces one of the arrays must call `drop`, or the kernel would write to the old one."""

    def __init__(self) -> None:
        self.value: Any = None

    def drop(self) -> None:
        self.value = None
