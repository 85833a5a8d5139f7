#include "Workarounds/SubGroupSizes.h"
#include "Target/Builtins.h"
#include "Target/Marks.h"
#include "WorkGroup/GroupShare.h"

using namespace llvm;

namespace spirv_legalize {

/// The driver's own answer, which no workaround replaces.
static Value *askDriver(LimbBuilder &B, StringRef Name) {
  CallInst *Query = querySubGroup(B, Name);
  Query->setMetadata(GuardedMark, MDNode::get(B.getContext(), {}));
  return Query;
}

Value *countSubGroups(const Job &J, LimbBuilder &B) {
  Value *Counted = askDriver(B, "get_num_sub_groups"),
        *Room = B.mul(Counted, querySubGroup(B, "get_max_sub_group_size"));
  Value *MissesOne = B.CreateICmpULT(Room, GroupShare(J, B).items());
  return B.add(Counted, B.CreateZExt(MissesOne, B.getInt32Ty()));
}

Value *countLanes(const Job &J, LimbBuilder &B) {
  Value *Reported = askDriver(B, "get_sub_group_size"),
        *Largest = querySubGroup(B, "get_max_sub_group_size"),
        *Id = querySubGroup(B, "get_sub_group_id");
  Value *Rest = B.sub(GroupShare(J, B).items(), B.mul(Id, Largest));
  // If a sub-group follows, or this one is known to be partial, the driver
  // lays them out by rows, and Rest means nothing.
  Value *IsLast = B.CreateICmpUGE(B.add(Id, B.getInt32(1)),
                                  askDriver(B, "get_num_sub_groups"));
  Value *MayBeWrong = B.CreateAnd(IsLast, B.CreateICmpEQ(Reported, Largest));
  return B.select(MayBeWrong,
                  B.CreateBinaryIntrinsic(Intrinsic::umin, Reported, Rest),
                  Reported);
}

} // namespace spirv_legalize
