"""Shrinks a failing kernel by leaving out programs and steps, which keeps it defined."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from choices import T
from generator import Kernel
from settings import Settings


def remove_chunks(items: Sequence[T], still_fails: Callable[[tuple[T, ...]], bool]) -> None:
    """Drops halves, then quarters and so on, last first, as a step can go only after its users."""
    size = len(items)
    while size > 1:
        size = (min(size, len(items)) + 1) // 2
        for start in reversed(range(0, len(items), size or 1)):
            if still_fails(rest := (*items[:start], *items[start + size :])):
                items = rest


def shrink(kernel: Kernel, fails: Callable[[Kernel], bool], wrong_byte: int | None) -> Kernel:
    """Gives the smallest kernel found that still fails."""
    verdicts: dict[tuple[str, Settings], bool] = {}

    def attempt(candidate: Kernel) -> bool:
        nonlocal kernel
        if not candidate.programs or (text := candidate.text()) is None:
            return False
        if (key := (text, candidate.settings)) not in verdicts:
            verdicts[key] = fails(candidate)
        if verdicts[key]:
            kernel = candidate
        return verdicts[key]

    if wrong_byte is not None:
        attempt(replace(kernel, programs=(kernel.owner(wrong_byte),)))
    remove_chunks(kernel.programs, lambda programs: attempt(replace(kernel, programs=programs)))
    attempt(replace(kernel, settings=replace(kernel.settings, debug_info=False)))
    attempt(replace(kernel, settings=replace(kernel.settings, optimize=False)))
    attempt(replace(kernel, settings=replace(kernel.settings, plugin=False)))
    # With every value stored, the steps between the fault and the output can go.
    attempt(replace(kernel, omitted=frozenset()))
    every = [step for program in kernel.programs for step in program.root.walk()]
    before = None
    while before != (before := [step for step in every if step not in kernel.omitted]):
        remove_chunks(before, lambda kept: attempt(replace(kernel, omitted=frozenset(every).difference(kept))))
    return kernel
