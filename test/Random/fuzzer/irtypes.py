"""LLVM types, and where a data layout puts them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass


class Type:
    """`bits` is zero for all but numbers and vectors. A type with no `fields` is its own `element`."""

    def __init__(self, text: str, bits: int = 0, fields: Iterable["Type"] = (), element: "Type | None" = None):
        self.text, self.bits, self.fields = text, bits, tuple(fields)
        self.count = len(self.fields)
        self.element: Type = element or self

    def __str__(self) -> str:
        return self.text

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Type) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)


class Int(Type):
    def __init__(self, bits: int):
        super().__init__(f"i{bits}", bits)


class Float(Type):
    def __init__(self, bits: int):
        super().__init__({16: "half", 32: "float", 64: "double", 80: "x86_fp80", 128: "fp128"}[bits], bits)


class Pointer(Type):
    def __init__(self, space: int):
        super().__init__(f"ptr addrspace({space})" if space else "ptr")
        self.space = space


class Vector(Type):
    def __init__(self, count: int, element: Type):
        super().__init__(f"<{count} x {element}>", count * element.bits, [element] * count, element)


class Array(Type):
    def __init__(self, count: int, element: Type):
        super().__init__(f"[{count} x {element}]", 0, [element] * count, element)


class Struct(Type):
    def __init__(self, fields: tuple[Type, ...], packed: bool = False, named: bool = False):
        self.packed = packed
        body = self.braces(map(str, fields))
        # The name spells the body, from which `define_structs` gets it back.
        super().__init__(f"%body.{body.encode().hex()}" if named else body, 0, fields)

    def braces(self, items: Iterable[str]) -> str:
        text = "{ " + ", ".join(items) + " }"
        return f"<{text}>" if self.packed else text


I1, I8, I32, I64 = Int(1), Int(8), Int(32), Int(64)
PRIVATE, GLOBAL, CONSTANT, LOCAL, GENERIC = map(Pointer, range(5))
VOID, LABEL = Type("void"), Type("label")

IndexPath = tuple[int, ...]


def lane(type: Type) -> Type:
    return type.element if isinstance(type, Vector) else type


def like(type: Type, scalar: Type) -> Type:
    """`scalar`, with as many lanes as `type`."""
    return Vector(type.count, scalar) if isinstance(type, Vector) else scalar


def is_aggregate(type: Type) -> bool:
    return isinstance(type, Array | Struct)


def is_integer(type: Type) -> bool:
    return isinstance(lane(type), Int)


def is_float(type: Type) -> bool:
    return isinstance(lane(type), Float)


def leaves(type: Type, path: IndexPath = ()) -> list[tuple[IndexPath, Type]]:
    """The index path and type of each scalar or vector in `type`."""
    if not is_aggregate(type):
        return [(path, type)]
    return [leaf for index, field in enumerate(type.fields) for leaf in leaves(field, (*path, index))]


def suffix(type: Type) -> str:
    """How `type` is spelled in the name of an intrinsic."""
    if isinstance(type, Vector):
        return f"v{type.count}{suffix(type.element)}"
    if isinstance(type, Pointer):
        return f"p{type.space}"
    return f"{'f' if is_float(type) else 'i'}{type.bits}"


def define_structs(text: str) -> str:
    """Gives each named struct in a module a short name and a definition."""
    names: dict[str, str] = {}
    definitions: list[str] = []

    def rename(match: re.Match[str]) -> str:
        if match[1] not in names:
            names[match[1]] = f"%struct.{len(names)}"
            body = re.sub(match.re, rename, bytes.fromhex(match[1]).decode())
            definitions.append(f"{names[match[1]]} = type {body}\n")
        return names[match[1]]

    text = re.sub(r"%body\.(\w+)", rename, text)
    return "".join(definitions) + text


def round_up(number: int, multiple: int) -> int:
    return -(-number // multiple) * multiple


def store_size(type: Type) -> int:
    return round_up(type.bits, 8) // 8


@dataclass(frozen=True)
class Layout:
    text: str
    widest_alignment: int

    def alignment(self, type: Type) -> int:
        if isinstance(type, Array):
            return self.alignment(type.element)
        if isinstance(type, Struct):
            return 1 if type.packed else max(map(self.alignment, type.fields))
        natural = 1 << (store_size(type) - 1).bit_length()
        return min(natural, self.widest_alignment) if isinstance(type, Int) else natural

    def offsets(self, type: Type) -> list[int]:
        """Where each field starts, and then where the last ends."""
        starts, end = [], 0
        for field in type.fields:
            starts.append(end if isinstance(type, Struct) and type.packed else round_up(end, self.alignment(field)))
            end = starts[-1] + self.size(field)
        return [*starts, end]

    def size(self, type: Type) -> int:
        return round_up(self.offsets(type)[-1] if is_aggregate(type) else store_size(type), self.alignment(type))


VECTORS = "v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
STANDARD = Layout(f"e-i64:64-{VECTORS}-n8:16:32:64-G1", 8)
ALIGNED_I128 = Layout(f"e-i64:64-i128:128-{VECTORS}", 16)
PACKED_I64 = Layout(f"e-i64:32-{VECTORS}", 4)
