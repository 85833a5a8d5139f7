"""Steps that hold other steps: branches, switches, loops and calls."""

from collections.abc import Callable

import choices
import integers
import memory
from builder import Builder, Steps
from irtypes import LABEL, PRIVATE, Int, Type, is_aggregate
from values import CONTEXT, Object, Value

# The values that flow into phis, and the block that they come from.
Edge = tuple[list[Value], str]
# How a parameter is spelled, the code that passes it, and the code that receives it.
Parameter = tuple[str, Callable[[], str], Callable[[], object]]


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


def extension(b: Builder, type: Type) -> str:
    return b.one_of("", "zeroext ", "signext ", "noundef ") if isinstance(type, Int) else ""


def pass_value(b: Builder, type: Type) -> Parameter:
    name, alignment = b.name(), b.settings.layout.alignment(type)
    if not b.chance(0.5 if is_aggregate(type) else 0.1):
        spelled = f"{type} {extension(b, type)}"
        return spelled + name, lambda: spelled + b.operand(type).name, lambda: b.offer(Value(type, name))
    spelled = f"ptr byval({type}) align {alignment} "

    def send() -> str:
        copy = memory.allocate(b, type, alignment)
        b.line(f"store {b.without_nan(b.operand(type))}, {copy}, align {alignment}")
        # The callee may write its copy, and the caller must not see that.
        if is_aggregate(type):
            memory.remember(b, Object(copy, type, alignment))
        return spelled + copy.name

    def receive() -> None:
        b.offer(b.emit(type, f"load {type}, ptr {name}, align {alignment}"))
        if is_aggregate(type):
            memory.remember(b, Object(Value(PRIVATE, name), type, alignment))

    return spelled + name, send, receive


def pass_object(b: Builder) -> Parameter:
    """Each call passes any object that fits, so one parameter may see constants and variables."""
    first, name = b.one_of(*b.objects), b.name()
    size, space = b.settings.layout.size, first.pointer.type
    fitting = [
        object
        for object in b.objects
        if object == first
        or (first.plain and object.plain and object.pointer.type == space and size(object.type) >= size(first.type))
    ]
    writable = all(object.writable for object in fitting)
    inside = Object(Value(space, name), first.type, min(o.alignment for o in fitting), writable, first.plain)
    return f"{space} {name}", lambda: str(b.one_of(*fitting).pointer), lambda: memory.remember(b, inside)


def call(b: Builder) -> None:
    result, name = b.anything().type, b.symbol("f")
    parameters = [pass_value(b, type) for type in some_types(b)]
    if b.objects and b.chance(0.6):
        parameters.append(pass_object(b))
    alignment, by_pointer = b.settings.layout.alignment(result), b.chance(0.4 if is_aggregate(result) else 0.1)
    hidden = f"ptr sret({result}) align {alignment} "
    head = b.one_of("spir_func ", "fastcc ", "") + ("void" if by_pointer else f"{extension(b, result)}{result}")
    spelled = [hidden + "%result"] * by_pointer + [CONTEXT] + [text for text, _, _ in parameters]
    attributes = b.one_of("", " noinline", " noinline", " noinline optnone") + " convergent" * b.settings.collectives
    b.line(f"define {b.one_of('', 'internal ', 'private ')}{head} {name}({', '.join(spelled)}){attributes} {{")
    with b.scope(uniform=True, function=True):
        for _, _, receive in parameters:
            receive()
        b.statements(1, 3)
        value = b.variable(result)
        if by_pointer:
            b.line(f"store {b.without_nan(value)}, ptr %result, align {alignment}")
        b.line("ret void" if by_pointer else f"ret {value}")
    b.line("}")
    for _ in range(b.one_of(1, 1, 2)):
        arguments = ", ".join([CONTEXT, *(send() for _, send, _ in parameters)])
        if by_pointer:
            slot = memory.allocate(b, result, alignment)
            b.line(f"call {head} {name}({hidden}{slot.name}, {arguments})")
            b.offer(b.emit(result, f"load {result}, {slot}, align {alignment}"))
        else:
            b.offer(b.emit(result, f"call {head} {name}({arguments})"))


STEPS: Steps = ((2, branch), (1.2, switch), (2.5, loop), (2.5, call))
