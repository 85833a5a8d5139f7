"""Steps that define a function and call it."""

from collections.abc import Callable

import memory
import pointers
from builder import Builder, Steps
from control import some_types
from irtypes import PRIVATE, Int, Struct, Type, is_aggregate
from values import CONTEXT, Object, Value

# How a parameter is spelled, the code that passes it, and the code that receives it.
Parameter = tuple[str, Callable[[], str], Callable[[], object]]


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

    def leave() -> None:
        value = b.variable(result)
        if by_pointer:
            b.line(f"store {b.without_nan(value)}, ptr %result, align {alignment}")
        b.line("ret void" if by_pointer else f"ret {value}")

    with b.scope(uniform=True, function=True):
        for _, _, receive in parameters:
            receive()
        b.statements(1, 3)
        if b.chance(0.3):
            early, rest = b.name("early"), b.name("rest")
            b.line(f"br {b.condition()}, label %{early}, label %{rest}")
            b.line(f"{early}:")
            with b.scope():
                leave()
            b.line(f"{rest}:")
            b.uniform = False
            b.statements(0, 2)
        leave()
    b.line("}")
    for _ in range(b.one_of(1, 1, 2)):
        arguments = ", ".join([CONTEXT, *(send() for _, send, _ in parameters)])
        if by_pointer:
            slot = memory.allocate(b, result, alignment)
            b.line(f"call {head} {name}({hidden}{slot.name}, {arguments})")
            b.offer(b.emit(result, f"load {result}, {slot}, align {alignment}"))
        else:
            b.offer(b.emit(result, f"call {head} {name}({arguments})"))


def return_pointer(b: Builder) -> Value:
    """A function picks one of two pointers, and returns it alone or with a number, as a slice would be."""
    left, right, writable = pointers.two_windows(b)
    number, name, in_struct = b.scalar(), b.symbol("pick"), b.chance(0.5)
    result = Struct((left.type, number.type)) if in_struct else left.type
    first, second, chooser = (Value(value.type, b.name()) for value in (left, right, number))
    b.line(f"define internal {result} {name}({first}, {second}, {chooser}) {b.one_of('', 'noinline')} {{")
    picked = b.select(b.resize(chooser, 1), first, second)
    if in_struct:
        picked = b.emit(result, f"insertvalue {result} poison, {picked}, 0")
        picked = b.emit(result, f"insertvalue {picked}, {chooser}, 1")
    b.line(f"ret {picked}")
    b.line("}")
    picked = b.emit(result, f"call {result} {name}({left}, {right}, {number})")
    if in_struct:
        b.offer(b.emit(number.type, f"extractvalue {picked}, 1"))
        picked = b.emit(left.type, f"extractvalue {picked}, 0")
    return pointers.look_through(b, picked, writable)


STEPS: Steps = ((2.5, call), (0.3, return_pointer))
