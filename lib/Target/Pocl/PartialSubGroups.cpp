// If a kernel requires a sub-group size that does not divide its work-group,
// the last sub-group is partial. pocl takes it for a full one: it reports the
// full size, does not count that sub-group, and reads and writes the lanes that
// are missing. Its shuffle of a lane that exists is right.
//
// So the sizes are computed, and in such a launch a reduction or a scan is made
// of shuffles. Any other launch keeps the driver's own operation.

#include "Kernel/BuiltinCalls.h"
#include "Kernel/Collectives.h"
#include "Kernel/GroupShare.h"
#include "Kernel/Marks.h"
#include "Kernel/Replace.h"
#include "Support/Functions.h"
#include "Target/Steps.h"
#include "Target/SubGroupSizes.h"

using namespace llvm;

namespace spirv_legalize {

/// The product of the numbers in a kernel's attribute; 0 if it has none.
static uint64_t productOf(const Function &Kernel, StringRef Attribute) {
  MDNode *Numbers = Kernel.getMetadata(Attribute);
  uint64_t Product = Numbers != nullptr;
  if (Numbers)
    for (const MDOperand &Next : Numbers->operands())
      if (auto *Number = mdconst::dyn_extract_or_null<ConstantInt>(Next))
        Product *= Number->getZExtValue();
  return Product;
}

static Value *scanByShuffles(const Job &J, LimbBuilder &B, const Collective &Op,
                             uint64_t MaxLanes) {
  Value *Lane = callQuery(B, Builtin::SubGroupLocalId),
        *Sum = Op.contribution(B);
  auto SumOf = [&](Value *Source) {
    return callBuiltin(B, Builtin::Shuffle, Sum->getType(), {Sum, Source});
  };
  auto Below = [&](unsigned Distance) {
    Value *Exists = B.CreateICmpUGE(Lane, B.getInt32(Distance));
    return std::pair(
        Exists,
        SumOf(B.select(Exists, B.sub(Lane, B.getInt32(Distance)), Lane)));
  };
  for (unsigned Distance = 1; Distance < MaxLanes; Distance *= 2) {
    auto [Exists, Earlier] = Below(Distance);
    Sum = B.select(Exists, Op.combine(B, Earlier, Sum), Sum);
  }
  if (Op.Form == GroupForm::InclusiveScan)
    return Sum;
  if (Op.Form == GroupForm::Reduce)
    return Op.result(B, SumOf(B.sub(countLanes(J, B), B.getInt32(1))));
  auto [Exists, Earlier] = Below(1);
  return B.select(Exists, Earlier, Op.identity(Sum->getType()));
}

static Value *maskBallot(const Job &J, LimbBuilder &B, Instruction &I) {
  Instruction *Ballot = B.Insert(I.clone());
  Ballot->setMetadata(GuardedMark, MDNode::get(B.getContext(), {}));
  Type *BitsTy = B.getInt128Ty();
  Value *Missing = B.CreateBinaryIntrinsic(Intrinsic::usub_sat, B.getInt32(128),
                                           countLanes(J, B));
  Value *Mask = B.CreateLShr(Constant::getAllOnesValue(BitsTy),
                             B.CreateZExt(Missing, BitsTy));
  return B.CreateAnd(Ballot, B.CreateBitCast(Mask, I.getType()));
}

void completePartialSubGroups(Job &J) {
  FunctionSet AtRisk;
  uint64_t MaxLanes = 0;
  for (Function &Kernel : make_filter_range(J.M, isKernel)) {
    uint64_t Lanes = productOf(Kernel, "intel_reqd_sub_group_size"),
             Items = productOf(Kernel, "reqd_work_group_size");
    if (Lanes > 1 && (!Items || Items % Lanes)) {
      AtRisk.insert(&Kernel);
      MaxLanes = std::max(MaxLanes, Lanes);
    }
  }
  addCallees(AtRisk);
  auto Replace = [&](InstructionTest IsWanted, Lowering Lower) {
    replaceInstructions(
        J,
        [&](Instruction &I) {
          return AtRisk.contains(I.getFunction()) && !isGuarded(I) &&
                 IsWanted(I);
        },
        Lower);
  };
  if (AtRisk.empty())
    return;
  Replace(queries<Builtin::SubGroupSize>,
          [&](LimbBuilder &B, Instruction &) { return countLanes(J, B); });
  Replace(queries<Builtin::NumSubGroups, Builtin::NumEnqueuedSubGroups>,
          [&](LimbBuilder &B, Instruction &) { return countSubGroups(J, B); });
  Replace(
      [](Instruction &I) {
        return calls<Builtin::Ballot>(I) &&
               I.getType()->getPrimitiveSizeInBits() == 128;
      },
      [&](LimbBuilder &B, Instruction &I) { return maskBallot(J, B, I); });
  Replace(
      [](Instruction &I) {
        std::optional<Collective> Op = Collective::of(I);
        return Op && !Op->IsWorkGroup &&
               Op->Operation != Builtin::GroupBroadcast;
      },
      [&](LimbBuilder &B, Instruction &I) {
        Collective Op = *Collective::of(I);
        Value *Items = GroupShare(J, B).items();
        Value *Rest =
            B.CreateURem(Items, callQuery(B, Builtin::MaxSubGroupSize));
        guardCollective(B, *Op.Call, B.CreateIsNull(Rest),
                        [&] { return scanByShuffles(J, B, Op, MaxLanes); });
        return &I;
      });
}

} // namespace spirv_legalize
