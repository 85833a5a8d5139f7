// Keeps a driver's builtin, and corrects the few results that it gets wrong.

#ifndef SPIRV_LEGALIZE_TARGET_MENDRESULTS_H
#define SPIRV_LEGALIZE_TARGET_MENDRESULTS_H

#include "Kernel/Marks.h"
#include "Kernel/Replace.h"

namespace spirv_legalize {

/// `Mend` gets a call, and gives the value that its users are to see.
inline void mendResults(Job &J, InstructionTest IsWanted, Lowering Mend) {
  replaceInstructions(
      J,
      [&](llvm::Instruction &I) {
        return IsWanted(I) && !I.getMetadata(GuardedMark);
      },
      [&](LimbBuilder &B, llvm::Instruction &I) {
        llvm::Instruction *Call = B.Insert(I.clone());
        Call->setMetadata(GuardedMark, llvm::MDNode::get(B.getContext(), {}));
        return Mend(B, *Call);
      });
}

/// For where the sign does not matter. A positive zero would bring the fault
/// `double-zeros` into a kernel that was fine.
inline llvm::Constant *harmlessZero(llvm::Type *Ty) {
  return llvm::ConstantFP::getNegativeZero(Ty);
}

/// OpenCL's `fract` of -0 and of minus infinity is -0.
inline llvm::Value *signFraction(LimbBuilder &B, llvm::Instruction &Call) {
  llvm::Value *X = Call.getOperand(0);
  llvm::Type *Ty = X->getType();
  llvm::Value *Finite =
      B.CreateSelect(B.CreateFCmpOEQ(X, harmlessZero(Ty)), X, &Call);
  return B.CreateSelect(
      B.CreateFCmpOEQ(X, llvm::ConstantFP::getInfinity(Ty, true)),
      llvm::ConstantFP::getNegativeZero(Ty), Finite);
}

} // namespace spirv_legalize

#endif
