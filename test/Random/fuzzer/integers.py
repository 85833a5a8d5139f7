"""Steps of integer arithmetic, on scalars and vectors alike."""

import choices
from builder import Builder, Steps
from irtypes import I1, I32, Int, Struct, Type, lane, like
from values import Value

PREDICATES = ("eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge")


def pair(b: Builder) -> tuple[Value, Value]:
    left = b.integer()
    right = b.partner(left)
    return (left, right) if b.chance(0.8) else (right, left)


def width(value: Value) -> int:
    return lane(value.type).bits


def arithmetic(b: Builder) -> Value:
    return b.binary(b.one_of("add", "add", "sub", "sub", "mul", "mul", "and", "or", "xor"), *pair(b))


def comparison(b: Builder) -> Value:
    return b.compare(b.one_of(*PREDICATES), *pair(b))


def resize(b: Builder) -> Value:
    value = b.integer()
    bits = choices.integer(b.rng, 4096 if isinstance(value.type, Int) else 400 // value.type.count).bits
    return b.resize(value, bits + (bits == width(value)) * (1 if bits == 1 else -1), b.one_of("zext", "sext"))


def shift_amount(b: Builder, type: Type) -> Value:
    bits = lane(type).bits
    if b.chance(0.5):
        return b.constant(type, lambda rng, _: rng.choice((rng.randrange(bits), bits - 1, rng.randrange(0, bits, 32))))
    amount = b.variable(type)
    if bits & (bits - 1) == 0:
        return b.binary("and", amount, bits - 1)
    if bits < 64:
        return b.binary("urem", amount, bits)
    return b.resize(b.binary("urem", b.resize(amount, 16), bits), bits)


def shift(b: Builder) -> Value:
    value = b.integer()
    amount = shift_amount(b, value.type)
    return b.binary(b.one_of("shl", "lshr", "ashr"), value if b.chance(0.85) else b.constant(value.type), amount)


def known_bits(b: Builder) -> Value:
    """The legalizer drops the limbs that it can prove to be zeros or copies of the sign."""
    value = b.integer()
    low = b.rng.randint(1, width(value))
    low = b.one_of(low, min(width(value), b.one_of(31, 32, 33, 63, 64, 65)))
    operation, operand = b.one_of(
        ("and", (1 << low) - 1), ("or", -1 << low - 1), ("and", -1 << low - 1), ("ashr", low - 1), ("lshr", low - 1)
    )
    return b.binary(operation, value, operand)


def widened(b: Builder) -> Value:
    """Arithmetic that cannot wrap, and says so."""
    left, right = pair(b)
    operation, extension = b.one_of("add", "mul", "mul"), b.one_of("zext", "sext")
    bits = max(width(left) * 2 if operation == "mul" else width(left) + 1, b.one_of(0, 0, 65, 128))
    if bits > 4096:
        return b.binary(operation, left, right)
    flag = b.one_of("", " nuw" if extension == "zext" else " nsw")
    result = b.binary(operation + flag, b.resize(left, bits, extension), b.resize(right, bits, extension))
    return result if b.chance(0.6) else b.resize(b.binary("lshr", result, width(left)), width(left))


def flagged(b: Builder) -> Value:
    left, right = pair(b)
    mask, count = choices.number(b.rng, width(left)), b.rng.randrange(width(left))
    if b.chance(0.4):
        return b.binary("or disjoint", b.binary("and", left, mask), b.binary("and", right, ~mask))
    if b.chance(0.5):
        return b.binary(b.one_of("lshr", "ashr") + " exact", b.binary("and", left, -1 << count), count)
    down, up = b.one_of(("lshr", "shl nuw"), ("ashr", "shl nsw"))
    return b.binary(up, b.binary(down, left, count), count)


def safe_divisor(b: Builder, value: Value) -> Value:
    """Neither 0 nor -1, for a width of two bits or more."""
    return b.select(b.compare("ule", b.binary("add", value, 1), 1), b.splat(value.type, 1), value)


def divide(b: Builder, dividend: Value, divisor: Value, signed: bool) -> Value:
    operations = b.rng.sample(("sdiv", "srem") if signed else ("udiv", "urem"), 2)
    if b.chance(0.3):
        b.offer(b.binary(operations[1], dividend, divisor))
    return b.binary(operations[0], dividend, divisor)


def division(b: Builder) -> Value:
    dividend, signed = b.integer(), b.chance(0.5)
    type, bits = dividend.type, width(dividend)
    if bits == 1:
        return divide(b, dividend, b.splat(type, 1), False)
    if b.chance(0.5):
        unsafe = (0, (1 << bits) - 1) if signed else (0,)
        divisor = b.constant(type, lambda rng, _: 1 if (n := choices.number(rng, bits)) in unsafe else n)
        return divide(b, dividend, divisor, signed)
    divisor = b.variable(type, unlike=dividend)
    if b.chance(0.3):
        divisor = b.binary("ashr" if signed else "lshr", divisor, shift_amount(b, type))
    divisor = b.binary("or", divisor, 1) if not signed and b.chance(0.4) else safe_divisor(b, divisor)
    return divide(b, dividend, divisor, signed)


def invariant_division(b: Builder) -> Value:
    if not b.divisors:
        return arithmetic(b)
    divisor = b.one_of(*b.divisors)
    return divide(b, b.variable(divisor.type), divisor, b.chance(0.5))


def two_operand_intrinsic(b: Builder) -> Value:
    names = ("umin", "umax", "smin", "smax", "uadd.sat", "usub.sat", "sadd.sat", "ssub.sat")
    return b.intrinsic(b.one_of(*names), *pair(b))


def one_operand_intrinsic(b: Builder) -> Value:
    value = b.integer()
    name = b.one_of("ctlz", "cttz", "ctpop", "abs", "bitreverse", *["bswap"] * 2 * (width(value) % 16 == 0))
    if name in ("ctpop", "bitreverse", "bswap"):
        return b.intrinsic(name, value)
    if b.chance(0.7):
        return b.intrinsic(name, value, b.splat(I1, 0))
    poisoned = b.compare("eq", value, 1 << width(value) - 1 if name == "abs" else 0)
    return b.select(poisoned, b.constant(value.type), b.intrinsic(name, value, b.splat(I1, 1)))


def shift_intrinsic(b: Builder) -> Value:
    left, right = pair(b)
    if b.chance(0.3):
        return b.intrinsic(b.one_of("ushl.sat", "sshl.sat"), left, shift_amount(b, left.type))
    return b.intrinsic(b.one_of("fshl", "fshr"), left, b.one_of(left, right, right), b.operand(left.type))


def overflow(b: Builder) -> Value:
    left, right = pair(b)
    type = Struct((left.type, like(left.type, I1)))
    name = b.one_of("u", "s") + b.one_of("add", "sub", "mul") + ".with.overflow"
    both = b.intrinsic(name, left, right, type=type)
    if b.chance(0.15):
        return both
    if b.chance(0.7):
        b.offer(b.emit(left.type, f"extractvalue {both}, 0"))
    return b.emit(type.fields[1], f"extractvalue {both}, 1")


def carry(b: Builder) -> Value:
    """The idioms that LLVM turns into overflow intrinsics."""
    left, right = pair(b)
    if b.chance(0.3):
        return b.compare("eq", b.offer(b.binary("add", left, 1)), 0)
    return b.compare(b.one_of("ult", "uge"), b.offer(b.binary("add", left, right)), left)


def three_way(b: Builder) -> Value:
    if b.settings.llvm < 19:
        return comparison(b)
    left, right = pair(b)
    type = like(left.type, b.one_of(Int(2), Int(8), I32, Int(65)))
    return b.intrinsic(b.one_of("scmp", "ucmp"), left, right, type=type, overloads=[type, left.type])


def select(b: Builder) -> Value:
    yes = b.anything()
    return b.select(b.condition(), yes, b.partner(yes))


def lane_select(b: Builder) -> Value:
    left, right = pair(b)
    return b.select(b.compare(b.one_of(*PREDICATES), left, right), b.operand(left.type), right)


def freeze(b: Builder) -> Value:
    """Whatever value a freeze picks, the result does not depend on it."""
    if b.chance(0.3):
        value = b.anything()
        return b.emit(value.type, f"freeze {value}")
    left, right = pair(b)
    if b.chance(0.4):
        shifted = b.binary(b.one_of("shl", "lshr", "ashr"), left, right)
        frozen = b.emit(left.type, f"freeze {shifted}")
        return b.select(b.compare("ule", right, width(left) - 1), frozen, left)
    if b.chance(0.4):
        frozen = b.emit(left.type, f"freeze {left.type} {b.one_of('poison', 'undef')}")
    else:
        frozen = b.emit(left.type, f"freeze {b.binary(b.one_of('add nsw', 'mul nuw', 'shl'), left, right)}")
    return b.binary("sub", b.binary("add", left, frozen), frozen)


STEPS: Steps = (
    (16, arithmetic),
    (4, comparison),
    (6, resize),
    (7, shift),
    (5, known_bits),
    (4, widened),
    (2, flagged),
    (5, division),
    (4, two_operand_intrinsic),
    (4, one_operand_intrinsic),
    (3, shift_intrinsic),
    (3, overflow),
    (1, carry),
    (1, three_way),
    (3, select),
    (2, lane_select),
    (2, freeze),
)
