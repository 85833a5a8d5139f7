"""What the programs of a kernel share, and the route that it takes."""

import random
from dataclasses import dataclass

import choices
from irtypes import ALIGNED_I128, PACKED_I64, STANDARD, Layout

ITEMS, GROUP_SIZE = 32, 16


@dataclass(frozen=True)
class Settings:
    llvm: int
    layout: Layout
    traps: bool
    collectives: bool
    optimize: bool
    limb_bits: int
    plugin: bool
    debug_info: bool


def choose_settings(seed: int, llvm: int) -> Settings:
    """Eight seeds in a row take the eight routes, and two in three have traps or collectives."""
    rng = random.Random(f"settings {seed}")
    traps, collectives = ((False, False), (seed % 5 < 2, seed % 5 >= 2), (True, True))[seed % 3]
    return Settings(
        llvm=llvm,
        layout=choices.weighted(rng, ((5, STANDARD), (4, ALIGNED_I128), (1, PACKED_I64))),
        traps=traps,
        collectives=collectives,
        optimize=bool(seed & 1),
        limb_bits=32 if seed & 2 else 64,
        # llc has had a SPIR-V target since LLVM 20.
        plugin=bool(seed & 4) and llvm >= 20,
        debug_info=seed % 7 == 6,
    )
