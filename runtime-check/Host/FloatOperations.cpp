#include "Host/Operations.h"

#include "llvm/ADT/APSInt.h"
#include "llvm/IR/Instructions.h"

#include <array>
#include <cmath>

using namespace llvm;

namespace spirv_run {
namespace {

constexpr RoundingMode Nearest = RoundingMode::NearestTiesToEven;

const fltSemantics &semantics(unsigned Bits) {
  return Bits == 16   ? APFloat::IEEEhalf()
         : Bits == 32 ? APFloat::IEEEsingle()
                      : APFloat::IEEEdouble();
}

APFloat toFloat(const APInt &X) { return {semantics(X.getBitWidth()), X}; }

APInt resize(APFloat Value, unsigned Bits, RoundingMode Rounding) {
  bool Inexact = false;
  Value.convert(semantics(Bits), Rounding, &Inexact);
  return Value.bitcastToAPInt();
}

double toDouble(const APInt &X) {
  if (X.getBitWidth() == 32)
    return X.bitsToFloat();
  return (X.getBitWidth() == 64 ? X : resize(toFloat(X), 64, Nearest))
      .bitsToDouble();
}

int toExponent(const APInt &X) {
  return X.sext(X.getBitWidth() + 32).truncSSat(32).getSExtValue();
}

APInt fused(Operands X) {
  APFloat Value = toFloat(X[0]);
  Value.fusedMultiplyAdd(toFloat(X[1]), toFloat(X[2]), Nearest);
  return Value.bitcastToAPInt();
}

APInt withSign(APInt X, bool Negative) {
  X.setBitVal(X.getBitWidth() - 1, Negative);
  return X;
}

APInt bit(bool Value) { return APInt(1, Value); }

struct Entry {
  StringLiteral Name;
  size_t Count;
  APInt (*Compute)(Operands X);
};

template <typename Formula>
APInt inDouble(Operands X, size_t Count, Formula Compute) {
  std::array<double, 3> Values = {};
  for (size_t I = 0; I < Count; ++I)
    Values[I] = toDouble(X[I]);
  return floatBits(Compute(Values), X[0].getBitWidth());
}

#define BITS(Name, Count, Formula)                                             \
  {Name, Count, [](Operands X) -> APInt { return Formula; }}
// A double has over twice a float's precision, so rounding again is harmless
// for the operations that must be exact.
#define REAL(Name, Count, Formula)                                             \
  BITS(Name, Count, inDouble(X, Count, [](auto &V) { return Formula; }))
#define LIBM1(Name) REAL(#Name, 1, std::Name(V[0]))
#define LIBM2(Name) REAL(#Name, 2, std::Name(V[0], V[1]))
constexpr Entry Table[] = {
    REAL("add", 2, V[0] + V[1]),
    REAL("sub", 2, V[0] - V[1]),
    REAL("mul", 2, V[0] * V[1]),
    REAL("div", 2, V[0] / V[1]),
    REAL("min", 2, std::fmin(V[0], V[1])),
    REAL("max", 2, std::fmax(V[0], V[1])),
    REAL("clamp", 3, std::fmin(std::fmax(V[0], V[1]), V[2])),
    REAL("rsqrt", 1, 1 / std::sqrt(V[0])),
    REAL("exp10", 1, std::pow(10.0, V[0])),
    BITS("fma", 3, fused(X)),
    BITS("fabs", 1, withSign(X[0], false)),
    BITS("copysign", 2, withSign(X[0], X[1].isNegative())),
    BITS("minimum", 2, minimum(toFloat(X[0]), toFloat(X[1])).bitcastToAPInt()),
    BITS("maximum", 2, maximum(toFloat(X[0]), toFloat(X[1])).bitcastToAPInt()),
    BITS("ldexp", 2,
         floatBits(std::ldexp(toDouble(X[0]), toExponent(X[1])),
                   X[0].getBitWidth())),
    BITS("pown", 2,
         floatBits(std::pow(toDouble(X[0]), toExponent(X[1])),
                   X[0].getBitWidth())),
    BITS("isnan", 1, bit(toFloat(X[0]).isNaN())),
    BITS("isinf", 1, bit(toFloat(X[0]).isInfinity())),
    BITS("isfinite", 1, bit(toFloat(X[0]).isFinite())),
    BITS("isnormal", 1, bit(toFloat(X[0]).isNormal())),
    BITS("signbit", 1, bit(X[0].isNegative())),
    BITS("is_fpclass", 2,
         bit(X[1].getZExtValue() &
             static_cast<unsigned>(toFloat(X[0]).classify()))),
    LIBM1(acos),
    LIBM1(acosh),
    LIBM1(asin),
    LIBM1(asinh),
    LIBM1(atan),
    LIBM2(atan2),
    LIBM1(atanh),
    LIBM1(cbrt),
    LIBM1(ceil),
    LIBM1(cos),
    LIBM1(cosh),
    LIBM1(erf),
    LIBM1(erfc),
    LIBM1(exp),
    LIBM1(exp2),
    LIBM1(expm1),
    LIBM2(fdim),
    LIBM1(floor),
    LIBM2(fmod),
    LIBM2(hypot),
    LIBM1(log),
    LIBM1(log10),
    LIBM1(log1p),
    LIBM1(log2),
    LIBM2(pow),
    LIBM2(remainder),
    LIBM1(rint),
    LIBM1(round),
    LIBM1(sin),
    LIBM1(sinh),
    LIBM1(sqrt),
    LIBM1(tan),
    LIBM1(tanh),
    LIBM1(trunc),
};
#undef LIBM2
#undef LIBM1
#undef REAL
#undef BITS

} // namespace

APInt floatBits(double Value, unsigned Bits) {
  if (Bits == 32)
    return APInt::floatToBits(static_cast<float>(Value));
  return Bits == 64 ? APInt::doubleToBits(Value)
                    : resize(APFloat(Value), Bits, Nearest);
}

Operation floatOperation(StringRef Name, size_t Count) {
  for (const Entry &E : Table)
    if (E.Name == Name && E.Count <= Count)
      return E.Compute;
  return nullptr;
}

Operation conversion(NumberType From, NumberType To, RoundingMode Rounding) {
  if (From.Float && To.Float)
    return [=](Operands X) { return resize(toFloat(X[0]), To.Bits, Rounding); };
  if (From.Float)
    return [=](Operands X) -> APInt {
      APSInt Integer(To.Bits, !To.Signed);
      bool Exact = false;
      toFloat(X[0]).convertToInteger(Integer, Rounding, &Exact);
      return std::move(Integer);
    };
  if (To.Float)
    return [=](Operands X) {
      APFloat Value(semantics(To.Bits));
      Value.convertFromAPInt(X[0], From.Signed, Rounding);
      return Value.bitcastToAPInt();
    };
  return [=](Operands X) {
    unsigned Bits = std::max(From.Bits, To.Bits) + 1;
    APInt Value = From.Signed ? X[0].sext(Bits) : X[0].zext(Bits);
    if (To.Signed)
      return Value.truncSSat(To.Bits);
    return Value.isNegative() ? APInt(To.Bits, 0) : Value.truncUSat(To.Bits);
  };
}

Operation floatComparison(unsigned Predicate) {
  return [=](Operands X) {
    return bit(FCmpInst::compare(toFloat(X[0]), toFloat(X[1]),
                                 static_cast<CmpInst::Predicate>(Predicate)));
  };
}

} // namespace spirv_run
