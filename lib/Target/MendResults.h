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

} // namespace spirv_legalize

#endif
