#include "Target/SubGroupSizes.h"
#include "Kernel/BuiltinCalls.h"
#include "Kernel/GroupShare.h"
#include "Kernel/Marks.h"

using namespace llvm;

namespace spirv_legalize {

/// The driver's own answer, which no workaround replaces.
static Value *askDriver(LimbBuilder &B, Builtin Id) {
  CallInst *Query = callQuery(B, Id);
  Query->setMetadata(GuardedMark, MDNode::get(B.getContext(), {}));
  return Query;
}

Value *countSubGroups(const Job &J, LimbBuilder &B) {
  Value *Counted = askDriver(B, Builtin::NumSubGroups),
        *Room = B.mul(Counted, callQuery(B, Builtin::MaxSubGroupSize));
  Value *MissesOne = B.CreateICmpULT(Room, GroupShare(J, B).items());
  return B.add(Counted, B.CreateZExt(MissesOne, B.getInt32Ty()));
}

Value *countLanes(const Job &J, LimbBuilder &B) {
  Value *Reported = askDriver(B, Builtin::SubGroupSize),
        *Largest = callQuery(B, Builtin::MaxSubGroupSize),
        *Id = callQuery(B, Builtin::SubGroupId);
  Value *Rest = B.sub(GroupShare(J, B).items(), B.mul(Id, Largest));
  // If a sub-group follows, or this one is known to be partial, the driver
  // lays them out by rows, and Rest means nothing.
  Value *IsLast = B.CreateICmpUGE(B.add(Id, B.getInt32(1)),
                                  askDriver(B, Builtin::NumSubGroups));
  Value *MayBeWrong = B.CreateAnd(IsLast, B.CreateICmpEQ(Reported, Largest));
  return B.select(MayBeWrong,
                  B.CreateBinaryIntrinsic(Intrinsic::umin, Reported, Rest),
                  Reported);
}

} // namespace spirv_legalize
