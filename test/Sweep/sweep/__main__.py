"""Runs every builtin of OpenCL C, or every intrinsic that the table admits, and compares with a reference."""

import argparse
import collections
import concurrent.futures
import itertools
import os
import pathlib
import re
import sys

import batch
import drivers
import flags
import groups
import handles
import intrinsics
import opencl_c
import printf
import values

FORMS_PER_KERNEL = 120
# The time that llvmpipe takes to build a kernel grows much faster than its size, and than its count of barriers.
FORMS_PER_MESA_KERNEL, FORMS_PER_MESA_KERNEL_WITH_BARRIERS = 40, 4
SUITES = {
    "builtins": opencl_c,
    "flags": flags,
    "groups": groups,
    "handles": handles,
    "intrinsics": intrinsics,
    "printf": printf,
}
LACKING = "lacking in the driver"
PASSES = ("right", "only compiled", "refused by name")


def run_suite(suite, options):
    forms = [form for form in suite.list_forms() if re.search(options.only, form.name)][:: options.every]
    counts = collections.Counter({LACKING: sum(drivers.lacks(options.driver, form) for form in forms)})
    forms = [drivers.loosen(options.driver, form) for form in forms if not drivers.lacks(options.driver, form)]

    def batch_of(form):
        if options.driver != "mesa":
            return form.family, FORMS_PER_KERNEL
        return form.family, FORMS_PER_MESA_KERNEL_WITH_BARRIERS if "barrier(" in form.code else FORMS_PER_MESA_KERNEL

    batches = []
    for (_, size), family in itertools.groupby(sorted(forms, key=batch_of), batch_of):
        members = list(family)
        batches += [members[at : at + size] for at in range(0, len(members), size)]

    with concurrent.futures.ThreadPoolExecutor(options.j) as pool:
        for form, verdict, detail in itertools.chain.from_iterable(
            pool.map(lambda some: batch.judge(suite, some, options), batches)
        ):
            passed = verdict in PASSES
            counts[verdict if passed else "failed"] += 1
            if not passed:
                print(f"{verdict}: {form.name}: {detail[-220:]}", flush=True)
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", nargs="?", choices=SUITES, help="default: all")
    parser.add_argument("--scratch", type=pathlib.Path, required=True)
    parser.add_argument("--driver", choices=["pocl", "mesa", "intel-cpu"], default="pocl")
    parser.add_argument("--pocl-vendors", default=os.environ.get("OCL_ICD_VENDORS"), help="for the references")
    parser.add_argument("--only", default="", metavar="REGEX")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth form")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--tool-option", action="append", default=[], dest="tool")
    parser.add_argument("--plant", metavar="s/A/B/", help="spoil the intrinsics' IR, to test the sweep")
    parser.add_argument("-j", type=int, default=os.cpu_count())
    options = parser.parse_args()
    if options.driver == "mesa":
        options.tool.append("--driver=mesa")
    options.scratch.mkdir(parents=True, exist_ok=True)
    options.data = options.scratch / "input.bin"
    options.data.write_bytes(values.make_input(options.seed, options.driver in drivers.FLUSHING))
    os.environ["POCL_KERNEL_CACHE"] = "0"
    # Mesa's own passes still run. LLVM's, after them, would make the sweep take hours.
    os.environ["GALLIVM_PERF"] = "nopt"

    total = collections.Counter()
    for name in [options.suite] if options.suite else SUITES:
        suite = SUITES[name]
        counts = run_suite(suite, options)
        shown = {opencl_c: PASSES[:2], handles: PASSES[1:]}.get(suite, PASSES[:1]) + (LACKING,) * bool(counts[LACKING])
        print(f"{name}: " + ", ".join(f"{counts[verdict]} {verdict}" for verdict in (*shown, "failed")), flush=True)
        total += counts
    return 1 if total["failed"] or not total else 0


sys.exit(main())
