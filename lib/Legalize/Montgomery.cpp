// Montgomery's reduction is written with two full products:
//
//   q = (t * inverse) mod 2^k        ; modulus * inverse = -1 mod 2^k
//   sum = t + q * modulus
//
// That q is the only number below 2^k for which the low k bits of the sum are
// zero. So it can also be found digit by digit, each from the sum so far, which
// needs only the lowest digit of the inverse. If t is a product, its rows take
// turns with those of the reduction, which keeps half as many digits alive.

#include "Kernel/Replace.h"
#include "Legalize/Limbs/Words.h"
#include "Legalize/Steps.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

namespace spirv_legalize {

using namespace PatternMatch;

/// Each limb of q unrolls one row of a product.
constexpr unsigned MaxReducedLimbs = 8;

namespace {

/// A number modulo 2^k, as a product. LLVM reorders the factors.
struct Factors {
  APInt Fixed;
  SmallVector<Value *> Others;

  Factors(Value *Number, unsigned K) : Fixed(K, 1) {
    add(Number, 0);
    sort(Others);
  }

private:
  void add(Value *V, unsigned Depth) {
    constexpr unsigned MaxDepth = 16;
    unsigned K = Fixed.getBitWidth();
    const APInt *C = nullptr;
    Value *L = nullptr, *R = nullptr;
    bool IsOpen = Depth < MaxDepth && bitsOf(V) >= K;
    if (match(V, m_APInt(C))) {
      Fixed *= C->zextOrTrunc(K);
    } else if (IsOpen && match(V, m_Mul(m_Value(L), m_Value(R)))) {
      add(L, Depth + 1);
      add(R, Depth + 1);
    } else if (IsOpen && (match(V, m_CombineOr(m_ZExt(m_Value(L)),
                                               m_Trunc(m_Value(L)))) ||
                          (match(V, m_And(m_Value(L), m_APInt(C))) &&
                           C->countr_one() >= K))) {
      add(L, Depth + 1);
    } else {
      Others.push_back(V);
    }
  }
};

struct Reduction {
  Value *Number;
  /// It has k bits.
  APInt Modulus;
};

} // namespace

static std::optional<Reduction> matchTerms(Instruction &Sum, unsigned Side,
                                           unsigned LimbBits) {
  const APInt *Modulus = nullptr, *Mask = nullptr;
  Value *Q = nullptr, *Narrow = nullptr, *T = Sum.getOperand(!Side);
  if (!match(Sum.getOperand(Side),
             m_OneUse(m_Mul(m_Value(Q), m_APInt(Modulus)))))
    return std::nullopt;
  unsigned K = match(Q, m_ZExt(m_Value(Narrow))) ? bitsOf(Narrow)
               : match(Q, m_And(m_Value(), m_APInt(Mask))) && Mask->isMask()
                   ? Mask->countr_one()
                   : 0;
  if (K % LimbBits || K < 2 * LimbBits || K > MaxReducedLimbs * LimbBits ||
      K >= bitsOf(&Sum) || Modulus->getActiveBits() > K || !(*Modulus)[0])
    return std::nullopt;
  APInt M = Modulus->trunc(K);
  Factors OfQ(Q, K), OfT(T, K);
  if (OfQ.Others != OfT.Others || !(OfQ.Fixed * M + OfT.Fixed).isZero())
    return std::nullopt;
  return Reduction{T, M};
}

static std::optional<Reduction> matchReduction(Instruction &I,
                                               unsigned LimbBits) {
  if (I.getOpcode() != Instruction::Add || !I.getType()->isIntegerTy())
    return std::nullopt;
  std::optional<Reduction> Found = matchTerms(I, 0, LimbBits);
  return Found ? Found : matchTerms(I, 1, LimbBits);
}

/// For an odd number. Each step of Newton's method doubles the bits that are
/// right.
static APInt negatedInverse(const APInt &Odd) {
  APInt Inverse = Odd;
  while (!(Inverse * Odd).isOne())
    Inverse *= 2 - Inverse * Odd;
  return -Inverse;
}

/// The factors of T, if each has K bits and only the reduction reads T.
static std::optional<std::pair<Value *, Value *>>
ownFactors(Value *T, unsigned K, const DataLayout &DL) {
  Value *X = nullptr, *Y = nullptr;
  auto Fits = [&](Value *V) {
    return computeKnownBits(V, DL).countMaxActiveBits() <= K;
  };
  if (T->hasNUsesOrMore(3) || !match(T, m_Mul(m_Value(X), m_Value(Y))) ||
      !Fits(X) || !Fits(Y))
    return std::nullopt;
  return {{X, Y}};
}

/// The sum, without its low k bits.
static Value *reduce(LimbBuilder &B, const Reduction &Found, unsigned DigitBits,
                     const DataLayout &DL) {
  unsigned K = Found.Modulus.getBitWidth();
  Type *RestTy = B.getIntNTy(K), *DigitTy = B.getIntNTy(DigitBits),
       *PairTy = B.getIntNTy(2 * DigitBits),
       *ResultTy = B.getIntNTy(std::max(bitsOf(Found.Number) - K, 8U));
  // `Above` collects what lies above the k bits of `Rest`.
  Value *Rest = Constant::getNullValue(RestTy),
        *Above = Constant::getNullValue(PairTy);
  auto AddRow = [&](Value *Factor, Value *Digit) {
    auto Widen = [&](Value *V) {
      return B.CreateZExt(V, B.getIntNTy(K + DigitBits));
    };
    Value *Row = B.add(B.mul(Widen(Factor), Widen(Digit)), Widen(Rest));
    Rest = B.CreateTrunc(Row, RestTy);
    Above = B.add(Above, B.CreateZExt(B.field(Row, K, DigitTy), PairTy));
  };
  Value *Inverse = B.getInt(negatedInverse(Found.Modulus.trunc(DigitBits)));
  auto Product = ownFactors(Found.Number, K, DL);
  if (!Product)
    Rest = B.CreateTrunc(Found.Number, RestTy);
  for (unsigned Done = 0; Done < K; Done += DigitBits) {
    if (Product)
      AddRow(B.CreateTrunc(Product->first, RestTy),
             B.field(Product->second, Done, DigitTy));
    AddRow(B.getInt(Found.Modulus),
           B.mul(B.CreateTrunc(Rest, DigitTy), Inverse));
    Rest = B.bitOr(B.lshr(Rest, DigitBits),
                   B.shl(B.CreateZExt(B.CreateTrunc(Above, DigitTy), RestTy),
                         K - DigitBits));
    Above = Product ? B.lshr(Above, DigitBits) : constantLike(Above, 0);
  }
  Value *Result = B.CreateZExtOrTrunc(Rest, ResultTy);
  if (!Product)
    return B.add(Result, B.field(Found.Number, K, ResultTy));
  return bitsOf(Result) > K
             ? B.bitOr(Result, B.shl(B.CreateZExtOrTrunc(Above, ResultTy), K))
             : Result;
}

void lowerMontgomeryReductions(Job &J) {
  unsigned LimbBits = J.Target.LimbBits,
           DigitBits =
               wordFormOf(J.Target) == WordForm::None ? LimbBits : LimbBits / 2;
  replaceInstructions(
      J,
      [&](Instruction &I) { return matchReduction(I, LimbBits).has_value(); },
      [&](LimbBuilder &B, Instruction &I) {
        std::optional<Reduction> Found = matchReduction(I, LimbBits);
        assert(Found && "only a reduction is wanted");
        Value *Upper = reduce(B, *Found, DigitBits, J.Types.ModuleLayout);
        return B.shl(B.CreateZExt(Upper, I.getType()),
                     Found->Modulus.getBitWidth());
      });
}

} // namespace spirv_legalize
