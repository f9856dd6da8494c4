"""The processor's bit instructions, and hints to the compiler, for use in kernels.

Numba has no names for these. LLVM has a form of all but `extract_bits` for every processor.
"""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from analytics.support.jit import target_processor

# This gives a byte or a constant the usual type, so that numba compiles each function for one signature.
as_int = cast(Callable[[Any], int], np.int64)

# Numba tests a signed index for counting from the end, which the hottest loops cannot afford.
unsigned = cast(Callable[[Any], int], np.uint64)

VECTOR_WORDS = 4
_VECTOR = ir.VectorType(ir.IntType(64), VECTOR_WORDS)

_ZERO_IS_ALLOWED, _NEVER_ZERO = ir.IntType(1)(0), ir.IntType(1)(1)


def _instruction(emit: Callable[[Any, Any], Any]) -> Any:
    """Make a function from one word to another, for kernels, out of one that emits its instructions."""

    def typed(_: Any, word: Any) -> Any:
        return types.int64(types.int64), lambda _, builder, __, words: emit(builder, words[0])

    return intrinsic(typed)


@_instruction
def popcount(builder: Any, word: Any) -> Any:
    """How many bits are set."""
    return builder.ctpop(word)


@_instruction
def lowest_bit(builder: Any, word: Any) -> Any:
    """The place of the lowest bit that is set, or 64 if none is."""
    return builder.cttz(word, _ZERO_IS_ALLOWED)


@_instruction
def highest_bit(builder: Any, word: Any) -> Any:
    """The place of the highest bit that is set. The word is not 0."""
    return builder.xor(builder.ctlz(word, _NEVER_ZERO), word.type(63))


@_instruction
def reverse_bits(builder: Any, word: Any) -> Any:
    return builder.bitreverse(word)


@_instruction
def reverse_bytes(builder: Any, word: Any) -> Any:
    return builder.bswap(word)


@intrinsic
def down(_: Any, word: Any, places: Any) -> Any:
    """A logical shift right: unlike `word >> places`, it does not copy the sign bit."""
    return types.int64(types.int64, types.int64), lambda _, builder, __, words: builder.lshr(*words)


def has_fast_pext(processor: str, features: str) -> bool:
    """AMD's processors had the instruction before Zen 3, but took hundreds of cycles over it."""
    return "+bmi2" in features.split(",") and processor not in ("generic", "bdver4", "znver1", "znver2")


HAS_FAST_PEXT = has_fast_pext(*target_processor()[1:])


@intrinsic
def extract_bits(_: Any, word: Any, places: Any) -> Any:
    """A word's bits at some places, side by side. This is x86's `pext`: see `HAS_FAST_PEXT`."""

    def emit(_: Any, builder: Any, __: Any, args: Any) -> Any:
        if not HAS_FAST_PEXT:
            return args[0]  # never run, but the code must still be one that this processor has
        kind = ir.FunctionType(args[0].type, [args[0].type] * 2)
        return builder.call(builder.module.declare_intrinsic("llvm.x86.bmi.pext.64", fnty=kind), args)

    return types.int64(types.int64, types.int64), emit


def _vector_at(context: Any, builder: Any, kind: Any, array: Any, at: Any) -> Any:
    first = builder.gep(context.make_array(kind)(context, builder, array).data, [at])
    return builder.bitcast(first, _VECTOR.as_pointer())


@intrinsic
def or_vector(_: Any, target: Any, target_at: Any, source: Any, source_at: Any) -> Any:
    """`target[target_at:] |= source[source_at:]`, for the 32 bytes of one vector."""

    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        into = _vector_at(context, builder, target, *args[:2])
        other = builder.load(_vector_at(context, builder, source, *args[2:]), align=8)
        builder.store(builder.or_(builder.load(into, align=8), other), into, align=8)

    return types.none(target, types.int64, source, types.int64), emit


# Hints that a kernel gives the compiler or the processor. They change its speed, and never its result.


@intrinsic
def no_unroll(_: Any) -> Any:
    """Ends the body of a loop that runs only a few times, so that it is neither unrolled nor vectorised."""

    def emit(_: Any, builder: Any, __: Any, ___: Any) -> None:
        nothing = ir.InlineAsm(ir.FunctionType(ir.VoidType(), []), "", "", side_effect=True)
        builder.call(nothing, [], attrs=("convergent", "readnone", "nounwind"))

    return types.none(), emit


@intrinsic
def keep_compact(_: Any) -> Any:
    """Keep the calling function in one small copy, which is quick to compile."""

    def emit(_: Any, builder: Any, __: Any, ___: Any) -> None:
        builder.function.attributes.add("noinline")
        builder.function.attributes.add("optsize")

    return types.none(), emit


@intrinsic
def noinline(_: Any) -> Any:
    """Keep the calling function out of its callers, which then have more registers for their own work."""

    def emit(_: Any, builder: Any, __: Any, ___: Any) -> None:
        builder.function.attributes.add("noinline")

    return types.none(), emit


@intrinsic
def prefetch(_: Any, address: Any) -> Any:
    """Start to load the memory at an address."""

    def emit(_: Any, builder: Any, __: Any, words: Any) -> None:
        pointer, number = ir.IntType(8).as_pointer(), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [pointer, number, number, number])
        for_reading, into_every_cache, as_data = number(0), number(3), number(1)
        function = builder.module.declare_intrinsic("llvm.prefetch", [pointer], kind)
        builder.call(function, [builder.inttoptr(words[0], pointer), for_reading, into_every_cache, as_data])

    return types.void(types.int64), emit
