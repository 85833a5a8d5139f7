#include "Memory/SpaceQueries.h"
#include "Kernel/BuiltinCalls.h"
#include "Kernel/Device.h"
#include "Kernel/Effects.h"
#include "Memory/Windows.h"

using namespace llvm;

namespace spirv_legalize {

bool isSpaceQuery(const Instruction &I) {
  return calls<Builtin::SpaceQuery>(I);
}

/// Then the program has no use for a null.
static bool isOnlyAccessed(CallInst &Query) {
  PointerUses Uses(Query);
  return !Uses.Escapes && !Uses.IsCompared && !Uses.IsMerged;
}

static void askDriver(Job &J, CallInst &Query) {
  if (describeCall(Query).IsSpirv)
    return;
  J.markRewritten(Query);
  unsigned Space = Query.getType()->getPointerAddressSpace();
  constexpr unsigned Workgroup = 4, CrossWorkgroup = 5, Function = 7;
  unsigned StorageClass = Space == GlobalSpace  ? CrossWorkgroup
                          : Space == LocalSpace ? Workgroup
                                                : Function;
  IRBuilder<> B(&Query);
  Query.replaceAllUsesWith(
      callBuiltin(B, Builtin::SpaceQuery, Query.getType(),
                  {Query.getArgOperand(0), B.getInt32(StorageClass)}, "s"));
  Query.eraseFromParent();
}

void answerSpaceQuery(Job &J, CallInst &Query) {
  Value *Pointer = Query.getArgOperand(0);
  Type *Ty = Query.getType();
  Value *Answer =
      Pointer->getType() == Ty ? Pointer : Constant::getNullValue(Ty);
  if (Pointer->getType()->getPointerAddressSpace() == GenericSpace &&
      !isa<ConstantData>(Pointer)) {
    // A window tells its memory.
    if (usesWindows(J))
      return;
    if (!isOnlyAccessed(Query)) {
      if (!J.Target.runsOnlyOn({Driver::IntelGPU, Driver::None}))
        return J.Diags.error(
            &Query,
            "'" + displayName(*Query.getCalledFunction()).ltrim('_') +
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
