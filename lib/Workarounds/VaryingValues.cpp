#include "Workarounds/VaryingValues.h"
#include "Support/Compat.h"
#include "Target/Builtins.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace spirv_legalize {

static bool isItemId(const Instruction &I) {
  return is_contained({"get_local_id", "get_global_id",
                       "__spirv_BuiltInLocalInvocationId",
                       "__spirv_BuiltInGlobalInvocationId"},
                      calledBuiltin(I));
}

SetVector<Value *> findVarying(Function &F) {
  SetVector<Value *> Varying;
  for (Instruction &I : instructions(F))
    if (isItemId(I))
      Varying.insert(&I);
  for (size_t At = 0; At < Varying.size(); ++At)
    for (User *By : Varying[At]->users())
      if (isa<BinaryOperator, CastInst, GetElementPtrInst, ExtractElementInst,
              PHINode, LoadInst, CmpInst, SelectInst>(By) ||
          compat::isBranch(*By))
        Varying.insert(By);
  return Varying;
}

} // namespace spirv_legalize
