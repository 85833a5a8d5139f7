// Masked loads, stores, gathers and scatters become one guarded access a lane.

#include "Lower/Replace.h"
#include "Lower/Steps.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Scalar/ScalarizeMaskedMemIntrin.h"

using namespace llvm;

namespace spirv_legalize {

bool isLoweredMaskedAccess(const Instruction &I) {
  if (!is_contained<Intrinsic::ID>(
          {Intrinsic::masked_load, Intrinsic::masked_store,
           Intrinsic::masked_gather, Intrinsic::masked_scatter,
           Intrinsic::masked_expandload, Intrinsic::masked_compressstore},
          intrinsicOf(I)))
    return false;
  // LLVM's expansion steps through the vector as through an array.
  Type *Lane = (I.getType()->isVoidTy() ? I.getOperand(0) : &I)
                   ->getType()
                   ->getScalarType();
  const DataLayout &DL = I.getModule()->getDataLayout();
  return DL.getTypeSizeInBits(Lane) == DL.getTypeAllocSizeInBits(Lane);
}

void lowerMaskedMemory(Job &J) {
  for (Function &F : J.M) {
    bool Found = false;
    for (Instruction &I :
         make_filter_range(instructions(F), isLoweredMaskedAccess)) {
      J.markRewritten(I);
      Found = true;
    }
    if (Found)
      ScalarizeMaskedMemIntrinPass().run(F, J.freshAnalyses());
  }
}

} // namespace spirv_legalize
