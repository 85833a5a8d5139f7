// Division for GPUs, which take hundreds of instructions for a native division
// of limbs. These forms divide only words natively, and loop over the quotient.
//
// Each function that loops appends blocks, so B must be at the end of its own.

#ifndef SPIRV_LEGALIZE_LEGALIZE_LIMBS_WORDDIVIDE_H
#define SPIRV_LEGALIZE_LEGALIZE_LIMBS_WORDDIVIDE_H

#include "Legalize/Limbs/Divide.h"
#include "Legalize/Limbs/Words.h"

namespace spirv_legalize {

/// The work that depends on the divisor alone.
struct WordDivisor {
  /// The divisor, shifted until its top bit is set.
  llvm::Value *Normal;
  /// A limb.
  llvm::Value *Shift;
  /// The reciprocal of the leading word.
  llvm::Value *Inverse;
};

/// Safe for a divisor of zero, so that it may be hoisted.
WordDivisor prepareInWords(LimbBuilder &B, llvm::Value *Divisor,
                           unsigned LimbBits);

/// The divisor is no wider than the dividend, and may have any length. The
/// results have the types of the dividend and of the divisor.
QuotientAndRemainder divideInWords(LimbBuilder &B, WordForm Form,
                                   llvm::Value *Dividend, WordDivisor By);

/// `inverseOf` for a limb.
llvm::Value *inverseInWords(LimbBuilder &B, WordForm Form,
                            llvm::Value *Leading);

/// For two unsigned limbs. It needs less code than `divideInWords`.
QuotientAndRemainder divideByEstimates(LimbBuilder &B, llvm::Value *Dividend,
                                       llvm::Value *Divisor);

} // namespace spirv_legalize

#endif
