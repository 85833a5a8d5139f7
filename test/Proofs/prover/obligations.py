"""States what must be impossible for an emitted function to keep the meaning of the original."""

from dataclasses import dataclass

import z3
from bits import Bits, Effects, join, resize
from execute import Execution, Pointer, Value, flatten, shaped
from ir import Function, Module, Operand, Unsupported

WRONG = "a wrong result"


def arguments(original: Operand, carrier: Operand) -> tuple[Value, Value]:
    """One argument in both forms. The padding of the carrier may hold anything."""
    name, bits = original.text, original.type.bits
    if original.type.name == "ptr":
        return Pointer(name), Pointer(name)
    sizes = [limb.bits for limb in carrier.type.members or [carrier.type]]
    sizes[-1] -= (padding := carrier.type.bits - bits)
    limbs = [z3.BitVec(f"{name}.{at}", size) for at, size in enumerate(sizes)]
    value = join(limbs)
    if padding:
        limbs[-1] = join([limbs[-1], z3.BitVec(f"{name}.padding", padding)])
    return shaped(value, original.type), limbs if carrier.type.members else limbs[0]


def differences(wanted: list[Bits], got: Value) -> list[z3.BoolRef]:
    """Each member of the result takes as many limbs as cover it."""
    limbs, found = flatten(got), []
    for member in wanted:
        taken: list[Bits] = []
        while sum(limb.size() for limb in taken) < member.size():
            taken.append(limbs.pop(0))
        found.append(resize(join(taken), member.size()) != member)
    return found


def require_limbs(function: Function, limb_bits: int) -> None:
    """Code that the pass had skipped would be equal to itself."""
    legal = {"i1"} | {f"i{bits}" for bits in (8, 16, 32, 64) if bits <= limb_bits}
    for block in function.blocks.values():
        for instruction in block:
            used = [operand.type for operand in instruction.operands if operand.text.startswith("%")]
            for type_ in (instruction.type, *used):
                if type_.name[0] == "i" and type_.name not in legal:
                    raise Unsupported(f"{type_.name} in the emitted code")


@dataclass(frozen=True)
class Obligations:
    # For each way to be wrong, the condition under which the emitted code is.
    violations: dict[str, z3.BoolRef]
    # Where the original is defined, and what it returns.
    defined: z3.BoolRef
    wanted: list[Bits]
    hints: Effects


def obligations(name: str, before: Module, after: Module) -> Obligations:
    pairs = [arguments(*pair) for pair in zip(before[name].parameters, after[name].parameters, strict=True)]
    original, emitted = Execution(before), Execution(after)
    wanted = flatten(original.run(name, [x for x, _ in pairs]))
    wrong = differences(wanted, emitted.run(name, [y for _, y in pairs]))
    wrong += [byte != emitted.stored[at] for at, byte in original.stored.items() if at in emitted.stored]
    strays = emitted.stored.keys() != original.stored.keys() or not emitted.loaded <= original.loaded

    allowed = z3.Not(z3.Or(original.effects.undefined))
    defined = z3.And(allowed, z3.Not(z3.Or(original.effects.poison)))
    found = {
        "an access to other bytes": (allowed, [z3.BoolVal(True)] if strays else []),
        "undefined behaviour": (allowed, emitted.effects.undefined),
        # No emitter keeps a freeze, so the poison behind one counts.
        "poison": (defined, emitted.effects.poison + emitted.frozen),
        WRONG: (z3.And(defined, z3.Not(z3.Or(original.frozen))), wrong),
    }
    violations = {what: z3.And(given, z3.Or(faults)) for what, (given, faults) in found.items() if faults}
    return Obligations(violations, defined, wanted, original.effects)
