"""Writes the steps of one program, and keeps track of the values that are in scope.

Every function has `%in`, the work-item's input; `%out`, its slice of the output; and `%id`, its global index.
No value in scope is poison.
"""

from contextlib import contextmanager
from dataclasses import dataclass

import choices
from irtypes import I1, I32, Int, Vector, is_aggregate, is_float, is_integer, lane, leaves, like, round_up, suffix
from steps import Step

CONTEXT = "ptr addrspace(1) %in, ptr addrspace(1) %out, i32 %id"
OUTPUT_ALIGNMENT = 16


@dataclass(frozen=True)
class Value:
    type: object
    name: str

    def __str__(self):
        return f"{self.type} {self.name}"


def indices(path):
    return ", ".join(map(str, path))


class Builder:
    def __init__(self, rng, settings, name, statement):
        self.rng, self.settings, self.prefix = rng, settings, name
        self.statement = lambda: statement(self)
        self.root = self.current = Step()
        self.values, self.objects, self.divisors = [], [], []
        # Whether all work-items that have not trapped get here together.
        self.uniform = True
        self.depth = self.names = self.size = self.output_bytes = 0
        self.observers, self.used = {}, set()

    def chance(self, probability):
        return self.rng.random() < probability

    def one_of(self, *items):
        return self.rng.choice(items)

    def name(self, stem="%v"):
        self.names += 1
        return f"{stem}{self.names}"

    def symbol(self, stem):
        return self.name(f"@{self.prefix}.{stem}")

    def line(self, text):
        self.current.parts.append(text)
        self.size += not text.startswith("declare")

    def emit(self, type, text, name=None):
        value = Value(type, name or self.name())
        self.line(f"{value.name} = {text}")
        return value

    @contextmanager
    def step(self, aside=False):
        """A step that is set aside is usually not in the program, so it does not count toward its size."""
        outer, self.current, size = self.current, Step(), self.size
        yield self.current
        if aside:
            self.size = size
        else:
            outer.parts.append(self.current)
        self.current = outer

    @contextmanager
    def scope(self, uniform=False, function=False):
        saved = self.values, self.objects, self.divisors, self.uniform
        self.values, self.objects, self.divisors = ([] if function else list(known) for known in saved[:3])
        self.uniform &= uniform
        self.depth += 1
        yield
        self.depth -= 1
        self.values, self.objects, self.divisors, self.uniform = saved

    def statements(self, least, most):
        for _ in range(self.rng.randint(least, most)):
            self.statement()

    def pin(self, name):
        """Other steps rely on more than the type of this value."""
        self.current.stand_ins[name] = None

    def offer(self, value):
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

    def constant(self, type, draw=choices.number):
        return Value(type, choices.constant(self.rng, type, draw))

    def splat(self, type, number):
        return self.constant(type, lambda *_: number)

    def binary(self, operation, left, right):
        right = self.splat(left.type, right) if isinstance(right, int) else right
        return self.emit(left.type, f"{operation} {left}, {right.name}")

    def compare(self, predicate, left, right):
        right = self.splat(left.type, right) if isinstance(right, int) else right
        kind = "fcmp" if is_float(left.type) else "icmp"
        return self.emit(like(left.type, I1), f"{kind} {predicate} {left}, {right.name}")

    def select(self, condition, yes, no):
        return self.emit(yes.type, f"select {condition}, {yes}, {no}")

    def cast(self, operation, value, type, name=None):
        return self.emit(type, f"{operation} {value} to {type}", name)

    def resize(self, value, bits, extension="zext"):
        type = like(value.type, Int(bits))
        if type == value.type:
            return value
        return self.cast("trunc" if type.bits < value.type.bits else extension, value, type)

    def call(self, type, function, *arguments, convention="", attributes=""):
        self.line(f"declare {convention}{type} @{function}({', '.join(str(a.type) for a in arguments)}){attributes}")
        text = f"call {convention}{type} @{function}({', '.join(map(str, arguments))})"
        return self.line(text) if type == "void" else self.emit(type, text)

    def intrinsic(self, name, *arguments, type=None, overloads=None):
        spelled = ".".join(map(suffix, overloads or [arguments[0].type]))
        return self.call(type or arguments[0].type, f"llvm.{name}.{spelled}", *arguments)

    def offset(self, pointer, amount):
        amount = f"i64 {amount}" if isinstance(amount, int) else amount
        return self.emit(pointer.type, f"getelementptr {self.one_of('', 'inbounds ')}i8, {pointer}, {amount}")

    def without_nan(self, value):
        """The payload and sign of a NaN are unspecified, so none may reach memory or an integer."""
        if not is_float(value.type):
            return value
        return self.select(self.compare("uno", value, value), self.constant(value.type), value)

    def read(self, type, name=None):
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
        pointer = self.offset(Value("ptr addrspace(1)", "%in"), start)
        return self.emit(type, f"load {type}, {pointer}, align {alignment}", name)

    def reserve_output(self, size, alignment):
        start = round_up(self.output_bytes, alignment)
        self.output_bytes = start + size
        return self.offset(Value("ptr addrspace(1)", "%out"), start)

    def write(self, value):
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

    def recent(self, accept):
        """A value in scope whose type is accepted, most often a new one, or None."""
        found = [value for value in self.values if accept(value.type)]
        if not found:
            return None
        value = found[-1 - int(len(found) * self.rng.random() ** 3)]
        self.used.add(value)
        return value

    def variable(self, type, unlike=None):
        """A value that is no constant: one in scope, one of another width, or a new input."""
        if self.chance(0.8) and (value := self.recent(lambda found: found == type)) not in (None, unlike):
            return value
        with self.step():
            source = None
            if is_integer(type) and self.chance(0.6):
                source = self.recent(lambda found: is_integer(found) and found != type == like(found, lane(type)))
            value = self.resize(source, lane(type).bits, self.one_of("zext", "sext")) if source else self.read(type)
            self.used.add(value)
            return self.offer(value)

    def operand(self, type, unlike=None):
        return self.constant(type) if self.chance(0.25) else self.variable(type, unlike)

    def partner(self, value):
        """A second operand. It is seldom the first again, as that mostly folds."""
        return self.operand(value.type, value if self.chance(0.9) else None)

    def some(self, accept, make_type, fresh=0.25):
        """A value in scope whose type is accepted, or now and then one of a new type."""
        return (not self.chance(fresh) and self.recent(accept)) or self.variable(make_type(self.rng))

    def scalar(self):
        return self.some(lambda type: isinstance(type, Int) and type != I1, choices.integer)

    def vector(self):
        return self.some(lambda type: isinstance(type, Vector) and is_integer(type), choices.vector)

    def integer(self):
        return self.vector() if self.chance(0.12) else self.scalar()

    def anything(self):
        return self.some(lambda _: True, choices.any_type)

    def condition(self):
        if self.chance(0.3) and (value := self.recent(lambda type: type == I1)):
            return value
        left = self.scalar()
        return self.compare(self.one_of("slt", "ult", "sgt", "uge"), left, self.partner(left))

    def index(self, count):
        """A run-time integer of any width in [0, count), whether it is read as signed or not."""
        value = self.resize(self.scalar(), 32)
        value = self.binary("urem", value, count) if count & (count - 1) else self.binary("and", value, count - 1)
        return self.resize(value, max(count.bit_length() + 1, self.one_of(I32, choices.integer(self.rng, 130)).bits))
