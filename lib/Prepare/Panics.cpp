// No device can link abort or the panics of Rust's core library. All that a
// kernel can see of them is that the work-item ends, so they become traps.

#include "Lower/Replace.h"
#include "Prepare/Steps.h"

using namespace llvm;

namespace spirv_legalize {

static bool isPanic(const Function &F) {
  if (!F.isDeclaration() || !F.doesNotReturn() ||
      !F.getReturnType()->isVoidTy())
    return false;
  // Rust has two manglings.
  StringRef Name = F.getName();
  return Name == "abort" || Name.starts_with("_ZN4core") ||
         (Name.starts_with("_R") && Name.contains("_4core"));
}

void lowerPanics(Job &J) {
  if (J.Target.KeepTraps ||
      none_of(J.M, [](Function &F) { return isPanic(F) && !F.use_empty(); }))
    return;
  replaceInstructions(
      J,
      [](Instruction &I) {
        auto *Call = dyn_cast<CallInst>(&I);
        return Call && Call->getCalledFunction() &&
               isPanic(*Call->getCalledFunction());
      },
      [](LimbBuilder &B, Instruction &) {
        return B.CreateIntrinsic(B.getVoidTy(), Intrinsic::trap, {});
      });
}

} // namespace spirv_legalize
