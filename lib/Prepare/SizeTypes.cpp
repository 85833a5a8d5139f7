// A module that moved between 32 and 64 bits has the other size_t.

#include "Prepare/Steps.h"
#include "Support/Signatures.h"
#include "Target/Builtins.h"

using namespace llvm;

namespace spirv_legalize {

static bool returnsSizeType(const Function &F) {
  static constexpr StringLiteral Names[] = {"get_enqueued_local_size",
                                            "get_global_id",
                                            "get_global_linear_id",
                                            "get_global_offset",
                                            "get_global_size",
                                            "get_group_id",
                                            "get_local_id",
                                            "get_local_linear_id",
                                            "get_local_size",
                                            "get_num_groups",
                                            "__spirv_BuiltInGlobalInvocationId",
                                            "__spirv_BuiltInGlobalOffset",
                                            "__spirv_BuiltInGlobalSize",
                                            "__spirv_BuiltInLocalInvocationId",
                                            "__spirv_BuiltInNumWorkgroups",
                                            "__spirv_BuiltInWorkgroupId",
                                            "__spirv_BuiltInWorkgroupSize"};
  return F.getReturnType()->isIntegerTy() && is_contained(Names, baseName(F));
}

void useDeviceSizeType(Job &J) {
  for (Function &F : make_early_inc_range(J.M)) {
    if (!isBuiltin(F) || !returnsSizeType(F) ||
        F.getReturnType() == J.Types.indexType())
      continue;
    J.markRewritten("size_t", F.getReturnType());
    SignatureChange Change(F, FunctionType::get(J.Types.indexType(),
                                                F.getFunctionType()->params(),
                                                false));
    for (CallInst *Call : Change.Calls) {
      J.markRewritten(*Call);
      IRBuilder<> B(Call);
      Value *Size =
          Change.recreateCall(B, *Call, SmallVector<Value *>(Call->args()));
      Call->replaceAllUsesWith(B.CreateZExtOrTrunc(Size, Call->getType()));
      Call->eraseFromParent();
    }
  }
}

} // namespace spirv_legalize
