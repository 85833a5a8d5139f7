// Arithmetic of any IEEE format, in integers of any width. Each result is
// rounded to nearest, ties to even, and any NaN is a quiet one.

#ifndef SPIRV_LEGALIZE_LEGALIZE_FLOATS_SOFTFLOAT_H
#define SPIRV_LEGALIZE_LEGALIZE_FLOATS_SOFTFLOAT_H

#include "Kernel/LimbBuilder.h"
#include "llvm/ADT/APFloat.h"

namespace spirv_legalize {

/// Writes where B inserts, which must be the end of a block. A float is an
/// integer of type Word, in the form that `enter` gives.
class SoftFloat {
  using Value = llvm::Value;

public:
  SoftFloat(LimbBuilder &B, const llvm::fltSemantics &Format,
            unsigned LimbBits);

  /// Between a float's own bits and that form, which stores no leading one.
  Value *enter(Value *Bits);
  Value *leave(Value *X);

  // Arithmetic.cpp
  Value *add(Value *X, Value *Y);

  Value *multiply(Value *X, Value *Y);
  Value *divide(Value *X, Value *Y);
  Value *remainder(Value *X, Value *Y);
  Value *multiplyAdd(Value *X, Value *Y, Value *Z);
  Value *squareRoot(Value *X);

  // Conversions.cpp
  Value *compare(llvm::CmpInst::Predicate Holds, Value *X, Value *Y);
  Value *roundToInteger(Value *X, llvm::RoundingMode Mode);
  /// The power of two is an i32.
  Value *scale(Value *X, Value *Power);
  Value *convert(SoftFloat &From, Value *X);
  Value *fromInteger(Value *Number, bool Signed);
  /// Out of range the result is arbitrary, but not poison.
  Value *toInteger(Value *X, llvm::Type *Ty);

  const unsigned Precision, Bias, SignAt, Width;
  llvm::IntegerType *const Word;

private:
  /// The exponent is a biased i32, which may be out of range.
  struct Unpacked {
    Value *Exponent, *Significand;
  };

  Value *bit(unsigned At) {
    return B.getInt(llvm::APInt::getOneBitSet(Width, At));
  }
  Value *infinity() {
    return B.getInt(llvm::APInt::getBitsSet(Width, Precision - 1, SignAt));
  }
  Value *quiet(Value *X) {
    return B.bitOr(
        X, B.getInt(llvm::APInt::getBitsSet(Width, Precision - 2, SignAt)));
  }
  Value *signOf(Value *X) { return B.bitAnd(X, bit(SignAt)); }
  Value *sizeOf(Value *X) {
    return B.bitAnd(X, B.getInt(llvm::APInt::getLowBitsSet(Width, SignAt)));
  }
  Value *isNaN(Value *X) { return B.CreateICmpUGT(sizeOf(X), infinity()); }
  Value *isFinite(Value *X) { return B.CreateICmpULT(sizeOf(X), infinity()); }
  /// Whether it is zero, infinite or a NaN.
  Value *isSpecial(Value *X);
  Value *quietIfNaN(Value *X) { return B.select(isNaN(X), quiet(X), X); }
  Value *exponentOf(Value *Size) {
    return B.field(Size, Precision - 1, B.getInt32Ty());
  }
  Value *least(Value *X, Value *Y) {
    return B.CreateBinaryIntrinsic(llvm::Intrinsic::umin, X, Y);
  }
  Value *leadingZeros(Value *V);
  Value *shiftLeft(Value *V, Value *Amount) {
    return B.CreateShl(V, B.CreateZExtOrTrunc(Amount, V->getType()));
  }
  /// The lowest bit is set if any that is shifted out was.
  Value *shiftRightSticky(Value *V, Value *Amount);
  Value *sticky(Value *V, Value *Lost) {
    return B.bitOr(V, B.CreateZExt(B.CreateIsNotNull(Lost), V->getType()));
  }

  /// Of a finite number that is not zero. The leading one is the top bit.
  Unpacked unpack(Value *X);
  /// The leading one is below the top bit; with an exponent of 1 it may be
  /// lower.
  Value *round(Value *Sign, Unpacked Number);
  /// The leading one is below the top bit.
  Value *pack(Value *Sign, Unpacked Number);
  /// The leading one is the top bit, of at least a word.
  Value *packWide(Value *Sign, Unpacked Number);
  /// The exponent is that of the top bit, which need not be set.
  Value *normalize(Value *Sign, Unpacked Number);
  /// The same for a word in which one of the top two bits is.
  Value *packNearTop(Value *Sign, Unpacked Number);
  Value *addSpecial(Value *X, Value *Y);
  Value *multiplySpecial(Value *X, Value *Y);
  std::pair<Value *, Value *> divideSignificands(Value *X, Value *Amount,
                                                 Value *Y);

  /// Runs only the chosen one.
  Value *branch(Value *Condition, llvm::function_ref<Value *()> Then,
                llvm::function_ref<Value *()> Else);
  /// Step changes the state, and says whether to run again. Returns the last
  /// state.
  Limbs repeat(Limbs State, llvm::function_ref<Value *(Limbs &)> Step);

  LimbBuilder &B;
  const unsigned LimbBits;
  const bool StoresLeadingOne;
};

} // namespace spirv_legalize

#endif
