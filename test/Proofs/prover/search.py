"""Asks Z3 whether a formula on bit vectors can hold."""

import time
from itertools import chain

import z3
from bits import Bits, Case, join


class Undecided(Exception):
    """The solver ran out of time or memory."""


def pinned(term: Bits, low: int, value: Bits) -> list[tuple[Bits, Bits]]:
    """Each part of the term that the value covers, and its form with those bits written in. Low may be negative."""
    start, end = max(low, 0), min(low + value.size(), term.size())
    if start >= end or z3.is_bv_value(term):
        return []
    if z3.is_app_of(term, z3.Z3_OP_CONCAT):
        upper, lower = term.children()
        return pinned(lower, low, value) + pinned(upper, low - lower.size(), value)
    fields = [(term, 0, start), (value, start - low, end - low), (term, end, term.size())]
    return [(term, join(z3.Extract(to - 1, at, whole) for whole, at, to in fields if at < to))]


def find_model(formula: z3.BoolRef, cases: list[Case], seconds: float) -> z3.ModelRef | None:
    """None only if there is no model. Within one case, a variable shift folds to wiring."""
    deadline = time.monotonic() + seconds
    parts = (z3.And(c.condition(), z3.substitute(formula, *pinned(c.term, c.low, c.value))) for c in cases)
    for part in chain(parts, [z3.And(formula, *(z3.Not(case.condition()) for case in cases))]):
        if z3.is_false(part := z3.simplify(part)):
            continue
        solver = z3.SolverFor("QF_BV")
        solver.set(timeout=max(1, int((deadline - time.monotonic()) * 1000)))
        solver.add(part)
        answer = solver.check()
        if answer == z3.sat:
            return solver.model()
        if answer != z3.unsat:
            raise Undecided(solver.reason_unknown())
    return None
