"""What the integer intrinsics and OpenCL's mul_hi compute."""

import re
from functools import reduce

import z3
from bits import Bits, Case, Effects, bit, join, limits, resize, split
from floats import from_float, is_nan
from ir import Type, Unsupported
from semantics import BINARY, compare, exact, overflows, shift_by


def clamp(wide: Bits, bits: int, signed: bool) -> Bits:
    least, most = limits(bits, signed)
    return z3.If(wide < least, least, z3.If(wide > most, most, resize(wide, bits)))


def extreme(name: str, x: Bits, y: Bits) -> Bits:
    return z3.If(compare(name[0] + ("lt" if name.endswith("min") else "gt"), x, y), x, y)


def count_zeros(search: list[Bits]) -> Bits:
    count = z3.BitVecVal(len(search), len(search))
    for index in reversed(range(len(search))):
        count = z3.If(search[index] == 1, index, count)
    return count


def funnel_shift(left: bool, x: Bits, y: Bits, amount: Bits, effects: Effects) -> Bits:
    bits = x.size()
    distance = amount & bits - 1 if bits.bit_count() == 1 else z3.URem(amount, bits)
    if bits.bit_count() == 1 and bits > 1 and not z3.is_bv_value(amount):
        effects.cases += [Case(amount, 0, z3.BitVecVal(low, bits.bit_length() - 1)) for low in range(bits)]
    # Z3 shifts all bits out where LLVM would give poison.
    return x << distance | z3.LShR(y, bits - distance) if left else x << bits - distance | z3.LShR(y, distance)


def fixed_point(opcode: str, signed: bool, x: Bits, y: Bits, scale: int, effects: Effects) -> Bits:
    """LLVM leaves the rounding open. Its own expansion rounds down."""
    if opcode == "mul":
        return exact("mul", x, y, signed) >> scale
    effects.undefined.append(y == 0)
    dividend, divisor = (resize(operand, 2 * x.size() + 2, signed) for operand in (x, y))
    dividend <<= scale
    rounded_up = z3.And(z3.SRem(dividend, divisor) != 0, (dividend < 0) != (divisor < 0))
    return dividend / divisor - resize(bit(rounded_up), dividend.size())


def checked(sign: str, opcode: str, kind: str, args: list[Bits], effects: Effects) -> Bits | list[Bits]:
    x, y = args[:2]
    bits, signed = x.size(), sign == "s"
    if opcode == "shl":
        shift_by(y, effects)
        effects.cases += [Case(y, 0, z3.BitVecVal(amount, bits)) for amount in range(bits)]
    if kind.startswith("fix"):
        wide = fixed_point(opcode, signed, x, y, args[2].as_long(), effects)
    else:
        wide = exact(opcode, x, y, signed)
    if kind.endswith("sat"):
        return clamp(wide, bits, signed)
    if kind == "fix":
        effects.undefined.append(overflows(wide, bits, signed))
        return resize(wide, bits)
    return [resize(wide, bits), bit(overflows(wide, bits, signed))]


def saturate_float(x: Bits, bits: int, signed: bool, effects: Effects) -> Bits:
    whole, fits = from_float(x, bits, signed, effects)
    least, most = (z3.BitVecVal(limit, bits) for limit in limits(bits, signed))
    return z3.If(fits, whole, z3.If(is_nan(x), 0, z3.If(x < 0, least, most)))


def reduce_lanes(name: str, lanes: list[Bits]) -> Bits:
    return reduce(BINARY.get(name, lambda x, y: extreme(name, x, y)), lanes)


def call(callee: str, args: list[Bits], result: Type, effects: Effects) -> Bits | list[Bits]:
    x, bits = args[0], result.bits
    # The mangled names of char, short, int and long, and then of their unsigned forms.
    if match := re.fullmatch(r"_Z6mul_hi(?:(cc|ss|ii|ll)|hh|tt|jj|mm)", callee):
        return z3.Extract(2 * bits - 1, bits, exact("mul", x, args[1], bool(match[1])))
    name = re.sub(r"^llvm\.|(\.(v\d+)?[if]\d+)+$", "", callee)
    if match := re.fullmatch(r"([su])(add|sub|mul|div|shl)\.(with\.overflow|sat|fix|fix\.sat)", name):
        return checked(match[1], match[2], match[3], args, effects)
    match name:
        case "smin" | "smax" | "umin" | "umax":
            return extreme(name, x, args[1])
        case "scmp" | "ucmp":
            less = compare(name[0] + "lt", x, args[1])
            return z3.If(less, -1, resize(bit(x != args[1]), bits))
        case "abs":
            effects.poison.append(z3.And(args[1] == 1, x == limits(bits, True)[0]))
            return z3.If(x < 0, -x, x)
        case "ctlz" | "cttz":
            effects.poison.append(z3.And(args[1] == 1, x == 0))
            return count_zeros(split(x, 1)[:: -1 if name == "ctlz" else 1])
        case "ctpop":
            return resize(reduce(BINARY["add"], (resize(one, bits.bit_length()) for one in split(x, 1))), bits)
        case "bswap" | "bitreverse":
            return join(reversed(split(x, 8 if name == "bswap" else 1)))
        case "fshl" | "fshr":
            return funnel_shift(name == "fshl", x, args[1], args[2], effects)
        case "fptosi.sat" | "fptoui.sat":
            return saturate_float(x, bits, name == "fptosi.sat", effects)
        case _ if name.startswith("vector.reduce."):
            return reduce_lanes(name.removeprefix("vector.reduce."), x)
    raise Unsupported(f"a call of @{callee}")
