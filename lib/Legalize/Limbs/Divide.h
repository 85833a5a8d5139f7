// Schoolbook division without branches. The operands are integers of a whole
// number of limbs, which the type rewrite splits later.
//
// Each digit of the quotient comes from a multiplication by the reciprocal of
// the divisor's leading bits (Möller and Granlund, "Improved division by
// invariant integers"), and is then corrected as in Knuth's algorithm D.

#ifndef SPIRV_LEGALIZE_LEGALIZE_LIMBS_DIVIDE_H
#define SPIRV_LEGALIZE_LEGALIZE_LIMBS_DIVIDE_H

#include "Kernel/LimbBuilder.h"

namespace spirv_legalize {

struct QuotientAndRemainder {
  llvm::Value *Quotient;
  llvm::Value *Remainder;
};

/// The work that depends on the divisor alone. Both are limbs.
struct Reciprocal {
  /// The leading zeros of the highest limb that is not zero.
  llvm::Value *Shift;
  /// floor((base^2 - 1) / leading limb after that shift) - base.
  llvm::Value *Inverse;
};

/// The `Inverse` of a digit whose top bit is set.
llvm::Value *inverseOf(LimbBuilder &B, llvm::Value *Leading);
using Inverter =
    llvm::function_ref<llvm::Value *(LimbBuilder &, llvm::Value *)>;

/// Safe for a divisor of zero, so that it may be hoisted.
Reciprocal reciprocalOf(LimbBuilder &B, LimbsRef Divisor,
                        Inverter Invert = inverseOf);

/// The high limb of (High, Low) << Shift.
llvm::Value *shiftIn(LimbBuilder &B, llvm::Value *High, llvm::Value *Low,
                     llvm::Value *Shift);

/// min((High, Low) / Leading, base - 1), for High <= Leading. It is at most two
/// above the quotient digit of the numbers that these limbs lead.
llvm::Value *estimateDigit(LimbBuilder &B, llvm::Value *High, llvm::Value *Low,
                           llvm::Value *Leading, llvm::Value *Inverse);

/// Needs no reciprocal, but the upper half of the divisor's top limb is not
/// zero. Both operands and both results have one type.
QuotientAndRemainder divideByTopLimbs(LimbBuilder &B, llvm::Value *Dividend,
                                      llvm::Value *Divisor, unsigned LimbBits);

/// Needs no reciprocal, but both operands have two limbs, and the divisor's top
/// one is not zero.
QuotientAndRemainder divideTwoByTwo(LimbBuilder &B, llvm::Value *Dividend,
                                    llvm::Value *Divisor);

/// base % Divisor, for one limb. Safe for zero, so that it may be hoisted.
llvm::Value *baseModulo(LimbBuilder &B, llvm::Value *Divisor,
                        Reciprocal Prepared);

/// Reduced * Factor / Divisor, for three limbs of which Reduced <= Divisor. The
/// quotient is then a single digit.
QuotientAndRemainder divideProduct(LimbBuilder &B, llvm::Value *Reduced,
                                   llvm::Value *Factor, llvm::Value *Divisor,
                                   Reciprocal Prepared);

/// Two limbs modulo one, with one digit's work where the quotient needs two.
llvm::Value *remainderOfTwoByOne(LimbBuilder &B, llvm::Value *Dividend,
                                 llvm::Value *Divisor, Reciprocal Prepared,
                                 llvm::Value *BaseRest);

/// The divisor is no wider than the dividend, and its top limb is not zero. The
/// results have the types of the dividend and of the divisor.
QuotientAndRemainder divide(LimbBuilder &B, llvm::Value *Dividend,
                            llvm::Value *Divisor, Reciprocal Prepared);

} // namespace spirv_legalize

#endif
