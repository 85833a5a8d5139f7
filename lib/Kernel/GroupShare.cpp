#include "Kernel/GroupShare.h"
#include "Kernel/BuiltinCalls.h"
#include "Kernel/MemoryModel.h"
#include "Support/Loops.h"

using namespace llvm;

namespace spirv_legalize {

GroupShare::GroupShare(const Job &J, LimbBuilder &B)
    : Position(B.getInt32(0)), Items(B.getInt32(1)) {
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    auto Ask = [&](Builtin Query) {
      return B.CreateTrunc(
          callBuiltin(B, Query, J.Types.indexType(), B.getInt32(Axis)),
          B.getInt32Ty());
    };
    Position = B.add(Position, B.mul(Ask(Builtin::LocalId), Items));
    Items = B.mul(Items, Ask(Builtin::LocalSize));
  }
}

void GroupShare::forEach(LimbBuilder &B, Value *Count,
                         function_ref<void(Value *At)> Body) const {
  Value *First = B.CreateZExt(Position, Count->getType());
  insertLoop(B, First, Count, B.CreateZExt(Items, Count->getType()), Body);
}

CallInst *createBarrier(IRBuilderBase &B, bool WithGlobal) {
  return callBuiltin(
      B, Builtin::Barrier, B.getVoidTy(),
      B.getInt32(WithGlobal ? LocalFence | GlobalFence : LocalFence));
}

} // namespace spirv_legalize
