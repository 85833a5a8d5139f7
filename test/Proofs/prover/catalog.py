"""Which claims are proved, for each width of limb."""

from collections.abc import Iterator
from itertools import product

import operations as make
from claims import Claim, Method, literal
from ir import FLOAT_BITS

WIDTHS = (1, 2, 24, 48, 64, 65, 128, 256)
DIVISIONS = ("udiv", "urem", "sdiv", "srem")
PREDICATES = ("eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge")


def short_pairs(bits: int, limb: int) -> list[tuple[str, str]]:
    """Operands whose upper limbs the pass knows to be zero, or to repeat the sign."""
    if bits <= limb:
        return []
    zero, sign = f"u{limb}", f"s{limb}"
    return [(zero, zero), (sign, sign), (sign, zero), ("", sign), (zero, "")]


def pattern(bits: int) -> int:
    """A constant without zero limbs."""
    return (1 << bits) * 5 // 7


def sums(bits: int, limb: int) -> Iterator[Claim]:
    for opcode in ("add", "sub", "and", "or", "xor"):
        for x, y in [("", ""), ("", 1), ("", -1), (0, ""), ("", pattern(bits)), *short_pairs(bits, limb)]:
            yield make.instruction("add, subtract, logic", opcode, bits, x, y)
    for opcode in ("add nsw", "add nuw", "sub nsw", "sub nuw", "or disjoint"):
        yield make.instruction("add, subtract, logic", opcode, bits)
    for name in ("sadd", "uadd", "ssub", "usub"):
        yield make.intrinsic("overflow, saturation", f"{name}.sat", bits, "", "")
    for poison in (0, 1):
        yield make.intrinsic("add, subtract, logic", "abs", bits, "", last=literal(1, poison))


def comparisons(bits: int, limb: int) -> Iterator[Claim]:
    for predicate in PREDICATES:
        for x, y in [("", ""), ("", 0), ("", -1), ("", pattern(bits)), *short_pairs(bits, limb)]:
            yield make.instruction("compare", f"icmp {predicate}", bits, x, y)
    for name in ("smin", "smax", "umin", "umax"):
        yield make.intrinsic("compare", name, bits, "", "")


def shifts(bits: int, limb: int) -> Iterator[Claim]:
    amounts = sorted({amount for amount in (1, limb - 1, limb, limb + 1, bits - 1) if amount < bits})
    for opcode in ("shl", "lshr", "ashr"):
        for amount in ("", *amounts):
            yield make.instruction("shift", opcode, bits, "", amount)
        yield make.instruction("shift", opcode + (" nsw" if opcode == "shl" else " exact"), bits, "", bits // 2)
        if bits > limb:
            for form in (f"u{limb}", f"s{limb}"):
                yield make.instruction("shift", opcode, bits, form)
            for logic, mask in (("and", limb - 1), ("and", -limb), ("or", limb)):
                yield make.masked_shift(opcode, bits, logic, mask)
    # Any other amount takes a division of several limbs.
    variable = "" if bits <= limb or bits.bit_count() == 1 else f"u{limb}"
    method = Method.BITS if bits.bit_count() == 1 else Method.CUTS
    for name in ("fshl", "fshr"):
        yield make.intrinsic("funnel shift", name, bits, "", "", variable, method=method)
        for amount in (0, bits + 1, *amounts):
            yield make.intrinsic("funnel shift", name, bits, "", "", amount)


def counts(bits: int) -> Iterator[Claim]:
    for name, poison in product(("ctlz", "cttz"), (0, 1)):
        yield make.intrinsic("bit counts, reversals", name, bits, "", last=literal(1, poison))
    yield make.intrinsic("bit counts, reversals", "ctpop", bits, "", method=Method.INTEGERS)
    for name in ("bitreverse", "bswap") if bits % 16 == 0 else ("bitreverse",):
        yield make.intrinsic("bit counts, reversals", name, bits, "")


def products(bits: int, limb: int) -> Iterator[Claim]:
    halves = [(f"{sign}{bits // 2}",) * 2 for sign in "us"] if bits > 2 * limb else []
    for x, y in [("", ""), ("", 10), ("", -3), ("", pattern(bits)), *short_pairs(bits, limb), *halves]:
        yield make.instruction("multiply", "mul", bits, x, y, Method.INTEGERS)
    if bits > limb:
        yield make.instruction("multiply", "mul", bits, f"s{limb // 2}", f"s{limb}", Method.INTEGERS)


def divisions(bits: int, limb: int) -> Iterator[Claim]:
    """Those that need no long division."""
    for opcode in DIVISIONS:
        short = f"{opcode[0]}{limb - (opcode[0] == 's')}"
        forms = [("", ""), ("", 3)] if bits <= limb else [(short, short), ("u8", "u8"), (short, 10)]
        for x, y in forms:
            yield make.instruction("divide in one limb", opcode, bits, x, y, Method.INTEGERS)
        for power in (1, limb, bits - 1) if bits > limb else ():
            yield make.instruction("divide by a power of two", opcode, bits, "", 1 << power)


def conversions(bits: int, limb: int) -> Iterator[Claim]:
    for other in (*WIDTHS, 8, 32):
        for opcode in ("zext", "sext") if other > bits else ("trunc",) if other < bits else ():
            yield make.conversion("casts", opcode, f"i{bits}", f"i{other}")
    for (float_, float_bits), sign in product(FLOAT_BITS.items(), "su"):
        for form in ("", f"u{limb}", f"s{limb}") if limb < bits <= 128 else ("",):
            yield make.to_float(f"{sign}itofp", bits, form, float_)
        for opcode in (f"fpto{sign}i", f"fpto{sign}i.sat"):
            yield make.conversion("float to integer", opcode, float_, f"i{bits}")
        if float_bits == bits:
            yield make.conversion("casts", "bitcast", *((float_, f"i{bits}") if sign == "s" else (f"i{bits}", float_)))
    for lane_bits in (1, 3, 13, 16):
        if bits % lane_bits == 0 and bits > lane_bits:
            yield make.lane_of(bits, lane_bits, bits // lane_bits - 1)
    yield make.joined_lanes(bits)


def data_flow(bits: int) -> Iterator[Claim]:
    yield from (make.select(bits), make.switch(bits), make.load(bits), make.store(bits))
    yield from (make.frozen(opcode, bits) for opcode in ("shl", "add nsw"))
    yield from (make.reduction(name, bits) for name in ("add", "and", "or", "xor", "smin", "smax", "umin", "umax"))


def always_lowered(bits: int, limb: int) -> Iterator[Claim]:
    """The intrinsics that are replaced at legal widths too."""
    for sign in "su":
        for name in ("add.with.overflow", "sub.with.overflow", "shl.sat"):
            yield make.intrinsic("overflow, saturation", sign + name, bits, "", "")
        yield make.intrinsic("multiply", f"{sign}mul.with.overflow", bits, "", "", method=Method.CUTS)
        scale = literal(32, bits // 2)
        for name in ("fix", "fix.sat"):
            yield make.intrinsic("fixed point", f"{sign}mul.{name}", bits, "", "", last=scale, method=Method.CUTS)
            if bits + bits // 2 < limb:
                yield make.intrinsic("fixed point", f"{sign}div.{name}", bits, "", "", last=scale, method=Method.CUTS)


def long_divisions() -> Iterator[Claim]:
    """On limbs of 8 bits: the solver's work doubles with each bit of an operand."""
    for opcode in DIVISIONS:
        yield make.instruction("long division", opcode, 9)
        for bits, divisor in [*product([16], (3, 10, 129, 255, 257, 0x81FF, -7)), (24, 0x81FFFF)]:
            yield make.instruction("long division", opcode, bits, "", divisor)


def catalog(limb: int, llvm_major: int) -> Iterator[Claim]:
    if limb == 8:
        yield from long_divisions()
        return
    for bits in (8, 32, *WIDTHS):
        yield from always_lowered(bits, limb)
        if bits in (8, 32, limb):
            continue
        for family in (sums, comparisons, shifts, products, divisions, conversions):
            yield from family(bits, limb)
        yield from counts(bits)
        yield from data_flow(bits)
        if llvm_major >= 19:
            yield from (make.three_way(name, bits, to) for name, to in product(("scmp", "ucmp"), (2, 65)))
