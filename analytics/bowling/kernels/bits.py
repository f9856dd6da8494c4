"""Instructions and hints that numba has no name for. LLVM has a form of each for every processor."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from numba import types
from numba.extending import intrinsic

# These give a byte or a constant the usual type, so that numba compiles each function for one signature.
as_int = cast(Callable[[Any], int], np.int64)
as_bool = cast(Callable[[Any], bool], np.bool_)


@intrinsic
def popcount(_: Any, word: Any) -> Any:
    """How many bits are set."""

    def emit(_: Any, builder: Any, __: Any, args: Any) -> Any:
        return builder.ctpop(args[0])

    return types.int64(types.int64), emit


@intrinsic
def lowest_bit(_: Any, word: Any) -> Any:
    """The place of the lowest bit that is set. The word is not 0."""

    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return builder.cttz(args[0], context.get_constant(types.boolean, True))

    return types.int64(types.int64), emit


@intrinsic
def keep_compact(_: Any) -> Any:
    """Keep the calling function in one copy, with its loops rolled up: they run only a few times each."""

    def emit(_: Any, builder: Any, __: Any, ___: Any) -> None:
        builder.function.attributes.add("noinline")
        builder.function.attributes.add("optsize")

    return types.none(), emit
