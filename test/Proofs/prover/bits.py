"""Bit vectors, and what computing one may entail."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import z3

Bits = z3.BitVecRef


@dataclass(frozen=True)
class Case:
    """That the bits of a term from `low` upward begin with this value."""

    term: Bits
    low: int
    value: Bits

    def condition(self) -> z3.BoolRef:
        return z3.Extract(self.low + self.value.size() - 1, self.low, self.term) == self.value


@dataclass(frozen=True)
class Landmark:
    """An intermediate value that the emitted code is likely to compute too, at least where `given` holds."""

    value: Bits
    given: z3.BoolRef
    cases: list[Case]


@dataclass
class Effects:
    # The conditions under which an instruction gives poison, and has undefined behaviour.
    poison: list[z3.BoolRef] = field(default_factory=list)
    undefined: list[z3.BoolRef] = field(default_factory=list)
    # Hints, which change no verdict. The solver does well to take the cases one at a time.
    cases: list[Case] = field(default_factory=list)
    landmarks: list[Landmark] = field(default_factory=list)


def bit(condition: z3.BoolRef) -> Bits:
    return z3.If(condition, z3.BitVecVal(1, 1), z3.BitVecVal(0, 1))


def resize(x: Bits, bits: int, signed: bool = False) -> Bits:
    if bits <= x.size():
        return z3.Extract(bits - 1, 0, x) if bits < x.size() else x
    return (z3.SignExt if signed else z3.ZeroExt)(bits - x.size(), x)


def join(parts: Iterable[Bits]) -> Bits:
    """The first part is the least significant."""
    ordered = list(parts)[::-1]
    return z3.Concat(ordered) if len(ordered) > 1 else ordered[0]


def split(x: Bits, bits: int) -> list[Bits]:
    return [z3.Extract(low + bits - 1, low, x) for low in range(0, x.size(), bits)]


def limits(bits: int, signed: bool) -> tuple[int, int]:
    return (-(1 << bits - 1), (1 << bits - 1) - 1) if signed else (0, (1 << bits) - 1)


def bit_vectors_in(roots: Iterable[z3.ExprRef]) -> list[Bits]:
    """Each once, and operands first."""
    found: dict[int, z3.ExprRef] = {}

    def visit(term: z3.ExprRef) -> None:
        if term.get_id() not in found:
            for operand in term.children():
                visit(operand)
            found[term.get_id()] = term

    for root in roots:
        visit(root)
    return [term for term in found.values() if z3.is_bv(term)]


def variables_in(formula: z3.BoolRef) -> list[Bits]:
    return [term for term in bit_vectors_in([formula]) if z3.is_app_of(term, z3.Z3_OP_UNINTERPRETED)]
