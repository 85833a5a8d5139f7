// Intel's GPU compiler narrows the selector of a 64-bit switch to the bits that
// can vary. If those are two or four, and come from a lane of a vector, as the
// group's id does, it makes a vector of such lanes and crashes. It does not
// narrow a selector of 32 bits, so the switch gets one.

#include "Kernel/Replace.h"
#include "Target/Steps.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;

namespace spirv_legalize {

/// A selector that can be narrowed so far has cases that are as narrow.
static bool mayBeNarrowed(Instruction &I) {
  auto *Switch = dyn_cast<SwitchInst>(&I);
  return Switch && Switch->getCondition()->getType()->isIntegerTy(64) &&
         all_of(Switch->cases(), [](auto Case) {
           return Case.getCaseValue()->getValue().isSignedIntN(8);
         });
}

void shortenSelectors(Job &J) {
  replaceInstructions(J, mayBeNarrowed, [&](LimbBuilder &B, Instruction &I) {
    auto &Switch = cast<SwitchInst>(I);
    Value *Long = Switch.getCondition(),
          *Short = B.CreateTrunc(Long, B.getInt32Ty());
    if (ComputeMaxSignificantBits(Long, J.Types.ModuleLayout) > 32) {
      Value *Fits = B.CreateICmpEQ(B.CreateSExt(Short, Long->getType()), Long);
      Value *NoCase = B.getInt32(INT32_MAX);
      Short = B.CreateSelect(Fits, Short, NoCase);
    }
    Switch.setCondition(Short);
    for (auto Case : Switch.cases())
      Case.setValue(B.getInt(Case.getCaseValue()->getValue().trunc(32)));
    return &I;
  });
}

} // namespace spirv_legalize
