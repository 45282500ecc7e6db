"""Numba's compiler, without the work that it repeats.

By itself, Numba optimises each helper and turns it into machine code that nothing ever runs. It does that
again for each helper that calls it, and so on up to the kernel. Here a helper is compiled only as far as
LLVM's intermediate code, for its callers to take in.
"""

from typing import Any

from numba import config
from numba.core import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

# Numba's passes for what no kernel has: arithmetic on whole arrays, inner functions, `with`, `raise`, loops
# over mixed tuples, and arrays to free.
_NEEDLESS_PASSES = {
    *("NopythonRewrites", "InlineClosureLikes", "MakeFunctionToJitFunction", "InlineInlinables"),
    *("WithLifting", "RewriteDynamicRaises", "FindLiterallyCalls", "LiteralUnroll"),
    *("LiteralPropagationSubPipelinePass", "IRLegalization", "DumpParforDiagnostics"),
}
_COMPILED: dict[tuple[Any, Any], Any] = {}
_SIGNATURES: dict[tuple[Any, Any], Any] = {}


class _Typing:
    """Numba's typing context. It remembers the types of calls and operators, instead of finding them anew."""

    def __init__(self, context: Any) -> None:
        self._context = context

    def __getattr__(self, name: str) -> Any:
        return getattr(self._context, name)

    def resolve_function_type(self, function: Any, arguments: Any, keywords: Any) -> Any:
        if keywords or not isinstance(function, types.Function):
            return self._context.resolve_function_type(function, arguments, keywords)
        if not _SIGNATURES.get(key := (function, tuple(arguments))):
            _SIGNATURES[key] = self._context.resolve_function_type(function, arguments, keywords)
        return _SIGNATURES[key]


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


class KernelCompiler(Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        self.state.typingctx = _Typing(self.state.typingctx)
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [each for each in pipeline.passes if each[0].__name__ not in _NEEDLESS_PASSES]
        pipeline.finalize()
        return [pipeline]


class HelperCompiler(KernelCompiler):
    def compile_extra(self, function: Any) -> Any:
        """Numba asks again for each set of options that a caller has, though the code would be the same."""
        if (key := (function, self.state.args)) not in _COMPILED:
            self.state.library = _UnfinishedCode(self.state.targetctx.codegen(), function.__qualname__)
            _COMPILED[key] = super().compile_extra(function)
        return _COMPILED[key]._replace(metadata={})  # Each caller adds its timings to that.
