"""Random types, constants and input bytes, biased toward the edges of limbs."""

import struct
from collections.abc import Callable, Sequence
from random import Random
from typing import TypeVar

from irtypes import Array, Float, Int, Struct, Type, Vector, is_aggregate, is_float

T = TypeVar("T")
Table = Sequence[tuple[float, T]]
# Gives an integer of so many bits.
Draw = Callable[[Random, int], int]

INPUT_BYTES = 1024
WIDTHS: Table[Sequence[int]] = (
    (8, (1,)),
    (22, (8, 16, 32, 64)),
    (14, (2, 3, 7, 9, 15, 17, 24, 31, 33, 48, 63)),
    (14, range(2, 64)),
    (22, (65, 96, 127, 128, 128, 128, 129)),
    (10, range(65, 129)),
    (4, (160, 191, 192, 193, 255, 256, 257)),
    (3, range(129, 321)),
    (0.2, range(321, 1025)),
    (0.05, (*range(1025, 4096, 97), *[2048, 4095, 4096] * 6)),
)
FLOATS = (0.0, 0.5, 1.0, 1.5, 127.0, 128.0, 255.5, 65504.0, float("inf"))


def weighted(rng: Random, table: Table[T]) -> T:
    return rng.choices([item for _, item in table], [weight for weight, _ in table])[0]


def integer(rng: Random, most: int = 4096) -> Type:
    while (bits := rng.choice(weighted(rng, WIDTHS))) > most:
        pass
    return Int(bits)


def floating(rng: Random) -> Type:
    return Float(rng.choice((16, 32, 32, 64, 64)))


def floats(rng: Random) -> Type:
    """A float, or a vector of them."""
    return floating(rng) if rng.random() < 0.75 else Vector(rng.choice((1, 2, 3, 4, 5, 8)), floating(rng))


def vector(rng: Random) -> Type:
    count = weighted(rng, ((2, 1), (8, 2), (6, 3), (6, 4), (3, 5), (1, 6), (1, 7), (2, 8), (0.5, 16), (0.2, 33)))
    return Vector(count, Int(1) if rng.random() < 0.2 else integer(rng, 300 // count))


def aggregate(rng: Random, depth: int = 0) -> Type:
    def field() -> Type:
        if depth < 1 and rng.random() < 0.25:
            return aggregate(rng, depth + 1)
        return weighted(rng, ((8, integer(rng, 200)), (1, vector(rng)), (1, floats(rng))))

    if rng.random() < 0.35:
        return Array(rng.randint(1, 4 - depth), field())
    fields = [field() for _ in range(rng.randint(1, 3))]
    if rng.random() < 0.05:
        fields.insert(rng.randint(0, len(fields)), Array(0, integer(rng, 200)))
    return Struct(tuple(fields), packed=rng.random() < 0.2, named=rng.random() < 0.4)


def any_type(rng: Random) -> Type:
    kinds: Table[Callable[[Random], Type]] = ((12, integer), (2, vector), (2, aggregate), (1, floats))
    return weighted(rng, kinds)(rng)


def number(rng: Random, bits: int) -> int:
    power = 1 << rng.choice((bits - 1, rng.randrange(bits), rng.randrange(0, bits, 32)))
    value: int = rng.choice(
        (
            rng.randint(-2, 10),
            power + rng.randint(-1, 1),
            -power,
            10 ** rng.randint(1, 1 + bits // 4),
            rng.getrandbits(rng.randint(1, bits)),
            rng.getrandbits(bits),
        )
    )
    return value % (1 << bits)


def spell(bits: int, value: int) -> str:
    value %= 1 << bits
    if bits == 1:
        return "true" if value else "false"
    return str(value - (value >> (bits - 1) << bits))


def constant(rng: Random, type: Type, draw: Draw = number) -> str:
    """The text of a constant that holds no NaN."""
    if is_aggregate(type):
        if not type.fields:
            return "zeroinitializer"
        items = [f"{field} {constant(rng, field, draw)}" for field in type.fields]
        return type.braces(items) if isinstance(type, Struct) else f"[{', '.join(items)}]"
    if isinstance(type, Vector):
        lanes = [f"{type.element} {constant(rng, type.element, draw)}" for _ in range(type.count)]
        return f"<{', '.join(lanes[:1] * type.count if rng.random() < 0.3 else lanes)}>"
    if is_float(type):
        powers = {16: 15, 32: 127, 64: 300}[type.bits]
        value = rng.choice((rng.choice(FLOATS), 2.0 ** rng.randint(-3, powers))) * rng.choice((1, -1))
        return "0x" + struct.pack(">d", value).hex().upper()
    return spell(type.bits, draw(rng, type.bits))


def input_bytes(rng: Random, items: int) -> bytes:
    """Runs of zeros and ones make the long carries and the small operands that uniform bytes never give."""
    data = bytearray()
    while len(data) < items * INPUT_BYTES:
        size = rng.choice((4, 8, 8, 16, 16, 32))
        value = rng.choice((0, -1, number(rng, size * 8), number(rng, size * 8), *[rng.getrandbits(size * 8)] * 3))
        data += (value % (1 << size * 8)).to_bytes(size, "little") * rng.choice((1, 1, 1, 2))
    return bytes(data[: items * INPUT_BYTES])
