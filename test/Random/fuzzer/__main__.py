"""Runs random programs on the device and on the host, and shrinks those that fail."""

import argparse
import itertools
import os
import random
import shutil
import sys
import tempfile
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import generator
import routes
from shrinker import shrink


def positive(text):
    if int(text) < 1:
        raise ValueError
    return int(text)


def parse_arguments():
    parser = argparse.ArgumentParser(prog="./dev fuzz", description=__doc__)
    parser.add_argument("--count", type=positive, metavar="N", help="stop after N programs (default: at Ctrl-C)")
    parser.add_argument("--seed", type=int, metavar="S", help="the seed of the first kernel (default: random)")
    parser.add_argument("-j", type=positive, default=1, metavar="J", help="run J kernels at a time")
    parser.add_argument("--stress", action="store_true", help="compile llvm-stress modules, and look for crashes")
    parser.add_argument("--no-shrink", action="store_true", help="keep a failing kernel whole")
    parser.add_argument("--build", type=Path, required=True, metavar="FOLDER", help="the build to test")
    parser.add_argument("--tool", type=Path, metavar="FILE", help="test this in place of the build's spirv-legalize")
    parser.add_argument("--output", type=Path, metavar="FOLDER", help="for reproducers (default: fuzz/ in the build)")
    return parser.parse_args()


class Campaign:
    def __init__(self, options):
        self.options, self.llvm = options, routes.llvm_version()
        build = options.build.resolve()
        tool = options.tool.resolve() if options.tool else build / "bin" / "spirv-legalize"
        self.tools = routes.Tools(str(tool), str(build / "lib" / "SPIRVLegalize.so"))
        self.output = options.output or build / "fuzz"
        self.seeds, self.left = itertools.count(options.seed), options.count or sys.maxsize
        self.totals, self.lock, self.stopped = Counter(), threading.Lock(), False

    def take(self):
        """The next seed, its settings and its number of programs, which is zero at the end."""
        with self.lock:
            seed = next(self.seeds)
            settings = generator.choose_settings(seed, self.llvm)
            count = 0 if self.stopped else min(self.left, 1 if self.options.stress else generator.PROGRAMS)
            self.left -= count
            return seed, settings, count

    def run_kernel(self, seed, settings, count, folder):
        def check(kernel):
            # Ctrl-C kills the tools too, and that is no fault of theirs.
            return None if self.stopped else routes.check(kernel, self.tools, folder)

        kernel = generator.generate(seed, settings, count)
        failure = check(kernel)
        if failure and not self.options.no_shrink:
            return check(shrink(kernel, failure, check)) or check(kernel) or failure
        return failure

    def work(self):
        for seed, settings, count in itertools.takewhile(lambda job: job[2], iter(self.take, None)):
            with tempfile.TemporaryDirectory(prefix="spirv-fuzz-") as name:
                folder, stress = Path(name), self.options.stress
                run = partial(routes.stress, seed, self.tools) if stress else partial(self.run_kernel, seed, settings, count)
                failure = run(folder)
                with self.lock:
                    if not self.stopped:
                        self.record(f"{'stress' if stress else 'seed'}-{seed}", count, failure, folder)

    def record(self, name, count, failure, folder):
        self.totals.update(programs=count, kernels=1)
        if failure and self.options.stress and routes.is_refusal(failure):
            self.totals["refused"] += 1
        elif failure:
            self.totals["failed"] += 1
            kept = self.output / name
            shutil.rmtree(kept, ignore_errors=True)
            shutil.copytree(folder, kept, ignore=shutil.ignore_patterns("pocl"))
            (kept / "failure.txt").write_text(failure.output)
            print(f"FAIL {name}: {Path(failure.command[0]).name} gave status {failure.status}; run {kept}/reproduce.sh")
            print("".join(f"  {line[:200]}\n" for line in failure.output.splitlines()[:4]), end="", flush=True)
        if self.totals["kernels"] % 100 == 0:
            print(f"so far {self.summary()}", flush=True)

    def summary(self):
        totals, seconds = self.totals, sum(os.times()[:4])
        done = f"{totals['programs']} programs in {totals['kernels']} kernels"
        if self.options.stress:
            done = f"{totals['programs']} modules, {totals['refused']} refused"
        return f"{done}, {totals['failed']} failed, {seconds:.0f} s of CPU"


def main():
    options = parse_arguments()
    if options.seed is None:
        options.seed = random.randrange(1 << 30)
    print(f"first seed {options.seed}", flush=True)
    campaign = Campaign(options)
    with ThreadPoolExecutor(options.j) as pool:
        try:
            for job in [pool.submit(campaign.work) for _ in range(options.j)]:
                job.result()
        except KeyboardInterrupt:
            pass
        finally:
            campaign.stopped = True
    print(campaign.summary())
    return 1 if campaign.totals["failed"] else 0


if __name__ == "__main__":
    sys.exit(main())
