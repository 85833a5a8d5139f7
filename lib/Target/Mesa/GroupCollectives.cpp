// Mesa computes a work-group's reduction, scan, vote or broadcast for each
// sub-group alone. The sub-groups therefore exchange their results through
// local memory, in rounds of as many as that has slots for:
//
//   for (first = 0; first < sub_groups; first += Slots) {
//     slots[sub_group - first] = sub_group_reduce(x);
//     barrier();
//     for (at = 0; at < Slots && first + at < wanted; ++at)
//       total = total + slots[at];
//     barrier();
//   }
//
// The other drivers keep their own operation. The kernel tells Mesa from them
// by its null pointer, which each driver folds, so they drop this code unread.

#include "Kernel/BuiltinCalls.h"
#include "Kernel/Collectives.h"
#include "Kernel/Device.h"
#include "Kernel/GroupShare.h"
#include "Kernel/Marks.h"
#include "Kernel/Replace.h"
#include "Support/Functions.h"
#include "Support/Loops.h"
#include "Target/Mesa/MesaAddresses.h"
#include "Target/Steps.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace spirv_legalize {

/// One more slot takes the stores of those whose turn it is not.
constexpr unsigned Slots = 64;

static Value *slotAt(LimbBuilder &B, Type *Ty, Value *Index) {
  Module &M = *B.GetInsertBlock()->getModule();
  constexpr StringLiteral Name = "legalize.slots";
  GlobalVariable *Array = M.getNamedGlobal(Name);
  if (!Array) {
    Type *Room = ArrayType::get(B.getInt32Ty(), 2 * (Slots + 1));
    Array = new GlobalVariable(M, Room, false, GlobalValue::InternalLinkage,
                               UndefValue::get(Room), Name, nullptr,
                               GlobalValue::NotThreadLocal, LocalSpace);
    Array->setAlignment(Align(8));
  }
  return B.CreateGEP(Ty, Array, Index);
}

static Value *broadcast(const Job &J, LimbBuilder &B, const Collective &Op) {
  Value *Own = Op.contribution(B), *IsSource = B.getTrue();
  SmallVector<Value *> Source(drop_begin(Op.Call->args(), Op.Data + 1));
  if (Value *Vector = Source[0]; Vector->getType()->isVectorTy()) {
    Source.clear();
    for (unsigned At = 0; At < laneCount(Vector->getType()); ++At)
      Source.push_back(B.CreateExtractElement(Vector, B.getInt32(At)));
  }
  for (auto [Axis, Wanted] : enumerate(Source)) {
    Value *Id = Source.size() == 1
                    ? GroupShare(J, B).position()
                    : callBuiltin(B, Builtin::LocalId, J.Types.indexType(),
                                  B.getInt32(Axis));
    IsSource = B.bitAnd(
        IsSource, B.CreateICmpEQ(B.CreateZExtOrTrunc(Id, B.getInt32Ty()),
                                 B.CreateZExtOrTrunc(Wanted, B.getInt32Ty())));
  }
  Type *Ty = Own->getType();
  B.CreateStore(
      Own, slotAt(B, Ty, B.select(IsSource, B.getInt32(0), B.getInt32(Slots))));
  createBarrier(B);
  Value *Shared = B.CreateLoad(Ty, slotAt(B, Ty, B.getInt32(0)));
  createBarrier(B);
  return Shared;
}

static Value *combineSubGroups(LimbBuilder &B, const Collective &Op,
                               SmallPtrSetImpl<AllocaInst *> &Totals) {
  auto Least = [&](Value *Number) {
    return B.CreateBinaryIntrinsic(Intrinsic::umin, Number, B.getInt32(Slots));
  };
  Value *Own = Op.contribution(B);
  Type *Ty = Own->getType();
  Value *Part = Op.callOnSubGroup(B, GroupForm::Reduce, Own);
  Value *Place = callQuery(B, Builtin::SubGroupId),
        *Count = callQuery(B, Builtin::NumSubGroups);
  bool Reduces = Op.Form == GroupForm::Reduce;
  AllocaInst *Total = createAlloca(B, Ty, Align(8));
  Totals.insert(Total);
  B.CreateStore(Ty->isFloatingPointTy() && Op.Operation == Builtin::GroupAdd
                    ? ConstantFP::getNegativeZero(Ty)
                    : Op.identity(Ty),
                Total);
  insertLoop(B, B.getInt32(0), Count, B.getInt32(Slots), [&](Value *First) {
    B.CreateStore(Part, slotAt(B, Ty, Least(B.sub(Place, First))));
    createBarrier(B);
    Value *Left = B.CreateBinaryIntrinsic(Intrinsic::usub_sat,
                                          Reduces ? Count : Place, First);
    insertLoop(B, B.getInt32(0), Least(Left), B.getInt32(1), [&](Value *At) {
      Value *Before = B.CreateLoad(Ty, Total);
      B.CreateStore(Op.combine(B, Before, B.CreateLoad(Ty, slotAt(B, Ty, At))),
                    Total);
    });
    createBarrier(B);
  });
  Value *All = B.CreateLoad(Ty, Total);
  return Op.result(
      B,
      Reduces ? All : Op.combine(B, All, Op.callOnSubGroup(B, Op.Form, Own)));
}

void combineGroupCollectives(Job &J) {
  if (J.Target.LimbBits < 32)
    return;
  SmallPtrSet<AllocaInst *, 8> Totals;
  replaceInstructions(
      J,
      [](Instruction &I) {
        std::optional<Collective> Op = Collective::of(I);
        return Op && Op->IsWorkGroup && !isGuarded(I);
      },
      [&](LimbBuilder &B, Instruction &I) -> Value * {
        Collective Op = *Collective::of(I);
        auto ByLocalMemory = [&] {
          return Op.Operation == Builtin::GroupBroadcast
                     ? broadcast(J, B, Op)
                     : combineSubGroups(B, Op, Totals);
        };
        if (J.Target.runsOnlyOn({Driver::Mesa}))
          return ByLocalMemory();
        guardCollective(B, *Op.Call, createIsNotMesa(B), ByLocalMemory);
        return &I;
      });
  // With such a variable, pocl's list of shapes would take the kernel for
  // unoptimized.
  for (Function &F : J.M)
    if (!F.isDeclaration() && !Totals.empty())
      promoteAllocas(F,
                     [&](AllocaInst &Slot) { return Totals.contains(&Slot); });
}

} // namespace spirv_legalize
