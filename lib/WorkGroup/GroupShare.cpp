#include "WorkGroup/GroupShare.h"
#include "Support/Loops.h"
#include "Target/Builtins.h"
#include "Target/MemoryModel.h"

using namespace llvm;

namespace spirv_legalize {

GroupShare::GroupShare(const Job &J, LimbBuilder &B)
    : Position(B.getInt32(0)), Items(B.getInt32(1)) {
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    auto Ask = [&](StringRef Name) {
      return B.CreateTrunc(
          callBuiltin(B, Name, J.Types.indexType(), B.getInt32(Axis)),
          B.getInt32Ty());
    };
    Position = B.add(Position, B.mul(Ask("get_local_id"), Items));
    Items = B.mul(Items, Ask("get_local_size"));
  }
}

void GroupShare::forEach(LimbBuilder &B, Value *Count,
                         function_ref<void(Value *At)> Body) const {
  Value *First = B.CreateZExt(Position, Count->getType());
  insertLoop(B, First, Count, B.CreateZExt(Items, Count->getType()), Body);
}

CallInst *createBarrier(IRBuilderBase &B, bool WithGlobal) {
  return callBuiltin(
      B, "barrier", B.getVoidTy(),
      B.getInt32(WithGlobal ? LocalFence | GlobalFence : LocalFence), "u",
      Effects::Collective);
}

} // namespace spirv_legalize
