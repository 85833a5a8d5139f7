// The back end writes the alias scopes of a call as an OpDecorate, where they
// need an OpDecorateId. They are only hints.

#include "Target/Steps.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace spirv_legalize {

void dropAliasScopesOfCalls(Job &J) {
  if (!J.Target.supports(Feature::AliasScopes))
    return;
  for (Function &F : J.M)
    for (Instruction &I : instructions(F))
      for (unsigned Kind :
           {LLVMContext::MD_alias_scope, LLVMContext::MD_noalias})
        if (isa<CallInst>(I) && I.getMetadata(Kind)) {
          J.markRewritten(I);
          I.setMetadata(Kind, nullptr);
        }
}

} // namespace spirv_legalize
