"""Steps that concern other work-items: traps, local memory and shuffles.

Only items with an odd index trap. What a trapped item hands to others is unspecified, so a kernel with traps uses
only what comes from even items.
"""

import choices
from builder import Builder, Steps
from irtypes import I32, I64, LOCAL, VOID, Array, Int, Type
from settings import GROUP_SIZE
from values import ID, Value

MANGLED = {"i8": "h", "i16": "t", "i32": "j", "i64": "m", "i128": "o", "half": "Dh", "float": "f", "double": "d"}


def builtin(b: Builder, type: Type, name: str, signature: str, *arguments: Value) -> Value:
    name = f"_Z{len(name)}{name}{signature}"
    return b.call(type, name, *arguments, convention="spir_func ", attributes=" convergent nounwind")


def trap(b: Builder) -> None:
    chosen = b.compare("eq", b.binary("and", ID, 7), b.one_of(1, 3, 5, 7))
    condition, fail, go = b.binary("and", chosen, b.condition()), b.name("fail"), b.name("go")
    b.line(f"br {condition}, label %{fail}, label %{go}")
    b.line(f"{fail}:")
    b.call(VOID, "llvm.trap")
    b.line("unreachable")
    b.line(f"{go}:")


def unless_trapped(b: Builder, source: Value, received: Value, own: Value) -> Value:
    return b.select(b.resize(source, 1), own, received) if b.settings.traps else received


def exchange(b: Builder) -> Value:
    value, size = b.without_nan(b.anything()), GROUP_SIZE
    rows, name = Array(size, value.type), b.symbol("shared")
    b.line(f"{name} = internal addrspace(3) global {rows} undef, align {b.settings.layout.alignment(rows)}")

    def row(index: Value) -> Value:
        return b.emit(LOCAL, f"getelementptr {rows}, ptr addrspace(3) {name}, i32 0, {index}")

    b.line(f"store {value}, {row(builtin(b, I64, 'get_local_id', 'j', b.splat(I32, 0)))}")
    builtin(b, VOID, "barrier", "j", b.splat(I32, 1))
    source = b.index(size)
    received = b.emit(value.type, f"load {value.type}, {row(source)}")
    builtin(b, VOID, "barrier", "j", b.splat(I32, 1))
    return unless_trapped(b, source, received, value)


def shuffle(b: Builder) -> Value:
    value = b.scalar() if b.chance(0.85) else b.variable(choices.floating(b.rng))
    signature = MANGLED.get(str(value.type), f"DU{value.type.bits}_")
    kinds = ["shuffle", "shuffle_xor", "shuffle_down", "shuffle_up", "broadcast"]
    if isinstance(value.type, Int) and value.type.bits > 1 and not b.settings.traps:
        kinds += ["reduce_add", "scan_inclusive_add", "scan_exclusive_add"]
    kind = b.one_of(*kinds)
    if kind.endswith("add"):
        return builtin(b, value.type, f"sub_group_{kind}", signature, value)
    size, lane = builtin(b, I32, "get_sub_group_size", "v"), builtin(b, I32, "get_sub_group_local_id", "v")
    operand = b.binary("urem", b.variable(I32) if kind == "shuffle" else b.splat(I32, b.rng.randrange(8)), size)
    operation = {"shuffle_xor": "xor", "shuffle_down": "add", "shuffle_up": "sub"}.get(kind)
    source = b.binary(operation, lane, operand) if operation else operand
    received = builtin(b, value.type, f"sub_group_{kind}", signature + "j", value, operand)
    return unless_trapped(b, source, b.select(b.compare("ult", source, size), received, value), value)


TRAPS: Steps = ((4, trap),)
COLLECTIVES: Steps = ((5, exchange), (7, shuffle))
