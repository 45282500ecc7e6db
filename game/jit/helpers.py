"""Compiles a kernel's helper only as far as LLVM's intermediate code, for its callers to take in.

By itself, Numba optimises each helper and turns it into machine code that nothing ever runs. It does that
again for each helper that calls it, and so on up to the kernel. This module leaves that work to the kernel.
"""

from typing import Any

from numba import config
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.typed_passes import NopythonRewrites
from numba.core.untyped_passes import InlineClosureLikes

# These look for arithmetic on whole arrays and for inner functions, and a helper has neither.
_NEEDLESS_PASSES = (NopythonRewrites, InlineClosureLikes)
_COMPILED: dict[tuple[Any, Any], Any] = {}


class _UnfinishedCode(JITCodeLibrary):  # type: ignore[misc]
    """These methods are Numba's private ones, so pyproject.toml caps its version."""

    def _optimize_functions(self, module: Any) -> None:
        """A light tidying is enough, since the kernel is optimised in full afterwards."""
        level, config.OPT = config.OPT, min(config.OPT, 1)
        try:
            super()._optimize_functions(module)
        finally:
            config.OPT = level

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
    def define_pipelines(self) -> list[Any]:
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [each for each in pipeline.passes if each[0] not in _NEEDLESS_PASSES]
        pipeline.finalize()
        return [pipeline]

    def compile_extra(self, function: Any) -> Any:
        """Numba asks again for each set of options that a caller has, though the code would be the same."""
        if (key := (function, self.state.args)) not in _COMPILED:
            self.state.library = _UnfinishedCode(self.state.targetctx.codegen(), function.__qualname__)
            _COMPILED[key] = super().compile_extra(function)
        return _COMPILED[key]._replace(metadata={})  # Each caller adds its timings to that.
