"""Hands out seeds to threads, keeps the reproducers and counts."""

import itertools
import os
import shutil
import tempfile
import threading
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

import generator
import stress
from commands import Tools
from routes import Route
from settings import choose_settings
from triage import OPTIMIZER, Finding, examine


@dataclass
class Campaign:
    tools: Tools
    output: Path
    seeds: "itertools.count[int]"
    # How many more programs, or modules from llvm-stress, are to be run.
    left: int
    batch: int
    stress: bool
    shrink: bool
    totals: Counter[str] = field(default_factory=Counter)
    lock: threading.Lock = field(default_factory=threading.Lock)

    def work(self) -> None:
        while True:
            with self.lock:
                seed, count = next(self.seeds), min(self.left, 1 if self.stress else self.batch)
                self.left -= count
            if not count:
                return
            with tempfile.TemporaryDirectory(prefix="spirv-fuzz-") as folder:
                if self.stress:
                    self.run_stress(seed, Path(folder))
                else:
                    self.run_kernel(seed, count, Path(folder))
            with self.lock:
                self.totals.update(programs=count, modules=1)
                if self.left and self.totals["programs"] % 1000 < count:
                    print(f"so far {self.summary()}", flush=True)

    def stop(self) -> None:
        with self.lock:
            self.left = 0

    def run_kernel(self, seed: int, count: int, folder: Path) -> None:
        kernel = generator.generate(seed, choose_settings(seed, self.tools.llvm), count)
        for finding in examine(Route(kernel, self.tools, folder), self.shrink):
            self.record(finding, folder)

    def run_stress(self, seed: int, folder: Path) -> None:
        failure = stress.check(seed, self.tools, folder)
        if failure and stress.is_refusal(failure, self.tools):
            with self.lock:
                self.totals["refused"] += 1
        elif failure:
            suspect = "the passes or the emitter" if failure.command[0] == self.tools.legalize else OPTIMIZER
            failure = stress.shrink(seed, self.tools, folder, failure) if self.shrink else failure
            self.record(Finding(f"stress-{seed}", failure, suspect), folder)

    def record(self, finding: Finding, folder: Path) -> None:
        failure, kept = finding.failure, self.output / finding.name
        shutil.rmtree(kept, ignore_errors=True)
        shutil.copytree(folder, kept, ignore=shutil.ignore_patterns("pocl"))
        (kept / "failure.txt").write_text(failure.output)
        skipped = finding.suspect == OPTIMIZER
        lines = [f"{'SKIP' if skipped else 'FAIL'} {finding.name}: {failure.program} gave status {failure.status}"]
        lines += [line[:200] for line in failure.output.splitlines()[:4]]
        lines += [f"suspect: {finding.suspect}", f"reproduce: {kept / 'reproduce.sh'}"]
        with self.lock:
            self.totals["skipped" if skipped else "failed"] += 1
            print(*lines, sep="\n  ", flush=True)

    def summary(self) -> str:
        totals, seconds = self.totals, sum(os.times()[:4])
        done = f"{totals['programs']} programs in {totals['modules']} kernels"
        if self.stress:
            done = f"{totals['modules']} modules, {totals['refused']} refused"
        return f"{done}, {totals['skipped']} skipped, {totals['failed']} failed, {seconds:.0f} s of CPU"
