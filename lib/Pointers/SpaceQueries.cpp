#include "Pointers/SpaceQueries.h"
#include "Support/Functions.h"
#include "Target/Builtins.h"
#include "Target/Device.h"

using namespace llvm;

namespace spirv_legalize {

bool isSpaceQuery(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  if (!Callee || !Callee->isDeclaration() || !I.getType()->isPointerTy() ||
      Call->arg_empty() || !Call->getArgOperand(0)->getType()->isPointerTy())
    return false;
  StringRef Name = baseName(*Callee);
  return Name.starts_with("__spirv_GenericCastToPtrExplicit") ||
         is_contained({"to_global", "to_local", "to_private"},
                      calledBuiltin(I).empty() && Name.starts_with("__")
                          ? Name.drop_front(2)
                          : calledBuiltin(I));
}

/// Then the program has no use for a null.
static bool isOnlyAccessed(const Value &Pointer) {
  return all_of(Pointer.uses(), [](const Use &U) {
    const User *By = U.getUser();
    if (isa<GetElementPtrInst>(By))
      return isOnlyAccessed(*By);
    return isa<MemIntrinsic>(By) ||
           (isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(By) &&
            U.getOperandNo() == isa<StoreInst>(By));
  });
}

static void askDriver(Job &J, CallInst &Query) {
  if (Query.getCalledFunction()->getName().contains("__spirv_"))
    return;
  J.markRewritten(Query);
  unsigned Space = Query.getType()->getPointerAddressSpace();
  constexpr unsigned Workgroup = 4, CrossWorkgroup = 5, Function = 7;
  auto [Suffix, StorageClass] =
      Space == GlobalSpace  ? std::pair("Global", CrossWorkgroup)
      : Space == LocalSpace ? std::pair("Local", Workgroup)
                            : std::pair("Private", Function);
  IRBuilder<> B(&Query);
  Query.replaceAllUsesWith(callBuiltin(
      B, std::string("__spirv_GenericCastToPtrExplicit_To") + Suffix,
      Query.getType(), {Query.getArgOperand(0), B.getInt32(StorageClass)}, "s",
      Effects::None, B.getInt8Ty()));
  Query.eraseFromParent();
}

void answerSpaceQuery(Job &J, CallInst &Query) {
  Value *Pointer = Query.getArgOperand(0);
  Type *Ty = Query.getType();
  Value *Answer =
      Pointer->getType() == Ty ? Pointer : Constant::getNullValue(Ty);
  if (Pointer->getType()->getPointerAddressSpace() == GenericSpace &&
      !isa<ConstantData>(Pointer)) {
    if (!isOnlyAccessed(Query)) {
      if (!J.Target.runsOnlyOn({Driver::IntelGPU, Driver::None}))
        return J.Diags.error(
            &Query,
            "'" + baseName(*Query.getCalledFunction()).ltrim('_') +
                "' is asked of a pointer that may lead to several kinds of "
                "memory, which only Intel's GPU driver can tell apart",
            "keep such pointers out of memory and out of choices, or pass "
            "--driver=intel-gpu");
      return askDriver(J, Query);
    }
    Answer = IRBuilder<>(&Query).CreateAddrSpaceCast(Pointer, Ty);
  }
  J.markRewritten(Query);
  Query.replaceAllUsesWith(Answer);
  Query.eraseFromParent();
}

} // namespace spirv_legalize
