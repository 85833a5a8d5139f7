"""The collectives of work-groups and sub-groups, in groups of odd sizes. The reference is a model of each."""

import functools
import itertools
import math
import struct

import opencl_c
import values
from batch import Form, StepFailed, run_on_device

# The width and height of a work-group, and the size that its sub-groups are required to have.
SHAPES = [((1, 1), 0), ((3, 1), 0), ((31, 1), 0), ((32, 1), 0), ((5, 2), 0), ((7, 1), 4), ((30, 1), 8), ((5, 2), 4)]
TYPES = {"int": "i", "uint": "I", "long": "q", "ulong": "Q", "float": "f", "double": "d"}
PLACE = "(uint4)(get_sub_group_id(), get_sub_group_local_id(), get_max_sub_group_size(), 0)"
PLACE_AT = 16
LAST_ITEM = "get_local_size(0) - 1, get_local_size(1) - 1"


def limits(code):
    bits = 8 * struct.calcsize(code)
    if code in "fd":
        return -math.inf, math.inf
    return (0, (1 << bits) - 1) if code.isupper() else (-1 << bits - 1, (1 << bits - 1) - 1)


def fold(operation, code, numbers):
    least, most = limits(code)
    if operation == "add":
        return sum(numbers) if code in "fd" else (sum(numbers) - least) % (most - least + 1) + least
    return min(numbers, default=most) if operation == "min" else max(numbers, default=least)


def collectives(name):
    """Each call with its model. A model gets the group's operands, the item's place among them, and the size of a full
    sub-group, and gives None where the result is undefined."""
    code = TYPES[name]
    parts = {
        "reduce": lambda x, at: x,
        "scan_inclusive": lambda x, at: x[: at + 1],
        "scan_exclusive": lambda x, at: x[:at],
    }
    for group, last in (("work_group", LAST_ITEM), ("sub_group", "get_sub_group_size() - 1")):
        for (part, take), operation in itertools.product(parts.items(), ("add", "min", "max")):
            combine = functools.partial(fold, operation, code)
            yield f"{group}_{part}_{operation}(X)", lambda x, at, _, take=take, combine=combine: combine(take(x, at))
        yield f"{group}_broadcast(X, {last})", lambda x, at, _: x[-1]
        if name == "int":
            yield f"!!{group}_any(!(X & 6))", lambda x, at, _: any(not number & 6 for number in x)
            yield f"!!{group}_all(X)", lambda x, at, _: all(x)
    if name == "int":
        yield "get_sub_group_size()", lambda x, at, _: len(x)
    yield (
        "sub_group_shuffle(X, (3 * get_sub_group_local_id() + 1) % get_sub_group_size())",
        lambda x, at, _: x[(3 * at + 1) % len(x)],
    )
    yield "sub_group_shuffle_xor(X, 1)", lambda x, at, _: x[at ^ 1] if at ^ 1 < len(x) else None
    yield "sub_group_shuffle_up(X, 2)", lambda x, at, _: x[at - 2 if at >= 2 else at]
    yield "sub_group_shuffle_down(X, 2)", lambda x, at, _: x[at + 2 if at + 2 < len(x) else at]
    yield "sub_group_rotate(X, 2)", lambda x, at, full: x[(at + 2) % full] if (at + 2) % full < len(x) else None


def operand_offset(name):
    kind, _ = opencl_c.kind_and_lanes(name)
    return values.offset_of("tame " + kind if kind[0] == "f" else kind, 0)


MODELS = {(name, call): model for name in TYPES for call, model in collectives(name)}


def list_forms():
    return [
        Form(
            f"{name} {call} in a group of {group[0]}x{group[1]}" + f", by {required}" * bool(required),
            f"*(global {name} *)out = {call.replace('X', f'(*(global const {name} *)(in + {operand_offset(name)}))')};"
            f" *(global uint4 *)(out + {PLACE_AT}) = {PLACE};",
            (name, call),
            has_model=True,
            # pocl takes long over a kernel with many barriers.
            family=(group, required, name),
        )
        for (name, call), (group, required) in itertools.product(MODELS, SHAPES)
    ]


def find_difference(form, index, count, data, got):
    (name, call), group = form.results, math.prod(form.family[0])
    code = TYPES[name]
    items = range(values.ITEMS // group * group)
    starts = [(item * count + index) * values.RESULT_BYTES for item in items]
    operands = [struct.unpack_from(code, data, item * values.ITEM_BYTES + operand_offset(name))[0] for item in items]
    places = [struct.unpack_from("3I", got, start + PLACE_AT) for start in starts]
    for item in items:
        members = [other for other in items if other // group == item // group]
        if "work_group" not in call:
            members = [other for other in members if places[other][0] == places[item][0]]
            if members.index(item) != places[item][1]:
                return f"item {item} has the place {places[item]}"
        want = MODELS[name, call]([operands[other] for other in members], members.index(item), places[item][2])
        (result,) = struct.unpack_from(code, got, starts[item])
        if want is not None and result != want:
            return f"item {item}: want {want}, got {result}"
    return None


def run(forms, folder, options):
    group, required, _ = forms[0].family
    source = folder / "forms.cl"
    # Mesa has one size of sub-group, which leaves several of these groups partial.
    attribute = f"__attribute__((intel_reqd_sub_group_size({required}))) " * (required and options.driver != "mesa")
    text = opencl_c.source_of(forms).replace("get_global_id(0)", "get_global_linear_id()")
    if group[1] == 1:
        text = text.replace(LAST_ITEM, "get_local_size(0) - 1")
    source.write_text(text.replace("kernel void", attribute + "kernel void"))
    modules = opencl_c.compile_spellings(source, options)
    for route, module in modules.items():
        got = run_on_device(f"not run ({route})", module, len(forms), options, group)
        for index, form in enumerate(forms):
            if found := find_difference(form, index, len(forms), options.data.read_bytes(), got):
                raise StepFailed("wrong", f"{route}: {found}")
    return None, modules
