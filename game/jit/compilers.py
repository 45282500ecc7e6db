"""Numba's compiler, without the work that it repeats.

By itself, Numba optimises each helper and turns it into machine code that nothing ever runs. It does that
again for each helper that calls it, and so on up to the kernel. Here a helper is compiled only as far as
LLVM's intermediate code, for its callers to take in.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from numba import config
from numba.core import types
from numba.core.base import BaseContext
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.compiler_lock import global_compiler_lock

# Numba's passes for what no kernel has: arithmetic on whole arrays, inner functions, `with`, `raise`, loops
# over mixed tuples, and arrays to free.
_NEEDLESS_PASSES = {
    *("NopythonRewrites", "InlineClosureLikes", "MakeFunctionToJitFunction", "InlineInlinables"),
    *("WithLifting", "RewriteDynamicRaises", "FindLiterallyCalls", "LiteralUnroll"),
    *("LiteralPropagationSubPipelinePass", "IRLegalization", "DumpParforDiagnostics"),
}
_COMPILED: dict[tuple[Any, Any], Any] = {}
_SIGNATURES: dict[tuple[Any, Any], Any] = {}
_find_signature = types.Function.get_call_type
_size_of = cache(BaseContext.get_abi_sizeof)


@contextmanager
def replaced(owner: Any, name: str, value: Any) -> Iterator[None]:
    """Changes one part of Numba for a while. Other threads cannot compile meanwhile, so they never see it."""
    with global_compiler_lock:
        theirs = getattr(owner, name)
        setattr(owner, name, value)
        try:
            yield
        finally:
            setattr(owner, name, theirs)


def _signature_of(function: Any, context: Any, arguments: Any, keywords: Any) -> Any:
    """Remembers the types of a call or an operator. Numba finds them anew each time that it meets one."""
    if keywords:
        return _find_signature(function, context, arguments, keywords)
    if not _SIGNATURES.get(key := (function, tuple(arguments))):
        _SIGNATURES[key] = _find_signature(function, context, arguments, keywords)
    return _SIGNATURES[key]


class _UnfinishedCode(JITCodeLibrary):  # type: ignore[misc]
    """These methods are Numba's private ones, so pyproject.toml caps its version."""

    def _optimize_functions(self, module: Any) -> None:
        """A light tidying is enough, since the kernel is optimised in full afterwards."""
        with replaced(config, "OPT", min(config.OPT, 1)):
            super()._optimize_functions(module)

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
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [each for each in pipeline.passes if each[0].__name__ not in _NEEDLESS_PASSES]
        pipeline.finalize()
        return [pipeline]

    def compile_extra(self, function: Any) -> Any:
        with (
            replaced(types.Function, "get_call_type", _signature_of),
            replaced(BaseContext, "get_abi_sizeof", _size_of),
        ):
            return super().compile_extra(function)


class HelperCompiler(KernelCompiler):
    def compile_extra(self, function: Any) -> Any:
        """Numba asks again for each set of options that a caller has, though the code would be the same."""
        if (key := (function, self.state.args)) not in _COMPILED:
            self.state.library = _UnfinishedCode(self.state.targetctx.codegen(), function.__qualname__)
            _COMPILED[key] = super().compile_extra(function)
        return _COMPILED[key]._replace(metadata={})  # Each caller adds its timings to that.
