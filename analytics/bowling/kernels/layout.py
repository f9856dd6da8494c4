"""The workspace: every table that a kernel reads or writes, as one record.

Numba passes a record as one pointer and counts no references to it, and each field lies at a
fixed offset, so a table costs no more to reach than a global array in C.
"""

from typing import Any

import numpy as np

from analytics.bowling.kernels.geometry import MASKS
from analytics.jit import inline

Workspace = Any  # a record of the type WORKSPACE

TABLE_BITS = 18

# An objective. The entries past its last ball are 0.
AIM = np.dtype([("balls", "i8"), ("per_pin", "i8", 4), ("bonus", "i8", 4)])

WORKSPACE = np.dtype(
    [
        ("clearable", "i8", (MASKS, 16)),
        ("table", "i8", (1 << TABLE_BITS, 2)),
        ("ways", "f4", (MASKS, 4)),
        ("weights", "f4", (16, 4)),
        ("known", "i8", (3 * 6 * 4 * 3, MASKS)),
        ("legal", "i8", MASKS),
        ("by_digit", "i8", 16),
        ("by_slot", "i8", 16),
        ("slot_of", "i8", 16),
        ("twins", "i8"),
        ("live", "u2", MASKS),
        ("group_digit", "u1", 64),
        ("pin_digits", "u1", 16),
        ("cards", "u1", 24),
        ("moves", "u1", 200),
        ("stamp", "i8"),
        ("tune", "f4", 16),
        *AIM.descr,
    ],
    align=True,
)


@inline
def set_aim(work: Workspace, aim: Any) -> None:
    work.balls = aim.balls
    for ball in range(4):
        work.per_pin[ball] = aim.per_pin[ball]
        work.bonus[ball] = aim.bonus[ball]
