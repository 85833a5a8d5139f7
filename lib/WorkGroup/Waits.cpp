#include "WorkGroup/Waits.h"
#include "Kernel/BuiltinCalls.h"
#include "Kernel/Collectives.h"

using namespace llvm;

namespace spirv_legalize {

/// The others involve only the lanes that are active, or no other lane at all.
bool isWait(const Instruction &I) {
  return isCollective(I) &&
         !calls<Builtin::ActiveAdd, Builtin::ActiveBroadcast,
                Builtin::OtherActiveOperation, Builtin::BallotCount,
                Builtin::BallotOwnBit, Builtin::BallotBit,
                Builtin::BallotLowest, Builtin::BallotHighest>(I);
}

bool isWorkGroupWait(const Instruction &I) {
  return isWait(I) && scopeOfCollective(I) != Subgroup;
}

/// Each item chooses the lane that it reads, by the last argument.
static bool isShuffle(const Instruction &I) {
  return calls<Builtin::Shuffle, Builtin::ShuffleXor, Builtin::ShuffleUp,
               Builtin::ShuffleDown, Builtin::IntelShuffle,
               Builtin::IntelShuffleXor, Builtin::IntelShuffleUp,
               Builtin::IntelShuffleDown>(I);
}

/// The arguments after the value must be the same for all items.
static bool movesAlike(const Instruction &I) {
  return calls<Builtin::GroupBroadcast, Builtin::Rotate>(I);
}

Verdict refusalOfIdling(Instruction &Wait) {
  auto &Call = cast<CallInst>(Wait);
  auto AreConstant = [](auto Args) {
    return all_of(Args, [](Value *V) { return isa<Constant>(V); });
  };
  if (scopeOfCollective(Wait) &&
      (isShuffle(Wait) || movesAlike(Wait) || Collective::of(Wait) ||
       calls<Builtin::Ballot>(Wait) ||
       (calls<Builtin::Barrier, Builtin::OpControlBarrier>(Wait) &&
        AreConstant(drop_begin(Call.args())))))
    return std::nullopt;
  return Refusal{("a work-item that has failed would have to take part in '" +
                  displayName(*Call.getCalledFunction()) +
                  "', and cannot do so without an effect")
                     .str(),
                 "move the call before each check that can fail"};
}

/// The number that the active items have, in all items. It is 0 if none is
/// active.
static Value *agreeOn(LimbBuilder &B, Instruction &Wait, Value *Own,
                      Value *IsActive) {
  if (isa<Constant>(Own))
    return Own;
  if (auto *Ty = dyn_cast<FixedVectorType>(Own->getType())) {
    Value *All = Own;
    for (unsigned At = 0; At < Ty->getNumElements(); ++At)
      All = B.CreateInsertElement(
          All, agreeOn(B, Wait, B.CreateExtractElement(Own, At), IsActive), At);
    return All;
  }
  // No group has so many items that a lane would need more bits.
  Value *Lane = B.CreateSelect(
      IsActive, B.CreateZExtOrTrunc(Own, B.getInt32Ty()), B.getInt32(0));
  return B.CreateZExtOrTrunc(
      isWorkGroupWait(Wait)
          ? callOnWorkGroup(B, Builtin::GroupMax, Lane)
          : callBuiltin(B, Builtin::GroupMax, B.getInt32Ty(), Lane),
      Own->getType());
}

void allowIdling(Instruction &Wait, Value *IsActive) {
  assert(!refusalOfIdling(Wait) && "the caller checks that first");
  auto &Call = cast<CallInst>(Wait);
  LimbBuilder B(&Wait);
  auto IdleWith = [&](Use &Operand, Constant *Harmless) {
    Operand = B.CreateSelect(IsActive, Operand, Harmless);
  };
  if (calls<Builtin::Barrier>(Wait)) {
    Call.setArgOperand(0, ConstantInt::get(Call.getArgOperand(0)->getType(),
                                           fenceFlagsOf(Call)));
  } else if (isShuffle(Wait) || calls<Builtin::Ballot>(Wait)) {
    Use &Last = *std::prev(Call.arg_end());
    if (!isShuffle(Wait) || !isa<Constant>(Last))
      IdleWith(Last, Constant::getNullValue(Last->getType()));
  } else if (movesAlike(Wait)) {
    for (Use &Lane : drop_begin(Call.args(), dataOperandOf(Wait) + 1))
      Lane = agreeOn(B, Wait, Lane, IsActive);
  } else if (std::optional<Collective> Sum = Collective::of(Wait)) {
    Use &Own = Call.getArgOperandUse(Sum->Data);
    IdleWith(Own, Sum->identity(Own->getType()));
  }
  for (unsigned At = 0; At < Call.arg_size(); ++At)
    Call.removeParamAttr(At, Attribute::NoUndef);
}

} // namespace spirv_legalize
