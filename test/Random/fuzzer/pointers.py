"""Steps that hide which object a pointer is to: selects, phis, pointers in memory, and tables of them."""

import choices
import control
import memory
from builder import Builder, Steps
from irtypes import I8, PRIVATE, Array, Int, Pointer, Struct
from values import Object, Value

WINDOW = Array(8, I8)


def two_windows(b: Builder) -> tuple[Value, Value, bool]:
    """Pointers into objects of one address space, such as a constant and a variable, and whether both are writable."""
    first = memory.some_object(b, True)
    other = memory.new_object(b, True) if b.chance(0.7) else first
    if other.pointer.type != first.pointer.type:
        other = first
    left, right = (memory.span(b, object, WINDOW.count)[0] for object in (first, other))
    return left, right, first.writable and other.writable


def look_through(b: Builder, pointer: Value, writable: bool) -> Value:
    memory.remember(b, Object(pointer, WINDOW, 1, writable, True))
    type = Int(b.rng.randint(1, WINDOW.count) * 8)
    return b.emit(type, f"load {type}, {pointer}, align 1")


def select(b: Builder) -> Value:
    left, right, writable = two_windows(b)
    return look_through(b, b.select(b.condition(), left, right), writable)


def phi(b: Builder) -> Value:
    left, right, writable = two_windows(b)
    condition, detour, join = b.condition(), b.name("detour"), b.name("join")
    before = control.here(b)
    b.line(f"br {condition}, label %{detour}, label %{join}")
    b.line(f"{detour}:")
    b.line(f"br label %{join}")
    b.line(f"{join}:")
    pointer = b.emit(left.type, f"phi {left.type} [ {left.name}, {before} ], [ {right.name}, %{detour} ]")
    return look_through(b, pointer, writable)


def spill(b: Builder) -> Value:
    left, right, writable = two_windows(b)
    slots = Array(2, left.type)
    storage = memory.allocate(b, slots, 8, may_escape=False)

    def slot(index: Value | str) -> Value:
        return b.emit(PRIVATE, f"getelementptr {slots}, {storage}, i32 0, {index}")

    b.line(f"store {left}, {slot('i32 0')}, align 8")
    b.line(f"store {right}, {slot('i32 1')}, align 8")
    return look_through(b, b.emit(left.type, f"load {left.type}, {slot(b.index(2))}, align 8"), writable)


def table(b: Builder) -> Value:
    """A constant table of pointers to constants, or into them."""
    type, name, entries = Pointer(b.one_of(0, 1, 2)), b.symbol("table"), []
    head = f"private addrspace({type.space}) constant"
    for _ in range(b.rng.randint(1, 3)):
        target, row = b.symbol("row"), Array(b.rng.randint(2, 3), Int(b.one_of(64, 128)))
        b.line(f"{target} = {head} {row} {choices.constant(b.rng, row)}")
        inside = f"getelementptr (i8, {type} {target}, i64 {b.rng.randint(1, WINDOW.count)})"
        entries.append(f"{type} {b.one_of(target, inside)}")
    rows, path = Array(len(entries), type), f"i32 0, {b.index(len(entries))}"
    # LLVM 22 makes a table of bare pointers relative, which gives a broken module outside address space 0.
    if type.space or b.chance(0.5):
        pair = Struct((choices.integer(b.rng, 200), type))
        entries = [f"{pair} {{ {b.constant(pair.fields[0])}, {entry} }}" for entry in entries]
        rows, path = Array(rows.count, pair), f"{path}, i32 1"
    b.line(f"{name} = {head} {rows} [{', '.join(entries)}]")
    entry = b.emit(type, f"getelementptr {rows}, {type} {name}, {path}")
    return look_through(b, b.emit(type, f"load {type}, {entry}, align 8"), False)


def distance(b: Builder) -> Value:
    """Addresses differ between the host and the device, but their order and distance within an object do not."""
    object = memory.some_object(b, True)
    left, right = (memory.span(b, object, 1)[0] for _ in range(2))
    if b.chance(0.4):
        return b.compare(b.one_of("eq", "ne", "ult", "uge"), left, right)
    type = choices.integer(b.rng, 200)
    return b.binary("sub", b.cast("ptrtoint", left, type), b.cast("ptrtoint", right, type))


STEPS: Steps = ((0.6, select), (0.3, phi), (0.3, spill), (0.3, table), (0.3, distance))
