"""Steps that hold other steps: branches, switches and loops."""

import choices
import integers
from builder import Builder, Steps
from irtypes import I32, LABEL, Int, Type
from values import Value

# The values that flow into phis, and the block that they come from.
Edge = tuple[list[Value], str]


def here(b: Builder) -> str:
    """The block that the program is in, which depends on the steps that are left out."""
    return b.emit(LABEL, "here", b.name(f"%{b.prefix}.here")).name


def some_types(b: Builder) -> list[Type]:
    return [b.anything().type for _ in range(b.rng.randint(1, 2))]


def arm(b: Builder, label: str, types: list[Type], join: str) -> Edge:
    b.line(f"{label}:")
    with b.scope():
        b.statements(0, 2)
        edge = [b.operand(type) for type in types], here(b)
    b.line(f"br label %{join}")
    return edge


def merge(b: Builder, join: str, types: list[Type], edges: list[Edge]) -> None:
    b.line(f"{join}:")
    phis = [
        b.emit(type, f"phi {type} " + ", ".join(f"[ {values[index].name}, {block} ]" for values, block in edges))
        for index, type in enumerate(types)
    ]
    for phi in phis:
        b.offer(phi)


def branch(b: Builder) -> None:
    types, condition = some_types(b), b.condition()
    yes, no, join = b.name("yes"), b.name("no"), b.name("join")
    if b.chance(0.5):
        b.line(f"br {condition}, label %{yes}, label %{no}")
        edges = [arm(b, yes, types, join), arm(b, no, types, join)]
    else:
        edges = [([b.operand(type) for type in types], here(b))]
        b.line(f"br {condition}, label %{yes}, label %{join}")
        edges.append(arm(b, yes, types, join))
    merge(b, join, types, edges)


def switch(b: Builder) -> None:
    types, value = some_types(b), b.scalar()
    bits = value.type.bits
    # Only a few bits of the value vary, so that the cases are reached.
    positions = {b.one_of(0, 1, bits - 1, b.rng.randrange(bits)) % bits for _ in range(3)}
    mask = sum(1 << position for position in positions)
    fixed = b.one_of(0, choices.number(b.rng, bits)) & ~mask
    value = b.binary("or", b.binary("and", value, mask), fixed)
    numbers = {b.rng.getrandbits(bits) & mask | fixed for _ in range(b.rng.randint(0, 6))}
    numbers.add(fixed ^ 1 << b.rng.randrange(bits))
    join, arms = b.name("join"), [b.name("case") for _ in range(b.rng.randint(1, 3))]
    targets = [b.one_of(join, *arms) for _ in numbers]
    direct = [b.operand(type) for type in types], here(b)
    cases = " ".join(f"{b.splat(value.type, n)}, label %{to}" for n, to in zip(sorted(numbers), targets, strict=True))
    b.line(f"switch {value}, label %{arms[0]} [ {cases} ]")
    merge(b, join, types, [direct] * targets.count(join) + [arm(b, label, types, join) for label in arms])


def loop(b: Builder) -> None:
    """At most eight turns. The counter may be of any width, and may wrap."""
    types, uniform = some_types(b), b.chance(0.5 if b.settings.collectives else 0.25)
    counter = Int(max(4, choices.integer(b.rng, 200).bits))
    turns = b.splat(counter, b.rng.randint(1, 4)) if uniform else b.binary("add", b.resize(b.index(8), counter.bits), 1)
    first = b.constant(counter)
    last = b.binary("add", turns, first)
    divisor = b.scalar() if b.chance(0.3) else None
    if divisor:
        divisor = integers.safe_divisor(b, divisor)
        b.pin(divisor.name)
    starts, before = [first, *(b.operand(type) for type in types)], here(b)
    head, latch, done = b.name("loop"), b.name("latch"), b.name("done")
    b.line(f"br label %{head}")
    b.line(f"{head}:")
    top = len(b.current.parts)
    phis = [Value(start.type, b.name()) for start in starts]
    with b.scope(uniform):
        for phi in phis:
            b.offer(phi)
        if divisor:
            b.divisors.append(divisor)
            with b.step():
                b.offer(integers.invariant_division(b))
        b.statements(1, 3)
        edges: list[Edge] = []
        if not uniform and b.chance(0.3):
            condition = b.condition()
            edges.append(([b.operand(type) for type in types], here(b)))
            b.line(f"br {condition}, label %{done}, label %{latch}")
            b.line(f"{latch}:")
        nexts = [b.binary("add", phis[0], 1), *(carried(b, phi) for phi in phis[1:])]
        again = b.compare("ne", nexts[0], last)
        edges.append((nexts[1:], here(b)))
        b.line(f"br {again}, label %{head}, label %{done}")
    b.current.parts[top:top] = [
        f"{phi.name} = phi {phi.type} [ {start.name}, {before} ], [ {next.name}, {edges[-1][1]} ]"
        for phi, start, next in zip(phis, starts, nexts, strict=True)
    ]
    merge(b, done, types, edges)


def carried(b: Builder, phi: Value) -> Value:
    """A sum lets every turn show in the result, and lets LLVM find closed forms."""
    value = b.variable(phi.type)
    return b.binary(b.one_of("add", "add", "xor"), phi, value) if isinstance(phi.type, Int) and b.chance(0.7) else value


def two_entry_loop(b: Builder) -> Value:
    """An irreducible loop of two blocks, which adds in one and multiplies in the other."""
    start, turns, condition = b.scalar(), b.resize(b.index(4), 32), b.condition()
    operands, before = [b.operand(start.type) for _ in range(2)], here(b)
    blocks, done = [b.name("side"), b.name("side")], b.name("done")
    results, counts = ([Value(type, b.name()) for _ in blocks] for type in (start.type, I32))
    b.line(f"br {condition}, label %{blocks[0]}, label %{blocks[1]}")
    for side, operation in enumerate(("add", "mul")):
        b.line(f"{blocks[side]}:")
        other = 1 - side
        value, count = (
            b.emit(first.type, f"phi {first.type} [ {first.name}, {before} ], [ {next.name}, %{blocks[other]} ]")
            for first, next in ((start, results[other]), (turns, counts[other]))
        )
        b.emit(start.type, f"{operation} {value}, {operands[side].name}", results[side].name)
        b.emit(I32, f"sub {count}, 1", counts[side].name)
        b.line(f"br {b.compare('eq', count, 0)}, label %{done}, label %{blocks[other]}")
    b.line(f"{done}:")
    entries = ", ".join(f"[ {result.name}, %{block} ]" for result, block in zip(results, blocks, strict=True))
    return b.emit(start.type, f"phi {start.type} {entries}")


STEPS: Steps = ((2, branch), (1.2, switch), (2.5, loop), (0.3, two_entry_loop))
