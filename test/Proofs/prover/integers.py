"""Restates a formula on bit vectors as one on integers, where Z3 need not build a multiplier out of gates."""

from collections.abc import Callable
from functools import reduce, wraps
from typing import Any, TypeVar

import z3
from algebra import Algebra, Number, constant
from bits import Bits, bit
from ir import Unsupported
from polynomial import Polynomial

Result = TypeVar("Result")

ONE = constant(1)
CONNECTIVES = {z3.Z3_OP_AND: z3.And, z3.Z3_OP_OR: z3.Or, z3.Z3_OP_NOT: z3.Not, z3.Z3_OP_IMPLIES: z3.Implies}
# For each order: whether it is signed, swaps its operands, and is negated, to become "less than".
ORDERS = {
    z3.Z3_OP_ULT: (False, False, False),
    z3.Z3_OP_UGT: (False, True, False),
    z3.Z3_OP_UGEQ: (False, False, True),
    z3.Z3_OP_ULEQ: (False, True, True),
    z3.Z3_OP_SLT: (True, False, False),
    z3.Z3_OP_SGT: (True, True, False),
    z3.Z3_OP_SGEQ: (True, False, True),
    z3.Z3_OP_SLEQ: (True, True, True),
}


def once(method: Callable[[Any, z3.ExprRef], Result]) -> Callable[[Any, z3.ExprRef], Result]:
    @wraps(method)
    def remembered(self: Any, term: z3.ExprRef) -> Any:
        key = method, term.get_id()
        if key not in self.known:
            # Holding the term keeps Z3 from giving its id to another.
            self.known[key] = method(self, term), term
        return self.known[key][0]

    return remembered


class Integers(Algebra):
    def __init__(self) -> None:
        super().__init__()
        self.known: dict[object, Any] = {}
        self.divisions: dict[tuple[Polynomial, Polynomial], Number] = {}

    @once
    def holds(self, formula: z3.BoolRef) -> z3.BoolRef:
        kind, parts = formula.decl().kind(), formula.children()
        if kind in CONNECTIVES:
            return CONNECTIVES[kind](*map(self.holds, parts))
        if kind in (z3.Z3_OP_EQ, z3.Z3_OP_DISTINCT):
            x, y = parts
            same = self.holds(x) == self.holds(y) if z3.is_bool(x) else self.equal(x, y)
            return same if kind == z3.Z3_OP_EQ else z3.Not(same)
        if kind in ORDERS:
            difference, negated = self.difference(formula)
            return self.linear(difference) >= 0 if negated else self.linear(difference) < 0
        if parts:
            raise Unsupported(f"{formula.decl()} on integers")
        return formula

    def difference(self, order: z3.BoolRef) -> tuple[Number, bool]:
        signed, swapped, negated = ORDERS[order.decl().kind()]
        x, y = map(self.signed if signed else self.unsigned, order.children())
        return y - x if swapped else x - y, negated

    def equal(self, x: Bits, y: Bits) -> z3.BoolRef:
        if z3.is_bv_value(x) and not z3.is_bv_value(y):
            x, y = y, x
        if z3.is_bv_value(y) and y.as_long() == 0 and z3.is_app_of(x, z3.Z3_OP_BOR):
            return z3.And([self.equal(part, y) for part in x.children()])
        if z3.is_bv_value(y) and y.as_long() == 0 and z3.is_app_of(x, z3.Z3_OP_BXOR):
            return self.equal(*x.children())
        if not (self.residue(x) - self.residue(y)).value.modulo(x.size()).terms:
            return z3.BoolVal(True)
        return self.linear(self.unsigned(x) - self.unsigned(y)) == 0

    def indicator(self, formula: z3.BoolRef) -> Number:
        """1 where the formula holds, and else 0."""
        if z3.is_not(formula):
            return ONE - self.indicator(formula.arg(0))
        if formula.decl().kind() not in ORDERS:
            return self.choose(self.holds(formula), ONE, constant(0))
        difference, negated = self.difference(formula)
        sign = self.floor(difference, formula.arg(0).size())
        return ONE + sign if negated else constant(0) - sign

    @once
    def unsigned(self, term: Bits) -> Number:
        return self.state_bounds(self.modulo(self.residue(term), term.size()))

    @once
    def signed(self, term: Bits) -> Number:
        number, half = self.residue(term), 1 << term.size() - 1
        if -half <= number.least and number.most < half:
            return number
        number = self.unsigned(term)
        return (number - (self.floor(number, term.size() - 1) << term.size())).within(-half, half - 1)

    @once
    def residue(self, term: Bits) -> Number:
        """A number whose low bits are those of the term."""
        parts = term.children()
        if len(parts) > 2 and not z3.is_app_of(term, z3.Z3_OP_ITE):
            raise Unsupported(f"{term.decl()} of many operands")
        match term.decl().kind():
            case z3.Z3_OP_BNUM:
                return constant(term.as_signed_long() if term.size() > 1 else term.as_long())
            case z3.Z3_OP_UNINTERPRETED:
                return self.variable(0, (1 << term.size()) - 1)
            case z3.Z3_OP_BADD:
                return self.tightened(self.residue(parts[0]) + self.residue(parts[1]), term.size())
            case z3.Z3_OP_BSUB:
                return self.residue(parts[0]) - self.residue(parts[1])
            case z3.Z3_OP_BNEG:
                return constant(0) - self.residue(parts[0])
            case z3.Z3_OP_BMUL:
                return self.state_bounds(self.factor(parts[0]) * self.factor(parts[1]))
            case z3.Z3_OP_ZERO_EXT:
                # This records that the number has no quotient at the new width.
                return self.modulo(self.unsigned(parts[0]), term.size())
            case z3.Z3_OP_SIGN_EXT:
                return self.signed(parts[0])
            case z3.Z3_OP_EXTRACT:
                return self.tightened(self.floor(self.residue(parts[0]), term.params()[1]), term.size())
            case z3.Z3_OP_CONCAT:
                return (self.unsigned(parts[0]) << parts[1].size()) + self.unsigned(parts[1])
            case z3.Z3_OP_BSHL if z3.is_bv_value(parts[1]):
                return self.residue(parts[0]) << min(parts[1].as_long(), term.size())
            case z3.Z3_OP_BLSHR if z3.is_bv_value(parts[1]):
                return self.floor(self.unsigned(parts[0]), min(parts[1].as_long(), term.size()))
            case z3.Z3_OP_BASHR if z3.is_bv_value(parts[1]):
                return self.floor(self.signed(parts[0]), min(parts[1].as_long(), term.size()))
            case z3.Z3_OP_BAND:
                return self.common_bits(*parts)
            case z3.Z3_OP_BOR | z3.Z3_OP_BXOR:
                x, y = map(self.unsigned, parts)
                twice = z3.is_app_of(term, z3.Z3_OP_BXOR)
                ones = (1 << max(x.most, y.most).bit_length()) - 1
                return self.state_bounds((x + y - (self.common_bits(*parts) << twice)).within(0, ones))
            case z3.Z3_OP_ITE if term.eq(bit(parts[0])):
                return self.indicator(parts[0])
            case z3.Z3_OP_ITE:
                return self.choose(self.holds(parts[0]), self.unsigned(parts[1]), self.unsigned(parts[2]))
            case z3.Z3_OP_BUDIV | z3.Z3_OP_BUREM:
                return self.divide(*map(self.unsigned, parts))[z3.is_app_of(term, z3.Z3_OP_BUREM)]
            case z3.Z3_OP_BSDIV | z3.Z3_OP_BSREM:
                return self.divide(*map(self.signed, parts))[z3.is_app_of(term, z3.Z3_OP_BSREM)]
        raise Unsupported(f"{term.decl()} on integers")

    def factor(self, term: Bits) -> Number:
        return self.unsigned(term) if z3.is_bv_value(term) else self.residue(term)

    def common_bits(self, x: Bits, y: Bits) -> Number:
        """x & y, as an unsigned number."""
        for value, mask in ((x, y), (y, x)):
            number, pattern = self.unsigned(value), self.residue(mask)
            if z3.is_bv_value(mask):
                return self.masked(number, mask.as_long())
            if pattern.least >= -1 and pattern.most <= 0:
                return number * (constant(0) - pattern)
            if not pattern.value.modulo(number.most.bit_length()).terms:
                return constant(0)
        left, right = self.unsigned(x), self.unsigned(y)
        # At most one of the two steps of adding a limb and a carry wraps.
        if left.most == right.most == 1 and self.stays_below(left + right, 2):
            return constant(0)
        a, b, ones = self.linear(left), self.linear(right), (1 << x.size()) - 1
        return self.variable(
            0, min(left.most, right.most), lambda both: z3.And(both <= a, both <= b, a + b - both <= ones)
        )

    def masked(self, number: Number, mask: int) -> Number:
        # Each run of ones is the difference of two remainders.
        edges = [at for at in range(mask.bit_length() + 1) if (mask ^ mask << 1) >> at & 1]
        runs = [
            self.modulo(number, end) - self.modulo(number, start)
            for start, end in zip(edges[::2], edges[1::2], strict=True)
        ]
        return reduce(Number.__add__, runs, constant(0)).within(0, min(mask, number.most))

    def divide(self, x: Number, y: Number) -> tuple[Number, Number]:
        """Rounds toward zero. The quotient by zero is arbitrary: a claim assumes or proves that there is none."""
        key = x.value, y.value
        if key not in self.divisions:
            most = max(-x.least, x.most)
            self.divisions[key] = quotient = self.variable(0 if min(x.least, y.least) >= 0 else -most, most)
            if y.least == y.most != 0:
                rest, bound = self.linear(x - quotient * y), abs(y.least) - 1
                self.facts.append(
                    z3.If(self.linear(x) < 0, z3.And(-bound <= rest, rest <= 0), z3.And(0 <= rest, rest <= bound))
                )
        rest = (x - self.divisions[key] * y).within(min(x.least, 0), max(x.most, 0))
        return self.divisions[key], rest.within(0, y.most - 1) if x.least >= 0 and y.least == y.most > 0 else rest
