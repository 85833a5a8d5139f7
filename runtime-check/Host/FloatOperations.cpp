#include "Host/Operations.h"
#include "llvm/ADT/APSInt.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/Instructions.h"
#include <cmath>

using namespace llvm;

namespace spirv_run {

namespace {

constexpr RoundingMode Nearest = RoundingMode::NearestTiesToEven;

APInt resize(APFloat Value, Format To, RoundingMode Rounding) {
  bool Inexact = false;
  Value.convert(*To, Rounding, &Inexact);
  return Value.bitcastToAPInt();
}

int toExponent(const APInt &X) {
  return X.sext(X.getBitWidth() + 32).truncSSat(24).getSExtValue();
}

APInt withSign(APInt X, bool Negative) {
  X.setBitVal(X.getBitWidth() - 1, Negative);
  return X;
}

/// The operands of one operation, in each form.
struct Floats {
  Operands Bits;
  Format Of;

  APFloat operator[](size_t At) const { return {*Of, Bits[At]}; }
  double real(size_t At) const {
    return resize((*this)[At], &APFloat::IEEEdouble(), Nearest).bitsToDouble();
  }
  /// The first operand, after a method that changes it.
  template <typename Method, typename... Rest>
  APFloat with(Method Change, const Rest &...Args) const {
    APFloat Value = (*this)[0];
    (Value.*Change)(Args...);
    return Value;
  }
};

/// From the integer root, with a last bit that tells whether it is exact.
APFloat squareRoot(const APFloat &X) {
  if (!X.isFiniteNonZero() || X.isNegative())
    return X.isNegative() && !X.isZero() ? APFloat::getQNaN(X.getSemantics())
                                         : X;
  int Precision = APFloat::semanticsPrecision(X.getSemantics()),
      Half = (ilogb(X) - Precision) / 2 - 1;
  APSInt Whole(6 * Precision);
  bool IsExact = false;
  Format Quad = &APFloat::IEEEquad();
  scalbn(APFloat(*Quad, resize(X, Quad, Nearest)), -2 * Half, Nearest)
      .convertToInteger(Whole, Nearest, &IsExact);
  APInt Square = Whole.shl(2 * Precision);
#if LLVM_VERSION_MAJOR >= 23
  APInt Root = Square.sqrtFloor();
#else
  APInt Root = Square.sqrt();
  Root -= (Root * Root).ugt(Square);
#endif
  APFloat Result(*Quad);
  Result.convertFromAPInt(Root.shl(1) | (Root * Root != Square), false,
                          Nearest);
  return {X.getSemantics(),
          resize(scalbn(Result, Half - Precision - 1, Nearest),
                 &X.getSemantics(), Nearest)};
}

/// The product with pi, after a reduction that is exact.
double sinePi(double X) {
  double Reduced = std::remainder(X, 2.0);
  if (std::fabs(Reduced) > 0.5)
    Reduced = std::copysign(1.0, Reduced) - Reduced;
  return Reduced == 0 ? std::copysign(0.0, X) : std::sin(M_PI * Reduced);
}

double cosinePi(double X) {
  return sinePi(0.5 - std::fabs(std::remainder(X, 2.0)));
}

double root(double X, int N) {
  return N == 0 || (X < 0 && N % 2 == 0)
             ? NAN
             : std::copysign(std::pow(std::fabs(X), 1.0L / N), N % 2 ? X : 1);
}

double smoothStep(double Part) {
  Part = std::fmin(std::fmax(Part, 0.0), 1.0);
  return Part * Part * (3 - 2 * Part);
}

struct FloatRow {
  StringLiteral Name;
  size_t Count;
  /// Whether it is computed in a double.
  bool IsReal;
  APInt (*Compute)(const Floats &X);
};

#define BITS(Name, Count, Formula)                                             \
  {Name, Count, false, [](const Floats &X) -> APInt { return Formula; }}
#define EXACT(Name, Count, Formula)                                            \
  BITS(Name, Count, (Formula).bitcastToAPInt())
#define ROUND(Name, Mode)                                                      \
  EXACT(Name, 1, X.with(&APFloat::roundToIntegral, RoundingMode::Mode))
#define REAL(Name, Count, Formula)                                             \
  {Name, Count, true, [](const Floats &X) { return floatBits(Formula, X.Of); }}
#define LIBM1(Name) REAL(#Name, 1, std::Name(X.real(0)))
#define LIBM2(Name) REAL(#Name, 2, std::Name(X.real(0), X.real(1)))
constexpr FloatRow FloatRows[] = {
    EXACT("add", 2, X[0] + X[1]),
    EXACT("sub", 2, X[0] - X[1]),
    EXACT("mul", 2, X[0] * X[1]),
    EXACT("div", 2, X[0] / X[1]),
    EXACT("divide", 2, X[0] / X[1]),
    EXACT("fmod", 2, X.with(&APFloat::mod, X[1])),
    EXACT("fma", 3, X.with(&APFloat::fusedMultiplyAdd, X[1], X[2], Nearest)),
    EXACT("mad", 3, X[0] * X[1] + X[2]),
    EXACT("sqrt", 1, squareRoot(X[0])),
    EXACT("min", 2, X[0].isNaN() || X[1] < X[0] ? X[1] : X[0]),
    EXACT("max", 2, X[0].isNaN() || X[1] > X[0] ? X[1] : X[0]),
    EXACT("minimum", 2, minimum(X[0], X[1])),
    EXACT("maximum", 2, maximum(X[0], X[1])),
    EXACT("minimumnum", 2, minimum(X[X[0].isNaN()], X[!X[1].isNaN()])),
    EXACT("maximumnum", 2, maximum(X[X[0].isNaN()], X[!X[1].isNaN()])),
    EXACT("minmag", 2,
          abs(X[0]) == abs(X[1]) ? minimum(X[0], X[1])
                                 : X[X[0].isNaN() || abs(X[1]) < abs(X[0])]),
    EXACT("maxmag", 2,
          abs(X[0]) == abs(X[1]) ? maximum(X[0], X[1])
                                 : X[X[0].isNaN() || abs(X[1]) > abs(X[0])]),
    EXACT("ldexp", 2, scalbn(X[0], toExponent(X.Bits[1]), Nearest)),
    EXACT("frexp", 1,
          X[0].isFiniteNonZero() ? scalbn(X[0], -1 - ilogb(X[0]), Nearest)
                                 : X[0]),
    BITS("exponent", 1,
         APInt(32, X[0].isFiniteNonZero() ? ilogb(X[0]) + 1 : 0, true)),
    BITS("ilogb", 1,
         APInt(32,
               X[0].isZero()     ? INT32_MIN
               : X[0].isFinite() ? ilogb(X[0])
                                 : INT32_MAX,
               true)),
    EXACT("nextafter", 2,
          X[1].isNaN() || X[0] == X[1] ? X[1]
                                       : X.with(&APFloat::next, X[1] < X[0])),
    EXACT("mix", 3, X[0] + (X[1] - X[0]) * X[2]),
    ROUND("ceil", TowardPositive),
    ROUND("floor", TowardNegative),
    ROUND("rint", NearestTiesToEven),
    ROUND("round", NearestTiesToAway),
    ROUND("trunc", TowardZero),
    BITS("fabs", 1, withSign(X.Bits[0], false)),
    BITS("copysign", 2, withSign(X.Bits[0], X.Bits[1].isNegative())),
    BITS("isnan", 1, bit(X[0].isNaN())),
    BITS("isinf", 1, bit(X[0].isInfinity())),
    BITS("isfinite", 1, bit(X[0].isFinite())),
    BITS("isnormal", 1, bit(X[0].isNormal())),
    BITS("signbit", 1, bit(X.Bits[0].isNegative())),
    BITS(
        "is_fpclass", 2,
        bit(X.Bits[1].getZExtValue() & static_cast<unsigned>(X[0].classify()))),
    BITS("isequal", 2, bit(X[0] == X[1])),
    BITS("isnotequal", 2, bit(X[0] != X[1])),
    BITS("isgreater", 2, bit(X[0] > X[1])),
    BITS("isgreaterequal", 2, bit(X[0] >= X[1])),
    BITS("isless", 2, bit(X[0] < X[1])),
    BITS("islessequal", 2, bit(X[0] <= X[1])),
    BITS("islessgreater", 2, bit(X[0]<X[1] || X[0]> X[1])),
    BITS("isordered", 2, bit(!X[0].isNaN() && !X[1].isNaN())),
    BITS("isunordered", 2, bit(X[0].isNaN() || X[1].isNaN())),
    REAL("clamp", 3, std::fmin(std::fmax(X.real(0), X.real(1)), X.real(2))),
    REAL("sign", 1,
         X[0].isNaN() ? 0 : std::copysign(!X[0].isZero(), X.real(0))),
    REAL("step", 2, !(X[1] < X[0])),
    REAL("smoothstep", 3,
         smoothStep((X.real(2) - X.real(0)) / (X.real(1) - X.real(0)))),
    REAL("degrees", 1, X.real(0) * (180 / M_PI)),
    REAL("radians", 1, X.real(0) * (M_PI / 180)),
    REAL("recip", 1, 1 / X.real(0)),
    REAL("rsqrt", 1, 1 / std::sqrt(X.real(0))),
    REAL("exp10", 1, std::pow(10.0, X.real(0))),
    REAL("pown", 2,
         std::pow(X.real(0), X.Bits[1].sextOrTrunc(64).signedRoundToDouble())),
    REAL("rootn", 2, root(X.real(0), X.Bits[1].getSExtValue())),
    REAL("sinpi", 1, sinePi(X.real(0))),
    REAL("cospi", 1, cosinePi(X.real(0))),
    REAL("tanpi", 1, sinePi(X.real(0)) / cosinePi(X.real(0))),
    REAL("acospi", 1, std::acos(X.real(0)) / M_PI),
    REAL("asinpi", 1, std::asin(X.real(0)) / M_PI),
    REAL("atanpi", 1, std::atan(X.real(0)) / M_PI),
    REAL("atan2pi", 2, std::atan2(X.real(0), X.real(1)) / M_PI),
    LIBM1(acos),
    LIBM1(acosh),
    LIBM1(asin),
    LIBM1(asinh),
    LIBM1(atan),
    LIBM2(atan2),
    LIBM1(atanh),
    LIBM1(cbrt),
    LIBM1(cos),
    LIBM1(cosh),
    LIBM1(erf),
    LIBM1(erfc),
    LIBM1(exp),
    LIBM1(exp2),
    LIBM1(expm1),
    LIBM2(fdim),
    LIBM2(hypot),
    LIBM1(lgamma),
    LIBM1(log),
    LIBM1(log10),
    LIBM1(log1p),
    LIBM1(log2),
    LIBM1(logb),
    LIBM2(pow),
    LIBM2(remainder),
    LIBM1(sin),
    LIBM1(sinh),
    LIBM1(tan),
    LIBM1(tanh),
    LIBM1(tgamma),
};
#undef LIBM2
#undef LIBM1
#undef REAL
#undef ROUND
#undef EXACT
#undef BITS

} // namespace

APInt floatBits(double Value, Format Of) {
  return resize(APFloat(Value), Of, Nearest);
}

Operation floatOperation(StringRef Name, size_t Count, Format Of) {
  for (const FloatRow &E : FloatRows)
    if (E.Name == Name && E.Count <= Count &&
        (!E.IsReal || APFloat::getSizeInBits(*Of) <= 64))
      return [&E, Of](Operands X) { return E.Compute({X, Of}); };
  return nullptr;
}

unsigned allowedError(StringRef Name, Format Of) {
  static constexpr std::pair<unsigned, StringLiteral> Bounds[] = {
      {2, "cbrt degrees log1p radians rsqrt"},
      {3, "div divide exp exp10 exp2 expm1 log log10 log2 recip sqrt"},
      {4, "acos acosh asin asinh cos cosh cospi hypot sin sinh sinpi"},
      {5, "acospi asinpi atan atanh atanpi tan tanh"},
      {6, "atan2 atan2pi tanpi"},
      {16, "erf erfc lgamma mix pow pown rootn smoothstep tgamma"}};
  if ((Name == "div" || Name == "sqrt") && Of != &APFloat::IEEEsingle())
    return 0;
  for (auto [Units, Names] : Bounds)
    if (is_contained(split(Names, ' '), Name))
      return Units;
  return 0;
}

Operation conversion(NumberType From, NumberType To, RoundingMode Rounding) {
  if (From.Float && To.Float)
    return [=](Operands X) {
      return resize({*From.Float, X[0]}, To.Float, Rounding);
    };
  if (From.Float)
    return [=](Operands X) -> APInt {
      APSInt Integer(To.Bits, !To.Signed);
      bool Exact = false;
      APFloat(*From.Float, X[0]).convertToInteger(Integer, Rounding, &Exact);
      return std::move(Integer);
    };
  if (To.Float)
    return [=](Operands X) {
      APFloat Value(*To.Float);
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

Operation floatComparison(unsigned Predicate, Format Of) {
  return [=](Operands X) {
    return bit(FCmpInst::compare({*Of, X[0]}, {*Of, X[1]},
                                 static_cast<CmpInst::Predicate>(Predicate)));
  };
}

} // namespace spirv_run
