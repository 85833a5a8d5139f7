"""Finds the failing programs of a kernel, shrinks them, and tells whose fault each is likely to be."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from commands import Outcome, run
from generator import Kernel
from routes import RAW, Route
from shrinker import shrink

# opt gave up on a valid program, so the passes never saw it.
OPTIMIZER = "LLVM's optimizer"


@dataclass(frozen=True)
class Finding:
    name: str
    failure: Outcome
    suspect: str


def suspect(route: Route, failure: Outcome) -> str:
    if failure.command in route.prepare():
        return "the generator" if run(["opt", "-disable-output", RAW], route.folder).status else OPTIMIZER
    if failure.command[0] != route.tools.run:
        return "the passes or the emitter"
    expected = route.on_host(RAW)
    if expected is None:
        return "the generator or the host run, as the program does not run on the host"
    if route.on_host(route.source) != expected:
        return "the generator or LLVM's optimizer, as opt changes the result on the host"
    if route.passes_change_result():
        return "the passes, as they change the result on the host"
    if route.right_on_plain_device():
        return "the device, or a promise that the module does not keep, as it is right with pocl's optimizer off"
    return "the emitter or the device, as the legalized IR is right on the host"


def cheapest_test(route: Route, failure: Outcome) -> Callable[[Kernel], bool]:
    """The device takes over a second for the smallest kernel, so it is asked only if nothing else shows the fault."""
    ran = failure.command[0] == route.tools.run
    if ran and route.passes_change_result():
        return lambda kernel: replace(route, kernel=kernel).passes_change_result()

    def fails_alike(kernel: Kernel) -> bool:
        outcome = (Route.check if ran else Route.compile)(replace(route, kernel=kernel))
        return outcome is not None and outcome.symptom == failure.symptom

    return fails_alike


def first_wrong_byte(failure: Outcome) -> int | None:
    found = re.search(r"\[(\d+)\] host", failure.output)
    return int(found[1]) if found else None


def examine(route: Route, shrinking: bool) -> Iterator[Finding]:
    """The route's folder holds the reproducer of each finding until the next is asked for."""
    while route.kernel.programs and (failure := route.check()):
        small, name = route, f"seed-{route.kernel.seed}"
        if shrinking:
            kernel = shrink(route.kernel, cheapest_test(route, failure), first_wrong_byte(failure))
            small = replace(route, kernel=kernel)
            if small_failure := small.check():
                failure, name = small_failure, f"{name}-{small.kernel.programs[0].name}"
            else:
                small = route
        blamed = suspect(small, failure)
        # Finding the suspect ran other commands in the folder.
        yield Finding(name, small.check() or failure, blamed)
        # One failing program must not hide the others.
        rest = tuple(program for program in route.kernel.programs if program not in small.kernel.programs)
        route = replace(route, kernel=replace(route.kernel, programs=rest))
