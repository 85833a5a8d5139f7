// Masked loads, stores, gathers and scatters become one conditional access for
// each lane.

#include "Kernel/Intrinsics.h"
#include "Kernel/Replace.h"
#include "Legalize/Steps.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Scalar/ScalarizeMaskedMemIntrin.h"

using namespace llvm;

namespace spirv_legalize {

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
