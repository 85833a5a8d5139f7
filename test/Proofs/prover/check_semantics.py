"""Compares the prover's meaning of each operation with LLVM's constant folder. Both sides of a proof rest on it."""

import argparse
import random
import re
import sys
from collections import Counter
from dataclasses import replace

import z3
from catalog import catalog
from claims import Claim, write_module
from execute import Execution, flatten
from ir import FLOAT_BITS, Module, Unsupported, read_module
from legalize import Opt

# Enough to meet each operation, and each way to overflow a half.
TITLES = re.compile(r"^(?!load|store|freeze)(?!.* of ).*\bi(2|24)\b|^[su]itofp i65 to|^fpto.* to i65")
ROUNDS = 6


def edge_value(source: random.Random, bits: int) -> int:
    shape = source.choice([source.getrandbits(bits), -1, source.getrandbits(min(bits, 12)) << source.randrange(bits)])
    return (shape >> source.choice([0, source.randrange(bits)])) * source.choice([1, -1]) % (1 << bits)


def edge_float(source: random.Random, bits: int) -> int:
    exponent_bits = {16: 5, 32: 8, 64: 11}[bits]
    stored, ones = bits - exponent_bits - 1, (1 << exponent_bits) - 1
    exponent = min(ones, ones // 2 + source.choice([-1, 0, 1, 2, 11, 23, 24, 63, 64, 65, ones]))
    return source.getrandbits(1) << bits - 1 | exponent << stored | source.choice([0, source.getrandbits(stored)])


def with_constants(claim: Claim, source: random.Random) -> Claim:
    lines = []
    for parameter in claim.parameters:
        bits = FLOAT_BITS.get(parameter.type) or int(parameter.type[1:])
        value = (edge_float if parameter.type in FLOAT_BITS else edge_value)(source, bits)
        lines.append(f"{parameter.text} = bitcast i{bits} {value} to {parameter.type}")
    return replace(claim, parameters=[], lines=lines + claim.lines)


def evaluate(module: Module, name: str) -> list[int] | None:
    """None for poison and undefined behaviour."""
    execution = Execution(module)
    result = execution.run(name, [])
    if z3.is_true(z3.simplify(z3.Or(execution.effects.poison + execution.effects.undefined))):
        return None
    try:
        return [z3.simplify(leaf).as_long() for leaf in flatten(result)]
    except Unsupported:
        return None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    Opt.add_options(parser)
    opt, source = Opt(**vars(parser.parse_args())), random.Random(1)
    chosen = [claim for claim in catalog(64, opt.llvm_major()) if TITLES.search(claim.title)]
    claims = {f"claim{at}": with_constants(claim, source) for at, claim in enumerate(chosen * ROUNDS)}
    text = write_module(claims)
    original, folded = read_module(text), read_module(opt.transform(text, "sccp,simplifycfg,instsimplify"))
    counts: Counter[str] = Counter()
    for name, claim in claims.items():
        if sum(map(len, folded[name].blocks.values())) > 1:
            counts["not folded"] += 1
            continue
        ours, theirs = evaluate(original, name), evaluate(folded, name)
        # Elsewhere the folder may put a value in the place of poison.
        if ours != theirs and (ours is not None or claim.family == "float to integer"):
            print(f"{ours}, but LLVM has {theirs}:\n{claim.definition(name)}")
            counts["different"] += 1
        else:
            counts["undefined" if ours is None else "equal"] += 1
    print(", ".join(f"{counts[kind]} {kind}" for kind in ("equal", "different", "undefined", "not folded")))
    return 1 if counts["different"] else 0


if __name__ == "__main__":
    sys.exit(main())
