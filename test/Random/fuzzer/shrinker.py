"""Shrinks a failing kernel by leaving out programs and steps, which keeps it defined."""

from dataclasses import replace


def remove_chunks(items, still_fails):
    """Drops halves, then quarters and so on, last first, as a step can go only after its users."""
    size = len(items)
    while size > 1:
        size = (size + 1) // 2
        for start in reversed(range(0, len(items), size)):
            if still_fails(rest := items[:start] + items[start + size :]):
                items = rest
    return items


def shrink(kernel, failure, check):
    """Gives the smallest kernel found that fails in the same way. `check(kernel)` gives a Failure, or None."""
    verdicts = {}

    def attempt(**changes):
        nonlocal kernel
        candidate = replace(kernel, **changes)
        if not candidate.programs or (text := candidate.text()) is None:
            return False
        if (key := (text, candidate.settings)) not in verdicts:
            result = check(candidate)
            verdicts[key] = result is not None and result.symptom == failure.symptom
        if verdicts[key]:
            kernel = candidate
        return verdicts[key]

    remove_chunks(kernel.programs, lambda programs: attempt(programs=programs))
    for simpler in ({"optimize": False}, {"plugin": False}):
        attempt(settings=replace(kernel.settings, **simpler))
    # With every value stored, the steps between the fault and the output can go.
    attempt(omitted=frozenset())
    every = [step for program in kernel.programs for step in program.root.walk()]
    before = None
    while before != (before := [step for step in every if step not in kernel.omitted]):
        remove_chunks(before, lambda kept: attempt(omitted=frozenset(every).difference(kept)))
    return kernel
