"""Unbounded integers as polynomials with bounds, and the linear facts that Z3 is given about them.

A quotient by a power of two is a new variable, shared by all dividends that differ by multiples of that power. So
the carries of a long sum cancel before Z3 sees them. A product of variables is, to Z3, any number within its bounds.
That forgets facts and invents none: a proof holds, and a model means nothing.
"""

from collections.abc import Callable
from dataclasses import dataclass

import z3
from polynomial import Monomial, Polynomial


@dataclass(frozen=True)
class Number:
    value: Polynomial
    least: int
    most: int

    def __add__(self, other: "Number") -> "Number":
        return Number(self.value + other.value, self.least + other.least, self.most + other.most)

    def __sub__(self, other: "Number") -> "Number":
        return Number(self.value - other.value, self.least - other.most, self.most - other.least)

    def __mul__(self, other: "Number") -> "Number":
        corners = [x * y for x in (self.least, self.most) for y in (other.least, other.most)]
        return Number(self.value * other.value, min(corners), max(corners))

    def __lshift__(self, bits: int) -> "Number":
        return self * constant(1 << bits)

    def within(self, least: int, most: int) -> "Number":
        """The caller knows these bounds to hold."""
        return Number(self.value, max(self.least, least), min(self.most, most))


def constant(value: int) -> Number:
    return Number(Polynomial.constant(value), value, value)


class Algebra:
    def __init__(self) -> None:
        self.facts: list[z3.BoolRef] = []
        self.ranges: dict[Number, None] = {}
        self.variables: list[Number] = []
        self.atoms: dict[Monomial, z3.ArithRef] = {}
        self.quotients: dict[tuple[Polynomial, int], Polynomial] = {}

    def state_bounds(self, number: Number) -> Number:
        if number not in self.ranges:
            self.ranges[number] = None
            value = self.linear(number)
            self.facts += [value >= number.least, value <= number.most]
        return number

    def variable(self, least: int, most: int, define: Callable[[z3.ArithRef], z3.BoolRef] | None = None) -> Number:
        if least == most:
            return constant(least)
        monomial = (len(self.variables),)
        self.variables.append(Number(Polynomial.of([(monomial, 1)]), least, most))
        if define:
            self.facts.append(define(self.atom(monomial)))
        return self.variables[monomial[0]]

    def bounded(self, value: Polynomial) -> Number:
        """With the bounds that its variables give it."""
        least = most = 0
        for monomial, coefficient in value.terms:
            term = constant(coefficient)
            for variable in monomial:
                term *= self.variables[variable]
            least, most = least + term.least, most + term.most
        return Number(value, least, most)

    def atom(self, monomial: Monomial) -> z3.ArithRef:
        if monomial not in self.atoms:
            self.atoms[monomial] = z3.Int("*".join(f"v{variable}" for variable in monomial))
            self.state_bounds(self.bounded(Polynomial.of([(monomial, 1)])))
            for at, variable in enumerate(monomial):
                if len(monomial) > 1 and (self.variables[variable].least, self.variables[variable].most) == (0, 1):
                    others = self.atom(monomial[:at] + monomial[at + 1 :])
                    self.facts.append(self.atoms[monomial] == z3.If(self.atom((variable,)) == 1, others, 0))
        return self.atoms[monomial]

    def linear(self, number: Number) -> z3.ArithRef:
        terms = [c * self.atom(monomial) if monomial else z3.IntVal(c) for monomial, c in number.value.terms]
        return z3.Sum(terms) if terms else z3.IntVal(0)

    def floor(self, number: Number, bits: int) -> Number:
        """number / 2^bits, rounded down."""
        whole, rest = number.value.divide(bits)
        least, most = number.least >> bits, number.most >> bits
        if least == most:
            self.quotients.setdefault((rest, bits), Polynomial.constant(least) - whole)
            return constant(least)
        # A sign is the same variable at each width that the number is extended to.
        if (needed := max(~number.least, number.most).bit_length()) < bits:
            self.quotients.setdefault((rest, bits), self.floor(number, needed).value - whole)
        if (rest, bits) not in self.quotients:
            self.quotients[rest, bits] = self.new_quotient(self.bounded(rest), bits).value
        return self.bounded(whole + self.quotients[rest, bits]).within(least, most)

    def tightened(self, number: Number, bits: int) -> Number:
        """The high limb of a product takes two carries without wrapping, which its bounds alone just fail to show."""
        size = 1 << bits
        if number.least >= 0 and number.most == size and self.stays_below(number, size):
            number = number.within(0, size - 1)
        return self.modulo(self.state_bounds(number), bits) if 0 <= number.least <= number.most < size else number

    def stays_below(self, number: Number, limit: int) -> bool:
        """Uses only the bounds within two shared terms of the number, and on the reals, which is quick."""

        def real(of: Number) -> z3.ArithRef:
            return z3.Sum([c * z3.Real(str(monomial)) if monomial else z3.RealVal(c) for monomial, c in of.value.terms])

        reached = number.value.monomials()
        for _ in range(2):
            near = [known for known in self.ranges if reached & known.value.monomials()]
            reached = reached.union(*(known.value.monomials() for known in near))
        solver = z3.SimpleSolver()
        solver.add(real(number) >= limit)
        for known in self.ranges:
            if (terms := known.value.monomials()) and terms <= reached:
                solver.add(real(known) >= known.least, real(known) <= known.most)
        return bool(solver.check() == z3.unsat)

    def new_quotient(self, number: Number, bits: int) -> Number:
        if number.least >> bits == number.most >> bits:
            return constant(number.least >> bits)
        # Terms that stay below the unit of all the others cannot change the quotient.
        for unit in filter(None, reversed(number.value.alignments())):
            upper, lower = map(self.bounded, number.value.divide(unit))
            if lower.least >= 0 and lower.most >> unit == 0:
                return self.floor(upper, bits - unit)
        quotient = self.variable(number.least >> bits, number.most >> bits)
        self.state_bounds((number - (quotient << bits)).within(0, (1 << bits) - 1))
        return quotient

    def modulo(self, number: Number, bits: int) -> Number:
        return (number - (self.floor(number, bits) << bits)).within(0, (1 << bits) - 1)

    def choose(self, condition: z3.BoolRef, x: Number, y: Number) -> Number:
        chosen = z3.If(condition, self.linear(x), self.linear(y))
        return self.variable(min(x.least, y.least), max(x.most, y.most), lambda new: new == chosen)
