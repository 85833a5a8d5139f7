// Branch-free arithmetic on numbers of several limbs. Operands and results have
// the same length, and every bit of every limb counts.

#ifndef SPIRV_LEGALIZE_LEGALIZE_LIMBS_ARITHMETIC_H
#define SPIRV_LEGALIZE_LEGALIZE_LIMBS_ARITHMETIC_H

#include "Legalize/Limbs/Words.h"
#include "llvm/Support/KnownBits.h"

namespace spirv_legalize {

Limbs add(LimbBuilder &B, LimbsRef L, LimbsRef R);
Limbs subtract(LimbBuilder &B, LimbsRef L, LimbsRef R);
Limbs multiplyAdd(LimbBuilder &B, LimbsRef L, LimbsRef R, LimbsRef Addend,
                  WordForm Words);

llvm::Value *compare(LimbBuilder &B, llvm::CmpInst::Predicate Pred, LimbsRef L,
                     LimbsRef R);

Limbs shiftByConstant(LimbBuilder &B, llvm::Instruction::BinaryOps Op,
                      LimbsRef Number, unsigned Amount);
/// Reads only as many bits of Amount as Known has.
Limbs shiftByValue(LimbBuilder &B, llvm::Instruction::BinaryOps Op,
                   LimbsRef Number, LimbsRef Amount,
                   const llvm::KnownBits &Known);

} // namespace spirv_legalize

#endif
