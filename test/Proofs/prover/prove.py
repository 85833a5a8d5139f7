"""Decides whether the emitted function keeps the meaning of the original."""

from dataclasses import dataclass

import z3
from bits import variables_in
from claims import Method
from cuts import cut
from integers import Integers
from ir import Module, Unsupported
from merges import merge
from obligations import WRONG, Obligations, obligations, require_limbs
from search import Undecided, find_model

PROVED, REFUTED, UNDECIDED = "proved", "refuted", "undecided"


@dataclass(frozen=True)
class Verdict:
    outcome: str
    detail: str = ""


def impossible_on_integers(formula: z3.BoolRef, seconds: float) -> bool:
    integers = Integers()
    solver = z3.SimpleSolver()
    solver.set(timeout=int(seconds * 1000))
    solver.add(restated := z3.simplify(integers.holds(formula)))
    if not z3.is_false(restated):
        solver.add(integers.facts)
    return bool(solver.check() == z3.unsat)


def describe(model: z3.ModelRef) -> str:
    values = sorted(f"{name} = {model[name].as_long():#x}" for name in model if name.name().startswith("%"))
    return ", ".join(values) or "any arguments"


def ruled_out(what: str, owed: Obligations, method: Method, limb_bits: int, seconds: float) -> bool:
    """Tries a simpler problem, which has every solution of the real one and perhaps more."""
    formula = owed.violations[what]
    try:
        if what == WRONG and owed.hints.landmarks:
            parts = merge(formula, owed.hints.landmarks, owed.wanted, limb_bits, seconds)
            return all(find_model(part, [], seconds) is None for part in parts)
        if method == Method.CUTS:
            return find_model(cut(formula, owed.wanted, limb_bits), [], seconds) is None
        return method == Method.INTEGERS and impossible_on_integers(formula, seconds)
    except (Unsupported, Undecided):
        return False


def can_hold(formula: z3.BoolRef, seconds: float) -> bool:
    """Small arguments nearly always do, and spare the solver a multiplier."""
    for value in (0, 1):
        small = [(variable, z3.BitVecVal(value, variable.size())) for variable in variables_in(formula)]
        if z3.is_true(z3.simplify(z3.substitute(formula, *small))):
            return True
    return find_model(formula, [], seconds) is not None


def prove(name: str, before: Module, after: Module, limb_bits: int, method: Method, seconds: float) -> Verdict:
    try:
        require_limbs(after[name], limb_bits)
        owed = obligations(name, before, after)
        if not can_hold(owed.defined, seconds):
            return Verdict(UNDECIDED, "the operation is never defined, so the claim says nothing")
        for what, formula in owed.violations.items():
            if ruled_out(what, owed, method, limb_bits, seconds):
                continue
            if (model := find_model(formula, owed.hints.cases if what == WRONG else [], seconds)) is not None:
                return Verdict(REFUTED, f"{what} for {describe(model)}")
    except Unsupported as reason:
        return Verdict(UNDECIDED, f"cannot handle {reason}")
    except (Undecided, z3.Z3Exception) as reason:
        return Verdict(UNDECIDED, f"the solver gave up ({reason})")
    return Verdict(PROVED)
