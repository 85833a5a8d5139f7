"""Runs csmith's programs as kernels of one work-item, and compares the checksum that each prints with a native run."""

import argparse
import collections
import functools
import itertools
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

NATIVE_LIMIT_S, LIMIT_S = 0.5, 600
ENTRY = "void run(void) { main(); }\n"


def judge(driver: str, seed: int) -> str:
    """A program that does not soon end natively, or crashes there, is passed over."""
    with tempfile.TemporaryDirectory() as folder:

        def run(*command: str, limit: float = LIMIT_S) -> str:
            environment = {**os.environ, "POCL_CACHE_DIR": folder}
            return subprocess.run(
                command, cwd=folder, env=environment, capture_output=True, text=True, timeout=limit, check=True
            ).stdout

        Path(folder, "random.c").write_text(run("csmith", "--seed", str(seed), "--no-argc", "--max-funcs", "4") + ENTRY)
        run("clang", "-w", "-I/usr/include/csmith", f"-O{'2120'[seed % 4]}", "-c", "-emit-llvm", "random.c")
        run("clang", "random.bc", "-o", "native")
        try:
            expected = run("./native", limit=NATIVE_LIMIT_S)
        except (subprocess.TimeoutExpired, subprocess.CalledProcessError):
            return "passed over"
        try:
            launch = "--run", "--global=1", f"--timeout={LIMIT_S // 2}"
            got = run("spirv-legalize", "random.bc", "--entry=run", f"--driver={driver}", *launch)
        except subprocess.CalledProcessError as failure:
            return f"status {failure.returncode}: {failure.stderr[:300]}"
        return "right" if got == expected else f"wrong: {got!r} for {expected!r}"


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev csmith", description=__doc__)
    parser.add_argument("--count", type=int, default=300, metavar="N")
    parser.add_argument("--seed", type=int, default=0, metavar="S", help="the first program's")
    parser.add_argument("--for-mesa", dest="driver", action="store_const", const="mesa", default="any")
    parser.add_argument("-j", type=int, default=os.cpu_count())
    options = parser.parse_args()
    seeds, counts = itertools.count(options.seed), collections.Counter()
    with ThreadPoolExecutor(options.j) as pool:
        while batch := list(itertools.islice(seeds, options.count - counts["right"] - counts["failed"])):
            for seed, verdict in zip(batch, pool.map(functools.partial(judge, options.driver), batch), strict=True):
                counts[verdict if verdict in ("right", "passed over") else "failed"] += 1
                if verdict not in ("right", "passed over"):
                    print(f"seed {seed}: {verdict}", flush=True)
    print(f"{counts['right']} right, {counts['passed over']} passed over, {counts['failed']} failed")
    return int(bool(counts["failed"]))


sys.exit(main())
