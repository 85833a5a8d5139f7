"""Proves that what the pass emits computes what it was given."""

import argparse
import re
import sys
import time
from collections import Counter

import z3
from catalog import catalog
from claims import write_module
from ir import read_module
from legalize import Opt
from prove import PROVED, REFUTED, UNDECIDED, prove

LIMB_WIDTHS = (64, 32, 8)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev prove", description=__doc__)
    Opt.add_options(parser)
    parser.add_argument("--limb-bits", type=int, choices=LIMB_WIDTHS, action="append", help="default: all")
    parser.add_argument("--only", type=re.compile, default="", metavar="REGEX", help="the claims whose title has it")
    parser.add_argument("--timeout", type=float, default=300, metavar="SECONDS", help="for one query")
    parser.add_argument("--memory", type=int, default=2048, metavar="MEGABYTES", help="for the solver")
    parser.add_argument(
        "--plant", nargs=2, metavar=("REGEX", "TEXT"), help="a bug: replace each match in the emitted code"
    )
    parser.add_argument("-v", "--verbose", action="store_true", help="list the proved claims too, with CPU seconds")
    return parser.parse_args()


def prove_all(options: argparse.Namespace, limb_bits: int) -> Counter[tuple[str, str]]:
    """How often each family had each outcome."""
    opt = Opt(options.plugin, options.preload)
    titled = {claim.title: claim for claim in catalog(limb_bits, opt.llvm_major()) if options.only.search(claim.title)}
    claims = {f"claim{at}": claim for at, claim in enumerate(titled.values())}
    source = write_module(claims)
    emitted = opt.legalize(source, limb_bits)
    before = read_module(source)
    after = read_module(re.sub(*options.plant, emitted) if options.plant else emitted)
    outcomes: Counter[tuple[str, str]] = Counter()
    for name, claim in claims.items():
        start = time.process_time()
        verdict = prove(name, before, after, limb_bits, claim.method, options.timeout)
        outcomes[claim.family, verdict.outcome] += 1
        if verdict.outcome != PROVED or options.verbose:
            detail = verdict.detail or f"{time.process_time() - start:.2f} s"
            print(f"{verdict.outcome}: {claim.title}, on {limb_bits}-bit limbs: {detail}", flush=True)
    return outcomes


def main() -> int:
    options = parse_arguments()
    z3.set_param("memory_max_size", options.memory)
    # A term is as deep as the longest chain of instructions.
    sys.setrecursionlimit(100_000)
    columns = {limb_bits: prove_all(options, limb_bits) for limb_bits in options.limb_bits or LIMB_WIDTHS}
    total = sum(columns.values(), Counter())
    print(f"{'proved, on limbs of':28}" + "".join(f"{limb_bits:6}" for limb_bits in columns))
    for family in sorted({family for family, _ in total}):
        print(f"{family:28}" + "".join(f"{column[family, PROVED]:6}" for column in columns.values()))
    counts = {
        wanted: sum(count for (_, outcome), count in total.items() if outcome == wanted)
        for wanted in (PROVED, REFUTED, UNDECIDED)
    }
    print(", ".join(f"{count} {outcome}" for outcome, count in counts.items()))
    return 0 if 0 < counts[PROVED] == total.total() else 1


sys.exit(main())
