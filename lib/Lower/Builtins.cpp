// Builtins that are spelled or typed for another target, and hints that only an
// optimizer reads.

#include "Target/Builtins.h"
#include "Lower/Replace.h"
#include "Lower/Steps.h"
#include "Support/Compat.h"
#include "Support/Functions.h"

using namespace llvm;

namespace spirv_legalize {

bool isDroppedHint(Intrinsic::ID Id) {
  return is_contained<Intrinsic::ID>(
      {Intrinsic::debugtrap, Intrinsic::donothing, Intrinsic::sideeffect,
       Intrinsic::prefetch, Intrinsic::objectsize, Intrinsic::invariant_start,
       Intrinsic::invariant_end, Intrinsic::launder_invariant_group,
       Intrinsic::strip_invariant_group, Intrinsic::var_annotation,
       Intrinsic::ptr_annotation, compat::AllowRuntimeCheck,
       compat::AllowUBSanCheck},
      Id);
}

static Value *dropHint(Instruction &I) {
  Type *Ty = I.getType();
  switch (intrinsicOf(I)) {
  case Intrinsic::objectsize:
    return isZero(I.getOperand(1)) ? Constant::getAllOnesValue(Ty)
                                   : Constant::getNullValue(Ty);
  case compat::AllowRuntimeCheck:
  case compat::AllowUBSanCheck:
    return Constant::getAllOnesValue(Ty);
  case Intrinsic::invariant_start:
    return Constant::getNullValue(Ty);
  default:
    return Ty->isVoidTy() ? nullptr : I.getOperand(0);
  }
}

/// The back end hands OpAny and OpAll integers where they need bools.
static bool isAnyOrAll(Instruction &I) {
  return is_contained<StringRef>({"any", "all"}, calledBuiltin(I)) &&
         I.getType()->isIntegerTy() && cast<CallInst>(I).arg_size() == 1 &&
         I.getOperand(0)->getType()->isIntOrIntVectorTy();
}

static Value *testTopBits(LimbBuilder &B, Instruction &I) {
  Value *Lanes = I.getOperand(0);
  if (Lanes->getType()->isVectorTy())
    Lanes = calledBuiltin(I) == "any" ? B.CreateOrReduce(Lanes)
                                      : B.CreateAndReduce(Lanes);
  return B.CreateZExt(B.CreateIsNeg(Lanes), I.getType());
}

/// The translator takes a name without mangling for an import.
static bool lacksMangling(const Function &F) {
  return F.getName().starts_with("__spirv_ocl_") && !F.isVarArg() &&
         all_of(F.getFunctionType()->params(), [](Type *Ty) {
           return Ty->isIntOrIntVectorTy() || Ty->isFPOrFPVectorTy();
         });
}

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

/// A module that moved between 32 and 64 bits has the other size_t.
static void useDeviceSizeType(Job &J, Function &Old) {
  Function *New = moveToNewFunction(
      Old, FunctionType::get(J.Types.indexType(),
                             Old.getFunctionType()->params(), false));
  LLVMContext &Context = Old.getContext();
  New->setAttributes(Old.getAttributes().removeAttributesAtIndex(
      Context, AttributeList::ReturnIndex));
  for (CallInst *Call : callsTo(Old)) {
    J.markRewritten(*Call);
    LimbBuilder B(Call);
    CallInst *Size =
        recreateCall(B, *Call, New, SmallVector<Value *>(Call->args()));
    Size->setAttributes(Size->getAttributes().removeAttributesAtIndex(
        Context, AttributeList::ReturnIndex));
    Call->replaceAllUsesWith(B.CreateZExtOrTrunc(Size, Call->getType()));
    Call->eraseFromParent();
  }
  Old.replaceAllUsesWith(New);
  Old.eraseFromParent();
}

void lowerBuiltins(Job &J) {
  replaceInstructions(
      J, [](Instruction &I) { return isDroppedHint(intrinsicOf(I)); },
      [](LimbBuilder &, Instruction &I) { return dropHint(I); });
  if (J.Target.has(Quirk::AnyAndAll))
    replaceInstructions(J, isAnyOrAll, testTopBits);
  for (Function &F : make_early_inc_range(J.M)) {
    if (!isBuiltin(F))
      continue;
    if (returnsSizeType(F) && F.getReturnType() != J.Types.indexType()) {
      J.markRewritten("size_t", F.getReturnType());
      useDeviceSizeType(J, F);
    } else if (lacksMangling(F) && J.Target.has(Quirk::UnmangledBuiltin)) {
      J.markRewritten("unmangled builtin", F.getReturnType());
      std::string Name =
          mangle(F.getName(), F.getFunctionType()->params(),
                 F.getName().starts_with("__spirv_ocl_u_") ? "u" : "s");
      if (Function *Existing = J.M.getFunction(Name)) {
        F.replaceAllUsesWith(Existing);
        F.eraseFromParent();
      } else {
        F.setName(Name);
      }
    }
  }
}

} // namespace spirv_legalize
