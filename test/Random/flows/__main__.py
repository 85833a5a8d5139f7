"""Runs kernels of random control flow, as clang compiles them, and compares each with a model."""

import argparse
import collections
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from failing import FailingProgram
from program import PRELUDE, Program

KERNELS_PER_MODULE = 25
LEVELS = "22213222132221322210"
# The kernels of the run that got pocl's other compiler.
diverted: set[str] = set()


def build(seeds: range, folder: Path, options: argparse.Namespace) -> subprocess.CompletedProcess[str]:
    """Each module of a run has its own level of optimization."""
    (folder / "flows.cl").write_text(PRELUDE + "".join(options.make(seed).source() for seed in seeds))
    level = LEVELS[seeds[0] // KERNELS_PER_MODULE % len(LEVELS)]
    clang = ["clang", "--target=spirv64", "-cl-std=CL3.0", "-w", f"-O{level}", "-c", "-emit-llvm", "flows.cl"]
    commands = [clang, ["spirv-legalize", "flows.bc", f"--entry=k{seeds[0]}", "--remarks", *options.tool]]
    if options.driver == "intel-gpu":
        commands.append(["build-for-gpu", "flows.spv"])
    for command in commands:
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        diverted.update(re.findall(r"'(k\d+)': .* adds a decoy loop", done.stderr))
        done.returncode |= "warning:" in done.stderr
        if done.returncode:
            break
    return done


def judge(seeds: range, options: argparse.Namespace) -> list[tuple[int, str]]:
    with tempfile.TemporaryDirectory() as folder:
        done = build(seeds, Path(folder), options)
        if done.returncode and len(seeds) > 1:
            return judge(seeds[: len(seeds) // 2], options) + judge(seeds[len(seeds) // 2 :], options)
        if done.returncode:
            return [(seeds[0], "not built: " + done.stderr.strip()[-200:])]
        if options.driver == "intel-gpu":
            return [(seed, "built") for seed in seeds]
        python = ["with-mesa"] * (options.driver == "mesa") + [sys.executable, "-B"]
        kind = "failing" if options.make is FailingProgram else "plain"
        command = [*python, Path(__file__).with_name("device.py"), Path(folder, "flows.spv"), kind, *map(str, seeds)]
        done = subprocess.run(command, capture_output=True, text=True, env={**os.environ, "POCL_CACHE_DIR": folder})
    verdicts = list(zip(seeds, done.stdout.split(), strict=False))
    rest = seeds[len(verdicts) :]
    if len(rest) == 1 == len(seeds):
        return [(rest[0], f"not run: status {done.returncode} {done.stderr.strip()[-200:]}")]
    return verdicts + [verdict for at in range(len(rest)) for verdict in judge(rest[at : at + 1], options)]


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev flows", description=__doc__)
    parser.add_argument("--count", type=int, default=1000, metavar="N")
    parser.add_argument("--seed", type=int, default=0, metavar="S", help="the first kernel's")
    parser.add_argument("--driver", choices=["pocl", "mesa", "intel-cpu", "intel-gpu"], default="pocl")
    parser.add_argument("--tool-option", action="append", default=[], dest="tool")
    parser.add_argument("--failing", action="store_const", dest="make", const=FailingProgram, default=Program,
                        help="put checks beside every kind of collective")  # fmt: skip
    parser.add_argument("--show", action="store_true", help="print the first kernel, and run nothing")
    parser.add_argument("-j", type=int, default=os.cpu_count())
    options = parser.parse_args()
    if options.show:
        print(PRELUDE + options.make(options.seed).source())
        return 0
    seeds = range(options.seed, options.seed + options.count)
    batches = [seeds[at : at + KERNELS_PER_MODULE] for at in range(0, len(seeds), KERNELS_PER_MODULE)]
    counts = collections.Counter()
    with ThreadPoolExecutor(options.j) as pool:
        for verdicts in pool.map(lambda batch: judge(batch, options), batches):
            for seed, verdict in verdicts:
                counts[verdict in ("right", "built")] += 1
                if verdict not in ("right", "built"):
                    print(f"seed {seed}: {verdict}", flush=True)
    print(f"{counts[True]} {'built' if options.driver == 'intel-gpu' else 'right'}, {counts[False]} failed")
    print(f"{len(seeds) - len(diverted)} had a shape on pocl's list")
    return int(bool(counts[False]))


sys.exit(main())
