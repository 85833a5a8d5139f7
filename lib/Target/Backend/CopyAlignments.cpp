// The back end claims the alignment of a copy's destination for its source too,
// and a device that believes it faults.

#include "Kernel/Replace.h"
#include "Support/Functions.h"
#include "Target/Steps.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace spirv_legalize {

static Align sourceAlignment(const Job &J, MemCpyInst &Copy) {
  return std::max(Copy.getSourceAlign().valueOrOne(),
                  getKnownAlignment(Copy.getRawSource(), J.Types.ModuleLayout));
}

/// Plain llc raises the claim to what it can prove.
static bool wouldBeRaised(const Job &J, MemCpyInst &Copy) {
  return J.Target.suffers(Fault::RaisedAlignments) &&
         getKnownAlignment(Copy.getRawDest(), J.Types.ModuleLayout) >
             sourceAlignment(J, Copy);
}

/// llc does not look through a variable, and the device's optimizer removes it.
static Value *hideFromEmitter(IRBuilderBase &B, Value *V) {
  const DataLayout &DL = B.GetInsertBlock()->getModule()->getDataLayout();
  Value *Variable =
      createAlloca(B, V->getType(), DL.getABITypeAlign(V->getType()));
  B.CreateStore(V, Variable);
  return B.CreateLoad(V->getType(), Variable);
}

void lowerCopyAlignments(Job &J) {
  replaceInstructions(
      J,
      [&](Instruction &I) {
        auto *Copy = dyn_cast<MemCpyInst>(&I);
        return Copy &&
               (Copy->getDestAlign().valueOrOne() > sourceAlignment(J, *Copy) ||
                wouldBeRaised(J, *Copy));
      },
      [&](LimbBuilder &B, Instruction &I) {
        auto &Copy = cast<MemCpyInst>(I);
        Copy.setDestAlignment(std::min(Copy.getDestAlign().valueOrOne(),
                                       sourceAlignment(J, Copy)));
        if (wouldBeRaised(J, Copy))
          Copy.setDest(hideFromEmitter(B, Copy.getRawDest()));
        return &I;
      });
}

} // namespace spirv_legalize
