"""The operands that every form reads, and how results are compared."""

import math
import random
import struct

ITEMS, GROUP = 32, 8
OPERAND_BYTES, OPERANDS = 128, 4
FORMATS = {"f16": "e", "f32": "f", "f64": "d"}
# Each item has OPERANDS operands of each kind. The tame floats convert to any integer.
KINDS = ["i8", "i16", "i32", "i64", "f16", "f32", "f64", "tame f16", "tame f32", "tame f64"]
ITEM_BYTES = len(KINDS) * OPERANDS * OPERAND_BYTES
RESULT_BYTES = 512
SMALLEST_NORMAL = 2.0**-126


def offset_of(kind, operand):
    return (KINDS.index(kind) * OPERANDS + operand % OPERANDS) * OPERAND_BYTES


def size_of(kind):
    return int(kind.split()[-1][1:]) // 8


def draw(rng, kind, flushes):
    size = size_of(kind)
    if kind[0] == "i":
        top = 1 << rng.choice([7, 8, 15, 16, 31, 32, 63]) % (8 * size)
        number = rng.choice(
            [
                0,
                1,
                -1,
                top,
                top - 1,
                -top,
                1 << 8 * size - 1,
                rng.randrange(70),
                rng.getrandbits(64),
                rng.getrandbits(64),
            ]
        )
        return (number % (1 << 8 * size)).to_bytes(size, "little")
    if kind.startswith("tame"):
        return struct.pack(FORMATS[kind[5:]], rng.randrange(500) / 4)
    tiny = {2: 2.0**-20, 4: SMALLEST_NORMAL if flushes else 2.0**-140, 8: 2.0**-1060}[size]
    large = rng.uniform(1, 2) * 2.0 ** rng.randrange(15 if size == 2 else 70)
    special = rng.choice([0.0, math.inf, math.nan, tiny, 1.0, 0.5, 2.5])
    number = rng.choice([special, large, rng.uniform(0, 1), rng.uniform(0, 300)])
    return struct.pack(FORMATS[kind], number * rng.choice([1, -1]))


def make_input(seed, flushes):
    rng = random.Random(seed)
    return b"".join(
        draw(rng, kind, flushes)
        for _ in range(ITEMS)
        for kind in KINDS
        for _ in range(OPERANDS * OPERAND_BYTES // size_of(kind))
    )


def agree(kind, want, got, form):
    """Whether two lanes are equal. Any NaN equals any other."""
    if want == got or kind not in FORMATS:
        return want == got
    (a,), (b,) = struct.unpack(FORMATS[kind], want), struct.unpack(FORMATS[kind], got)
    if form.only_finite and not math.isfinite(a):
        return True
    if math.isnan(a) or math.isnan(b):
        return math.isnan(a) and math.isnan(b)
    if form.flushes and kind == "f32" and abs(a) < SMALLEST_NORMAL and abs(b) <= SMALLEST_NORMAL:
        return True
    # An inexact result may be a denormal, which is then flushed.
    if form.flushes and kind == "f32" and b == 0 and abs(a) < SMALLEST_NORMAL * (1 + form.ulps * 2**-23):
        return True
    distance = abs(int.from_bytes(want, "little") - int.from_bytes(got, "little"))
    return distance <= form.ulps or (form.zeros_alike and a == b)


def find_difference(form, index, count, want, got):
    """Describes the first lane in which the form's results differ, if there is one."""
    for item in range(ITEMS):
        for start, kind, lanes in form.results:
            size = size_of(kind)
            for lane in range(lanes):
                at = (item * count + index) * RESULT_BYTES + start + lane * size
                a, b = want[at : at + size], got[at : at + size]
                if not agree(kind, a, b, form):
                    return f"item {item}, byte {start + lane * size}: want 0x{a[::-1].hex()}, got 0x{b[::-1].hex()}"
    return None
