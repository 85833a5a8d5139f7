"""What each scalar instruction computes, after LLVM's language reference. A float is its bits."""

import operator
from collections.abc import Callable

import z3
from bits import Bits, Effects, limits, resize
from floats import from_float, to_float
from ir import Unsupported

Binary = Callable[[Bits, Bits], Bits]

ARITHMETIC: dict[str, Binary] = {"add": operator.add, "sub": operator.sub, "mul": operator.mul}
LOGIC: dict[str, Binary] = {"and": operator.and_, "or": operator.or_, "xor": operator.xor}
SHIFTS: dict[str, Binary] = {"shl": operator.lshift, "lshr": z3.LShR, "ashr": operator.rshift}
DIVISIONS: dict[str, Binary] = {"udiv": z3.UDiv, "urem": z3.URem, "sdiv": operator.truediv, "srem": z3.SRem}
BINARY = ARITHMETIC | LOGIC | SHIFTS | DIVISIONS


def exact(opcode: str, x: Bits, y: Bits, signed: bool) -> Bits:
    """The result as a signed number that is wide enough not to wrap."""
    bits = 2 * x.size() + 1 if opcode in ("mul", "shl") else x.size() + 2
    return BINARY[opcode](resize(x, bits, signed), resize(y, bits, signed and opcode != "shl"))


def overflows(wide: Bits, bits: int, signed: bool) -> z3.BoolRef:
    least, most = limits(bits, signed)
    return z3.Or(wide < least, wide > most)


def breaks_flag(flag: str, opcode: str, x: Bits, y: Bits) -> z3.BoolRef:
    if flag in ("nsw", "nuw"):
        return overflows(exact(opcode, x, y, flag == "nsw"), x.size(), flag == "nsw")
    if flag == "disjoint":
        return x & y != 0
    if flag == "exact":
        return z3.LShR(x, y) << y != x if opcode in SHIFTS else DIVISIONS[opcode[0] + "rem"](x, y) != 0
    raise Unsupported(f"{opcode} {flag}")


def shift_by(amount: Bits, effects: Effects) -> None:
    if not (z3.is_bv_value(amount) and amount.as_long() < amount.size()):
        effects.poison.append(z3.UGE(amount, amount.size()))


def binary(opcode: str, flags: list[str], x: Bits, y: Bits, effects: Effects) -> Bits:
    effects.poison += [breaks_flag(flag, opcode, x, y) for flag in flags]
    if opcode in SHIFTS:
        shift_by(y, effects)
    if opcode in DIVISIONS:
        effects.undefined.append(y == 0)
    if opcode in ("sdiv", "srem"):
        effects.undefined.append(z3.And(x == limits(x.size(), True)[0], y == -1))
    return BINARY[opcode](x, y)


def compare(predicate: str, x: Bits, y: Bits) -> z3.BoolRef:
    if predicate in ("eq", "ne"):
        return x == y if predicate == "eq" else x != y
    less = z3.ULT if predicate[0] == "u" else operator.lt
    return {"lt": less(x, y), "gt": less(y, x), "le": z3.Not(less(y, x)), "ge": z3.Not(less(x, y))}[predicate[1:]]


def cast(opcode: str, flags: list[str], x: Bits, bits: int, effects: Effects) -> Bits:
    for flag in flags:
        if flag not in ("nneg", "nsw", "nuw"):
            raise Unsupported(f"{opcode} {flag}")
        effects.poison.append(x < 0 if flag == "nneg" else resize(resize(x, bits), x.size(), flag == "nsw") != x)
    if opcode in ("trunc", "zext", "sext"):
        return resize(x, bits, opcode == "sext")
    if opcode in ("sitofp", "uitofp"):
        return to_float(x, bits, opcode == "sitofp", effects)
    if opcode in ("fptosi", "fptoui"):
        whole, fits = from_float(x, bits, opcode == "fptosi", effects)
        effects.poison.append(z3.Not(fits))
        return whole
    raise Unsupported(opcode)
