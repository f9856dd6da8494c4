"""How kernels are compiled by numba, and cached on disk.

Every use of numba's private parts is in this module, so check it before raising the cap in pyproject.toml.
"""

import hashlib
import pickle
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import llvmlite
import numba
import numba.experimental.function_type  # which lets a kernel be an argument: see `by_address`
from numba.core import untyped_passes
from numba.core.caching import NullCache
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, CompileResult
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys
from numba.core.serialize import dumps
from numba.core.types import CompileResultWAP
from numba.core.typing.templates import infer_global

from analytics.support.caches import cache_folder, fingerprint, read_checked, sources_of, write_checked
from analytics.support.context import note

F = TypeVar("F", bound=Callable[..., Any])

_entry_points: list[Any] = []
_announcing = threading.Lock()
_announced: set[Any] = set()

# *Fragments*: the functions that kernels call, which get no machine code of their own.
#
# Numba optimises each function with all that it calls, and makes machine code and a Python wrapper for it.
# For a kernel built from dozens of small functions that is most of the wait, and all of it is thrown away. A
# fragment is only translated; it is optimised once, within the kernel that uses it.
# With numba's public `register_jitable` and `njit` instead, Hold That Line took 60% longer to compile, and
# bowling's search ran 7% slower.

_KEPT_ALIVE: list[Any] = []  # numba's types hold only weak references


def _defined(module: Any) -> list[Any]:
    return [function for function in module.functions if not function.is_declaration]


def _can_be_private(function: Any) -> bool:
    """A private function is cheaper to call, since LLVM can see that it never raises.

    That is for routines that stay apart. Numba finds its reference counting by name, to prune it.
    """
    return b"noinline" in b" ".join(function.attributes) and not function.name.startswith("NRT_")


class _Library(JITCodeLibrary):
    """A fragment's own code. What it calls is linked in only when a kernel asks for it."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._final_module.data_layout

    def finalize(self) -> None:
        """Keep the code, and leave the code generator nothing to do."""
        self.code = self._final_module.clone()
        for function in _defined(self._final_module):
            function.linkage = "available_externally"
        self._finalize_final_module()

    def _verify_declare_only_symbols(self) -> None:
        """The kernel's own library checks that nothing is missing."""

    def _callees(self) -> list[Any]:
        """The libraries that this one needs, directly or not."""
        found = [self]
        for library in found:
            if isinstance(library, _Library):
                found += [each for each in dict.fromkeys(library._linking_libraries) if each not in found]
        return found[1:]

    def _get_module_for_linking(self) -> Any:
        module, callees = self.code.clone(), self._callees()
        own = {function.name for function in _defined(module)}
        # Numba's own functions come last: the linker drops those that nothing has called yet.
        parts = [each.code for each in callees if isinstance(each, _Library)]
        parts += [each._get_module_for_linking() for each in callees if not isinstance(each, _Library)]
        for part in parts:
            module.link_in(part, preserve=True)
        # Not `internal`: the loader would give such a function to a later kernel that has a namesake,
        # though LLVM may have dropped some of its arguments. A `private` one has no name for the loader.
        for function in _defined(module):
            is_private = function.name not in own and _can_be_private(function)
            function.linkage = "private" if is_private else "linkonce_odr"
        return module


# Numba's passes for what no fragment uses: `with`, `raise`, inner functions, `literally` and the like.
_NEEDLESS_PASSES = (
    untyped_passes.WithLifting,
    untyped_passes.InlineClosureLikes,
    untyped_passes.RewriteDynamicRaises,
    untyped_passes.MakeFunctionToJitFunction,
    untyped_passes.InlineInlinables,
    untyped_passes.FindLiterallyCalls,
    untyped_passes.LiteralUnroll,
    untyped_passes.LiteralPropagationSubPipelinePass,
)


class _Compiler(Compiler):
    def define_pipelines(self) -> Any:
        self.state.library = _Library(self.state.targetctx.codegen(), self.state.func_id.func_qualname)
        [pipeline] = super().define_pipelines()
        pipeline.passes = [step for step in pipeline.passes if step[0] not in _NEEDLESS_PASSES]
        pipeline.finalize()
        return [pipeline]


def _fragment(function: F, inlined: bool) -> F:
    """Compiled code that names the function gets its fragment. Python still gets the plain function."""
    options = {"error_model": "numpy", "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    compiled = numba.njit(forceinline=inlined, pipeline_class=_Compiler, **options)(function)
    infer_global(function, numba.typeof(compiled))
    _KEPT_ALIVE.append(compiled)
    return function


def inline(function: F) -> F:
    """A small, hot function, compiled into each of its callers."""
    return _fragment(function, inlined=True)


def routine(function: F) -> F:
    """A larger function, which may call itself."""
    return _fragment(function, inlined=False)


def target_processor() -> tuple[str, str, str]:
    """What numba compiles for: LLVM's triple, the processor's name, and its features."""
    return cpu_target.target_context.codegen().magic_tuple()


def _hashed(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


class KernelCache(NullCache):
    """A kernel's files, one for each signature. Numba calls `load_overload` and `save_overload`.

    Numba's own cache depends on where the source lies, and trusts its files: a damaged one can crash the
    process. Here a file is named by all that decides the machine code, and begins with a checksum.
    """

    def __init__(self, name: str, sources: str) -> None:
        self._name = name
        self._sources = sources

    def _folder(self) -> Path | None:
        compiler = (sys.implementation.cache_tag, numba.__version__, llvmlite.__version__)
        name = _hashed(self._sources, target_processor(), compiler, numba.config.BOUNDSCHECK)
        return cache_folder("kernels", name)

    def _path(self, signature: Any) -> Path | None:
        folder = self._folder()
        return folder and folder / f"{self._name}-{_hashed(str(signature))}.nbc"

    def holds_any(self) -> bool:
        """Whether an undamaged file is there for this processor."""
        folder = self._folder()
        return folder is not None and any(map(read_checked, folder.glob(f"{self._name}-*.nbc")))

    def load_overload(self, signature: Any, context: Any) -> Any:
        # Machine code needs only the runtime. Numba's cache would load the whole compiler, and scipy with it.
        rtsys.initialize(context)
        path = self._path(signature)
        content = path and read_checked(path)
        return CompileResult._rebuild(context, *pickle.loads(content)) if content else None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        path = self._path(signature)
        if path is None or compiled.library.has_dynamic_globals:  # such code holds this process's addresses
            return
        with suppress(OSError):  # a full disk costs only another compile
            write_checked(path, dumps(compiled._reduce()))


def kernel(function: F) -> F:
    """Compile an entry point: serial, free of the GIL, and cached if there is anywhere to write.

    The cache is keyed by every source file that the kernel can bake in.
    """
    file = Path(function.__code__.co_filename)
    sources = sources_of(file, leaf=Path(__file__))
    entry_point = numba.njit(nogil=True, error_model="numpy")(function)
    entry_point._cache = KernelCache(f"{file.stem}.{function.__name__}", fingerprint(sources))
    _entry_points.append(entry_point)
    return cast(F, entry_point)


def by_address(entry_point: Any, signature: Any) -> Any:
    """A kernel as an argument for others. They call it by its address, so their caches do not hold it."""
    entry_point.compile(signature)
    return CompileResultWAP(entry_point.overloads[signature.args])


def is_compiled(entry_point: Any) -> bool:
    """Whether a kernel can be called, on this processor, without a wait for the compiler."""
    return bool(entry_point.signatures) or entry_point._cache.holds_any()


def all_are_cached() -> bool:
    """Whether each kernel that this process has compiled or loaded is on disk."""
    return all(each._cache.holds_any() for each in _entry_points if each.signatures)


def announce_compile(entry_point: Any, what: str) -> None:
    """Tell the user of a wait for the compiler, once however many threads are about to share it."""
    with _announcing:
        if entry_point not in _announced and not is_compiled(entry_point):
            note(f"Compiling {what}, which takes some seconds. It is kept for next time.")
        _announced.add(entry_point)
