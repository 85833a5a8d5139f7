"""A loop over an array, in the shapes that LLVM's loop passes know and rewrite."""

import choices
import control
import memory
from builder import OUTPUT_ALIGNMENT, Builder, Steps
from irtypes import Array, Int, round_up
from values import Value


def walk(b: Builder) -> Value:
    """Copies, fills or sums the first elements of an object into the output, by index or by a moving pointer."""
    source, layout = memory.some_object(b, True), b.settings.layout
    room = layout.size(source.type)
    element = Int(round_up(choices.integer(b.rng, 64 if room < 32 else 128).bits, 8))
    count, counter = room // layout.size(element), Int(max(9, choices.integer(b.rng, 130).bits))
    target = b.reserve_output(layout.size(Array(count, element)), OUTPUT_ALIGNMENT)
    stride = b.one_of(1, 1, 2, 3)
    last = b.resize(b.index(count), counter.bits)
    start, filler = b.variable(b.one_of(element, choices.integer(b.rng, 200))), b.operand(element)
    before = control.here(b)
    head, done = b.name("walk"), b.name("done")
    next_index, next_cursor, next_sum = (Value(type, b.name()) for type in (counter, target.type, start.type))
    b.line(f"br label %{head}")
    b.line(f"{head}:")
    index, cursor, total = (
        b.emit(first.type, f"phi {first.type} [ {first.name}, {before} ], [ {next.name}, %{head} ]")
        for first, next in ((b.splat(counter, 0), next_index), (target, next_cursor), (start, next_sum))
    )
    address = b.emit(source.pointer.type, f"getelementptr inbounds {element}, {source.pointer}, {index}")
    item = b.emit(element, f"load {element}, {address}, align 1")
    term = b.resize(b.one_of(item, item, index), start.type.bits, b.one_of("zext", "sext"))
    b.emit(start.type, f"{b.one_of('add', 'add', 'xor', 'mul')} {total}, {term.name}", next_sum.name)
    stored = b.one_of(item, filler, b.resize(next_sum, element.bits), b.resize(index, element.bits))
    slot = cursor if b.chance(0.5) else b.emit(target.type, f"getelementptr {element}, {target}, {index}")
    b.line(f"store {stored}, {slot}, align 1")
    b.emit(target.type, f"getelementptr {element}, {cursor}, i32 {stride}", next_cursor.name)
    b.emit(counter, f"add {b.one_of('', 'nsw ', 'nuw nsw ')}{index}, {stride}", next_index.name)
    b.line(f"br {b.compare(b.one_of('ule', 'sle'), next_index, last)}, label %{head}, label %{done}")
    b.line(f"{done}:")
    return next_sum


STEPS: Steps = ((1.5, walk),)
