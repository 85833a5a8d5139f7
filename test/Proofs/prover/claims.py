"""Writes small functions in LLVM's text form: each is one claim, that the pass keeps what it computes."""

from dataclasses import dataclass, field
from enum import Enum, auto

from ir import FLOAT_BITS


class Method(Enum):
    """What to try first. Only the search on bits can refute a claim, so it is always the last resort."""

    BITS = auto()
    INTEGERS = auto()
    CUTS = auto()


@dataclass(frozen=True)
class Register:
    type: str
    text: str

    def __str__(self) -> str:
        return f"{self.type} {self.text}"


def literal(bits: int, value: int) -> Register:
    return Register(f"i{bits}", str(value % (1 << bits)))


def mangled(type_: str) -> str:
    if type_.startswith("<"):
        count, _, lane = type_.strip("<>").split()
        return f"v{count}{lane}"
    return f"f{FLOAT_BITS[type_]}" if type_ in FLOAT_BITS else type_


@dataclass
class Claim:
    family: str
    title: str
    method: Method = Method.BITS
    parameters: list[Register] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    declarations: set[str] = field(default_factory=set)
    result: str = "void"

    def parameter(self, type_: str) -> Register:
        self.parameters.append(Register(type_, "%" + "xyzw"[len(self.parameters)]))
        return self.parameters[-1]

    def operand(self, bits: int, form: str | int = "") -> Register:
        """A constant, any value, or one extended from fewer bits: "u32" or "s32"."""
        if isinstance(form, int):
            return literal(bits, form)
        if not form or int(form[1:]) >= bits:
            return self.parameter(f"i{bits}")
        return self.cast("sext" if form[0] == "s" else "zext", self.parameter(f"i{form[1:]}"), f"i{bits}")

    def emit(self, type_: str, text: str) -> Register:
        made = Register(type_, f"%t{len(self.lines)}")
        self.lines.append(f"{made.text} = {text}")
        return made

    def cast(self, opcode: str, x: Register, type_: str) -> Register:
        return self.emit(type_, f"{opcode} {x} to {type_}")

    def binary(self, opcode: str, x: Register, y: Register) -> Register:
        return self.emit("i1" if opcode.startswith("icmp") else x.type, f"{opcode} {x}, {y.text}")

    def call(self, type_: str, name: str, overloads: list[str], *args: Register) -> Register:
        callee = ".".join(["@llvm", name, *map(mangled, overloads)])
        self.declarations.add(f"declare {type_} {callee}({', '.join(arg.type for arg in args)})")
        return self.emit(type_, f"call {type_} {callee}({', '.join(map(str, args))})")

    def returns(self, value: Register | None) -> "Claim":
        self.result = value.type if value else "void"
        self.lines.append(f"ret {value or 'void'}")
        return self

    def definition(self, name: str) -> str:
        head = f"define spir_func {self.result} @{name}({', '.join(map(str, self.parameters))}) {{"
        return "\n  ".join([head, *self.lines]) + "\n}"


def write_module(claims: dict[str, Claim]) -> str:
    declarations = sorted({line for claim in claims.values() for line in claim.declarations})
    definitions = [claim.definition(name) for name, claim in claims.items()]
    return "\n".join(['target triple = "spirv64-unknown-unknown"', *declarations, *definitions, ""])
