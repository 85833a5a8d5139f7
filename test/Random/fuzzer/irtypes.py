"""LLVM types, and where a data layout puts them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Int:
    bits: int

    def __str__(self):
        return f"i{self.bits}"


@dataclass(frozen=True)
class Float:
    bits: int

    def __str__(self):
        return {16: "half", 32: "float", 64: "double"}[self.bits]


@dataclass(frozen=True)
class Vector:
    count: int
    element: Int | Float

    @property
    def bits(self):
        return self.count * self.element.bits

    def __str__(self):
        return f"<{self.count} x {self.element}>"


@dataclass(frozen=True)
class Array:
    count: int
    element: object

    @property
    def fields(self):
        return (self.element,) * self.count

    def __str__(self):
        return f"[{self.count} x {self.element}]"


@dataclass(frozen=True)
class Struct:
    fields: tuple
    packed: bool = False

    def braces(self, items):
        text = "{ " + ", ".join(items) + " }"
        return f"<{text}>" if self.packed else text

    def __str__(self):
        return self.braces(map(str, self.fields))


I1, I8, I32, I64 = Int(1), Int(8), Int(32), Int(64)


def lane(type):
    return type.element if isinstance(type, Vector) else type


def like(type, scalar):
    """`scalar`, with as many lanes as `type`."""
    return Vector(type.count, scalar) if isinstance(type, Vector) else scalar


def is_aggregate(type):
    return isinstance(type, Array | Struct)


def is_integer(type):
    return isinstance(lane(type), Int)


def is_float(type):
    return isinstance(lane(type), Float)


def leaves(type, path=()):
    """The index path and type of each scalar or vector in `type`."""
    if not is_aggregate(type):
        return [(path, type)]
    return [leaf for index, field in enumerate(type.fields) for leaf in leaves(field, (*path, index))]


def suffix(type):
    """How `type` is spelled in the name of an intrinsic."""
    if isinstance(type, Vector):
        return f"v{type.count}{suffix(type.element)}"
    return f"{'f' if is_float(type) else 'i'}{type.bits}"


def round_up(number, multiple):
    return -(-number // multiple) * multiple


def store_size(type):
    return round_up(type.bits, 8) // 8


@dataclass(frozen=True)
class Layout:
    text: str
    widest_alignment: int

    def alignment(self, type):
        if isinstance(type, Array):
            return self.alignment(type.element)
        if isinstance(type, Struct):
            return 1 if type.packed else max(map(self.alignment, type.fields))
        natural = 1 << (store_size(type) - 1).bit_length()
        return min(natural, self.widest_alignment) if isinstance(type, Int) else natural

    def offsets(self, type):
        """Where each field starts, and then where the last ends."""
        starts, end = [], 0
        for field in type.fields:
            starts.append(end if isinstance(type, Struct) and type.packed else round_up(end, self.alignment(field)))
            end = starts[-1] + self.size(field)
        return [*starts, end]

    def size(self, type):
        return round_up(self.offsets(type)[-1] if is_aggregate(type) else store_size(type), self.alignment(type))


VECTORS = "v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
STANDARD = Layout(f"e-i64:64-{VECTORS}-n8:16:32:64-G1", 8)
ALIGNED_I128 = Layout(f"e-i64:64-i128:128-{VECTORS}", 16)
PACKED_I64 = Layout(f"e-i64:32-{VECTORS}", 4)
