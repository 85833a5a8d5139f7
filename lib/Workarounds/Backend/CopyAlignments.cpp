// The back end claims the alignment of a copy's destination for its source too,
// and a device that believes it faults.

#include "Lower/Replace.h"
#include "Lower/Steps.h"
#include "Support/Functions.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace spirv_legalize {

/// From here on, x86 has moves that fault on a wrong claim.
constexpr Align FaultingAlignment = Align::Constant<16>();

static Align sourceAlignment(const Job &J, MemCpyInst &Copy) {
  return std::max(Copy.getSourceAlign().valueOrOne(),
                  getKnownAlignment(Copy.getRawSource(), J.Types.ModuleLayout));
}

/// Plain llc raises the claim to what it can prove. A claim that no known
/// device minds is no reason to change an otherwise legal module.
static bool wouldBeRaised(const Job &J, MemCpyInst &Copy) {
  Align Proved = getKnownAlignment(Copy.getRawDest(), J.Types.ModuleLayout);
  return Proved > sourceAlignment(J, Copy) &&
         (J.changed() || Proved >= FaultingAlignment);
}

/// llc does not look through a variable, and the device's optimizer removes it.
static Value *hideFromEmitter(IRBuilderBase &B, Value *V) {
  const DataLayout &DL = B.GetInsertBlock()->getModule()->getDataLayout();
  Value *Variable =
      createVariable(B, V->getType(), DL.getABITypeAlign(V->getType()));
  B.CreateStore(V, Variable);
  return B.CreateLoad(V->getType(), Variable);
}

void lowerCopyAlignments(Job &J) {
  if (!J.Target.has(Quirk::CopyAlignment))
    return;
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
