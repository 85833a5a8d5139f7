"""Breaks emitted code in one instruction after another, and checks that no shortcut of the prover accepts it."""

import argparse
import random
import re
import sys
from collections.abc import Iterator

import operations as make
import z3
from bits import variables_in
from claims import Claim, Method, write_module
from ir import read_module
from legalize import Opt
from obligations import WRONG, obligations
from prove import ruled_out

MISTAKES = {
    "add": "sub",
    "sub": "add",
    "mul": "add",
    "or": "and",
    "and": "or",
    "xor": "or",
    "ashr": "lshr",
    "lshr": "ashr",
    "zext": "sext",
    "sdiv": "udiv",
    "urem": "srem",
    "icmp uge": "icmp ugt",
    "icmp ult": "icmp ule",
    "icmp ne": "icmp eq",
}
LIMB_BITS = 32
SAMPLES = 60
SECONDS = 0.2


def mutants(text: str) -> Iterator[str]:
    for match in re.finditer(f"(?<== )({'|'.join(MISTAKES)})(?= )", text):
        yield text[: match.start()] + MISTAKES[match[0]] + text[match.end() :]


def holds_for_a_sample(formula: z3.BoolRef) -> bool:
    source, variables = random.Random(1), variables_in(formula)
    for _ in range(SAMPLES):
        values = [z3.BitVecVal(source.choice([0, 1, -1, source.getrandbits(x.size())]), x.size()) for x in variables]
        if z3.is_true(z3.simplify(z3.substitute(formula, *zip(variables, values, strict=True)))):
            return True
    return False


def check(opt: Opt, claim: Claim) -> bool:
    source = write_module({"claim": claim})
    before, emitted = read_module(source), opt.legalize(source, LIMB_BITS)
    wrong = accepted = 0
    for mutant in mutants(emitted):
        owed = obligations("claim", before, read_module(mutant))
        if holds_for_a_sample(owed.violations[WRONG]):
            wrong += 1
            accepted += ruled_out(WRONG, owed, claim.method, LIMB_BITS, SECONDS)
    print(f"{claim.title}: {wrong} wrong mutants, {accepted} accepted")
    return wrong > 0 and not accepted


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    Opt.add_options(parser)
    opt = Opt(**vars(parser.parse_args()))
    claims = [
        make.instruction("", "mul", 96, method=Method.INTEGERS),
        make.instruction("", "mul", 96, "s48", "s32", Method.INTEGERS),
        make.instruction("", "sdiv", 24, method=Method.INTEGERS),
        make.intrinsic("", "smul.with.overflow", 24, "", "", method=Method.CUTS),
        make.conversion("", "fptosi", "half", "i48"),
    ]
    passed = [check(opt, claim) for claim in claims]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
