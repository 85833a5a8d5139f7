// Nothing is known of a pointer that comes from memory, and unoptimized code
// keeps all its pointers there. This step moves them into registers, where the
// later ones can see what they point to.

#include "Kernel/Device.h"
#include "Kernel/FlatPointers.h"
#include "Memory/Steps.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Scalar/SROA.h"

using namespace llvm;

namespace spirv_legalize {

void promotePointers(Job &J) {
  bool Flat = isFlat(J.M);
  auto IsOpen = [&](Type *Ty) {
    return Ty->isPointerTy() &&
           (Ty->getPointerAddressSpace() == PrivateSpace
                ? Flat
                : Ty->getPointerAddressSpace() == GenericSpace &&
                      J.Target.narrowsGenericPointers());
  };
  for (Function &F : J.M)
    if (any_of(instructions(F),
               [&](Instruction &I) {
                 return isa<LoadInst>(I) && IsOpen(I.getType()) &&
                        isa<AllocaInst>(
                            I.getOperand(0)->stripInBoundsConstantOffsets());
               }) &&
        !SROAPass(SROAOptions::PreserveCFG)
             .run(F, J.freshAnalyses())
             .areAllPreserved())
      J.markChanged(F);
}

} // namespace spirv_legalize
