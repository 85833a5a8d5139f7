"""Polynomials with integer coefficients, in a normal form: equal ones compare equal."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

# The numbers of the variables that are multiplied, in order.
Monomial = tuple[int, ...]


@dataclass(frozen=True)
class Polynomial:
    terms: tuple[tuple[Monomial, int], ...]

    @staticmethod
    def of(terms: Iterable[tuple[Monomial, int]]) -> "Polynomial":
        sums: dict[Monomial, int] = defaultdict(int)
        for monomial, coefficient in terms:
            sums[monomial] += coefficient
        return Polynomial(tuple(sorted(term for term in sums.items() if term[1])))

    @staticmethod
    def constant(value: int) -> "Polynomial":
        return Polynomial.of([((), value)])

    def __add__(self, other: "Polynomial") -> "Polynomial":
        return Polynomial.of(self.terms + other.terms)

    def __sub__(self, other: "Polynomial") -> "Polynomial":
        return self + other * Polynomial.constant(-1)

    def __mul__(self, other: "Polynomial") -> "Polynomial":
        return Polynomial.of((tuple(sorted(m + n)), c * d) for m, c in self.terms for n, d in other.terms)

    def modulo(self, bits: int) -> "Polynomial":
        """With each coefficient as near to zero as multiples of 2^bits can bring it."""
        size = 1 << bits
        return Polynomial.of((m, c % size - (size if 2 * (c % size) > size else 0)) for m, c in self.terms)

    def divide(self, bits: int) -> tuple["Polynomial", "Polynomial"]:
        """q and r of q * 2^bits + r."""
        rest = self.modulo(bits)
        return Polynomial.of((m, c >> bits) for m, c in (self - rest).terms), rest

    def alignments(self) -> list[int]:
        """The counts of trailing zeros among the coefficients, in rising order."""
        return sorted({(c & -c).bit_length() - 1 for _, c in self.terms})

    def monomials(self) -> set[Monomial]:
        return {monomial for monomial, _ in self.terms if monomial}
