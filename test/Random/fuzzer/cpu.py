"""Steps that only code for a CPU has: calls through pointers, recursion, flat pointers, libc."""

import memory
import pointers
from builder import Builder, Steps
from irtypes import I32, I64, PRIVATE
from values import IN, Value


def indirect_call(b: Builder) -> Value:
    value, names = b.scalar(), [b.symbol("target") for _ in range(2)]
    for name in names:
        b.line(f"define internal {value.type} {name}({value.type} %x) {{")
        b.line(f"ret {b.binary(b.one_of('add', 'xor', 'mul'), Value(value.type, '%x'), b.constant(value.type))}")
        b.line("}")
    target = b.select(b.condition(), *(Value(PRIVATE, name) for name in names))
    return b.emit(value.type, f"call {value.type} {target.name}({value})")


def recursion(b: Builder) -> Value:
    """Its depth is the number of set bits, which no range shows."""
    value, name = b.scalar(), b.symbol("climb")
    own, count = Value(value.type, "%x"), Value(I32, "%n")
    b.line(f"define internal {value.type} {name}({own}, {count}) {{")
    b.line(f"br {b.compare('eq', count, 0)}, label %end, label %deeper")
    b.line("end:")
    b.line(f"ret {own}")
    b.line("deeper:")
    fewer = b.binary("and", count, b.binary("sub", count, 1))
    below = b.emit(value.type, f"call {value.type} {name}({b.binary('add', own, b.constant(own.type))}, {fewer})")
    b.line(f"ret {b.binary(b.one_of('sub', 'xor', 'mul'), b.binary('add', below, below), own)}")
    b.line("}")
    return b.emit(value.type, f"call {value.type} {name}({value}, {b.resize(b.resize(b.scalar(), 12), 32)})")


def flat_pointer(b: Builder) -> Value:
    """One pointer of address space 0 leads to a buffer or to the stack."""
    window = memory.allocate(b, pointers.WINDOW, 8)
    b.line(f"store {b.resize(b.scalar(), 64)}, {window}, align 8")
    flat = b.cast("addrspacecast", b.offset(IN, b.rng.randrange(64)), PRIVATE)
    return b.emit(I64, f"load i64, {b.select(b.condition(), flat, window)}, align 1")


def compare_bytes(b: Builder) -> Value:
    left, right = (memory.allocate(b, pointers.WINDOW, 8) for _ in range(2))
    for window in left, right:
        b.line(f"store {b.resize(b.scalar(), 64)}, {window}, align 8")
    length = b.resize(b.resize(b.scalar(), 3), 64)
    order = b.call(I32, b.one_of("memcmp", "strncmp"), left, right, length)
    return b.compare(b.one_of("slt", "eq"), order, 0)


STEPS: Steps = ((0.3, indirect_call), (0.2, recursion), (0.05, flat_pointer), (0.2, compare_bytes))
