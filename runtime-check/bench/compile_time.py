"""How the tool's time and memory grow, and how they compare with llc's."""

import os
import subprocess
from collections.abc import Callable
from pathlib import Path

SMALL, LARGE, RUNS = 20_000, 200_000, 5
HEAD = 'target triple = "spirv64-unknown-unknown"\n'
LINK_INSTRUCTIONS, LINKS_PER_FUNCTION = 5, 100


def link(ty: str, at: int) -> str:
    """Computes %x{at + 1} from %x{at}."""
    return f"""
  %product{at} = mul {ty} %x{at}, %key
  %high{at} = lshr {ty} %product{at}, 37
  %sum{at} = add {ty} %product{at}, %high{at}
  %less{at} = icmp slt {ty} %sum{at}, %key
  %x{at + 1} = select i1 %less{at}, {ty} %sum{at}, {ty} %x{at}"""


def function(name: str, ty: str, body: str, result: int) -> str:
    return f"define spir_func {ty} @{name}({ty} %x0, {ty} %key) {{\nhead0:{body}\n  ret {ty} %x{result}\n}}\n"


def chain(name: str, ty: str, links: int) -> str:
    return function(name, ty, "".join(link(ty, at) for at in range(links)), links)


def one_block(ty: str, size: int) -> str:
    return chain("f", ty, size // LINK_INSTRUCTIONS)


def many_blocks(ty: str, size: int) -> str:
    """Diamonds of two links and three more instructions."""
    starts = range(0, 3 * (size // (2 * LINK_INSTRUCTIONS + 3)), 3)
    body = "".join(
        f"""{link(ty, at)}
  br i1 %less{at}, label %arm{at}, label %head{at + 3}
arm{at}:{link(ty, at + 1)}
  br label %head{at + 3}
head{at + 3}:
  %x{at + 3} = phi {ty} [ %x{at + 1}, %head{at} ], [ %x{at + 2}, %arm{at} ]"""
        for at in starts
    )
    return function("f", ty, body, starts.stop)


def many_functions(ty: str, size: int) -> str:
    count = size // (LINK_INSTRUCTIONS * LINKS_PER_FUNCTION)
    return "".join(chain(f"f{at}", ty, LINKS_PER_FUNCTION) for at in range(count))


SHAPES: dict[str, Callable[[str, int], str]] = {
    "one block": one_block,
    "many blocks": many_blocks,
    "many functions": many_functions,
}


def seconds_of(*command: str | Path, runs: int = RUNS) -> float:
    """The least CPU time of several runs, with the command's children."""
    times = []
    for _ in range(runs):
        with subprocess.Popen(command) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise RuntimeError(f"{command} failed")
        times.append(usage.ru_utime + usage.ru_stime)
    return min(times)


def peak_memory_of(*command: str | Path) -> int:
    # A child of this process would start with this process's peak.
    return int(subprocess.run(["time", "--format=%M", *command], stderr=subprocess.PIPE, check=True).stderr)


def measure(shape: Callable[[str, int], str], folder: Path, plugin: Path) -> dict[str, float]:
    def module(ty: str, size: int) -> Path:
        path = folder / f"{ty}-{size}.bc"
        subprocess.run(["llvm-as", "-o", path], input=HEAD + shape(ty, size), text=True, check=True)
        return path

    out, legalized = folder / "out", folder / "legalized.bc"
    wide, legal = module("i128", SMALL), module("i64", SMALL)
    small: list[str | Path] = ["spirv-legalize", wide, "--emit=bitcode", "-o", legalized]
    large: list[str | Path] = ["spirv-legalize", module("i128", LARGE), "--emit=bitcode", "-o", out]
    growth = seconds_of(*large) / seconds_of(*small)

    def llc(path: Path) -> float:
        return seconds_of("llc", "-filetype=obj", path, "-o", out)

    def passes(copies: int) -> float:
        pipeline = ",".join(["verify"] + ["spirv-legalize"] * copies)
        return seconds_of("opt", "-load-pass-plugin", plugin, f"-passes={pipeline}", "-disable-output", legal)

    # One run of the passes is too short to tell from opt's start.
    idle = (passes(20) - passes(0)) / 20
    unvalidated = seconds_of("spirv-legalize", wide, "--no-validate", "-o", out)
    validator = seconds_of("spirv-val", out)
    emitter = llc(legalized)
    return {
        "time, for 10 times the input": growth,
        "memory, for 10 times the input": peak_memory_of(*large) / peak_memory_of(*small),
        "idle passes / `llc`": idle / llc(legal),
        "tool / `llc`": unvalidated / emitter,
        "validator / `llc`": validator / emitter,
    }
