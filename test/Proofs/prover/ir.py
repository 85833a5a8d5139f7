"""Reads the part of LLVM's text form that loop-free integer code uses."""

import re
from collections import deque
from dataclasses import dataclass, field

NUMBER_OR_NAME = re.compile(r"%|-?\d|f0x|[-+](inf|qnan)$")
TOKEN = re.compile(r'[%@]"[^"]*"|[%@!#]?[-+\w.$]+|\S')
FLOAT_BITS = {"half": 16, "float": 32, "double": 64}
NAMED_CONSTANTS = {"true", "false", "poison", "undef", "zeroinitializer"}
CLOSERS = {"<": ">", "[": "]", "{": "}"}


class Unsupported(Exception):
    """Code whose meaning the prover does not know. Nothing is proved about it."""


@dataclass(frozen=True)
class Type:
    name: str
    bits: int = 0
    members: tuple["Type", ...] = ()


@dataclass(frozen=True)
class Operand:
    type: Type
    # A register or a literal; empty for a constant that lists its members.
    text: str
    members: tuple["Operand", ...] = ()


@dataclass
class Instruction:
    result: str
    opcode: str
    # Flags, attributes and the predicate.
    words: list[str] = field(default_factory=list)
    # Stands alone: the result of a cast, load or call, or the element of a getelementptr.
    type: Type = Type("void")
    operands: list[Operand] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    callee: str = ""


@dataclass
class Function:
    parameters: list[Operand]
    # The entry block comes first.
    blocks: dict[str, list[Instruction]]


Module = dict[str, Function]


def starts_type(token: str) -> bool:
    return token in (*CLOSERS, *FLOAT_BITS, "ptr", "void") or bool(re.fullmatch(r"i\d+", token))


def starts_value(token: str) -> bool:
    return token in CLOSERS or token in NAMED_CONSTANTS or token == "splat" or bool(NUMBER_OR_NAME.match(token))


def read_type(tokens: deque[str]) -> Type:
    token = tokens.popleft()
    if token not in CLOSERS:
        return Type(token, FLOAT_BITS.get(token) or (int(token[1:]) if token[0] == "i" else 0))
    if token == "{":
        members = [read_type(tokens)]
        while tokens.popleft() == ",":
            members.append(read_type(tokens))
    else:
        count = int(tokens.popleft())
        tokens.popleft()
        members = [read_type(tokens)] * count
        tokens.popleft()
    return Type("vector" if token == "<" else "aggregate", sum(member.bits for member in members), tuple(members))


def read_value(tokens: deque[str], type_: Type) -> Operand:
    token = tokens.popleft()
    if token != "splat" and token not in CLOSERS:
        return Operand(type_, token)
    if token == "splat":
        tokens.popleft()
    members = [read_value(tokens, read_type(tokens))]
    while tokens.popleft() == ",":
        members.append(read_value(tokens, read_type(tokens)))
    return Operand(type_, "", tuple(members * len(type_.members) if token == "splat" else members))


def read_instruction(line: str) -> Instruction:
    result, _, rest = line.rpartition(" = ")
    # What these say is of no consequence for the values.
    rest = re.sub(r"\btail |\bspir_func |, align \d+| #\d+$", "", rest)
    if rest.startswith("phi "):
        rest = re.sub(r"\[ (.*?), (%[\w.]+) \]", r", \1, label \2", rest)
    elif rest.startswith("switch "):
        rest = re.sub(r"[][]", "", rest)
    tokens = deque(TOKEN.findall(rest))
    made = Instruction(result, tokens.popleft())
    last = made.type
    while tokens:
        if starts_type(tokens[0]):
            last = read_type(tokens)
            if tokens and starts_value(tokens[0]):
                made.operands.append(read_value(tokens, last))
            else:
                made.type = last
        elif starts_value(tokens[0]):
            made.operands.append(read_value(tokens, last))
        elif (token := tokens.popleft()) == "label":
            made.labels.append(tokens.popleft())
        elif token[0] == "@":
            made.callee = token[1:]
        elif token not in (",", "(", ")", "to"):
            made.words.append(token)
    return made


def read_function(parameters: str, body: str) -> Function:
    declared = read_instruction("define " + parameters)
    if declared.words:
        raise Unsupported(f"parameters ({parameters})")
    # An entry block without a name has the first number that no parameter has.
    label = "%" + str(sum(parameter.text[1:].isdigit() for parameter in declared.operands))
    blocks: dict[str, list[Instruction]] = {}
    for line in re.sub(r"\n(?=    |  \])", " ", body).splitlines():
        line = line.partition(";")[0].strip()
        if line.endswith(":"):
            label = "%" + line[:-1]
        elif line:
            blocks.setdefault(label, []).append(read_instruction(line))
    return Function(declared.operands, blocks)


def read_module(text: str) -> Module:
    definitions = re.findall(r"^define ([^@\n]*)@([\w.]+)\(([^\n]*)\)[^\n]*\{\n(.*?)^\}", text, re.M | re.S)
    for result, name, _, _ in definitions:
        if "range(" in result:
            raise Unsupported(f"the range of @{name}")
    return {name: read_function(parameters, body) for _, name, parameters, body in definitions}
