"""Lets the original use the emitted code's copy of an intermediate value, once the two are proved equal.

The solver does not find such equalities, and would prove them anew for each use of the value.
"""

import z3
from bits import Bits, Case, Landmark, bit_vectors_in, join, resize, split
from search import find_model


def find_copy(wanted: Bits, given: z3.BoolRef, cases: list[Case], candidates: list[Bits], seconds: float) -> Bits:
    """The first candidate that is the wanted value once extended, or else that value itself."""
    # A model that tells one candidate from the value rules out most of the others too.
    models: list[z3.ModelRef] = []
    for candidate in candidates:
        differs = z3.And(given, wanted != resize(candidate, wanted.size()))
        if any(z3.is_true(model.eval(differs, model_completion=True)) for model in models):
            continue
        if (model := find_model(differs, cases, seconds)) is None:
            return candidate
        models.insert(0, model)
    return wanted


def merge(
    formula: z3.BoolRef, landmarks: list[Landmark], original: list[Bits], limb_bits: int, seconds: float
) -> list[z3.BoolRef]:
    """Formulas of which one can hold if the given one can. Original lists the results before the pass."""
    old = {term.get_id() for term in bit_vectors_in(original) if term.children()}
    candidates = [z3.BitVecVal(0, 1)] + [
        term
        for term in bit_vectors_in([formula])
        if term.get_id() not in old and term.size() <= limb_bits and not z3.is_bv_value(term)
    ]
    merged: list[tuple[Bits, Bits]] = []
    copies: list[Bits] = []
    for landmark in landmarks:
        bits = landmark.value.size()
        value = resize(z3.substitute(landmark.value, *merged), bits + -bits % limb_bits)
        cases = [Case(z3.substitute(case.term, *merged), case.low, case.value) for case in landmark.cases]
        copies = [find_copy(limb, landmark.given, cases, candidates, seconds) for limb in split(value, limb_bits)]
        merged.append((landmark.value, resize(join(resize(copy, limb_bits) for copy in copies), bits)))

    given = z3.And([landmark.given for landmark in landmarks])
    # What follows the last landmark needs to know nothing of how it was computed.
    forgotten = [(copy, z3.FreshConst(copy.sort())) for copy in copies if not z3.is_const(copy)]
    return [z3.And(given, z3.substitute(z3.substitute(formula, *merged), *forgotten)), z3.And(z3.Not(given), formula)]
