#include "Host/Operations.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace spirv_run {
namespace {

APInt extend(const APInt &X, unsigned Bits, bool Signed) {
  return Signed ? X.sext(Bits) : X.zext(Bits);
}

bool less(const APInt &A, const APInt &B, bool Signed) {
  return Signed ? A.slt(B) : A.ult(B);
}

APInt minimum(const APInt &A, const APInt &B, bool Signed) {
  return less(A, B, Signed) ? A : B;
}
APInt maximum(const APInt &A, const APInt &B, bool Signed) {
  return less(A, B, Signed) ? B : A;
}

/// An operand at a width where no sum or product of the operands overflows.
APInt exact(const APInt &X, bool Signed) {
  return extend(X, 2 * X.getBitWidth() + 2, Signed);
}

APInt product(Operands X, bool Signed) {
  return exact(X[0], Signed) * exact(X[1], Signed);
}

APInt multiplyHigh(Operands X, bool Signed) {
  return product(X, Signed).extractBits(X[0].getBitWidth(), X[0].getBitWidth());
}

APInt overflows(const APInt &Exact, const APInt &Operand, bool Signed) {
  return bit(exact(Exact.trunc(Operand.getBitWidth()), Signed) != Exact);
}

APInt halfSum(Operands X, bool Signed, unsigned Round) {
  return (exact(X[0], Signed) + exact(X[1], Signed) + Round)
      .extractBits(X[0].getBitWidth(), 1);
}

APInt sameWidth(const APInt &X, unsigned Value) {
  return APInt(X.getBitWidth(), Value);
}

APInt funnel(Operands X, bool Left) {
  unsigned Bits = X[0].getBitWidth(), Amount = X[2].urem(Bits);
  return X[0].concat(X[1]).extractBits(Bits, Left ? Bits - Amount : Amount);
}

APInt saturate(const APInt &Exact, unsigned Bits, bool Signed) {
  return Signed ? Exact.truncSSat(Bits) : Exact.truncUSat(Bits);
}

struct IntegerRow {
  StringLiteral Name;
  size_t Count;
  APInt (*Compute)(Operands X, bool Signed);
};

#define OP(Name, Count, Formula)                                               \
  {Name, Count,                                                                \
   [](Operands X, [[maybe_unused]] bool S) -> APInt { return Formula; }}
constexpr IntegerRow IntegerRows[] = {
    OP("add", 2, X[0] + X[1]),
    OP("sub", 2, X[0] - X[1]),
    OP("mul", 2, X[0] * X[1]),
    OP("div", 2, S ? X[0].sdiv(X[1]) : X[0].udiv(X[1])),
    OP("rem", 2, S ? X[0].srem(X[1]) : X[0].urem(X[1])),
    OP("and", 2, X[0] & X[1]),
    OP("or", 2, X[0] | X[1]),
    OP("xor", 2, X[0] ^ X[1]),
    OP("nand", 2, ~(X[0] & X[1])),
    OP("shl", 2, X[0].shl(X[1])),
    OP("lshr", 2, X[0].lshr(X[1])),
    OP("ashr", 2, X[0].ashr(X[1])),
    OP("min", 2, minimum(X[0], X[1], S)),
    OP("max", 2, maximum(X[0], X[1], S)),
    OP("clamp", 3, minimum(maximum(X[0], X[1], S), X[2], S)),
    OP("cmp", 2, APInt(2, less(X[0], X[1], S) ? 3 : X[0] != X[1])),
    OP("abs", 1, S ? X[0].abs() : X[0]),
    OP("abs_diff", 2, maximum(X[0], X[1], S) - minimum(X[0], X[1], S)),
    OP("add_sat", 2, S ? X[0].sadd_sat(X[1]) : X[0].uadd_sat(X[1])),
    OP("sub_sat", 2, S ? X[0].ssub_sat(X[1]) : X[0].usub_sat(X[1])),
    OP("shl_sat", 2, S ? X[0].sshl_sat(X[1]) : X[0].ushl_sat(X[1])),
    OP("mad_sat", 3,
       saturate(product(X, S) + exact(X[2], S), X[0].getBitWidth(), S)),
    OP("add_overflows", 2, overflows(exact(X[0], S) + exact(X[1], S), X[0], S)),
    OP("sub_overflows", 2, overflows(exact(X[0], S) - exact(X[1], S), X[0], S)),
    OP("mul_overflows", 2, overflows(product(X, S), X[0], S)),
    OP("hadd", 2, halfSum(X, S, 0)),
    OP("rhadd", 2, halfSum(X, S, 1)),
    OP("mul_hi", 2, multiplyHigh(X, S)),
    OP("mad_hi", 3, multiplyHigh(X, S) + X[2]),
    OP("mul24", 2, X[0] * X[1]),
    OP("mad24", 3, X[0] * X[1] + X[2]),
    OP("upsample", 2, X[0].concat(X[1])),
    OP("clz", 1, sameWidth(X[0], X[0].countl_zero())),
    OP("ctz", 1, sameWidth(X[0], X[0].countr_zero())),
    OP("popcount", 1, sameWidth(X[0], X[0].popcount())),
    OP("bswap", 1, X[0].byteSwap()),
    OP("bit_reverse", 1, X[0].reverseBits()),
    OP("rotate", 2, X[0].rotl(X[1])),
    OP("fshl", 3, funnel(X, true)),
    OP("fshr", 3, funnel(X, false)),
    OP("bitselect", 3, (X[0] & ~X[2]) | (X[1] & X[2])),
    OP("inc_wrap", 2, X[0].uge(X[1]) ? sameWidth(X[0], 0) : X[0] + 1),
    OP("dec_wrap", 2, X[0].isZero() || X[0].ugt(X[1]) ? X[1] : X[0] - 1),
    OP("sub_cond", 2, X[0].uge(X[1]) ? X[0] - X[1] : X[0]),
};
#undef OP

} // namespace

Operation integerOperation(StringRef Name, bool Signed, size_t Count) {
  for (const IntegerRow &E : IntegerRows)
    if (E.Name == Name && E.Count <= Count)
      return [&E, Signed](Operands X) { return E.Compute(X, Signed); };
  return nullptr;
}

} // namespace spirv_run
