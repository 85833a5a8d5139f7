"""Steps that use memory."""

import math
from dataclasses import replace

import choices
from builder import OUTPUT_ALIGNMENT, Builder, Steps
from irtypes import (
    CONSTANT,
    GENERIC,
    I1,
    I8,
    I32,
    I64,
    PRIVATE,
    VOID,
    Array,
    IndexPath,
    Int,
    Pointer,
    Struct,
    Type,
    Vector,
    leaves,
    round_up,
)
from settings import ITEMS
from values import IN, Object, Value


def remember(b: Builder, object: Object) -> Object:
    b.pin(object.pointer.name)
    b.objects.append(object)
    return object


def allocate(b: Builder, type: Type, alignment: int, may_escape: bool = True) -> Value:
    name, count = b.name(), ""
    if isinstance(type, Array) and b.chance(0.2):
        type, count = type.element, f", i32 {type.count}"
    # In a loop, an alloca whose address escapes needs a stack that grows, and is rightly refused.
    late = b.chance(0.2) and (b.depth == 0 or not may_escape)
    b.line(f"{'' if late else 'entry '}{name} = alloca {type}{count}, align {alignment}")
    return Value(PRIVATE, name)


def define_global(b: Builder, type: Type, alignment: int, plain: bool) -> Object:
    space, name = b.one_of(0, 1, 2), b.symbol("g")
    linkage = b.one_of("private unnamed_addr", "internal") + (f" addrspace({space})" if space else "")
    pointer = Value(Pointer(space), name)
    if space != 1 or b.chance(0.7) or b.settings.layout.size(type) > 64:
        b.line(f"{name} = {linkage} constant {b.constant(type)}, align {alignment}")
        return Object(pointer, type, alignment, False, plain)
    rows, first = Array(ITEMS, type), b.constant(type)
    initializer = b.one_of("zeroinitializer", f"[{', '.join([str(first)] * rows.count)}]")
    b.line(f"{name} = {linkage} global {rows} {initializer}, align {alignment}")
    row = b.emit(pointer.type, f"getelementptr {rows}, {pointer}, i32 0, i32 %id")
    return Object(row, type, math.gcd(alignment, b.settings.layout.size(type)), True, plain)


def block_operation(b: Builder, name: str, target: Value, source: Value, length: Value) -> None:
    overloads = [value.type for value in (target, source, length) if value.type != I8]
    b.intrinsic(name, target, source, length, b.splat(I1, 0), type=VOID, overloads=overloads)


def new_object(b: Builder, plain: bool) -> Object:
    layout = b.settings.layout
    if plain:
        element = b.one_of(I8, I32, I64, Int(128), Vector(2, I32))
        type: Type = Array(b.rng.randint(16, 64) * 8 // element.bits, element)
    else:
        type = b.one_of(choices.aggregate(b.rng), Array(b.rng.randint(2, 5), choices.integer(b.rng, 300)))
    alignment = b.one_of(1, 16, layout.alignment(type), layout.alignment(type))
    with b.step():
        if b.chance(0.45):
            return remember(b, define_global(b, type, alignment, plain))
        pointer, size = allocate(b, type, alignment), b.splat(I64, layout.size(type))
        if not plain:
            b.line(f"store {b.operand(type)}, {pointer}, align {alignment}")
        elif b.chance(0.3):
            block_operation(b, "memset", pointer, b.operand(I8), size)
        else:
            source = b.offset(IN, b.rng.randrange(choices.INPUT_BYTES - 64))
            block_operation(b, "memcpy", pointer, source, size)
        return remember(b, Object(pointer, type, alignment, True, plain))


def some_object(b: Builder, plain: bool, writable: bool = False) -> Object:
    found = [object for object in b.objects if object.plain == plain and object.writable >= writable]
    if found and b.chance(0.9):
        return b.one_of(*found)
    while (object := new_object(b, plain)).writable < writable:
        pass
    return object


def disguise(b: Builder, pointer: Value) -> Value:
    """The same address by another route."""
    if b.chance(0.05):
        bits = b.one_of(64, 64, 65, 128)
        return b.cast("inttoptr", b.cast("ptrtoint", pointer, Int(bits)), pointer.type)
    if b.chance(0.05) and pointer.type not in (CONSTANT, GENERIC):
        return b.cast("addrspacecast", pointer, GENERIC)
    return pointer


def field(b: Builder, object: Object, path: IndexPath) -> Object:
    """The part of a typed object at `path`, or at other array indices. Byte offsets check the layout."""
    layout, by_bytes = b.settings.layout, b.chance(0.3)
    type, offset, alignment, steps = object.type, 0, object.alignment, ["i32 0"]
    for index in path:
        if isinstance(type, Array) and not by_bytes and b.chance(0.6):
            steps.append(str(b.index(type.count)))
            alignment = math.gcd(alignment, layout.size(type.element))
        else:
            steps.append(f"i32 {index}")
            offset += layout.offsets(type)[index]
        type = type.fields[index]
    if by_bytes:
        pointer = b.offset(object.pointer, offset)
    else:
        pointer = b.emit(object.pointer.type, f"getelementptr {object.type}, {object.pointer}, {', '.join(steps)}")
    return replace(object, pointer=disguise(b, pointer), type=type, alignment=math.gcd(alignment, offset))


def some_field(b: Builder, writable: bool) -> Object:
    object = some_object(b, False, writable)
    path, _ = b.rng.choice(leaves(object.type))
    return field(b, object, path if b.chance(0.75) else path[: b.rng.randint(0, len(path))])


def span(b: Builder, object: Object, size: int) -> tuple[Value, int]:
    """A pointer to `size` bytes of a plain object, and its alignment."""
    room = b.settings.layout.size(object.type) - size
    if b.chance(0.35):
        return b.offset(object.pointer, b.index(room + 1)), 1
    offset = b.rng.randrange(0, room + 1, b.one_of(1, 1, 4, 8))
    return b.offset(object.pointer, offset), math.gcd(object.alignment, offset)


def punned(b: Builder, writable: bool) -> Object:
    object = some_object(b, True, writable)
    size = b.rng.randint(1, b.settings.layout.size(object.type))
    size = b.one_of(size, min(size, b.one_of(1, 2, 3, 4, 8, 9, 16)))
    counts = [count for count in range(1, 9) if size % count == 0]
    count = b.one_of(*counts)
    type = Int(size * 8) if b.chance(0.75) else Vector(count, Int(size * 8 // count))
    pointer, alignment = span(b, object, size)
    return Object(disguise(b, pointer), type, alignment)


def load(b: Builder) -> Value:
    part = b.one_of(some_field, punned)(b, False)
    return b.emit(part.type, f"load {'volatile ' * b.chance(0.05)}{part.type}, {part.pointer}, align {part.alignment}")


def store(b: Builder) -> Value:
    part = b.one_of(some_field, punned)(b, True)
    b.line(f"store {b.without_nan(b.operand(part.type))}, {part.pointer}, align {part.alignment}")
    return load(b)


def block(b: Builder) -> None:
    target, name = some_object(b, True, True), b.one_of("memcpy", "memmove", "memmove", "memset")
    source = some_object(b, True)
    # Two objects may be one, as when a callee gets both.
    if name == "memcpy" and source.writable:
        source = Object(IN, Array(256, I8), 1)
    most = b.rng.randint(0, min(b.settings.layout.size(object.type) for object in (source, target)))
    length = b.resize(b.index(most + 1), b.one_of(32, 64)) if b.chance(0.3) else b.splat(b.one_of(I32, I64), most)
    origin = b.operand(I8) if name == "memset" else span(b, source, most)[0]
    block_operation(b, name, span(b, target, most)[0], origin, length)
    whole = Int(b.settings.layout.size(target.type) * 8)
    with b.step():
        b.write(b.emit(whole, f"load {whole}, {target.pointer}, align {target.alignment}"))


def copy_typed(b: Builder) -> Value:
    source = some_object(b, False)
    pointer = allocate(b, source.type, source.alignment)
    block_operation(b, "memcpy", pointer, source.pointer, b.splat(I64, b.settings.layout.size(source.type)))
    remember(b, Object(pointer, source.type, source.alignment))
    return load(b)


def output_fields(b: Builder) -> None:
    """Fields in the output show their offsets, and that a store touches no other byte."""
    fields = (Int(round_up(choices.integer(b.rng, 300).bits, 8)) for _ in range(b.rng.randint(2, 4)))
    type = Struct(tuple(fields), packed=b.chance(0.2))
    pointer = b.reserve_output(b.settings.layout.size(type), OUTPUT_ALIGNMENT)
    for path, leaf in b.rng.sample(leaves(type), 2):
        part = field(b, Object(pointer, type, OUTPUT_ALIGNMENT), path)
        b.line(f"store {b.operand(leaf)}, {part.pointer}, align {part.alignment}")


def atomic(b: Builder) -> Value:
    type = Int(b.one_of(8, 16, 32, b.settings.limb_bits))
    pointer = b.reserve_output(8, 8)
    b.line(f"store {b.operand(type)}, {pointer}, align 8")
    if type.bits < 32:
        pointer = b.offset(pointer, b.one_of(0, type.bits // 8))
    order = b.one_of("monotonic", "seq_cst")
    if b.chance(0.25):
        both = f"cmpxchg {pointer}, {b.operand(type)}, {b.operand(type)} {order} monotonic"
        return b.emit(Struct((type, I1)), both)
    operation = b.one_of("xchg", "add", "sub", "and", "nand", "or", "xor", "max", "min", "umax", "umin")
    return b.emit(type, f"atomicrmw {operation} {pointer}, {b.operand(type)} {order}")


STEPS: Steps = ((4, load), (4, store), (1.2, block), (0.4, copy_typed), (0.8, output_fields), (0.3, atomic))
