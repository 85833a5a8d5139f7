"""Comparison and conversion of IEEE floats, on their bits. Z3's own theory of floats is many times slower at these."""

import z3
from bits import Bits, Case, Effects, Landmark, bit, limits, resize
from ir import Unsupported

STORED_BITS = {16: 10, 32: 23, 64: 52}


def bias(bits: int) -> int:
    return (1 << bits - STORED_BITS[bits] - 2) - 1


def infinity(bits: int) -> int:
    return 2 * bias(bits) + 1 << STORED_BITS[bits]


def unsigned_part(x: Bits) -> Bits:
    return resize(x, x.size() - 1)


def is_nan(x: Bits) -> z3.BoolRef:
    return z3.UGT(unsigned_part(x), infinity(x.size()))


def less(x: Bits, y: Bits) -> z3.BoolRef:
    left, right = unsigned_part(x), unsigned_part(y)
    if_negative = z3.If(y < 0, z3.UGT(left, right), left | right != 0)
    return z3.If(x < 0, if_negative, z3.And(y >= 0, z3.ULT(left, right)))


def compare_floats(predicate: str, x: Bits, y: Bits) -> z3.BoolRef:
    orders = {"olt": less(x, y), "ogt": less(y, x), "ole": z3.Not(less(y, x)), "oge": z3.Not(less(x, y))}
    if predicate not in orders:
        raise Unsupported(f"fcmp {predicate}")
    return z3.And(z3.Not(is_nan(x)), z3.Not(is_nan(y)), orders[predicate])


def from_float(x: Bits, bits: int, signed: bool, effects: Effects) -> tuple[Bits, z3.BoolRef]:
    """The integer part of a float, and whether it fits."""
    stored, one = STORED_BITS[x.size()], bias(x.size())
    exponent = z3.Extract(x.size() - 2, stored, x)
    mantissa = resize(z3.Concat(z3.BitVecVal(1, 1), resize(x, stored)), stored + bits + 1)
    magnitude, known = z3.BitVecVal(0, bits + 1), [z3.ULT(exponent, one)]
    for power in range(min(bits, one + 1)):
        known.append(exponent == one + power)
        magnitude = z3.If(known[-1], z3.Extract(stored + bits, stored, mantissa << power), magnitude)
    least, most = limits(bits, signed)
    fits = z3.And(z3.Or(known), z3.If(x < 0, z3.ULE(magnitude, -least), z3.ULE(magnitude, most)))
    whole = resize(magnitude, bits)
    # The least number may come from saturation.
    if signed:
        effects.landmarks.append(Landmark(whole, z3.And(fits, z3.ULE(magnitude, most)), []))
    return z3.If(x < 0, ~whole + 1, whole) if signed else whole, fits


def to_float(x: Bits, bits: int, signed: bool, effects: Effects) -> Bits:
    """Rounds to nearest, and a tie to even."""
    stored, always = STORED_BITS[bits], z3.BoolVal(True)
    magnitude = resize(z3.If(x < 0, -x, x) if signed else x, x.size() + -x.size() % 64)
    padded = z3.Concat(magnitude, z3.BitVecVal(0, bits))
    # The place of the leading one, the bits from there down, and whether any is set below those.
    place, top, sticky = z3.BitVecVal(0, 16), z3.BitVecVal(0, bits), z3.BitVecVal(0, 1)
    for at in range(x.size()):
        is_set = z3.Extract(at, at, magnitude) == 1
        place = z3.If(is_set, at, place)
        top = z3.If(is_set, z3.Extract(at + bits, at + 1, padded), top)
        sticky = z3.If(is_set, bit(resize(padded, at + 1) != 0), sticky)
    places = [Case(magnitude, at, z3.BitVecVal(1, magnitude.size() - at)) for at in reversed(range(x.size()))]
    if x.size() > 64:
        effects.landmarks += [
            Landmark(magnitude, always, []),
            Landmark(sticky, always, places),
            Landmark(top, always, places),
        ]

    dropped = bits - 1 - stored
    # The leading one adds 1 to the exponent.
    truncated = (resize(place + (bias(bits) - 1), bits - 1) << stored) + resize(z3.LShR(top, dropped), bits - 1)
    odd, half = (z3.Extract(at, at, top) for at in (dropped, dropped - 1))
    rounded = truncated + resize(half & (odd | sticky | bit(resize(top, dropped - 1) != 0)), bits - 1)
    result = z3.If(magnitude == 0, 0, z3.If(place > bias(bits), infinity(bits), rounded))
    return z3.Concat(bit(x < 0) if signed else z3.BitVecVal(0, 1), result)
