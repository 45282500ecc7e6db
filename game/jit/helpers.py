"""Compiles a kernel's helper only as far as LLVM's intermediate code, for its callers to take in.

By itself, Numba optimises each helper and turns it into machine code that nothing ever runs. It does that
again for each helper that calls it, and so on up to the kernel. This module leaves that work to the kernel.
"""

from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class _UnfinishedCode(JITCodeLibrary):  # type: ignore[misc]
    """These methods are Numba's private ones, so pyproject.toml caps its version."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0

    @property
    def codegen(self) -> "_UnfinishedCode":
        """Numba reads this only to call `set_env`, which would write into the missing machine code."""
        return self

    def set_env(self, name: str, environment: Any) -> None:
        pass


class HelperCompiler(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _UnfinishedCode(self.state.targetctx.codegen(), function.__qualname__)
        return super().compile_extra(function)
