"""Steps that convert to and from floats, and the float operations that have one right result."""

import choices
from builder import Builder, Steps
from irtypes import I1, I32, I64, Float, Int, Type, Vector, is_float, lane, like
from values import Value


def some_float(b: Builder) -> Value:
    return b.some(is_float, choices.floats, fresh=0.15)


def to_float(b: Builder) -> Value:
    value = b.integer()
    return b.cast(b.one_of("sitofp", "uitofp"), value, like(value.type, choices.floating(b.rng)))


def to_integer(b: Builder) -> Value:
    value, operation = some_float(b), b.one_of("fptosi", "fptoui")
    most = 300 // value.type.count if isinstance(value.type, Vector) else 4096
    type = like(value.type, choices.integer(b.rng, most))
    clamped = b.intrinsic(f"{operation}.sat", value, type=type, overloads=[type, value.type])
    if b.chance(0.5):
        return clamped
    # Saturation reaches neither end unless the value is out of range or at that end; NaN gives zero.
    least = -1 << lane(type).bits - 1 if operation == "fptosi" else 0
    inside = b.binary("and", b.compare("ne", clamped, least), b.compare("ne", clamped, least - 1))
    inside = b.binary("and", inside, b.compare("ord", value, value))
    return b.select(inside, b.cast(operation, value, type), b.constant(type))


def round_trip(b: Builder) -> Value:
    """A plain conversion that needs no guard: two spare bits leave room to round up."""
    value = b.integer()
    bits = lane(value.type).bits
    if not 2 < bits < 1000:
        return to_float(b)
    down, there, back = b.one_of(("lshr", "uitofp", "fptoui"), ("ashr", "sitofp", "fptosi"))
    sizes = [size for size, most in ((16, 16), (32, 128), (64, 1000)) if bits <= most]
    type = like(value.type, Float(b.one_of(*sizes)))
    return b.cast(back, b.cast(there, b.binary(down, value, 2), type), value.type)


def arithmetic(b: Builder) -> Value:
    value = some_float(b)
    unary = b.one_of("fneg", "fabs", "floor", "ceil", "trunc", "rint", "round")
    name = b.one_of("fadd", "fsub", "fmul", unary, unary, unary, "minimum", "maximum", "copysign", "ldexp", "resize")
    if name in ("fadd", "fsub", "fmul"):
        # The select also keeps a device from fusing a multiply with an add.
        return b.without_nan(b.binary(name, value, b.partner(value)))
    if name in ("minimum", "maximum"):
        return b.intrinsic(name, value, b.partner(value))
    if name == "copysign":
        return b.intrinsic(name, value, b.without_nan(b.partner(value)))
    if name == "fneg":
        return b.emit(value.type, f"fneg {value}")
    if name == "ldexp":
        power = b.resize(b.variable(like(value.type, Int(b.one_of(5, 9, 13, 32)))), 32, "sext")
        return b.intrinsic(name, value, power, overloads=[value.type, power.type])
    if name == "resize":
        type = like(value.type, Float(b.one_of(16, 64) if lane(value.type).bits == 32 else 32))
        return b.cast("fpext" if type.bits > value.type.bits else "fptrunc", value, type)
    return b.intrinsic(name, value)


def inspect(b: Builder) -> Value:
    value = some_float(b)
    if b.chance(0.3):
        return b.cast("bitcast", b.without_nan(value), Int(value.type.bits))
    if b.chance(0.4):
        # Quiet and signalling NaNs go together, as an operation may turn one into the other.
        mask = b.rng.getrandbits(8) << 2 | b.one_of(0, 3)
        return b.intrinsic("is.fpclass", value, b.splat(I32, mask), type=like(value.type, I1))
    return b.compare(b.one_of("oeq", "olt", "oge", "one", "ult", "une", "uno"), value, b.partner(value))


def emulated(b: Builder) -> Value:
    """Arithmetic in a type that no device has, between conversions from and to those that it has."""
    left = some_float(b)
    type = like(left.type, b.one_of(Float(128), Float(80), Type("bfloat", 16)))
    narrows = lane(type).bits == 16
    if narrows and lane(left.type).bits == 16:
        return arithmetic(b)
    there, back = ("fptrunc", "fpext") if narrows else ("fpext", "fptrunc")
    operands = [b.cast(there, left, type), b.cast(b.one_of("sitofp", "uitofp"), b.variable(like(type, I64)), type)]
    b.rng.shuffle(operands)
    result = b.binary(b.one_of("fadd", "fsub", *(() if narrows else ("fmul", "fdiv", "frem"))), *operands)
    return b.without_nan(b.cast(back, result, left.type))


STEPS: Steps = ((0.7, emulated),(3, to_float), (2, to_integer), (1, round_trip), (2, arithmetic), (1, inspect))
