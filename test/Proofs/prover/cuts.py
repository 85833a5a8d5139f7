"""Takes products and quotients out of a formula, so that what uses them can be decided on bits.

The integers show which emitted terms are the limbs of such a value. The value and those terms then become one new
variable, which may be anything within the bounds of the value.
"""

import z3
from bits import Bits, bit_vectors_in, resize, split
from integers import Integers
from ir import Unsupported
from polynomial import Polynomial

COSTLY = {z3.Z3_OP_BMUL, z3.Z3_OP_BUDIV, z3.Z3_OP_BUREM, z3.Z3_OP_BSDIV, z3.Z3_OP_BSREM}


def cut(formula: z3.BoolRef, original: list[Bits], limb_bits: int) -> z3.BoolRef:
    """A formula that can hold if the given one can. Original lists the results of the function before the pass."""
    integers = Integers()
    limbs: dict[tuple[int, Polynomial], list[Bits]] = {}
    for term in bit_vectors_in([formula]):
        if term.size() <= limb_bits and not z3.is_const(term):
            try:
                limbs.setdefault((term.size(), integers.residue(term).value.modulo(term.size())), []).append(term)
            except Unsupported:
                continue

    bounds, replacements = [], []
    for term in bit_vectors_in(original):
        if term.decl().kind() not in COSTLY:
            continue
        number = integers.residue(term)
        signed = number.least < 0
        needed = max(~number.least, number.most, 1).bit_length() + signed
        whole = z3.FreshConst(z3.BitVecSort(-(-needed // limb_bits) * limb_bits))
        extended = resize(whole, whole.size() + 1, signed)
        bounds += [extended >= number.least, extended <= number.most]
        replacements.append((term, resize(whole, term.size(), signed)))
        # The lowest limbs may be multiplied in halves, and a quotient that is reached so is another variable.
        forms, half = [number], limb_bits // 2
        for limb in split(whole, limb_bits):
            for bits in {bits for bits, _ in limbs}:
                for residue in {form.value.modulo(bits) for form in forms}:
                    replacements += [(other, resize(limb, bits)) for other in limbs.get((bits, residue), [])]
            by_halves = integers.floor(integers.floor(forms[0], half), half)
            forms = [by_halves, *(integers.floor(form, limb_bits) for form in forms)]
    return z3.And(z3.substitute(formula, *replacements), *bounds)
