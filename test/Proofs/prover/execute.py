"""Runs a loop-free function on symbolic arguments, along every path and into every call."""

import struct
from dataclasses import dataclass, field
from typing import Any

import intrinsics
import semantics
import z3
from bits import Bits, Effects, bit, join, resize, split
from floats import compare_floats
from ir import FLOAT_BITS, Function, Instruction, Module, Operand, Type, Unsupported

# Bits, a Pointer, a list of members, or None for a member that is poison.
Value = Any
Registers = dict[str, Value]


@dataclass(frozen=True)
class Pointer:
    base: str
    offset: int = 0

    def span(self, bits: int) -> list["Pointer"]:
        return [Pointer(self.base, self.offset + at) for at in range((bits + 7) // 8)]


def flatten(value: Value) -> list[Bits]:
    if value is None:
        raise Unsupported("a use of undef or poison")
    return [leaf for member in value for leaf in flatten(member)] if isinstance(value, list) else [value]


def shaped(whole: Bits, type_: Type) -> Value:
    """The members of a vector or an array lie in order from the least significant bit."""
    return split(whole, type_.members[0].bits) if type_.members else whole


def choose(condition: z3.BoolRef, x: Value, y: Value) -> Value:
    if isinstance(x, list):
        return [choose(condition, *pair) for pair in zip(x, y, strict=True)]
    return z3.If(condition, *flatten([x, y]))


def float_literal(text: str, bits: int) -> int:
    if text.startswith(("0xH", "f0x")):
        return int(text[3:], 16)
    text = text.replace("qnan", "nan")
    number = struct.unpack(">d", bytes.fromhex(text[2:].zfill(16)))[0] if text.startswith("0x") else float(text)
    return int.from_bytes(struct.pack({16: ">e", 32: ">f", 64: ">d"}[bits], number), "big")


def read(operand: Operand, registers: Registers) -> Value:
    text, type_ = operand.text, operand.type
    if text.startswith("%"):
        return registers[text]
    if type_.members:
        return [read(member, registers) for member in operand.members or [Operand(of, text) for of in type_.members]]
    if text in ("poison", "undef"):
        return None
    if text in ("true", "false", "zeroinitializer"):
        return z3.BitVecVal(int(text == "true"), type_.bits)
    return z3.BitVecVal(float_literal(text, type_.bits) if type_.name in FLOAT_BITS else int(text), type_.bits)


def replaced(whole: Value, path: list[int], member: Value) -> Value:
    if not path:
        return member
    return [replaced(old, path[1:], member) if at == path[0] else old for at, old in enumerate(whole)]


@dataclass
class Execution:
    module: Module
    effects: Effects = field(default_factory=Effects)
    # Where a freeze has turned poison into a value that may be any.
    frozen: list[z3.BoolRef] = field(default_factory=list)
    loaded: set[Pointer] = field(default_factory=set)
    stored: dict[Pointer, Bits] = field(default_factory=dict)

    def run(self, name: str, args: list[Value], path: tuple[z3.BoolRef, ...] = ()) -> Value:
        """The result of the function. The path holds the conditions under which it is called."""
        function = self.module[name]
        registers = {parameter.text: arg for parameter, arg in zip(function.parameters, args, strict=True)}
        return self.run_block(function, [next(iter(function.blocks))], registers, path)

    def run_block(
        self, function: Function, trail: list[str], registers: Registers, path: tuple[z3.BoolRef, ...]
    ) -> Value:
        if trail[-1] in trail[:-1]:
            raise Unsupported("a loop")
        *body, last = function.blocks[trail[-1]]
        for instruction in body:
            if instruction.opcode == "phi":
                value = read(instruction.operands[instruction.labels.index(trail[-2])], registers)
            else:
                value = self.step(instruction, registers, path)
            registers[instruction.result] = value
        args = [read(operand, registers) for operand in last.operands]
        if last.opcode == "ret":
            return args[0] if args else []
        if last.opcode == "switch":
            taken = [args[0] == case for case in args[1:]]
            edges = [*zip(taken, last.labels[1:], strict=True), (z3.Not(z3.Or(taken)), last.labels[0])]
        elif last.opcode == "br" and args:
            edges = [(args[0] == 1, last.labels[0]), (args[0] == 0, last.labels[1])]
        elif last.opcode == "br":
            return self.run_block(function, [*trail, last.labels[0]], registers, path)
        else:
            raise Unsupported(last.opcode)
        self.forbid_poison()
        result = None
        for condition, label in reversed(edges):
            here = self.run_block(function, [*trail, label], dict(registers), (*path, condition))
            result = here if result is None else choose(condition, here, result)
        return result

    def forbid_poison(self) -> None:
        """To branch on poison, or divide by it, is undefined. Any poison so far counts as if it reached here."""
        self.effects.undefined += self.effects.poison
        self.effects.poison = []

    def step(self, instruction: Instruction, registers: Registers, path: tuple[z3.BoolRef, ...]) -> Value:
        opcode = instruction.opcode
        if instruction.words and opcode in ("call", "load", "store", "select"):
            raise Unsupported(f"{opcode} {instruction.words[0]}")
        if opcode in ("extractvalue", "insertvalue"):
            return self.member(instruction, registers)
        args = [read(operand, registers) for operand in instruction.operands]
        if instruction.callee in self.module:
            return self.run(instruction.callee, args, path)
        if opcode in ("load", "store", "getelementptr"):
            if path:
                raise Unsupported("memory under a condition")
            return self.access(instruction, args)
        if opcode == "freeze":
            self.frozen += self.effects.poison
            self.effects.poison = []
            return args[0]
        if opcode in semantics.DIVISIONS:
            self.forbid_poison()
        new = Effects(cases=self.effects.cases, landmarks=self.effects.landmarks)
        value = compute(instruction, args, new)
        for found, known in ((new.poison, self.effects.poison), (new.undefined, self.effects.undefined)):
            known += [z3.And(*path, fault) for fault in found]
        return value

    def member(self, instruction: Instruction, registers: Registers) -> Value:
        count = 2 if instruction.opcode == "insertvalue" else 1
        value, *inserted = (read(operand, registers) for operand in instruction.operands[:count])
        indices = [int(operand.text) for operand in instruction.operands[count:]]
        if inserted:
            return replaced(value, indices, inserted[0])
        for index in indices:
            value = value[index]
        return value

    def access(self, instruction: Instruction, args: list[Value]) -> Value:
        if instruction.opcode == "getelementptr":
            if instruction.type.name != "i8" or not z3.is_bv_value(args[1]):
                raise Unsupported("an address that is no constant byte offset")
            return Pointer(args[0].base, args[0].offset + args[1].as_signed_long())
        if instruction.opcode == "store":
            whole = join(flatten(args[0]))
            span = args[1].span(whole.size())
            self.stored.update(zip(span, split(resize(whole, 8 * len(span)), 8), strict=True))
            return None
        span = args[0].span(instruction.type.bits)
        self.loaded.update(span)
        whole = join(self.stored.get(at, z3.BitVec(f"{at.base}[{at.offset}]", 8)) for at in span)
        return shaped(resize(whole, instruction.type.bits), instruction.type)


def compute(instruction: Instruction, args: list[Value], effects: Effects) -> Value:
    opcode, words = instruction.opcode, instruction.words
    if opcode == "insertelement":
        return replaced(args[0], [lane_index(args[0], args[2])], args[1])
    if opcode == "extractelement":
        return args[0][lane_index(*args)]
    flatten(args)
    if opcode == "bitcast":
        return shaped(join(flatten(args[0])), instruction.type)
    if opcode == "call":
        return intrinsics.call(instruction.callee, args, instruction.type, effects)
    if isinstance(args[0], list):
        raise Unsupported(f"{opcode} of vectors")
    if opcode == "select":
        return choose(args[0] == 1, args[1], args[2])
    if opcode in ("icmp", "fcmp"):
        if len(words) > 1:
            raise Unsupported(f"{opcode} {words[0]}")
        return bit((semantics.compare if opcode == "icmp" else compare_floats)(words[0], *args))
    if opcode in semantics.BINARY:
        return semantics.binary(opcode, words, args[0], args[1], effects)
    return semantics.cast(opcode, words, args[0], instruction.type.bits, effects)


def lane_index(vector: list[Value], index: Bits) -> int:
    if not z3.is_bv_value(index) or index.as_long() >= len(vector):
        raise Unsupported("a lane that is no constant in range")
    return int(index.as_long())
