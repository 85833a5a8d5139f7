"""Writes the steps of one program, and keeps track of the values that are in scope. None is poison."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from random import Random

import choices
from choices import Draw, T
from irtypes import (
    I1,
    I32,
    I64,
    VOID,
    IndexPath,
    Int,
    Type,
    Vector,
    is_aggregate,
    is_float,
    is_integer,
    lane,
    leaves,
    like,
    round_up,
    suffix,
)
from settings import Settings
from steps import Step
from values import IN, OUT, Object, Value

OUTPUT_ALIGNMENT = 16

# The kinds of step, each with its weight. Later steps may use the value that one returns.
Steps = choices.Table[Callable[["Builder"], Value | None]]


def indices(path: IndexPath) -> str:
    return ", ".join(map(str, path))


class Builder:
    def __init__(self, rng: Random, settings: Settings, name: str, statement: Callable[["Builder"], None]):
        self.rng, self.settings, self.prefix = rng, settings, name
        self.statement: Callable[[], None] = lambda: statement(self)
        self.root = self.current = Step()
        self.values: list[Value] = []
        self.objects: list[Object] = []
        self.divisors: list[Value] = []
        # Whether all work-items that have not trapped get here together.
        self.uniform = True
        self.depth = self.names = self.size = self.output_bytes = 0
        # The steps that store a value in the output.
        self.observers: dict[Step, Value] = {}
        self.used: set[Value] = set()

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def one_of(self, *items: T) -> T:
        return self.rng.choice(items)

    def name(self, stem: str = "%v") -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def symbol(self, stem: str) -> str:
        return self.name(f"@{self.prefix}.{stem}")

    def line(self, text: str) -> None:
        self.current.parts.append(text)
        self.size += not text.startswith("declare")

    def emit(self, type: Type, text: str, name: str | None = None) -> Value:
        value = Value(type, name or self.name())
        self.line(f"{value.name} = {text}")
        return value

    @contextmanager
    def step(self, aside: bool = False) -> Iterator[Step]:
        """A step that is set aside is usually not in the program, so it does not count toward its size."""
        outer, self.current, size = self.current, Step(), self.size
        yield self.current
        if aside:
            self.size = size
        else:
            outer.parts.append(self.current)
        self.current = outer

    @contextmanager
    def scope(self, uniform: bool = False, function: bool = False) -> Iterator[None]:
        saved = self.values, self.objects, self.divisors, self.uniform
        self.values, self.objects, self.divisors = ([], [], []) if function else (saved[0][:], saved[1][:], saved[2][:])
        self.uniform &= uniform
        self.depth += 1
        yield
        self.depth -= 1
        self.values, self.objects, self.divisors, self.uniform = saved

    def statements(self, least: int, most: int) -> None:
        for _ in range(self.rng.randint(least, most)):
            self.statement()

    def pin(self, name: str) -> None:
        """Other steps rely on more than the type of this value."""
        self.current.stand_ins[name] = None

    def offer(self, value: Value) -> Value:
        """Lets later steps use a value."""
        with self.step(aside=True) as stand_in:
            self.read(value.type, value.name)
        self.current.stand_ins[value.name] = stand_in
        with self.step(aside=True) as observer:
            self.write(value)
        self.current.parts.append(observer)
        self.observers[observer] = value
        self.values.append(value)
        return value

    def constant(self, type: Type, draw: Draw = choices.number) -> Value:
        return Value(type, choices.constant(self.rng, type, draw))

    def splat(self, type: Type, number: int) -> Value:
        return self.constant(type, lambda *_: number)

    def binary(self, operation: str, left: Value, right: Value | int) -> Value:
        right = self.splat(left.type, right) if isinstance(right, int) else right
        return self.emit(left.type, f"{operation} {left}, {right.name}")

    def compare(self, predicate: str, left: Value, right: Value | int) -> Value:
        right = self.splat(left.type, right) if isinstance(right, int) else right
        kind = "fcmp" if is_float(left.type) else "icmp"
        return self.emit(like(left.type, I1), f"{kind} {predicate} {left}, {right.name}")

    def select(self, condition: Value, yes: Value, no: Value) -> Value:
        return self.emit(yes.type, f"select {condition}, {yes}, {no}")

    def cast(self, operation: str, value: Value, type: Type, name: str | None = None) -> Value:
        return self.emit(type, f"{operation} {value} to {type}", name)

    def resize(self, value: Value, bits: int, extension: str = "zext") -> Value:
        type = like(value.type, Int(bits))
        if type == value.type:
            return value
        return self.cast("trunc" if type.bits < value.type.bits else extension, value, type)

    def call(self, type: Type, function: str, *arguments: Value, convention: str = "", attributes: str = "") -> Value:
        self.line(f"declare {convention}{type} @{function}({', '.join(str(a.type) for a in arguments)}){attributes}")
        text = f"call {convention}{type} @{function}({', '.join(map(str, arguments))})"
        if type != VOID:
            return self.emit(type, text)
        self.line(text)
        return Value(VOID, "")

    def intrinsic(
        self, name: str, *arguments: Value, type: Type | None = None, overloads: Sequence[Type] = ()
    ) -> Value:
        spelled = ".".join(map(suffix, overloads or [arguments[0].type]))
        return self.call(type or arguments[0].type, f"llvm.{name}.{spelled}", *arguments)

    def offset(self, pointer: Value, amount: Value | int) -> Value:
        amount = Value(I64, str(amount)) if isinstance(amount, int) else amount
        return self.emit(pointer.type, f"getelementptr {self.one_of('', 'inbounds ')}i8, {pointer}, {amount}")

    def without_nan(self, value: Value) -> Value:
        """The payload and sign of a NaN are unspecified, so none may reach memory or an integer."""
        if not is_float(value.type):
            return value
        return self.select(self.compare("uno", value, value), self.constant(value.type), value)

    def read(self, type: Type, name: str | None = None) -> Value:
        """A value from the input."""
        if is_aggregate(type):
            path, leaf = self.rng.choice(leaves(type))
            part = self.without_nan(self.read(leaf))
            return self.emit(type, f"insertvalue {self.constant(type)}, {part}, {indices(path)}", name)
        if is_float(type):
            return self.cast("bitcast", self.read(like(type, Int(lane(type).bits))), type, name)
        if lane(type).bits % 8:
            # Loading a part of a byte is defined only after a store of the same type.
            return self.cast("trunc", self.read(like(type, Int(round_up(lane(type).bits, 8)))), type, name)
        alignment = self.one_of(1, 2, 4, 8, 8, 16, 16, 16)
        start = self.rng.randrange(0, choices.INPUT_BYTES - type.bits // 8 + 1, alignment)
        pointer = self.offset(IN, start)
        return self.emit(type, f"load {type}, {pointer}, align {alignment}", name)

    def reserve_output(self, size: int, alignment: int) -> Value:
        start = round_up(self.output_bytes, alignment)
        self.output_bytes = start + size
        return self.offset(OUT, start)

    def write(self, value: Value) -> None:
        """Stores a value in the output, in whole bytes: a store leaves padding unspecified."""
        if is_aggregate(value.type):
            every = leaves(value.type)
            for path, leaf in self.rng.sample(every, min(len(every), 3)):
                self.write(self.emit(leaf, f"extractvalue {value}, {indices(path)}"))
            return
        if is_integer(value.type):
            value = self.resize(value, round_up(lane(value.type).bits, 8), self.one_of("zext", "sext"))
        value, alignment = self.without_nan(value), self.one_of(1, 4, 8, OUTPUT_ALIGNMENT)
        self.line(f"store {value}, {self.reserve_output(value.type.bits // 8, alignment)}, align {alignment}")

    def recent(self, accept: Callable[[Type], bool]) -> Value | None:
        """A value in scope whose type is accepted, most often a new one, or None."""
        found = [value for value in self.values if accept(value.type)]
        if not found:
            return None
        value = found[-1 - int(len(found) * self.rng.random() ** 3)]
        self.used.add(value)
        return value

    def variable(self, type: Type, unlike: Value | None = None) -> Value:
        """A value that is no constant: one in scope, one of another width, or a new input."""
        if self.chance(0.8) and (value := self.recent(lambda found: found == type)) and value != unlike:
            return value
        with self.step():
            source = None
            if is_integer(type) and self.chance(0.6):
                source = self.recent(lambda found: is_integer(found) and found != type == like(found, lane(type)))
            value = self.resize(source, lane(type).bits, self.one_of("zext", "sext")) if source else self.read(type)
            self.used.add(value)
            return self.offer(value)

    def operand(self, type: Type, unlike: Value | None = None) -> Value:
        return self.constant(type) if self.chance(0.25) else self.variable(type, unlike)

    def partner(self, value: Value) -> Value:
        """A second operand. It is seldom the first again, as that mostly folds."""
        return self.operand(value.type, value if self.chance(0.9) else None)

    def some(self, accept: Callable[[Type], bool], make_type: Callable[[Random], Type], fresh: float = 0.25) -> Value:
        """A value in scope whose type is accepted, or now and then one of a new type."""
        return (None if self.chance(fresh) else self.recent(accept)) or self.variable(make_type(self.rng))

    def scalar(self) -> Value:
        return self.some(lambda type: isinstance(type, Int) and type != I1, choices.integer)

    def vector(self) -> Value:
        return self.some(lambda type: isinstance(type, Vector) and is_integer(type), choices.vector)

    def integer(self) -> Value:
        return self.vector() if self.chance(0.12) else self.scalar()

    def anything(self) -> Value:
        return self.some(lambda _: True, choices.any_type)

    def condition(self) -> Value:
        if self.chance(0.3) and (value := self.recent(lambda type: type == I1)):
            return value
        left = self.scalar()
        return self.compare(self.one_of("slt", "ult", "sgt", "uge"), left, self.partner(left))

    def index(self, count: int) -> Value:
        """A run-time integer of any width in [0, count), whether it is read as signed or not."""
        value = self.resize(self.scalar(), 32)
        value = self.binary("urem", value, count) if count & (count - 1) else self.binary("and", value, count - 1)
        return self.resize(value, max(count.bit_length() + 1, self.one_of(I32, choices.integer(self.rng, 130)).bits))
