"""The arguments of the tick's kernel, which are kept from one call to the next."""

from typing import Any


class KeptArguments:
    """Whoever replaces one of the kernel's arrays must call `drop`, or the kernel would write to the old one."""

    def __init__(self) -> None:
        self.value: tuple[Any, ...] = ()

    def drop(self) -> None:
        self.value = ()
