"""Runs random programs on the device and on the host, and shrinks those that fail."""

import argparse
import itertools
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import generator
from campaign import Campaign
from commands import Tools, llvm_version, sanitizer_preload


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev fuzz", description=__doc__)
    add = parser.add_argument
    add("--count", type=positive, default=sys.maxsize, metavar="N", help="stop after N programs (default: at Ctrl-C)")
    add("--seed", type=int, default=random.randrange(1 << 30), metavar="S", help="the first seed (default: random)")
    add("--batch", type=positive, default=generator.PROGRAMS, metavar="N", help="programs a kernel (%(default)s)")
    add("-j", type=positive, default=1, metavar="J", help="run J kernels at a time")
    add("--stress", action="store_true", help="compile llvm-stress modules, and look for crashes")
    add("--no-shrink", action="store_true", help="keep a failing kernel whole")
    add("--build", type=Path, required=True, metavar="FOLDER", help="the build to test")
    add("--tool", type=Path, metavar="FILE", help="test this in place of the build's spirv-legalize")
    add("--output", type=Path, metavar="FOLDER", help="for reproducers (default: fuzz/ in the build)")
    options = parser.parse_args()
    options.tool = options.tool or options.build / "bin" / "spirv-legalize"
    if not options.tool.is_file():
        parser.error(f"there is no {options.tool}")
    return options


def main() -> int:
    options = parse_arguments()
    build = options.build.resolve()
    plugin = build / "lib" / "SPIRVLegalize.so"
    tools = Tools(
        legalize=str(options.tool.resolve()),
        run=str(build / "bin" / "spirv-run"),
        plugin=str(plugin),
        preload=sanitizer_preload(plugin),
        llvm=llvm_version(),
    )
    campaign = Campaign(
        tools,
        output=options.output or build / "fuzz",
        seeds=itertools.count(options.seed),
        left=options.count,
        batch=options.batch,
        stress=options.stress,
        shrink=not options.no_shrink,
    )
    print(f"first seed {options.seed}", flush=True)
    with ThreadPoolExecutor(options.j) as pool:
        try:
            for job in [pool.submit(campaign.work) for _ in range(options.j)]:
                job.result()
        except KeyboardInterrupt:
            print("finishing the kernels that have started", flush=True)
        finally:
            campaign.stop()
    print(campaign.summary())
    return 1 if campaign.totals["failed"] else 0


if __name__ == "__main__":
    sys.exit(main())
