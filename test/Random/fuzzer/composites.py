"""Steps that build vectors and aggregates, and take them apart."""

import choices
from builder import Builder, Steps, indices
from irtypes import I32, Int, Type, Vector, is_aggregate, leaves
from values import Value


def lane_index(b: Builder, vector: Value) -> Value:
    return b.index(vector.type.count) if b.chance(0.4) else b.splat(I32, b.rng.randrange(vector.type.count))


def extract_lane(b: Builder) -> Value:
    vector = b.vector()
    return b.emit(vector.type.element, f"extractelement {vector}, {lane_index(b, vector)}")


def insert_lane(b: Builder) -> Value:
    vector = b.vector()
    return b.emit(vector.type, f"insertelement {vector}, {b.operand(vector.type.element)}, {lane_index(b, vector)}")


def broadcast(b: Builder) -> Value:
    type = choices.vector(b.rng)
    first = b.emit(type, f"insertelement {type} poison, {b.variable(type.element)}, i64 0")
    return b.emit(type, f"shufflevector {first}, {type} poison, <{type.count} x i32> zeroinitializer")


def shuffle(b: Builder) -> Value:
    vector = b.vector()
    count = b.one_of(vector.type.count, b.rng.randint(1, 6))
    mask = b.constant(Vector(count, I32), lambda rng, _: rng.randrange(2 * vector.type.count))
    return b.emit(Vector(count, vector.type.element), f"shufflevector {vector}, {b.operand(vector.type)}, {mask}")


def reduce(b: Builder) -> Value:
    vector = b.vector()
    name = b.one_of("add", "mul", "and", "or", "xor", "umin", "umax", "smin", "smax")
    return b.intrinsic(f"vector.reduce.{name}", vector, type=vector.type.element)


def bitcast(b: Builder) -> Value:
    value = b.vector() if b.chance(0.5) else b.scalar()
    bits = value.type.bits
    types: list[Type] = [Vector(count, Int(bits // count)) for count in range(1, 18) if bits % count == 0]
    return b.cast("bitcast", value, b.one_of(*types, *[Int(bits)] * isinstance(value.type, Vector) * len(types)))


def some_part(b: Builder) -> tuple[Value, str, Type]:
    """An aggregate, and the path and type of a leaf or of a smaller aggregate in it."""
    whole = b.some(is_aggregate, choices.aggregate)
    path, _ = b.rng.choice(leaves(whole.type))
    path, type = path[: b.rng.randint(1, len(path))], whole.type
    for index in path:
        type = type.fields[index]
    return whole, indices(path), type


def extract_field(b: Builder) -> Value:
    whole, path, type = some_part(b)
    return b.emit(type, f"extractvalue {whole}, {path}")


def insert_field(b: Builder) -> Value:
    whole, path, type = some_part(b)
    return b.emit(whole.type, f"insertvalue {whole}, {b.without_nan(b.operand(type))}, {path}")


def build_aggregate(b: Builder) -> Value:
    whole = Value(choices.aggregate(b.rng, depth=1), b.one_of("poison", "undef"))
    for path, type in leaves(whole.type):
        whole = b.emit(whole.type, f"insertvalue {whole}, {b.without_nan(b.operand(type))}, {indices(path)}")
    return whole


STEPS: Steps = (
    (1.5, extract_lane),
    (1.5, insert_lane),
    (0.5, broadcast),
    (1.5, shuffle),
    (1.5, reduce),
    (3, bitcast),
    (2, extract_field),
    (1.5, insert_field),
    (0.7, build_aggregate),
)
